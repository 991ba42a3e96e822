//! Finding the files and programs that a command line names, one command after another.

mod project;

use std::path::{Path, PathBuf};

use super::Place;
use super::expand::{UNKNOWN, default_of};
use super::files::{CommandFiles, NamedFile, NamedProgram, Role, is_relative};
use super::finder::Finder;
use super::invocation::{
    CONFIG_FOLDER_OPTIONS, Code, Invocation, NESTING_LIMIT, folder_option, option_value,
};
use super::lexer::{SimpleCommand, Word, parse};
use super::mentions::{imported_modules, is_script_name, path_words};
use super::python;
use super::recipes::{RecipeFile, main_of_package};
use super::search::first_word;
use super::subcommands::INNER_TEXT_LIMIT;
use super::variables::Variables;
use crate::path::normalize;
use crate::sys::files::is_program;
use crate::sys::paths::with_slashes;
use crate::sys::{SYSTEM, System};
use crate::text::summary;

/// These programs run none of the files that they are given, so a guard may name a script as its
/// pattern.
#[rustfmt::skip]
const INERT_PROGRAMS: [&str; 24] = [
    "grep", "egrep", "rg", "echo", "printf", "jq", "test", "[", "[[", "tee", "case", "git", "ls",
    "wc", "touch", "mkdir", "cat", "dirname", "basename", "rm", "tail", "head", "which", "pgrep",
];
/// After these commands, the next one is still sure to run.
const PREPARATIONS: [&str; 3] = ["cd", "set", "export"];
#[rustfmt::skip]
const BUILT_INS: &[&str] = &[
    ":", ".", "[", "[[", "break", "case", "cd", "command", "continue", "declare", "echo", "eval",
    "exec", "exit", "export", "false", "for", "function", "getopts", "hash", "kill", "let", "local", "mapfile",
    "popd", "printf", "pushd", "pwd", "read", "readarray", "readonly", "return", "set", "shift",
    "shopt", "source", "test", "trap", "true", "type", "ulimit", "umask", "unset", "wait",
];
/// What an interpreter adds to a script's name, as in `node server`.
#[rustfmt::skip]
const SCRIPT_ENDINGS: [&str; 6] = [".js", ".cjs", ".mjs", ".ts", "/index.js", "/__main__.py"];
const WINDOWS_ENDINGS: [&str; 4] = [".ps1", ".exe", ".bat", ".cmd"];
const COMPILED_ENDINGS: [&str; 4] = ["jar", "java", "dll", "wasm"];
/// The commands after these run on another machine, or in a container.
const REMOTE_RUNNERS: [&str; 5] = ["docker", "podman", "kubectl", "ssh", "wsl"];
/// These serve `module:object`.
const PYTHON_SERVERS: [&str; 3] = ["uvicorn", "gunicorn", "hypercorn"];
/// How many of an unknown program's arguments may start a command.
const WRAPPER_WORD_LIMIT: usize = 8;
const FOLDER_LIMIT: usize = 16;

impl CommandFiles {
    pub fn of(line: &str, place: &Place) -> Self {
        Self::in_folders(line, &[place.cwd.to_owned()], &mut Finder::new(place))
    }

    /// A relative path starts at the first of `folders` that has it.
    pub(super) fn in_folders(line: &str, folders: &[PathBuf], finder: &mut Finder) -> Self {
        let place = finder.place;
        let mut variables = place.variables.clone();
        for (name, folder) in [
            ("HOME", place.home),
            ("USERPROFILE", place.home),
            ("PWD", place.cwd),
        ] {
            let value = with_slashes(folder);
            variables.entry(name.to_owned()).or_insert(value);
        }
        let mut reader = Reader {
            finder,
            variables: Variables::new(variables),
            found: Self::default(),
            is_certain: true,
            is_folder_unknown: false,
            may_have_stayed: false,
            depth: 0,
            inner_bytes: 0,
        };
        reader.found.folders = folders.to_vec();
        // A variable can name code too, as `BASH_ENV` and `NODE_OPTIONS` do.
        for (name, value) in place.variables {
            reader.add_mentions(value);
            reader.note_loading_variable(name, value);
        }
        reader.read_line(line);
        reader.is_certain = false;
        for possible in reader.variables.take_possible_lines() {
            reader.read_inner_line(&possible);
        }
        reader.found
    }
}

struct Reader<'a, 'p> {
    finder: &'a mut Finder<'p>,
    variables: Variables,
    found: CommandFiles,
    /// Whether the command that is being read is sure to run.
    is_certain: bool,
    /// Whether a `cd` has led to a folder that is known only at run time.
    is_folder_unknown: bool,
    /// Whether a `cd` out of the project may not have run.
    may_have_stayed: bool,
    /// How many `bash -c` it is inside.
    depth: usize,
    inner_bytes: usize,
}

