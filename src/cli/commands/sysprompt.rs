use anyhow::Result;

use crate::cli::args::{Base, Format, Transform};
use crate::cli::io::{Input, Io, print_exactly, print_json, tell};
use crate::cli::render::{BOLD, DIM, PLAIN, Page};
use crate::opencode::{UserConfig, native};
use crate::sysprompt::{self, BasePrompt, Effects, Model, Request, Response};
use crate::workspace::Budgets;

/// Shaped like the real one, so that `preserveDynamic` shows what it keeps.
const STAND_IN: &str = "[OpenCode's base prompt]\nYou are powered by the model named";

pub fn base(io: &Io, args: &Base) -> Result<()> {
    let model = args.model.as_deref().map(Model::named).transpose()?;
    let base = BasePrompt::stored(&io.workspace()?.env, model.as_ref())?;
    if io.format == Format::Json {
        return print_json(&base);
    }
    print_exactly(&format!("{}\n", base.text.trim_end()))
}

pub fn transform(io: &Io, args: Transform) -> Result<()> {
    let (project, mut request) = io.request::<Request>(Input::unless_given(&args.model))?;
    if let Some(model) = args.model {
        request.model = Model::named(&model)?;
        let id = &request.model.id;
        request.system = vec![format!(
            "{STAND_IN} {id}.\n[the environment, AGENTS.md and skills]"
        )];
    }
    if let Some(name) = &args.agent
        && native::clash(name, &UserConfig::default().with_files(&project.workspace)).is_none()
    {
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
    }) = response.effects.budgets
    {
        let budgets =
            format!("always {always}, delivery {delivery}, index {index}, catalog {catalog}");
        page.line(0, &[(BOLD, "Budgets "), (PLAIN, &budgets)]);
    }
    let described = Vec::from_iter(response.effects.descriptions.keys().map(String::as_str));
    if !described.is_empty() {
        let text = format!("new descriptions for {}", described.join(", "));
        page.line(0, &[(BOLD, "Tools   "), (PLAIN, &text)]);
    }
    if response.effects.shortens_tools {
        page.line(0, &[(BOLD, "Tools   "), (PLAIN, "short descriptions")]);
    }
    if response.applied.is_empty() && response.effects == Effects::default() {
        page.line(0, &[(BOLD, "Applied "), (PLAIN, "no rule")]);
    }
    for (index, element) in response.system.iter().enumerate() {
        page.gap();
        page.line(0, &[(DIM, &format!("system[{index}]"))]);
        page.verbatim(2, element);
    }
    page.diagnostics(&response.diagnostics);
}
