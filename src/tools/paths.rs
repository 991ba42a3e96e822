//! Where a path in a tool's arguments leads.

use std::path::PathBuf;

use super::Host;
use crate::path::{follow_links, normalize};
use crate::sys::paths::text_with_slashes;
use crate::workspace::Workspace;

/// The path as the host makes it absolute, and then where its links lead, if elsewhere. A `..` after
/// a link is resolved by the host for some calls and by the system for others, with different results.
pub fn meanings(workspace: &Workspace, host: Option<Host>, written: &str) -> Vec<PathBuf> {
    let expands_home = host != Some(Host::Opencode1);
    let path = match text_with_slashes(written).strip_prefix('~') {
        Some(rest) if expands_home && (rest.is_empty() || rest.starts_with('/')) => {
            workspace.env.home.join(rest.trim_start_matches('/'))
        }
        _ => workspace.start.join(written),
    };
    let mut meanings = vec![normalize(&path)];
    for real in [follow_links(&meanings[0]), follow_links(&path)] {
        if !meanings.contains(&real) {
            meanings.push(real);
        }
    }
    meanings
}