impl Reader<'_, '_> {
    fn read_line(&mut self, text: &str) {
        let line = parse(text);
        if line.is_incomplete {
            self.give_up("cannot be parsed");
        }
        let runs_output = line.commands.iter().any(runs_its_input);
        let mut is_certain = self.is_certain && !line.has_fallback && !line.is_incomplete;
        let mut is_first = self.depth == 0;
        // The folders outside each open subshell, which a `cd` inside it does not change.
        let mut outer_folders = Vec::new();
        let mut follows_pipe = false;
        for command in &line.commands {
            if self.finder.is_past_its_limit() {
                return self.give_up("names more files than are looked for");
            }
            if let Some(folders) = outer_folders.get(command.depth) {
                self.found.folders = self.behind(Vec::clone(folders));
            }
            outer_folders.resize(command.depth, self.found.folders.clone());
            let is_nested = command.is_substituted || command.follows_keyword;
            self.is_certain = is_certain && !is_nested;
            for assignment in &command.assignments {
                self.assign(&assignment.text);
            }
            // In `(( $n > 1 ))`, `$n` is a number and not a program.
            let first = command.words.first();
            if command.is_arithmetic && first.is_some_and(|word| word.text.contains('$')) {
                continue;
            }
            let filled = self.variables.fill_program(command);
            let command = filled.as_ref().unwrap_or(command);
            let Some(invocation) = Invocation::of(command) else {
                continue;
            };
            self.found.runs_unknown_code |= follows_pipe && interprets_stdin(command);
            follows_pipe = command.is_piped;
            self.read_command(command, &invocation, is_first && !is_nested, runs_output);
            if !command.is_substituted {
                is_first &= is_nested;
                is_certain &= self.is_certain
                    && (PREPARATIONS.contains(&invocation.name()) || command.is_piped);
            }
        }
    }

    /// `folders`, and then the others that the line has been in.
    fn behind(&self, mut folders: Vec<PathBuf>) -> Vec<PathBuf> {
        for folder in &self.found.folders {
            if !folders.contains(folder) && folders.len() < FOLDER_LIMIT {
                folders.push(folder.clone());
            }
        }
        folders
    }

    /// `runs_output` is whether the line runs what its commands print.
    fn read_command(
        &mut self,
        command: &SimpleCommand,
        invocation: &Invocation,
        is_first: bool,
        runs_output: bool,
    ) {
        let name = invocation.name();
        for word in invocation.prefix {
            self.assign(&word.text);
        }
        match (name, invocation.args.last()) {
            ("cd", Some(folder)) if folder.text == "-" => return self.go_back(),
            ("popd", _) => return self.go_back(),
            ("cd" | "pushd", Some(folder)) => return self.change_folder(&folder.text),
            ("export" | "local" | "readonly" | "declare", _) => {
                for arg in invocation.args {
                    self.assign(&arg.text);
                }
                return;
            }
            _ => self.variables.bind(invocation),
        }
        let recipe_file = RecipeFile::run_by(invocation);
        let own_folder = folder_option(invocation.prefix)
            .or(recipe_file.and_then(|_| folder_option(invocation.args)))
            .map(|folder| self.found.folders[0].join(self.expand(folder)));
        let mut outer_folders = own_folder
            .map(|folder| std::mem::replace(&mut self.found.folders, vec![normalize(&folder)]));
        if let Some(recipe_file) = recipe_file {
            self.add_recipes(recipe_file, invocation);
        }
        if option_value(invocation.prefix, &CONFIG_FOLDER_OPTIONS).is_some()
            && let Some(folders) = outer_folders.take()
        {
            self.found.folders = folders;
        }

        let leads = is_first && invocation.prefix.is_empty();
        self.add_program(invocation, leads);
        if let Some(code) = invocation.code() {
            self.add_code(code, invocation, command);
        } else if recipe_file.is_none() {
            self.add_wrapped(invocation, command);
        }
        if !command.is_arithmetic {
            self.add_tool(command, invocation);
        }
        self.add_arguments(command, invocation, runs_output);

        if let Some(folders) = outer_folders {
            self.found.folders = folders;
        }
    }

    fn assign(&mut self, word: &str) {
        if let Some(value) = self.variables.assign(word) {
            self.add_mentions(&value);
            self.note_loading_variable(first_word(word), &value);
        }
    }

