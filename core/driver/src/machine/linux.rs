//! Everything that is particular to Linux.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use std::os::unix::fs::symlink;
pub use std::os::unix::net::UnixStream as Channel;

use signal_hook::consts::{SIGINT, SIGTERM};

/// Tells a worker which descriptor is the shared memory.
const SHARED_MEMORY: &str = "MAT2CUDA_SHARED_MEMORY";

/// A process group that ends, with all that was started in it, when this is dropped or we are killed.
/// Ctrl-C reaches only us.
pub struct Group {
    /// A shell that waits for its input to close, and then kills the group.
    guard: Child,
}

impl Group {
    pub fn new() -> io::Result<Group> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", "read _; kill -KILL 0"]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Group { guard: command.process_group(0).spawn()? })
    }

    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        command.process_group(self.guard.id() as i32).spawn()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // SAFETY: until it is waited for, the guard's id names its group and no other.
        unsafe { libc::killpg(self.guard.id() as i32, libc::SIGKILL) };
        self.guard.wait().ok();
    }
}

/// Starts a worker, and gives our ends of its channel and of the memory that it shares with us.
/// The memory has no name, so nothing is left behind however either side ends.
pub fn spawn_worker(command: &mut Command) -> io::Result<(Child, Channel, File)> {
    let (ours, theirs) = Channel::pair()?;
    // SAFETY: the name is a C string, and the new descriptor has no other owner.
    let memory = unsafe { File::from_raw_fd(checked(libc::memfd_create(c"mat2cuda".as_ptr(), libc::MFD_CLOEXEC))?) };
    let descriptor = memory.as_raw_fd();
    // SAFETY: `fcntl` is a bare system call. It lets this child alone inherit the descriptor.
    unsafe { command.pre_exec(move || checked(libc::fcntl(descriptor, libc::F_SETFD, 0)).map(drop)) };
    command.env(SHARED_MEMORY, descriptor.to_string()).stdin(Stdio::from(OwnedFd::from(theirs)));
    // SAFETY: so is `prctl`. It ends the worker when the calling thread ends.
    unsafe { command.pre_exec(|| checked(libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL)).map(drop)) };
    // In a group of its own, it is spared Ctrl-C.
    Ok((command.process_group(0).spawn()?, ours, memory))
}

/// The worker's ends of what `spawn_worker` made. Call it once.
pub fn worker_ends() -> io::Result<(Channel, File)> {
    let descriptor = std::env::var(SHARED_MEMORY).ok().and_then(|number| number.parse().ok());
    let descriptor = descriptor.ok_or(io::ErrorKind::NotFound)?;
    // SAFETY: the first call shows that the descriptor is open, and nothing else in a worker owns either of them.
    unsafe {
        checked(libc::fcntl(descriptor, libc::F_GETFD))?;
        Ok((Channel::from_raw_fd(0), File::from_raw_fd(descriptor)))
    }
}

/// Flushes what the user's own C code printed.
pub fn flush_c_streams() {
    // SAFETY: a null stream means all of them.
    unsafe { libc::fflush(std::ptr::null_mut()) };
}

/// Needs no memory and no lock.
pub fn end_at_once(message: &str, status: i32) -> ! {
    // SAFETY: the message has this many bytes.
    unsafe {
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::_exit(status)
    }
}

/// Whether another program ended it, as Linux does when memory runs out.
pub fn was_stopped(status: ExitStatus) -> bool {
    matches!(status.signal(), Some(libc::SIGKILL | libc::SIGTERM))
}

/// Makes Ctrl-C set the flag, and a second one end the program.
pub fn set_on_interrupt(flag: &Arc<AtomicBool>) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, 128 + signal, flag.clone())?;
        signal_hook::flag::register(signal, flag.clone())?;
    }
    Ok(())
}

/// Text that changes whenever the GPUs that we can see may have; `None` with no NVIDIA device.
pub fn gpu_fingerprint() -> Option<String> {
    let names = std::fs::read_dir("/dev").ok()?.flatten().map(|device| device.file_name());
    let is_card = |name: &str| name.strip_prefix("nvidia").is_some_and(|number| number.parse::<u32>().is_ok());
    let cards: BTreeSet<_> = names.filter(|name| name.to_str().is_some_and(is_card)).collect();
    let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?;
    let chosen = ["CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"].map(std::env::var_os);
    (!cards.is_empty()).then(|| format!("{cards:?} {boot} {chosen:?}"))
}

pub fn is_program(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o111 != 0)
}

fn checked(result: i32) -> io::Result<i32> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
