//! Writing to a child and reading from it, with a thread for each pipe, since pipes cannot be polled.

use std::io::{self, Read, Write};
use std::process::Child;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::supervisor::Supervisor;
use crate::sys::ending::Ending;

/// Nothing announces that the child has exited, so it is asked this often.
const LONGEST_SLEEP: Duration = Duration::from_millis(5);

pub struct Pipes {
    chunks: Receiver<Chunk>,
    /// Keeps `chunks` open, so that waiting on it sleeps even after both outputs have ended.
    _sender: SyncSender<Chunk>,
    pub stdout: Output,
    pub stderr: Output,
}

/// Empty at the end of the output.
enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

pub struct Output {
    is_open: bool,
    bytes: Vec<u8>,
    pub last_read: Instant,
}

impl Pipes {
    pub fn take(child: &mut Child, input: &[u8]) -> io::Result<Self> {
        if let Some(mut stdin) = child.stdin.take() {
            let input = input.to_vec();
            // A hook that closes its stdin unread has done nothing wrong.
            thread::Builder::new().spawn(move || stdin.write_all(&input))?;
        }
        let (sender, chunks) = sync_channel(1);
        Ok(Self {
            stdout: Output::read(child.stdout.take(), Chunk::Stdout, sender.clone())?,
            stderr: Output::read(child.stderr.take(), Chunk::Stderr, sender.clone())?,
            chunks,
            _sender: sender,
        })
    }

    pub fn bytes_read(&self) -> usize {
        self.stdout.bytes.len() + self.stderr.bytes.len()
    }

    pub fn is_drained(&self) -> bool {
        !self.stdout.is_open && !self.stderr.is_open
    }

    pub fn wait(&mut self, _supervisor: &Supervisor, left: Duration) -> io::Result<()> {
        let (output, bytes) = match self.chunks.recv_timeout(left.min(LONGEST_SLEEP)) {
            Ok(Chunk::Stdout(bytes)) => (&mut self.stdout, bytes),
            Ok(Chunk::Stderr(bytes)) => (&mut self.stderr, bytes),
            Err(_) => return Ok(()),
        };
        output.is_open = !bytes.is_empty();
        output.bytes.extend(bytes);
        output.last_read = Instant::now();
        Ok(())
    }
}

impl Output {
    fn read(
        pipe: Option<impl Read + Send + 'static>,
        chunk: fn(Vec<u8>) -> Chunk,
        sender: SyncSender<Chunk>,
    ) -> io::Result<Self> {
        let is_open = pipe.is_some();
        if let Some(mut pipe) = pipe {
            thread::Builder::new().spawn(move || {
                let mut buffer = [0; 16 << 10];
                loop {
                    let length = pipe.read(&mut buffer).unwrap_or(0);
                    // Once no one listens, a background child's output is read and dropped.
                    let _ = sender.send(chunk(buffer[..length].to_vec()));
                    if length == 0 {
                        return;
                    }
                }
            })?;
        }
        Ok(Self {
            is_open,
            bytes: Vec::new(),
            last_read: Instant::now(),
        })
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn finish(self, _ending: Ending) -> Vec<u8> {
        self.bytes
    }
}
