//! Whether a word that a program is given is a path of the project.

use std::path::Path;

use super::Place;
use super::search::is_word_part;
use crate::path::normalize;
use crate::sys::paths::with_slashes;

/// A word with one of these extensions is a path, even if the program has yet to create the file.
#[rustfmt::skip]
const DATA_EXTENSIONS: [&str; 12] = [
    "csv", "db", "duckdb", "json", "jsonl", "log", "md", "sqlite", "sqlite3", "txt", "yaml", "yml",
];

/// Servers often have these subcommands, and projects often have folders of the same names.
const SUBCOMMANDS: [&str; 6] = ["mcp", "run", "serve", "server", "start", "stdio"];

impl Place<'_> {
    /// The path in `word` that leads into the project or is relative to it, as in `--db=./data`. A bare
    /// word such as `docs` counts only if the project has that file or folder.
    pub fn project_path_in(&self, word: &str) -> Option<String> {
        let root = with_slashes(self.root);
        let continues_name =
            |after: &str| after.starts_with(|c| is_word_part(c) || "-.".contains(c));
        if word
            .split(&root)
            .skip(1)
            .any(|after| !continues_name(after))
        {
            return Some(root);
        }

        let (_, value) = split_option(word);
        // A list, a URL or a volume may hold a path too, as in `.:/work`.
        let pieces = word
            .split(['=', ',', ':'])
            .filter(|piece| piece.starts_with('.'));
        let mut paths = [value].into_iter().chain(pieces);
        paths
            .find(|path| self.is_project_path(path))
            .map(str::to_owned)
    }

    /// `project_path_in` for a variable's value, where a bare word is not a folder, as in `NODE_ENV=test`.
    pub fn project_path_in_variable(&self, value: &str) -> Option<String> {
        if !value.contains(['/', '\\', '.']) {
            return None;
        }
        self.project_path_in(value)
    }

    fn is_project_path(&self, path: &str) -> bool {
        if path.starts_with('~') {
            return self
                .home
                .join(path.trim_start_matches(['~', '/']))
                .starts_with(self.root);
        }
        let leads_into_project = normalize(&self.cwd.join(path)).starts_with(self.root);
        if Path::new(path).has_root() || !self.cwd.starts_with(self.root) {
            return leads_into_project;
        }
        let first = path.split(['/', '\\']).next().unwrap_or_default();
        let extension = Path::new(path).extension().unwrap_or_default();
        let is_data_file = DATA_EXTENSIONS.iter().any(|known| extension == *known);
        let exists = !first.is_empty() && self.cwd.join(first).exists();
        (exists && !SUBCOMMANDS.contains(&first)) || (is_data_file && !path.contains(':'))
    }
}

/// `--file=` and `x`, for `--file=x`. The first part is empty for a word without `=`.
pub fn split_option(word: &str) -> (&str, &str) {
    word.split_at(word.find('=').map_or(0, |at| at + 1))
}
