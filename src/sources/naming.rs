//! What a file's path below a layout's folder makes of it.

use std::ffi::OsStr;
use std::path::Path;

use super::Kind;
use super::layout::{
    Contents, Ending, Format, LAYOUTS, Layout, MAIN_INSTRUCTIONS, Nesting, SKILL_FILE,
};
use crate::diagnostic::{Code, Diagnostic};

/// Markdown files that describe a folder, and are not of its kind.
const DOCS: [&str; 3] = ["readme.md", "license.md", "changelog.md"];
const LIKE_MARKDOWN: [&str; 10] = [
    ".md",
    ".instructions.txt",
    ".prompt.txt",
    ".agent.txt",
    ".md.txt",
    ".markdown",
    ".mdc",
    ".instructions",
    ".prompt",
    ".agent",
];
const LIKE_JSON: [&str; 5] = [".json.txt", ".jsonc", ".json5", ".yml", ".yaml"];

pub enum Verdict {
    Loads {
        name: String,
        format: Format,
        /// The suffix as it should be, when it is written in another letter case.
        proper_suffix: Option<&'static str>,
    },
    /// It looks as if it was meant to load, and does not. `check` says where it belongs.
    NearMiss {
        code: Code,
        cause: String,
    },
    Unrelated,
}

/// What a file's suffix says that it is.
struct Claim {
    kind: Kind,
    ending: &'static Ending,
}

/// `a.prompt.md` claims to be a prompt, and so is no plain `.md` in any other folder. A suffix such
/// as `.md` or `.json`, which many other files have, claims nothing.
fn claim_of(file_name: &str) -> Option<Claim> {
    for layout in LAYOUTS {
        for ending in layout.endings() {
            let is_distinctive = ending.suffix[1..].contains('.');
            if is_distinctive && stem_before(file_name, ending.suffix).is_some() {
                let kind = layout.kind;
                return Some(Claim { kind, ending });
            }
        }
    }
    None
}

pub fn claimed_kind(file_name: &str) -> Option<Kind> {
    claim_of(file_name).map(|claim| claim.kind)
}

/// Whether it is about a plain Markdown file, which is where it should be if another file links to it.
pub fn is_taken_for_misnamed(diagnostic: &Diagnostic) -> bool {
    matches!(
        diagnostic.code,
        Code::WrongSuffix | Code::FlatSkill | Code::AgentDescriptionMissing
    ) && claimed_kind(diagnostic.path.file_name()) != Some(Kind::Agent)
}

/// Whether `hook test` reads a file of this name.
pub fn is_hook_test(file_name: &str) -> bool {
    ends_like(file_name, &[".test.yaml", ".test.yml"])
}

/// Files are put there so that they do not load.
pub fn is_for_retired_files(folder: &Path) -> bool {
    means_retired(&folder.file_name().unwrap_or_default().to_string_lossy())
}

pub fn means_retired(word: &str) -> bool {
    let name = word.to_lowercase();
    [
        "legacy",
        "archive",
        "archived",
        "old",
        "deprecated",
        "disabled",
        "drafts",
        "backup",
        "copy",
    ]
    .contains(&name.trim_start_matches('_'))
}

/// Copilot skips these too. They are editors' leftovers, or switched off on purpose.
pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules"
}

