//! Matching a file against the path of a `Read(...)` or `Edit(...)` rule, a pattern of `.gitignore`.

use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::origin::{Origin, Usage};
use crate::path::follow_links;
use crate::sys::{SYSTEM, System};

/// Stands for any file of a folder.
const ANY_FILE: &str = "\u{1}";

pub struct PathPattern<'a> {
    /// The folders at which it may start.
    anchors: Vec<PathBuf>,
    /// A pattern such as `/etc/shadow` is meant as an absolute path for files outside this folder.
    absolute_outside: Option<&'a Path>,
    matcher: Option<Gitignore>,
}

impl<'a> PathPattern<'a> {
    pub fn new(specifier: &str, origin: &Origin<'a>) -> Self {
        let workspace = origin.workspace;
        let specifier = specifier.trim_start_matches('!').replace("$HOME/", "~/");
        let mut absolute_outside = None;
        let (mut anchors, line) = if let Some(rest) = specifier.strip_prefix("//") {
            (vec![top_of(&workspace.root).to_owned()], format!("/{rest}"))
        } else if let Some(rest) = specifier.strip_prefix("~/") {
            (vec![workspace.env.home.clone()], format!("/{rest}"))
        } else if specifier.starts_with('/') {
            absolute_outside = Some(workspace.root.as_path());
            (vec![origin.slash_anchor.clone()], specifier)
        } else if specifier.starts_with("../") {
            let rest = specifier.trim_start_matches("../");
            let above = origin
                .project
                .ancestors()
                .nth((specifier.len() - rest.len()) / 3);
            (
                vec![above.unwrap_or(top_of(&origin.project)).to_owned()],
                format!("/{rest}"),
            )
        } else {
            let anchors = vec![origin.project.clone(), workspace.start.clone()];
            (anchors, relative_line(&specifier, origin.usage))
        };
        anchors.push(follow_links(&anchors[0]));
        Self {
            anchors,
            absolute_outside,
            matcher: compile(&line).ok(),
        }
    }

    pub fn matches(&self, path: &Path) -> bool {
        let Some(matcher) = &self.matcher else {
            return false;
        };
        let mut anchors = Vec::from_iter(self.anchors.iter().map(PathBuf::as_path));
        if self
            .absolute_outside
            .is_some_and(|project| !path.starts_with(project))
        {
            anchors.push(top_of(path));
        }
        // A search of `secrets` reads what `secrets/**` covers.
        let path = if path.is_dir() {
            &path.join(ANY_FILE)
        } else {
            path
        };
        let mut relatives = anchors
            .iter()
            .filter_map(|anchor| path.strip_prefix(anchor).ok());
        relatives.any(|relative| {
            matcher
                .matched_path_or_any_parents(relative, false)
                .is_ignore()
        })
    }
}

/// What is wrong with a rule's path, as the end of a sentence about the rule.
pub fn fault_in(specifier: &str) -> Option<String> {
    // Compiling takes time, and only brackets can make it fail.
    let error = specifier
        .contains(['{', '}', '['])
        .then(|| compile(specifier).err())??;
    Some(format!("matches nothing: {error}"))
}

fn relative_line(specifier: &str, usage: Usage) -> String {
    let relative = specifier.trim_start_matches("./");
    let folder = specifier.strip_suffix("/**");
    // In a deny or ask rule, `src/**` is that folder at any depth.
    let is_one_folder = folder.is_some_and(|folder| !folder.contains('/'));
    if !relative.contains('/') || (is_one_folder && usage != Usage::Condition) {
        format!("**/{relative}")
    } else {
        relative.to_owned()
    }
}

fn compile(line: &str) -> Result<Gitignore, ignore::Error> {
    let mut builder = GitignoreBuilder::new(".");
    builder.case_insensitive(SYSTEM != System::Linux)?;
    builder.add_line(None, line)?.build()
}

fn top_of(path: &Path) -> &Path {
    path.ancestors().last().unwrap_or(path)
}
