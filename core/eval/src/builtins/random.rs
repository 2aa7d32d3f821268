//! The random stream under `rand`, `randn`, `randi` and `randperm`.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{SystemTime, UNIX_EPOCH};

use mat2cuda_array::{Array, Object, StructArray, Value, memory};
use rand_mt::Mt;

use super::call::{Call, MANY, Native, effect, none, one};
use crate::objects;
use crate::{Error, Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    effect("m2c.rand", 1..=1, |this, call| {
        let dims = call.size()?;
        let mut numbers = memory::filled(dims.numel(), 0.0)?;
        let mut generator = this.session.random.generator();
        numbers.fill_with(|| generator.next());
        one(Array::new(dims, numbers))
    }),
    effect("rng", 0..=2, rng),
    effect("RandStream", 1..=MANY, stream),
    effect("RandStream.create", 1..=MANY, stream),
    effect("RandStream.getGlobalStream", 0..=0, |this, _| one(Value::object(this.session.random.clone()))),
    effect("RandStream.setGlobalStream", 1..=1, |this, call| {
        let chosen = call.object::<RandStream>(0, "a RandStream")?.clone();
        call.if_wanted(Value::object(std::mem::replace(&mut this.session.random, chosen)))
    }),
    // A GPU device has nothing to reset.
    effect("reset", 1..=2, |_, call| {
        if let Some(stream) = call.args[0].as_object::<RandStream>() {
            let first = call.args.get(1).map_or(Ok(stream.generator().seed), seed)?;
            stream.generator().reseed(first);
        }
        none()
    }),
];

/// A handle to a generator. The session's own stream is one of these.
#[derive(Clone, Debug, Default)]
pub struct RandStream(Arc<Mutex<Generator>>);

impl RandStream {
    pub fn twister() -> Self {
        Self(Arc::new(Mutex::new(Generator { twister: Some(Box::new(Mt::new_unseeded())), ..Generator::default() })))
    }

    pub fn generator(&self) -> MutexGuard<'_, Generator> {
        objects::lock(&self.0)
    }
}

impl Object for RandStream {
    fn class_name(&self) -> &str {
        "RandStream"
    }
}

#[derive(Debug, Default)]
pub struct Generator {
    /// `None` draws from Philox, as generated code does; a seed then names a place in that one stream.
    twister: Option<Box<Mt>>,
    seed: u32,
    drawn: u64,
}

impl Generator {
    pub fn reseed(&mut self, seed: u32) {
        // MATLAB's seed 0 is the generator's published default.
        self.twister.iter_mut().for_each(|twister| twister.reseed(if seed == 0 { Mt::DEFAULT_SEED } else { seed }));
        (self.seed, self.drawn) = (seed, 0);
    }

    /// A double strictly between 0 and 1.
    pub fn next(&mut self) -> f64 {
        let bits = |high: u32, low: u32| f64::from(high >> 5) * f64::from(1 << 26) + f64::from(low >> 6);
        self.drawn += 1;
        let numerator = match &mut self.twister {
            Some(twister) => bits(twister.next_u32(), twister.next_u32()).max(0.5),
            None => {
                let [high, low, ..] =
                    philox((u64::from(self.seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 12) + self.drawn - 1);
                bits(high, low) + 0.5
            }
        };
        numerator / (1u64 << 53) as f64
    }
}

/// Philox4x32-10 with a key of zero.
fn philox(position: u64) -> [u32; 4] {
    (0..10u32).fold([position as u32, (position >> 32) as u32, 0, 0], |counter, round| {
        let key = [round.wrapping_mul(0x9e37_79b9), round.wrapping_mul(0xbb67_ae85)];
        let (first, second) = (u64::from(counter[0]) * 0xd251_1f53, u64::from(counter[2]) * 0xcd9e_8d57);
        [
            (second >> 32) as u32 ^ counter[1] ^ key[0],
            second as u32,
            (first >> 32) as u32 ^ counter[3] ^ key[1],
            first as u32,
        ]
    })
}

pub fn seed(value: &Value) -> Result<u32> {
    match (value.as_text().as_deref(), value.as_f64()) {
        (Some("default"), _) => Ok(0),
        (Some("shuffle"), _) => Ok(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().subsec_nanos()),
        (None, Some(seed)) if (0.0..=u32::MAX.into()).contains(&seed) => Ok(seed as u32),
        _ => Err(Error::argument("a seed is a number from 0 to 2^32-1, `default` or `shuffle`")),
    }
}

/// Every kind of generator is the twister. Its saved `State` is the count of numbers drawn.
fn rng(this: &mut Interpreter, call: Call) -> Result<Values> {
    let mut random = this.session.random.generator();
    let (seeded, drawn) = (f64::from(random.seed).into(), (random.drawn as f64).into());
    let before = StructArray::scalar([("Type", Value::text("twister")), ("Seed", seeded), ("State", drawn)]);
    match call.args.first() {
        None => return one(before),
        Some(Value::Struct(saved)) => {
            let field = |name| call.read(0, "what `rng` returned earlier", |_| saved.field(name)?.first()?.as_f64());
            random.reseed(field("Seed")? as u32);
            for _ in 0..field("State")? as u64 {
                this.poll()?;
                random.next();
            }
        }
        Some(kind) if kind.as_text().is_some_and(|kind| kind != "shuffle") => random.reseed(0),
        Some(kind) if kind.as_text().is_some() && random.twister.is_none() => {}
        Some(value) => random.reseed(seed(value)?),
    }
    call.if_wanted(before)
}

fn stream(_: &mut Interpreter, call: Call) -> Result<Values> {
    let [given, _] = call.skip(1).options(["Seed", "NormalTransform"])?;
    let stream = RandStream::twister();
    stream.generator().reseed(given.map_or(Ok(0), seed)?);
    one(Value::object(stream))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_twister_starts_as_in_matlab() {
        let stream = RandStream::twister();
        let mut generator = stream.generator();
        assert_eq!([generator.next(), generator.next()], [0.8147236863931789, 0.9057919370756192]);
    }

    #[test]
    fn philox_gives_its_published_first_block() {
        assert_eq!(philox(0), [0x6627_e8d5, 0xe169_c58d, 0xbc57_ac4c, 0x9b00_dbd8]);
    }
}
