//! The last resort when memory runs out.

use std::alloc::{GlobalAlloc, Layout, System};

use mat2cuda_array::memory::failure_is_handled;

use super::linux;

/// The system's allocator. A refusal that nothing would handle ends the program with a message and status 3, where
/// Rust would abort.
pub struct Allocator;

fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() && !failure_is_handled() {
        linux::end_at_once("error: out of memory\n  hint: use smaller arrays, or free some memory\n", 3);
    }
    memory
}

// SAFETY: each call goes to `System` as it is.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
