//! Today's binary against the recorded answers of each release. See `tests/releases/README.md`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::release_comparison::Comparison;
use crate::sandbox::{BINARY, Sandbox, assert_has, checkout, column, finish, items, text};
use crate::session::{Session, remember, shell};

const TRUST_LIST: &str = "~/.local/share/jumpseat/trust.json";
const RECORD: &str = "~/.local/state/jumpseat/sessions/main/record.json";
const SCOPES: [&str; 3] = ["directory", "root", "session"];

/// One file of `answers/`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Recording {
    trust: Trust,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, String>,
    calls: Vec<Call>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Trust {
    Trusted,
    Untrusted,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Call {
    args: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    request: Option<Value>,
    /// `{"status": 0, "json": {..}}`, or `{"status": 0, "text": ".."}` when stdout is not JSON.
    answer: Option<Value>,
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        paths.push(entry.unwrap().path());
    }
    paths.sort();
    assert!(!paths.is_empty(), "{} is empty", folder.display());
    paths
}

fn releases() -> Vec<PathBuf> {
    let mut folders = entries(&checkout().join("tests/releases"));
    folders.retain(|path| path.is_dir());
    assert!(!folders.is_empty());
    folders
}

fn read_json<T: DeserializeOwned>(file: &Path) -> T {
    serde_json::from_str(&fs::read_to_string(file).unwrap())
        .unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

fn demo(release: &Path, trust: Trust) -> Sandbox {
    let mut sandbox = Sandbox::with(&[]);
    let source = release.join("demo");
    for entry in WalkDir::new(&source) {
        let file = entry.unwrap().into_path();
        if file.is_file() {
            let name = file.strip_prefix(&source).unwrap().to_str().unwrap();
            fs::copy(&file, sandbox.path(name)).unwrap();
        }
    }
    sandbox.isolate_path();
    // VS Code's shell, for `--as`.
    sandbox.link("~/bin/sh", which::which("sh").unwrap());
    // A server is handed to OpenCode only if its program is there.
    sandbox.link("~/bin/db-server", "sh");

    if trust == Trust::Trusted {
        let list = fs::read_to_string(release.join("trust.json")).unwrap();
        sandbox.write(TRUST_LIST, with_real_paths(&sandbox, &list));
    }
    sandbox
}

fn with_real_paths(sandbox: &Sandbox, text: &str) -> String {
    text.replace("{project}", sandbox.project.to_str().unwrap())
}

/// The values that a plugin hands back unread. No recording holds them, so each binary gets its own.
#[derive(Default)]
struct Opaque {
    /// By scope and owner.
    memories: BTreeMap<(&'static str, String), Value>,
    /// By session.
    needs_ids: BTreeMap<String, Value>,
    /// By agent.
    first_memos: BTreeMap<String, Value>,
    latest_memos: BTreeMap<String, Value>,
}

impl Opaque {
    fn memory(&mut self, scope: &'static str, request: &Value) -> &mut Value {
        let owner = match scope {
            "root" => request["session"]["rootId"].to_string(),
            "session" => request["session"]["id"].to_string(),
            _ => String::new(),
        };
        self.memories.entry((scope, owner)).or_insert(json!({}))
    }

    fn add_to(&mut self, request: &mut Value) {
        for scope in SCOPES {
            request["memory"][scope] = self.memory(scope, request).clone();
        }
        let Some(session) = request.get_mut("session") else {
            return;
        };
        for (field, values, key) in [
            ("needsId", &self.needs_ids, "id"),
            ("firstMemo", &self.first_memos, "agent"),
            ("latestMemo", &self.latest_memos, "agent"),
        ] {
            if let Some(value) = session[key].as_str().and_then(|key| values.get(key)) {
                session[field] = value.clone();
            }
        }
    }

    fn keep(&mut self, request: &Value, response: &Value) {
        for scope in SCOPES {
            remember(self.memory(scope, request), &response["remember"][scope]);
        }
        if let Some(id) = response["needs"].get("id")
            && let Some(session) = request["session"]["id"].as_str()
        {
            self.needs_ids.insert(session.to_owned(), id.clone());
        }
        if let Some(agents) = response["registration"].get("agents") {
            for agent in items(agents) {
                let (name, memo) = (text(&agent["entry"]["name"]), &agent["memo"]);
                self.latest_memos.insert(name.to_owned(), memo.clone());
                self.first_memos
                    .entry(name.to_owned())
                    .or_insert(memo.clone());
            }
        }
    }
}

/// Empties the opaque values of a response, and leaves their types.
fn blank_opaque(response: &mut Value) {
    let blank = |value: Option<&mut Value>| match value {
        Some(Value::Object(fields)) => fields.clear(),
        Some(Value::String(text)) => text.clear(),
        _ => {}
    };
    for scope in SCOPES {
        blank(response.pointer_mut(&format!("/remember/{scope}")));
    }
    blank(response.pointer_mut("/needs/id"));
    if let Some(Value::Array(agents)) = response.pointer_mut("/registration/agents") {
        for agent in agents {
            blank(agent.get_mut("memo"));
        }
    }
}

fn answer(binary: &str, sandbox: &Sandbox, call: &Call, opaque: &mut Opaque) -> Value {
    let is_plugins = call.args[0] == "opencode";
    let mut request = call.request.clone();
    if is_plugins {
        opaque.add_to(request.as_mut().unwrap());
    }
    let stdin = match &request {
        Some(request) => with_real_paths(sandbox, &request.to_string()),
        None => String::new(),
    };
    let ran = finish(sandbox.program(binary).args(&call.args), &stdin);
    if is_plugins && ran.status == 0 {
        opaque.keep(&request.unwrap(), &ran.json());
    }
    let stdout = ran
        .stdout
        .replace(sandbox.project.to_str().unwrap(), "{project}")
        .replace(sandbox.home.to_str().unwrap(), "{home}")
        .replace(binary, "{binary}");
    let Ok(mut json) = serde_json::from_str(&stdout) else {
        return json!({"status": ran.status, "text": stdout});
    };
    blank_opaque(&mut json);
    json!({"status": ran.status, "json": json})
}

/// What `binary` answers to each call of a recording.
fn play(binary: &str, release: &Path, recording: &Recording) -> Vec<Value> {
    let sandbox = demo(release, recording.trust);
    for (name, content) in &recording.files {
        sandbox.write(name, content);
    }
    let mut opaque = Opaque::default();
    let mut answers = Vec::new();
    for call in &recording.calls {
        answers.push(answer(binary, &sandbox, call, &mut opaque));
    }
    answers
}

fn record_missing_answers(binary: &str, release: &Path, file: &Path) {
    let mut recording: Recording = read_json(file);
    let answers = play(binary, release, &recording);
    for (call, answer) in recording.calls.iter_mut().zip(answers) {
        call.answer.get_or_insert(answer);
    }
    let json = serde_json::to_string_pretty(&recording).unwrap();
    fs::write(file, json + "\n").unwrap();
}

#[test]
fn every_call_is_answered_as_its_release_answered_it() {
    let mut report = Vec::new();
    for release in releases() {
        let words = read_json(&release.join("words.json"));
        for file in entries(&release.join("answers")) {
            if let Ok(binary) = std::env::var("JUMPSEAT_RECORD") {
                record_missing_answers(&binary, &release, &file);
            }
            let recording: Recording = read_json(&file);
            let answers = play(BINARY, &release, &recording);
            let shown = file.strip_prefix(checkout()).unwrap().display();
            for (index, (call, today)) in recording.calls.iter().zip(&answers).enumerate() {
                let command = call.args.join(" ");
                let place = format!("{shown}, calls[{index}], `{command}`");
                let Some(released) = &call.answer else {
                    panic!("{place} has no recorded answer");
                };
                for change in Comparison::new(&command, &words).changes(released, today) {
                    report.push(format!("{place}: {change}"));
                }
            }
        }
    }
    assert!(report.is_empty(), "{}", report.join("\n\n"));
}

#[test]
fn a_stored_trust_list_opens_and_can_be_added_to() {
    for release in releases() {
        let sandbox = demo(&release, Trust::Trusted);
        assert_eq!(sandbox.json(&["inspect"])["trusted"], true);

        sandbox.write("~/other/README.md", "");
        let other = sandbox.home.join("other");
        let other = other.to_str().unwrap();
        assert_eq!(sandbox.run(&["trust", other], "").status, 0);
        let listed = sandbox.json(&["trust", "--list", "--format", "json"]);
        assert_eq!(
            column(&listed["folders"], "path"),
            [sandbox.project.to_str().unwrap(), other]
        );
    }
}

#[test]
fn a_stored_record_opens_and_its_guard_holds() {
    for release in releases() {
        let sandbox = demo(&release, Trust::Trusted);
        let record = fs::read_to_string(release.join("record.json")).unwrap();
        sandbox.write(RECORD, with_real_paths(&sandbox, &record));
        // Only the record knows the guard now.
        fs::remove_file(sandbox.path(".github/hooks/guard.json")).unwrap();

        let mut session = Session::on(&sandbox, "opencode-2");
        let denied = session.send("before-tool", shell("git push --force"));
        assert_has(
            text(&denied["output"]["refusal"]),
            &["Force pushes are not allowed."],
        );
        assert_eq!(denied["notices"], json!([]));
        let allowed = session.send("before-tool", shell("git push"));
        assert_eq!(allowed["output"]["refusal"], Value::Null);
    }
}
