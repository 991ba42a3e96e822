//! The code that a line's scripts start in their turn, as `npm test` in a `check.sh` does.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use super::Place;
use super::dependencies::{is_packaged, is_run};
use super::files::{CommandFiles, NamedFile, Role};
use super::finder::Finder;
use super::started::Started;
use super::text_file::{Language, TextFile};

const FILE_LIMIT: usize = 512;
/// A larger file in another language than the shell's is a bundle, and is not searched.
const SIZE_LIMIT: usize = 1 << 20;

/// A script to read, and the folder that it runs in.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Run {
    script: PathBuf,
    cwd: PathBuf,
}

/// Adds the existing files that the scripts of `named` run, directly or through further scripts.
pub fn add_run_by_scripts(named: &mut CommandFiles, place: &Place) {
    let mut waiting = VecDeque::from_iter(named.files.iter().filter_map(Run::of));
    let mut seen = HashSet::new();
    while let Some(run) = waiting.pop_front() {
        if !seen.insert(run.clone()) {
            continue;
        }
        let Some((text, language)) = read(&run.script, place) else {
            continue;
        };
        if text.len() > SIZE_LIMIT && language == Language::Code {
            continue;
        }
        if text.len() > SIZE_LIMIT || seen.len() > FILE_LIMIT {
            named.runs_unknown_code = true;
            return;
        }
        let text = TextFile::new("", &text, language, Some(&run.script));
        let mut finder = Finder::new(place);
        let own_folder = Vec::from_iter(text.folder());
        let started = Started::by(&text);
        if text.language == Language::Code {
            for line in text.written_lines() {
                for script in finder.imported_by(line, &own_folder) {
                    let cwd = run.cwd.clone();
                    waiting.push_back(Run { script, cwd });
                }
            }
        }
        let mut folders = [vec![run.cwd], own_folder].concat();
        if started.chooses_folder {
            folders.push(place.root.to_owned());
        }
        for line in started.lines {
            for file in CommandFiles::in_folders(&line, &folders, &mut finder).files {
                // Source among a script's arguments is what it checks, and not what it runs.
                if is_run(&file, false) && file.path.is_file() {
                    waiting.extend(Run::of(&file));
                    named.files.push(file);
                }
            }
        }
    }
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
