//! Header keys that do nothing, and values that a Copilot client rejects.

use super::{Project, loaded};
use crate::catalog::Kind;
use crate::diagnostic::{Code, Diagnostic, capped};
use crate::document::Document;
use crate::skills::Skill;
use crate::text::typo_of;

const FLAGS: [&str; 3] = ["user-invocable", "disable-model-invocation", "infer"];
const SKILL_DESCRIPTION_LIMIT: usize = 1024;

fn known_keys(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Instruction => &["name", "description", "applyTo", "excludeAgent"],
        Kind::Prompt => &[
            "name",
            "description",
            "argument-hint",
            "agent",
            "model",
            "mode",
            "tools",
        ],
        Kind::Skill => &[
            "name",
            "description",
            "argument-hint",
            "user-invocable",
            "disable-model-invocation",
            "license",
            "compatibility",
            "metadata",
            "allowed-tools",
        ],
        Kind::Agent => &[
            "name",
            "description",
            "argument-hint",
            "tools",
            "agents",
            "model",
            "user-invocable",
            "disable-model-invocation",
            "infer",
            "handoffs",
            "hooks",
            "mcp-servers",
            "target",
            "metadata",
            "skills",
        ],
        Kind::Hook => &[],
    }
}

pub fn check(project: &Project, found: &mut Vec<Diagnostic>) {
    for (kind, document) in project.documents() {
        check_keys(kind, document, found);
        if document.is_utf16() {
            found.push(Diagnostic::new(
                Code::FileEncoding,
                &document.path,
                "it is saved as UTF-16, which Copilot CLI and VS Code misread",
            ));
        }
    }
    for prompt in
        loaded(&project.prompts).filter(|prompt| prompt.document.header.value("mode").is_some())
    {
        found.push(
            prompt
                .document
                .flag(
                    Code::DeprecatedKey,
                    "mode",
                    "`mode` has been replaced by `agent`",
                )
                .help("rename it to `agent`"),
        );
    }
    for (entry, skill) in project
        .skills
        .entries
        .iter()
        .filter_map(|entry| Some((entry, entry.item.as_ref()?)))
    {
        check_skill(&entry.name, skill, found);
    }
}

fn check_keys(kind: Kind, document: &Document, found: &mut Vec<Diagnostic>) {
    // Another kind's key is no slip, however close it is: `mode` in an agent is not a misspelt `model`.
    let is_known_anywhere = |key: &str| {
        [Kind::Instruction, Kind::Prompt, Kind::Skill, Kind::Agent]
            .into_iter()
            .any(|kind| known_keys(kind).contains(&key))
    };
    found.extend(capped(
        document
            .header
            .keys()
            .filter(|key| !is_known_anywhere(key))
            .filter_map(|key| {
                let meant = typo_of(key, known_keys(kind).iter().copied())?;
                let message = format!("`{key}` is not a known key, and does nothing");
                Some(
                    document
                        .flag(Code::MisspeltKey, key, message)
                        .suggest(Some(meant)),
                )
            }),
    ));
    for key in FLAGS
        .into_iter()
        .filter(|key| known_keys(kind).contains(key))
    {
        if document.header.value(key).is_some() && document.header.flag(key).is_none() {
            found.push(document.flag(
                Code::ValueInvalid,
                key,
                format!("`{key}` is neither true nor false, and is ignored"),
            ));
        }
    }
    if kind != Kind::Instruction
        && document
            .header
            .value("argument-hint")
            .is_some_and(|hint| hint.is_array() || hint.is_object())
    {
        let effect = if kind == Kind::Skill {
            "Copilot CLI rejects the skill"
        } else {
            "VS Code drops it"
        };
        found.push(
            document
                .flag(
                    Code::ValueInvalid,
                    "argument-hint",
                    format!("YAML reads this hint as a list, so {effect}"),
                )
                .help("put it in quotes"),
        );
    }
}

fn check_skill(folder: &str, skill: &Skill, found: &mut Vec<Diagnostic>) {
    let document = &skill.document;
    let name = skill.alias.as_deref().unwrap_or(folder);
    let is_word = |word: &str| {
        !word.is_empty()
            && word
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    if name.len() > 64 || !name.split('-').all(is_word) {
        found.push(document.flag(
            Code::SkillNameInvalid,
            "name",
            format!("`{name}` is not 1 to 64 of a-z, 0-9 and single inner hyphens"),
        ));
    }
    match skill
        .description
        .as_ref()
        .map(|description| description.chars().count())
    {
        None => found.push(document.flag(
            Code::SkillDescriptionMissing,
            "description",
            "the skill has no `description`, so the model cannot tell when to use it",
        )),
        Some(length) if length > SKILL_DESCRIPTION_LIMIT => {
            let message = format!(
                "the description has {length} characters; past {SKILL_DESCRIPTION_LIMIT}, Copilot CLI rejects the skill"
            );
            found.push(document.flag(Code::SkillDescriptionLength, "description", message));
        }
        Some(_) => {}
    }
}
