use anyhow::Result;
use serde_json::json;

use crate::cli::args::Moment;
use crate::cli::io::{Input, Io, print_bare, print_json};
use crate::cli::render::{PLAIN, Page, YELLOW};
use crate::inspect::Report;
use crate::moments;
use crate::opencode::{message, setup, tools};
use crate::project::Project;
use crate::tools::Host;
use crate::workspace::Purpose;

pub fn moment(io: &Io, moment: Moment) -> Result<()> {
    match moment {
        Moment::Start => answer::<moments::Start>(io),
        Moment::UserMessage => answer::<moments::UserMessage>(io),
        Moment::ModelRequest => answer::<moments::ModelRequest>(io),
        Moment::BeforeTool => answer::<moments::BeforeTool>(io),
        Moment::AfterTool => answer::<moments::AfterTool>(io),
        Moment::Stop => answer::<moments::Stop>(io),
        Moment::Event => answer::<moments::SessionEvent>(io),
        Moment::OwnTool => answer::<moments::OwnTool>(io),
        Moment::OwnCommand => answer::<moments::OwnCommand>(io),
    }
}

/// Always as JSON, since only the plugin reads it.
fn answer<M: moments::Moment>(io: &Io) -> Result<()> {
    let raw = io.raw_request(Input::Stdin)?;
    moments::check_version(&raw.0)?;
    let (workspace, request) = io.open::<moments::Request<M>>(raw)?;
    let frontend = moments::Frontend {
        render_report: report_text,
        announce_hooks,
    };
    print_json(&moments::answer(workspace, request, frontend)?)
}

/// An empty line, which JSON allows before the response. If stdout is closed, printing that fails
/// too.
fn announce_hooks() {
    let _ = print_bare("");
}

fn report_text(report: &Report) -> String {
    let mut page = Page::new();
    page.report(report);
    page.text
}

pub fn setup(io: &Io, host: Option<Host>) -> Result<()> {
    let raw = io.raw_request(Input::Stdin)?;
    let (workspace, mut request) = io.open::<setup::Request>(raw)?;
    let project = Project::new(workspace.with_purpose(Purpose::SetUp));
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
    let commands = setup.commands.iter();
    section(
        page,
        "Commands",
        commands.map(|command| format!("/{}", command.name)),
    );
    let shown = setup.agents.iter().filter(|agent| !agent.hidden);
    section(page, "Agents", shown.map(|agent| agent.name.clone()));
    let tools = setup.tools.iter().map(|tool| json!(tool.name));
    section(
        page,
        "Tools",
        tools.filter_map(|name| name.as_str().map(str::to_owned)),
    );
    let hooks = setup.pinned.hooks.iter();
    let hooks = hooks.map(|pinned| format!("{} ({})", pinned.hook.event.camel(), pinned.path));
    section(page, "Pinned hooks", hooks);
    for notice in &setup.notices {
        page.gap();
        page.paragraph(0, YELLOW, notice);
    }
}

fn section(page: &mut Page, title: &str, names: impl Iterator<Item = String>) {
    let names: Vec<String> = names.collect();
    page.heading(title);
    if names.is_empty() {
        page.paragraph(2, PLAIN, "none");
    } else {
        page.paragraph(2, PLAIN, &names.join(", "));
    }
}
