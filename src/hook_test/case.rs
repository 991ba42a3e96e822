//! One case. It is read strictly, since a typo would make it pass without testing anything.

use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::diagnostic::{Client, Code, Diagnostic};
use crate::document::typed::{Mismatch, typed};
use crate::hooks::{DecisionKind, Event, Request, Subject};
use crate::path::{FilePath, normalize};
use crate::project::Project;
use crate::text::{nearest, typo_of};
use crate::tools::{Args, INERT_ARGS, TOOLS, Tool, take_vscodes_args};

const KEYS: [&str; 11] = [
    "name",
    "event",
    "agent",
    "tool",
    "args",
    "expect",
    "reason",
    "by",
    "clients",
    "expectArgs",
    "expectContext",
];

/// One case of `jumpseat hook test`.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "Case", transform = with_event_fields)]
pub struct WrittenCase {
    name: String,
    /// `preToolUse` unless it is given.
    #[serde(rename = "event")]
    _event: Option<String>,
    /// Also run this agent's hooks.
    agent: Option<String>,
    /// By any client's name for it. An MCP tool is `server/tool`.
    tool: Option<String>,
    args: Option<Args>,
    expect: DecisionKind,
    /// Text that the reason must contain. For `sessionEnd`, the event's own field.
    reason: Option<String>,
    /// The hook file that must decide, from the project root.
    by: Option<String>,
    /// The clients that it is for. Without it, each that `--as` names.
    #[serde(default)]
    clients: Vec<Client>,
    /// Arguments that the hooks must have changed the call to.
    #[serde(rename = "expectArgs")]
    expect_args: Option<Args>,
    /// Text that the hooks must give the model.
    #[serde(rename = "expectContext")]
    expect_context: Option<String>,
    #[serde(flatten)]
    #[schemars(skip)]
    fields: Map<String, Value>,
}

fn with_event_fields(schema: &mut Schema) {
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        for key in Event::all().flat_map(Event::field_keys) {
            properties
                .entry(key)
                .or_insert(json!({"description": "A field of the event."}));
        }
    }
    schema.insert("additionalProperties".to_owned(), false.into());
}

pub struct Case {
    pub name: String,
    pub path: FilePath,
    pub line: usize,
    pub event: Event,
    pub request: Request,
    pub expect: DecisionKind,
    pub reason: Option<String>,
    pub by: Option<String>,
    /// Empty for every client.
    pub clients: Vec<Client>,
    pub expect_args: Option<Args>,
    pub expect_context: Option<String>,
}

/// What is wrong with a case, and at which key.
pub struct Mistake {
    pub key: String,
    message: String,
    help: Option<String>,
}

impl Mistake {
    fn new(key: &str, message: impl Into<String>) -> Self {
        Self {
            key: key.to_owned(),
            message: message.into(),
            help: None,
        }
    }

    fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    fn suggest(self, name: Option<&str>) -> Self {
        match name {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    pub fn diagnostic(&self, path: &FilePath) -> Diagnostic {
        let code = Code::HookTestInvalid;
        Diagnostic::new(code, path, &self.message).help(self.help.as_deref().unwrap_or(code.help()))
    }
}

impl From<Mismatch> for Mistake {
    fn from(mismatch: Mismatch) -> Self {
        Self::new(
            mismatch.path.last().map_or("", String::as_str),
            mismatch.message.clone(),
        )
    }
}

impl Case {
    pub fn read(
        project: &Project,
        item: &Value,
        path: &FilePath,
        line: usize,
    ) -> Result<Self, Mistake> {
        let event = event_of(item)?;
        check_keys(item, event)?;
        let mut written: WrittenCase = typed(item)?;
        if event.field_keys().contains(&"reason") {
            let reason = written
                .reason
                .take()
                .map(|text| ("reason".to_owned(), text.into()));
            written.fields.extend(reason);
        }
        if written.reason.is_some() && written.expect == DecisionKind::Allow {
            let mistake = Mistake::new(
                "reason",
                "a case that expects `allow` cannot have a `reason`",
            );
            return Err(mistake.help("remove `reason`"));
        }
        let mut request = request_of(written.fields)?;
        if let Some(name) = &written.agent
            && let Err(refusal) = project.agents().find(name)
        {
            return Err(
                Mistake::new("agent", refusal.message).help("name one of the project's agents")
            );
        }
        request.agent = written.agent;
        if event.row().subject == Subject::Tool {
            super::add_servers(project, &mut request);
            add_call(&mut request, written.tool, written.args.unwrap_or_default())?;
        }
        let by = written.by.map(|file| deciding_file(project, &file));
        Ok(Self {
            name: written.name,
            path: path.clone(),
            line,
            event,
            request,
            expect: written.expect,
            reason: written.reason,
            by: by.transpose()?,
            clients: written.clients,
            expect_args: written.expect_args,
            expect_context: written.expect_context,
        })
    }
}

fn event_of(item: &Value) -> Result<Event, Mistake> {
    let Some(name) = item["event"].as_str() else {
        return Ok(Event::PreToolUse);
    };
    Event::named(name).ok_or_else(|| {
        let mistake = Mistake::new("event", format!("`{name}` is not a hook event"));
        let mistake = mistake.help("`jumpseat hook run --help` lists them");
        mistake.suggest(nearest(name, Event::names()))
    })
}

fn check_keys(item: &Value, event: Event) -> Result<(), Mistake> {
    let mut known = [KEYS.as_slice(), &event.field_keys()].concat();
    if event.row().subject != Subject::Tool {
        known.retain(|key| !matches!(*key, "tool" | "args" | "expectArgs"));
    }
    for (key, value) in item.as_object().into_iter().flatten() {
        if !known.contains(&key.as_str()) {
            let message = format!("`{key}` is not a key of a {} case", event.camel());
            let mistake = Mistake::new(key, message).help(format!("use {}", known.join(", ")));
            return Err(mistake.suggest(nearest(key, known.iter().copied())));
        }
        check_has_value(key, value)?;
    }
    Ok(())
}

/// YAML reads `{command: echo a, b}` as two keys, and takes what follows ` #` for a comment.
fn check_has_value(key: &str, value: &Value) -> Result<(), Mistake> {
    if value.is_null() {
        let mistake = Mistake::new(key, format!("`{key}` has no value"));
        return Err(mistake.help("give it one, and put a value with `,` or `#` in quotes"));
    }
    Ok(())
}

fn request_of(mut fields: Map<String, Value>) -> Result<Request, Mistake> {
    if let Some(result @ Value::String(_)) = fields.get_mut("toolResult") {
        *result = json!({"textResultForLlm": result});
    }
    Ok(Request {
        fields: typed(&Value::Object(fields))?,
        ..Request::default()
    })
}

fn add_call(request: &mut Request, tool: Option<String>, mut args: Args) -> Result<(), Mistake> {
    let Some(name) = tool else {
        return Err(Mistake::new("", "the case has no `tool`"));
    };
    for (key, value) in &args {
        check_has_value(key, value)?;
    }
    request.fields.tool_name = Some(name.clone());
    if let Some(tool) = Tool::named(&name) {
        take_vscodes_args(&mut args);
        check_args(tool, &name, &mut args)?;
    } else if !request.respell_mcp_tool() {
        let mistake = Mistake::new("tool", format!("`{name}` is not a tool"));
        let mistake =
            mistake.help("use a name such as `bash` or `create`, or `server/tool` for MCP");
        return Err(mistake.suggest(typo_of(&name, TOOLS.iter().flat_map(|tool| tool.names()))));
    }
    request.fields.tool_args = Some(args.into());
    Ok(())
}

fn check_args(tool: &Tool, name: &str, args: &mut Args) -> Result<(), Mistake> {
    let own: Vec<&str> = tool.args.iter().flat_map(|arg| arg.keys()).collect();
    for (key, value) in args.iter_mut() {
        if own.contains(&key.as_str()) {
            // As in `command: true`.
            if value.is_boolean() || value.is_number() {
                *value = value.to_string().into();
            }
        } else if let Some(meant) = typo_of(key, own.iter().copied())
            && !INERT_ARGS.contains(&key.as_str())
        {
            let mistake = Mistake::new(key, format!("`{key}` is not an argument of `{name}`"));
            return Err(mistake.suggest(Some(meant)));
        }
    }
    if let Some(first) = tool.args.first()
        && !args.keys().any(|key| own.contains(&key.as_str()))
    {
        let mistake = Mistake::new(
            "args",
            format!("the case gives `{name}` none of its arguments"),
        );
        return Err(mistake.help(format!("write `args: {{{}: ...}}`", first.copilot)));
    }
    Ok(())
}

/// As a response shows it.
fn deciding_file(project: &Project, written: &str) -> Result<String, Mistake> {
    let workspace = &project.workspace;
    for folder in workspace.project_folders() {
        let file = normalize(&folder.join(written));
        if file.is_file() {
            return Ok(workspace.path(file).to_string());
        }
    }
    let mistake = Mistake::new("by", format!("`{written}` does not exist"));
    let files = project
        .hooks()
        .entries
        .iter()
        .map(|entry| entry.path.shown());
    let mistake = mistake.help("give the hook file's path from the project root");
    Err(mistake.suggest(nearest(written, files)))
}
