//! Whether a case holds.

use super::case::Case;
use crate::hooks::{Decision, Response, Run};
use crate::text::summary;

/// `None` when it passes.
pub fn failure(case: &Case, response: &Response) -> Option<String> {
    // A hook that is asked in a form that it was not written for may fail there.
    let mut own_runs = response.runs.iter().filter(|run| run.other_form.is_none());
    if let Some(fault) = own_runs.find_map(fault_of) {
        return Some(fault);
    }
    if response.runs.is_empty() {
        return Some("no hook judged it".to_owned());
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
    let by = case.by.as_ref()?;
    let mut runs = response.runs.iter();
    if runs.any(|run| run.path == *by && (run.decided || got == Decision::Allow)) {
        return None;
    }
    let decided = response.runs.iter().find(|run| run.decided);
    Some(match decided {
        Some(run) => format!("{by} did not decide it; a hook in {} did", run.path),
        None => format!("{by} did not decide it"),
    })
}

fn fault_of(run: &Run) -> Option<String> {
    let what = if run.timed_out {
        "timed out"
    } else {
        run.failure.as_deref()?
    };
    Some(format!(
        "a hook in {} {what}, which is a fault and no decision",
        run.path
    ))
}

/// Events differ only in the word that they have for it.
fn is_refusal(decision: Decision) -> bool {
    matches!(decision, Decision::Deny | Decision::Block)
}
