//! The few kernels that measure the card. They are PTX, which the driver compiles itself.

use std::ffi::{CString, c_void};

use cudarc::driver::{result, sys};

use super::serve::Answer;

/// The fused multiply-adds in one trip of an arithmetic kernel: independent chains, and steps of each.
const CHAINS: usize = 8;
const STEPS: usize = 16;
pub const OPERATIONS_PER_TRIP: f64 = (2 * CHAINS * STEPS) as f64;

/// Every kernel takes a count, and an address that it never writes to in practice.
#[derive(Clone, Copy)]
pub enum Kernel {
    /// Keeps the stream busy for this many clock cycles.
    Hold,
    Fp32,
    Fp64,
}

const NAMES: [&str; 3] = ["hold", "chains_f32", "chains_f64"];

pub struct Kernels([sys::CUfunction; 3]);

impl Kernels {
    /// Into the current context, for as long as that lasts.
    pub fn load() -> Answer<Kernels> {
        let text = |text: String| CString::new(text).unwrap_or_default();
        // SAFETY: the image is PTX that ends in a zero, and the module is never unloaded.
        unsafe {
            let module = result::module::load_data(text(ptx()).as_ptr().cast())?;
            let [hold, single, double] = NAMES.map(|name| result::module::get_function(module, text(name.into())));
            Ok(Kernels([hold?, single?, double?]))
        }
    }

    pub fn launch(&self, kernel: Kernel, (blocks, threads): (u32, u32), count: u32, stream: *mut c_void) -> Answer<()> {
        let (mut count, mut address) = (count, 0_u64);
        let arguments = &mut [(&raw mut count).cast(), (&raw mut address).cast()];
        let (function, grid, block) = (self.0[kernel as usize], (blocks, 1, 1), (threads, 1, 1));
        // SAFETY: the arguments are those that every kernel here declares.
        Ok(unsafe { result::launch_kernel(function, grid, block, 0, stream.cast(), arguments) }?)
    }
}

fn ptx() -> String {
    let entry = |name: &str, body: &str| {
        format!(
            ".visible .entry {name}(.param .u32 count, .param .u64 address) {{
             .reg .u32 %n, %k, %start; .reg .u64 %to; .reg .pred %p;
             ld.param.u32 %n, [count];
             {body}
             ret; }}\n"
        )
    };
    let hold = "mov.u32 %start, %clock;
                again: mov.u32 %k, %clock; sub.u32 %k, %k, %start; setp.lt.u32 %p, %k, %n; @%p bra again;";
    // Each chain stays in [0, 1], so their sum is never negative; but the compiler cannot know, and keeps the work.
    let chains = |ty: &str| {
        let each = |line: &dyn Fn(usize) -> String| (0..CHAINS).map(line).collect::<String>();
        let start = each(&|k| format!("add.u32 %k, %k, 2; cvt.rn.{ty}.u32 %x{k}, %k; rcp.rn.{ty} %x{k}, %x{k};\n"));
        let step = each(&|k| format!("fma.rn.{ty} %x{k}, %x{k}, %x{k}, 0.125;\n")).repeat(STEPS);
        let sum = each(&|k| format!("add.rn.{ty} %x0, %x0, %x{k};\n"));
        format!(
            ".reg .{ty} %x<{CHAINS}>; mov.u32 %k, %tid.x; {start}
             again: {step} sub.u32 %n, %n, 1; setp.ne.u32 %p, %n, 0; @%p bra again;
             {sum} ld.param.u64 %to, [address]; setp.lt.{ty} %p, %x0, 0.0; @%p st.global.{ty} [%to], %x0;"
        )
    };
    let bodies = [hold.to_owned(), chains("f32"), chains("f64")];
    let entries: String = NAMES.iter().zip(&bodies).map(|(name, body)| entry(name, body)).collect();
    format!(".version 7.0\n.target sm_70\n.address_size 64\n{entries}")
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    #[test]
    fn ptxas_accepts_the_kernels() {
        let Ok(toolkit) = crate::Toolkit::find() else {
            assert!(std::env::var_os("MAT2CUDA_NO_SKIPS").is_none(), "nvcc is missing");
            return println!("skipped: nvcc is missing");
        };
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("card.ptx"), super::ptx()).unwrap();
        let mut nvcc = Command::new(toolkit.nvcc);
        let done = nvcc.args(["-cubin", "-arch=sm_80", "card.ptx"]).current_dir(&folder).output().unwrap();
        assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    }
}
