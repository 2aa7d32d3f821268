//! MAT-files of level 5, which is also the layout of `-v6` and, compressed, of `-v7`.
//!
//! A file is a 128-byte header and then one data element for each variable. An element is a type, a length and that
//! many bytes; an array's element holds further elements for its flags, size, name and contents.

mod read;
mod write;

use mat2cuda_array::Class;

pub use read::{is_mat_file, read};
pub use write::write;

const HEADER_BYTES: usize = 128;
/// How deep cells and structs may nest.
const MAX_NESTING: usize = 200;

// The types of data element.
const INT8: u32 = 1;
const INT32: u32 = 5;
const UINT32: u32 = 6;
const MATRIX: u32 = 14;
const COMPRESSED: u32 = 15;
const UTF8: u32 = 16;
const UTF16: u32 = 17;
const UTF32: u32 = 18;

// The array classes that hold no numbers of their own, and the flags beside the class.
const CELL: u32 = 1;
const STRUCT: u32 = 2;
const SPARSE: u32 = 5;
const OPAQUE: u32 = 17;
const LOGICAL_FLAG: u32 = 0x200;
const COMPLEX_FLAG: u32 = 0x800;

/// Each class with its number as an array class, and the type of data element that holds it.
const CLASSES: [(Class, u32, u32); 12] = [
    (Class::Double, 6, 9),
    (Class::Single, 7, 7),
    (Class::Int8, 8, INT8),
    (Class::Uint8, 9, 2),
    (Class::Int16, 10, 3),
    (Class::Uint16, 11, 4),
    (Class::Int32, 12, INT32),
    (Class::Uint32, 13, UINT32),
    (Class::Int64, 14, 12),
    (Class::Uint64, 15, 13),
    (Class::Char, 4, UTF16),
    (Class::Logical, 9, 2),
];

/// Reverses the bytes of each element of `class`, between big-endian and little-endian.
pub fn swap_bytes(bytes: &mut [u8], class: Class) {
    bytes.chunks_exact_mut(class.bytes()).for_each(<[u8]>::reverse);
}