    /// The earlier folders stay as a fallback, since `cd` may fail.
    fn change_folder(&mut self, word: &str) {
        let path = self.expand(word);
        let found = self.matches(&format!("{path}/."));
        self.is_certain &= !path.contains(UNKNOWN) && !found.is_empty();
        self.is_folder_unknown |= self.may_lead_into_project(&path);
        self.may_have_stayed |= !self.is_certain && self.is_in_project(".");
        self.found.folders = self.behind(found);
    }

    fn go_back(&mut self) {
        if self.found.folders.len() > 1 {
            self.found.folders.swap(0, 1);
        }
    }

    /// An unknown program may be a wrapper, as in `op run -- npm start` and `flock lock make`.
    fn add_wrapped(&mut self, outer: &Invocation, command: &SimpleCommand) {
        let name = outer.name();
        let is_installed = !outer.program.text.contains('/') && !BUILT_INS.contains(&name);
        if !is_installed || INERT_PROGRAMS.contains(&name) || REMOTE_RUNNERS.contains(&name) {
            return;
        }
        let was_certain = std::mem::replace(&mut self.is_certain, false);
        for start in 0..outer.args.len().min(WRAPPER_WORD_LIMIT) {
            if let Some((module, _)) = outer.args[start].text.split_once(':')
                && PYTHON_SERVERS.contains(&name)
            {
                self.add_module(module, true);
            }
            let Some(inner) = Invocation::of_words(&outer.args[start..]) else {
                continue;
            };
            if let Some(kind) = RecipeFile::run_by(&inner) {
                self.add_recipes(kind, &inner);
            } else if let Some(code) = inner.code().filter(|_| inner.name() != ".") {
                self.add_code(code, &inner, command);
                break;
            }
        }
        self.is_certain = was_certain;
    }

    fn add_program(&mut self, invocation: &Invocation, leads: bool) {
        let Word { text, start } = invocation.program;
        let path = self.expand(text);
        let is_package = invocation.launcher.is_some() && !path.starts_with(['.', '/']);
        if let Some(first) = invocation.prefix.first() {
            self.add_installed(&first.text, self.is_certain);
        }
        if invocation.launcher.is_some() && (is_script_name(&path) || path == ".") {
            self.add_script(text, Role::Script, None);
        } else if is_package {
            let name = path.rsplit('/').next().unwrap_or(&path);
            let name = name.split('@').next().unwrap_or(name);
            match self.finder.packaged(name, &self.found.folders) {
                Some(file) => self.add(text, file, Role::Loaded),
                None => self.add_installed(name, false),
            }
        } else if path.contains(['/', UNKNOWN]) {
            self.add_script(text, Role::Program, leads.then_some(*start));
        } else {
            self.add_installed(&path, self.is_certain);
        }
    }

    /// A bare name, which a `PATH` that the command sets may lead to a file of the project.
    fn add_installed(&mut self, name: &str, is_required: bool) {
        if BUILT_INS.contains(&name) || name.contains(['/', UNKNOWN]) {
            return;
        }
        let own_path = self.variables.get("PATH").unwrap_or_default().to_owned();
        for folder in folders_in(&own_path) {
            let path = with_slashes(&folder.join(name));
            if let Some(file) = self.matches(&path).pop() {
                return self.add(name, file, Role::Loaded);
            }
        }
        self.found.programs.push(NamedProgram {
            name: name.to_owned(),
            is_required: is_required && own_path.is_empty(),
        });
    }

    fn add_code(&mut self, code: Code, invocation: &Invocation, command: &SimpleCommand) {
        let is_python = invocation.is_python();
        if is_python && python::imports_from_working_folder(invocation, &code) {
            self.found
                .python_folders
                .push(self.found.folders[0].clone());
        }
        match code {
            Code::Script(word) => self.add_script(&word.text, Role::Script, None),
            Code::Module(name) => self.add_module(name, is_python),
            Code::ShellText(text) => self.read_inner_line(&text),
            Code::OtherText(text) => self.read_other_code(text, is_python),
            Code::Stdin { is_shell } => {
                for file in &command.input_files {
                    self.add_script(&file.text, Role::Script, None);
                }
                match &command.input_text {
                    Some(text) if is_shell => self.read_inner_line(text),
                    Some(text) => self.read_other_code(text, is_python),
                    None => {}
                }
            }
        }
    }

    fn read_inner_line(&mut self, text: &str) {
        self.inner_bytes += text.len();
        if self.depth == NESTING_LIMIT || self.inner_bytes > INNER_TEXT_LIMIT {
            return self.give_up("cannot be parsed");
        }
        let outer_folders = self.found.folders.clone();
        self.depth += 1;
        self.read_line(text);
        self.depth -= 1;
        self.found.folders = self.behind(outer_folders);
    }

