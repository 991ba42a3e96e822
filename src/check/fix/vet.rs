//! Withdrawing each fix that could do harm, so that a finding has one only if `--fix` applies it.

use super::mentions;
use super::moves::Moves;
use super::subject::{Subject, is_for_servers};
use crate::catalog::Key;
use crate::check::Inventory;
use crate::diagnostic::{Code, Diagnostic, Fix, Severity};
use crate::project::Project;

/// `diagnostics` are in order of their files.
pub(in crate::check) fn vet(
    project: &Project,
    inventory: &Inventory,
    diagnostics: &mut [Diagnostic],
) {
    mentions::withdraw_moves(project, diagnostics);
    let mut moves = Moves::new(project, inventory);
    for of_file in diagnostics.chunk_by_mut(|a, b| a.path == b.path) {
        if of_file.iter().all(|diagnostic| diagnostic.fix.is_none()) {
            continue;
        }
        let subject = Subject::read(&project.workspace, &of_file[0].path)
            .filter(|_| !has_limits_in_doubt(of_file));
        let new_keys: Vec<String> = of_file
            .iter()
            .filter_map(|found| new_key(found.fix.as_deref()?))
            .map(str::to_owned)
            .collect();
        for diagnostic in of_file {
            let (Some(fix), Some(subject)) = (diagnostic.fix.take(), &subject) else {
                continue;
            };
            let is_safe = match &*fix {
                Fix::Edits(edits) => {
                    let lets_it_load = diagnostic.severity == Severity::Error;
                    let would_start_commands = (lets_it_load && subject.runs_commands())
                        || new_key(&fix).is_some_and(is_for_servers);
                    let rivals = new_keys
                        .iter()
                        .filter(|key| Some(key.as_str()) == new_key(&fix))
                        .count();
                    subject.draft.fits(edits) && !would_start_commands && rivals < 2
                }
                Fix::Rename(to) => moves.admit(subject, to),
            };
            diagnostic.fix = is_safe.then_some(fix);
        }
    }
}

/// The key that a fix gives to a header.
fn new_key(fix: &Fix) -> Option<&str> {
    let Fix::Edits(edits) = fix else { return None };
    let renaming = edits
        .iter()
        .find(|edit| edit.span.column == 1 && Key::is_known(&edit.text))?;
    Some(&renaming.text)
}

/// Such a file is skipped. With the rest of it fixed, it might load without what it was meant to have.
fn has_limits_in_doubt(of_file: &[Diagnostic]) -> bool {
    let codes = [
        Code::ToolsUnreadable,
        Code::ApplyToUnreadable,
        Code::HeaderInvalid,
    ];
    of_file
        .iter()
        .any(|found| found.fix.is_none() && codes.contains(&found.code))
}
