//! Which calls touch files, as data for the plugin. It then sends `touched_files` only what that
//! reads, and never the text of a write.

use schemars::JsonSchema;
use serde::Serialize;

use super::table::{FILE, PATCH, PATCH_TEXT};
use super::{Ability, TOOLS};

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FileTool {
    names: Vec<&'static str>,
    /// The first of these arguments that is text names the files.
    keys: Vec<&'static str>,
    /// Only the lines that start with this, after JavaScript's `trim`, are needed.
    line_prefix: Option<&'static str>,
}

pub fn file_tools() -> Vec<FileTool> {
    let mut patch = FileTool {
        names: PATCH.names().collect(),
        keys: PATCH_TEXT.keys().collect(),
        line_prefix: Some("***"),
    };
    let mut single = FileTool {
        names: Vec::new(),
        keys: FILE.keys().collect(),
        line_prefix: None,
    };
    for tool in TOOLS {
        if matches!(tool.ability, Ability::Read | Ability::Edit) && !tool.is(&PATCH) {
            single.names.extend(tool.names());
        }
    }
    // `Edit` is a name of both, and means the tool for one file.
    patch.names.retain(|name| !single.names.contains(name));
    vec![single, patch]
}
