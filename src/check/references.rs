//! Links, agent names and tool names that lead nowhere.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;

use super::{Project, loaded};
use crate::catalog::Kind;
use crate::diagnostic::{Code, Diagnostic, capped};
use crate::document::Document;
use crate::document::links::{links, may_have_links};
use crate::prompts::{BUILT_IN_AGENTS, Holder, Inliner, LINK_LIMIT};
use crate::text::{nearest, typo_of};
use crate::tools::{Meaning, SETS, built_in_names, meaning};
use crate::workspace::Workspace;

/// The subagents that Copilot's clients come with.
const BUILT_IN_SUBAGENTS: [&str; 6] = [
    "explore",
    "task",
    "general-purpose",
    "code-review",
    "research",
    "security-review",
];

/// Returns the files that are linked to.
pub fn check(project: &Project, found: &mut Vec<Diagnostic>) -> HashSet<String> {
    let documents: Vec<(Kind, &Document)> = project.documents().collect();
    let (broken, linked): (Vec<_>, Vec<_>) = documents
        .par_iter()
        .map(|(kind, document)| check_links(project.workspace, *kind, document))
        .unzip();
    found.extend(broken.into_iter().flatten());
    // A few hundred names make up thousands of mentions.
    let mut meant_tools: HashMap<String, Option<String>> = HashMap::new();
    for (_, document) in documents
        .iter()
        .filter(|(kind, _)| matches!(kind, Kind::Prompt | Kind::Agent))
    {
        found.extend(capped(document.header.list("tools").iter().filter_map(
            |name| {
                let meant = meant_tools
                    .entry(name.clone())
                    .or_insert_with(|| meant_tool(name))
                    .as_deref()?;
                let message = format!("`{name}` is not a tool, and grants nothing");
                Some(
                    document
                        .flag_item(Code::ToolMisspelt, "tools", name, message)
                        .suggest(Some(meant)),
                )
            },
        )));
    }
    for prompt in loaded(&project.prompts) {
        let key = if prompt.document.header.value("agent").is_some() {
            "agent"
        } else {
            "mode"
        };
        found.extend(
            prompt
                .agent
                .iter()
                .filter_map(|name| unknown_agent(project, &prompt.document, key, name)),
        );
    }
    for agent in loaded(&project.agents) {
        let names = agent
            .handoffs
            .iter()
            .map(|handoff| ("handoffs", &handoff.agent))
            .chain(agent.agents.iter().flatten().map(|name| ("agents", name)));
        found.extend(capped(names.filter_map(|(key, name)| {
            unknown_agent(project, &agent.document, key, name)
        })));
    }
    linked.into_iter().flatten().collect()
}

/// The findings, and the files that are linked to.
fn check_links(
    workspace: &Workspace,
    kind: Kind,
    document: &Document,
) -> (Vec<Diagnostic>, Vec<String>) {
    let (mut found, mut linked) = (Vec::new(), Vec::new());
    let Some(body) = document
        .body()
        .ok()
        .filter(|body| may_have_links(&body.text))
    else {
        return (found, linked);
    };
    let (holder, mut position, mut offset) = (Holder::of(document), body.position, 0);
    for link in links(&body.text).into_iter().take(LINK_LIMIT) {
        (position, offset) = (
            position.after(&body.text[offset..link.range.start]),
            link.range.start,
        );
        match holder.target(workspace, &link.target) {
            Ok(file) => linked.push(workspace.show(&file)),
            // What lies outside the project differs from machine to machine.
            Err(file)
                if names_a_file(&link.target)
                    && (file.starts_with(&workspace.root) || workspace.reads_user_files()) =>
            {
                let broken = Diagnostic::new(
                    Code::LinkBroken,
                    &document.path,
                    format!("`{}` does not exist", link.target),
                );
                let from_root = || {
                    "../".repeat(document.path.matches('/').count())
                        + link.target.trim_start_matches("./")
                };
                found.push(
                    broken.at(position).suggest(
                        workspace
                            .root
                            .join(&link.target)
                            .exists()
                            .then(from_root)
                            .as_deref(),
                    ),
                );
            }
            Err(_) => {}
        }
    }
    found = capped(found.into_iter()).collect();
    if kind == Kind::Prompt && !linked.is_empty() {
        let mut inliner = Inliner::new(workspace, document);
        inliner.tags(&body.text, &holder, body.position);
        found.extend(capped(
            inliner
                .diagnostics
                .into_iter()
                .filter(|finding| finding.code != Code::LinkBroken),
        ));
        linked.extend(inliner.inlined);
    }
    (found, linked)
}

/// Prose about links is full of stand-ins, such as `[title](url)`, `[x](path/to/file.md)`, `[x](pr.url)` and
/// `[x]({link})`.
fn names_a_file(target: &str) -> bool {
    let is_template = target.contains(['{', '<', '$', '[', '*'])
        || target.contains("...")
        || target.contains("path/to");
    let is_address = target.starts_with(['~', '/']) || target.starts_with("www.");
    let has_file_suffix = Path::new(target)
        .extension()
        .is_some_and(|suffix| !["url", "link", "href"].iter().any(|field| suffix == *field));
    has_file_suffix && !is_template && !is_address
}

fn unknown_agent(
    project: &Project,
    document: &Document,
    key: &str,
    name: &str,
) -> Option<Diagnostic> {
    let is_built_in = BUILT_IN_AGENTS
        .iter()
        .chain(&BUILT_IN_SUBAGENTS)
        .any(|known| known.eq_ignore_ascii_case(name));
    // One that is skipped has its own finding, and Copilot also reads Claude's.
    let has_file = project
        .agents
        .entries
        .iter()
        .any(|entry| entry.name == name)
        || project
            .workspace
            .root
            .join(format!(".claude/agents/{name}.md"))
            .is_file();
    (!is_built_in && !has_file && project.agents.get(name).is_none()).then(|| {
        document
            .flag_item(
                Code::AgentUnknown,
                key,
                name,
                format!("no agent is named `{name}`"),
            )
            .suggest(nearest(name, project.agents.names()))
    })
}

/// Any other unknown name may be an MCP server's or an editor extension's.
fn meant_tool(name: &str) -> Option<String> {
    match name.split_once('/') {
        _ if meaning(name, &[]) != Meaning::Unknown => None,
        None => typo_of(name, built_in_names()).map(str::to_owned),
        Some((set, tool)) => Some(format!(
            "{}/{}",
            typo_of(set, SETS.iter().copied())?,
            typo_of(tool, built_in_names())?
        )),
    }
}
