//! The `inspect` report. What matters most comes last, where a long report leaves it on the screen.

use super::entries::tally;
use super::{BOLD, Listed, PLAIN, Page, YELLOW};
use crate::catalog::Entry;
use crate::inspect::{Report, Session};
use crate::text::counted;

impl Page {
    pub fn report(&mut self, report: &Report) {
        self.entries_if_any(&report.instructions);
        self.entries_if_any(&report.prompts);
        self.entries_if_any(&report.skills);
        self.entries_if_any(&report.agents);
        self.entries_if_any(&report.hooks);
        self.entries_if_any(&report.mcp_servers);
        if !report.unused.is_empty() {
            self.heading("Not used");
        }
        for unused in &report.unused {
            self.paragraph(2, PLAIN, unused.path.shown());
            self.paragraph(6, YELLOW, &unused.reason);
        }
        self.diagnostics(&report.diagnostics);
        self.report_summary(report);

        let mut notices: Vec<&String> = report.notices.iter().collect();
        if let Some(session) = &report.session {
            self.session(session);
            for notice in &session.notices {
                if !report.notices.contains(notice) {
                    notices.push(notice);
                }
            }
        }
        for notice in notices {
            self.gap();
            self.paragraph(0, YELLOW, notice);
        }
    }

    fn entries_if_any<T: Listed>(&mut self, entries: &[Entry<T>]) {
        if !entries.is_empty() {
            self.entries(entries);
        }
    }

    fn report_summary(&mut self, report: &Report) {
        let trust = if report.trusted {
            "trusted"
        } else {
            "not trusted"
        };
        let rules = match &report.sysprompt {
            Some(config) => format!("{} in {}", counted(config.rules, "rule"), config.path),
            None => "no rules".to_owned(),
        };
        self.heading("Summary");
        self.row("Project", &format!("{} ({trust})", report.root));
        self.row("Instructions", &tally(&report.instructions));
        self.row("Prompts", &tally(&report.prompts));
        self.row("Skills", &tally(&report.skills));
        self.row("Agents", &tally(&report.agents));
        self.row("Hooks", &tally(&report.hooks));
        for rules in report.permission_rules.chunk_by(|a, b| a.path == b.path) {
            let count = counted(rules.len(), "rule");
            self.row("Permissions", &format!("{count} in {}", rules[0].path));
        }
        self.row("MCP servers", &tally(&report.mcp_servers));
        self.row("System prompt", &rules);
    }

    fn session(&mut self, session: &Session) {
        let mut agents = Vec::new();
        agents.extend(session.agent.clone());
        agents.extend(session.loaded_agent.clone());
        self.heading("This session");
        self.row("Active agent", &listed(&agents));
        self.row("Touched files", &listed(&session.touched_files));
        self.row("Instructions", &listed(&session.active_instructions));
        for hook in &session.hooks {
            self.row("Active hook", hook);
        }
        for difference in &session.differences {
            self.row("Disk differs", difference);
        }
        for run in &session.hook_runs {
            let exit = match run.exit_code {
                Some(code) => format!("exit {code}"),
                None => "no exit code".to_owned(),
            };
            let text = format!("{} {}: {} ({exit})", run.event, run.decision, run.command);
            self.row("Hook run", &text);
        }
    }

    fn row(&mut self, label: &str, value: &str) {
        self.hanging(&[(BOLD, &format!("  {label:<15}"))], PLAIN, value);
    }
}

fn listed(names: &[String]) -> String {
    if names.is_empty() {
        return "none".to_owned();
    }
    names.join(", ")
}
