//! The `ignore` setting, whose patterns are read as those of a `.gitignore` are.

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::path::FilePath;

pub struct IgnoreList(Gitignore);

impl IgnoreList {
    /// A pattern that is not valid leaves nothing out. `mistake_in` says why.
    pub fn of(patterns: &[String]) -> Self {
        let mut builder = GitignoreBuilder::new(".");
        for pattern in patterns {
            let _ = add(&mut builder, pattern);
        }
        Self(builder.build().unwrap_or_else(|_| Gitignore::empty()))
    }

    pub fn mistake_in(pattern: &str) -> Option<String> {
        let error = add(&mut GitignoreBuilder::new("."), pattern).err()?;
        Some(error.to_string())
    }

    /// It goes by the path as it is shown.
    pub fn holds(&self, path: &FilePath) -> bool {
        let relative = path.shown().trim_start_matches('/');
        self.0
            .matched_path_or_any_parents(relative, false)
            .is_ignore()
    }
}

fn add(builder: &mut GitignoreBuilder, pattern: &str) -> Result<(), ignore::Error> {
    let pattern = pattern.replace('\\', "/");
    let anchored = pattern.strip_prefix("./").map(|rest| format!("/{rest}"));
    builder.add_line(None, &anchored.unwrap_or(pattern))?;
    Ok(())
}
