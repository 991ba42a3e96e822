//! The sidebar and footer of a session: what is active, and what needs attention.

use std::collections::BTreeSet;

use super::protocol::{Sidebar, SidebarLine, Tone};
use super::state::{Activity, Session};
use crate::text::{counted, escape_controls, fingerprint};

/// The room in both hosts' sidebars, in characters.
const WIDTH: usize = 34;
const LINES_IN_A_SECTION: usize = 8;
/// The footer shares its line with the host's own text.
const FOOTER_NAME_WIDTH: usize = 24;

/// `None` if the plugin has this sidebar already.
pub fn if_changed(session: &mut Session) -> Option<Sidebar> {
    let sidebar = sidebar(session, session.activity()?);
    let print = (!sidebar.lines.is_empty()).then(|| fingerprint(&sidebar));
    let is_new = session.memory.root.sidebar != print;
    session.memory.root.sidebar = print;
    is_new.then_some(sidebar)
}

fn sidebar(session: &Session, activity: &Activity) -> Sidebar {
    let named = |path: &String, tone| entry(short_name(path), "", tone);
    let waiting = activity.waiting.iter().map(|own| named(own, Tone::Warning));
    let always_on = activity.always_on.iter().map(|own| named(own, Tone::Plain));
    let applied = activity
        .applied
        .iter()
        .rev()
        .map(|own| named(own, Tone::Plain));
    let sections = [
        ("Waiting for approval", waiting.collect()),
        ("Always on", always_on.collect()),
        ("Applied to files", applied.collect()),
        ("Guards", guards(session, activity)),
        ("MCP servers", servers(session)),
    ];
    let mut lines = Vec::new();
    for (heading, mut entries) in sections {
        if entries.is_empty() {
            continue;
        }
        entries.sort_by_key(|entry: &SidebarLine| entry.tone != Tone::Warning);
        let hidden = entries.len().saturating_sub(LINES_IN_A_SECTION);
        entries.truncate(LINES_IN_A_SECTION);
        entries.extend((hidden > 0).then(|| entry(&format!("and {hidden} more"), "", Tone::Plain)));
        lines.push(line(heading.to_owned(), Tone::Heading));
        lines.extend(entries);
    }
    if !lines.is_empty() {
        lines.insert(0, line("jumpseat".to_owned(), Tone::Title));
    }
    let footer = footer(session, activity);
    Sidebar { lines, footer }
}

/// One line for each file that has guards or permission rules.
fn guards(session: &Session, activity: &Activity) -> Vec<SidebarLine> {
    let agents = session.guarding_agents();
    let mut files = BTreeSet::new();
    for active in session.hooks().filter(|active| active.hook.is_guard()) {
        if active.runs_for(active.hook.event, &agents) {
            files.insert(&active.path);
        }
    }
    files.extend(session.permission_rules().map(|rule| &rule.path));
    files.extend(activity.denials.keys().chain(&activity.failed_guards));
    let mut lines = Vec::new();
    for file in files {
        let denied = format!("{} denied", activity.denials.get(file).unwrap_or(&0));
        let mut own = session.hooks().filter(|active| active.path == *file);
        lines.push(if own.any(|active| active.hook.blocked.is_some()) {
            entry(short_name(file), "refuses calls", Tone::Warning)
        } else if activity.failed_guards.contains(file) {
            entry(
                short_name(file),
                &format!("{denied}, failed"),
                Tone::Warning,
            )
        } else {
            entry(short_name(file), &denied, Tone::Plain)
        });
    }
    lines
}

fn servers(session: &Session) -> Vec<SidebarLine> {
    let directory = &session.memory.directory;
    let mut lines = Vec::new();
    for (name, server) in &directory.servers {
        if directory.failed_servers.contains(name) {
            lines.push(entry(name, "failed", Tone::Warning));
        } else if server.is_started {
            lines.push(entry(name, "", Tone::Plain));
        }
    }
    for name in &directory.skipped_servers {
        lines.push(entry(name, "not started", Tone::Warning));
    }
    lines
}

/// A narrow terminal has no sidebar, so the footer also names the latest rule.
fn footer(session: &Session, activity: &Activity) -> Option<SidebarLine> {
    let directory = &session.memory.directory;
    let down = directory.failed_servers.len() + directory.skipped_servers.len();
    let trouble = if !activity.waiting.is_empty() {
        Some("approval needed".to_owned())
    } else if !activity.failed_guards.is_empty() {
        Some("a guard failed".to_owned())
    } else {
        (down > 0).then(|| format!("{} down", counted(down, "MCP server")))
    };
    let tone = trouble.as_ref().map_or(Tone::Plain, |_| Tone::Warning);
    let mut parts = Vec::from_iter(trouble);
    if let [earlier @ .., latest] = activity.applied.as_slice() {
        let name = end_of(short_name(latest), FOOTER_NAME_WIDTH);
        parts.push(match earlier.len() {
            0 => format!("rule {name}"),
            more => format!("rule {name} +{more}"),
        });
    }
    (!parts.is_empty()).then(|| line(format!("jumpseat: {}", parts.join(", ")), tone))
}

/// `api`, for `.github/instructions/api.instructions.md`. An unusual place stays in the name.
fn short_name(path: &str) -> &str {
    let usual = [".github/instructions/", ".github/hooks/", ".github/"];
    let name = usual.iter().find_map(|folder| path.strip_prefix(folder));
    name.unwrap_or(path).trim_end_matches(".instructions.md")
}

fn entry(name: &str, note: &str, tone: Tone) -> SidebarLine {
    let name = end_of(name, WIDTH - note.len());
    match note {
        "" => line(format!(" {name}"), tone),
        _ => line(format!(" {name}: {note}"), tone),
    }
}

/// The end of a path says the most.
fn end_of(name: &str, width: usize) -> String {
    let name = escape_controls(name);
    match name.chars().count().checked_sub(width) {
        None | Some(0) => name,
        Some(over) => format!("…{}", String::from_iter(name.chars().skip(over + 1))),
    }
}

fn line(text: String, tone: Tone) -> SidebarLine {
    SidebarLine { text, tone }
}
