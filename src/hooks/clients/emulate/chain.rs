//! Running an event's hooks one at a time, as a client does.

use super::entries::Listener;
use super::files::load;
use super::input::{ShownCall, matches_any};
use crate::catalog::MarkdownFile;
use crate::hooks::clients::profile::{Emulation, Rules};
use crate::hooks::run::answer::{Answer, NewArgs, Verdict};
use crate::hooks::run::launch::Launcher;
use crate::hooks::run::notify::replace;
use crate::hooks::run::outcome::NO_REASON;
use crate::hooks::run::select;
use crate::hooks::{ActiveHook, DecisionKind, Effect, Event, Fields, Input, Response, Subject};
use crate::permissions::{self, List, Rule};
use crate::tools::Call;
use crate::workspace::Workspace;

struct Chain<'a> {
    workspace: &'a Workspace,
    rules: Rules,
    launcher: Launcher<'a>,
    fields: Fields,
    call: Option<ShownCall>,
    contexts: Vec<String>,
    response: Response,
}

/// `agent` is the active one.
pub fn fire(
    workspace: &Workspace,
    client: &'static Emulation,
    permission_rules: &[Rule],
    launcher: Launcher,
    input: Input,
    agent: Option<&MarkdownFile>,
) -> Response {
    let Input {
        event,
        mut fields,
        caller,
    } = input;
    let mut response = Response::default();
    let Some(rules) = client.on(event) else {
        let notice = format!(
            "`--as` knows of no {} event in {}.",
            event.camel(),
            client.client.title()
        );
        response.notices.push(notice);
        return response;
    };
    let loaded = load(workspace, rules, agent);
    response.diagnostics = loaded.losses;

    fields.complete(event, caller.continuations);
    let mut call = None;
    if event.row().subject == Subject::Tool {
        let name = fields.tool_name.take().unwrap_or_default();
        let args = fields.tool_args.take().unwrap_or_default();
        let given = Call::new(&name, args, caller.host, &caller.mcp_servers, workspace);
        call = Some(rules.show(given.whole_view()));
    }
    let mut chain = Chain {
        workspace,
        rules,
        launcher,
        fields,
        call,
        contexts: Vec::new(),
        response,
    };
    for listener in &loaded.listeners {
        if chain.is_matched(listener) {
            chain.consult(listener);
        }
        if chain.is_over() {
            break;
        }
    }
    if event == Event::PreToolUse {
        chain.note_rules(permission_rules);
    }
    chain.finish()
}

