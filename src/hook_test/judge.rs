//! Whether a case holds.

use serde_json::Value;

use super::Tried;
use super::case::Case;
use crate::diagnostic::Client;
use crate::hooks::{DecisionKind, Event, Response, Run};
use crate::permissions::{self, Rule};
use crate::project::Project;
use crate::text::summary;
use crate::tools::{Call, Tool, View};

/// `None` when it passes.
pub fn failure(project: &Project, case: &Case, tried: &Tried) -> Option<String> {
    let response = &tried.response;
    if let Some(fault) = response.runs.iter().find_map(fault_of) {
        return Some(fault);
    }
    let mut rules = Vec::new();
    if tried.client == Client::Opencode && case.event == Event::PreToolUse {
        rules = rules_about(project, case);
    }
    let has_run = response.runs.iter().any(|run| !run.is_async);
    if !has_run && rules.is_empty() && !is_left_out_by_condition(project, case, tried) {
        return Some("no hook checked it".to_owned());
    }
    let (expected, got) = (case.expect, response.decision);
    if expected != got && !(is_refusal(expected) && is_refusal(got)) {
        return Some(format!("expected {}, got {}", expected.name(), got.name()));
    }
    let reason = response.reason.as_deref().unwrap_or_default();
    if let Some(wanted) = case.reason.as_ref().filter(|text| !reason.contains(*text)) {
        let reason = summary(reason, 200);
        return Some(format!(
            "the reason is `{reason}`, which does not contain `{wanted}`"
        ));
    }
    if let Some(failure) = missing_context(case, response).or(unchanged_args(case, response)) {
        return Some(failure);
    }
    let by = case.by.as_ref()?;
    // Each file that judged the call, and whether the decision is its own.
    let mut judges = Vec::from_iter(response.runs.iter().map(|run| (&run.path, run.decided)));
    judges.extend(
        response
            .rules
            .iter()
            .map(|matched| (&matched.rule.path, matched.decided)),
    );
    judges.extend(rules.iter().map(|rule| (&rule.path, false)));
    if judges
        .iter()
        .any(|&(path, decided)| path == by && (decided || got == DecisionKind::Allow))
    {
        return None;
    }
    Some(match judges.iter().find(|(_, decided)| *decided) {
        Some((path, _)) => format!("{by} did not decide it; a hook in {path} did"),
        None => format!("{by} did not decide it"),
    })
}

fn missing_context(case: &Case, response: &Response) -> Option<String> {
    let wanted = case.expect_context.as_ref()?;
    match &response.context {
        None => Some("no hook gave the model any context".to_owned()),
        Some(context) if context.contains(wanted) => None,
        Some(context) => Some(format!(
            "the context is `{}`, which does not contain `{wanted}`",
            summary(context, 200)
        )),
    }
}

/// An argument may come back under any client's key for it.
fn unchanged_args(case: &Case, response: &Response) -> Option<String> {
    let wanted = case.expect_args.as_ref()?;
    let Some(args) = &response.args else {
        return Some("no hook changed the arguments".to_owned());
    };
    let tool = case
        .request
        .fields
        .tool_name
        .as_deref()
        .and_then(Tool::named);
    for (key, value) in wanted {
        let arg = tool.and_then(|tool| tool.arg_with_key(key));
        let mut other_keys = arg.into_iter().flat_map(|arg| arg.keys());
        let got = args
            .get(key)
            .or_else(|| other_keys.find_map(|key| args.get(key)));
        let got = got.unwrap_or(&Value::Null);
        if got != value {
            let got = summary(&got.to_string(), 200);
            return Some(format!("`{key}` is {got}, and not {value}"));
        }
    }
    None
}

/// The permission rules that are about the case's tool, whether or not they match its arguments.
fn rules_about<'a>(project: &'a Project, case: &Case) -> Vec<&'a Rule> {
    let views = views_of(project, case);
    let mut rules = Vec::from_iter(&project.permissions().rules);
    rules.retain(|rule| {
        views
            .iter()
            .any(|view| rule.concerns(&project.workspace, view))
    });
    rules
}

/// A hook's `if` judges a call too, when it keeps the hook from running.
fn is_left_out_by_condition(project: &Project, case: &Case, tried: &Tried) -> bool {
    let views = views_of(project, case);
    let mut hooks = project.hooks().active();
    matches!(tried.client, Client::Opencode | Client::ClaudeCode)
        && hooks.any(|(_, hook)| {
            let mut rules = hook.condition.iter().filter(|_| hook.event == case.event);
            rules.any(|rule| views.iter().any(|view| permissions::names_tool(rule, view)))
        })
}

fn views_of(project: &Project, case: &Case) -> Vec<View> {
    let (fields, servers) = (&case.request.fields, case.request.caller().mcp_servers);
    let name = fields.tool_name.as_deref().unwrap_or_default();
    let args = fields.tool_args.clone().unwrap_or_default();
    Call::new(name, args, None, &servers, &project.workspace).views()
}

fn fault_of(run: &Run) -> Option<String> {
    let what = if run.timed_out {
        "timed out"
    } else {
        run.failure.as_deref()?
    };
    Some(format!(
        "a hook in {} {what}, which counts as an error, not a decision",
        run.path
    ))
}

/// Events differ only in the word that they have for it.
fn is_refusal(decision: DecisionKind) -> bool {
    matches!(decision, DecisionKind::Deny | DecisionKind::Block)
}
