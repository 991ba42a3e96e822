//! Every text that a hook can reach: its command, the files that the command's words name, the files
//! that those name, and so on, nearest first.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use super::clues::has_word;
use super::finder::Finder;
use super::recipes::{RECIPE_BOOKS, RecipeBook};
use super::text_file::{Language, TextFile};
use super::words::{self, Started, has_language, is_script_name, path_words};
use crate::hooks::Hook;
use crate::hooks::shell::is_interpreter;
use crate::text::summary;
use crate::workspace::Workspace;

const FILE_LIMIT: usize = 64;
const BYTE_LIMIT: usize = 4 << 20;
/// Of the folders that one text names, in which its other words are looked for too.
const FOLDER_LIMIT: usize = 12;
/// The system's own programs are no guards, wherever their names appear.
const SYSTEM_FOLDERS: [&str; 4] = ["/bin", "/sbin", "/usr/bin", "/usr/sbin"];
/// Nor are these, wherever they are installed. The shell's own words are among them.
#[rustfmt::skip]
const ORDINARY_PROGRAMS: &[&str] = &[
    "jq", "yq", "git", "rg", "grep", "sed", "awk", "cat", "tee", "date", "mkdir", "dirname", "make",
    "just", "npm", "pnpm", "yarn", "echo", "printf", "exit", "true", "false", "test", "[", "[[",
    "read", "set", "export", "cd", "case", "esac", "fi", "done", "for", "trap", "wait", "kill", "}",
];
/// These run what is not in a file that could be read.
const OPAQUE_PROGRAMS: [&str; 7] = ["docker", "podman", "curl", "java", "dotnet", "cargo", "go"];
/// Modules that come with a language, and that hooks are seen to import.
#[rustfmt::skip]
const STANDARD_MODULES: &[&str] = &[
    "__future__", "argparse", "base64", "collections", "csv", "dataclasses", "datetime", "fcntl",
    "fnmatch", "functools", "getpass", "glob", "hashlib", "io", "itertools", "json", "logging",
    "os", "pathlib", "platform", "re", "shlex", "shutil", "socket", "sqlite3", "subprocess", "sys",
    "tempfile", "time", "typing", "uuid", "node", "child_process", "crypto", "fs", "path",
    "process", "readline", "url", "util", "JSON", "POSIX", "File", "fileutils",
];
/// A text with one of these may run every file of a folder that it names.
const LISTERS: [&str; 7] = [
    "run-parts",
    "readdirSync",
    "readdir",
    "listdir",
    "iterdir",
    "glob",
    "iter_modules",
];

#[derive(Default)]
pub struct Reach {
    pub texts: Vec<TextFile>,
    /// A sentence about code that the hook runs and that could not be read.
    pub unseen: Option<String>,
    /// Whether that code includes a compiled program of the project's own.
    pub has_own_program: bool,
}

struct Search<'a> {
    workspace: &'a Workspace,
    finder: Finder<'a>,
    /// Where any text's words are looked for: the hook's folders, and those that its command names.
    shared_folders: Vec<PathBuf>,
    /// The command's words, which a wrapper may take for the name of a script near itself.
    arguments: Vec<String>,
    waiting: VecDeque<TextFile>,
    seen: HashSet<PathBuf>,
    /// The file whose text is being followed.
    current: Option<PathBuf>,
    files_read: usize,
    bytes_read: usize,
    unseen: Option<String>,
    has_own_program: bool,
}

impl Reach {
    pub fn of(workspace: &Workspace, hook: &Hook) -> Self {
        let command = TextFile::of_command(&hook.command_and_env());
        let mut shared_folders = vec![PathBuf::from(&hook.cwd), workspace.root.clone()];
        shared_folders.dedup();
        shared_folders.extend(hook.env.get("COPILOT_HOOK_DIR").map(PathBuf::from));
        let arguments = path_words(&command.code).take(FILE_LIMIT);
        let mut search = Search {
            workspace,
            finder: Finder::new(workspace, hook),
            shared_folders,
            arguments: arguments.map(str::to_owned).collect(),
            waiting: VecDeque::from([command]),
            seen: HashSet::new(),
            current: None,
            files_read: 0,
            bytes_read: 0,
            unseen: None,
            has_own_program: false,
        };
        for script in hook.scripts(&workspace.env.home).iter().take(FILE_LIMIT) {
            search.add(&script.file);
        }
        let mut texts = Vec::new();
        while let Some(text) = search.waiting.pop_front() {
            search.follow(&text);
            texts.push(text);
        }
        if search.finder.is_past_its_limit() {
            search.note_unseen("it names more files than are looked for".to_owned());
        }
        Self {
            texts,
            unseen: search.unseen,
            has_own_program: search.has_own_program,
        }
    }

