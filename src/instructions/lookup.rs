//! `instructions-for`: what applies to some paths, or what a transcript has earned.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::delivery::{Delivery, Step, deliveries};
use super::{Instruction, Match};
use crate::catalog::{Catalog, Entry};
use crate::diagnostic::Diagnostic;
use crate::path::FilePath;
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

pub fn lookup<'a>(
    workspace: &Workspace,
    catalog: &'a Catalog<Instruction>,
    request: &Request,
) -> Response<'a> {
    let mut response = Response {
        diagnostics: catalog.diagnostics.clone(),
        ..Response::default()
    };
    if let Some(steps) = &request.steps {
        response.deliveries = Some(deliveries(workspace, catalog, steps, &mut response.notices));
        return response;
    }
    let mut paths = Vec::new();
    for path in &request.paths {
        paths.extend(workspace.in_project(path));
    }
    let mut unmatched = Vec::new();
    for entry in &catalog.entries {
        if let Some(mut applicable) = applicable(entry, &paths) {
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
    if matched.is_none() && !instruction.always {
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
            return format!("`{}` subtracts {path}", pattern.written);
        }
    }
    let patterns = instruction.apply_to.join(", ");
    format!("`{patterns}` does not match {}", paths.join(", "))
}
