//! `rt/abi.h` in Rust, for calling a generated library. The header documents every field.

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};

pub const VERSION: i32 = 1;
pub const MAX_RANK: usize = 8;

pub const HOST: i32 = 0;
pub const DEVICE: i32 = 1;
pub const EITHER: i32 = 2;
pub const VALUE: i32 = 3;

pub const OK: i32 = 0;
pub const ERROR: i32 = 1;
pub const BAD_ARGUMENT: i32 = 2;
pub const DEVICE_ERROR: i32 = 3;

/// The type of the function that a library exports under [`symbol`].
pub type GetProgram = unsafe extern "C" fn() -> *const Program;
pub type Print = unsafe extern "C" fn(context: *mut c_void, file: i32, text: *const c_char, length: usize);

pub fn symbol(name: &str) -> String {
    format!("{name}_program")
}

#[repr(C)]
#[derive(Debug)]
pub struct Program {
    pub abi_version: i32,
    pub on_gpu: i32,
    pub call: unsafe extern "C" fn(call: *mut Call) -> i32,
    pub fetch: unsafe extern "C" fn(output: *const Array, to: *mut c_void, place: i32, error: *mut Error) -> i32,
    pub release: unsafe extern "C" fn(owner: *mut c_void),
    pub reset: unsafe extern "C" fn(),
    pub terminate: unsafe extern "C" fn(),
    pub usage: unsafe extern "C" fn(usage: *mut Usage),
    pub set_numerics: unsafe extern "C" fn(numerics: *const c_void),
    pub device: unsafe extern "C" fn() -> i32,
    pub to_dlpack: unsafe extern "C" fn(output: *const Array, rank: i32, type_code: i32) -> *mut c_void,
    pub set_thread_test: unsafe extern "C" fn(test: Option<extern "C" fn() -> i32>),
    pub call_early: unsafe extern "C" fn(call: *mut Call, take_outputs: Option<extern "C" fn()>) -> i32,
}

#[repr(C)]
#[derive(Debug)]
pub struct Call {
    pub signature: i32,
    pub asynchronous: i32,
    pub inputs: *const Array,
    pub outputs: *mut Array,
    pub stream: *mut c_void,
    pub print: Option<Print>,
    pub print_context: *mut c_void,
    pub error: Error,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Array {
    pub data: *mut c_void,
    pub owner: *mut c_void,
    pub value: [f64; 2],
    pub size: [i32; MAX_RANK],
    pub place: i32,
    pub width: i32,
    pub strides: *const i64,
}

impl Array {
    /// An array at `place` with no data yet and every size 1.
    pub fn at(place: i32) -> Self {
        Array {
            data: null_mut(),
            owner: null_mut(),
            value: [0.0; 2],
            size: [1; MAX_RANK],
            place,
            width: 0,
            strides: null(),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Error {
    pub message: *const c_char,
    pub identifier: *const c_char,
    pub file: *const c_char,
    pub line: i32,
    pub column: i32,
}

impl Default for Error {
    fn default() -> Self {
        Error { message: null(), identifier: null(), file: null(), line: 0, column: 0 }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub launches: u64,
    pub uploads: u64,
    pub uploaded_bytes: u64,
    pub downloads: u64,
    pub downloaded_bytes: u64,
    pub allocations: u64,
    pub device_bytes: u64,
    pub peak_device_bytes: u64,
}
