//! Reading a command line: which programs it starts, and which files it reaches. Nothing is run, and
//! nothing here knows of hooks or MCP servers.
//!
//! | File | Job |
//! |---|---|
//! | `lexer` | Splits a line into simple commands and words, as bash does |
//! | `invocation` | Finds a simple command's program behind its wrappers, and what that program runs |
//! | `reader/` | Finds the files that a line names, following `cd` and variables |
//! | `files` | The reader's result: those files, and how the line uses each |
//! | `variables` | Keeps the line's variables, and the commands that they hold |
//! | `expand`, `finder` | Turn a word into paths |
//! | `recipes` | The files that `npm run`, `make` and the like run without naming them |
//! | `python` | The files that take the place of Python's own modules |
//! | `reach` | Follows those files to the scripts, modules and data that they name |
//! | `dependencies` | The narrower list of files that an approval covers |
//! | `scripts`, `started/`, `powershell` | The code that those scripts start in their turn |
//! | `tools`, `libraries` | The installed programs and libraries, whose code is not read |
//! | `project_paths` | Tells which arguments are paths of the project |
//! | `text_file`, `tokens`, `mentions`, `search` | Read code of any language as plain text |
//! | `subcommands` | Lists a line's commands, for rules that judge each one |
//! | `secrets` | Finds the values that a message must not repeat |
//! | `quote` | Writes words for a shell |

mod dependencies;
mod expand;
mod files;
mod finder;
mod invocation;
mod lexer;
mod libraries;
mod mentions;
mod powershell;
mod project_paths;
mod python;
mod quote;
mod reach;
mod reader;
mod recipes;
mod scripts;
pub mod search;
mod secrets;
mod started;
mod subcommands;
mod text_file;
mod tokens;
mod tools;
mod variables;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use dependencies::{Command, Dependencies, Kind as CommandKind, Scanner, is_data_file};
pub use files::{CommandFiles, NamedFile, Role, Tool, is_relative};
pub use project_paths::split_option;
pub use quote::{join_quoted, quote, quote_path, replace_word};
pub use reach::Reach;
pub use scripts::files_with_scripts;
pub use secrets::{Secrets, is_secret_name};
pub use subcommands::{Subcommand, Subcommands};
pub use text_file::{Language, TextFile};

use crate::disk::ScopedFs;
use crate::sys::paths::with_slashes;

/// Where a command runs.
pub struct Place<'a> {
    pub cwd: &'a Path,
    /// The project's root. A path that starts with an unknown variable is looked for there too.
    pub root: &'a Path,
    pub home: &'a Path,
    /// The variables that are added to the command's environment.
    pub variables: &'a BTreeMap<String, String>,
    pub fs: ScopedFs,
}

impl Place<'_> {
    /// The files that a shell word names from each of `folders`, with `~`, `$HOME` and `*` filled in.
    /// Without a wildcard, a file need not exist.
    pub fn paths_of_word(&self, word: &str, folders: &[PathBuf]) -> Vec<PathBuf> {
        let home = BTreeMap::from([("HOME".to_owned(), with_slashes(self.home))]);
        let path = expand::expand(word, &home);
        let mut paths = Vec::new();
        if path.contains(|c| c != expand::UNKNOWN) && path.contains(['*', expand::UNKNOWN]) {
            paths = finder::Finder::new(self).matches(&path, folders);
        }
        if !path.contains(expand::UNKNOWN) {
            paths.extend(folders.iter().map(|folder| folder.join(&path)));
        }
        paths
    }
}
