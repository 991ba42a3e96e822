//! Running one hook so that it can neither hang nor fill memory.

use std::io;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::pipes::Pipes;

const OUTPUT_LIMIT: usize = 10 << 20;
/// After a hook has exited and its stdout is closed, for the last of its stderr.
const FLUSH_TIME: Duration = Duration::from_millis(100);
/// Between asking a process group to end and killing it.
const GRACE_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
}

/// How long a process is waited for.
#[derive(Clone, Copy)]
pub struct Patience {
    pub timeout: Duration,
    pub after_exit: AfterExit,
}

/// A child of the process can hold its output open: a logger that has yet to pass it on, or a
/// server that never will.
#[derive(Clone, Copy)]
pub enum AfterExit {
    /// Wait until stdout has been silent for `quiet`, and for `total` at most.
    WhileItFlows { quiet: Duration, total: Duration },
    /// The process has not ended until its output has.
    UntilClosed,
}

impl AfterExit {
    pub const BRIEFLY: Self = Self::WhileItFlows {
        quiet: FLUSH_TIME,
        total: Duration::from_secs(1),
    };
}

pub struct Finished {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// Owns the signal handlers. A hook has its own process group, so a Ctrl-C would otherwise leave it
/// running.
pub struct Runner {
    /// Readable when a child has ended or jumpseat was interrupted.
    wake: UnixStream,
    /// The number of the signal, or 0.
    interrupted_by: Arc<AtomicUsize>,
    /// While no hook runs, a signal has its default effect at once.
    is_idle: Arc<AtomicBool>,
}

/// Not an `Instant`, since adding a long timeout to one can overflow.
struct Deadline {
    start: Instant,
    allowed: Duration,
}

impl Runner {
    pub fn new() -> io::Result<Self> {
        let (wake, waker) = UnixStream::pair()?;
        let runner = Self {
            wake,
            interrupted_by: Arc::default(),
            is_idle: Arc::new(AtomicBool::new(true)),
        };
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&runner.is_idle))?;
            signal_hook::flag::register_usize(
                signal,
                Arc::clone(&runner.interrupted_by),
                signal as usize,
            )?;
            signal_hook::low_level::pipe::register(signal, waker.try_clone()?)?;
        }
        signal_hook::low_level::pipe::register(SIGCHLD, waker)?;
        Ok(runner)
    }

    pub fn run(
        &self,
        command: &mut Command,
        input: &[u8],
        patience: Patience,
    ) -> io::Result<Finished> {
        self.is_idle.store(false, SeqCst);
        let finished = self.spawn_and_attend(command, input, patience);
        self.is_idle.store(true, SeqCst);
        // The hook has been ended, so a signal that was held back can now end jumpseat.
        let signal = self.interrupted_by.load(SeqCst);
        if signal != 0 {
            signal_hook::low_level::emulate_default_handler(signal as i32)?;
        }
        finished
    }

    fn spawn_and_attend(
        &self,
        command: &mut Command,
        input: &[u8],
        patience: Patience,
    ) -> io::Result<Finished> {
        let mut child = command
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let finished = self.attend(&mut child, input, patience);
        match &finished {
            Ok(Finished {
                ending: Ending::Exited(_),
                ..
            }) => {}
            _ => end_group(&mut child),
        }
        finished
    }

    /// Feeds the child and reads from it, until it has exited or is past a limit.
    fn attend(&self, child: &mut Child, input: &[u8], patience: Patience) -> io::Result<Finished> {
        let mut pipes = Pipes::take(child, input)?;
        let deadline = Deadline::after(patience.timeout);
        let mut exit = None;
        let ending = loop {
            if self.interrupted_by.load(SeqCst) != 0 {
                return Err(io::ErrorKind::Interrupted.into());
            }
            pipes.write_input();
            if exit.is_none() {
                exit = child.try_wait()?.map(|status| (status, Instant::now()));
            }
            if pipes.bytes_read() > OUTPUT_LIMIT {
                break Ending::TooMuchOutput;
            }
            let left = match (exit, patience.after_exit) {
                (Some((status, _)), _) if pipes.is_drained() => break Ending::Exited(status),
                (Some((status, exited)), AfterExit::WhileItFlows { quiet, total }) => {
                    let quiet = if pipes.stdout.is_open() {
                        quiet
                    } else {
                        FLUSH_TIME
                    };
                    let silence = pipes.stdout.last_read.max(exited).elapsed();
                    let left = quiet
                        .saturating_sub(silence)
                        .min(total.saturating_sub(exited.elapsed()));
                    if left.is_zero() {
                        break Ending::Exited(status);
                    }
                    left
                }
                _ if deadline.left().is_zero() => break Ending::TimedOut,
                _ => deadline.left(),
            };
            pipes.wait(&self.wake, left)?;
        };
        Ok(Finished {
            ending,
            stdout: pipes.stdout.finish(ending),
            stderr: pipes.stderr.finish(ending),
        })
    }
}

impl Deadline {
    fn after(allowed: Duration) -> Self {
        Self {
            start: Instant::now(),
            allowed,
        }
    }

    fn left(&self) -> Duration {
        self.allowed.saturating_sub(self.start.elapsed())
    }
}

fn end_group(child: &mut Child) {
    let group = Pid::from_child(child);
    let grace = Deadline::after(GRACE_TIME);
    // These fail only when the group is already gone.
    let _ = kill_process_group(group, Signal::TERM);
    while matches!(child.try_wait(), Ok(None)) && !grace.left().is_zero() {
        std::thread::sleep(Duration::from_millis(5));
    }
    let _ = kill_process_group(group, Signal::KILL);
    let _ = child.try_wait();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_timeout_does_not_overflow() {
        let deadline = Deadline::after(Duration::MAX);
        assert!(deadline.left() > Duration::from_secs(86_400));
    }
}