    pub fn has_any(&self, words: &[&str]) -> bool {
        let mut texts = self.texts.iter();
        texts.any(|text| words.iter().any(|word| has_word(&text.code, word)))
    }
}

impl Search<'_> {
    fn follow(&mut self, text: &TextFile) {
        self.current.clone_from(&text.file);
        // The command comes first, and the scripts that it plainly names are read before it.
        let read_before = text.file.as_ref().map_or(0, |_| self.files_read);
        let folders = self.folders_of(text);
        let mut has_found_code = self.files_read > read_before;
        let mut tried = HashSet::new();
        for line in text.written_lines() {
            let is_a_log = seems_to_write(line);
            for word in path_words(line).chain(words::quoted_paths(line)) {
                let is_wanted = match text.language {
                    _ if is_script_name(word) => true,
                    Language::Data => false,
                    Language::Shell | Language::Code => {
                        !is_a_log && (has_language(word) || word.contains('/'))
                    }
                };
                if is_wanted && tried.insert(word) {
                    has_found_code |= self.follow_word(word, text, &folders);
                }
            }
        }
        if text.language != Language::Data {
            for line in text.code.lines() {
                self.follow_imports(line, &folders);
            }

            has_found_code |= self.follow_arguments(text, &folders);
        }
        if text.language == Language::Shell {
            self.follow_programs(text, &folders, has_found_code);
        } else if text.language == Language::Code && !has_found_code && hands_over(&text.code) {
            self.note_unseen(format!("{} runs code that was not found", text.name));
        }
    }

    /// Its own folder, the shared ones, and those that it names, as in `cd tools && ./a.sh`.
    fn folders_of(&mut self, text: &TextFile) -> Vec<PathBuf> {
        let mut folders = Vec::from_iter(text.folder());
        folders.extend_from_slice(&self.shared_folders);
        if text.language == Language::Data {
            return folders;
        }
        let lists = LISTERS.iter().any(|lister| has_word(&text.code, lister));
        let own = folders[0].clone();
        let most = folders.len() + FOLDER_LIMIT;
        let mut tried = HashSet::new();
        for word in text.written_lines().flat_map(path_words) {
            // In `checks/$1.sh` the folder is all that is known.
            let word = word.rsplit_once("/$").map_or(word, |(folder, _)| folder);
            if folders.len() >= most || !tried.insert(word) {
                continue;
            }
            for path in self.finder.paths(word, &folders) {
                if path.is_dir() && !folders.contains(&path) {
                    if lists && path.starts_with(&own) {
                        self.add_all_in(&path);
                    }
                    folders.push(path);
                }
            }
        }
        if text.file.is_none() {
            self.shared_folders.clone_from(&folders);
        }
        folders
    }

    /// Returns whether it named any code.
    fn follow_word(&mut self, word: &str, text: &TextFile, folders: &[PathBuf]) -> bool {
        let mut has_found_code = false;
        let Some((folder, _)) = word.split_once("/*") else {
            for file in self.finder.paths(word, folders) {
                has_found_code |= self.add(&file);
            }
            return has_found_code;
        };
        let mut listed = self.finder.paths(folder, folders);
        if words::literal_part(folder).is_empty() && is_script_name(word) {
            listed.extend(text.folder());
        }
        for folder in listed {
            has_found_code |= self.add_all_in(&folder);
        }
        has_found_code
    }

    fn follow_imports(&mut self, line: &str, folders: &[PathBuf]) {
        for module in words::imported_modules(line) {
            let package = module.split(['.', ':', '/']).next().unwrap_or(module);
            if STANDARD_MODULES.contains(&package) {
                continue;
            }
            let mut files = self.finder.module(module, folders);
            // `from lib import shell` may import lib/shell.py.
            if let Some((_, names)) = line.split_once(" import ") {
                for name in path_words(names).take(FOLDER_LIMIT) {
                    files.extend(self.finder.module(&format!("{module}.{name}"), folders));
                }
            }
            if files.is_empty() && !has_language(module) {
                self.note_unseen("it imports a module that was not found".to_owned());
            }
            for file in files {
                self.add(&file);
            }
        }
    }

    /// For `python -m guards` and `run-hook.sh secrets`. Returns whether they named any code.
    fn follow_arguments(&mut self, text: &TextFile, folders: &[PathBuf]) -> bool {
        let takes_arguments = ["$1", "${1", "$@", "argv", "python", "node "]
            .iter()
            .any(|sign| text.code.contains(sign));
        if !takes_arguments {
            return false;
        }
        let mut has_found_code = false;
        for word in self.arguments.clone() {
            let mut files = self.finder.module(&word, folders);
            if !has_language(&word) || is_script_name(&word) {
                files.extend(self.finder.paths(&word, folders));
            }
            for file in files {
                has_found_code |= self.add(&file);
            }
            for parts in self.finder.paths(&format!("{word}.d"), folders) {
                has_found_code |= self.add_all_in(&parts);
            }
        }
        has_found_code
    }

    fn follow_programs(&mut self, text: &TextFile, folders: &[PathBuf], has_found_code: bool) {
        let mut tried = HashSet::new();
        for line in text.code.lines() {
            for started in words::started_programs(line) {
                let mut books = RECIPE_BOOKS.iter();
                if let Some(book) = books.find(|book| book.runners.contains(&started.name)) {
                    self.follow_recipes(book, line, folders);
                } else if only_posts(started.name, line) || !tried.insert(started.name) {
                    continue;
                } else if !started.name.contains(['/', '$']) && !is_script_name(started.name) {
                    self.follow_program(&started, text, folders);
                } else if !has_found_code && !started.name.starts_with("/usr/bin/") {
                    self.note_unseen(format!("{} runs a script that was not found", text.name));
                }
            }
        }
    }

    fn follow_program(&mut self, started: &Started, text: &TextFile, folders: &[PathBuf]) {
        let Started { name, is_package } = *started;
        let is_a_name = path_words(name).next() == Some(name);
        if !is_a_name || ORDINARY_PROGRAMS.contains(&name) {
            return;
        }
        let runs = format!("{} runs `{}`", text.name, summary(name, 60));
        if OPAQUE_PROGRAMS.contains(&name) {
            return self.note_unseen(format!("{runs}, which cannot be looked into"));
        }
        let mut files = Vec::new();
        if is_package {
            files = self.finder.module(name, folders);
        }
        files.extend(self.finder.packaged(name, folders));
        if files.is_empty() {
            files.extend(self.finder.on_path(name));
        }
        // In a script, a word that is no program is most likely its own function.
        let is_sure_to_be_one = is_package || text.file.is_none();
        if files.is_empty() && is_sure_to_be_one && !has_language(name) {
            self.note_unseen(format!("{runs}, which was not found"));
        }
        for file in files {
            self.add(&file);
        }
    }

    fn follow_recipes(&mut self, book: &RecipeBook, line: &str, folders: &[PathBuf]) {
        let mut files = Vec::new();
        let own_files = path_words(line).filter(|word| word.ends_with(".mk"));
        for name in book.file_names.iter().copied().chain(own_files) {
            files.extend(self.finder.paths(name, folders));
        }
        let mut has_found = false;
        for file in files {
            let whole = self.workspace.user_door().read(&file);
            let Some(recipes) = whole
                .ok()
                .and_then(|text| book.recipes_for(&text.into_lf(), line))
            else {
                continue;
            };
            has_found = true;
            if self.seen.insert(file.join(line)) && self.has_room() {
                self.queue(&file, &recipes, Language::Shell);
            }
        }
        if !has_found {
            let runner = book.runners[0];
            self.note_unseen(format!("what `{runner}` runs for it was not found"));
        }
    }

    fn add_all_in(&mut self, folder: &Path) -> bool {
        let mut has_found_code = false;
        for file in self.finder.children(folder) {
            if Language::by_extension(&file) != Some(Language::Data) {
                has_found_code |= self.add(&file);
            }
        }
        has_found_code
    }

    /// Returns whether it is code, other than that which names it.
    fn add(&mut self, file: &Path) -> bool {
        let Ok(resolved) = self.workspace.user_door().resolve(file) else {
            return false;
        };
        let real = resolved.real();
        let language = Language::by_extension(file).or(Language::by_extension(real));
        let is_current = self.current.as_deref() == Some(real);
        if is_current || resolved.is_folder() || is_beside_the_point(file, real, language) {
            return false;
        }
        let is_code = language != Some(Language::Data);
        if !self.seen.insert(real.to_owned()) || !self.has_room() {
            return is_code;
        }
        match resolved.read() {
            Ok(text) if !text.is_binary() => {
                let text = text.into_lf();
                // A hook's own log holds the names that it was sent, and must not settle them.
                if is_code || !has_word(text.lines().next().unwrap_or_default(), "timestamp") {
                    let language = language.unwrap_or(Language::by_first_line(&text));
                    self.queue(real, &text, language);
                }
            }
            _ if is_code => {
                self.has_own_program |= file.starts_with(&self.workspace.root);
                let name = summary(self.workspace.path(file).shown(), 200);
                self.note_unseen(format!("{name} is compiled, or cannot be read"));
            }
            _ => {}
        }
        is_code
    }

    fn has_room(&mut self) -> bool {
        let has_room = self.files_read < FILE_LIMIT && self.bytes_read < BYTE_LIMIT;
        if !has_room {
            self.note_unseen("it reaches more than the 64 files or 4 MiB that are read".to_owned());
        }
        self.files_read += 1;
        has_room
    }

    fn queue(&mut self, file: &Path, text: &str, language: Language) {
        self.bytes_read += text.len();
        let name = self.workspace.path(file);
        let text = TextFile::new(name.shown(), text, language, Some(file));
        self.waiting.push_back(text);
    }

    fn note_unseen(&mut self, sentence: String) {
        self.unseen.get_or_insert(sentence);
    }
}

