//! `opencode before-tool`: whether a tool call may run, and with which arguments.
//!
//! Four checks judge a call, in the order of `judge`. The first denial ends them. Questions add up,
//! and the user gets them as one. If this handler fails, the plugin refuses the call.

use std::collections::BTreeMap;

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::hooks::{ActiveHook, Decision, Event, Objection, Objector};
use crate::project::Project;
use crate::session::opencode1::confirmations;
use crate::session::policy::{
    agent_limits, mcp_access, moves, protection, rules_before_write, skills,
};
use crate::session::protocol::{RosterEntry, ToolCall};
use crate::session::state::Session;
use crate::session::steps::Step;
use crate::session::{approvals, hooks, startup};
use crate::text::{paragraphs, summary};
use crate::tools::{Ability, Host, TASK, Tool};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BeforeTool {
    call: ToolCall,
    /// For a call of the subagent tool.
    #[serde(default)]
    roster: Vec<RosterEntry>,
    /// The earlier calls and attachments that named a file. They are sent only under the setting
    /// `rulesBeforeWrite`, and never with a call that the model makes inside an OpenCode 2 script.
    steps: Option<Vec<Step>>,
    /// Whether the plugin can put `ask` in a dialog. OpenCode 2 always can.
    #[serde(default)]
    can_ask: bool,
    /// Whether the plugin would show a `question` in a dialog, and then send the call again.
    #[serde(default)]
    can_wait: bool,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Verdict {
    /// Nothing is decided and no hook has run, because a guard waits for the answer to `question`.
    #[serde(
        default,
        rename = "awaitsAnswer",
        skip_serializing_if = "std::ops::Not::not"
    )]
    awaits_answer: bool,
    /// The call may not run, and the model is told this.
    refusal: Option<String>,
    /// The user is to be asked: the text of a dialog, or of the refusal where there is none.
    ask: Option<String>,
    /// These replace the call's own arguments.
    args: Option<Value>,
    /// Text to put after the call's result.
    context: Option<String>,
    /// Variables to add to the environment of a shell call.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    env: BTreeMap<String, String>,
}

/// What the checks have made of a call.
struct Judgement {
    decision: Decision,
    /// The arguments that will run, if they are not the call's own.
    new_args: Option<Value>,
    /// The hooks' text for the model.
    context: Option<String>,
}

pub fn before_tool(project: &Project, session: &mut Session, input: BeforeTool) -> Result<Verdict> {
    let BeforeTool {
        call,
        roster,
        steps,
        can_ask,
        can_wait,
    } = input;
    let guards = hooks::runnable(project, session, Event::PreToolUse, |_| true);
    if can_wait && session.question.is_some() {
        return Ok(Verdict {
            awaits_answer: true,
            ..Verdict::default()
        });
    }
    let Judgement {
        mut decision,
        new_args,
        context,
    } = judge(project, session, &call, &guards, &roster, steps)?;
    // Without a dialog, OpenCode 1 refuses a call that is asked about until the user has answered.
    let own_args = call.args.unwrap_or_else(|| json!({}));
    if !can_ask {
        decision = confirmations::apply_answers(session, &call.tool, &own_args, decision);
    }
    let ask = match decision {
        Decision::Allow => None,
        Decision::Ask(objections) if can_ask => Some(Objection::joined(&objections)),
        Decision::Ask(objections) => {
            let on_opencode1 =
                confirmations::ask_through_model(session, &call.tool, &own_args, &objections);
            Some(on_opencode1.unwrap_or_else(|| Objection::joined(&objections)))
        }
        Decision::Deny(denial) => {
            show_denial(session, &call.tool, &denial);
            let text = paragraphs([Some(&denial.reason), context.as_deref()]);
            let refusal = Some(text.unwrap_or(denial.reason));
            return Ok(Verdict {
                refusal,
                ..Verdict::default()
            });
        }
    };
    approvals::note_call(session, &call.tool, new_args.as_ref().unwrap_or(&own_args));
    if call.tool == TASK.opencode.on(session.host) {
        session.pass_on();
    }
    let mut verdict = Verdict {
        ask,
        args: new_args,
        context,
        ..Verdict::default()
    };
    if Tool::has_ability(&call.tool, Ability::Shell) {
        // Claude's `SessionStart` hooks can set variables for the shell.
        verdict.env = startup::stored(session).env;
    }
    Ok(verdict)
}

