//! The files that decide what a command does: the code that it runs, and the data beside that code.
//!
//! `Reach` follows every file that a text might name. This list is narrower, because an edit to one
//! of its files stops the command until the user approves it.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Place;
use super::files::{CommandFiles, NamedFile, Role};
use super::finder::Finder;
use super::invocation::is_interpreter;
use super::mentions::{LISTERS, is_script_name, literal_part, path_words, quoted_paths};
use super::search::has_word;
use super::text_file::{Language, TextFile};
use crate::sys::files::is_program;
use crate::text::sha256_hex;

const FILE_LIMIT: usize = 500;
/// A larger file is a bundle or a program. It counts, and is not searched for more files.
const SEARCHED_FILE_LIMIT: usize = 1 << 20;
/// The most text that one `Scanner` searches.
const SEARCHED_TOTAL_LIMIT: usize = 16 << 20;
const SUBFOLDER_LIMIT: usize = 12;
/// Installed packages count by their entry file alone.
const PACKAGE_FOLDERS: [&str; 3] = ["node_modules", ".venv", "site-packages"];
/// A file in one of these languages is a program's rules, and never a project's source.
const RULE_EXTENSIONS: [&str; 4] = ["jq", "awk", "sed", "rego"];
/// A file with one of these extensions, or in a folder `logs`, is written by a hook and never read.
const OUTPUT_EXTENSIONS: [&str; 5] = ["log", "lock", "pid", "tmp", "pyc"];
/// Code with one of these may start the scripts that it names.
const STARTERS: [&str; 6] = ["exec", "spawn", "subprocess", "system", "open3", "Popen"];

/// The SHA-256 of each file.
pub type Dependencies = BTreeMap<PathBuf, String>;

/// What a command is for, which decides how far its files are followed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    /// It also depends on the data beside its scripts.
    Guard,
    /// A source file among its arguments is one that it checks, and no part of it.
    OtherHook,
    /// No data counts.
    CodeOnly,
}

pub struct Command<'a> {
    pub line: &'a str,
    pub kind: Kind,
    pub place: &'a Place<'a>,
    /// The file that the command is written in, which is not one of its dependencies.
    pub own_file: &'a Path,
}

/// Lists dependencies, and reads a file that several commands share only once.
#[derive(Default)]
pub struct Scanner {
    contents: HashMap<PathBuf, Option<Rc<Content>>>,
    links: HashMap<LinksKey, Rc<Links>>,
    searched_bytes: usize,
    outputs: Vec<PathBuf>,
    /// The text behind each digest, where there is one.
    pub texts: HashMap<String, Rc<str>>,
}

struct Content {
    digest: String,
    text: Option<Rc<str>>,
}

/// A file, and all that decides where its words lead.
type LinksKey = (PathBuf, Kind, PathBuf, BTreeMap<String, String>);

/// What one text leads to.
#[derive(Default)]
struct Links {
    files: Vec<PathBuf>,
    /// The part of a `package.json` or a Makefile that it runs.
    recipes: Vec<(PathBuf, String)>,
}

impl Scanner {
    /// `outputs` are never listed.
    pub fn without(outputs: &[String]) -> Self {
        Self {
            outputs: outputs.iter().map(PathBuf::from).collect(),
            ..Self::default()
        }
    }

    pub fn dependencies(&mut self, command: &Command) -> Dependencies {
        let mut found = Dependencies::new();
        let mut recipes: BTreeMap<PathBuf, String> = BTreeMap::new();
        let line = TextFile::of_command(command.line);
        let mut waiting = VecDeque::from([Rc::new(Links::of(&line, command))]);
        while let Some(links) = waiting.pop_front() {
            for (file, text) in &links.recipes {
                let all = recipes.entry(file.clone()).or_default();
                if !all.contains(text) && self.may_search(text) {
                    all.push_str(text);
                    let text = TextFile::new("", text, Language::Shell, Some(file));
                    waiting.push_back(Rc::new(Links::of(&text, command)));
                }
            }
            for file in &links.files {
                if found.len() < FILE_LIMIT
                    && !found.contains_key(file)
                    && file != command.own_file
                    && !self.outputs.contains(file)
                    && let Some(content) = self.content(file, command)
                {
                    found.insert(file.clone(), content.digest.clone());
                    waiting.extend(self.links(file, &content, command));
                }
            }
        }
        for (file, text) in recipes {
            let digest = sha256_hex(&text);
            self.texts.insert(digest.clone(), text.into());
            found.entry(file).or_insert(digest);
        }
        found
    }