    fn read_other_code(&mut self, code: &str, is_python: bool) {
        for module in code.lines().flat_map(imported_modules) {
            self.add_module(module, is_python);
        }
        self.add_mentions(code);
        self.found.runs_unknown_code |= self.expand(code.trim()) == UNKNOWN.to_string();
        self.found.inline_code.push(code.to_owned());
    }

    /// Only Python looks for a bare name in the working directory.
    fn add_module(&mut self, name: &str, is_python: bool) {
        if !is_python && !name.contains('/') {
            return;
        }
        if !is_python && is_script_name(name) {
            for file in self.matches(name) {
                self.add(name, file, Role::Loaded);
            }
        }
        let mut folders = self.found.folders.clone();
        if let Some(more) = self.variables.get("PYTHONPATH") {
            folders.extend(
                folders_in(more)
                    .into_iter()
                    .map(|more| self.finder.place.cwd.join(more)),
            );
        }
        for file in self.finder.module(name, &folders) {
            if is_python == file.extension().is_some_and(|ending| ending == "py") {
                self.add(name, file, Role::Loaded);
            }
        }
    }

    fn add_script(&mut self, word: &str, role: Role, leading_offset: Option<usize>) {
        let path = self.expand(word);
        let is_exact = !path.contains([UNKNOWN, '*']) && !path.starts_with("<(");
        let mut files = Vec::new();
        // A word that is only a variable could be any file of the folder.
        if path.contains(|c| c != UNKNOWN) {
            files = self.script_files(&path, &role);
        } else if let Some(default) = default_of(word) {
            files = self.script_files(&self.expand(default), &role);
        }
        self.found.runs_unknown_code |= path.starts_with("<(")
            || self.may_lead_into_project(&path)
            || (self.is_folder_unknown && is_relative(&path));
        if files.is_empty() && is_exact && (path.contains('/') || is_script_name(&path)) {
            files.push(normalize(&self.found.folders[0].join(&path)));
        } else if files.is_empty() {
            self.note_unresolved(format!("runs `{}`, which was not found", summary(word, 60)));
        }
        for path in files {
            self.found.files.push(NamedFile {
                word: word.to_owned(),
                path,
                role: role.clone(),
                cwd: self.found.folders[0].clone(),
                is_required: self.is_certain && is_exact,
                leading_offset: leading_offset.filter(|_| is_exact),
            });
        }
    }

    /// The file at `path`, or else those that the system or an interpreter would take for it.
    fn script_files(&mut self, path: &str, role: &Role) -> Vec<PathBuf> {
        let mut candidates = vec![path.to_owned()];
        if *role == Role::Script {
            for package in self.matches(&format!("{path}/package.json")) {
                let main = main_of_package(&self.finder.place.fs, &package);
                candidates.extend(main.map(|main| format!("{path}/{main}")));
            }
            candidates.extend(SCRIPT_ENDINGS.map(|ending| format!("{path}{ending}")));
        } else if SYSTEM == System::Windows {
            candidates.extend(WINDOWS_ENDINGS.map(|ending| format!("{path}{ending}")));
        }
        for candidate in candidates {
            let mut files = self.matches(&candidate);
            files.retain(|file| file.is_file());
            if !files.is_empty() {
                return files;
            }
        }
        Vec::new()
    }

    fn add_recipes(&mut self, kind: &RecipeFile, invocation: &Invocation) {
        self.found.runs_unknown_code |= self.is_folder_unknown;
        let own_file = option_value(invocation.args, kind.file_options);
        let mut folders = self.found.folders.clone();
        // Some runners look in the folders above too.
        let above = self.found.folders[0].ancestors().skip(1);
        let in_project = above.take_while(|folder| folder.starts_with(self.finder.place.root));
        folders.extend(in_project.map(Path::to_owned));
        let targets: Vec<&str> = invocation
            .args
            .iter()
            .map(|arg| arg.text.as_str())
            .collect();
        for name in own_file
            .as_ref()
            .map_or(kind.file_names, std::slice::from_ref)
        {
            let path = self.expand(name);
            for file in self.finder.matches(&path, &folders) {
                let recipes = kind.recipes_for(self.finder, &file, &targets);
                self.add(name, file, Role::Recipes(recipes));
            }
        }
    }

