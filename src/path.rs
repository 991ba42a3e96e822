//! The identity of a file, and the name that people and the model know it by.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use crate::sys::paths::{respelt, with_own_separator, with_slashes};

/// A file or folder as it was found, which may be through a link. Two are equal when their full
/// paths are. It prints, sorts and serialises as it is shown.
#[derive(Clone, Debug)]
pub struct FilePath(Arc<Names>);

#[derive(Debug)]
struct Names {
    full: PathBuf,
    shown: String,
}

impl FilePath {
    /// Shown from `root`, else from `home` as `~/...`, else in full, and always with `/`.
    pub fn new(full: PathBuf, root: &Path, home: &Path) -> Self {
        let full = with_own_separator(full);
        let shown = shown(&full, root, home);
        Self(Arc::new(Names { full, shown }))
    }

    /// For a file that belongs to no project.
    pub fn shown_in_full(full: PathBuf) -> Self {
        let full = with_own_separator(full);
        let shown = with_slashes(&full);
        Self(Arc::new(Names { full, shown }))
    }

    pub fn full(&self) -> &Path {
        &self.0.full
    }

    pub fn shown(&self) -> &str {
        &self.0.shown
    }

    /// The last part of the path.
    pub fn file_name(&self) -> &str {
        self.shown().rsplit('/').next().unwrap_or_default()
    }

    pub fn folder(&self) -> &Path {
        self.full().parent().unwrap_or(self.full())
    }
}

fn shown(full: &Path, root: &Path, home: &Path) -> String {
    let in_home = full.strip_prefix(home).ok();
    // With a root such as `/`, the user's own files would look like the project's.
    let home_is_nearer = in_home.is_some() && !root.starts_with(home);
    if let Ok(inside) = full.strip_prefix(root)
        && !home_is_nearer
    {
        // A project's folder named `~` must not pass for the home folder.
        let lead = if inside.starts_with("~") { "./" } else { "" };
        return format!("{lead}{}", with_slashes(inside));
    }
    match in_home {
        Some(inside) => format!("~/{}", with_slashes(inside)),
        None => with_slashes(full),
    }
}

impl PartialEq for FilePath {
    fn eq(&self, other: &Self) -> bool {
        self.full().as_os_str() == other.full().as_os_str()
    }
}

impl Eq for FilePath {}

impl Hash for FilePath {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.full().as_os_str().hash(state);
    }
}

impl Ord for FilePath {
    fn cmp(&self, other: &Self) -> Ordering {
        let own = (self.shown(), self.full().as_os_str());
        own.cmp(&(other.shown(), other.full().as_os_str()))
    }
}

impl PartialOrd for FilePath {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for FilePath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.shown())
    }
}

impl Serialize for FilePath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.shown())
    }
}

impl JsonSchema for FilePath {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        String::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}

/// Resolves `.` and `..` without following links, and spells it as the system does.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => {
                normal.pop();
            }
            other => normal.push(other),
        }
    }
    respelt(normal)
}

/// Where a write to `path` would land. Neither it nor the target of a link need exist.
pub fn follow_links(path: &Path) -> PathBuf {
    // The system gives up on a loop after as many.
    let mut links_left = 40;
    respelt(follow_some_links(path, &mut links_left))
}

fn follow_some_links(path: &Path, links_left: &mut u32) -> PathBuf {
    let mut real = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(component);
        if *links_left > 0
            && let Ok(target) = real.read_link()
        {
            *links_left -= 1;
            real.pop();
            real = follow_some_links(&real.join(target), links_left);
        }
    }
    real
}

/// The same path, for JSON that people read.
pub fn slashed(path: &Path) -> PathBuf {
    path.to_str()
        .map_or_else(|| path.to_owned(), |_| with_slashes(path).into())
}

pub fn lowercase(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

/// Whether `path` is `place` or lies below it, in any letter case.
pub fn is_within(path: &Path, place: &Path) -> bool {
    lowercase(path).starts_with(lowercase(place))
}

pub fn is_markdown(file: &Path) -> bool {
    let suffix = file.extension().unwrap_or_default();
    let mut known = ["md", "markdown", "mdx", "mdc"].into_iter();
    known.any(|own| suffix.eq_ignore_ascii_case(own))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_shown_from_the_nearer_of_root_and_home() {
        let cases = [
            ("/home/p/.github/a.md", "/home/p", ".github/a.md"),
            ("/home/.copilot/a.md", "/home/p", "~/.copilot/a.md"),
            ("/home/.copilot/a.md", "/", "~/.copilot/a.md"),
            ("/home/p/~/a.md", "/home/p", "./~/a.md"),
            ("/etc/a.md", "/home/p", "/etc/a.md"),
        ];
        for (full, root, expected) in cases {
            let path = FilePath::new(full.into(), Path::new(root), Path::new("/home"));
            assert_eq!(path.shown(), expected);
        }
    }
}
