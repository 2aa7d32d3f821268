use crate::{Class, Complex32, Complex64, Element, parallel::widely, scalar::Kind};
use bytemuck::{Pod, cast_slice, cast_slice_mut};

/// A type that kernels compute in. Arrays of other classes are converted to and from it a chunk at a time.
pub(crate) trait Lane: Element + Pod {
    /// The arrays whose storage a kernel can use as it is.
    const KIND: Kind;

    fn load(kind: Kind, bytes: &[u8], out: &mut [Self]);
    fn store(items: &[Self], kind: Kind, bytes: &mut [u8]);
}

/// Calls `$function::<T, _>` with `T` the storage of `$kind`. Logicals pass as bytes.
macro_rules! by_kind {
    ($kind:expr, $function:ident($($argument:expr),*)) => {
        match $kind {
            (Class::Double, true) => $function::<Complex64, _>($($argument),*),
            (Class::Single, true) => $function::<Complex32, _>($($argument),*),
            (Class::Double, _) => $function::<f64, _>($($argument),*),
            (Class::Single, _) => $function::<f32, _>($($argument),*),
            (Class::Int8, _) => $function::<i8, _>($($argument),*),
            (Class::Int16, _) => $function::<i16, _>($($argument),*),
            (Class::Int32, _) => $function::<i32, _>($($argument),*),
            (Class::Int64, _) => $function::<i64, _>($($argument),*),
            (Class::Uint8 | Class::Logical, _) => $function::<u8, _>($($argument),*),
            (Class::Uint16 | Class::Char, _) => $function::<u16, _>($($argument),*),
            (Class::Uint32, _) => $function::<u32, _>($($argument),*),
            (Class::Uint64, _) => $function::<u64, _>($($argument),*),
        }
    };
}

fn load<T: Element + Pod, L: Element>(bytes: &[u8], out: &mut [L]) {
    convert(cast_slice::<u8, T>(bytes), out);
}

fn store<T: Element + Pod, L: Element>(items: &[L], bytes: &mut [u8]) {
    convert(items, cast_slice_mut::<u8, T>(bytes));
}

#[inline(never)]
fn convert<S: Element, T: Element>(source: &[S], target: &mut [T]) {
    widely!(for (to, from) in target.iter_mut().zip(source) {
        *to = T::from_number(from.to_number());
    })
}

impl Lane for f64 {
    const KIND: Kind = (Class::Double, false);

    fn load(kind: Kind, bytes: &[u8], out: &mut [f64]) {
        by_kind!(kind, load(bytes, out))
    }

    fn store(items: &[f64], kind: Kind, bytes: &mut [u8]) {
        assert_ne!(kind.0, Class::Logical, "a logical result comes from a kernel on truths");
        by_kind!(kind, store(items, bytes))
    }
}

impl Lane for Complex64 {
    const KIND: Kind = (Class::Double, true);

    fn load(kind: Kind, bytes: &[u8], out: &mut [Self]) {
        by_kind!(kind, load(bytes, out))
    }

    fn store(items: &[Self], kind: Kind, bytes: &mut [u8]) {
        assert_eq!(kind, Complex32::KIND);
        store::<Complex32, _>(items, bytes);
    }
}

/// Implements a lane whose kernels are given, and give, only its own kind.
macro_rules! unconverted_lane {
    ($type:ty, $kind:expr) => {
        impl Lane for $type {
            const KIND: Kind = $kind;

            fn load(kind: Kind, bytes: &[u8], out: &mut [Self]) {
                assert_eq!(kind, Self::KIND);
                out.copy_from_slice(cast_slice(bytes));
            }

            fn store(items: &[Self], kind: Kind, bytes: &mut [u8]) {
                assert_eq!(kind, Self::KIND);
                bytes.copy_from_slice(cast_slice(items));
            }
        }
    };
}

unconverted_lane!(Complex32, (Class::Single, true));
unconverted_lane!(Truth, (Class::Logical, false));

/// A logical as kernels see it. Kernels write only 0 and 1.
pub(crate) type Truth = u8;
