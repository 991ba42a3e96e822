//! Files that were meant to load and do not, and where each belongs.

use std::collections::{HashMap, HashSet};

use super::Inventory;
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::document::Document;
use crate::path::{FilePath, normalize};
use crate::sources::Files;
use crate::sources::{Kind, MAIN_INSTRUCTIONS, SKILL_FILE, claimed_kind, is_taken_for_misnamed};
use crate::text::typo_of;
use crate::workspace::Workspace;

const WITH_FIXED_NAMES: [&str; 6] = [
    ".github/copilot-instructions.md",
    "AGENTS.md",
    "CLAUDE.md",
    ".mcp.json",
    ".vscode/mcp.json",
    ".github/mcp.json",
];

/// `linked` are the files that some other file links to.
pub fn check(
    workspace: &Workspace,
    inventory: &Inventory,
    files: &Files,
    linked: &HashSet<FilePath>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut kinds: HashMap<&str, Kind> = HashMap::new();
    for listed in &inventory.paths {
        kinds.entry(listed.path.shown()).or_insert(listed.kind);
    }
    for diagnostic in diagnostics.iter_mut() {
        if let Some(&kind) = kinds.get(diagnostic.path.shown()) {
            advise(workspace, kind, diagnostic);
        }
    }
    for path in &files.paths {
        if !kinds.contains_key(path.as_str())
            && let Some(stray) = stray(path)
        {
            let path = workspace.path(workspace.root.join(path));
            let mut diagnostic = Diagnostic::new(stray.code, &path, stray.message).help(stray.help);
            diagnostic.fix = stray
                .belongs_at
                .map(|place| Box::new(Fix::Rename(workspace.path(workspace.root.join(place)))));
            diagnostics.push(diagnostic);
        }
    }
    diagnostics.retain(|diagnostic| {
        !(is_taken_for_misnamed(diagnostic) && linked.contains(&diagnostic.path))
    });
    // One setting, or one move, fixes all the prompts of a subfolder.
    let mut folders = HashSet::new();
    diagnostics.retain(|diagnostic| {
        diagnostic.code != Code::NestedPrompt || folders.insert(diagnostic.path.folder().to_owned())
    });
}

/// Adds where a file belongs that the loader of `kind` has refused for its name or folder.
fn advise(workspace: &Workspace, kind: Kind, diagnostic: &mut Diagnostic) {
    let path = diagnostic.path.clone();
    let file_name = path.file_name();
    let stem = stem_of(file_name);
    let (help, new_path) = match diagnostic.code {
        Code::WrongSuffix if path.shown().contains(".claude/") => (
            format!("rename it to `{stem}.md`"),
            Some(format!("{stem}.md")),
        ),
        Code::WrongSuffix
            if kind == Kind::Hook && file_name.contains("test") && file_name.ends_with("ml") =>
        {
            (
                "for `hook test`, end its name in `.test.yaml`".to_owned(),
                None,
            )
        }
        Code::WrongSuffix if kind == Kind::Hook => {
            ("save it as JSON, with the suffix `.json`".to_owned(), None)
        }
        Code::WrongSuffix => {
            let new_name = match kind.suffix() {
                Some(suffix) => format!("{stem}{suffix}"),
                None => SKILL_FILE.to_owned(),
            };
            (format!("rename it to `{new_name}`"), Some(new_name))
        }
        Code::FlatSkill => match skill_name(workspace, &path) {
            Some(name) => {
                let in_folder = format!("{name}/{SKILL_FILE}");
                (format!("move it to `skills/{in_folder}`"), Some(in_folder))
            }
            None => ("move it to `skills/NAME/SKILL.md`".to_owned(), None),
        },
        Code::LegacyChatMode => {
            let is_among_modes = path.folder().ends_with("chatmodes");
            let folder = if is_among_modes { "../agents/" } else { "" };
            let is_in_place = is_among_modes || path.folder().ends_with("agents");
            (
                format!("move it to `agents/{stem}.agent.md`"),
                is_in_place.then(|| format!("{folder}{stem}.agent.md")),
            )
        }
        Code::WrongFolder => match claimed_kind(file_name) {
            Some(claimed) => (move_into_folder_of(claimed), None),
            None => {
                let help = "move it up one folder, or rename it to `NAME.instructions.md`";
                (help.to_owned(), None)
            }
        },
        _ => return,
    };
    diagnostic.help = help;
    // A mere note is about a file that was put aside on purpose.
    let is_retired = diagnostic.severity != diagnostic.code.severity();
    if let Some(new_path) = new_path.filter(|_| !is_retired) {
        let renamed = workspace.path(normalize(&path.folder().join(new_path)));
        diagnostic.fix = Some(Box::new(Fix::Rename(renamed)));
    }
}

