//! What the card can do at best, by the clock that times generated code.

use std::ffi::c_void;
use std::path::Path;
use std::ptr::null_mut;
use std::time::Duration;

use cudarc::driver::sys::CUdevice_attribute as Attribute;
use libloading::Library;
use serde::{Deserialize, Serialize};

use super::card::{Card, Pinned};
use super::kernels::{Kernel, Kernels, OPERATIONS_PER_TRIP};
use super::protocol::Reply;
use super::serve::Answer;
use super::timing::median_ms;

const EACH_MEASUREMENT: Duration = Duration::from_millis(120);

/// A rate is zero in a recording from before it was measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ceilings {
    pub fill_gb_per_s: f64,
    /// Counting the bytes read and the bytes written.
    pub copy_gb_per_s: f64,
    /// Counting a fused multiply-add as two.
    pub fp32_gflops: f64,
    pub fp64_gflops: f64,
    /// With pinned host memory.
    pub upload_gb_per_s: f64,
    pub download_gb_per_s: f64,
    /// An empty kernel and the wait for it; and each of many that are not waited for.
    pub launch_ms: f64,
    pub queued_launch_ms: f64,
    /// A bare `cublasDgemm` of two 1024x1024 matrices, when cuBLAS is installed.
    pub dgemm_1024_ms: Option<f64>,
    pub l2_cache_bytes: usize,
    pub threads_per_multiprocessor: u32,
    pub data_sheet: DataSheet,
}

/// The peaks that follow from the card's clocks and its numbers of units.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DataSheet {
    pub memory_gb_per_s: f64,
    pub fp32_gflops: f64,
    pub fp64_gflops: f64,
}

pub fn measure(card: &Card, cublas: Option<&Path>) -> Answer<Ceilings> {
    // The work is repeated before each wait, so that the cost of a launch disappears.
    let each_ms = |repeats: usize, work: &dyn Fn() -> Answer<()>| {
        let all = || (0..repeats).try_for_each(|_| work()).and_then(|()| card.synchronize());
        Answer::Ok(median_ms(EACH_MEASUREMENT, all)? / repeats as f64)
    };
    let per_ns = |amount: f64, work: &dyn Fn() -> Answer<()>| Answer::Ok(amount / each_ms(4, work)? / 1e6);

    // Far larger than any L2 cache.
    let bytes = (card.free_bytes()? / 4).min(1 << 30);
    let (from, to, host) = (card.allocate(bytes)?, card.allocate(bytes)?, Pinned::new(bytes.min(64 << 20))?);
    let kernels = Kernels::load()?;
    let grid = (16 * card.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?, 256);
    let gflops = |kernel, trips: u32| {
        let operations = f64::from(grid.0 * grid.1) * f64::from(trips) * OPERATIONS_PER_TRIP;
        per_ns(operations, &|| kernels.launch(kernel, grid, trips, null_mut()))
    };
    let empty = || kernels.launch(Kernel::Hold, (1, 1), 0, null_mut());
    Ok(Ceilings {
        fill_gb_per_s: per_ns(bytes as f64, &|| from.fill(0x3c))?,
        copy_gb_per_s: per_ns(2.0 * bytes as f64, &|| to.copy_from(&from))?,
        fp32_gflops: gflops(Kernel::Fp32, 256)?,
        fp64_gflops: gflops(Kernel::Fp64, 128)?,
        upload_gb_per_s: per_ns(host.bytes as f64, &|| host.exchange(&to, true))?,
        download_gb_per_s: per_ns(host.bytes as f64, &|| host.exchange(&to, false))?,
        launch_ms: each_ms(1, &empty)?,
        queued_launch_ms: each_ms(200, &empty)?,
        dgemm_1024_ms: cublas.map(|cublas| bare_dgemm_ms(card, cublas)).transpose()?,
        l2_cache_bytes: card.attribute(Attribute::CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)? as usize,
        threads_per_multiprocessor: card.attribute(Attribute::CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR)?,
        data_sheet: data_sheet(card)?,
    })
}

fn data_sheet(card: &Card) -> Answer<DataSheet> {
    let of = |attribute| card.attribute(attribute).map(f64::from);
    let major = card.attribute(Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
    let minor = card.attribute(Attribute::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?;
    let units = if major == 7 || (major, minor) == (8, 0) { 64.0 } else { 128.0 };
    // Clocks are in kHz. Memory moves data on both edges, and a unit does two operations a cycle.
    let bus_bytes = of(Attribute::CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH)? / 8.0;
    let cycles =
        of(Attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)? * of(Attribute::CU_DEVICE_ATTRIBUTE_CLOCK_RATE)?;
    let fp32_gflops = 2.0 * units * cycles / 1e6;
    Ok(DataSheet {
        memory_gb_per_s: 2.0 * bus_bytes * of(Attribute::CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE)? / 1e6,
        fp32_gflops,
        fp64_gflops: fp32_gflops / of(Attribute::CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO)?.max(1.0),
    })
}

/// One `cublasDgemm` of two 1024x1024 matrices, and the wait for it.
fn bare_dgemm_ms(card: &Card, cublas: &Path) -> Answer<f64> {
    type Handle = *mut c_void;
    type Create = unsafe extern "C" fn(*mut Handle) -> i32;
    type Dgemm = unsafe extern "C" fn(Handle, i32, i32, i32, i32, i32, &f64, u64, i32, u64, i32, &f64, u64, i32) -> i32;
    const N: i32 = 1024;
    let status =
        |code| if code == 0 { Ok(()) } else { Err(Reply::Failed(format!("cuBLAS failed with status {code}"))) };
    let unloadable = |cause: libloading::Error| Reply::Failed(format!("cannot load {}: {cause}", cublas.display()));

    // Varied data, because a card that multiplies zeros draws less power and runs faster.
    let matrix: Vec<u8> = (0..N * N).flat_map(|at| f64::from(at).sin().abs().to_le_bytes()).collect();
    let [a, b, c] = [card.upload(&matrix)?, card.upload(&matrix)?, card.allocate(matrix.len())?];
    // SAFETY: the types are those of `cublas_api.h`, the buffers hold N*N doubles, and the library is never unloaded.
    unsafe {
        let library = Box::leak(Box::new(Library::new(cublas).map_err(unloadable)?));
        let dgemm = library.get::<Dgemm>("cublasDgemm_v2").map_err(unloadable)?;
        let mut handle = std::ptr::null_mut();
        status(library.get::<Create>("cublasCreate_v2").map_err(unloadable)?(&mut handle))?;
        median_ms(EACH_MEASUREMENT, || {
            status(dgemm(handle, 0, 0, N, N, N, &1.0, a.address, N, b.address, N, &0.0, c.address, N))?;
            card.synchronize()
        })
    }
}
