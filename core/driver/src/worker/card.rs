//! The CUDA driver, which only the worker loads.

use std::sync::Arc;

use cudarc::driver::sys::{self, CUdevice_attribute, CUresult};
use cudarc::driver::{CudaContext, DriverError, result};

use super::protocol::Reply;
use super::serve::Answer;
use crate::Gpu;

/// A card's primary context, current on this thread. Generated code finds it there.
pub struct Card(Arc<CudaContext>);

/// Device memory.
pub struct Buffer {
    pub address: sys::CUdeviceptr,
    pub bytes: usize,
}

/// Host memory that the bus reaches directly.
pub struct Pinned {
    address: *mut std::ffi::c_void,
    pub bytes: usize,
}

pub const FULL: &str = "the GPU is out of memory";
const NO_DRIVER: &str = "no NVIDIA driver is installed";

impl From<DriverError> for Reply {
    fn from(error: DriverError) -> Reply {
        Reply::Failed(match error.0 {
            CUresult::CUDA_ERROR_STUB_LIBRARY => NO_DRIVER.to_owned(),
            CUresult::CUDA_ERROR_NO_DEVICE => "the NVIDIA driver finds no GPU".to_owned(),
            CUresult::CUDA_ERROR_INVALID_DEVICE => "there is no GPU with that number".to_owned(),
            CUresult::CUDA_ERROR_OUT_OF_MEMORY => FULL.to_owned(),
            other => format!("the NVIDIA driver failed with {other:?}"),
        })
    }
}

fn load_driver() -> Answer<()> {
    // SAFETY: it only tries to load the driver. Without this test, cudarc panics when there is none.
    if !unsafe { sys::is_culib_present() } {
        return Err(Reply::Failed(NO_DRIVER.to_owned()));
    }
    Ok(result::init()?)
}

pub fn describe(card: usize) -> Answer<Gpu> {
    load_driver()?;
    let device = result::device::get(card as i32)?;
    // SAFETY: the device came from the driver.
    let attribute = |which| unsafe { result::device::get_attribute(device, which) }.map(|value| value as u32);
    Ok(Gpu {
        name: result::device::get_name(device)?,
        compute_capability: (
            attribute(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?,
            attribute(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?,
        ),
        // SAFETY: as above.
        memory_bytes: unsafe { result::device::total_mem(device) }? as u64,
        multiprocessors: attribute(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?,
    })
}

impl Card {
    pub fn open(card: usize) -> Answer<Card> {
        load_driver()?;
        Ok(Card(CudaContext::new(card)?))
    }

    pub fn synchronize(&self) -> Answer<()> {
        Ok(self.0.synchronize()?)
    }

    pub fn attribute(&self, which: CUdevice_attribute) -> Answer<u32> {
        Ok(self.0.attribute(which)? as u32)
    }

    pub fn free_bytes(&self) -> Answer<usize> {
        Ok(result::mem_get_info()?.0)
    }

    pub fn allocate(&self, bytes: usize) -> Answer<Buffer> {
        // SAFETY: the contents are never read on the host.
        Ok(Buffer { address: unsafe { result::malloc_sync(bytes.max(1)) }?, bytes })
    }

    pub fn upload(&self, bytes: &[u8]) -> Answer<Buffer> {
        let buffer = self.allocate(bytes.len())?;
        // SAFETY: the buffer is as long as the slice.
        unsafe { result::memcpy_htod_sync(buffer.address, bytes) }?;
        self.synchronize().map(|()| buffer)
    }
}

/// These start the work and do not wait for it.
impl Buffer {
    pub fn fill(&self, byte: u8) -> Answer<()> {
        // SAFETY: it stays within the buffer.
        Ok(unsafe { result::memset_d8_sync(self.address, byte, self.bytes) }?)
    }

    pub fn copy_from(&self, other: &Buffer) -> Answer<()> {
        // SAFETY: it stays within both buffers.
        Ok(unsafe { result::memcpy_dtod_sync(self.address, other.address, self.bytes.min(other.bytes)) }?)
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: the address came from `malloc_sync`, and the driver waits for work that uses it.
        unsafe { result::free_sync(self.address) }.ok();
    }
}

impl Pinned {
    pub fn new(bytes: usize) -> Answer<Pinned> {
        // SAFETY: the contents are never read on the host.
        Ok(Pinned { address: unsafe { result::malloc_host(bytes.max(1), 0) }?, bytes })
    }

    /// Starts a copy to the device, or from it.
    pub fn exchange(&self, buffer: &Buffer, uploads: bool) -> Answer<()> {
        let (bytes, stream) = (self.bytes.min(buffer.bytes), std::ptr::null_mut());
        // SAFETY: it stays within both, and freeing either waits for it.
        let status = unsafe {
            match uploads {
                true => sys::cuMemcpyHtoDAsync_v2(buffer.address, self.address, bytes, stream),
                false => sys::cuMemcpyDtoHAsync_v2(self.address, buffer.address, bytes, stream),
            }
        };
        Ok(status.result()?)
    }
}

impl Drop for Pinned {
    fn drop(&mut self) {
        // SAFETY: the address came from `malloc_host`.
        unsafe { result::free_host(self.address) }.ok();
    }
}
