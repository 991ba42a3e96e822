//! Which OpenCode is installed.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::Check;
use crate::opencode::versions::too_old;
use crate::sys::paths::with_slashes;
use crate::sys::process::{AfterExit, Finished, Runner, Timeouts};
use crate::tools::Host;

const NAME: &str = "opencode";
const FIX: &str = "npm install --global @opencode/cli";
const TIMEOUT: Duration = Duration::from_secs(20);

pub enum OpenCode {
    NotOnPath,
    NoVersion(PathBuf),
    Version(String),
}

impl OpenCode {
    pub fn find(runner: &Runner) -> Self {
        let Ok(program) = which::which("opencode") else {
            return Self::NotOnPath;
        };
        match version_of(runner, &program) {
            Some(version) => Self::Version(version),
            None => Self::NoVersion(program),
        }
    }

    /// An unknown version counts as 2, which looks for plugins in fewer places.
    pub fn host(&self) -> Host {
        match self {
            Self::Version(version) if version.starts_with("1.") => Host::Opencode1,
            _ => Host::Opencode2,
        }
    }

    pub fn check(&self) -> Check {
        match self {
            Self::NotOnPath => Check::error(NAME, "`opencode` is not on PATH", FIX),
            Self::NoVersion(program) => {
                let message = format!("{} does not report its version", with_slashes(program));
                Check::error(NAME, message, FIX)
            }
            Self::Version(version) if let Some(message) = too_old(version) => {
                Check::error(NAME, message, "opencode upgrade")
            }
            Self::Version(version) if version.starts_with("1.") || version.starts_with("2.") => {
                Check::ok(NAME, format!("OpenCode {version}"))
            }
            Self::Version(version) => {
                let message = format!("OpenCode {version}; jumpseat is made for 1 and 2");
                Check::warning(NAME, message, FIX)
            }
        }
    }
}

pub fn run_briefly(runner: &Runner, program: &Path, args: &[&str]) -> Option<Finished> {
    let mut command = Command::new(program);
    command.args(args);
    let timeouts = Timeouts {
        timeout: TIMEOUT,
        after_exit: AfterExit::BRIEFLY,
    };
    runner.run(&mut command, &[], timeouts).ok()
}

/// The last word of `program --version`: `opencode v2.2.5` gives `2.2.5`.
pub fn version_of(runner: &Runner, program: &Path) -> Option<String> {
    let finished = run_briefly(runner, program, &["--version"])?;
    let output = String::from_utf8_lossy(&finished.stdout);
    let last_word = output.split_whitespace().next_back()?;
    let version = last_word.trim_start_matches('v');
    if !version.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    Some(version.to_owned())
}
