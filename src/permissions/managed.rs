//! The restrictions in Copilot's managed settings that jumpseat does not obey.

use serde_json::Value;

use crate::diagnostic::{Code, Diagnostic};
use crate::path::FilePath;

pub const FILE_NAME: &str = "managed-settings.json";

/// Each key, as a JSON pointer. `permissions.deny` and `permissions.ask` are obeyed.
const RESTRICTIONS: [&str; 13] = [
    "/permissions/allow",
    "/permissions/limitTo",
    "/permissions/disableBypassPermissionsMode",
    "/allowedMcpServers",
    "/deniedMcpServers",
    "/allowManagedHooksOnly",
    "/allowManagedMcpServersOnly",
    "/strictPluginOnlyCustomization",
    "/enabledPlugins",
    "/strictKnownMarketplaces",
    "/sandbox",
    "/forceLoginOrgs",
    "/policyHelper",
];

pub fn unobeyed(path: &FilePath, settings: &Value) -> Option<Diagnostic> {
    let mut keys = Vec::new();
    for pointer in RESTRICTIONS {
        let value = settings.pointer(pointer);
        if value.is_some_and(|value| !value.is_null() && *value != false) {
            keys.push(format!("`{}`", pointer[1..].replace('/', ".")));
        }
    }
    if keys.is_empty() {
        return None;
    }
    let message = format!(
        "these restrictions do not apply in OpenCode: {}",
        keys.join(", ")
    );
    Some(Diagnostic::new(Code::UnsupportedKey, path, message).help("tell your administrator"))
}
