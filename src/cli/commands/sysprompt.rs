use anyhow::Result;

use crate::cli::args::Transform;
use crate::cli::io::{Input, Io, tell};
use crate::cli::render::{BOLD, DIM, PLAIN, Page};
use crate::sysprompt::{self, Model, Request, Response};
use crate::workspace::Budgets;

/// Shaped like the real one, so that `preserveDynamic` shows what it keeps.
const STAND_IN: &str = "[OpenCode's base prompt]\nYou are powered by the model named";

pub fn transform(io: &Io, args: Transform) -> Result<()> {
    let (project, mut request) = io.request::<Request>(Input::unless_given(&args.model))?;
    if let Some(model) = args.model {
        request.model = Model::named(&model)?;
        let id = &request.model.id;
        request.system = vec![format!(
            "{STAND_IN} {id}.\n[the environment, AGENTS.md and skills]"
        )];
    }
    if let Some(name) = &args.agent {
        project.agents().find(name)?;
    }
    request.agent = args.agent.or(request.agent);
    request.rules_only |= args.rules_only;
    let response = sysprompt::transform(&project, &request);
    for error in &response.errors {
        if let Some(line) = &error.stderr {
            tell(line);
        }
    }
    io.respond(&response, render)
}

fn render(page: &mut Page, response: &Response) {
    let config = match &response.config {
        Some(path) => path.shown(),
        None => "none found; create .opencode/system-prompts.json",
    };
    page.line(0, &[(BOLD, "Config  "), (PLAIN, config)]);
    for applied in &response.applied {
        let text = match applied.rule_index {
            Some(index) => format!("rule {index}: {}", applied.effect),
            None => format!("default: {}", applied.effect),
        };
        page.line(0, &[(BOLD, "Applied "), (PLAIN, &text)]);
    }
    if !response.hide_tools.is_empty() {
        page.line(
            0,
            &[(BOLD, "Hidden  "), (PLAIN, &response.hide_tools.join(", "))],
        );
    }
    if let Some(Budgets {
        always,
        delivery,
        index,
        catalog,
        ..
    }) = response.budgets
    {
        let budgets =
            format!("always {always}, delivery {delivery}, index {index}, catalog {catalog}");
        page.line(0, &[(BOLD, "Budgets "), (PLAIN, &budgets)]);
    }
    if response.applied.is_empty() && response.hide_tools.is_empty() && response.budgets.is_none() {
        page.line(0, &[(BOLD, "Applied "), (PLAIN, "no rule")]);
    }
    for (index, element) in response.system.iter().enumerate() {
        page.gap();
        page.line(0, &[(DIM, &format!("system[{index}]"))]);
        page.verbatim(2, element);
    }
    page.diagnostics(&response.diagnostics);
}
