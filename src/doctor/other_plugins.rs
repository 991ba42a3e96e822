//! OpenCode's other plugins that load the same files.

use super::Check;
use crate::command::quote_path;
use crate::opencode::ListedPlugin;
use crate::project::Project;

const OLDER: &str = "older-plugins";
const OTHER: &str = "other-plugins";
/// jumpseat replaces these.
const OLDER_PLUGINS: [&str; 2] = ["opencode-copilot-plugin", "opencode-sysprompt-override"];
/// One plugin under both of its names. Among much else, it loads Claude's files.
const CLAUDE_LOADERS: [&str; 2] = ["oh-my-openagent", "oh-my-opencode"];

pub fn check(project: &Project, listed: &[ListedPlugin]) -> Vec<Check> {
    let mut checks = Vec::new();
    for ListedPlugin { spec, place } in listed {
        let is_it = |name: &&str| spec.contains(name.trim_start_matches("opencode-"));
        let Some(name) = OLDER_PLUGINS.into_iter().find(is_it) else {
            continue;
        };
        let fix = if place.ends_with(spec) {
            format!("rm {}", quote_path(place))
        } else {
            let place = project.workspace.path(place);
            format!("remove \"{spec}\" from `plugin` in {place}")
        };
        let message = format!("{name} is still loaded, so its work is done twice");
        checks.push(Check::error(OLDER, message, fix));
    }
    if checks.is_empty() {
        checks.push(Check::ok(OLDER, "neither is loaded"));
    }
    checks.extend(
        listed
            .iter()
            .find_map(|own| check_claude_loader(project, own)),
    );
    checks
}

fn check_claude_loader(project: &Project, plugin: &ListedPlugin) -> Option<Check> {
    let package = plugin.spec.split('@').next()?;
    let name = CLAUDE_LOADERS.into_iter().find(|name| *name == package)?;
    let root = &project.workspace.root;
    let shared = [".claude", ".mcp.json"];
    shared.iter().find(|place| root.join(place).exists())?;
    let message = format!(
        "{name} also loads Claude's files, unless its config turns that off. Their hooks and MCP \
         servers would then start twice, and it does not wait for your approval"
    );
    let fix = format!(
        "in the config of {name}, set `hooks`, `mcp`, `commands`, `skills` and `agents` under `claude_code` to false"
    );
    Some(Check::warning(OTHER, message, fix))
}
