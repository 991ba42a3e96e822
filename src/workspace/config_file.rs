//! Finding and reading a config file that has a fixed name.

use std::path::Path;

use super::Workspace;
use crate::diagnostic::{Code, Diagnostic};
use crate::disk::{DiskError, ScopedFs, Text, wrong_case};
use crate::document::json::JsonFile;
use crate::path::FilePath;

/// `.vscode/settings.json`, which each kind of file asks for its added locations.
pub struct EditorSettings {
    pub path: FilePath,
    pub text: Result<Text, DiskError>,
    /// A warning, if its name has another letter case.
    pub about_name: Vec<Diagnostic>,
}

impl Workspace {
    /// The file is read once.
    pub fn editor_settings(&self) -> Option<&EditorSettings> {
        let read = || {
            let (fs, mut about_name) = (self.project_fs(), Vec::new());
            let path =
                self.find_config(&fs, &self.root, ".vscode/settings.json", &mut about_name)?;
            let text = fs.read(path.full());
            Some(EditorSettings {
                path,
                text,
                about_name,
            })
        };
        self.editor_settings.get_or_init(read).as_ref()
    }

    /// The file at `relative` below `folder`, if there is one. In another letter case it is found
    /// with a warning.
    pub fn find_config(
        &self,
        fs: &ScopedFs,
        folder: &Path,
        relative: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<FilePath> {
        let first = fs.spellings(folder, relative).into_iter().next()?;
        let path = self.path(first);
        if !path.full().ends_with(relative) {
            diagnostics.push(wrong_case(&path, relative));
        }
        Some(path)
    }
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
