//! Header keys that do nothing, and values that a Copilot client rejects.

use serde_json::Value;

use super::Inventory;
use crate::catalog::{Key, MarkdownFile};
use crate::diagnostic::{Capped, Client, Code, Diagnostic};
use crate::disk::Bom;
use crate::document::Document;
use crate::project::Project;
use crate::skills::Skill;
use crate::sources::{Format, Kind};
use crate::text::{summary, typo_of};

const SKILL_NAME_LIMIT: usize = 64;
const SKILL_DESCRIPTION_LIMIT: usize = 1024;
/// Restricting keys, each with the files that it works in.
const LIMITS: [(Key, &str); 7] = [
    (Key::ApplyTo, "instructions"),
    (Key::ExcludeAgent, "instructions"),
    (Key::Tools, "agents and prompts"),
    (Key::DisallowedTools, "agents"),
    (Key::Agents, "agents"),
    (Key::UserInvocable, "agents and skills"),
    (Key::DisableModelInvocation, "agents, skills and prompts"),
];

pub fn check_keys(inventory: &Inventory, diagnostics: &mut Vec<Diagnostic>) {
    for &(kind, file) in &inventory.markdown {
        check_spelling(kind, file, diagnostics);
        check_idle_limits(kind, file, diagnostics);
        diagnostics.extend(idle_apply_to(file));
        diagnostics.extend(unquoted_hint(kind, file));
        if file.bom == Bom::Utf16 {
            let message = "it is saved as UTF-16, which only jumpseat reads";
            diagnostics.push(Diagnostic::new(Code::FileEncoding, file.path(), message));
        }
    }
}

pub fn check_kinds(project: &Project, diagnostics: &mut Vec<Diagnostic>) {
    for (_, prompt) in project.prompts().loaded() {
        if prompt.file.value(Key::Mode).is_some() {
            let message = "`mode` has been replaced by `agent`";
            let diagnostic = prompt
                .file
                .diagnostic_at(Key::Mode, Code::DeprecatedKey, message);
            diagnostics.push(if prompt.file.value(Key::Agent).is_some() {
                diagnostic.help("remove it")
            } else {
                diagnostic
                    .help("rename it to `agent`")
                    .replacing(Key::Mode.name(), Key::Agent.name())
            });
        }
    }
    for (_, agent) in project.agents().loaded() {
        check_handoffs(&agent.file, diagnostics);
    }
    for (entry, skill) in project.skills().loaded() {
        let folder = entry.name.rsplit(':').next().unwrap_or_default();
        diagnostics.extend(invalid_skill_name(folder, skill));
        diagnostics.extend(invalid_skill_description(skill));
    }
}

fn check_spelling(kind: Kind, file: &MarkdownFile, diagnostics: &mut Vec<Diagnostic>) {
    let header = &file.document.header;
    let mut capped = Capped::new(diagnostics);
    for written in header.keys() {
        if capped.is_full() {
            return;
        }
        if Key::is_known(written) {
            continue;
        }
        let Some(meant) = typo_of(written, Key::of(kind).map(Key::name)) else {
            continue;
        };
        let message = format!("`{written}` is not a known key, and does nothing");
        let diagnostic =
            Diagnostic::new(Code::MisspeltKey, file.path(), message).at(header.span(written));
        if header.has(meant) {
            capped.push(diagnostic.suggest(Some(meant)));
            continue;
        }
        // The loader has read a typo in a restricting key as meant, and has said so.
        if !Key::of(kind).any(|key| key.name() == meant && key.restricts()) {
            capped.push(diagnostic.correct_to(written, meant));
        }
    }
}

/// A key that restricts another kind of file makes its author believe in a limit that is not there.
fn check_idle_limits(kind: Kind, file: &MarkdownFile, diagnostics: &mut Vec<Diagnostic>) {
    for (key, owners) in LIMITS {
        let name = key.name();
        let is_own = Key::of(kind).any(|own| own.name() == name);
        // Claude treats a command as a skill.
        let is_claudes = key == Key::UserInvocable && file.source.format == Format::ClaudeCommand;
        let limits_nothing = match key {
            Key::ApplyTo => takes_every_file(&file.list(key)),
            Key::UserInvocable => file.value(key) == Some(&Value::Bool(true)),
            _ => matches!(file.value(key), Some(Value::Null | Value::Bool(false))),
        };
        if file.value(key).is_some() && !is_own && !is_claudes && !limits_nothing {
            let message = format!("`{name}` limits nothing in this kind of file");
            let idle = file.diagnostic_at(key, Code::UnsupportedKey, message);
            diagnostics.push(idle.help(format!("remove it; it works only in {owners}")));
        }
    }
}