/// The folder for a skill's file that has none. `skill.md` says nothing, so there its header decides.
fn skill_name(workspace: &Workspace, path: &FilePath) -> Option<String> {
    let stem = stem_of(path.file_name());
    if !stem.eq_ignore_ascii_case("skill") {
        return Some(stem.to_owned());
    }
    let text = workspace.project_fs().read(path.full()).ok()?.into_lf();
    let name = Document::parse(text, path, &mut Vec::new())
        .ok()?
        .header
        .text("name")?;
    let is_plain = name
        .chars()
        .all(|own| own.is_alphanumeric() || own == '-' || own == '_');
    is_plain.then_some(name)
}

/// `v1.2` for `v1.2.prompt.md.txt`.
pub fn stem_of(file_name: &str) -> &str {
    const ENDINGS: [&str; 12] = [
        "txt",
        "md",
        "mdc",
        "markdown",
        "instructions",
        "instruction",
        "prompt",
        "prompts",
        "agent",
        "agents",
        "chatmode",
        "skill",
    ];
    let mut stem = file_name;
    while let Some((before, last)) = stem.rsplit_once('.')
        && ENDINGS.contains(&last.to_lowercase().as_str())
    {
        stem = before;
    }
    stem
}

fn move_into_folder_of(kind: Kind) -> String {
    format!("move it into `{}/`", kind.folders()[0])
}

/// What is said of a file that no loader comes across.
struct Stray {
    code: Code,
    message: &'static str,
    help: String,
    /// From the root, where it can be moved without more thought.
    belongs_at: Option<String>,
}

impl Stray {
    fn main_instructions(code: Code, help: &str) -> Self {
        Self {
            code,
            message: "Copilot reads its main instructions only from .github/copilot-instructions.md",
            help: help.to_owned(),
            belongs_at: Some(format!(".github/{MAIN_INSTRUCTIONS}")),
        }
    }

    fn outside_folder_of(kind: Kind) -> Self {
        Self {
            code: Code::WrongFolder,
            message: "it is not in the folder for its kind, and is not loaded",
            help: move_into_folder_of(kind),
            belongs_at: None,
        }
    }
}

/// A file just beside the place where it would load, such as `.github/prompt/a.prompt.md`. Deeper
/// down, such a file is more likely a template.
fn stray(path: &str) -> Option<Stray> {
    if path == MAIN_INSTRUCTIONS {
        let help = "move it into `.github/`";
        return Some(Stray::main_instructions(Code::WrongFolder, help));
    }
    if let Some(meant) = path
        .strip_suffix(".txt")
        .filter(|meant| WITH_FIXED_NAMES.contains(meant))
    {
        return Some(Stray {
            code: Code::WrongSuffix,
            message: "it is not loaded, since its name ends in `.txt`, which a file manager may hide",
            help: format!("rename it to `{meant}`"),
            belongs_at: meant.ends_with(".md").then(|| meant.to_owned()),
        });
    }
    let steps: Vec<&str> = path.strip_prefix(".github/")?.split('/').collect();
    let kind = match steps[..] {
        [name] if is_typo_for_main_instructions(name) => {
            let help = "rename it to `copilot-instructions.md`";
            return Some(Stray::main_instructions(Code::WrongSuffix, help));
        }
        ["instructions.md"] | ["copilot", "instructions.md" | MAIN_INSTRUCTIONS] => {
            let help = "move it to `.github/copilot-instructions.md`";
            return Some(Stray::main_instructions(Code::WrongFolder, help));
        }
        ["hooks.json"] => Kind::Hook,
        ["hook", name] if name.ends_with(".json") => Kind::Hook,
        [name] => claimed_kind(name)?,
        [folder, _, SKILL_FILE] if is_typo_for_folder(folder, Kind::Skill) => Kind::Skill,
        [folder, name] => claimed_kind(name).filter(|kind| is_typo_for_folder(folder, *kind))?,
        _ => return None,
    };
    Some(Stray::outside_folder_of(kind))
}

/// `copilot_instructions.md`, or `copilot.instructions.md`.
fn is_typo_for_main_instructions(name: &str) -> bool {
    let with_dash = name.replace("copilot.", "copilot-");
    name != MAIN_INSTRUCTIONS && typo_of(&with_dash, [MAIN_INSTRUCTIONS]).is_some()
}

fn is_typo_for_folder(folder: &str, kind: Kind) -> bool {
    typo_of(folder, kind.folders()).is_some_and(|meant| meant != folder)
}
