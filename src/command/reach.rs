//! Every text that a command can reach: the line itself, the files that it names, the files that
//! those name, and so on, nearest first.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use super::Place;
use super::files::{CommandFiles, Role};
use super::finder::Finder;
use super::invocation::is_interpreter;
use super::mentions::{self, LISTERS, has_language, is_script_name, path_words};
use super::search::has_word;
use super::text_file::{Language, TextFile};
use crate::path::FilePath;
use crate::text::summary;

const FILE_LIMIT: usize = 64;
const BYTE_LIMIT: usize = 4 << 20;
/// Of the folders that one text names, in which its other words are looked for too.
const FOLDER_LIMIT: usize = 12;
/// The system's own programs are not read, wherever their names appear.
const SYSTEM_FOLDERS: [&str; 4] = ["/bin", "/sbin", "/usr/bin", "/usr/sbin"];
/// Nor are these, wherever they are installed.
#[rustfmt::skip]
const ORDINARY_PROGRAMS: &[&str] = &[
    "jq", "yq", "git", "rg", "grep", "sed", "awk", "cat", "tee", "date", "mkdir", "dirname", "make",
    "just", "npm", "npx", "pnpm", "yarn", "uv", "uvx", "curl", "docker", "env", "timeout",
];

#[derive(Default)]
pub struct Reach {
    pub texts: Vec<TextFile>,
    /// A sentence about code that the command runs and that could not be read.
    pub unread: Option<String>,
}

struct Search<'a> {
    finder: Finder<'a>,
    /// Where any text's words are looked for: the command's own folders, and those that it names.
    shared_folders: Vec<PathBuf>,
    /// The words of the command and its recipes. A wrapper may take one for the name of a script.
    arguments: Vec<String>,
    waiting: VecDeque<TextFile>,
    seen: HashSet<PathBuf>,
    bytes_read: usize,
    unread: Option<String>,
}

impl Reach {
    pub fn of(line: &str, place: &Place) -> Self {
        let mut search = Search {
            finder: Finder::new(place),
            shared_folders: Vec::new(),
            arguments: Vec::new(),
            waiting: VecDeque::new(),
            seen: HashSet::new(),
            bytes_read: 0,
            unread: None,
        };
        let named = CommandFiles::in_folders(line, &[place.cwd.to_owned()], &mut search.finder);
        search.unread = named
            .unresolved
            .as_ref()
            .map(|why| format!("the command {why}"));
        search.shared_folders.clone_from(&named.folders);
        search.shared_folders.push(place.root.to_owned());
        search.shared_folders.dedup();

        let mut text = line.to_owned();
        for value in place.variables.values() {
            if !Path::new(value).is_absolute() || !Path::new(value).is_dir() {
                text += &format!("\n{value}");
            } else if !search.shared_folders.contains(&value.into()) {
                search.shared_folders.push(value.into());
            }
        }
        search.add_arguments(&text);
        search.waiting.push_back(TextFile::of_command(&text));
        search.add_named(named);

        let mut texts = Vec::new();
        while let Some(text) = search.waiting.pop_front() {
            search.follow(&text);
            texts.push(text);
        }
        if search.finder.is_past_its_limit() {
            search.note_unread("it names more files than are looked for".to_owned());
        }
        Self {
            texts,
            unread: search.unread,
        }
    }

    pub fn has_any(&self, words: &[&str]) -> bool {
        let mut texts = self.texts.iter();
        texts.any(|text| words.iter().any(|word| has_word(&text.code, word)))
    }
}

