//! Running one hook so that it can neither hang nor fill memory.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

const OUTPUT_LIMIT: usize = 10 << 20;
/// After a hook exits, for a `tee` that it started to pass on the last of its output.
const FLUSH_TIME: Duration = Duration::from_millis(100);
/// Between asking a process group to end and killing it.
const GRACE_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
}

pub struct Finished {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// Owns the signal handlers. A hook has its own process group, so a Ctrl-C would otherwise leave it running.
pub struct Runner {
    /// Readable when a child has ended or jumpseat was interrupted.
    wake: UnixStream,
    interrupted_by: Arc<AtomicUsize>,
    is_idle: Arc<AtomicBool>,
}

struct Output {
    pipe: Option<File>,
    bytes: Vec<u8>,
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
        timeout: Duration,
    ) -> io::Result<Finished> {
        self.is_idle.store(false, SeqCst);
        let spawned = command
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        let finished = spawned.and_then(|mut child| {
            let finished = self.attend(&mut child, input, Instant::now() + timeout);
            if !finished
                .as_ref()
                .is_ok_and(|finished| matches!(finished.ending, Ending::Exited(_)))
            {
                end_group(&mut child);
            }
            finished
        });
        self.is_idle.store(true, SeqCst);
        if let signal @ 1.. = self.interrupted_by.load(SeqCst) {
            signal_hook::low_level::emulate_default_handler(signal as i32)?;
        }
        finished
    }

    fn attend(
        &self,
        child: &mut Child,
        mut input: &[u8],
        mut deadline: Instant,
    ) -> io::Result<Finished> {
        let mut stdin = child.stdin.take();
        stdin
            .iter()
            .try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        let pipes = [
            child.stdout.take().map(OwnedFd::from),
            child.stderr.take().map(OwnedFd::from),
        ];
        let mut outputs = pipes.map(|pipe| Output {
            pipe: pipe.map(File::from),
            bytes: Vec::new(),
        });
        let mut status = None;
        let ending = loop {
            if self.interrupted_by.load(SeqCst) != 0 {
                return Err(io::ErrorKind::Interrupted.into());
            }
            // A hook that closes its stdin unread has done nothing wrong.
            match stdin.as_mut().map(|pipe| pipe.write(input)) {
                Some(Ok(written)) if written < input.len() => input = &input[written..],
                Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
                _ => stdin = None,
            }
            if status.is_none() {
                status = child.try_wait()?;
                deadline = if status.is_some() {
                    Instant::now() + FLUSH_TIME
                } else {
                    deadline
                };
            }
            let left = deadline.saturating_duration_since(Instant::now());
            let is_full = outputs
                .iter()
                .map(|output| output.bytes.len())
                .sum::<usize>()
                > OUTPUT_LIMIT;
            match status {
                _ if is_full => break Ending::TooMuchOutput,
                Some(status)
                    if left.is_zero() || outputs.iter().all(|output| output.pipe.is_none()) =>
                {
                    break Ending::Exited(status);
                }
                None if left.is_zero() => break Ending::TimedOut,
                _ => self.wait(stdin.as_ref(), &mut outputs, left)?,
            }
        };
        let [stdout, stderr] = outputs.map(|output| output.finish(ending));
        Ok(Finished {
            ending,
            stdout,
            stderr,
        })
    }

    /// Sleeps until something can be done, and reads what is ready.
    fn wait(
        &self,
        stdin: Option<&std::process::ChildStdin>,
        outputs: &mut [Output; 2],
        left: Duration,
    ) -> io::Result<()> {
        let open = outputs
            .iter()
            .filter_map(|output| output.pipe.as_ref())
            .map(|pipe| PollFd::new(pipe, PollFlags::IN));
        let mut watched: Vec<PollFd> = [PollFd::new(&self.wake, PollFlags::IN)]
            .into_iter()
            .chain(open)
            .collect();
        watched.extend(stdin.map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
        match poll(
            &mut watched,
            Timespec::try_from(left.min(Duration::from_secs(3600)))
                .ok()
                .as_ref(),
        ) {
            Err(rustix::io::Errno::INTR) => return Ok(()),
            polled => polled?,
        };
        let ready: Vec<bool> = watched.iter().map(|fd| !fd.revents().is_empty()).collect();
        let mut buffer = [0; 16 << 10];
        if ready[0] {
            let _signals = (&self.wake).read(&mut buffer)?;
        }
        for (output, _) in outputs
            .iter_mut()
            .filter(|output| output.pipe.is_some())
            .zip(&ready[1..])
            .filter(|(_, is_ready)| **is_ready)
        {
            match output
                .pipe
                .as_mut()
                .map_or(Ok(0), |pipe| pipe.read(&mut buffer))?
            {
                0 => output.pipe = None,
                length => output.bytes.extend(&buffer[..length]),
            }
        }
        Ok(())
    }
}

impl Output {
    fn finish(self, ending: Ending) -> Vec<u8> {
        // A background child still holds the pipe. Closing it would kill that child at its next write.
        if let (Some(pipe), Ending::Exited(_)) = (self.pipe, ending) {
            drop(
                Command::new("cat")
                    .stdin(pipe)
                    .stdout(Stdio::null())
                    .stderr(Stdio::null())
                    .process_group(0)
                    .spawn(),
            );
        }
        self.bytes
    }
}

fn end_group(child: &mut Child) {
    let (group, patience) = (Pid::from_child(child), Instant::now() + GRACE_TIME);
    // These fail only when the group is already gone.
    let _ = kill_process_group(group, Signal::TERM);
    while matches!(child.try_wait(), Ok(None)) && Instant::now() < patience {
        std::thread::sleep(Duration::from_millis(5));
    }
    let _ = kill_process_group(group, Signal::KILL);
    let _ = child.try_wait();
}