    fn add_arguments(
        &mut self,
        command: &SimpleCommand,
        invocation: &Invocation,
        runs_output: bool,
    ) {
        let name = invocation.name();
        let is_inert = INERT_PROGRAMS.contains(&name);
        let mut previous = "";
        let words = invocation.prefix.iter().chain(invocation.args);
        for Word { text, .. } in words.chain(&command.input_files) {
            if runs_output && matches!(name, "echo" | "printf") {
                self.read_inner_line(text);
            }
            let value = text.split_once('=').map_or(&**text, |(_, value)| value);
            let mut path = self.expand(value);
            if name == "run-parts" {
                path.push_str("/*");
            }
            // As in `awk -f rules`, `node -r ./hook` and `rg --pre ./filter`.
            let follows_code_option = previous == "--pre"
                || (!is_inert && matches!(previous, "-f" | "-r" | "--require" | "--import"));
            let mut files = Vec::new();
            if !path.contains(|c| !matches!(c, UNKNOWN | '*')) {
                // It could be any file. `node -r "$x"` would load it, and `cp -r "$x"` would not.
                self.found.runs_unknown_code |= follows_code_option && invocation.code().is_some();
            } else if follows_code_option {
                files = self.script_files(&path, &Role::Script);
            } else if !path.starts_with('-') {
                files = self.matches(&path);
            }
            for file in files.into_iter().filter(|file| file.is_file()) {
                let is_code =
                    runs_output || follows_code_option || (!is_inert && looks_like_code(&file));
                let role = match is_code {
                    true if follows_code_option && invocation.code().is_some() => Role::Loaded,
                    true => Role::MaybeCode,
                    false => Role::Data,
                };
                self.add(value, file, role);
            }
            previous = text;
        }
    }

    /// Adds the scripts that a variable's value, or code in another language, mentions.
    fn add_mentions(&mut self, text: &str) {
        for word in path_words(text) {
            if !is_script_name(word) && !word.starts_with("./") {
                continue;
            }
            let path = self.expand(word);
            for file in self.script_files(&path, &Role::Script) {
                if looks_like_code(&file) {
                    self.add(word, file, Role::MaybeCode);
                }
            }
        }
    }

    fn add(&mut self, word: &str, path: PathBuf, role: Role) {
        let mut known = self.found.files.iter();
        let is_known = known.any(|file| file.path == path && file.is_code());
        if is_known && !matches!(role, Role::Recipes(_)) {
            return;
        }
        self.found.files.push(NamedFile {
            word: word.to_owned(),
            path,
            role,
            cwd: self.found.folders[0].clone(),
            is_required: false,
            leading_offset: None,
        });
    }

    fn expand(&self, word: &str) -> String {
        self.variables.expand(word)
    }

    fn matches(&mut self, path: &str) -> Vec<PathBuf> {
        self.finder.matches(path, &self.found.folders)
    }

    fn give_up(&mut self, why: &str) {
        self.found.runs_unknown_code = true;
        self.note_unresolved(why.to_owned());
    }

    fn note_unresolved(&mut self, why: String) {
        self.found.unresolved.get_or_insert(why);
    }
}

/// The folders of a list such as `PATH`. bash separates them with `:` on Windows too.
fn folders_in(list: &str) -> Vec<PathBuf> {
    let mut folders = Vec::from_iter(std::env::split_paths(list));
    if SYSTEM == System::Windows {
        folders.extend(list.split(':').map(PathBuf::from));
    }
    folders.retain(|_| !list.is_empty());
    folders
}

fn looks_like_code(file: &Path) -> bool {
    match file.extension().and_then(|ending| ending.to_str()) {
        Some(ending) => {
            is_script_name(&file.to_string_lossy()) || COMPILED_ENDINGS.contains(&ending)
        }
        None => is_script_name(&file.to_string_lossy()) || is_program(file),
    }
}

/// As in `cat check | bash` and `eval "$(cat check)"`.
fn runs_its_input(command: &SimpleCommand) -> bool {
    match Invocation::of(command).and_then(|invocation| invocation.code()) {
        Some(Code::Stdin { .. }) => interprets_stdin(command),
        Some(Code::ShellText(text)) => text.starts_with("$(") || text.starts_with('`'),
        Some(Code::Script(word)) => word.text.starts_with("<("),
        _ => command
            .words
            .first()
            .is_some_and(|word| word.text == "xargs"),
    }
}

/// Whether the command is an interpreter whose code is written nowhere in the command itself.
fn interprets_stdin(command: &SimpleCommand) -> bool {
    let code = Invocation::of(command).and_then(|invocation| invocation.code());
    matches!(code, Some(Code::Stdin { .. }))
        && command.input_text.is_none()
        && command.input_files.is_empty()
}