impl Search<'_> {
    fn follow(&mut self, text: &TextFile) {
        let folders = self.folders_of(text);
        if text.language == Language::Shell && text.file.is_some() {
            let mut named = CommandFiles::in_folders(&text.code, &folders, &mut self.finder);
            // A script's other arguments are the files that it works on.
            named.files.retain(|file| file.is_code());
            self.add_named(named);
        }
        let mut tried = HashSet::new();
        for line in text.written_lines() {
            let may_read_files = text.language != Language::Data && !seems_to_write(line);
            for word in path_words(line).chain(mentions::quoted_paths(line)) {
                let is_a_path = has_language(word) || word.contains('/');
                if (is_script_name(word) || (may_read_files && is_a_path)) && tried.insert(word) {
                    self.follow_word(word, text, &folders);
                }
            }
        }
        if text.language != Language::Data {
            for line in text.code.lines() {
                for file in self.finder.imported_by(line, &folders) {
                    self.add(&file);
                }
            }
            self.follow_arguments(text, &folders);
        }
    }

    fn add_named(&mut self, named: CommandFiles) {
        for file in named.files {
            match &file.role {
                Role::Recipes(recipes) => {
                    if self.seen.insert(file.path.join(recipes)) && self.has_room() {
                        self.add_arguments(recipes);
                        self.queue(&file.path, recipes, Language::Shell);
                    }
                }
                Role::Data => {}
                Role::Program | Role::Script | Role::Loaded | Role::MaybeCode => {
                    self.add(&file.path)
                }
            }
        }
        let names = named.programs.iter().map(|program| program.name.as_str());
        let mut tried = HashSet::new();
        for name in names.filter(|name| tried.insert(*name)) {
            if !ORDINARY_PROGRAMS.contains(&name)
                && !is_interpreter(name)
                && let Some(file) = self.finder.on_path(name)
            {
                self.add(&file);
            }
        }
    }

    fn add_arguments(&mut self, text: &str) {
        let room = FILE_LIMIT.saturating_sub(self.arguments.len());
        self.arguments
            .extend(path_words(text).take(room).map(str::to_owned));
    }

    /// The text's own folder, the shared ones, and those that it names.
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
            for path in self.finder.guesses(word, &folders) {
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

    fn follow_word(&mut self, word: &str, text: &TextFile, folders: &[PathBuf]) {
        let Some((folder, _)) = word.split_once("/*") else {
            for file in self.finder.guesses(word, folders) {
                self.add(&file);
            }
            return;
        };
        let mut listed = self.finder.guesses(folder, folders);
        if mentions::literal_part(folder).is_empty() && is_script_name(word) {
            listed.extend(text.folder());
        }
        for folder in listed {
            self.add_all_in(&folder);
        }
    }

    /// For `run-hook.sh secrets`, which runs `secrets.sh` or each file of `secrets.d`.
    fn follow_arguments(&mut self, text: &TextFile, folders: &[PathBuf]) {
        let signs = ["$1", "${1", "$@", "argv"];
        if !signs.iter().any(|sign| text.code.contains(sign)) {
            return;
        }
        for word in self.arguments.clone() {
            let mut files = self.finder.module(&word, folders);
            if !has_language(&word) || is_script_name(&word) {
                files.extend(self.finder.guesses(&word, folders));
            }
            for file in files {
                self.add(&file);
            }
            for parts in self.finder.guesses(&format!("{word}.d"), folders) {
                self.add_all_in(&parts);
            }
        }
    }

    fn add_all_in(&mut self, folder: &Path) {
        for file in self.finder.children(folder) {
            if Language::by_extension(&file) != Some(Language::Data) {
                self.add(&file);
            }
        }
    }

    fn add(&mut self, file: &Path) {
        let Ok(resolved) = self.finder.place.fs.resolve(file) else {
            return;
        };
        let real = resolved.real();
        let language = Language::by_extension(file).or(Language::by_extension(real));
        if resolved.is_folder() || is_irrelevant(file, real, language) {
            return;
        }
        if !self.seen.insert(real.to_owned()) || !self.has_room() {
            return;
        }
        let is_code = language != Some(Language::Data);
        match resolved.read() {
            Ok(text) if !text.is_binary() => {
                let text = text.into_lf();
                // A hook's own log holds the input that it was sent, which says nothing of its code.
                if is_code || !has_word(text.lines().next().unwrap_or_default(), "timestamp") {
                    let language = language.unwrap_or(Language::by_first_line(&text));
                    self.queue(real, &text, language);
                }
            }
            _ if is_code => {
                let name = summary(&self.shown(file), 200);
                self.note_unread(format!("{name} is compiled, or cannot be read"));
            }
            _ => {}
        }
    }

    fn has_room(&mut self) -> bool {
        let has_room = self.seen.len() <= FILE_LIMIT && self.bytes_read < BYTE_LIMIT;
        if !has_room {
            self.note_unread("it reaches more than the 64 files or 4 MiB that are read".to_owned());
        }
        has_room
    }

    fn queue(&mut self, file: &Path, text: &str, language: Language) {
        self.bytes_read += text.len();
        let text = TextFile::new(&self.shown(file), text, language, Some(file));
        self.waiting.push_back(text);
    }

    fn shown(&self, file: &Path) -> String {
        let place = self.finder.place;
        FilePath::new(file.to_owned(), place.root, place.home).to_string()
    }

    fn note_unread(&mut self, sentence: String) {
        self.unread.get_or_insert(sentence);
    }
}

/// Whether the files on a line are more likely written than read.
fn seems_to_write(line: &str) -> bool {
    let signs = [">>", "tee ", "append", "writeFile", "\"a\"", "'a'", "LOG"];
    signs.iter().any(|sign| line.contains(sign))
}

/// Whether a file that is named is neither the command's own code nor its rules.
fn is_irrelevant(file: &Path, real: &Path, language: Option<Language>) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    match language {
        Some(Language::Shell | Language::Code) => false,
        Some(Language::Data) => {
            let signs = ["package", "lock", "log", "logs", "audit", "test"];
            name.split(['.', '-', '_'])
                .any(|part| signs.contains(&part))
        }
        None => {
            let mut system_folders = SYSTEM_FOLDERS.iter().map(Path::new);
            let is_systems = system_folders.any(|folder| real.parent() == Some(folder));
            let is_program = real.extension().is_none() && !name.starts_with('.');
            is_systems || is_interpreter(&name) || !is_program || !real.is_file()
        }
    }
}
