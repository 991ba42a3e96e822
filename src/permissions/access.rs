//! What a tool call does, in the terms that rules have.

use std::path::{Path, PathBuf};

use crate::command::{Subcommand, Subcommands};
use crate::sys::paths::with_slashes;
use crate::tools::{Ability, View, meanings};
use crate::workspace::Workspace;

/// These programs read the files that they are given.
#[rustfmt::skip]
const READERS: [&str; 10] = [
    "cat", "head", "tail", "sed", "awk", "grep", "rg", "less", "more", "base64",
];
const FETCHERS: [&str; 2] = ["curl", "wget"];
/// A line with more is not searched for further files and addresses.
const ACCESS_LIMIT: usize = 2000;

pub enum Access {
    /// The call itself, which a bare tool name matches.
    Call,
    /// A whole shell line.
    Line {
        text: String,
        is_incomplete: bool,
    },
    /// One command of a shell line.
    Command(String),
    File {
        path: PathBuf,
        is_write: bool,
        by_shell: bool,
    },
    Url {
        url: String,
        by_shell: bool,
    },
}

impl Access {
    pub fn all_of(workspace: &Workspace, view: &View) -> Vec<Self> {
        let mut accesses = vec![Self::Call];
        let Some(tool) = view.tool else {
            return accesses;
        };
        match tool.ability {
            Ability::Shell => accesses.extend(of_shell_call(workspace, view)),
            Ability::Fetch => accesses.extend(view.args["url"].as_str().map(|url| Self::Url {
                url: url.to_owned(),
                by_shell: false,
            })),
            Ability::Read | Ability::Edit | Ability::Search => {
                let mut paths = view.paths();
                // A search for `.env` in a folder reads that file.
                if let Some(name) = view.args["glob"].as_str() {
                    paths.push(paths.first().unwrap_or(&workspace.start).join(name));
                }
                accesses.extend(paths.into_iter().map(|path| Self::File {
                    path,
                    is_write: tool.ability == Ability::Edit,
                    by_shell: false,
                }));
            }
            _ => {}
        }
        accesses
    }
}

fn of_shell_call(workspace: &Workspace, view: &View) -> Vec<Access> {
    let line = view.args["command"].as_str().unwrap_or_default();
    let subcommands = Subcommands::of(line);
    let mut accesses = vec![Access::Line {
        text: line.trim().to_owned(),
        is_incomplete: subcommands.is_incomplete,
    }];
    let mut folder = workspace.absolute(view.args["workdir"].as_str().unwrap_or("."));
    for command in subcommands.all {
        if accesses.len() < ACCESS_LIMIT {
            accesses.extend(files_and_urls(workspace, &command, &folder));
        }
        if let ("cd", Some(to)) = (command.program.as_str(), command.args.last()) {
            folder = folder.join(workspace.env.with_home(to));
        }
        accesses.extend(command.spellings.into_iter().map(Access::Command));
    }
    accesses
}

fn files_and_urls(workspace: &Workspace, command: &Subcommand, folder: &Path) -> Vec<Access> {
    let program = command.program.as_str();
    let operands = command.args.iter().filter(|arg| !arg.starts_with('-'));
    let operands: Vec<&String> = operands.take(ACCESS_LIMIT).collect();
    let edits_in_place = program == "sed" && command.args.iter().any(|arg| arg.starts_with("-i"));
    let mut read = Vec::from_iter(&command.input_files);
    let mut written = Vec::from_iter(&command.output_files);
    if READERS.contains(&program) {
        read.extend(&operands);
    }
    if program == "tee" || edits_in_place {
        written.extend(&operands);
    }
    let mut accesses = Vec::new();
    for (words, is_write) in [(read, false), (written, true)] {
        for word in words {
            let file = folder.join(workspace.env.with_home(&word.replace("$HOME/", "~/")));
            // A word that names no file is a pattern, as in `grep .env .gitignore`.
            if !is_write && !file.exists() {
                continue;
            }
            for path in meanings(workspace, None, &with_slashes(&file)) {
                accesses.push(Access::File {
                    path,
                    is_write,
                    by_shell: true,
                });
            }
        }
    }
    if FETCHERS.contains(&program) {
        accesses.extend(operands.into_iter().map(|url| Access::Url {
            url: url.clone(),
            by_shell: true,
        }));
    }
    accesses
}
