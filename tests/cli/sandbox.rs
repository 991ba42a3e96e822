use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

pub const BINARY: &str = env!("CARGO_BIN_EXE_jumpseat");
pub const EDITOR: &str = if cfg!(target_os = "macos") {
    "~/Library/Application Support"
} else {
    "~/.config"
};

pub struct Sandbox {
    _base: tempfile::TempDir,
    pub home: PathBuf,
    pub project: PathBuf,
    pub env: Vec<(&'static str, String)>,
}

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON: {}\n{}", self.stdout, self.stderr))
    }
}

impl Sandbox {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let base = tempfile::tempdir().unwrap();
        let real = base.path().canonicalize().unwrap();
        let sandbox = Self {
            _base: base,
            home: real.join("home"),
            project: real.join("project"),
            env: Vec::new(),
        };
        fs::create_dir_all(&sandbox.home).unwrap();
        fs::create_dir_all(sandbox.project.join(".git")).unwrap();
        for (path, content) in files {
            sandbox.write(path, content);
        }
        sandbox
    }

    /// With one hook file, whose entries are given.
    pub fn with_hooks(event: &str, entries: Value) -> Self {
        Self::with(&[(
            ".github/hooks/h.json",
            &json!({"version": 1, "hooks": {event: entries}}).to_string(),
        )])
    }

    /// In the project, or with `~/` in the home folder. Its folder is created.
    pub fn path(&self, name: &str) -> PathBuf {
        let path = name
            .strip_prefix("~/")
            .map_or_else(|| self.project.join(name), |rest| self.home.join(rest));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn link(&self, name: &str, target: impl AsRef<Path>) {
        std::os::unix::fs::symlink(target, self.path(name)).unwrap();
    }

    /// Leaves only bash and grep on PATH, so that `doctor` finds no OpenCode of this machine's.
    pub fn isolate_path(&mut self) {
        for program in ["bash", "grep"] {
            self.link(&format!("~/bin/{program}"), which::which(program).unwrap());
        }
        let bin = self.home.join("bin").display().to_string();
        self.env.push(("PATH", bin));
    }

    pub fn trust(&self) {
        assert_eq!(self.run(&["trust"], "").status, 0);
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("HOME", &self.home)
            .env("PATH", std::env::var_os("PATH").unwrap())
            .envs(self.env.clone());
        command
            .current_dir(&self.project)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &[&str], stdin: &str) -> Ran {
        finish(self.program(BINARY).args(args), stdin)
    }

    /// Runs a line of bash with jumpseat on PATH.
    pub fn shell(&self, line: &str) -> Ran {
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        finish(
            self.program("bash").env("PATH", path).args(["-c", line]),
            "",
        )
    }

    /// The response to a request that must succeed.
    pub fn ask(&self, args: &[&str], request: Value) -> Value {
        let ran = self.run(args, &request.to_string());
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        ran.json()
    }

    pub fn json(&self, args: &[&str]) -> Value {
        self.ask(args, json!({}))
    }
}

pub fn finish(command: &mut Command, stdin: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    // It may rightly leave its stdin unread.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ran {
        status: output.status.code().unwrap_or(-1),
        stdout,
        stderr,
    }
}

pub fn cases(name: &str) -> Value {
    serde_json::from_str(
        &fs::read_to_string(checkout().join(format!("tests/cases/{name}.json"))).unwrap(),
    )
    .unwrap()
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array()
        .unwrap_or_else(|| panic!("not a list: {list}"))
        .iter()
}

pub fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("not a string: {value}"))
}

/// One text field of each item.
pub fn column<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    items(list).map(|item| text(&item[key])).collect()
}

/// A hook entry that prints `answer`.
pub fn saying(answer: Value) -> Value {
    json!({"bash": format!("echo '{answer}'")})
}

#[track_caller]
pub fn assert_has(haystack: &str, needles: &[&str]) {
    for needle in needles {
        assert!(haystack.contains(needle), "no `{needle}` in:\n{haystack}");
    }
}

#[track_caller]
pub fn eventually(condition: impl Fn() -> bool) {
    for _ in 0..1000 {
        if condition() {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("it never came true");
}
