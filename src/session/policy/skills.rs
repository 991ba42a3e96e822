//! Keeping OpenCode's own copy of a skill from the model.
//!
//! Neither host lets a plugin remove a skill that it found by itself, and the user's `allow` can
//! override a permission. So the copy is cut from the system prompt, and a call for it is refused.

use serde_json::Value;

use crate::tools::{Host, Tool};

pub const NATIVE_TOOL: &str = "skill";

/// Takes skills out of OpenCode's list, where OpenCode 2 has `<id>` first and OpenCode 1 `<name>`:
///
/// ```text
///   <skill>
///     <name>ship</name>
///     <description>Ships it</description>
///   </skill>
/// ```
pub fn unlist(text: &mut String, withheld: &[String], host: Host) {
    const END: &str = "\n  </skill>\n";
    let tag = match host {
        Host::Opencode1 => "name",
        Host::Opencode2 => "id",
    };
    for name in withheld {
        let opening = format!("  <skill>\n    <{tag}>{name}</{tag}>");
        if let Some(start) = text.find(&opening)
            && let Some(length) = text[start..].find(END)
        {
            text.replace_range(start..start + length + END.len(), "");
        }
    }
}

/// Refuses a call of the native tool that asks for a withheld copy.
pub fn refusal(tool: &str, args: &Value, withheld: &[String], host: Host) -> Option<String> {
    if tool != NATIVE_TOOL {
        return None;
    }
    let key = Tool::named(NATIVE_TOOL)?.args.first()?.opencode.on(host);
    let name = args.get(key)?.as_str()?;
    if !withheld.iter().any(|known| known == name) {
        return None;
    }
    Some(format!(
        "The skill `{name}` is not available through this tool. If copilot_skill lists it, load it \
         there. Otherwise it is turned off, or only the user can start it."
    ))
}
