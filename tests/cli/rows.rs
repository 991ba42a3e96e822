//! Cases that are a small project, a command and what it must give. `tests/cases/README.md` has
//! the keys.

use serde_json::Value;

use crate::sandbox::*;

struct Trial<'a> {
    sandbox: Sandbox,
    row: &'a Value,
}

/// Runs every row of a file, and names all that fail.
pub fn assert_rows_hold(name: &str) {
    let rows = cases(name);
    let mut failures = Vec::new();
    for row in items(&rows) {
        let trial = Trial::set_up(row);
        let ran = trial.run(&row["args"], &row["stdin"]);
        for (key, expected) in row["expect"].as_object().unwrap() {
            if !trial.holds(key, expected, &ran) {
                let said: String = ran.stdout.chars().take(400).collect();
                failures.push(format!("{}: {key} {expected}\n{said}", row["name"]));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

impl<'a> Trial<'a> {
    fn set_up(row: &'a Value) -> Self {
        let mut sandbox = Sandbox::with(&[]);
        let programs = sandbox.project.with_file_name("bin");
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        sandbox.env.push(("PATH", path));
        sandbox
            .env
            .push(("npm_config_update_notifier", "false".into()));
        if row["trust"] == true {
            sandbox
                .env
                .push(("JUMPSEAT_TRUST", sandbox.project.display().to_string()));
        }
        std::fs::write(sandbox.path(".git/HEAD"), "ref: refs/heads/main\n").unwrap();
        for folder in [".git/objects", ".git/refs"] {
            std::fs::create_dir_all(sandbox.path(folder)).unwrap();
        }
        let trial = Self { sandbox, row };
        for (name, content) in row["files"].as_object().unwrap() {
            let content = trial.text_of(content);
            let mode = if content.starts_with("#!") {
                0o755
            } else {
                0o644
            };
            trial.sandbox.write(name, content);
            set_mode(&trial.sandbox.path(name), mode);
        }
        for (name, target) in row["links"].as_object().into_iter().flatten() {
            trial.sandbox.link(name, text(target));
        }
        trial
    }

    fn text_of(&self, value: &Value) -> String {
        let written = match with_repeats(value) {
            Value::Null => String::new(),
            Value::String(text) => text,
            json => json.to_string(),
        };
        written
            .replace("{root}", self.sandbox.project.to_str().unwrap())
            .replace("{home}", self.sandbox.home.to_str().unwrap())
    }

    fn run(&self, args: &Value, stdin: &Value) -> Ran {
        let cwd = self
            .sandbox
            .project
            .join(self.row["cwd"].as_str().unwrap_or("."));
        let mut command = self.sandbox.program(BINARY);
        command.args(items(args).map(text)).current_dir(cwd);
        finish(&mut command, &self.text_of(stdin))
    }

    fn holds(&self, key: &str, expected: &Value, ran: &Ran) -> bool {
        let json: Value = serde_json::from_str(&ran.stdout).unwrap_or_default();
        let counts = || items(expected).map(|word| ran.stdout.matches(text(word)).count());
        match key {
            "exit" => *expected == ran.status,
            "decision" => {
                let is_explained = expected == "allow" || self.row["expect"]["reason"].is_string();
                assert!(is_explained, "{} needs a `reason`", self.row["name"]);
                json["decision"] == *expected
            }
            "reason" => is_meant(&json, &self.text_of(expected)),
            "allows" => self.run(expected, &Value::Null).json()["decision"] == "allow",
            "runs" => {
                let allowed = self.row["expect"].get("allows");
                let other = allowed.map(|args| self.run(args, &Value::Null).json());
                let mut both = [json].into_iter().chain(other);
                both.all(|response| *expected == items(&response["runs"]).count())
            }
            "has" => counts().all(|count| count > 0),
            "once" => counts().all(|count| count == 1),
            "lacks" => {
                !ran.stdout.is_empty()
                    && json["error"].is_null()
                    && counts().all(|count| count == 0)
            }
            "keeps" => items(expected).all(|name| self.sandbox.path(text(name)).exists()),
            "told" => items(&json["notices"]).next().is_some(),
            "tools" => {
                let has = |tool: &Value| items(&json["opencodeTools"]).any(|given| given == tool);
                items(&expected["with"]).all(has) && !items(&expected["without"]).any(has)
            }
            "finding" => {
                *expected == items(&json["diagnostics"]).any(|found| found["severity"] != "note")
            }
            "code" => items(&json["diagnostics"]).any(|found| found["code"] == *expected),
            "atMost" => items(&json["diagnostics"]).count() as u64 <= expected.as_u64().unwrap(),
            _ => panic!("unknown expectation `{key}`"),
        }
    }
}

/// `{"repeat": ["ab", 2]}` stands for `"abab"`.
fn with_repeats(value: &Value) -> Value {
    if let Some(count) = value["repeat"][1].as_u64() {
        return text(&value["repeat"][0]).repeat(count as usize).into();
    }
    let mut copy = value.clone();
    for (_, inner) in copy.as_object_mut().into_iter().flatten() {
        *inner = with_repeats(inner);
    }
    copy
}
