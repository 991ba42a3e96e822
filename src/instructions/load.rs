//! Reading an instruction file.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use super::{Instruction, Pattern};
use crate::catalog::{Catalog, Entry, Item, Key, MarkdownFile, MarkdownItem, Status};
use crate::diagnostic::{Capped, Code, Diagnostic};
use crate::sources::{Format, Kind, Source};
use crate::text::summary;
use crate::workspace::Workspace;

const CODE_REVIEW: &str = "code-review";
/// OpenCode stands for the first two, which are one agent's old name and its new one.
const EXCLUDABLE_AGENTS: [&str; 3] = ["coding-agent", "cloud-agent", CODE_REVIEW];
/// Word processors put these for quotes, and YAML takes them for part of the text.
const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];

/// The instructions. A file that OpenCode already sends as AGENTS.md is shadowed.
pub fn load(workspace: &Workspace) -> Catalog<Instruction> {
    let mut catalog = Catalog::<Instruction>::load(workspace);
    let agents_md = real_agents_md_files(workspace);
    for entry in &mut catalog.entries {
        let Some(instruction) = &mut entry.item else {
            continue;
        };
        let real = instruction.file.source.resolved.real();
        if agents_md.iter().any(|sent| sent == real) {
            instruction.is_agents_md = true;
            let reason = "it is the AGENTS.md that OpenCode already sends";
            entry.set_aside(Status::Shadowed, reason);
        }
    }
    catalog
}

fn real_agents_md_files(workspace: &Workspace) -> Vec<PathBuf> {
    let mut folders = workspace.project_folders();
    if workspace.reads_user_files() {
        folders.push(&workspace.env.opencode_config);
    }
    let mut files = Vec::new();
    for folder in folders {
        let file = folder.join("AGENTS.md");
        if file.exists() {
            files.extend(fs::canonicalize(file));
        }
    }
    files
}

impl Item for Instruction {
    const KIND: Kind = Kind::Instruction;

    fn load(
        source: &Source,
        _workspace: &Workspace,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Entry<Self>>, Diagnostic> {
        let file = MarkdownFile::read(source, diagnostics)?;
        let mut apply_to = Vec::new();
        if source.format != Format::MainInstructions {
            if excludes_opencode(&file, diagnostics)? {
                let reason = "`excludeAgent` excludes the coding agent";
                return Ok(vec![Entry::left_out(source, Status::Skipped, reason)]);
            }
            apply_to = written_patterns(&file, diagnostics)?;
        }
        let patterns = parse_patterns(&apply_to, &file, diagnostics)?;
        let subtracts = patterns.iter().any(|pattern| pattern.subtracts);
        let is_everything = patterns.iter().any(Pattern::is_everything) && !subtracts;
        let instruction = Self {
            description: file.text(Key::Description),
            apply_to,
            always: patterns.is_empty() || is_everything,
            patterns,
            is_agents_md: false,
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

fn written_patterns(
    file: &MarkdownFile,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<String>, Diagnostic> {
    if file.value(Key::ApplyTo).is_some_and(Value::is_null) {
        return Ok(Vec::new());
    }
    let listed = file.limiting_list(Key::ApplyTo, Code::ApplyToUnreadable)?;
    let written = listed.unwrap_or_default();
    let unquoted = |pattern: &String| pattern.trim_matches(CURLY_QUOTES).to_owned();
    let mut patterns: Vec<String> = written.iter().map(unquoted).collect();
    if patterns != written {
        let message = "the curly quotes in `applyTo` are read as quotes, which Copilot does not do";
        let diagnostic = file.diagnostic_at(Key::ApplyTo, Code::ValueInvalid, message);
        diagnostics.push(diagnostic.help("use straight quotes"));
    }
    patterns.retain(|pattern| !pattern.is_empty());
    Ok(patterns)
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
                    Key::ApplyTo,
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
