//! `CLAUDE_ENV_FILE`: a file to which a `SessionStart` hook appends `export` lines, for the session's
//! later shell calls.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::sys::paths::with_slashes;
use crate::sys::process::{AfterExit, Ending, Runner, Timeouts};
use crate::sys::{SYSTEM, System, programs};

pub const VARIABLE: &str = "CLAUDE_ENV_FILE";

/// Prints each variable that the file `$0` sets or changes, with a NUL after it.
const PRINT_CHANGES: &str = r#"
for name in $(compgen -e); do printf -v "before_$name" %s "${!name}"; done
source "$0" >&2
for name in $(compgen -e); do
  before=before_$name
  [ "${!before+set}${!before-}" = "set${!name}" ] || printf '%s=%s\0' "$name" "${!name}"
done"#;

/// The file is shell code, so bash reads it.
pub fn evaluate(runner: &Runner, file: &Path, cwd: &Path) -> io::Result<BTreeMap<String, String>> {
    let mut variables = BTreeMap::new();
    if file.metadata()?.len() == 0 {
        return Ok(variables);
    }
    let mut command = Command::new(programs::locate("bash", cwd));
    command.args([
        "--norc",
        "--noprofile",
        "-c",
        PRINT_CHANGES,
        &with_slashes(file),
    ]);
    let timeouts = Timeouts {
        timeout: Duration::from_secs(10),
        after_exit: AfterExit::BRIEFLY,
    };
    let finished = runner.run(command.current_dir(cwd), b"", timeouts)?;
    if !matches!(finished.ending, Ending::Exited(status) if status.success()) {
        return Err(io::Error::other("bash could not run it"));
    }
    for assignment in String::from_utf8_lossy(&finished.stdout).split('\0') {
        if let Some((name, value)) = assignment.split_once('=') {
            variables.insert(name.to_owned(), value.to_owned());
        }
    }
    // Git's bash writes `PATH` in a form that no other program can use.
    let is_bashs_own = |name: &str| {
        ["_", "PWD", "OLDPWD"].contains(&name) || (name == "PATH" && SYSTEM == System::Windows)
    };
    variables.retain(|name, _| !is_bashs_own(name));
    Ok(variables)
}
