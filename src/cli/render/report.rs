//! The `inspect` report. What matters most comes last, where a long report leaves it on the screen.

use super::entries::tally;
use super::{BOLD, PLAIN, Page, YELLOW};
use crate::inspect::{Report, Session};
use crate::text::counted;

impl Page {
    pub fn report(&mut self, report: &Report) {
        macro_rules! sections {
            ($($kind:ident),*) => { $(if !report.$kind.is_empty() { self.entries(&report.$kind) })* };
        }
        sections!(instructions, prompts, skills, agents, hooks);
        self.problems(&report.diagnostics);
        let rules = report
            .sysprompt
            .as_ref()
            .map(|rules| format!("{} in {}", counted(rules.rules, "rule"), rules.path));
        self.heading("Summary");
        self.rows(&[
            (
                "Project",
                format!(
                    "{} ({})",
                    report.root,
                    if report.trusted {
                        "trusted"
                    } else {
                        "not trusted"
                    }
                ),
            ),
            ("Instructions", tally(&report.instructions)),
            ("Prompts", tally(&report.prompts)),
            ("Skills", tally(&report.skills)),
            ("Agents", tally(&report.agents)),
            ("Hooks", tally(&report.hooks)),
            (
                "System prompt",
                rules.unwrap_or_else(|| "no rules".to_owned()),
            ),
        ]);
        report
            .session
            .iter()
            .for_each(|session| self.session(session));
        let told = report
            .session
            .iter()
            .flat_map(|session| &session.notices)
            .filter(|notice| !report.notices.contains(notice));
        for notice in report.notices.iter().chain(told) {
            self.gap();
            self.paragraph(0, YELLOW, notice);
        }
    }

    fn session(&mut self, session: &Session) {
        let listed = |names: &[String]| {
            if names.is_empty() {
                "none".to_owned()
            } else {
                names.join(", ")
            }
        };
        let agents: Vec<String> = [&session.agent, &session.loaded_agent]
            .into_iter()
            .flatten()
            .cloned()
            .collect();
        self.heading("This session");
        self.rows(&[
            ("Active agent", listed(&agents)),
            ("Touched files", listed(&session.touched_files)),
            ("Instructions", listed(&session.active_instructions)),
        ]);
        for run in &session.hook_runs {
            let exit = run
                .exit_code
                .map_or_else(|| "no exit code".to_owned(), |code| format!("exit {code}"));
            self.rows(&[(
                "Hook run",
                format!("{} {}: {} ({exit})", run.event, run.decision, run.command),
            )]);
        }
    }

    fn rows(&mut self, rows: &[(&str, String)]) {
        rows.iter().for_each(|(label, value)| {
            self.hanging(&[(BOLD, &format!("  {label:<15}"))], PLAIN, value)
        });
    }
}
