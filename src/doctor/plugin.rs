//! The plugins that the installed OpenCode loads: jumpseat's copies, and the two that it replaces.

use std::path::{Path, PathBuf};

use super::Check;
use crate::opencode::ListedPlugin;
use crate::opencode::install::{self, Contents, Installed, TuiHalf};
use crate::tools::Host;
use crate::workspace::opencode_config::NPM_PACKAGE;
use crate::workspace::{Env, Workspace};

const PLUGIN: &str = "plugin";
const TUI: &str = "tui";

pub struct Plugins {
    host: Host,
    /// The plugin files that OpenCode loads, in its order. The first of ours acts.
    copies: Vec<PluginCopy>,
    listed: Vec<ListedPlugin>,
    /// The plugin's file or entry in the default folder, when OpenCode does not look there.
    unseen: Option<PathBuf>,
}

struct PluginCopy {
    place: Place,
    file: PathBuf,
    installed: Installed,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// Where `jumpseat install` writes.
    Global,
    /// The default folder, while `OPENCODE_CONFIG_DIR` names another.
    DefaultFolder,
    Project,
}

impl Place {
    /// Those that `host` looks in, in its order.
    fn searched(env: &Env, host: Host) -> &'static [Self] {
        if host == Host::Opencode1 && install::has_other_config_folder(env) {
            &[Self::DefaultFolder, Self::Project, Self::Global]
        } else {
            &[Self::Global, Self::Project]
        }
    }

    fn file(self, workspace: &Workspace) -> Option<PathBuf> {
        match self {
            Self::Global => install::global_file(&workspace.env).ok(),
            Self::DefaultFolder => Some(install::default_file(&workspace.env)),
            Self::Project => Some(install::project_file(workspace)),
        }
    }

    fn install_command(self) -> &'static str {
        match self {
            Self::Global => "jumpseat install",
            Self::DefaultFolder => "env -u OPENCODE_CONFIG_DIR jumpseat install",
            Self::Project => "jumpseat install --project",
        }
    }
}

impl Plugins {
    pub fn find(workspace: &Workspace, listed: Vec<ListedPlugin>, host: Host) -> Self {
        let env = &workspace.env;
        let mut plugins = Self {
            host,
            copies: Vec::new(),
            listed: Vec::new(),
            unseen: None,
        };
        for &place in Place::searched(env, host) {
            if let Some(file) = place.file(workspace) {
                let installed = install::installed(&file);
                plugins.copies.push(PluginCopy {
                    place,
                    file,
                    installed,
                });
            }
        }
        let skips_default_folder = host == Host::Opencode2 && install::has_other_config_folder(env);
        for plugin in listed {
            if !skips_default_folder || !is_only_in_default_folder(&plugin.place, env) {
                plugins.listed.push(plugin);
            } else if plugin.spec.contains("jumpseat") {
                plugins.unseen = Some(plugin.place);
            }
        }
        plugins
    }

    /// The config file that names it.
    pub fn npm_package(&self) -> Option<&Path> {
        let is_package = |plugin: &&ListedPlugin| plugin.spec.contains(NPM_PACKAGE);
        Some(&self.listed.iter().find(is_package)?.place)
    }

    fn acting_copy(&self) -> Option<&PluginCopy> {
        let is_ours = |copy: &&PluginCopy| matches!(copy.installed, Installed::Ours { .. });
        self.copies.iter().find(is_ours)
    }

    /// That of the copy that acts. A path in a project's copy is never taken, since `doctor` runs
    /// the binary and the file may be untrusted.
    pub fn recorded_binary(&self) -> Option<&Path> {
        let copy = self.acting_copy()?;
        match &copy.installed {
            Installed::Ours {
                recorded_binary, ..
            } if copy.place != Place::Project => recorded_binary.as_deref(),
            _ => None,
        }
    }

