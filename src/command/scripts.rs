//! The code that a line's scripts start in their turn, as `npm test` in a `check.sh` does.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use super::Place;
use super::dependencies::{STARTERS, is_packaged, is_run};
use super::files::{CommandFiles, NamedFile, Role};
use super::finder::Finder;
use super::search::window_at_start;
use super::text_file::{Language, TextFile};

const FILE_LIMIT: usize = 64;
/// A larger file is a bundle or a program.
const SIZE_LIMIT: usize = 1 << 20;

/// A script to read, and the folder that it runs in.
struct Run {
    script: PathBuf,
    cwd: PathBuf,
}

/// The existing files that the scripts of `named` run, directly or through further scripts.
pub fn run_by_scripts(named: &CommandFiles, place: &Place) -> Vec<NamedFile> {
    let mut waiting = VecDeque::from_iter(named.files.iter().filter_map(Run::of));
    let mut seen = HashSet::new();
    let mut found = Vec::new();
    while let Some(run) = waiting.pop_front() {
        if seen.len() == FILE_LIMIT || !seen.insert(run.script.clone()) {
            continue;
        }
        let Some(text) = read(&run.script, place) else {
            continue;
        };
        let mut finder = Finder::new(place);
        let own_folder = Vec::from_iter(text.folder());
        let mut lines = vec![text.code.clone()];
        if text.language == Language::Code {
            lines = started_commands(&text);
            for line in text.written_lines() {
                for script in finder.imported_by(line, &own_folder) {
                    let cwd = run.cwd.clone();
                    waiting.push_back(Run { script, cwd });
                }
            }
        }
        let folders = [vec![run.cwd], own_folder].concat();
        for line in lines {
            for file in CommandFiles::in_folders(&line, &folders, &mut finder).files {
                // Source among a script's arguments is what it checks, and not what it runs.
                if is_run(&file, false) && file.path.is_file() {
                    waiting.extend(Run::of(&file));
                    found.push(file);
                }
            }
        }
    }
    found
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

fn read(script: &Path, place: &Place) -> Option<TextFile> {
    let text = place.fs.read(script).ok()?;
    let text = (!text.is_binary()).then(|| text.into_lf())?;
    let language = Language::by_extension(script).unwrap_or(Language::by_first_line(&text));
    let is_searched = language != Language::Data && text.len() <= SIZE_LIMIT;
    is_searched.then(|| TextFile::new("", &text, language, Some(script)))
}

/// `npm test`, for `execSync("npm test")` and for `subprocess.run(["npm", "test"])`.
fn started_commands(text: &TextFile) -> Vec<String> {
    let code = Vec::from_iter(text.written_lines()).join(" ");
    let mut commands = Vec::new();
    for (at, _) in STARTERS.iter().flat_map(|word| code.match_indices(word)) {
        let Some((callee, arguments)) = window_at_start(&code[at..]).split_once('(') else {
            continue;
        };
        if !callee.contains(' ') {
            let arguments = arguments.split(')').next().unwrap_or_default();
            let strings = arguments.split(['"', '\'', '`']).skip(1).step_by(2);
            commands.push(Vec::from_iter(strings).join(" "));
        }
    }
    commands
}
