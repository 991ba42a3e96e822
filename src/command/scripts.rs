//! The code that a line's scripts start in their turn, as `npm test` in a `check.sh` does.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use super::Place;
use super::dependencies::{is_packaged, is_run};
use super::expand::variables_in;
use super::files::{CommandFiles, NamedFile, Role};
use super::finder::Finder;
use super::search::first_word;
use super::started::Started;
use super::text_file::{Language, TextFile};
use super::tools::SCRIPT_SIZE_LIMIT;
use crate::sys::paths::with_slashes;

const FILE_LIMIT: usize = 512;
/// The ways in which a shell script writes its own path, and its own folder.
const PATH_VARIABLES: [&str; 3] = ["0", "BASH_SOURCE", "BASH_SOURCE[0]"];
const FOLDER_VARIABLES: [&str; 3] = ["0%/*", "BASH_SOURCE%/*", "BASH_SOURCE[0]%/*"];

/// Gives the value of a variable that a command inherits.
pub type Inherited<'a> = &'a dyn Fn(&str) -> Option<String>;

/// A script to read, and the folder that it runs in.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Run {
    script: PathBuf,
    cwd: PathBuf,
}

struct Search<'a> {
    place: &'a Place<'a>,
    inherited: Inherited<'a>,
    found: CommandFiles,
    waiting: VecDeque<Run>,
    /// The names of the scripts' shell functions, which hide programs of the same name.
    functions: HashSet<String>,
}

/// The files that `line` names, and the existing files that its scripts run, directly or through
/// further scripts. The same goes for its tools.
pub fn files_with_scripts(line: &str, place: &Place, inherited: Inherited) -> CommandFiles {
    let mut search = Search {
        place,
        inherited,
        found: CommandFiles::default(),
        waiting: VecDeque::new(),
        functions: HashSet::new(),
    };
    search.found = search.files_of(line, &[place.cwd.to_owned()], None);
    search.waiting = search.found.files.iter().filter_map(Run::of).collect();

    for code in std::mem::take(&mut search.found.inline_code) {
        search.read_inline(&code, place.cwd);
    }
    let mut seen = HashSet::new();
    while let Some(run) = search.waiting.pop_front() {
        if seen.insert(run.clone()) {
            search.found.runs_unknown_code |= seen.len() > FILE_LIMIT;
            search.read_script(&run);
        }
        if search.found.runs_unknown_code {
            break;
        }
    }
    let mut finder = Finder::new(place);
    let tools = &mut search.found.tools;
    tools.retain(|tool| !search.functions.contains(&tool.name) && tool.is_unread(&mut finder));
    search.found
}

impl Search<'_> {
    fn read_script(&mut self, run: &Run) {
        let Some((text, language)) = read(&run.script, self.place) else {
            return;
        };
        if text.len() > SCRIPT_SIZE_LIMIT {
            self.found.runs_unknown_code |= language == Language::Shell;
            return;
        }
        let text = TextFile::new("", &text, language, Some(&run.script));
        if language == Language::Code {
            return self.read_program(&text, &run.cwd);
        }
        self.functions
            .extend(text.code.lines().filter_map(function_defined_by));
        let folders = Vec::from_iter([run.cwd.clone()].into_iter().chain(text.folder()));
        for code in self.read_shell(&text.code, &folders, Some(&run.script)) {
            self.read_inline(&code, &run.cwd);
        }
    }

    fn read_inline(&mut self, code: &str, cwd: &Path) {
        self.read_program(&TextFile::new("", code, Language::Code, None), cwd);
    }

    fn read_program(&mut self, text: &TextFile, cwd: &Path) {
        let own_folder = Vec::from_iter(text.folder());
        let mut finder = Finder::new(self.place);
        let started = Started::by(text);
        let mut modules = Vec::new();
        for line in text.written_lines() {
            modules.extend(finder.imported_by(line, &own_folder));
        }
        for name in &started.own_modules {
            modules.extend(finder.module(name, &own_folder));
            modules.extend(finder.guesses(name, &own_folder));
        }
        for script in modules {
            let cwd = cwd.to_owned();
            self.waiting.push_back(Run { script, cwd });
        }
        self.found.runs_unknown_code |= started.loads_computed_module;
        let mut folders = [vec![cwd.to_owned()], own_folder].concat();
        if started.chooses_folder {
            folders.push(self.place.root.to_owned());
        }
        let earlier_tools = self.found.tools.len();
        for line in started.lines {
            let inline_code = self.read_shell(&line, &folders, text.file.as_deref());
            // Code in a string in a program is too deep to follow.
            self.found.runs_unknown_code |= !inline_code.is_empty();
        }
        for tool in &mut self.found.tools[earlier_tools..] {
            tool.runs_in_project |= started.chooses_folder;
        }
    }

    /// Adds what the shell text `code` runs, and returns the code that it gives to other interpreters.
    fn read_shell(
        &mut self,
        code: &str,
        folders: &[PathBuf],
        script: Option<&Path>,
    ) -> Vec<String> {
        let named = self.files_of(code, folders, script);
        self.found.runs_unknown_code |= named.runs_unknown_code;
        self.found.tools.extend(named.tools);
        for file in named.files {
            // Source among a script's arguments is what it checks, and not what it runs.
            if is_run(&file, false) && file.path.is_file() {
                self.waiting.extend(Run::of(&file));
                self.found.files.push(file);
            }
        }
        named.inline_code
    }

    fn files_of(&self, code: &str, folders: &[PathBuf], script: Option<&Path>) -> CommandFiles {
        let mut variables = self.place.variables.clone();
        variables.extend(script.map(own_variables).unwrap_or_default());
        for (name, has_default) in variables_in(code) {
            // The shell sets `PWD` and the arguments itself.
            if name == "PWD" || name.starts_with(|c: char| c.is_ascii_digit()) {
                continue;
            }
            if let Some(value) = (self.inherited)(name).or(has_default.then(String::new)) {
                variables.entry(name.to_owned()).or_insert(value);
            }
        }
        let place = Place {
            variables: &variables,
            fs: self.place.fs.clone(),
            ..*self.place
        };
        CommandFiles::in_folders(code, folders, &mut Finder::new(&place))
    }
}

/// `deny`, for `deny() {` and for `function deny {`.
fn function_defined_by(line: &str) -> Option<String> {
    let line = line.trim_start();
    if let Some(rest) = line.strip_prefix("function ") {
        return Some(first_word(rest.trim_start()).to_owned());
    }
    let name = first_word(line);
    let is_definition = line[name.len()..].trim_start().starts_with("()");
    is_definition.then(|| name.to_owned())
}

fn own_variables(script: &Path) -> BTreeMap<String, String> {
    let folder = script.parent().unwrap_or(script);
    let paths = PATH_VARIABLES.map(|name| (name.to_owned(), with_slashes(script)));
    let folders = FOLDER_VARIABLES.map(|name| (name.to_owned(), with_slashes(folder)));
    paths.into_iter().chain(folders).collect()
}

impl Run {
    fn of(file: &NamedFile) -> Option<Self> {
        let is_script = file.is_script() || file.role == Role::Loaded;
        (is_script && !is_packaged(&file.path)).then(|| Self {
            script: file.path.clone(),
            cwd: file.cwd.clone(),
        })
    }
}

fn read(script: &Path, place: &Place) -> Option<(String, Language)> {
    let text = place.fs.read(script).ok()?;
    let text = (!text.is_binary()).then(|| text.into_lf())?;
    let language = Language::by_extension(script).unwrap_or(Language::by_first_line(&text));
    (language != Language::Data).then_some((text, language))
}