    /// The command that makes a copy with this binary's path the one that acts. It writes to the
    /// first place that OpenCode looks in, unless the acting copy is the user's own.
    pub fn binary_fix(&self) -> &'static str {
        let copy = match self.acting_copy() {
            Some(copy) if copy.place == Place::Project => self.copies.first(),
            other => other,
        };
        match copy {
            Some(copy) if copy.place != Place::Project => copy.place.install_command(),
            _ => Place::Global.install_command(),
        }
    }

    pub fn check_copies(&self, workspace: &Workspace) -> Vec<Check> {
        let mut checks = Vec::new();
        for copy in &self.copies {
            checks.extend(copy.check(workspace));
        }
        if let Some(file) = self.npm_package() {
            let message = format!("{NPM_PACKAGE} is named in {}", workspace.path(file));
            checks.push(Check::ok(PLUGIN, message));
        }
        if checks.is_empty() {
            checks.push(self.not_loaded(workspace));
        }
        checks.extend(self.check_tui_half(workspace));
        checks
    }

    /// Only a missing TUI plugin is listed. Any installed copy of it serves the main plugin.
    fn check_tui_half(&self, workspace: &Workspace) -> Option<Check> {
        for copy in &self.copies {
            let half = TuiHalf::beside(&copy.file);
            if half.is_loaded_by(self.host) || half.lists_package(workspace) {
                return None;
            }
        }
        let fix = match (self.npm_package(), self.acting_copy()) {
            // OpenCode 2 loads both halves of a package.
            (Some(_), _) if self.host == Host::Opencode2 => return None,
            (_, Some(copy)) => copy.place.install_command().to_owned(),
            (Some(config), None) => {
                let folder = config.parent()?;
                if TuiHalf::in_folder(folder).lists_package(workspace) {
                    return None;
                }
                let file = workspace.path(folder.join("tui.json"));
                format!("add \"{NPM_PACKAGE}\" to `plugin` in {file}")
            }
            (None, None) => return None,
        };
        let message = "the TUI plugin is not set up, so jumpseat cannot ask in a dialog";
        Some(Check::warning(TUI, message, fix))
    }

    fn not_loaded(&self, workspace: &Workspace) -> Check {
        let command = Place::Global.install_command();
        if let Err(refusal) = install::global_file(&workspace.env) {
            let fix = format!("set OPENCODE_CONFIG_DIR to a full path, then run: {command}");
            return Check::error(PLUGIN, refusal.message, fix);
        }
        let Some(unseen) = &self.unseen else {
            return Check::error(PLUGIN, "the plugin is not installed", command);
        };
        let unseen = workspace.path(unseen);
        let message = format!("OpenCode 2 does not read {unseen} while OPENCODE_CONFIG_DIR is set");
        Check::error(PLUGIN, message, command)
    }
}

impl PluginCopy {
    /// `None` when there is no such file.
    fn check(&self, workspace: &Workspace) -> Option<Check> {
        let shown = workspace.path(&self.file);
        let command = self.place.install_command();
        let check = match &self.installed {
            Installed::No => return None,
            Installed::Foreign => Check::error(
                PLUGIN,
                format!("{shown} is not jumpseat's plugin"),
                format!("move it away, then run: {command}"),
            ),
            Installed::Ours {
                contents: Contents::BundledPlugin,
                ..
            } => Check::error(
                PLUGIN,
                format!(
                    "{shown} is the plugin of an older jumpseat, and may leave every guard off"
                ),
                command,
            ),
            Installed::Ours {
                contents: Contents::OtherLoader,
                ..
            } => Check::warning(
                PLUGIN,
                format!("{shown} is another version's loader, or was edited"),
                command,
            ),
            Installed::Ours {
                recorded_binary: Some(_),
                ..
            } if self.place == Place::Project => Check::warning(
                PLUGIN,
                format!(
                    "{shown} contains a machine-specific path to the binary, which is not checked"
                ),
                command,
            ),
            Installed::Ours { .. } => Check::ok(PLUGIN, format!("{shown} is current")),
        };
        Some(check)
    }
}

/// Whether `place` is in the default folder, and neither variable leads to it.
fn is_only_in_default_folder(place: &Path, env: &Env) -> bool {
    let mut named = env
        .opencode_extra_dir
        .iter()
        .chain(&env.opencode_extra_file);
    place.starts_with(&env.opencode_config) && !named.any(|named| place.starts_with(named))
}
