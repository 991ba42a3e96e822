//! Reading a config file that has a fixed name.

use crate::diagnostic::{Code, Diagnostic};
use crate::disk::{DiskError, ScopedFs, Text};
use crate::document::json::JsonFile;
use crate::path::FilePath;

/// `.vscode/settings.json`, which each kind of file asks for its added locations.
pub struct EditorSettings {
    pub path: FilePath,
    pub text: Result<Text, DiskError>,
    /// A warning, if its name has another letter case.
    pub about_name: Vec<Diagnostic>,
}

/// `None` when there is no such file. A syntax error is a `settings-invalid`.
pub fn read_json(
    fs: &ScopedFs,
    path: &FilePath,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Option<JsonFile>, Diagnostic> {
    let text = match fs.read(path.full()) {
        Ok(text) => text,
        Err(error) if error.is_missing() => return Ok(None),
        Err(error) => return Err(error.diagnostic(path)),
    };
    diagnostics.extend(text.encoding_diagnostic(path));
    JsonFile::parse(text.into_lf(), path, Code::SettingsInvalid).map(Some)
}