    /// `None` for what is no file, and for the programs that are installed on the machine.
    fn content(&mut self, file: &Path, command: &Command) -> Option<Rc<Content>> {
        let resolved = command.place.fs.resolve(file).ok()?;
        let real = resolved.real();
        let is_own = real.starts_with(command.place.root)
            || command
                .own_file
                .parent()
                .is_some_and(|own| real.starts_with(own));
        if !is_own && (is_packaged(real) || is_interpreter(&real.to_string_lossy())) {
            return None;
        }
        let content = self.contents.entry(real.to_owned()).or_insert_with(|| {
            let text = resolved.read().ok().filter(|text| !text.is_binary());
            if text.is_none() && !is_own {
                return None;
            }
            let digest = resolved.digest().ok()?;
            let text: Option<Rc<str>> = text.map(|text| text.into_lf().into());
            self.texts
                .extend(text.clone().map(|text| (digest.clone(), text)));
            Some(Rc::new(Content { digest, text }))
        });
        content.clone()
    }

    fn links(&mut self, file: &Path, content: &Content, command: &Command) -> Option<Rc<Links>> {
        let text = content.text.as_ref()?;
        let language = match (Language::by_extension(file), file.extension()) {
            (Some(language), _) => language,
            (None, None) => Language::by_first_line(text),
            (None, Some(_)) => Language::Data,
        };
        let runs_tests = command.kind == Kind::OtherHook && is_test(file, command.place.root);
        if language == Language::Data || is_packaged(file) || runs_tests {
            return None;
        }
        let place = command.place;
        let (cwd, variables) = (place.cwd.to_owned(), place.variables.clone());
        let key = (file.to_owned(), command.kind, cwd, variables);
        if !self.links.contains_key(&key) && self.may_search(text) {
            let text = TextFile::new("", text, language, Some(file));
            self.links
                .insert(key.clone(), Rc::new(Links::of(&text, command)));
        }
        self.links.get(&key).cloned()
    }

    fn may_search(&mut self, text: &str) -> bool {
        if text.len() > SEARCHED_FILE_LIMIT {
            return false;
        }
        self.searched_bytes += text.len();
        self.searched_bytes <= SEARCHED_TOTAL_LIMIT
    }
}

impl Links {
    fn of(text: &TextFile, command: &Command) -> Self {
        let place = command.place;
        let mut finder = Finder::new(place);
        let mut folders = Vec::from_iter(text.folder());
        folders.extend([place.cwd, place.root].map(Path::to_owned));
        folders.dedup();

        let mut links = Self::default();
        if text.language == Language::Shell {
            links.add_commands(text, command, &folders, &mut finder);
        } else {
            links.add_imports(text, &folders, &mut finder);
        }
        if text.file.is_some() {
            let is_manifest = |file: &Path| file.ends_with("package.json");
            links
                .files
                .retain(|file| !is_test(file, place.root) && !is_manifest(file));
        }
        if command.kind != Kind::CodeOnly {
            links.add_data(text, command, folders, &mut finder);
        }
        links
    }

    fn add_commands(
        &mut self,
        text: &TextFile,
        command: &Command,
        folders: &[PathBuf],
        finder: &mut Finder,
    ) {
        let is_line = text.file.is_none();
        // A script's relative path may start at the working directory or, after a `cd` that cannot be
        // followed, at the script's own folder.
        let starts = if is_line { &folders[..1] } else { folders };
        for start in starts {
            let named = CommandFiles::in_folders(&text.code, std::slice::from_ref(start), finder);
            // An unknown program may be an interpreter, as in `"$PYTHON" check.py`.
            let takes_source =
                named.runs_unknown_code || (is_line && command.kind != Kind::OtherHook);
            for file in named.files {
                match file.role {
                    Role::MaybeCode if is_test(&file.path, command.place.root) => {}
                    Role::Recipes(recipes) => self.recipes.push((file.path, recipes)),
                    _ if is_run(&file, takes_source) => self.files.push(file.path),
                    _ => {}
                }
            }
        }
    }

    fn add_imports(&mut self, text: &TextFile, folders: &[PathBuf], finder: &mut Finder) {
        let mut folders = folders.to_vec();
        // A formatter spreads an import or a call over several lines.
        let code = text.code.replace("(\n", "(").replace(",\n", ", ");
        for line in code.lines() {
            if line.contains("sys.path") {
                let named = Vec::from_iter(
                    path_words(line).flat_map(|word| finder.guesses(word, &folders)),
                );
                folders.extend(
                    named
                        .into_iter()
                        .filter(|path| path.is_dir())
                        .take(SUBFOLDER_LIMIT),
                );
            }
            self.files.extend(finder.imported_by(line, &folders));
        }
        // Python runs a package's `__init__.py` before any of its modules.
        if let Some(file) = text
            .file
            .as_ref()
            .filter(|file| file.extension().is_some_and(|own| own == "py"))
        {
            let packages = file
                .ancestors()
                .skip(1)
                .map(|folder| folder.join("__init__.py"));
            self.files.extend(packages.take_while(|init| init.exists()));
        }
        if STARTERS.iter().any(|starter| code.contains(starter)) {
            let words = text.written_lines().flat_map(path_words);
            for word in words.filter(|word| is_script_name(word)) {
                self.files.extend(finder.guesses(word, &folders));
            }
        }
    }