/// The loader does not read the header of a file that is always on.
fn idle_apply_to(file: &MarkdownFile) -> Option<Diagnostic> {
    let text = file.document.text();
    if file.source.format != Format::MainInstructions || !text.starts_with("---") {
        return None;
    }
    let header = Document::parse(text.to_owned(), file.path(), &mut Vec::new())
        .ok()?
        .header;
    let name = Key::ApplyTo.name();
    header.list(name).filter(|globs| !takes_every_file(globs))?;
    let message = "`applyTo` limits nothing in this file, which is always on";
    let idle = Diagnostic::new(Code::UnsupportedKey, file.path(), message).at(header.span(name));
    Some(idle.help("remove it, or move the text to instructions/NAME.instructions.md"))
}

fn takes_every_file(globs: &[String]) -> bool {
    globs
        .iter()
        .any(|glob| ["*", "**", "**/*"].contains(&&**glob))
}

fn check_handoffs(file: &MarkdownFile, diagnostics: &mut Vec<Diagnostic>) {
    let invalid =
        |message: String| file.diagnostic_at(Key::Handoffs, Code::HandoffInvalid, message);
    let handoffs = match file.value(Key::Handoffs) {
        None | Some(Value::Null) => return,
        Some(Value::Array(handoffs)) => handoffs,
        Some(_) => {
            return diagnostics.push(invalid(
                "`handoffs` is not a list, so none is offered".to_owned(),
            ));
        }
    };
    for (index, handoff) in handoffs.iter().enumerate() {
        // In `{prompt: Build it, then test it}`, what follows the comma is a key with no value.
        let mut entries = handoff.as_object().into_iter().flatten();
        if let Some((cut, _)) = entries.find(|(key, value)| value.is_null() && key.contains(' ')) {
            let message = format!(
                "handoff {} loses `{}`, because an unquoted comma ends the value",
                index + 1,
                summary(cut, 60)
            );
            return diagnostics.push(invalid(message).help("put the whole text in quotes"));
        }
        let mut lacked = vec!["label", "agent", "prompt"];
        lacked.retain(|key| !handoff[key].is_string());
        if !lacked.is_empty() {
            return diagnostics.push(invalid(format!(
                "handoff {} has no `{}`",
                index + 1,
                lacked.join("` or `")
            )));
        }
    }
}

/// `argument-hint: [file]`.
fn unquoted_hint(kind: Kind, file: &MarkdownFile) -> Option<Diagnostic> {
    let hint = file.value(Key::ArgumentHint)?;
    let takes_hint = Key::of(kind).any(|key| key == Key::ArgumentHint);
    if !takes_hint || !(hint.is_array() || hint.is_object()) {
        return None;
    }
    let (effect, client) = if kind == Kind::Skill || file.source.format == Format::ClaudeCommand {
        ("Copilot CLI rejects the file", Client::CopilotCli)
    } else {
        ("VS Code drops it", Client::Vscode)
    };
    let message = format!("YAML reads this hint as a list, so {effect}");
    let diagnostic = file.diagnostic_at(Key::ArgumentHint, Code::ValueInvalid, message);
    let mut diagnostic = diagnostic.help("put it in quotes").only_in(&[client]);
    diagnostic.fix = file
        .document
        .header
        .rewriting(Key::ArgumentHint.name(), &file.text(Key::ArgumentHint)?)
        .map(Box::new);
    Some(diagnostic)
}

fn invalid_skill_name(folder: &str, skill: &Skill) -> Option<Diagnostic> {
    let name = skill.alias.as_deref().unwrap_or(folder);
    let is_word = |word: &str| {
        let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
        !word.is_empty() && word.bytes().all(is_allowed)
    };
    if name.len() <= SKILL_NAME_LIMIT && name.split('-').all(is_word) {
        return None;
    }
    let message =
        format!("`{name}` is not 1 to 64 characters from a-z, 0-9 and single inner hyphens");
    Some(
        skill
            .file
            .diagnostic_at(Key::Name, Code::SkillNameInvalid, message)
            .only_in(&Client::COPILOTS),
    )
}

fn invalid_skill_description(skill: &Skill) -> Option<Diagnostic> {
    let file = &skill.file;
    let Some(description) = &skill.description else {
        let message = "the skill has no `description`, so the model cannot tell when to use it";
        return Some(file.missing_description(Code::SkillDescriptionMissing, message));
    };
    let length = description.chars().count();
    if length <= SKILL_DESCRIPTION_LIMIT {
        return None;
    }
    let message = format!(
        "the description has {length} characters; past {SKILL_DESCRIPTION_LIMIT}, Copilot CLI \
         rejects the skill"
    );
    let too_long = file.diagnostic_at(Key::Description, Code::SkillDescriptionLength, message);
    Some(too_long.only_in(&Client::COPILOTS))
}
