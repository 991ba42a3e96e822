//! Where each kind of file is looked for, and what a file's place and name make it.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Code, Diagnostic};
use crate::workspace::{Scope, Workspace, subfolders};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Instruction,
    Prompt,
    Skill,
    Agent,
    Hook,
}

/// A file or folder to look in.
pub struct Place {
    pub path: PathBuf,
    pub scope: Scope,
    pub is_file: bool,
    /// Whether the folder is for this kind alone, so that any other Markdown file in it is a mistake.
    pub is_dedicated: bool,
}

pub enum Placement {
    /// A file of this kind, with its name.
    Named(String),
    Misplaced(Code, &'static str, String),
    Unrelated,
}

pub const MAIN_INSTRUCTIONS: &str = "copilot-instructions.md";
pub const SKILL_FILE: &str = "SKILL.md";
pub const CHAT_MODE_SUFFIX: &str = ".chatmode.md";

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Instruction => "instruction",
            Self::Prompt => "prompt",
            Self::Skill => "skill",
            Self::Agent => "agent",
            Self::Hook => "hook",
        }
    }

    pub fn folders(self) -> &'static [&'static str] {
        match self {
            Self::Instruction => &["instructions"],
            Self::Prompt => &["prompts"],
            Self::Skill => &["skills"],
            Self::Agent => &["agents", "chatmodes"],
            Self::Hook => &["hooks"],
        }
    }

    fn editor_setting(self) -> Option<&'static str> {
        match self {
            Self::Instruction => Some("chat.instructionsFilesLocations"),
            Self::Prompt => Some("chat.promptFilesLocations"),
            Self::Skill => Some("chat.agentSkillsLocations"),
            Self::Agent => Some("chat.agentFilesLocations"),
            Self::Hook => None,
        }
    }

    /// The kind that a file's suffix claims, and its name without that suffix.
    pub fn claimed_by(file_name: &str) -> Option<(Self, &str)> {
        let suffixes = [
            (Self::Instruction, ".instructions.md"),
            (Self::Prompt, ".prompt.md"),
            (Self::Agent, ".agent.md"),
            (Self::Agent, CHAT_MODE_SUFFIX),
        ];
        suffixes
            .into_iter()
            .find_map(|(kind, suffix)| Some((kind, without_suffix(file_name, suffix)?)))
    }

    /// In order of precedence.
    pub fn places(self, workspace: &Workspace, found: &mut Vec<Diagnostic>) -> Vec<Place> {
        let mut places = Vec::new();
        for scope in [Scope::Project, Scope::User, Scope::Vscode] {
            let folder = |path, is_dedicated| Place {
                path,
                scope,
                is_file: false,
                is_dedicated,
            };
            let file = |path| Place {
                path,
                scope,
                is_file: true,
                is_dedicated: true,
            };
            for base in workspace.scope_folders(scope) {
                // Most users have neither editor's folder, and one look rules out all that it could hold.
                if scope == Scope::Vscode && !base.is_dir() {
                    continue;
                }
                if self == Self::Instruction {
                    places.push(file(base.join(MAIN_INSTRUCTIONS)));
                }
                let shares_folder = scope == Scope::Vscode && self == Self::Prompt;
                places.extend(
                    self.folders()
                        .iter()
                        .map(|name| folder(base.join(name), !shares_folder)),
                );
                match (self, scope) {
                    (Self::Hook, Scope::Project) => {
                        places.extend(
                            ["copilot/settings.json", "copilot/settings.local.json"]
                                .map(|name| file(base.join(name))),
                        );
                    }
                    (Self::Hook, Scope::User) => places.push(file(base.join("settings.json"))),
                    (Self::Instruction | Self::Prompt | Self::Agent, Scope::Vscode) => {
                        let profiles = [base.clone()]
                            .into_iter()
                            .chain(subfolders(&base.join("profiles"), "*"));
                        places
                            .extend(profiles.map(|profile| folder(profile.join("prompts"), false)));
                    }
                    _ => {}
                }
            }
            places.extend(
                self.added_folders(workspace, scope, found)
                    .into_iter()
                    .map(|path| folder(path, false)),
            );
        }
        places
    }

    fn added_folders(
        self,
        workspace: &Workspace,
        scope: Scope,
        found: &mut Vec<Diagnostic>,
    ) -> Vec<PathBuf> {
        match (scope, self.editor_setting()) {
            (Scope::Project, Some(key)) => {
                workspace.configured_folders(key).unwrap_or_else(|problem| {
                    found.push(problem);
                    Vec::new()
                })
            }
            (Scope::User, _) if self == Self::Instruction && workspace.reads_user_files() => {
                workspace
                    .env
                    .instruction_dirs
                    .iter()
                    .map(|folder| workspace.start.join(folder))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// What `file`, found in `place`, is.
    pub fn placement(self, place: &Place, file: &Path) -> Placement {
        let relative = file
            .strip_prefix(&place.path)
            .unwrap_or(file)
            .to_string_lossy();
        let file_name = file.file_name().unwrap_or_default().to_string_lossy();
        let is_nested = relative.contains('/');
        let claim = Self::claimed_by(&file_name);
        let markdown = without_suffix(&file_name, ".md").filter(|stem| {
            !["readme", "license", "changelog"]
                .iter()
                .any(|doc| stem.eq_ignore_ascii_case(doc))
        });
        let named = |name: &str| Placement::Named(name.to_owned());
        match (self, claim, markdown) {
            (Self::Instruction, _, Some(stem)) if place.is_file => named(stem),
            (Self::Hook, ..) if file_name.ends_with(".json") => {
                named(file_name.trim_end_matches(".json"))
            }
            (Self::Hook, ..)
                if !is_nested
                    && [".jsonc", ".json", ".json5", ".yml", ".yaml"]
                        .iter()
                        .any(|suffix| without_suffix(&file_name, suffix).is_some()) =>
            {
                Placement::Misplaced(
                    Code::WrongSuffix,
                    "only `.json` files load as hooks",
                    "save it as JSON, with the suffix `.json`".to_owned(),
                )
            }
            (Self::Hook, ..) => Placement::Unrelated,
            (Self::Skill, ..) if file_name == SKILL_FILE && (is_nested || !place.is_dedicated) => {
                named(
                    &file
                        .parent()
                        .and_then(Path::file_name)
                        .unwrap_or_default()
                        .to_string_lossy(),
                )
            }
            (Self::Prompt, Some((Self::Prompt, stem)), _) if !is_nested => named(stem),
            (Self::Instruction, Some((Self::Instruction, stem)), _) => named(stem),
            // Copilot CLI names `sub/x.agent.md` this way.
            (Self::Agent, Some((Self::Agent, stem)), _) => {
                named(&relative[..relative.len() - file_name.len() + stem.len()].replace('/', "--"))
            }
            (Self::Agent, None, Some(stem))
                if !is_nested
                    && place.scope == Scope::Project
                    && !place.path.ends_with("chatmodes") =>
            {
                named(stem)
            }
            (Self::Agent, None, Some(stem)) if !is_nested && place.path.ends_with("agents") => {
                named(stem)
            }
            _ if !place.is_dedicated => Placement::Unrelated,
            _ => self.mistake(&file_name, is_nested, claim, markdown),
        }
    }

    fn mistake(
        self,
        file_name: &str,
        is_nested: bool,
        claim: Option<(Self, &str)>,
        markdown: Option<&str>,
    ) -> Placement {
        let rename = |name: String| {
            Placement::Misplaced(
                Code::WrongSuffix,
                "its name keeps it from loading",
                format!("rename it to `{name}`"),
            )
        };
        let stem = file_name.split('.').next().unwrap_or(file_name);
        let nearly_markdown = [
            ".md.txt",
            ".markdown",
            ".mdc",
            ".instructions",
            ".prompt",
            ".agent",
        ]
        .iter()
        .any(|suffix| file_name.ends_with(suffix));
        match (self, claim) {
            (Self::Prompt, Some((Self::Prompt, _))) => Placement::Misplaced(
                Code::NestedPrompt,
                "prompts in subfolders are not loaded",
                Code::NestedPrompt.fix().to_owned(),
            ),
            (_, Some((kind, _))) => kind.belongs_elsewhere(),
            (Self::Skill, _)
                if is_nested
                    && file_name.to_lowercase().starts_with("skill")
                    && (markdown.is_some() || nearly_markdown) =>
            {
                rename(SKILL_FILE.to_owned())
            }
            _ if markdown.is_none() && !nearly_markdown => Placement::Unrelated,
            (Self::Skill, _) if !is_nested => {
                let name = if file_name == SKILL_FILE {
                    "NAME"
                } else {
                    stem
                };
                Placement::Misplaced(
                    Code::FlatSkill,
                    "a skill must be a folder that holds SKILL.md",
                    format!("move it to `skills/{name}/SKILL.md`"),
                )
            }
            (Self::Instruction, _) if file_name == MAIN_INSTRUCTIONS => Placement::Misplaced(
                Code::WrongFolder,
                "copilot-instructions.md is not read from inside instructions/",
                "move it up one folder, or rename it to `NAME.instructions.md`".to_owned(),
            ),
            (Self::Instruction, _) => rename(format!("{stem}.instructions.md")),
            (Self::Prompt | Self::Agent, _) if !is_nested => {
                rename(format!("{stem}.{}.md", self.noun()))
            }
            _ => Placement::Unrelated,
        }
    }

    /// For a file of this kind that is outside this kind's folders.
    pub fn belongs_elsewhere(self) -> Placement {
        Placement::Misplaced(
            Code::WrongFolder,
            "it is not in the folder for its kind, and is not loaded",
            format!("move it into `{}/`", self.folders()[0]),
        )
    }
}

/// Copilot CLI takes suffixes in any letter case.
fn without_suffix<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    (!stem.is_empty() && end.eq_ignore_ascii_case(suffix)).then_some(stem)
}
