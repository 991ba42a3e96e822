//! A file's bytes as text.

use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::path::FilePath;

/// The byte order mark that a file starts with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bom {
    None,
    Utf8,
    Utf16,
}

/// Text with its line ends and byte order mark kept, so that it can be written back as it was.
#[derive(Clone, Debug)]
pub struct Text {
    saved: String,
    encoding_of_bom: Option<&'static Encoding>,
    /// Some bytes were not valid, and became U+FFFD.
    is_lossy: bool,
}

impl Text {
    pub fn decode(bytes: &[u8]) -> Self {
        let (saved, _, is_lossy) = UTF_8.decode(bytes);
        Self {
            saved: saved.into_owned(),
            encoding_of_bom: Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
            is_lossy,
        }
    }

    /// With the line ends that it was saved with.
    pub fn as_saved(&self) -> &str {
        &self.saved
    }

    /// The file's very bytes, with its byte order mark. `None` unless they are UTF-8.
    pub fn as_stored(&self) -> Option<String> {
        match self.bom() {
            _ if self.is_lossy => None,
            Bom::None => Some(self.saved.clone()),
            Bom::Utf8 => Some(format!("\u{feff}{}", self.saved)),
            Bom::Utf16 => None,
        }
    }

    /// With LF line ends.
    pub fn into_lf(self) -> String {
        if memchr::memchr(b'\r', self.saved.as_bytes()).is_none() {
            return self.saved;
        }
        self.saved.replace("\r\n", "\n").replace('\r', "\n")
    }

    pub fn bom(&self) -> Bom {
        match self.encoding_of_bom {
            None => Bom::None,
            Some(encoding) if encoding == UTF_8 => Bom::Utf8,
            Some(_) => Bom::Utf16,
        }
    }

    /// Whether this is no text at all. UTF-16 without its byte order mark looks so too.
    pub fn is_binary(&self) -> bool {
        self.saved.contains('\0')
    }

    /// Says where characters were first lost, if any were.
    pub fn encoding_diagnostic(&self, path: &FilePath) -> Option<Diagnostic> {
        if !self.is_lossy {
            return None;
        }
        let (offset, lost) = self
            .saved
            .match_indices(char::REPLACEMENT_CHARACTER)
            .next()?;
        let message = "it is not UTF-8, as when saved in Latin-1 or Windows-1252, so each character \
                       outside ASCII is lost";
        let span = Span::of(&self.saved, offset..offset + lost.len());
        Some(Diagnostic::new(Code::FileEncoding, path, message).at(span))
    }
}