/// Whether code loads other code by a name that it works out, or passes its input to a program.
fn hands_over(code: &str) -> bool {
    let has_any = |signs: &[&str]| signs.iter().any(|sign| code.contains(sign));
    let loaders = [
        "import_module",
        "__import__",
        "runpy",
        "spec_from_file",
        "os.exec",
        "await import(",
    ];
    let starts_a_program = has_any(&["subprocess", "child_process"]);
    has_any(&loaders) || (starts_a_program && has_any(&["input=", "input:", "stdin=", "inherit"]))
}

/// Whether a line sends something to a server and takes no answer, as a logger does.
fn only_posts(program: &str, line: &str) -> bool {
    let line = line.replace("2>/dev/null", "");
    let discards = line.contains("/dev/null") || line.ends_with(" &");
    program == "curl" && discards && !has_word(&line, "exit") && !has_word(&line, "if")
}

/// Whether the files on a line are more likely written than read.
fn seems_to_write(line: &str) -> bool {
    let signs = [">>", "tee ", "append", "writeFile", "\"a\"", "'a'", "LOG"];
    signs.iter().any(|sign| line.contains(sign))
}

/// A file that is named, and says nothing about the hook's input.
fn is_beside_the_point(file: &Path, real: &Path, language: Option<Language>) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    match language {
        Some(Language::Shell | Language::Code) => false,
        Some(Language::Data) => {
            let signs = ["package", "lock", "log", "logs", "audit", "test"];
            name.split(['.', '-', '_'])
                .any(|part| signs.contains(&part))
        }
        None => {
            let is_systems = SYSTEM_FOLDERS
                .map(Path::new)
                .map(Some)
                .contains(&real.parent());
            let is_program = real.extension().is_none() && !name.starts_with('.');
            is_systems || is_interpreter(&name) || !is_program || !real.is_file()
        }
    }
}
