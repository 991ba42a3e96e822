use anyhow::Result;
use serde_json::json;

use crate::cli::io::{Input, Io};
use crate::cli::render::{PLAIN, Page, YELLOW};
use crate::opencode::{message, setup, tools};
use crate::tools::Host;

pub fn setup(io: &Io, host: Option<Host>) -> Result<()> {
    let (project, mut request) = io.request::<setup::Request>(Input::Stdin)?;
    request.host = host.unwrap_or(request.host);
    io.respond(&setup::setup(&project, request), render_setup)
}

pub fn message(io: &Io) -> Result<()> {
    let (project, request) = io.request::<message::Request>(Input::Stdin)?;
    io.respond(&message::message(&project, &request), |page, response| {
        page.markdown(
            response
                .text
                .as_ref()
                .or(response.report.as_ref())
                .unwrap_or(&request.text),
        );
    })
}

pub fn tool(io: &Io) -> Result<()> {
    let (project, request) = io.request(Input::Stdin)?;
    io.respond(&tools::answer(&project, request)?, |page, response| {
        page.markdown(&response.text)
    })
}

fn render_setup(page: &mut Page, setup: &setup::Response) {
    let sections: [(&str, Vec<String>); 4] = [
        (
            "Commands",
            setup
                .commands
                .iter()
                .map(|command| format!("/{}", command.name))
                .collect(),
        ),
        (
            "Agents",
            setup
                .agents
                .iter()
                .filter(|agent| !agent.hidden)
                .map(|agent| agent.name.clone())
                .collect(),
        ),
        (
            "Tools",
            setup
                .tools
                .iter()
                .filter_map(|tool| json!(tool.name).as_str().map(str::to_owned))
                .collect(),
        ),
        (
            "Pinned hooks",
            setup
                .pinned
                .hooks
                .iter()
                .map(|pinned| format!("{} ({})", pinned.hook.event.camel(), pinned.path))
                .collect(),
        ),
    ];
    for (title, names) in sections {
        page.heading(title);
        page.paragraph(
            2,
            PLAIN,
            &if names.is_empty() {
                "none".to_owned()
            } else {
                names.join(", ")
            },
        );
    }
    for notice in &setup.notices {
        page.gap();
        page.paragraph(0, YELLOW, notice);
    }
}
