//! `instructions-for`: what applies to some paths, or what a transcript has earned.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::delivery::{Delivery, Step, deliveries, touched_paths};
use super::{Instruction, Match, load_nested};
use crate::catalog::{Catalog, Entry};
use crate::diagnostic::{Diagnostic, Severity};
use crate::path::FilePath;
use crate::sources::nested_folders;
use crate::workspace::{Scope, Workspace};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "InstructionsRequest")]
pub struct Request {
    /// Absolute, or from the start directory. They need not exist.
    pub paths: Vec<String>,
    /// In place of `paths`: the transcript's tool calls and attachments, in order.
    pub steps: Option<Vec<Step>>,
    pub explain: bool,
    /// In place of the settings' `budgets.delivery`.
    #[serde(skip)]
    pub budget: Option<usize>,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "InstructionsResponse")]
pub struct Response<'a> {
    pub instructions: Vec<Applicable<'a>>,
    /// With `explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unmatched: Option<Vec<Unmatched>>,
    /// With `steps`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deliveries: Option<Vec<Delivery>>,
    /// What the user should be told.
    pub notices: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Applicable<'a> {
    pub path: FilePath,
    pub scope: Scope,
    pub apply_to: &'a [String],
    pub always: bool,
    /// With `explain`: the pattern that matched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matched: Option<String>,
    pub content: &'a str,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Unmatched {
    pub path: FilePath,
    pub reason: String,
}

/// The files of a request, from the root: those of each step, or else all in one list.
pub struct Touched {
    by_step: Vec<Vec<String>>,
    /// Of the sub-projects that hold them.
    pub nested: Catalog<Instruction>,
}

impl Touched {
    pub fn by(workspace: &Workspace, request: &Request) -> Self {
        let by_step = match &request.steps {
            Some(steps) => touched_paths(workspace, steps),
            None => vec![
                request
                    .paths
                    .iter()
                    .filter_map(|path| workspace.in_project(path))
                    .collect(),
            ],
        };
        let folders = nested_folders(workspace, by_step.iter().flatten());
        let nested = load_nested(workspace, &folders);
        Self { by_step, nested }
    }
}

pub fn lookup<'a>(
    workspace: &Workspace,
    catalog: &'a Catalog<Instruction>,
    request: &Request,
    Touched { by_step, nested }: &'a Touched,
) -> Response<'a> {
    let mut response = Response {
        diagnostics: [catalog.diagnostics.as_slice(), &nested.diagnostics].concat(),
        ..Response::default()
    };
    if let Some(steps) = &request.steps {
        // The start of the session has told of the others.
        for diagnostic in &nested.diagnostics {
            if diagnostic.severity == Severity::Error {
                response.notices.push(diagnostic.notice());
            }
        }
        response.deliveries = Some(deliveries(
            workspace,
            [catalog, nested],
            steps,
            by_step,
            request
                .budget
                .unwrap_or_else(|| workspace.settings().budgets().delivery),
            &mut response.notices,
        ));
        return response;
    }
    let paths = by_step.concat();
    let mut unmatched = Vec::new();
    let mut listed = HashSet::new();
    for entry in catalog.entries.iter().chain(&nested.entries) {
        if let Some(mut applicable) = applicable(entry, &paths) {
            // The project and a sub-project may import one file.
            if !listed.insert(&entry.path) {
                continue;
            }
            if !request.explain {
                applicable.matched = None;
            }
            response.instructions.push(applicable);
        } else if request.explain {
            unmatched.push(Unmatched {
                path: entry.path.clone(),
                reason: why_not(entry, &paths, request),
            });
        }
    }
    if request.explain {
        response.unmatched = Some(unmatched);
    }
    response
}

/// `None` when the file does not apply.
fn applicable<'a>(entry: &'a Entry<Instruction>, paths: &[String]) -> Option<Applicable<'a>> {
    let instruction = entry.active()?;
    let matched = matched_pattern(instruction, paths);
    if !instruction.always && !paths.iter().any(|path| instruction.applies_to(path)) {
        return None;
    }
    Some(Applicable {
        path: entry.path.clone(),
        scope: entry.scope,
        apply_to: &instruction.apply_to,
        always: instruction.always,
        matched,
        content: instruction.file.body(),
    })
}

fn matched_pattern(instruction: &Instruction, paths: &[String]) -> Option<String> {
    for path in paths {
        if let Match::By(pattern) = instruction.matching(path) {
            return Some(pattern.written.clone());
        }
    }
    None
}

fn why_not(entry: &Entry<Instruction>, paths: &[String], request: &Request) -> String {
    let Some(instruction) = entry.active() else {
        return entry.reason.clone().unwrap_or_default();
    };
    if request.paths.is_empty() {
        return "no path was given".to_owned();
    }
    if paths.is_empty() {
        return "the path is outside the project".to_owned();
    }
    for path in paths {
        if let Match::SubtractedBy(pattern) = instruction.matching(path) {
            return format!("`{}` excludes {path}", pattern.written);
        }
    }
    if let Some(folder) = instruction
        .only_in
        .as_ref()
        .filter(|_| instruction.apply_to.is_empty())
    {
        return format!("it applies only in {folder}");
    }
    let patterns = instruction.apply_to.join(", ");
    format!("`{patterns}` does not match {}", paths.join(", "))
}
