//! Writing to a child and reading from it on one thread, without ever blocking on a pipe.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::supervisor::Supervisor;
use crate::sys::ending::Ending;

/// Some systems refuse a very long timeout for one `poll`.
const LONGEST_SLEEP: Duration = Duration::from_secs(3600);

/// The pipes to and from a child. Each is `None` once it has been closed.
pub struct Pipes<'a> {
    stdin: Option<ChildStdin>,
    unwritten: &'a [u8],
    pub stdout: Output,
    pub stderr: Output,
}

pub struct Output {
    pipe: Option<File>,
    bytes: Vec<u8>,
    pub last_read: Instant,
}

impl<'a> Pipes<'a> {
    pub fn take(child: &mut Child, input: &'a [u8]) -> io::Result<Self> {
        let stdin = child.stdin.take();
        if let Some(pipe) = &stdin {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        Ok(Self {
            stdin,
            unwritten: input,
            stdout: Output::new(child.stdout.take().map(OwnedFd::from)),
            stderr: Output::new(child.stderr.take().map(OwnedFd::from)),
        })
    }

    pub fn bytes_read(&self) -> usize {
        self.stdout.bytes.len() + self.stderr.bytes.len()
    }

    /// Whether both outputs have been read to their end.
    pub fn is_drained(&self) -> bool {
        self.stdout.pipe.is_none() && self.stderr.pipe.is_none()
    }

    /// Writes as much as the pipe takes now, and closes it after the last byte.
    fn write_input(&mut self) {
        let Some(pipe) = &mut self.stdin else {
            return;
        };
        match pipe.write(self.unwritten) {
            Ok(written) if written < self.unwritten.len() => {
                self.unwritten = &self.unwritten[written..]
            }
            Ok(_) => self.stdin = None,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            // A hook that closes its stdin unread has done nothing wrong.
            Err(_) => self.stdin = None,
        }
    }

    /// Writes, and sleeps until a pipe or the supervisor is ready, or `left` has passed. Then reads what is ready.
    pub fn wait(&mut self, supervisor: &Supervisor, left: Duration) -> io::Result<()> {
        self.write_input();
        let mut wake = &supervisor.wake;
        let mut watched = vec![PollFd::new(wake, PollFlags::IN)];
        if let Some(pipe) = &self.stdout.pipe {
            watched.push(PollFd::new(pipe, PollFlags::IN));
        }
        if let Some(pipe) = &self.stderr.pipe {
            watched.push(PollFd::new(pipe, PollFlags::IN));
        }
        if let Some(pipe) = &self.stdin {
            watched.push(PollFd::new(pipe, PollFlags::OUT));
        }
        let timeout = Timespec::try_from(left.min(LONGEST_SLEEP)).ok();
        match poll(&mut watched, timeout.as_ref()) {
            Ok(_) => {}
            Err(rustix::io::Errno::INTR) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
        let mut ready = Vec::new();
        for fd in &watched {
            if !fd.revents().is_empty() {
                ready.push(fd.as_fd().as_raw_fd());
            }
        }

        let mut buffer = [0; 16 << 10];
        if ready.contains(&wake.as_raw_fd()) {
            // The bytes mean nothing. Reading them lets the next `poll` sleep.
            let _signals = wake.read(&mut buffer)?;
        }
        self.stdout.read_if_ready(&ready, &mut buffer)?;
        self.stderr.read_if_ready(&ready, &mut buffer)
    }
}

impl Output {
    fn new(pipe: Option<OwnedFd>) -> Self {
        Self {
            pipe: pipe.map(File::from),
            bytes: Vec::new(),
            last_read: Instant::now(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.pipe.is_some()
    }

    fn read_if_ready(&mut self, ready: &[RawFd], buffer: &mut [u8]) -> io::Result<()> {
        if let Some(pipe) = &mut self.pipe
            && ready.contains(&pipe.as_raw_fd())
        {
            match pipe.read(buffer)? {
                0 => self.pipe = None,
                length => self.bytes.extend(&buffer[..length]),
            }
            self.last_read = Instant::now();
        }
        Ok(())
    }

    pub fn finish(self, ending: Ending) -> Vec<u8> {
        // A background child still holds the pipe. Closing it would kill that child at its next
        // write, so `cat` takes it over. If `cat` cannot start, the hook's answer still stands.
        if let Ending::Exited(_) = ending
            && let Some(pipe) = self.pipe
        {
            let _ = Command::new("cat")
                .stdin(pipe)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn();
        }
        self.bytes
    }
}
