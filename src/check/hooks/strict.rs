//! Hook files that Copilot CLI drops whole.

use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Position, Span};
use crate::disk::Bom;
use crate::document::json::trailing_commas;
use crate::hooks::strict_fault;
use crate::path::FilePath;
use crate::workspace::Workspace;

/// A file with more is left as it is.
const COMMA_LIMIT: usize = 1_000;

pub fn dropped_by_copilot(workspace: &Workspace, path: &FilePath) -> Option<Diagnostic> {
    let text = workspace.user_fs().read(path.full()).ok()?;
    let (cause, span) = strict_fault(&text)?;
    let message = format!("{cause}, so Copilot CLI drops the whole file");
    let bom = text.bom();
    Some(Diagnostic {
        fix: made_strict(&text.into_lf(), bom),
        ..Diagnostic::new(Code::HookJsonNotStrict, path, message).at(span)
    })
}

/// `None` if a comment would be lost, or neither a comma nor a byte order mark is the cause.
fn made_strict(text: &str, bom: Bom) -> Option<Box<Fix>> {
    let mut edits = Vec::new();
    if bom != Bom::None {
        edits.push(Edit {
            removes_bom: true,
            ..Edit::new(Span::default(), "", "")
        });
    }
    let commas = trailing_commas(text).filter(|commas| commas.len() <= COMMA_LIMIT)?;
    let (mut position, mut passed) = (Position::default(), 0);
    for offset in commas {
        position = position.after(&text[passed..offset]);
        passed = offset;
        edits.push(Edit::new(Span::covering(position, ","), ",", ""));
    }
    (!edits.is_empty()).then(|| Box::new(Fix::Edits(edits)))
}
