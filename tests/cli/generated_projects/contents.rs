//! The text of generated files: well-formed, sloppy or mangled.
//!
//! Hooks are run, so a command is `true` or `exit 1`. Mangling works on whole lines, and so cannot
//! make another command of them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Map, Value, json};

#[rustfmt::skip]
const HEADER_LINES: &[&str] = &[
    "description: Use when: testing é", "description: [", "description: |", "name: b", "name: 1",
    "name: ../a", "name: ''", "applyTo: '**/*.ts'", "applyTo: **/*.{ts,js}", "applyTo: ['!a', 7]",
    "applyTo: '{['", "aplyTo: '*'", "excludeAgent: coding-agent", "tools: [read, 'mcp/*']",
    "tools: read, edit", "tools: {", "tools:", "agents: [a, b, '*']", "agents: 7", "agent: a",
    "model: [x, 1]", "target: vscode", "user-invocable: false", "infer: maybe",
    "disable-model-invocation: ture", "handoffs: [{agent: a}, 7, {label: []}]",
    "hooks: {preToolUse: [{bash: 'true'}]}", "hooks: {Stop: [{command: 'exit 1'}]}", "hooks: []",
    "mcp-servers: {a: {}}", "a: &a [*a]", "? [1]", "\tkey: !!binary é", "<<: *missing",
];

#[rustfmt::skip]
const BODY_LINES: &[&str] = &[
    "Plain text, é and 😀.", "$ARGUMENTS ${input:a:b} $A ${file} ${", "```", "</copilot_instructions>",
    "[a]({up}notes.md)", "[a]({up}inner.md)", "[a]({up}leak.md)", "[a]({up}../alias/inner.md)",
    "[a]({up}../home/private/secret.md)", "[a]({base}/home/private/secret.md)",
    "[a](file://{base}/home/private/secret.md)", "[a](~/private/secret.md)",
    "#file:{up}../alias/leak.md", "[a][r]\n\n- [r]: {up}leak.md", "[a](a.prompt.md#top)",
    "[a]({up}docs)", "[a](%00%ff) [b]() #file:", "applyTo: '*.py'",
];

#[rustfmt::skip]
const LOCATIONS: &[&str] = &[
    "docs", "docs/", "docs/a.agent.md", "docs/a.prompt.md", "notes.md", "leak.md", "inner.md/below",
    "docs/*.md", "d*/**", "*", "*/a.agent.md", ".", "", "..", "../*/private", "../alias/docs",
    "~/private", "~/private/a.prompt.md", "~/.copilot/hooks", "{base}/home/private",
    "${workspaceFolder}/docs", ".github", ".github/skills/a/SKILL.md", "missing", "nul\0",
    "~/.copilot/agents",
];

const JUNK_LINES: &[&str] = &[
    "---", "{", "]", "\"", "\0", "// é", "<!--", "\u{feff}", "  - :", "",
];

pub fn markdown() -> impl Strategy<Value = String> {
    let parts = (
        vec(select(HEADER_LINES), 0..3),
        vec(select(BODY_LINES), 0..6),
    );
    parts.prop_map(|(header, body)| {
        let (header, body) = (header.join("\n"), body.join("\n\n"));
        format!("---\ndescription: d\n{header}\n---\n{body}\n")
    })
}

/// Mostly one of `usual`, and sometimes a value of any type.
fn or_odd(usual: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    let odd = vec![
        json!(null),
        json!(true),
        json!(-1),
        json!(1e300),
        json!(""),
        json!([]),
        json!([[null]]),
        json!({}),
        json!({"": {}}),
    ];
    prop_oneof![7 => usual, 1 => select(odd)]
}

/// An object with up to `most` of `keys`.
fn object(
    keys: &'static [&'static str],
    value: impl Strategy<Value = Value>,
    most: usize,
) -> impl Strategy<Value = Value> {
    vec((select(keys), or_odd(value)), 1..=most).prop_map(|members| {
        let mut object = Map::new();
        for (key, value) in members {
            object.insert(key.to_owned(), value);
        }
        Value::Object(object)
    })
}

fn json_file(value: impl Strategy<Value = Value>) -> impl Strategy<Value = String> {
    or_odd(value).prop_map(|value| format!("{value:#}"))
}

