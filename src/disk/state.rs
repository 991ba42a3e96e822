//! jumpseat's own state files, which only their owner can read.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::write::put_in_place;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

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
