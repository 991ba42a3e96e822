//! Reading an instruction file.

use std::path::PathBuf;

use serde_json::Value;

use super::{Instruction, Pattern, Tie, imports, repeats};
use crate::catalog::{Catalog, Entry, Item, Key, MarkdownFile, MarkdownItem, Status};
use crate::diagnostic::{Capped, Code, Diagnostic};
use crate::sources::{Kind, Source, discover_nested};
use crate::text::summary;
use crate::workspace::Workspace;

const CODE_REVIEW: &str = "code-review";
/// OpenCode stands for the first two, which are one agent's old name and its new one.
const EXCLUDABLE_AGENTS: [&str; 3] = ["coding-agent", "cloud-agent", CODE_REVIEW];
/// Those of Cursor and Kiro.
const FOREIGN_PATTERN_KEYS: [&str; 3] = ["globs", "glob", "fileMatchPattern"];
const ALWAYS_APPLY: &str = "alwaysApply";
/// Word processors put these for quotes, and YAML takes them for part of the text.
const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];

/// Those that a session has from its start.
pub fn load(workspace: &Workspace) -> Catalog<Instruction> {
    completed(workspace, Catalog::load(workspace))
}

/// Those of the sub-projects in `folders`.
pub fn load_nested(workspace: &Workspace, folders: &[PathBuf]) -> Catalog<Instruction> {
    let discovery = discover_nested(workspace, Kind::Instruction, folders);
    completed(workspace, Catalog::of(workspace, discovery))
}

fn completed(workspace: &Workspace, mut catalog: Catalog<Instruction>) -> Catalog<Instruction> {
    imports::add(workspace, &mut catalog);
    repeats::shadow(workspace, &mut catalog);
    catalog
}

impl Item for Instruction {
    const KIND: Kind = Kind::Instruction;

    fn load(
        source: &Source,
        workspace: &Workspace,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Entry<Self>>, Diagnostic> {
        let file = MarkdownFile::read(source, diagnostics)?;
        let mut apply_to = Vec::new();
        if !source.format.is_plain_instructions() {
            if excludes_opencode(&file, diagnostics)? {
                let reason = "`excludeAgent` excludes the coding agent";
                return Ok(vec![Entry::left_out(source, Status::Skipped, reason)]);
            }
            apply_to = written_patterns(&file, diagnostics)?;
            if apply_to.is_empty() {
                diagnostics.extend(foreign_patterns(&file));
            }
        }
        let patterns = parse_patterns(&apply_to, &file, diagnostics)?;
        let subtracts = patterns.iter().any(|pattern| pattern.subtracts);
        let is_everything = patterns.iter().any(Pattern::is_everything) && !subtracts;
        let folder = source
            .root
            .project_folder()
            .filter(|folder| *folder != workspace.root);
        let shown = folder.map(|folder| workspace.path(folder).to_string());
        let is_nested = folder.is_some_and(|folder| !workspace.start.starts_with(folder));
        let instruction = Self {
            base: shown.as_ref().map(|shown| format!("{shown}/")),
            only_in: shown.filter(|_| is_nested),
            description: file.text(Key::Description),
            apply_to,
            always: !is_nested && (patterns.is_empty() || is_everything),
            patterns,
            tie: Tie::None,
            file,
        };
        Ok(vec![Entry::new(source, instruction)])
    }
}

impl MarkdownItem for Instruction {
    fn file(&self) -> &MarkdownFile {
        &self.file
    }
}

fn excludes_opencode(
    file: &MarkdownFile,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<bool, Diagnostic> {
    let excluded = file.choices(Key::ExcludeAgent, &EXCLUDABLE_AGENTS, diagnostics)?;
    let is_us =
        |agent: &String| agent != CODE_REVIEW && EXCLUDABLE_AGENTS.contains(&agent.as_str());
    Ok(excluded.iter().any(is_us))
}

/// `paths` is Claude's word for `applyTo`, and each works in the other's files.
pub fn patterns_key(file: &MarkdownFile) -> Key {
    let is_there = |key| !matches!(file.limit(key, Code::ApplyToUnreadable), Ok(None));
    if !is_there(Key::ApplyTo) && is_there(Key::Paths) {
        Key::Paths
    } else {
        Key::ApplyTo
    }
}

fn written_patterns(
    file: &MarkdownFile,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<String>, Diagnostic> {
    let key = patterns_key(file);
    if file.value(key).is_some_and(Value::is_null) {
        return Ok(Vec::new());
    }
    let listed = file.limiting_list(key, Code::ApplyToUnreadable)?;
    let written = listed.unwrap_or_default();
    let unquoted = |pattern: &String| pattern.trim_matches(CURLY_QUOTES).to_owned();
    let mut patterns: Vec<String> = written.iter().map(unquoted).collect();
    if patterns != written {
        let message = "the curly quotes in `applyTo` are read as quotes, which Copilot does not do";
        let diagnostic = file.diagnostic_at(key, Code::ValueInvalid, message);
        diagnostics.push(diagnostic.help("use straight quotes"));
    }
    patterns.retain(|pattern| !pattern.is_empty());
    Ok(patterns)
}

fn foreign_patterns(file: &MarkdownFile) -> Option<Diagnostic> {
    let header = &file.document.header;
    let has_patterns = |key: &&str| header.list(key).is_some_and(|list| !list.is_empty());
    let Some(key) = FOREIGN_PATTERN_KEYS.into_iter().find(has_patterns) else {
        let message =
            "`alwaysApply: false` is Cursor's and does nothing here, so the file is always on";
        let diagnostic = Diagnostic::new(Code::UnsupportedKey, file.path(), message)
            .at(header.span(ALWAYS_APPLY))
            .help("add an `applyTo`, or make it a prompt or a skill");
        return Some(diagnostic).filter(|_| header.boolean(ALWAYS_APPLY) == Some(false));
    };
    if header.boolean(ALWAYS_APPLY) == Some(true) {
        return None;
    }
    let own = if file.source.format.is_foreign() {
        Key::Paths
    } else {
        Key::ApplyTo
    }
    .name();
    let message =
        format!("`{key}` is another tool's key and does nothing here, so the file is always on");
    let diagnostic = Diagnostic::new(Code::UnsupportedKey, file.path(), message)
        .at(header.span(key))
        .help(format!("rename it to `{own}`"));
    Some(if header.has(own) {
        diagnostic
    } else {
        diagnostic.replacing(key, own)
    })
}

/// A bad pattern costs that pattern, unless the rest would then apply to more than was meant.
fn parse_patterns(
    written: &[String],
    file: &MarkdownFile,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<Pattern>, Diagnostic> {
    let mut patterns = Vec::new();
    let mut invalid = Vec::new();
    let mut capped = Capped::new(&mut invalid);
    for text in written {
        match Pattern::parse(text) {
            Ok(pattern) => patterns.push(pattern),
            Err(_) if capped.is_full() => {}
            Err(cause) => {
                let message = format!("`{}` is not a valid glob: {cause}", summary(text, 60));
                capped.push(file.diagnostic_at_item(
                    patterns_key(file),
                    text,
                    Code::GlobInvalid,
                    message,
                ));
            }
        }
    }
    // With nothing left that adds, the file would apply to all other paths.
    let mut fatal = None;
    if patterns.iter().all(|pattern| pattern.subtracts) {
        fatal = invalid.pop();
    }
    diagnostics.extend(invalid);
    match fatal {
        Some(diagnostic) => Err(diagnostic),
        None => Ok(patterns),
    }
}
