//! `instructions-for`: what applies to some paths, or what a transcript has earned.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::delivery::{Delivery, Step, deliveries};
use super::{Instruction, Match};
use crate::catalog::Entry;
use crate::diagnostic::Diagnostic;
use crate::threads;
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
}

#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "InstructionsResponse")]
pub struct Response {
    pub instructions: Vec<Applicable>,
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
pub struct Applicable {
    pub path: String,
    pub scope: Scope,
    pub apply_to: Vec<String>,
    pub always: bool,
    /// With `explain`: the pattern that matched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matched: Option<String>,
    pub content: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Unmatched {
    pub path: String,
    pub reason: String,
}

pub fn lookup(workspace: &Workspace, request: &Request) -> Response {
    let mut catalog = super::load(workspace);
    let mut response = Response {
        diagnostics: std::mem::take(&mut catalog.diagnostics),
        ..Response::default()
    };
    if let Some(steps) = &request.steps {
        response.deliveries = Some(deliveries(
            workspace,
            &catalog,
            steps,
            &mut response.notices,
            &mut response.diagnostics,
        ));
        return response;
    }
    let paths: Vec<String> = request
        .paths
        .iter()
        .filter_map(|path| workspace.in_project(path))
        .collect();
    let mut unmatched = Vec::new();
    let outcomes = threads::map(&catalog.entries, |entry| {
        applicable(entry, &paths, request.explain)
    });
    for (entry, outcome) in catalog.entries.iter().zip(outcomes) {
        match outcome {
            Some(Ok(instruction)) => response.instructions.push(instruction),
            Some(Err(problem)) => response.diagnostics.push(problem),
            None if request.explain => {
                unmatched.push(Unmatched {
                    path: entry.path.clone(),
                    reason: why_not(entry, &paths, request),
                });
            }
            None => {}
        }
    }
    response.unmatched = request.explain.then_some(unmatched);
    response
}

/// `None` when the file does not apply.
fn applicable(
    entry: &Entry<Instruction>,
    paths: &[String],
    explain: bool,
) -> Option<Result<Applicable, Diagnostic>> {
    let instruction = entry.active()?;
    let matched = matched_pattern(instruction, paths)?;
    Some(instruction.document.body().map(|body| Applicable {
        path: entry.path.clone(),
        scope: entry.scope,
        apply_to: instruction.apply_to.clone(),
        always: instruction.always,
        matched: matched.filter(|_| explain).map(str::to_owned),
        content: body.text,
    }))
}

/// `Some` when the instruction applies, holding its pattern unless it is always on.
fn matched_pattern<'a>(instruction: &'a Instruction, paths: &[String]) -> Option<Option<&'a str>> {
    if instruction.always {
        return Some(None);
    }
    paths
        .iter()
        .find_map(|path| match instruction.matching(path) {
            Match::By(pattern) => Some(Some(pattern.written.as_str())),
            _ => None,
        })
}

fn why_not(entry: &Entry<Instruction>, paths: &[String], request: &Request) -> String {
    let Some(instruction) = entry.active() else {
        return entry.reason.clone().unwrap_or_default();
    };
    let subtracted = paths
        .iter()
        .find_map(|path| match instruction.matching(path) {
            Match::SubtractedBy(pattern) => Some(format!("`{}` subtracts {path}", pattern.written)),
            _ => None,
        });
    subtracted.unwrap_or_else(|| match paths {
        [] if request.paths.is_empty() => "no path was given".to_owned(),
        [] => "the path is outside the project".to_owned(),
        _ => format!(
            "`{}` does not match {}",
            instruction.apply_to.join(", "),
            paths.join(", ")
        ),
    })
}
