//! What `hook run` did.

use super::{BOLD, DIM, GREEN, PLAIN, Page, RED, YELLOW};
use crate::hooks::{Decision, Event, Response, Run};

impl Page {
    pub fn hook_runs(&mut self, event: Event, response: &Response, is_dry_run: bool) {
        response.runs.iter().for_each(|run| self.hook_run(run));
        if response.runs.is_empty() {
            self.line(
                0,
                &[(
                    PLAIN,
                    &format!(
                        "No {} hook applies; `jumpseat hook list` shows them all.",
                        event.camel()
                    ),
                )],
            );
        }
        self.problems(&response.diagnostics);
        self.gap();
        if is_dry_run {
            return self.line(0, &[(DIM, "Dry run: nothing ran.")]);
        }
        let style = match response.decision {
            Decision::Allow => GREEN,
            Decision::Ask => YELLOW,
            Decision::Deny | Decision::Block => RED,
        };
        self.line(
            0,
            &[
                (BOLD, "Decision: "),
                (style.bold(), response.decision.name()),
            ],
        );
        let args = response.args.as_ref().map(ToString::to_string);
        for (label, text) in [
            ("reason", &response.reason),
            ("context", &response.context),
            ("args", &args),
            ("prompt", &response.prompt),
            ("result", &response.result),
        ] {
            self.labelled(label, text.as_deref().unwrap_or_default());
        }
    }

    fn hook_run(&mut self, run: &Run) {
        let ending = match run.exit_code {
            _ if run.stdin.is_some() => String::new(),
            _ if run.timed_out => format!("  timed out, {} ms", run.duration_ms),
            Some(code) => format!("  exit {code}, {} ms", run.duration_ms),
            None => format!("  no exit code, {} ms", run.duration_ms),
        };
        self.gap();
        self.line(
            0,
            &[
                (BOLD, &run.path),
                (DIM, &ending),
                (YELLOW, if run.decided { "  <- decided" } else { "" }),
            ],
        );
        for (label, text) in [
            ("command", run.command.as_str()),
            ("stdin", run.stdin.as_deref().unwrap_or_default()),
            ("stdout", &run.stdout),
            ("stderr", &run.stderr),
        ] {
            self.labelled(label, text);
        }
    }

    fn labelled(&mut self, label: &str, text: &str) {
        for (index, line) in text.trim_end().lines().enumerate() {
            self.line(
                2,
                &[
                    (DIM, &format!("{:<9}", if index == 0 { label } else { "" })),
                    (PLAIN, line),
                ],
            );
        }
    }
}