fn judge(
    project: &Project,
    session: &mut Session,
    call: &ToolCall,
    guards: &[ActiveHook],
    roster: &[RosterEntry],
    steps: Option<Vec<Step>>,
) -> Result<Judgement> {
    // 1. jumpseat's own limits. No hook runs for a call that they refuse.
    if let Some(refusal) = refusal_before_hooks(project, session, call, steps) {
        return Ok(Judgement::refused(refusal));
    }

    // 2. `preToolUse` hooks, which may change the arguments. A guard that is not approved refuses the
    // call. `fire` then applies the permission rules.
    let judged = hooks::fire_these(project, session, Event::PreToolUse, call.fields(), guards)?;
    let (mut decision, mut new_args) = (judged.call_decision, judged.args);

    // 3. `permissionRequest` hooks, on the arguments that will run.
    if !decision.is_denial() {
        let mut fields = call.fields();
        fields.tool_args = new_args.clone().or(fields.tool_args);
        let permitted = hooks::fire(project, session, Event::PermissionRequest, fields)?;
        decision = decision.and(permitted.call_decision);
    }

    // 4. jumpseat's checks of the final arguments. A write to its own files gets a question.
    if !decision.is_denial() {
        match check_and_resolve_args(project, session, call, roster, new_args) {
            Ok(checked) => new_args = checked,
            Err(refusal) => return Ok(Judgement::refused(refusal)),
        }
        if let Some(args) = new_args.as_ref().or(call.args.as_ref())
            && let Some(question) = protection::question(project, session, &call.tool, args)
        {
            decision = Decision::Ask(vec![question]).and(decision);
        }
    }
    Ok(Judgement {
        decision,
        new_args,
        context: judged.context,
    })
}

/// The agent may not use the tool, the session does not get that MCP tool, or the model has to read
/// a file's instructions before it writes the file.
fn refusal_before_hooks(
    project: &Project,
    session: &mut Session,
    call: &ToolCall,
    steps: Option<Vec<Step>>,
) -> Option<String> {
    let (tool, args) = (call.tool.as_str(), call.args.as_ref());
    let refusal = agent_limits::tool_refusal(session, tool);
    match (
        refusal.or_else(|| mcp_access::refusal(session, tool, args)),
        args,
        steps,
    ) {
        (None, Some(args), Some(steps)) => {
            rules_before_write::defer_write(project, session, tool, args, steps)
        }
        (refusal, ..) => refusal,
    }
}

/// Refuses a skill that only the user may start, a subagent that is not allowed, and moving the
/// session to a folder without the plugin. Returns the arguments that will run, if they are not the call's own.
fn check_and_resolve_args(
    project: &Project,
    session: &Session,
    call: &ToolCall,
    roster: &[RosterEntry],
    new_args: Option<Value>,
) -> Result<Option<Value>, String> {
    let (tool, host) = (call.tool.as_str(), session.host);
    if call.is_script_fetch && new_args.is_some() {
        let refusal = "A preToolUse hook changed this fetch, which cannot be done inside a \
                       script. Use the webfetch tool.";
        return Err(refusal.to_owned());
    }
    let Some(args) = new_args.as_ref().or(call.args.as_ref()) else {
        return Ok(None);
    };
    let withheld = &session.memory.directory.withheld_skills;
    let refusal = skills::refusal(tool, args, withheld, host);
    if let Some(refusal) = refusal.or_else(|| moves::refusal(project, host, tool, args)) {
        return Err(refusal);
    }
    // The subagent tool's first argument names the agent.
    let agent_key = TASK.args[0].opencode.on(host);
    if tool == TASK.opencode.on(host)
        && let Some(called) = args[agent_key].as_str()
    {
        // The model may call a subagent by its Copilot name, and OpenCode needs its own.
        let mut renamed = args.clone();
        renamed[agent_key] = agent_limits::subagent_to_start(session, roster, called)?.into();
        return Ok(Some(renamed));
    }
    Ok(new_args)
}

/// The TUIs show most failed calls without their error, so a guard's reason is a notice too.
fn show_denial(session: &mut Session, tool: &str, denial: &Objection) {
    let is_on_screen = session.host == Host::Opencode2
        && !session.is_subagent()
        && matches!(tool, "shell" | "edit" | "patch");
    if !is_on_screen && denial.from != Objector::Jumpseat {
        session.notify(summary(&denial.reason, 600));
    }
}

impl Judgement {
    fn refused(reason: String) -> Self {
        Self {
            decision: Decision::Deny(Objection::of_jumpseat(reason)),
            new_args: None,
            context: None,
        }
    }
}
