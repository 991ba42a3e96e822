//! `opencode own-tool` and `opencode own-command`: jumpseat's four tools, and its commands
//! where the host lets them answer without the model.

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::controls::{Control, described};
use super::start;
use super::steps::{Step, numbered};
use super::{Context, Moment};
use crate::diagnostic::Refusal;
use crate::inspect;
use crate::opencode::tools::{self, ToolName};
use crate::opencode::{UserConfig, message};
use crate::prompts::Typed;

/// What only the plugin has seen of a session, for the report.
#[derive(Default, Deserialize, JsonSchema)]
pub struct Seen {
    /// Of its last model request.
    steps: Vec<Step>,
    /// The notices that the user has been shown.
    told: Vec<String>,
}

/// Who gets a report. The model is shown no command line, which can hold a token, and no notice,
/// which can say how to turn a guard off.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    User,
    Model,
}

#[derive(Deserialize, JsonSchema)]
pub struct OwnTool {
    tool: ToolName,
    /// As the model gave them.
    args: Option<Value>,
    #[serde(default)]
    seen: Seen,
}

#[derive(Default, Deserialize)]
struct ToolArgs {
    name: Option<String>,
    args: Option<Typed>,
}

#[derive(Serialize, JsonSchema)]
pub struct ToolAnswer {
    text: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct OwnCommand {
    /// As typed, from the slash.
    text: String,
    #[serde(default)]
    taken: UserConfig,
    #[serde(default)]
    seen: Seen,
}

#[derive(Serialize, JsonSchema)]
pub struct CommandAnswer {
    /// For the user to read. Without one, the text is to be sent as a message.
    report: Option<String>,
}

impl Moment for OwnTool {
    type Output = ToolAnswer;

    fn answer(self, context: &mut Context) -> Result<ToolAnswer> {
        if matches!(self.tool, ToolName::Inspect) {
            let text = inspection(context, self.seen, Reader::Model);
            return Ok(ToolAnswer { text });
        }
        let given = match self.args {
            Some(args) => ToolArgs::deserialize(args).map_err(|error| {
                Refusal::bad_request(format!("the tool's arguments do not fit: {error}"))
            })?,
            None => ToolArgs::default(),
        };
        let request = tools::Request {
            tool: self.tool,
            name: given.name,
            args: given.args,
            host: context.host,
            mcp_servers: context.memory.directory.mcp_servers.clone(),
            limits: context.agent.limits().cloned().collect(),
        };
        let response = tools::answer(&context.project, request)?;
        if let Some(loaded) = response.loaded_agent {
            context.member.loaded_agent = Some(loaded);
        }
        Ok(ToolAnswer {
            text: response.text,
        })
    }
}

impl Moment for OwnCommand {
    type Output = CommandAnswer;

    fn answer(self, context: &mut Context) -> Result<CommandAnswer> {
        if let Some(control) = Control::typed_in(&self.text) {
            let report = Some(control.run(context).text(context, Reader::User));
            start::refresh(context, &self.taken);
            context.update_servers(&self.taken);
            return Ok(CommandAnswer { report });
        }
        let request = message::Request {
            host: context.host,
            text: self.text,
            taken: self.taken,
            hands_off_from: context.agents_with_the_word(),
            ..message::Request::default()
        };
        let response = message::message(&context.project, &request);
        let report = report_of(context, &response, self.seen, Reader::User);
        Ok(CommandAnswer { report })
    }
}

/// What a command has to say, when that is for the user and not for the model.
pub fn report_of(
    context: &Context,
    response: &message::Response,
    seen: Seen,
    reader: Reader,
) -> Option<String> {
    if response.inspect {
        return Some(inspection(context, seen, reader));
    }
    response.report.clone()
}

fn inspection(context: &Context, seen: Seen, reader: Reader) -> String {
    let session = inspect::Session {
        steps: numbered(seen.steps),
        agent: context.agent.copilot.clone(),
        loaded_agent: context.member.loaded_agent.clone(),
        hooks: context
            .hooks_in_force()
            .iter()
            .map(|hook| described(hook, reader))
            .collect(),
        differences: context.differences(),
        hook_runs: context.latest_runs(reader),
        notices: if reader == Reader::User {
            seen.told
        } else {
            Vec::new()
        },
        ..inspect::Session::default()
    };
    let request = inspect::Request {
        host: context.host,
        session: Some(session),
    };
    let mut report = inspect::report(&context.project, request);
    if reader == Reader::Model {
        for entry in &mut report.hooks {
            entry.item = None;
        }
    }
    (context.frontend.render_report)(&report)
}
