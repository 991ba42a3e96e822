//! What `hook run` did.

use super::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW};
use crate::hook_test::Tried;
use crate::hooks::{DecisionKind, Event, Mode, Response, Run};

impl Page {
    pub fn hook_runs(&mut self, event: Event, response: &Response, mode: Mode) {
        for run in &response.runs {
            self.hook_run(run, mode);
        }
        for matched in &response.rules {
            let mark = if matched.decided { "  <- decided" } else { "" };
            self.gap();
            self.line(0, &[(BOLD, &matched.rule.path), (YELLOW, mark)]);
            self.labelled("rule", &matched.rule.rule);
        }
        if response.runs.is_empty() && response.rules.is_empty() {
            let event = event.camel();
            let text = format!("No {event} hook applies; `jumpseat hook list` shows them all.");
            self.line(0, &[(PLAIN, &text)]);
        }
        for notice in response
            .notices
            .iter()
            .filter(|_| response.runs.is_empty() && response.diagnostics.is_empty())
        {
            self.paragraph(0, PLAIN, notice);
        }
        self.diagnostics(&response.diagnostics);
        self.gap();
        match mode {
            Mode::DryRun => self.line(0, &[(DIM, "Dry run: nothing ran.")]),
            Mode::Run | Mode::Trace => self.decision(response),
        }
    }

    pub fn hook_runs_by_client(&mut self, event: Event, all: &[Tried], mode: Mode) {
        for Tried { client, response } in all {
            self.heading(&format!("== {} ==", client.title()));
            self.hook_runs(event, response, mode);
        }
    }

    fn decision(&mut self, response: &Response) {
        let style = match response.decision {
            DecisionKind::Allow => GREEN,
            DecisionKind::Ask => YELLOW,
            DecisionKind::Deny | DecisionKind::Block => RED,
        };
        let name = response.decision.name();
        self.line(0, &[(BOLD, "Decision: "), (style.bold(), name)]);
        let args = response.args.as_ref().map(ToString::to_string);
        let names = Vec::from_iter(response.env.keys().map(String::as_str));
        for (label, text) in [
            ("reason", &response.reason),
            ("context", &response.context),
            ("args", &args),
            ("prompt", &response.prompt),
            ("result", &response.result),
            ("sets", &Some(names.join(", "))),
        ] {
            self.labelled(label, text.as_deref().unwrap_or_default());
        }
    }

    pub(super) fn hook_run(&mut self, run: &Run, mode: Mode) {
        let mark = if run.decided { "  <- decided" } else { "" };
        self.gap();
        self.line(
            0,
            &[(BOLD, &run.path), (DIM, &ending(run, mode)), (YELLOW, mark)],
        );
        self.labelled("command", &run.command);
        self.labelled("stdin", run.stdin.as_deref().unwrap_or_default());
        self.labelled("stdout", &run.stdout);
        self.labelled("stderr", &run.stderr);
    }

    /// Prints nothing for an empty text.
    fn labelled(&mut self, label: &str, text: &str) {
        for (index, line) in text.trim_end().lines().enumerate() {
            let margin = if index == 0 { label } else { "" };
            self.line(2, &[(DIM, &format!("{margin:<9}")), (PLAIN, line)]);
        }
    }
}

fn ending(run: &Run, mode: Mode) -> String {
    if mode == Mode::DryRun {
        return String::new();
    }
    let duration = run.duration_ms;
    match run.exit_code {
        Some(code) => format!("  exit {code}, {duration} ms"),
        None if run.is_async && run.failure.is_none() => "  started in the background".to_owned(),
        None if run.timed_out => format!("  timed out, {duration} ms"),
        None => format!("  no exit code, {duration} ms"),
    }
}
