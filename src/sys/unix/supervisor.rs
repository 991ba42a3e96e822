//! Keeping a hook and all that it starts in a process group, which an interrupt ends too.

use std::io;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

/// Between asking a process group to end and killing it.
const GRACE_TIME: Duration = Duration::from_millis(200);

/// Owns the signal handlers. A hook has its own process group, so a Ctrl-C would otherwise leave it
/// running.
pub struct Supervisor {
    /// Readable when a child has ended or jumpseat was interrupted.
    pub(super) wake: UnixStream,
    /// The number of the signal, or 0.
    interrupted_by: Arc<AtomicUsize>,
    /// While no hook runs, a signal has its default effect at once.
    is_idle: Arc<AtomicBool>,
}

/// A process with all that it starts.
pub struct Tree {
    pub child: Child,
}

impl Supervisor {
    pub fn new() -> io::Result<Self> {
        let (wake, waker) = UnixStream::pair()?;
        let supervisor = Self {
            wake,
            interrupted_by: Arc::default(),
            is_idle: Arc::new(AtomicBool::new(true)),
        };
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            signal_hook::flag::register_conditional_default(
                signal,
                Arc::clone(&supervisor.is_idle),
            )?;
            signal_hook::flag::register_usize(
                signal,
                Arc::clone(&supervisor.interrupted_by),
                signal as usize,
            )?;
            signal_hook::low_level::pipe::register(signal, waker.try_clone()?)?;
        }
        signal_hook::low_level::pipe::register(SIGCHLD, waker)?;
        Ok(supervisor)
    }

    /// An interrupt ends jumpseat only after `work`, which must end its hook once it `is_interrupted`.
    pub fn hold_interrupts<T>(&self, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        self.is_idle.store(false, SeqCst);
        let result = work();
        self.is_idle.store(true, SeqCst);
        let signal = self.interrupted_by.load(SeqCst);
        if signal != 0 {
            signal_hook::low_level::emulate_default_handler(signal as i32)?;
        }
        result
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted_by.load(SeqCst) != 0
    }
}

impl Tree {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let child = command.process_group(0).spawn()?;
        Ok(Self { child })
    }

    /// Lets what it has left in the background go on.
    pub fn release(self) {}

    pub fn end(mut self) {
        let group = Pid::from_child(&self.child);
        let asked = Instant::now();
        // These fail only when the group is already gone.
        let _ = kill_process_group(group, Signal::TERM);
        while matches!(self.child.try_wait(), Ok(None)) && asked.elapsed() < GRACE_TIME {
            std::thread::sleep(Duration::from_millis(5));
        }
        let _ = kill_process_group(group, Signal::KILL);
        let _ = self.child.try_wait();
    }
}