impl Chain<'_> {
    /// Says so where jumpseat would decide otherwise.
    fn is_matched(&mut self, listener: &Listener) -> bool {
        let hook = &listener.active.hook;
        let pattern = hook.matcher.as_ref().map(ToString::to_string);
        let is_claude = self.rules.client.profile.has_claudes_keys;
        let Some(ShownCall { view, .. }) = &self.call else {
            if is_claude {
                return select::takes_event(hook, hook.event, &self.fields).unwrap_or(true);
            }
            return pattern
                .is_none_or(|pattern| matches_any(&pattern, &self.fields.subagent_names()));
        };
        let is_matched = pattern
            .as_ref()
            .is_none_or(|pattern| self.rules.matches_tool(hook, pattern, view));
        if let Some(rule) = hook.condition.as_ref().filter(|_| is_claude) {
            let path = &listener.active.path;
            return is_matched && permissions::meets_condition(self.workspace, path, rule, view);
        }
        let Some(meant) = &listener.meant else {
            return is_matched;
        };
        let is_meant = select::takes_call(self.workspace, meant, view).unwrap_or(true);
        if let Some(pattern) = pattern.filter(|_| is_meant && !is_matched) {
            let name = self.rules.tool_name(hook, view);
            let what = format!("calls the tool `{name}` here, which `{pattern}` does not match");
            self.lose(listener, &what);
        } else if is_matched && !is_meant && meant.hook.condition.is_some() {
            self.lose(
                listener,
                "ignores `if`, and runs the hook for this call too",
            );
        }
        is_matched
    }

    /// `--as` tries hooks alone, so a permission rule that matches the call is a loss.
    fn note_rules(&mut self, rules: &[Rule]) {
        let Some(ShownCall { view, .. }) = &self.call else {
            return;
        };
        for rule in permissions::matching(self.workspace, rules, view) {
            let is_copilots =
                rule.list == List::DeniedUrls || rule.path.ends_with(permissions::MANAGED_FILE);
            let owner = if is_copilots { "Copilot" } else { "Claude" };
            let what = if is_copilots != self.rules.client.profile.has_claudes_keys {
                format!("may obey `{}`, which `--as` does not try", rule.rule)
            } else {
                format!("does not obey {owner}'s rule `{}`", rule.rule)
            };
            let path = self.workspace.path_shown_as(&rule.path);
            self.response
                .diagnostics
                .push(self.rules.client.loss(&path, &what));
        }
    }

    fn consult(&mut self, listener: &Listener) {
        let (workspace, rules) = (self.workspace, self.rules);
        let ActiveHook { path, hook } = &listener.active;
        let stdin = rules.stdin(workspace, hook, &self.fields, self.call.as_ref());
        let process = rules.process(workspace, hook);
        let (run, outcome) = self.launcher.run(&listener.active, process, stdin);
        self.response.runs.push(run);
        if hook.is_async {
            return;
        }

        let answer = rules.hear(hook.spelling, path, &outcome);
        if let Some(why) = rules.why_unheard(hook.spelling, &outcome, &answer) {
            self.lose(listener, &why);
        }
        let has_objected = outcome.deliberate_denial().is_some() || answer.verdict == Verdict::Ask;
        if let Some(call) = self.call.as_ref().filter(|_| !has_objected)
            && let Some(misfit) = rules.misfit(workspace, hook, call)
        {
            self.lose(listener, &misfit);
        }
        self.weigh(&answer);
        self.take_changes(answer);
    }

    fn weigh(&mut self, answer: &Answer) {
        let effect = self.rules.event.event.row().effect;
        let decision = match (effect, answer.verdict) {
            (Effect::Deny { .. }, Verdict::Deny) => DecisionKind::Deny,
            (Effect::Deny { .. }, Verdict::Ask) => DecisionKind::Ask,
            (Effect::Block { .. } | Effect::Continue, Verdict::Deny) => DecisionKind::Block,
            (Effect::Continue, Verdict::Allow) if self.rules.client.last_stop_decision_wins => {
                DecisionKind::Allow
            }
            _ => return,
        };
        let objects = decision != DecisionKind::Allow;
        let reason = answer.reason.clone().filter(|reason| !reason.is_empty());
        self.response.decision = decision;
        self.response.reason = objects.then(|| reason.unwrap_or_else(|| NO_REASON.to_owned()));
        let last = self.response.runs.len() - 1;
        for (index, run) in self.response.runs.iter_mut().enumerate() {
            run.decided = objects && index == last;
        }
    }

    /// Later hooks see them.
    fn take_changes(&mut self, answer: Answer) {
        self.contexts.extend_from_slice(&answer.context);
        if let (Some(call), Some(NewArgs::Object(args))) = (&mut self.call, &answer.args) {
            call.args = args.clone().into();
            self.response.args = Some(call.args.clone());
        }
        let event = self.rules.event.event;
        replace(event, answer, &mut self.fields, &mut self.response);
    }

    fn is_over(&self) -> bool {
        let hears_all = self.rules.event.event.row().effect == Effect::Continue;
        !hears_all
            && matches!(
                self.response.decision,
                DecisionKind::Deny | DecisionKind::Block
            )
    }

    fn lose(&mut self, listener: &Listener, what: &str) {
        let path = self.workspace.path_shown_as(&listener.active.path);
        let loss = self.rules.client.loss(&path, what);
        self.response
            .diagnostics
            .push(loss.at(listener.active.hook.origin.span));
    }

    fn finish(mut self) -> Response {
        self.response.message.clone_from(&self.response.reason);
        if !self.contexts.is_empty() {
            self.response.context = Some(self.contexts.join("\n\n"));
        }
        self.response
    }
}
