//! jumpseat's own state files, which only their owner can read.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use super::write::put_in_place;
use crate::sys::files::{create_private_folder, open_private_to_append};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// A call holds a lock for a millisecond, so one that holds it this long is stuck.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);
const LOCK_POLL: Duration = Duration::from_millis(1);
/// All that could make an id more than one file's name, dots and slashes included.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-');

/// For a session's id, which is untrusted text.
pub fn folder_name(id: &str) -> String {
    utf8_percent_encode(id, ESCAPED).to_string()
}

pub fn read_state(file: &Path) -> io::Result<Vec<u8>> {
    std::fs::read(file)
}

/// An empty file is an error.
pub fn last_byte_of_state(file: &Path) -> io::Result<u8> {
    let mut file = std::fs::File::open(file)?;
    let mut byte = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut byte)?;
    Ok(byte[0])
}

/// A reader sees the old content or the new, never a part. It does not wait for the disk, since a
/// turn waits for it.
pub fn write_state(file: &Path, content: &[u8]) -> io::Result<()> {
    let folder = file.parent().unwrap_or(Path::new("."));
    // A temporary file is private from the start.
    let written = tempfile::NamedTempFile::new_in(folder).and_then(|mut temporary| {
        temporary.write_all(content)?;
        put_in_place(temporary, file)
    });
    // The error names the temporary file, which would make every failure a new notice.
    written.map_err(|error| error.kind().into())
}

/// Creates `folder` and locks it, until the file is dropped. The lock is a file of its own, because
/// each write replaces the file that it writes.
pub fn lock_state(folder: &Path) -> io::Result<File> {
    create_private_folder(folder)?;
    let lock = open_private_to_append(&folder.join("lock"))?;
    let started = Instant::now();
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if started.elapsed() < LOCK_TIMEOUT => {
                thread::sleep(LOCK_POLL)
            }
            Err(TryLockError::WouldBlock) => {
                let message = format!(
                    "another process has kept it locked for {} s",
                    LOCK_TIMEOUT.as_secs()
                );
                return Err(io::Error::new(io::ErrorKind::TimedOut, message));
            }
        }
    }
}
