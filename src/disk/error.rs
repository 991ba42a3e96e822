//! Why something on disk cannot be read.

use std::{fmt, io};

use crate::diagnostic::{Code, Diagnostic};
use crate::path::FilePath;

#[derive(Debug)]
pub enum DiskError {
    Io(io::Error),
    BrokenLink(io::Error),
    Outside,
    NotRegular,
    TooLarge,
}

impl DiskError {
    pub fn is_missing(&self) -> bool {
        use io::ErrorKind::{NotADirectory, NotFound};
        match self {
            Self::Io(error) | Self::BrokenLink(error) => {
                matches!(error.kind(), NotFound | NotADirectory)
            }
            Self::Outside | Self::NotRegular | Self::TooLarge => false,
        }
    }

    pub fn diagnostic(&self, path: &FilePath) -> Diagnostic {
        let code = match self {
            Self::Io(_) | Self::BrokenLink(_) | Self::NotRegular => Code::FileUnreadable,
            Self::Outside => Code::OutsideProject,
            Self::TooLarge => Code::LimitExceeded,
        };
        Diagnostic::new(code, path, self.to_string())
    }
}

impl From<io::Error> for DiskError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for DiskError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => write!(formatter, "cannot be read: {error}"),
            Self::BrokenLink(error) => write!(formatter, "a broken or looping symlink: {error}"),
            Self::Outside => formatter.write_str(
                "it leads out of the project, and is followed only when the project is trusted",
            ),
            Self::NotRegular => {
                formatter.write_str("not a regular file, but a folder, FIFO or device")
            }
            Self::TooLarge => formatter.write_str("larger than the limit of 4 MiB for a file"),
        }
    }
}

impl std::error::Error for DiskError {}
