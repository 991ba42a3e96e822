//! The code that a line's scripts start in their turn, as `npm test` in a `check.sh` does.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use super::Place;
use super::dependencies::{is_packaged, is_run};
use super::expand::variables_in;
use super::files::{CommandFiles, Location, NamedFile, Role, Tool};
use super::finder::Finder;
use super::mentions::path_words;
use super::quote::quote_path;
use super::search::{around, first_word};
use super::started::Started;
use super::text_file::{Language, TextFile};
use super::tools::{Found, SCRIPT_SIZE_LIMIT, is_system_package};
use super::{libraries, python};
use crate::sys::paths::with_slashes;

const FILE_LIMIT: usize = 512;
/// A script's own modules are looked for in its folder, and in the two above that.
const MODULE_FOLDER_LEVELS: usize = 3;
/// Scripts usually add these subfolders to their search path.
const USUAL_MODULE_FOLDERS: [&str; 2] = ["lib", "utils"];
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
    /// Whether the script is started directly, so that its `#!` line picks the interpreter.
    is_program: bool,
}

struct Search<'a> {
    place: &'a Place<'a>,
    inherited: Inherited<'a>,
    found: CommandFiles,
    waiting: VecDeque<Run>,
    /// The names of the scripts' shell functions, which hide programs of the same name.
    functions: HashSet<String>,
    /// The possible tools that were not found on `PATH`.
    not_installed: Vec<Tool>,
    /// Whether a script may add to `PATH`, after which any name may be a tool.
    changes_path: bool,
    /// The possible tools that turned out to be the user's scripts.
    scripts: Vec<Tool>,
}

/// The files that `line` names, and the existing files that its scripts run, directly or through
/// further scripts. The result also has the tools that the line and those scripts start.
pub fn files_with_scripts(line: &str, place: &Place, inherited: Inherited) -> CommandFiles {
    let mut search = Search {
        place,
        inherited,
        found: CommandFiles::default(),
        waiting: VecDeque::new(),
        functions: HashSet::new(),
        not_installed: Vec::new(),
        changes_path: false,
        scripts: Vec::new(),
    };
    search.found = search.files_of(line, &[place.cwd.to_owned()], None);
    search.waiting = search.found.files.iter().filter_map(Run::of).collect();
    search.note_definitions(line);
    let candidates = std::mem::take(&mut search.found.tools);
    search.add_tools(candidates);

    for code in std::mem::take(&mut search.found.inline_code) {
        search.read_inline(&code, place.cwd);
    }
    let mut seen = HashSet::new();
    while !search.found.runs_unknown_code
        && let Some(run) = search.waiting.pop_front()
    {
        if seen.insert(run.clone()) {
            search.found.runs_unknown_code |= seen.len() > FILE_LIMIT;
            search.read_script(&run);
        }
        if search.found.runs_unknown_code {
            search.found.unknown_code_in = Some(run.script);
        }
    }
    let tools = &mut search.found.tools;
    if search.changes_path {
        tools.append(&mut search.not_installed);
    }
    tools.retain(|tool| {
        !matches!(tool.location, Location::BareName) || !search.functions.contains(&tool.name)
    });
    // A script may pass its own arguments on to any tool.
    for script in &search.scripts {
        for tool in tools.iter_mut() {
            tool.project_path = tool.project_path.take().or(script.project_path.clone());
            tool.has_unknown_argument |= script.has_unknown_argument;
        }
    }
    search.found
}

