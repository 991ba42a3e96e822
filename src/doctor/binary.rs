//! Which binary the plugin runs. The rules are those of `findBinary` in `plugin/loader.js`,
//! and `tests/cases/find-binary.json` has the cases for both.

use std::env;
use std::path::{Path, PathBuf};

use super::Check;
use super::host::{run_briefly, version_of};
use super::plugin::Plugins;
use crate::path::normalize;
use crate::sys::process::{Ending, Runner};
use crate::workspace::Workspace;
use crate::workspace::opencode_config::NPM_PACKAGE;

const NAME: &str = "binary";
const UNSET: &str = "unset JUMPSEAT_BIN";

pub fn check(workspace: &Workspace, runner: &Runner, plugins: &Plugins) -> Check {
    if let Some(named) = &workspace.env.jumpseat_bin {
        if !is_program(named) {
            let named = named.display();
            let message =
                format!("JUMPSEAT_BIN is {named}, which is not the full path of a program");
            return Check::error(NAME, message, UNSET);
        }
        return check_version(workspace, runner, named, UNSET);
    }
    if plugins.npm_package().is_some() {
        return Check::ok(NAME, format!("it comes with {NPM_PACKAGE}"));
    }
    let candidates = candidates(plugins.recorded_binary(), &workspace.env.home);
    let fix = plugins.binary_fix();
    match candidates.iter().find(|file| is_program(file)) {
        Some(file) => check_version(workspace, runner, file, fix),
        None => Check::error(NAME, "the plugin cannot find the jumpseat binary", fix),
    }
}

/// Where the plugin looks, in its order.
fn candidates(recorded: Option<&Path>, home: &Path) -> Vec<PathBuf> {
    let name = format!("jumpseat{}", env::consts::EXE_SUFFIX);
    let mut folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    folders.push(home.join(".cargo/bin"));
    let mut candidates = Vec::from_iter(recorded.map(Path::to_owned));
    let platform = npm_platform();
    let of_npm =
        format!("node_modules/{NPM_PACKAGE}/node_modules/{NPM_PACKAGE}-{platform}/bin/{name}");
    for below in [name, of_npm] {
        // Node's `join` resolves `..` without looking at the disk.
        candidates.extend(folders.iter().map(|folder| normalize(&folder.join(&below))));
    }
    candidates
}

fn npm_platform() -> String {
    let system = env::consts::OS
        .replace("windows", "win32")
        .replace("macos", "darwin");
    let processor = env::consts::ARCH
        .replace("x86_64", "x64")
        .replace("aarch64", "arm64");
    format!("{system}-{processor}")
}

/// A relative path would run a file from whichever project is open.
fn is_program(file: &Path) -> bool {
    file.is_absolute() && which::which(file).is_ok()
}

fn check_version(workspace: &Workspace, runner: &Runner, file: &Path, fix: &str) -> Check {
    let runs = format!("the plugin runs {}", workspace.path(file));
    if version_of(runner, file).as_deref() != Some(env!("CARGO_PKG_VERSION")) {
        return Check::error(NAME, format!("{runs}, which is not this version"), fix);
    }
    if !prints_plugin(runner, file) {
        let message = format!("{runs}, which is too old for the loader, or fails");
        return Check::error(NAME, message, fix);
    }
    Check::ok(NAME, runs)
}

/// Builds between two releases share a version number, so the version alone does not tell.
fn prints_plugin(runner: &Runner, file: &Path) -> bool {
    let Some(finished) = run_briefly(runner, file, &["opencode", "plugin", "server"]) else {
        return false;
    };
    matches!(finished.ending, Ending::Exited(status) if status.success())
}
