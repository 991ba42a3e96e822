use std::fmt::Debug;
use std::fs;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

pub use crate::guards::*;
pub use crate::system::*;

pub const BINARY: &str = env!("CARGO_BIN_EXE_jumpseat");

pub const MEMORY_CAP: &str = if cfg!(target_os = "linux") {
    "ulimit -v 1048576;"
} else {
    ""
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

/// A hook's input holds this path, and random letters in it could match what a guard searches for.
fn numbered_folder() -> tempfile::TempDir {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap();
    let count = COUNT.fetch_add(1, Ordering::Relaxed);
    let name = format!(".{}-{count}", now.as_nanos() % 1_000_000_000_000);
    tempfile::Builder::new()
        .prefix(&name)
        .rand_bytes(0)
        .tempdir()
        .unwrap()
}

impl Sandbox {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let base = numbered_folder();
        let real = real(base.path());
        let sandbox = Self {
            _base: base,
            home: slashed(&real.join("home")).into(),
            project: slashed(&real.join("project")).into(),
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

    /// In the project, or with `~/` in the home folder, where Linux's names stand for this system's. Its folder is created.
    pub fn path(&self, name: &str) -> PathBuf {
        let name = &name
            .replace("~/.local/state", STATE)
            .replace("~/.local/share", DATA);
        let path = name
            .strip_prefix("~/")
            .map_or_else(|| self.project.join(name), |rest| self.home.join(rest));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        slashed(&path).into()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn link(&self, name: &str, target: impl AsRef<Path>) {
        link(target.as_ref(), &self.path(name));
    }

    /// Leaves only bash and grep on PATH, so that `doctor` finds no OpenCode of this machine's.
    pub fn isolate_path(&mut self) {
        for program in ["bash", "grep"] {
            self.link(&format!("~/bin/{program}"), which::which(program).unwrap());
        }
        let bin = self.home.join("bin").display().to_string();
        self.env.push(("PATH", bin));
    }

    /// Puts a `node` on PATH, for a server that is handed over and never started.
    pub fn with_node(mut self) -> Self {
        let name = format!("~/tools/node{}", std::env::consts::EXE_SUFFIX);
        self.write(&name, "");
        set_mode(&self.path(&name), 0o755);
        let path = std::env::var_os("PATH").unwrap();
        let folders = [self.path("~/tools")]
            .into_iter()
            .chain(std::env::split_paths(&path));
        let path = std::env::join_paths(folders).unwrap();
        self.env.push(("PATH", path.into_string().unwrap()));
        self
    }

    pub fn trust(&self) {
        assert_eq!(self.run(&["trust"], "").status, 0);
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        set_home(command.env_clear(), &self.home);
        command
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

    /// Runs jumpseat under those caps on memory and CPU time that this system has.
    pub fn capped(&self, seconds: u32, arguments: &str) -> Ran {
        self.capped_with_stdin(seconds, arguments, "")
    }

    pub fn capped_with_stdin(&self, seconds: u32, arguments: &str, stdin: &str) -> Ran {
        let cap = if cfg!(windows) {
            String::new()
        } else {
            format!("{MEMORY_CAP} ulimit -t {seconds}; ")
        };
        self.shell_with_stdin(&format!("{cap}jumpseat {arguments}"), stdin)
    }

    /// Runs a line of bash with jumpseat on PATH. One that is only a call of jumpseat needs no bash.
    pub fn shell(&self, line: &str) -> Ran {
        self.shell_with_stdin(line, "")
    }

    fn shell_with_stdin(&self, line: &str, stdin: &str) -> Ran {
        if let Some(arguments) = line.strip_prefix("jumpseat ")
            && arguments
                .chars()
                .all(|c| c.is_alphanumeric() || " -_./".contains(c))
        {
            return self.run(&arguments.split_whitespace().collect::<Vec<_>>(), stdin);
        }
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        finish(
            self.program("bash").env("PATH", path).args(["-c", line]),
            stdin,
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
    static CHECKOUT: LazyLock<PathBuf> =
        LazyLock::new(|| real(Path::new(env!("CARGO_MANIFEST_DIR"))));
    &CHECKOUT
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

/// Runs `test` on every case, so that one failure does not hide the others.
#[track_caller]
pub fn each_case<T: Debug>(cases: &[T], test: impl Fn(&T)) {
    let mut failed = Vec::new();
    for case in cases {
        if catch_unwind(AssertUnwindSafe(|| test(case))).is_err() {
            failed.push(format!("{case:?}"));
        }
    }
    assert!(failed.is_empty(), "failed cases:\n{}", failed.join("\n"));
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
