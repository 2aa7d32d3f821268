//! Persistent and global variables. Each has one slot, which widens until it holds every value assigned to it.

use mat2cuda_syntax::Span;
use mat2cuda_syntax::ast::Name;

use super::emit::Mark;
use super::join::Joining;
use super::slot::Slot;
use super::value::{Absence, Data, Value};
use super::{Result, Specialiser};

pub(super) struct Lasting {
    name: String,
    /// Where a persistent is declared; none for a global.
    place: Option<Span>,
    samples: Vec<Value>,
    slot: Slot,
    /// The code uses the `[]` that it starts as, and does not only ask `isempty`.
    blank_is_used: bool,
}

impl Specialiser<'_> {
    pub(super) fn declare_lasting(&mut self, name: &Name, global: bool) -> Result<()> {
        if let Some((_, value)) = self.observed.globals.iter().find(|(known, _)| global && *known == name.text) {
            let value = self.constant(value);
            return self.bind(&name.text, value);
        }
        let place = (!global).then_some(name.span);
        let index = self.lasting.iter().position(|known| known.name == name.text && known.place == place);
        let index = index.unwrap_or_else(|| {
            let blank = Value::Absent(Absence::Blank);
            let lasting = Lasting {
                name: name.text.clone(),
                place,
                samples: vec![blank.clone()],
                slot: Slot::Same(blank),
                blank_is_used: false,
            };
            self.lasting.push(lasting);
            self.lasting.len() - 1
        });
        self.frame_mut().lasting.insert(name.text.clone(), index);
        Ok(())
    }

    pub(super) fn read_lasting(&mut self, index: usize) -> Value {
        let slot = self.lasting[index].slot.clone();
        self.read(&slot)
    }

    /// The value as an expression sees it: `[]` until it is assigned, if the code relies on that.
    pub(super) fn use_lasting(&mut self, index: usize) -> Result<Value> {
        let value = self.read_lasting(index);
        self.lasting[index].blank_is_used |= matches!(value, Value::Absent(_));
        if let Value::Maybe(present, _, held) = &value
            && let Value::Array(array) = &**held
            && self.lasting[index].blank_is_used
        {
            let (array, zero) = (&self.settled(array.clone()), self.ir.graph.int(0));
            let extent = |(dim, &extent): (usize, _)| {
                let blank = if dim < 2 { zero } else { self.ir.graph.int(1) };
                self.ir.graph.select(*present, extent, blank)
            };
            let dims = array.dims.iter().enumerate().map(extent).collect();
            let data = if array.loc().is_some() { array.data.clone() } else { Data::Stored(self.stored(array)?) };
            return Ok(self.array(array.ty, dims, data).into());
        }
        Ok(value)
    }

    pub(super) fn write_lasting(&mut self, index: usize, value: Value) -> Result<()> {
        let slot = self.lasting[index].slot.clone();
        if self.holds(&slot, &value) {
            return self.write(&slot, &value);
        }
        if matches!(value, Value::Conflict(_)) {
            return Ok(());
        }
        // Nothing that one call computed is in scope in the next, nor is its memory the slot's to keep.
        let mark = Mark { val: self.position, loc: crate::ir::Loc(0) };
        let mut sample = value;
        sample.each_array(&mut |array| array.data = array.loc().map_or(array.data.clone(), Data::Stored));
        let (name, mut samples) = (self.lasting[index].name.clone(), self.lasting[index].samples.clone());
        samples.push(sample);
        let how = Joining { name: &name, mark, open: true, loose: true, condition: None };
        let slot = self.join(&samples.iter().collect::<Vec<_>>(), how);
        slot.each_loc(&mut |loc| self.ir[loc].lasting = true);
        (self.lasting[index].samples, self.lasting[index].slot) = (samples, slot);
        self.widened = true;
        Ok(())
    }
}
