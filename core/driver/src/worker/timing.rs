//! Times generated code, and the card itself, by the same clock.

use std::ffi::c_void;
use std::path::Path;
use std::time::{Duration, Instant};

use libloading::Library;
use mat2cuda_runtime::abi;

use super::card::Card;
use super::program::Program;
use super::protocol::{Call, Reply, Times};
use super::serve::{Answer, on_host};
use crate::Ceilings;

/// Warms up for 0.1 s, then takes the median of at least 5 runs and 0.4 s.
fn median_ms(mut run: impl FnMut() -> Answer<()>) -> Answer<f64> {
    let mut times = Vec::new();
    for (least, duration) in [(1, Duration::from_millis(100)), (5, Duration::from_millis(400))] {
        times.clear();
        let begun = Instant::now();
        while times.len() < least || begun.elapsed() < duration {
            let start = Instant::now();
            run()?;
            times.push(start.elapsed());
        }
    }
    times.sort();
    Ok(times[times.len() / 2].as_secs_f64() * 1e3)
}

pub fn time_call(program: &Program, card: &Card, call: &Call, memory: &[u8]) -> Answer<Times> {
    let host: Vec<_> = call.inputs.iter().map(|slot| on_host(slot, memory)).collect();
    let start = Instant::now();
    let output_bytes = program.call(call, &host, abi::HOST, None)?.sizes(call).iter().map(|(_, bytes)| bytes).sum();
    let first_call_ms = start.elapsed().as_secs_f64() * 1e3;
    let warm_ms = median_ms(|| program.call(call, &host, abi::HOST, None).map(drop))?;

    // Scalars stay on the host, as they would in a caller's program.
    let (mut resident, mut buffers) = (host, Vec::new());
    for (input, slot) in resident.iter_mut().zip(&call.inputs) {
        if slot.bytes > 0 && slot.size != [1; abi::MAX_RANK] {
            let buffer = card.upload(&memory[slot.offset..][..slot.bytes])?;
            (input.data, input.place) = (buffer.address as *mut c_void, abi::DEVICE);
            buffers.push(buffer);
        }
    }
    let run = || program.call(call, &resident, abi::DEVICE, None).map(drop);
    let resident_ms = median_ms(run)?;
    let before = program.usage();
    run()?;
    let after = program.usage();
    Ok(Times {
        first_call_ms,
        warm_ms,
        resident_ms,
        input_bytes: call.inputs.iter().map(|slot| slot.bytes).sum(),
        output_bytes,
        launches: after.launches - before.launches,
        copies: (after.uploads + after.downloads) - (before.uploads + before.downloads),
        peak_device_bytes: after.peak_device_bytes,
    })
}

pub fn ceilings(card: &Card, cublas: Option<&Path>) -> Answer<Ceilings> {
    // Far larger than any L2 cache, and repeated so that the cost of a launch disappears.
    const REPEATS: usize = 4;
    let bytes = (card.free_bytes()? / 4).min(1 << 30);
    let (from, to) = (card.allocate(bytes)?, card.allocate(bytes)?);
    let gb_per_s = |work: &dyn Fn() -> Answer<()>| {
        let ms = median_ms(|| (0..REPEATS).try_for_each(|_| work()).and_then(|()| card.synchronize()))?;
        Answer::Ok((REPEATS * bytes) as f64 / ms / 1e6)
    };
    Ok(Ceilings {
        fill_gb_per_s: gb_per_s(&|| from.fill(0x3c))?,
        copy_gb_per_s: 2.0 * gb_per_s(&|| to.copy_from(&from))?,
        dgemm_1024_ms: cublas.map(|cublas| bare_dgemm_ms(card, cublas)).transpose()?,
        l2_cache_bytes: card.l2_cache_bytes()?,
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
        median_ms(|| {
            status(dgemm(handle, 0, 0, N, N, N, &1.0, a.address, N, b.address, N, &0.0, c.address, N))?;
            card.synchronize()
        })
    }
}
