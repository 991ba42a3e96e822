//! Sub-projects that are templates or test data, where a fault may be meant.

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::path::FilePath;
use crate::workspace::Workspace;

const TEMPLATE_FOLDERS: [&str; 4] = ["template", "templates", "skeleton", "scaffold"];
const TEST_FOLDERS: [&str; 3] = ["fixtures", "__fixtures__", "testdata"];

/// Makes notes of the findings that generating a project would cure.
pub fn downgrade_to_notes(workspace: &Workspace, diagnostics: &mut [Diagnostic]) {
    for found in diagnostics {
        let folders = folders_above_config(workspace, &found.path);
        let is_test_data = folders.iter().any(|name| TEST_FOLDERS.contains(name));
        let mut names = folders.iter();
        let is_template = names.any(|name| TEMPLATE_FOLDERS.contains(name) || name.contains("{{"));
        let is_excused = match found.code {
            Code::McpSecret | Code::InvisibleText => false,
            _ if is_test_data => true,
            Code::LinkBroken | Code::HookScriptMissing => is_template,
            Code::McpInvalid
            | Code::HookFileInvalid
            | Code::HeaderInvalid
            | Code::HeaderRepaired => is_template && has_template_syntax(workspace, &found.path),
            _ => false,
        };
        if is_excused {
            found.severity = Severity::Note;
        }
    }
}

/// From the start folder down to the first hidden one, so that checking inside a template counts in full.
fn folders_above_config<'a>(workspace: &Workspace, file: &'a FilePath) -> Vec<&'a str> {
    let below = file
        .folder()
        .strip_prefix(&workspace.start)
        .into_iter()
        .flatten();
    let names = below.filter_map(|name| name.to_str());
    names.take_while(|name| !name.starts_with('.')).collect()
}

fn has_template_syntax(workspace: &Workspace, file: &FilePath) -> bool {
    let text = workspace.project_fs().read(file.full());
    text.is_ok_and(|text| {
        ["{{", "{%", "<%"]
            .iter()
            .any(|mark| text.as_saved().contains(mark))
    })
}
