//! Running one hook so that it can neither hang nor fill memory.

use std::io::{self, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

pub use super::ending::Ending;
use super::this_system::pipes::Pipes;
use super::this_system::supervisor::{Supervisor, Tree};

const OUTPUT_LIMIT: usize = 10 << 20;
/// After a hook has exited and its stdout is closed, for the last of its stderr.
const FLUSH_TIME: Duration = Duration::from_millis(100);

/// How long a process is waited for.
#[derive(Clone, Copy)]
pub struct Timeouts {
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

pub struct Runner {
    supervisor: Supervisor,
}

/// Not an `Instant`, since adding a long timeout to one can overflow.
struct Deadline {
    start: Instant,
    allowed: Duration,
}

impl Runner {
    /// A process has one runner, since it owns the signal handlers.
    pub fn shared() -> io::Result<&'static Self> {
        static RUNNER: OnceLock<Runner> = OnceLock::new();
        if let Some(runner) = RUNNER.get() {
            return Ok(runner);
        }
        let supervisor = Supervisor::new()?;
        Ok(RUNNER.get_or_init(|| Self { supervisor }))
    }

    pub fn run(
        &self,
        command: &mut Command,
        input: &[u8],
        timeouts: Timeouts,
    ) -> io::Result<Finished> {
        self.supervisor
            .hold_interrupts(|| self.spawn_and_attend(command, input, timeouts))
    }

    /// Starts a process that nothing waits for, and whose output is dropped.
    pub fn detach(&self, command: &mut Command, input: &[u8]) -> io::Result<()> {
        // A pipe would hold jumpseat until the process had read a long input.
        let mut file = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        command
            .stdin(file)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Tree::spawn(command)?.release();
        Ok(())
    }

    fn spawn_and_attend(
        &self,
        command: &mut Command,
        input: &[u8],
        timeouts: Timeouts,
    ) -> io::Result<Finished> {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut tree = Tree::spawn(command)?;
        let finished = self.attend(&mut tree.child, input, timeouts);
        match &finished {
            Ok(Finished {
                ending: Ending::Exited(_),
                ..
            }) => tree.release(),
            _ => tree.end(),
        }
        finished
    }

    /// Feeds the child and reads from it, until it has exited or is past a limit.
    fn attend(&self, child: &mut Child, input: &[u8], timeouts: Timeouts) -> io::Result<Finished> {
        let mut pipes = Pipes::take(child, input)?;
        let deadline = Deadline::after(timeouts.timeout);
        let mut exit = None;
        let ending = loop {
            if self.supervisor.is_interrupted() {
                return Err(io::ErrorKind::Interrupted.into());
            }

            if exit.is_none() {
                exit = child.try_wait()?.map(|status| (status, Instant::now()));
            }
            if pipes.bytes_read() > OUTPUT_LIMIT {
                break Ending::TooMuchOutput;
            }
            let left = match (exit, timeouts.after_exit) {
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
            pipes.wait(&self.supervisor, left)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_timeout_does_not_overflow() {
        let deadline = Deadline::after(Duration::MAX);
        assert!(deadline.left() > Duration::from_secs(86_400));
    }
}
