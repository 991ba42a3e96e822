use anyhow::Result;
use serde_json::json;

use crate::cli::args::Handler;
use crate::cli::io::{Input, Io, print_bare, print_json};
use crate::cli::render::Page;
use crate::diagnostic::Refusal;
use crate::inspect::{Report, View};
use crate::session::state::{Frontend, LastRequest};
use crate::session::{self, handlers};

pub fn handle(io: &Io, handler: Handler) -> Result<()> {
    match handler {
        Handler::Start => answer::<handlers::Start>(io),
        Handler::UserMessage => answer::<handlers::UserMessage>(io),
        Handler::ModelRequest => answer::<handlers::ModelRequest>(io),
        Handler::BeforeTool => answer::<handlers::BeforeTool>(io),
        Handler::AfterTool => answer::<handlers::AfterTool>(io),
        Handler::Stop => answer::<handlers::Stop>(io),
        Handler::Event => answer::<handlers::SessionEvent>(io),
        Handler::OwnTool => answer::<handlers::OwnTool>(io),
        Handler::OwnCommand => answer::<handlers::OwnCommand>(io),
        Handler::Answer => answer::<handlers::Answer>(io),
    }
}

/// Always as JSON, since only the plugin reads it.
fn answer<H: session::Handler>(io: &Io) -> Result<()> {
    let raw = io.raw_request(Input::Stdin)?;
    session::check_version(&raw.0)?;
    let (workspace, request) = io.open::<session::Request<H>>(raw)?;
    let frontend = Frontend {
        render_report: report_text,
        render_context: context_text,
        announce_hooks,
    };
    print_json(&session::answer(workspace, request, frontend)?)
}

/// An empty line, which JSON allows before the response. If stdout is closed, printing that fails
/// too.
fn announce_hooks() {
    let _ = print_bare("");
}

fn report_text(report: &Report, view: View) -> String {
    let mut page = Page::new();
    page.report(report, view);
    page.text
}

fn context_text(last: &LastRequest) -> String {
    let mut page = Page::new();
    page.context(last);
    page.text
}

/// A plugin file shows this error, so it has to lead to the fix.
pub fn unknown(io: &Io, words: &[String]) -> Result<()> {
    let name = words.first().map_or("", String::as_str);
    let refusal = outdated_plugin(&format!("`opencode {name}`"));
    // After an error from `setup`, the first plugin file would let every call run unguarded. With
    // this answer it sends each to `hook run`, whose error then refuses the call.
    if name == "setup" && io.raw_request(Input::Stdin)?.0.contains_key("taken") {
        return print_json(&json!({
            "commands": [], "agents": [], "tools": [], "hooks": [], "mcpServers": [], "watch": [],
            "listeners": [{"event": "preToolUse", "agent": null}],
            "notices": [format!("Every tool call is refused: {}.", refusal.message)],
        }));
    }
    Err(refusal.into())
}

/// `removed` is what the file has asked for.
pub fn outdated_plugin(removed: &str) -> Refusal {
    Refusal {
        code: "usage",
        message: format!(
            "an outdated plugin file used {removed}, which this binary does not have; run \
             `jumpseat install` to replace the file"
        ),
    }
}
