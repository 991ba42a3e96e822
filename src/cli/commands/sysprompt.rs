use anyhow::Result;

use crate::agents::Agent;
use crate::catalog::Catalog;
use crate::cli::args::Transform;
use crate::cli::io::{Io, tell};
use crate::cli::render::{BOLD, DIM, PLAIN, Page};
use crate::diagnostic::Refusal;
use crate::sysprompt::{self, Model, Request, Response};

/// Shaped like the real one, so that `preserveDynamic` shows what it keeps.
const STAND_IN: &str = "[OpenCode's base prompt]\nYou are powered by the model named";

pub fn transform(io: &Io, args: Transform) -> Result<()> {
    let (workspace, mut request) = io.request::<Request>(args.model.is_some())?;
    if let Some(model) = args.model {
        let (provider, id) = model.split_once('/').ok_or_else(|| {
            Refusal::bad_request(format!(
                "`{model}` names no provider; write `--model PROVIDER/ID`"
            ))
        })?;
        request.model = Model {
            provider_id: provider.to_owned(),
            id: id.to_owned(),
            api: None,
        };
        request.system = vec![format!(
            "{STAND_IN} {id}.\n[the environment, AGENTS.md and skills]"
        )];
    }
    if let Some(name) = &args.agent {
        Catalog::<Agent>::load_for(&workspace, name).find(name)?;
    }
    request.agent = args.agent.or(request.agent);
    request.rules_only |= args.rules_only;
    let response = sysprompt::transform(&workspace, &request);
    response
        .errors
        .iter()
        .filter_map(|error| error.stderr.as_deref())
        .for_each(tell);
    io.respond(&response, render)
}

fn render(page: &mut Page, response: &Response) {
    page.line(
        0,
        &[
            (BOLD, "Config  "),
            (
                PLAIN,
                response
                    .config
                    .as_deref()
                    .unwrap_or("none found; create .opencode/system-prompts.json"),
            ),
        ],
    );
    for applied in &response.applied {
        let rule = applied
            .rule_index
            .map_or_else(|| "default".to_owned(), |index| format!("rule {index}"));
        page.line(
            0,
            &[
                (BOLD, "Applied "),
                (PLAIN, &format!("{rule}: {}", applied.effect)),
            ],
        );
    }
    if response.applied.is_empty() {
        page.line(0, &[(BOLD, "Applied "), (PLAIN, "no rule")]);
    }
    for (index, element) in response.system.iter().enumerate() {
        page.gap();
        page.line(0, &[(DIM, &format!("system[{index}]"))]);
        page.verbatim(2, element);
    }
    page.problems(&response.diagnostics);
}
