//! `opencode before-tool` and `opencode after-tool`.

use std::collections::BTreeMap;

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::agent::RosterEntry;
use super::hooks::{fields, objection};
use super::steps::Step;
use super::{Context, Moment, skills, startup};
use crate::hooks::{Decision, Dispatcher, Event, Fields, Mode, Response, ToolResult};
use crate::record::Record;
use crate::text::summary;
use crate::tools::{Ability, Host, TASK, Tool};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ToolCall {
    id: String,
    tool: String,
    args: Option<Value>,
    /// A `fetch()` inside an OpenCode 2 script, whose arguments cannot be changed.
    #[serde(default)]
    is_script_fetch: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct BeforeTool {
    call: ToolCall,
    /// For a call of the subagent tool.
    #[serde(default)]
    roster: Vec<RosterEntry>,
    /// When the needs ask for them. A call inside a script has none, since it never becomes a step.
    steps: Option<Vec<Step>>,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Verdict {
    /// The call may not run, and the model is told this.
    refusal: Option<String>,
    /// The user is to be asked: the text of OpenCode 2's dialog, or of OpenCode 1's refusal.
    ask: Option<String>,
    /// Replace the call's own.
    args: Option<Value>,
    /// To go after the call's result.
    context: Option<String>,
    /// Variables to add to the environment of a shell call.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    env: BTreeMap<String, String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct AfterTool {
    call: ToolCall,
    outcome: Outcome,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Text(String),
    Error(String),
}

#[derive(Serialize, JsonSchema)]
pub struct Amendment {
    /// Replaces the call's result.
    result: Option<String>,
    /// To go after it.
    context: Option<String>,
}

pub fn is_subagent_tool(tool: &str, host: Host) -> bool {
    tool == TASK.opencode.on(host)
}

pub fn is_shell_tool(tool: &str) -> bool {
    Tool::named(tool).is_some_and(|tool| tool.ability == Ability::Shell)
}

/// OpenCode 1 has no dialog for a hook's question, so the model may put it with this tool.
pub fn answers_hooks(tool: &str, host: Host) -> bool {
    host == Host::Opencode1 && tool == "question"
}

impl ToolCall {
    fn fields(&self) -> Fields {
        Fields {
            tool_name: Some(self.tool.clone()),
            tool_args: Some(self.args.clone().unwrap_or_else(|| json!({}))),
            ..fields([("toolUseId", self.id.as_str().into())])
        }
    }
}

impl Verdict {
    fn refused(refusal: String) -> Self {
        Self {
            refusal: Some(refusal),
            ..Self::default()
        }
    }
}

/// The user sees a denied call's message, and nothing else of the hook.
fn name_denying_hook(judged: &mut Response) {
    if judged.decision != Decision::Deny {
        return;
    }
    let deciding = judged.runs.iter().find(|run| run.decided);
    let (Some(run), Some(message)) = (deciding, &mut judged.message) else {
        return;
    };
    // The reason of a hook that failed names its file already.
    if run.failure.is_none() {
        *message = format!("{} (from {})", message.trim_end(), run.path);
    }
}

impl Moment for BeforeTool {
    type Output = Verdict;

    fn answer(mut self, context: &mut Context) -> Result<Verdict> {
        let ToolCall { tool, args, .. } = &self.call;
        if let Some(refusal) = context
            .agent
            .tool_refusal(tool)
            .or_else(|| context.server_refusal(tool, args.as_ref()))
        {
            return Ok(Verdict::refused(refusal));
        }
        if let (Some(args), Some(steps)) = (args, self.steps.take())
            && let Some(rules) = context.turn_back(tool, args, steps)
        {
            return Ok(Verdict::refused(rules));
        }
        let mut judged = self.judge(context)?;
        name_denying_hook(&mut judged);
        if let Some(refusal) = objection(&judged, Decision::Deny) {
            // OpenCode 1's TUI shows a failed call without its error.
            if context.host == Host::Opencode1 {
                context.news.push(summary(&refusal, 600));
            }
            return Ok(Verdict::refused(refusal));
        }
        let args = match self.settle_args(context, judged.args) {
            Ok(args) => args,
            Err(refusal) => return Ok(Verdict::refused(refusal)),
        };
        let mut ask = match judged.decision {
            Decision::Ask => Some(judged.message.unwrap_or_default()),
            _ => None,
        };
        if let Some(args) = args.as_ref().or(self.call.args.as_ref()) {
            if let Some(refusal) = context.move_refusal(&self.call.tool, args) {
                return Ok(Verdict::refused(refusal));
            }
            ask = context.ask_about(&self.call.tool, args, ask);
        }
        // There it is the model that has to put the question, and it may not.
        if context.host == Host::Opencode1
            && let Some(reason) = ask.as_ref().and_then(|ask| ask.lines().next())
        {
            context.news.push(summary(reason, 2000));
        }
        Ok(Verdict {
            refusal: None,
            ask,
            args,
            context: judged.context,
            env: if is_shell_tool(&self.call.tool) {
                startup::stored(context).env
            } else {
                BTreeMap::new()
            },
        })
    }
}

impl BeforeTool {
    /// `preToolUse`, and then `permissionRequest` on the arguments that will run.
    fn judge(&self, context: &mut Context) -> Result<Response> {
        let (project, hooks) = (context.project.clone(), context.hooks_in_force().to_vec());
        let rules = context.rules_in_force().to_vec();
        let dispatcher = &mut Dispatcher::new(&project.workspace, &hooks, &rules, Mode::Run);
        let mut fields = self.call.fields();
        let mut judged = context.fire_with(dispatcher, Event::PreToolUse, fields.clone())?;
        if judged.decision == Decision::Deny {
            return Ok(judged);
        }
        fields.tool_args = judged.args.clone().or(fields.tool_args);
        let permitted = context.fire_with(dispatcher, Event::PermissionRequest, fields)?;
        if permitted.decision == Decision::Ask {
            judged.ask(
                permitted.questions,
                Event::PermissionRequest,
                Some(context.host),
            );
            return Ok(judged);
        }
        if permitted.decision == Decision::Allow {
            return Ok(judged);
        }
        Ok(Response {
            args: judged.args,
            context: judged.context,
            ..permitted
        })
    }

    /// Checks the arguments that will run, which a hook may have `changed`. Returns them if they
    /// are not the call's own, or else what the model is told.
    fn settle_args(
        &self,
        context: &Context,
        changed: Option<Value>,
    ) -> Result<Option<Value>, String> {
        let (call, host) = (&self.call, context.host);
        if call.is_script_fetch && changed.is_some() {
            let refusal = "A preToolUse hook changed this fetch, which cannot be done inside a \
                           script. Use the webfetch tool.";
            return Err(refusal.to_owned());
        }
        let Some(args) = changed.as_ref().or(call.args.as_ref()) else {
            return Ok(None);
        };
        if call.tool == skills::NATIVE_TOOL
            && let Some(refusal) =
                skills::refusal(args, &context.memory.directory.withheld_skills, host)
        {
            return Err(refusal);
        }
        let agent_key = TASK.args[0].opencode.on(host);
        if is_subagent_tool(&call.tool, host)
            && let Some(called) = args[agent_key].as_str()
        {
            let name = context.agent.subagent_to_start(&self.roster, called)?;
            let mut settled = args.clone();
            settled[agent_key] = name.into();
            return Ok(Some(settled));
        }
        Ok(changed)
    }
}

impl Moment for AfterTool {
    type Output = Amendment;

    fn answer(self, context: &mut Context) -> Result<Amendment> {
        let mut fields = self.call.fields();
        let response = match self.outcome {
            Outcome::Text(text) => {
                if answers_hooks(&self.call.tool, context.host) {
                    context.update(Record::user_answered);
                }
                fields.tool_result = Some(ToolResult {
                    text_result_for_llm: text,
                    ..ToolResult::default()
                });
                context.fire(Event::PostToolUse, fields)?
            }
            Outcome::Error(error) => {
                fields.other.insert("error".to_owned(), error.into());
                context.fire(Event::PostToolUseFailure, fields)?
            }
        };
        Ok(Amendment {
            result: response.result,
            context: response.context,
        })
    }
}
