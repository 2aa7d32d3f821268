//! `rt/trace.h` and `rt/trace/probes.h` in Rust, for observing a build made for profiling.

use std::ffi::c_void;

#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Step,
    Array,
    Launch,
    Library,
    Upload,
    Download,
    DeviceCopy,
    Wait,
    /// Ends the latest launch, library call, copy or wait.
    End,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Activity {
    pub kind: Kind,
    pub index: i32,
    pub amount: f64,
    pub stream: *mut c_void,
    pub kernel: *const c_void,
    pub blocks: u32,
    pub threads: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KernelFacts {
    pub registers: u32,
    pub local_bytes: u32,
    pub shared_bytes: u32,
    /// On one multiprocessor.
    pub resident_blocks: u32,
}

pub type Observer = unsafe extern "C" fn(context: *mut c_void, activity: &Activity);

/// The types of `m2c_observe`, `m2c_describe_kernel`, `m2c_begin_counting` and `m2c_end_counting`.
pub type Observe = unsafe extern "C" fn(observer: Option<Observer>, context: *mut c_void);
pub type DescribeKernel = unsafe extern "C" fn(kernel: *const c_void, threads: u32, facts: &mut KernelFacts) -> i32;
pub type BeginCounting = unsafe extern "C" fn(counters: usize) -> i32;
pub type EndCounting = unsafe extern "C" fn(counters: usize, totals: *mut u64) -> i32;
