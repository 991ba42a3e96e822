//! Running an event's hooks one at a time, as a client does.

use super::entries::Listener;
use super::files::load;
use super::input::{ShownCall, matches_any};
use super::ways::{Rules, Ways};
use crate::catalog::MarkdownFile;
use crate::hooks::answer::NewArgs;
use crate::hooks::launch::Launcher;
use crate::hooks::matcher::Matcher;
use crate::hooks::notify::replace;
use crate::hooks::outcome::NO_REASON;
use crate::hooks::{
    Answer, Decision, Fields, Input, PinnedHook, Power, Response, Subject, Verdict,
};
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
    ways: &'static Ways,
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
    let Some(rules) = ways.on(event) else {
        let notice = format!(
            "`--as` knows of no {} event in {}.",
            event.camel(),
            ways.title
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
    chain.finish()
}

impl Chain<'_> {
    fn is_matched(&mut self, listener: &Listener) -> bool {
        let Some(pattern) = &listener.matcher else {
            return true;
        };
        let Some(ShownCall { view, .. }) = &self.call else {
            return matches_any(pattern, &self.fields.subagent_names());
        };
        let hook = &listener.pinned.hook;
        if self.rules.matches_tool(hook, pattern, view) {
            return true;
        }
        if matches!(
            Matcher::new(pattern.clone()).matches(&view.spellings),
            Ok(true)
        ) {
            let name = self.rules.tool_name(hook, view);
            let what = format!("calls the tool `{name}` here, which `{pattern}` does not match");
            self.lose(listener, &what);
        }
        false
    }

    fn consult(&mut self, listener: &Listener) {
        let (workspace, rules) = (self.workspace, self.rules);
        let PinnedHook { path, hook } = &listener.pinned;
        let stdin = rules.stdin(workspace, hook, &self.fields, self.call.as_ref());
        let process = rules.process(workspace, hook);
        let (run, outcome) = self.launcher.run(&listener.pinned, process, stdin);
        self.response.runs.push(run);

        let answer = rules.hear(hook.spelling, path, &outcome);
        if let Some(why) = rules.why_unheard(hook.spelling, &outcome, &answer) {
            self.lose(listener, &why);
        }
        let has_objected = outcome.deliberate_denial().is_some() || answer.verdict == Verdict::Ask;
        if let Some(call) = self.call.as_ref().filter(|_| !has_objected)
            && let Some(misfit) = rules.misfit(workspace, hook, &call.view)
        {
            self.lose(listener, &misfit);
        }
        self.weigh(&answer);
        self.take_changes(answer);
    }

    fn weigh(&mut self, answer: &Answer) {
        let power = self.rules.event.event.row().power;
        let decision = match (power, answer.verdict) {
            (Power::Deny { .. }, Verdict::Deny) => Decision::Deny,
            (Power::Deny { .. }, Verdict::Ask) => Decision::Ask,
            (Power::Block { .. } | Power::Continue, Verdict::Deny) => Decision::Block,
            (Power::Continue, Verdict::Allow) if self.rules.client.last_stop_decision_wins => {
                Decision::Allow
            }
            _ => return,
        };
        let objects = decision != Decision::Allow;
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
        let hears_all = self.rules.event.event.row().power == Power::Continue;
        !hears_all && matches!(self.response.decision, Decision::Deny | Decision::Block)
    }

    fn lose(&mut self, listener: &Listener, what: &str) {
        let path = self.workspace.path_shown_as(&listener.pinned.path);
        let loss = self.rules.client.loss(&path, what);
        self.response
            .diagnostics
            .push(loss.at(listener.pinned.hook.span));
    }

    fn finish(mut self) -> Response {
        self.response.message.clone_from(&self.response.reason);
        if !self.contexts.is_empty() {
            self.response.context = Some(self.contexts.join("\n\n"));
        }
        self.response
    }
}
