//! The kinds of advice, each with what to do about it.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    SerialLoop,
    CopiesInLoop,
    FewThreads,
    LaunchBound,
    Uncoalesced,
    Spills,
    StrayDouble,
    KeepOnGpu,
    Temporaries,
}

impl Topic {
    pub fn label(self) -> &'static str {
        match self {
            Topic::SerialLoop => "Serial loop",
            Topic::CopiesInLoop => "Copies in a loop",
            Topic::FewThreads => "Too few threads",
            Topic::LaunchBound => "Launch-bound loop",
            Topic::Uncoalesced => "Uncoalesced access",
            Topic::Spills => "Register spills",
            Topic::StrayDouble => "Double in single code",
            Topic::KeepOnGpu => "Data could stay on the GPU",
            Topic::Temporaries => "Largest temporaries",
        }
    }

    pub(super) fn remedy(self) -> &'static str {
        match self {
            Topic::SerialLoop => {
                "make the trips independent: write to a new array, use `cumsum`, `filter` or a reduction for a running \
                 value, or do many independent cases in each trip; if trips never collide, say so with `coder.gpu.kernel`"
            }
            Topic::CopiesInLoop => {
                "keep the array on one side: move the element-by-element code, the printing or the test out of the \
                 loop, or write it as array operations"
            }
            Topic::FewThreads => "use larger inputs, or handle many of them in one call along a further dimension",
            Topic::LaunchBound => {
                "do more in each trip: make the loop's cases a dimension of the arrays, or test for the end only \
                 every few trips"
            }
            Topic::Uncoalesced => {
                "let the parallel loop run along the first dimension: swap the loops, or store the array transposed"
            }
            Topic::Spills => "shorten the small arrays that each trip keeps, or split the loop's body in two loops",
            Topic::StrayDouble => {
                "make the value single where it begins, with `single(...)` or `zeros(..., 'like', x)`"
            }
            Topic::KeepOnGpu => {
                "pass device arrays from C++ or Python, keep what never changes in a persistent variable, or compile \
                 the caller's loop too"
            }
            Topic::Temporaries => {
                "use `single` or an integer class, update an array in place, or work on the data in slices"
            }
        }
    }
}
