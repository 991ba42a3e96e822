//! The files and programs that a command line names.

use std::path::{Path, PathBuf};

use crate::text::summary;

#[derive(Debug, Default)]
pub struct CommandFiles {
    pub files: Vec<NamedFile>,
    /// The programs that are looked for on `PATH`.
    pub programs: Vec<NamedProgram>,
    /// Why it may run more than is listed, as the end of a sentence about the command.
    pub unresolved: Option<String>,
    /// Whether it runs code whose place is known only at run time, and may be in the project.
    pub runs_unknown_code: bool,
    /// The script that runs the unknown code. Only `files_with_scripts` sets it.
    pub unknown_code_in: Option<PathBuf>,
    /// A variable such as `PYTHONPATH` that makes an interpreter look for modules in the project.
    pub module_path_in_project: Option<String>,
    /// The programs that may be tools. `files_with_scripts` looks each one up on disk, and keeps only the
    /// real tools.
    pub tools: Vec<Tool>,
    /// The code that it gives to interpreters other than a shell, as `python3 -c` takes it.
    pub(super) inline_code: Vec<String>,
    /// The working folders in which Python looks for modules first, as it does for `python3 -c`.
    pub(super) python_folders: Vec<PathBuf>,
    /// The folders that it starts in or changes to, the latest first.
    pub(super) folders: Vec<PathBuf>,
}

#[derive(Debug)]
pub struct NamedFile {
    /// As it stands in the command, without quotes.
    pub word: String,
    /// Only a `Program` or a `Script` may be missing.
    pub path: PathBuf,
    pub role: Role,
    /// The folder that the command which names it runs in.
    pub(super) cwd: PathBuf,
    /// Whether the command is sure to need it. A later file may be made by an earlier step, or stand
    /// behind a test.
    pub is_required: bool,
    /// Its byte offset in the line, if it is the line's first program.
    pub leading_offset: Option<usize>,
}

#[derive(Debug)]
pub struct NamedProgram {
    pub name: String,
    pub is_required: bool,
}

/// An installed program or library whose code is not read, and which may run its config as code.
#[derive(Debug)]
pub struct Tool {
    pub name: String,
    pub(super) location: Location,
    pub(super) cwd: PathBuf,
    /// Whether the folder that it runs in may be in the project.
    pub runs_in_project: bool,
    /// The first of its arguments that `Place::project_path_in` takes for a path of the project.
    pub project_path: Option<String>,
    /// Whether an argument is known only at run time, and may be a path of the project.
    pub has_unknown_argument: bool,
}

#[derive(Debug)]
pub(super) enum Location {
    /// A program on `PATH`, behind a wrapper such as `command`.
    OnPath,
    /// A program on `PATH`, unless a shell function has its name.
    BareName,
    File(PathBuf),
    /// As in `python -m pylint`.
    Module,
    /// A script imports it.
    Library,
}

impl Tool {
    /// As part of a sentence about the command, such as "starts `gulp`".
    pub fn usage(&self) -> String {
        let verb = match self.location {
            Location::Library => "imports",
            _ => "starts",
        };
        format!("{verb} `{}`", summary(&self.name, 100))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// It is started by its path.
    Program,
    /// An interpreter is told to run it.
    Script,
    /// A runner such as `make` takes commands from it. The text is those that are asked for.
    Recipes(String),
    /// It is found by a name: a module, a package's program, or a program on the command's `PATH`.
    Loaded,
    /// It is code, and the command may load or run it.
    MaybeCode,
    Data,
}

impl CommandFiles {
    pub fn scripts(&self) -> impl Iterator<Item = &NamedFile> {
        self.files.iter().filter(|file| file.is_script())
    }
}

impl NamedFile {
    pub fn is_code(&self) -> bool {
        self.role != Role::Data
    }

    pub fn is_script(&self) -> bool {
        matches!(self.role, Role::Program | Role::Script)
    }

    /// Whether its path depends on the folder that the command runs in.
    pub fn is_relative(&self) -> bool {
        is_relative(&self.word)
    }
}

/// Whether the path that `word` names depends on the folder that the command runs in.
pub fn is_relative(word: &str) -> bool {
    !word.starts_with(['/', '~', '$']) && !Path::new(word).is_absolute()
}
