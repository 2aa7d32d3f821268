//! The worker's main loop.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::time::Instant;

use mat2cuda_runtime::abi;
use memmap2::MmapMut;

use super::card::{self, Card};
use super::program::Program;
use super::protocol::{self, Call, Reply, Request, Slot, end_of};
use super::{ceilings, recorder, timing};
use crate::machine::linux::{self, Channel};

/// A failure is a reply too.
pub type Answer<T> = Result<T, Reply>;

struct Server {
    channel: Channel,
    memory: File,
    // Dropped in this order: the program frees its memory while the context still stands.
    program: Option<Program>,
    card: Option<Card>,
}

/// Answers the parent's requests until it leaves.
pub fn serve_as_worker() -> io::Result<()> {
    let (channel, memory) = linux::worker_ends()?;
    let requests = BufReader::new(channel.try_clone()?);
    let mut server = Server { channel, memory, program: None, card: None };
    for line in requests.lines() {
        let (Ok(reply) | Err(reply)) = server.answer(serde_json::from_str(&line?)?);
        linux::flush_c_streams();
        protocol::send(&server.channel, &reply)?;
    }
    Ok(())
}

impl Server {
    fn answer(&mut self, request: Request) -> Answer<Reply> {
        let inputs = |call: &Call| self.map(end_of(&call.inputs));
        match request {
            Request::Describe { card } => card::describe(card).map(Reply::of),
            Request::UseCard { card } => Card::open(card).map(|card| self.card = Some(card)).map(Reply::of),
            Request::Load { library, name } => {
                Program::load(&library, &name).map(|program| self.program = Some(program)).map(Reply::of)
            }
            Request::Call(call) => self.call(&call).map(Reply::of),
            Request::Time(call) => {
                timing::time_call(self.program()?, self.card()?, &call, &inputs(&call)?).map(Reply::of)
            }
            Request::TimeOnCpu(call) => timing::time_on_cpu(self.program()?, &call, &inputs(&call)?).map(Reply::of),
            Request::Trace { call, steps } => {
                recorder::trace(self.program()?, self.card.as_ref(), &call, &inputs(&call)?, steps).map(Reply::of)
            }
            Request::Count { call, counters } => {
                recorder::count(self.program()?, &call, &inputs(&call)?, counters).map(Reply::of)
            }
            Request::MeasureCeilings { cublas } => ceilings::measure(self.card()?, cublas.as_deref()).map(Reply::of),
        }
    }

    /// Where the outputs are, and the seconds that the call took.
    fn call(&self, call: &Call) -> Answer<(Vec<Slot>, f64)> {
        let first_free = end_of(&call.inputs);
        let inputs = self.map(first_free)?;
        let borrowed: Vec<_> = call.inputs.iter().map(|slot| on_host(slot, &inputs)).collect();
        let start = Instant::now();
        let outputs = self.program()?.call(call, &borrowed, abi::EITHER, Some(&self.channel))?;

        // An output may be one of the inputs, so the inputs stay where they are.
        let mut slots = Vec::new();
        for (size, bytes) in outputs.sizes(call) {
            slots.push(Slot { offset: end_of(&slots).max(first_free), bytes, size });
        }
        let mut memory = self.map(end_of(&slots))?;
        for (index, slot) in slots.iter().enumerate().filter(|(_, slot)| slot.bytes > 0) {
            outputs.fetch(index, &mut memory[slot.offset..][..slot.bytes])?;
        }
        Ok((slots, start.elapsed().as_secs_f64()))
    }

    /// The shared memory, grown to at least this size.
    fn map(&self, bytes: usize) -> Answer<MmapMut> {
        let map = || {
            self.memory.set_len(self.memory.metadata()?.len().max(bytes as u64).max(1))?;
            // SAFETY: the parent touches the memory only between requests, and neither side shrinks it.
            unsafe { MmapMut::map_mut(&self.memory) }
        };
        map().map_err(|cause| Reply::Failed(format!("cannot map the shared memory: {cause}")))
    }

    fn program(&self) -> Answer<&Program> {
        self.program.as_ref().ok_or_else(|| Reply::Failed("no generated code is loaded".into()))
    }

    fn card(&self) -> Answer<&Card> {
        self.card.as_ref().ok_or_else(|| Reply::Failed("no card is in use".into()))
    }
}

/// An input that borrows from the shared memory.
pub fn on_host(slot: &Slot, memory: &[u8]) -> abi::Array {
    abi::Array { data: memory[slot.offset..].as_ptr().cast_mut().cast(), size: slot.size, ..abi::Array::at(abi::HOST) }
}
