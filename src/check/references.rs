//! Links, agent names and tool names that lead nowhere.

use std::collections::HashSet;
use std::path::Path;

use super::{Project, loaded};
use crate::catalog::Kind;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::Document;
use crate::document::links::{links, may_have_links};
use crate::prompts::{BUILT_IN_AGENTS, Inliner, link_target};
use crate::text::{nearest, typo_of};
use crate::tools::{Meaning, SETS, built_in_names, meaning};

/// The subagents that Copilot's clients come with.
const BUILT_IN_SUBAGENTS: [&str; 6] =
    ["explore", "task", "general-purpose", "code-review", "research", "security-review"];

/// Returns the files that are linked to.
pub fn check(project: &Project, found: &mut Vec<Diagnostic>) -> HashSet<String> {
    let mut linked = HashSet::new();
    for (kind, document) in project.documents() {
        check_links(project, kind, document, &mut linked, found);
        if matches!(kind, Kind::Prompt | Kind::Agent) {
            found.extend(document.header.list("tools").iter().filter_map(|name| misspelt_tool(document, name)));
        }
    }
    for prompt in loaded(&project.prompts) {
        let key = if prompt.document.header.value("agent").is_some() { "agent" } else { "mode" };
        found.extend(prompt.agent.iter().filter_map(|name| unknown_agent(project, &prompt.document, key, name)));
    }
    for agent in loaded(&project.agents) {
        let names = agent
            .handoffs
            .iter()
            .map(|handoff| ("handoffs", &handoff.agent))
            .chain(agent.agents.iter().flatten().map(|name| ("agents", name)));
        found.extend(names.filter_map(|(key, name)| unknown_agent(project, &agent.document, key, name)));
    }
    linked
}

fn check_links(
    project: &Project,
    kind: Kind,
    document: &Document,
    linked: &mut HashSet<String>,
    found: &mut Vec<Diagnostic>,
) {
    let workspace = project.workspace;
    let Some(body) = document.body().ok().filter(|body| may_have_links(&body.text)) else { return };
    let (mut position, mut offset) = (body.position, 0);
    for link in links(&body.text) {
        (position, offset) = (position.after(&body.text[offset..link.range.start]), link.range.start);
        let file = link_target(workspace, &document.file, &link.target);
        // What lies outside the project differs from machine to machine.
        if file.starts_with(&workspace.root) && file.exists() {
            linked.insert(workspace.show(&file));
        } else if names_a_file(&link.target)
            && (file.starts_with(&workspace.root) || (workspace.reads_user_files() && !file.exists()))
        {
            let broken = Diagnostic::new(Code::LinkBroken, &document.path, format!("`{}` does not exist", link.target))
                .at(position);
            let from_root = workspace
                .root
                .join(&link.target)
                .exists()
                .then(|| "../".repeat(document.path.matches('/').count()) + link.target.trim_start_matches("./"));
            found.push(broken.suggest(from_root.as_deref()));
        }
    }
    if kind == Kind::Prompt {
        let mut inliner = Inliner::new(workspace, &document.file);
        inliner.tags(&body.text, &document.file, body.position);
        found.extend(inliner.diagnostics.into_iter().filter(|finding| finding.code != Code::LinkBroken));
        linked.extend(inliner.inlined);
    }
}

/// Prose about links is full of stand-ins, such as `[title](url)`, `[x](path/to/file.md)` and `[x]({link})`.
fn names_a_file(target: &str) -> bool {
    let is_stand_in = target.contains(['{', '<', '$', '[', '*'])
        || target.contains("...")
        || target.contains("path/to")
        || target.starts_with(['~', '/']);
    !is_stand_in
        && (Path::new(target).extension().is_some() || target.starts_with('.') || target.ends_with('/'))
        && !target.starts_with("www.")
}

fn unknown_agent(project: &Project, document: &Document, key: &str, name: &str) -> Option<Diagnostic> {
    let is_built_in = BUILT_IN_AGENTS.iter().chain(&BUILT_IN_SUBAGENTS).any(|known| known.eq_ignore_ascii_case(name));
    // One that is skipped has its own finding, and Copilot also reads Claude's.
    let has_file = project.agents.entries.iter().any(|entry| entry.name == name)
        || project.workspace.root.join(format!(".claude/agents/{name}.md")).is_file();
    (!is_built_in && !has_file && project.agents.get(name).is_none()).then(|| {
        document
            .flag_item(Code::AgentUnknown, key, name, format!("no agent is named `{name}`"))
            .suggest(nearest(name, project.agents.names()))
    })
}

/// Any other unknown name may be an MCP server's or an editor extension's.
fn misspelt_tool(document: &Document, name: &str) -> Option<Diagnostic> {
    if meaning(name, &[]) != Meaning::Unknown {
        return None;
    }
    let meant = match name.split_once('/') {
        None => typo_of(name, built_in_names())?.to_owned(),
        Some((set, tool)) => format!("{}/{}", typo_of(set, SETS.iter().copied())?, typo_of(tool, built_in_names())?),
    };
    Some(
        document
            .flag_item(Code::ToolMisspelt, "tools", name, format!("`{name}` is not a tool, and grants nothing"))
            .suggest(Some(&meant)),
    )
}