    /// Adds the files that `text` names in the hook's own folders, and the data that a guard names
    /// beside its script.
    fn add_data(
        &mut self,
        text: &TextFile,
        command: &Command,
        mut folders: Vec<PathBuf>,
        finder: &mut Finder,
    ) {
        let own_folders = hooks_folders(text, command);
        let beside = text
            .folder()
            .filter(|own| command.kind == Kind::Guard && is_apart(own, command.place));
        let is_own = |path: &Path| {
            let is_inside = |folder: &PathBuf| path.starts_with(folder) && path != folder;
            let is_data = Language::by_extension(path) == Some(Language::Data)
                && !path.ends_with("package.json");
            !is_named_as_output(path)
                && (own_folders.iter().any(is_inside)
                    || (beside.iter().any(is_inside) && (is_data || path.is_dir())))
        };
        folders.extend_from_slice(&own_folders);
        let most_folders = folders.len() + SUBFOLDER_LIMIT;
        let lists = LISTERS.iter().any(|lister| has_word(&text.code, lister));
        let mut words = Vec::new();
        for line in text.written_lines() {
            for (index, mut piece) in line.split(">>").enumerate() {
                // A logger may append in the background, where its write cannot be seen.
                if index > 0 && command.kind != Kind::Guard {
                    piece = piece.trim_start().split_once(' ').unwrap_or_default().1;
                }
                words.extend(path_words(piece).chain(quoted_paths(piece)));
            }
        }
        if text.file.is_none() {
            words.extend(command.place.variables.values().map(String::as_str));
        }
        let mut tried = HashSet::new();
        for word in words.into_iter().filter(|word| tried.insert(*word)) {
            let mut paths = finder.guesses(word, &folders);
            if word.contains("/*") && !word.contains("**") {
                paths = finder.matches(literal_part(word), &folders);
            }
            for path in paths.into_iter().filter(|path| is_own(path)) {
                if !path.is_dir() {
                    self.files.push(path);
                } else if folders.len() < most_folders {
                    if lists {
                        self.files.extend(
                            finder
                                .children(&path)
                                .into_iter()
                                .filter(|child| is_own(child)),
                        );
                    }
                    folders.push(path);
                }
            }
        }
    }
}

/// Whether a dependency is no code, so that a hook may write it.
pub fn is_data_file(file: &Path) -> bool {
    let language = Language::by_extension(file);
    language == Some(Language::Data) || (language.is_none() && !is_program(file))
}

/// A background process may write such a file after its hook has ended.
fn is_named_as_output(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_in_logs =
        path.ends_with("logs") || path.parent().is_some_and(|folder| folder.ends_with("logs"));
    is_in_logs || OUTPUT_EXTENSIONS.iter().any(|known| extension == *known)
}

/// Whether `folder` holds neither the whole project nor the home folder.
fn is_apart(folder: &Path, place: &Place) -> bool {
    !place.root.starts_with(folder) && !place.home.starts_with(folder)
}

/// The `hooks` folders that hold the hook's file or `text`.
fn hooks_folders(text: &TextFile, command: &Command) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for file in text.file.as_deref().into_iter().chain([command.own_file]) {
        let mut above = file
            .ancestors()
            .take_while(|folder| is_apart(folder, command.place));
        let is_hooks = |folder: &&Path| {
            let name = folder.file_name().unwrap_or_default();
            name.eq_ignore_ascii_case("hooks")
        };
        folders.extend(above.find(is_hooks).map(Path::to_owned));
    }
    // Claude keeps its hooks' files in a folder beside its settings.
    let beside = command.own_file.with_file_name("hooks");
    folders.extend(beside.is_dir().then_some(beside));
    folders
}

/// `takes_source` is whether an argument in a language such as Python counts as code that is run.
pub(super) fn is_run(file: &NamedFile, takes_source: bool) -> bool {
    let extension = file.path.extension();
    if extension.is_some_and(|own| RULE_EXTENSIONS.iter().any(|rules| own == *rules)) {
        return true;
    }
    match (&file.role, Language::by_extension(&file.path)) {
        (Role::Data, _) => false,
        (Role::MaybeCode, Some(Language::Code)) => takes_source,
        (Role::MaybeCode, Some(language)) => language == Language::Shell,
        (Role::MaybeCode, None) => takes_source || is_program(&file.path),
        _ => true,
    }
}

pub(super) fn is_packaged(file: &Path) -> bool {
    let mut parts = file.iter();
    parts.any(|part| PACKAGE_FOLDERS.iter().any(|folder| part == *folder))
}

/// A test imports the source that it tests. Shell scripts and files in a `hooks` folder never count.
fn is_test(file: &Path, root: &Path) -> bool {
    let relative = file.strip_prefix(root).unwrap_or(Path::new(""));
    let relative = relative.to_string_lossy();
    let mut parts = relative.split(['/', '\\', '.', '-', '_']);
    Language::by_extension(file) == Some(Language::Code)
        && !relative.contains("hooks")
        && parts.any(|part| ["test", "tests", "spec"].contains(&part))
}
