//! Reading a file within the size limit, without ever opening a FIFO or device.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::diagnostic::{Code, Diagnostic};

const FILE_LIMIT: u64 = 4 << 20;

#[derive(Debug)]
pub enum ReadError {
    Io(io::Error),
    NotRegular,
    TooLarge,
}

impl ReadError {
    pub fn is_missing(&self) -> bool {
        use io::ErrorKind::{NotADirectory, NotFound};
        matches!(self, Self::Io(error) if matches!(error.kind(), NotFound | NotADirectory))
    }

    pub fn diagnostic(&self, path: &str) -> Diagnostic {
        let code = if matches!(self, Self::TooLarge) {
            Code::LimitExceeded
        } else {
            Code::FileUnreadable
        };
        Diagnostic::new(code, path, self.to_string())
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => write!(formatter, "cannot be read: {error}"),
            Self::NotRegular => write!(
                formatter,
                "not a regular file, but a folder, FIFO or device"
            ),
            Self::TooLarge => write!(formatter, "larger than the limit of 4 MiB for a file"),
        }
    }
}

impl std::error::Error for ReadError {}

/// A file's text, with LF line ends and no BOM.
#[derive(Debug)]
pub struct Text {
    pub content: String,
    /// The encoding that its BOM named, if it had one.
    pub bom: Option<&'static encoding_rs::Encoding>,
    pub is_whole: bool,
}

pub fn read(path: &Path) -> Result<Text, ReadError> {
    read_start(path, FILE_LIMIT)
}

/// Reads at most `length` bytes.
pub fn read_start(path: &Path, length: u64) -> Result<Text, ReadError> {
    let metadata = fs::metadata(path).map_err(ReadError::Io)?;
    if !metadata.is_file() {
        return Err(ReadError::NotRegular);
    }
    if metadata.len() > FILE_LIMIT {
        return Err(ReadError::TooLarge);
    }
    let wanted = length.min(metadata.len());
    let mut bytes = Vec::with_capacity(wanted as usize);
    File::open(path)
        .and_then(|file| file.take(wanted).read_to_end(&mut bytes))
        .map_err(ReadError::Io)?;
    let bom = encoding_rs::Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    Ok(Text {
        content: decode(&bytes),
        bom,
        is_whole: metadata.len() <= length,
    })
}

pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    }
}