/// `relative` is the file's path below the layout's folder, such as `sub/x.agent.md`. A skill's
/// SKILL.md never gets here, since the walk finds it by its folder.
pub fn verdict(layout: &Layout, relative: &str) -> Verdict {
    let file_name = relative.rsplit('/').next().unwrap_or(relative);
    let is_nested = file_name != relative;
    // Copilot CLI and Claude take every Markdown file there for a rule.
    let takes_docs = layout
        .endings()
        .iter()
        .any(|ending| ending.format == Format::ClaudeRule);
    let is_doc = !takes_docs && DOCS.iter().any(|doc| file_name.eq_ignore_ascii_case(doc));
    if is_doc || (layout.kind == Kind::Hook && is_hook_test(file_name)) {
        return Verdict::Unrelated;
    }
    let claim = claim_of(file_name);
    for ending in layout.endings() {
        let Some(stem) = stem_before(file_name, ending.suffix) else {
            continue;
        };
        if claim
            .as_ref()
            .is_some_and(|claim| claim.ending.suffix != ending.suffix)
        {
            continue;
        }
        let name = match ending.nesting {
            Nesting::NotLoaded if is_nested => continue,
            Nesting::NotLoaded | Nesting::NamedByFile => stem.to_owned(),
            Nesting::NamedByPath => {
                relative[..relative.len() - ending.suffix.len()].replace('/', "--")
            }
        };
        let is_exact = file_name.ends_with(ending.suffix);
        return Verdict::Loads {
            name,
            format: ending.format,
            proper_suffix: if is_exact { None } else { Some(ending.suffix) },
        };
    }
    match layout.contents {
        Contents::SkillFolders(_) => near_miss_among_skills(file_name, is_nested, claim),
        Contents::Files(endings) => {
            near_miss(layout.kind, &endings[0], file_name, is_nested, claim)
        }
        Contents::OneFile(_) => Verdict::Unrelated,
    }
}

fn near_miss(
    kind: Kind,
    usual: &Ending,
    file_name: &str,
    is_nested: bool,
    claim: Option<Claim>,
) -> Verdict {
    let is_markdown_kind = usual.format != Format::HookFile;
    if let Some(claim) = claim.filter(|_| is_markdown_kind) {
        if claim.kind == kind {
            return missed(Code::NestedPrompt, "prompts in subfolders are not loaded");
        }
        return in_wrong_folder();
    }
    if kind == Kind::Instruction && file_name == MAIN_INSTRUCTIONS {
        let cause = "copilot-instructions.md is not read from inside instructions/";
        return missed(Code::WrongFolder, cause);
    }
    let lookalikes: &[&str] = if is_markdown_kind {
        &LIKE_MARKDOWN
    } else {
        &LIKE_JSON
    };
    // Below the other kinds' folders lie the scripts, data and fragments that their files use.
    let is_in_reach = !is_nested || kind == Kind::Instruction;
    if is_in_reach && ends_like(file_name, lookalikes) {
        let cause = format!(
            "it is not loaded, since its name does not end in `{}`",
            usual.suffix
        );
        return missed(Code::WrongSuffix, &cause);
    }
    Verdict::Unrelated
}

fn near_miss_among_skills(file_name: &str, is_nested: bool, claim: Option<Claim>) -> Verdict {
    if claim.is_some() {
        return in_wrong_folder();
    }
    if !ends_like(file_name, &LIKE_MARKDOWN) {
        return Verdict::Unrelated;
    }
    if !is_nested {
        return missed(
            Code::FlatSkill,
            "a skill must be a folder that holds SKILL.md",
        );
    }
    if file_name.eq_ignore_ascii_case(SKILL_FILE) {
        let cause = "it is not loaded, since its name differs in letter case from `SKILL.md`";
        return missed(Code::WrongSuffix, cause);
    }
    if file_name.to_lowercase().starts_with("skill") {
        let cause = "it is not loaded, since its name is not `SKILL.md`";
        return missed(Code::WrongSuffix, cause);
    }
    Verdict::Unrelated
}

fn in_wrong_folder() -> Verdict {
    let cause = "it is not in the folder for its kind, and is not loaded";
    missed(Code::WrongFolder, cause)
}

fn missed(code: Code, cause: &str) -> Verdict {
    Verdict::NearMiss {
        code,
        cause: cause.to_owned(),
    }
}

fn ends_like(file_name: &str, suffixes: &[&str]) -> bool {
    suffixes
        .iter()
        .any(|suffix| stem_before(file_name, suffix).is_some())
}

/// `a` for `a.Prompt.md` and `.prompt.md`.
fn stem_before<'a>(file_name: &'a str, suffix: &str) -> Option<&'a str> {
    let (stem, end) = file_name.split_at_checked(file_name.len().checked_sub(suffix.len())?)?;
    if stem.is_empty() || !end.eq_ignore_ascii_case(suffix) {
        return None;
    }
    Some(stem)
}
