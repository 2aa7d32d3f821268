use crate::Dims;
use smallvec::SmallVec;

/// Where each element of a result finds its element of one operand, under implicit expansion.
pub(crate) enum Expansion {
    Same,
    Scalar,
    /// The result's extent and the operand's stride along each axis. Neighbouring dimensions that behave alike are
    /// one axis.
    Axes(SmallVec<[(usize, usize); 4]>),
}

impl Expansion {
    pub fn new(operand: &Dims, result: &Dims) -> Expansion {
        if operand.is_scalar() {
            return Expansion::Scalar;
        }
        if operand == result || result.numel() == 0 {
            return Expansion::Same;
        }
        let mut axes = SmallVec::<[(usize, usize); 4]>::new();
        let mut stride = 1;
        for (dim, &extent) in result.iter().enumerate().filter(|&(_, &extent)| extent > 1) {
            let repeats = operand.extent(dim) == 1;
            match axes.last_mut() {
                Some(last) if (last.1 == 0) == repeats => last.0 *= extent,
                _ => axes.push((extent, if repeats { 0 } else { stride })),
            }
            stride *= operand.extent(dim);
        }
        Expansion::Axes(axes)
    }

    #[inline]
    pub fn source(&self, position: usize) -> usize {
        match self {
            Expansion::Same => position,
            Expansion::Scalar => 0,
            Expansion::Axes(axes) => {
                let step = |(source, rest), &(extent, stride)| (source + rest % extent * stride, rest / extent);
                axes.iter().fold((0, position), step).0
            }
        }
    }

    /// Fills `out` with the operand's elements for the result's positions from `start` on.
    pub fn read<T: Copy>(&self, items: &[T], mut start: usize, mut out: &mut [T]) {
        let (extent, stride) = match self {
            Expansion::Same => (usize::MAX, 1),
            Expansion::Scalar => (usize::MAX, 0),
            Expansion::Axes(axes) => axes[0],
        };
        while !out.is_empty() {
            let (run, rest) = out.split_at_mut((extent - start % extent).min(out.len()));
            let source = self.source(start);
            if stride == 0 {
                run.fill(items[source]);
            } else {
                run.copy_from_slice(&items[source..source + run.len()]);
            }
            start += run.len();
            out = rest;
        }
    }
}
