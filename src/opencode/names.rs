//! Names that OpenCode 1 cannot take, since it keeps agents and commands in plain JavaScript
//! objects. OpenCode 2 takes any.

use crate::tools::Host;

/// What every object inherits. OpenCode 1 takes the inherited value for an agent that it already
/// has, writes to it, and stops.
const INHERITED: [&str; 12] = [
    "__defineGetter__",
    "__defineSetter__",
    "__lookupGetter__",
    "__lookupSetter__",
    "__proto__",
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "propertyIsEnumerable",
    "toLocaleString",
    "toString",
    "valueOf",
];

/// Whether a hidden entry can have this name.
pub fn fits_alias(name: &str, host: Host) -> bool {
    host == Host::Opencode2 || !INHERITED.contains(&name)
}

/// Setting this key changes an object's prototype, and adds nothing to it.
pub fn fits_command(name: &str, host: Host) -> bool {
    host == Host::Opencode2 || name != "__proto__"
}

/// For `inspect`: how OpenCode 1 has an agent, if not under its own names.
pub fn agent_note(name: &str, alias: Option<&str>) -> Option<String> {
    let renamed = agent_name(name, Host::Opencode1);
    if renamed != name {
        return Some(format!(
            "OpenCode 1 does not accept this name, and lists it as `{renamed}`"
        ));
    }
    let alias = alias.filter(|alias| !fits_alias(alias, Host::Opencode1))?;
    Some(format!(
        "OpenCode 1 does not accept the name `{alias}`, and lists it only as `{name}`"
    ))
}

/// OpenCode's name for a Copilot agent. No file's name has a `/`, so two agents never get the same.
pub fn agent_name(name: &str, host: Host) -> String {
    // An integer key comes before all others, and the first agent that is not hidden is the default.
    let is_integer = name.bytes().all(|byte| byte.is_ascii_digit());
    if host == Host::Opencode1 && (is_integer || INHERITED.contains(&name)) {
        format!("copilot/{name}")
    } else {
        name.to_owned()
    }
}
