//! Running git.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use crate::text::one_line;

/// Relative to `root`.
pub fn tracked_files(root: &Path) -> Result<Vec<String>> {
    listed(root, &["ls-files", "-z", "--recurse-submodules"])
}

/// git's output, split at NUL bytes.
pub fn listed(root: &Path, args: &[&str]) -> Result<Vec<String>> {
    let output = run(root, args, Stdio::null())?;
    let text = String::from_utf8_lossy(&output);
    Ok(text.split_terminator('\0').map(str::to_owned).collect())
}

pub fn run(root: &Path, args: &[&str], stdin: Stdio) -> Result<Vec<u8>> {
    let output = Command::new("git")
        // The repository's own config could name a program for this.
        .args(["-c", "core.fsmonitor=false", "-C"])
        .arg(root)
        .args(args)
        .stdin(stdin)
        .output()
        .context("cannot run git; install it")?;
    if !output.status.success() {
        bail!(
            "git says: {}",
            one_line(&String::from_utf8_lossy(&output.stderr))
        );
    }
    Ok(output.stdout)
}