impl Search<'_> {
    fn add_tools(&mut self, candidates: Vec<Tool>) {
        let mut finder = Finder::new(self.place);
        for tool in candidates {
            match tool.look_up(&mut finder) {
                Found::Tool => self.found.tools.push(tool),
                Found::NotInstalled => self.not_installed.push(tool),
                Found::Script(script) => {
                    // A script that is named by its path is among the files already.
                    if !matches!(tool.location, Location::File(_)) {
                        self.waiting.push_back(Run {
                            script,
                            cwd: tool.cwd.clone(),
                            is_program: true,
                        });
                    }
                    self.scripts.push(tool);
                }
            }
        }
    }

    fn note_definitions(&mut self, code: &str) {
        self.functions
            .extend(code.lines().filter_map(function_defined_by));
        // A virtual environment's `activate` is not read.
        let assigns = around(code, "PATH").any(|(_, after)| after.starts_with(['=', '+']));
        self.changes_path |= assigns || code.contains("/activate");
    }

    fn read_script(&mut self, run: &Run) {
        let Some((text, language)) = read(&run.script, self.place) else {
            return;
        };
        if text.len() > SCRIPT_SIZE_LIMIT {
            self.found.runs_unknown_code |= language == Language::Shell;
            return;
        }
        let first_line = text.lines().next().unwrap_or_default();
        if let Some(starter) = first_line.strip_prefix("#!").filter(|_| run.is_program) {
            let line = format!("{starter} {}", quote_path(&run.script));
            let tools = self
                .files_of(&line, std::slice::from_ref(&run.cwd), None)
                .tools;
            self.add_tools(tools);
        }
        let text = TextFile::new("", &text, language, Some(&run.script));
        if language == Language::Code {
            return self.read_program(&text, &run.cwd);
        }
        self.note_definitions(&text.code);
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
        let module_folders = self.module_folders(text);
        let mut modules = Vec::new();
        for line in text.written_lines() {
            modules.extend(finder.imported_by(line, &module_folders));
        }
        for name in &started.own_modules {
            modules.extend(finder.module(name, &own_folder));
            modules.extend(finder.guesses(name, &own_folder));
        }
        for script in modules {
            let cwd = cwd.to_owned();
            self.waiting.push_back(Run {
                script,
                cwd,
                is_program: false,
            });
        }
        self.found.runs_unknown_code |= started.loads_computed_module;
        let mut folders = [vec![cwd.to_owned()], own_folder].concat();
        if started.chooses_folder {
            folders.push(self.place.root.to_owned());
        }
        let earlier_tools = self.found.tools.len();
        self.add_libraries(text, &module_folders, cwd);
        for line in started.lines {
            let inline_code = self.read_shell(&line, &folders, text.file.as_deref());
            // Code in a string in a program is too deep to follow.
            self.found.runs_unknown_code |= !inline_code.is_empty();
        }
        for tool in &mut self.found.tools[earlier_tools..] {
            tool.runs_in_project |= started.chooses_folder;
        }
    }

    fn add_libraries(&mut self, text: &TextFile, own_folders: &[PathBuf], cwd: &Path) {
        let mut finder = Finder::new(self.place);
        let is_own = |name: &str| {
            let mut found = Vec::new();
            for ending in ["", ".py", ".pm"] {
                found.extend(finder.guesses(&format!("{name}{ending}"), own_folders));
            }
            // A script that is named `pytest.py` still imports the real `pytest`, or fails.
            found.iter().any(|path| Some(path) != text.file.as_ref())
        };
        let mut names = libraries::unknown_imports(text, is_own);
        if text.file.is_none() {
            // `node -e` takes even a known-safe package from the working folder.
            let mut packages = libraries::quoted_libraries(text);
            packages.retain(|name| cwd.join("node_modules").join(name).exists());
            names.extend(packages);
        }
        for name in names {
            self.found.tools.push(Tool {
                name,
                location: Location::Library,
                cwd: cwd.to_owned(),
                runs_in_project: cwd.starts_with(self.place.root),
                project_path: None,
                has_unknown_argument: false,
            });
        }
    }

    /// Where a script's own modules may be. A module of a package imports from the folders above it.
    fn module_folders(&self, text: &TextFile) -> Vec<PathBuf> {
        let Some(own) = text.folder() else {
            return Vec::new();
        };
        let mut subfolders = BTreeSet::new();
        for line in text.written_lines() {
            if line.contains("sys.path") || line.starts_with("use lib") {
                subfolders.extend(path_words(line).flat_map(|word| word.rsplit('/').next()));
                subfolders.extend(USUAL_MODULE_FOLDERS);
            }
        }
        let mut folders = vec![own.clone()];
        for folder in own.ancestors().take(MODULE_FOLDER_LEVELS) {
            // The home folder holds clones of libraries too, and the project's files are not the script's.
            if self.place.home.starts_with(folder) || self.place.root.starts_with(folder) {
                break;
            }
            folders.push(folder.to_owned());
            folders.extend(
                subfolders
                    .iter()
                    .map(|name| folder.join(name))
                    .filter(|own| own.is_dir()),
            );
        }
        folders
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
        self.add_tools(named.tools);
        if named.module_path_in_project.is_some() {
            self.found.module_path_in_project = named.module_path_in_project;
        }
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
        let mut finder = Finder::new(&place);
        let mut named = CommandFiles::in_folders(code, folders, &mut finder);
        // The reader does not add these files, or an approval would cover a project's `types.py`.
        for folder in std::mem::take(&mut named.python_folders) {
            named
                .files
                .extend(python::shadowing_files(&mut finder, &folder));
        }
        named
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
        let is_installed = is_packaged(&file.path) || is_system_package(&file.path);
        (is_script && !is_installed).then(|| Self {
            script: file.path.clone(),
            cwd: file.cwd.clone(),
            is_program: file.role == Role::Program,
        })
    }
}

fn read(script: &Path, place: &Place) -> Option<(String, Language)> {
    let text = place.fs.read(script).ok()?;
    let text = (!text.is_binary()).then(|| text.into_lf())?;
    let language = Language::by_extension(script).unwrap_or(Language::by_first_line(&text));
    (language != Language::Data).then_some((text, language))
}
