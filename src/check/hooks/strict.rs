//! Hook files that Copilot CLI drops whole.

use serde_json::Value;

use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Position, Span};
use crate::disk::Bom;
use crate::document::json::{Locator, trailing_commas};
use crate::path::FilePath;
use crate::workspace::Workspace;

/// A file with more is left as it is.
const COMMA_LIMIT: usize = 1_000;

pub fn dropped_by_copilot(workspace: &Workspace, path: &FilePath) -> Option<Diagnostic> {
    let text = workspace.user_door().read(path.full()).ok()?;
    let dropped = |cause: &str, span: Span| {
        let message = format!("{cause}, so Copilot CLI drops the whole file");
        Diagnostic::new(Code::HookJsonNotStrict, path, message).at(span)
    };
    let (bom, text) = (text.bom(), text.into_lf());
    let mendable = |diagnostic| Diagnostic {
        fix: made_strict(&text, bom),
        ..diagnostic
    };
    if bom != Bom::None {
        return Some(mendable(dropped(
            "it starts with a byte order mark",
            Span::default(),
        )));
    }
    let json: Value = match serde_json::from_str(&text) {
        Ok(json) => json,
        Err(error) => {
            let position = Position {
                line: error.line().max(1),
                column: error.column().max(1),
            };
            return Some(mendable(dropped(
                "it has a comment or a trailing comma",
                position.into(),
            )));
        }
    };
    if json.get("version").is_some_and(|version| *version != 1) {
        let span = Locator::new(&text).span(&["version"]);
        return Some(dropped("its `version` is not the number 1", span));
    }
    None
}

/// `None` if a comment would be lost.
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
    Some(Box::new(Fix::Edits(edits)))
}