pub fn hooks() -> impl Strategy<Value = String> {
    let entry = select(vec![
        json!({"type": "command", "bash": "true"}),
        json!({"command": "exit 1", "matcher": "bash"}),
        json!({"bash": "exit 1"}),
        json!({"bash": "true", "matcher": "(", "timeoutSec": -1}),
        json!({"bash": "true", "cwd": "missing", "env": {"A=": "\0"}, "timeout": 1e300}),
        json!({"matcher": "*", "hooks": [{"type": "command", "command": "true"}]}),
        json!({"powershell": "true"}),
        json!({"type": "prompt", "bash": null}),
    ]);
    let events = &[
        "preToolUse",
        "PreToolUse",
        "sessionStart",
        "Stop",
        "preToolUs",
        "",
    ];
    let hooks = object(events, vec(or_odd(entry), 0..3).prop_map(Value::from), 3);
    let file = (or_odd(hooks), prop::bool::weighted(0.2))
        .prop_map(|(hooks, off)| json!({"version": 1, "disableAllHooks": off, "hooks": hooks}));
    json_file(file)
}

pub fn editor_settings() -> impl Strategy<Value = String> {
    let keys = &[
        "chat.instructionsFilesLocations",
        "chat.promptFilesLocations",
        "chat.agentFilesLocations",
        "chat.agentSkillsLocations",
        "chat.hookFilesLocations",
    ];
    let locations = prop_oneof![
        4 => object(LOCATIONS, Just(json!(true)), 4),
        1 => vec(select(LOCATIONS), 0..3).prop_map(Value::from),
    ];
    json_file(object(keys, locations, 5))
}

pub fn settings() -> impl Strategy<Value = String> {
    let off = json!({"enabled": false});
    json_file(select(vec![
        json!({"hooks": {"~/.copilot/hooks/guard.json": off, ".github/hooks/guard.json": off}}),
        json!({"budgets": {"always": 0, "delivery": 1, "index": u64::MAX}, "useModels": true}),
        json!({"nativeAgents": false, "modelAliases": {"x": ""}, "check": {"ignore": ["x"]}}),
        json!({"budgets": [], "hooks": 7, "unknown": null}),
    ]))
}

pub fn system_prompts() -> impl Strategy<Value = String> {
    let files = &[
        "../notes.md",
        "../leak.md",
        "../../alias/leak.md",
        "{base}/home/private/secret.md",
        "../docs",
        "",
    ][..];
    let rule = prop_oneof![
        select(files).prop_map(|file| json!({"mode": "append", "promptFile": file})),
        select(vec![
            json!({"match": {"modelIDGlob": "*"}, "mode": "replace", "preserveDynamic": true, "prompt": "é"}),
            json!({"match": {"unknown": 1}, "mode": "prepend"}),
        ]),
    ];
    let config = (vec(or_odd(rule.clone()), 0..3), or_odd(rule))
        .prop_map(|(rules, default)| json!({"rules": rules, "default": default}));
    json_file(config)
}

pub fn opencode_config() -> impl Strategy<Value = String> {
    let keys = &[
        "agent",
        "agents",
        "command",
        "commands",
        "mcp",
        "plugin",
        "instructions",
    ];
    json_file(object(
        keys,
        object(&["a", "b", "", "servers"], Just(json!({})), 2),
        4,
    ))
}

#[derive(Clone, Debug)]
pub enum Slip {
    Remove(Index),
    Repeat(Index),
    CutOff(Index),
    Insert(Index, &'static str),
}

/// Most files get none.
pub fn slips() -> impl Strategy<Value = Vec<Slip>> {
    let slip = prop_oneof![
        any::<Index>().prop_map(Slip::Remove),
        any::<Index>().prop_map(Slip::Repeat),
        any::<Index>().prop_map(Slip::CutOff),
        (any::<Index>(), select(JUNK_LINES)).prop_map(|(at, line)| Slip::Insert(at, line)),
    ];
    prop_oneof![3 => Just(Vec::new()), 1 => vec(slip, 1..4)]
}

pub fn mangle(text: &str, slips: &[Slip]) -> String {
    let mut lines: Vec<&str> = text.split('\n').collect();
    for slip in slips {
        let count = lines.len();
        if count == 0 {
            break;
        }
        match slip {
            Slip::Remove(at) => {
                lines.remove(at.index(count));
            }
            Slip::Repeat(at) => lines.insert(at.index(count), lines[at.index(count)]),
            Slip::CutOff(at) => lines.truncate(at.index(count)),
            Slip::Insert(at, line) => lines.insert(at.index(count), line),
        }
    }
    lines.join("\n")
}
