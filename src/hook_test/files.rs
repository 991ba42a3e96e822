//! Finding and reading the files of cases.

use super::case::Case;
use crate::diagnostic::{Capped, Code, Diagnostic, Refusal, Severity};
use crate::document::YamlList;
use crate::path::FilePath;
use crate::project::Project;
use crate::sources::{is_hidden, is_hook_test};

#[derive(Default)]
pub struct Suite {
    pub files: Vec<FilePath>,
    pub(super) cases: Vec<Case>,
    /// Each is an error.
    pub diagnostics: Vec<Diagnostic>,
}

impl Suite {
    /// Every test file in the folders that hooks are loaded from.
    pub fn found_in(project: &Project) -> Self {
        Self::read(project, test_files(project))
    }

    /// `named` holds files, and folders that narrow the search. Without any, all are read.
    pub fn named(project: &Project, named: &[FilePath]) -> Result<Self, Refusal> {
        let found = test_files(project);
        let mut files = Vec::new();
        for path in named {
            if path.full().is_dir() {
                let inside = found
                    .iter()
                    .filter(|file| file.full().starts_with(path.full()));
                files.extend(inside.cloned());
            } else {
                files.push(path.clone());
            }
        }
        if named.is_empty() {
            files = found;
        }
        if files.is_empty() {
            return Err(Refusal {
                code: Code::HookTestInvalid.name(),
                message: "there are no cases; write some in .github/hooks/NAME.test.yaml, as \
                          `jumpseat hook test --help` shows"
                    .to_owned(),
            });
        }
        Ok(Self::read(project, files))
    }

    fn read(project: &Project, files: Vec<FilePath>) -> Self {
        let mut suite = Self::default();
        for path in files {
            if suite.files.contains(&path) {
                continue;
            }
            if let Err(diagnostic) = suite.read_file(project, &path) {
                suite.diagnostics.push(diagnostic);
            }
            suite.files.push(path);
        }
        suite
    }

    fn read_file(&mut self, project: &Project, path: &FilePath) -> Result<(), Diagnostic> {
        let fs = project.workspace.fs_for(path.full());
        let text = fs
            .read(path.full())
            .map_err(|error| error.diagnostic(path))?;
        if let Some(lossy) = text.encoding_diagnostic(path) {
            return Err(lossy.with_severity(Severity::Error));
        }
        let list = YamlList::parse(&text.into_lf(), path, Code::HookTestInvalid)?;
        if list.items.is_empty() {
            return Err(Diagnostic::new(
                Code::HookTestInvalid,
                path,
                "it has no cases",
            ));
        }
        let mut mistakes = Capped::new(&mut self.diagnostics);
        for (index, item) in list.items.iter().enumerate() {
            match Case::read(project, item, path, list.span_of_item(index).line) {
                Ok(case) => self.cases.push(case),
                Err(mistake) => mistakes.push(
                    mistake
                        .diagnostic(path)
                        .at(list.span_of_key(index, &mistake.key)),
                ),
            }
        }
        Ok(())
    }
}

fn test_files(project: &Project) -> Vec<FilePath> {
    let workspace = &project.workspace;
    let mut files = Vec::new();
    for folder in &project.hooks().folders {
        let resolved = workspace.fs_for(folder).resolve(folder);
        for child in resolved
            .and_then(|folder| folder.list())
            .unwrap_or_default()
        {
            if !is_hidden(&child.name) && is_hook_test(&child.name.to_string_lossy()) {
                files.push(workspace.path(folder.join(child.name)));
            }
        }
    }
    files
}
