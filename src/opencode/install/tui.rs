//! The TUI plugin: its loader, and the entry in `tui.json` that OpenCode 1 needs to load it.
//! OpenCode 2 finds the loader by its place.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::plugin_list::PluginList;
use super::{MARK, TUI_LOADER, cannot, foreign, write};
use crate::disk::{ScopedFs, Text, rewrite};
use crate::sys::paths::{real_path, with_slashes};
use crate::tools::Host;
use crate::workspace::Workspace;
use crate::workspace::opencode_config::ConfigFile;
use crate::workspace::read_json;

const LOADER: &str = include_str!("../../../plugin/tui-loader.js");
const CONFIG: &str = "tui.json";
const CONFIG_WITH_COMMENTS: &str = "tui.jsonc";
/// At its first start OpenCode 2 copies the entries of `tui.json` here, and it reports one whose
/// file is gone as a failed plugin.
const OPENCODE2_CONFIG: &str = "cli.json";

const LIST: PluginList = PluginList {
    key: "plugin",
    entry: "./plugins/jumpseat-tui/tui.js",
};
const OPENCODE2_LIST: PluginList = PluginList {
    key: "plugins",
    ..LIST
};

/// The TUI plugin in one config folder.
pub struct TuiHalf<'a> {
    folder: &'a Path,
}

#[derive(Default)]
pub struct Outcome {
    pub changed: bool,
    /// What is left for the user to do.
    pub notices: Vec<String>,
}

impl<'a> TuiHalf<'a> {
    pub fn in_folder(folder: &'a Path) -> Self {
        Self { folder }
    }

    pub fn beside(plugin_file: &'a Path) -> Self {
        let folder = plugin_file.ancestors().nth(2).unwrap_or(plugin_file);
        Self { folder }
    }

    pub fn is_loaded_by(&self, host: Host) -> bool {
        let is_listed = |file: &PathBuf| read_config(file).is_ok_and(|text| LIST.is_in(&text));
        self.loader_text().is_some()
            && (host == Host::Opencode2 || self.configs().iter().any(is_listed))
    }

    /// Whether `tui.json` names the npm package, which then is the TUI plugin.
    pub fn lists_package(&self, workspace: &Workspace) -> bool {
        for file in self.configs() {
            let config = read_json(
                &ScopedFs::unconfined(),
                &workspace.path(file),
                &mut Vec::new(),
            );
            if let Ok(Some(config)) = config
                && ConfigFile::of(config.value).lists_our_package()
            {
                return true;
            }
        }
        false
    }

    pub fn refuse_foreign_file(&self) -> Result<()> {
        let file = self.loader();
        if file.symlink_metadata().is_ok() && self.loader_text().is_none() {
            return Err(foreign(&file, "move it away, then install again").into());
        }
        Ok(())
    }

    pub fn install(&self) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        if self.loader_text().as_deref() != Some(LOADER) {
            let file = self.loader();
            write(&file, LOADER).with_context(|| cannot("write", &file))?;
            outcome.changed = true;
        }
        if self.is_loaded_by(Host::Opencode1) {
            return Ok(outcome);
        }
        let Some(config) = self.configs().pop() else {
            let file = self.folder.join(CONFIG);
            write(&file, &new_config()).with_context(|| cannot("write", &file))?;
            outcome.changed = true;
            return Ok(outcome);
        };
        match edit(&config, |text| LIST.add(text)) {
            Ok(changed) => outcome.changed |= changed,
            Err(cause) => outcome.notices.push(format!(
                "{} is left as it is, because {cause}. OpenCode 1 shows none of jumpseat's \
                 dialogs until its `plugin` list has \"{}\". Add that, or fix the file and \
                 install again.",
                with_slashes(&config),
                LIST.entry
            )),
        }
        Ok(outcome)
    }

    pub fn uninstall(&self) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        for config in self.configs() {
            if !config.is_symlink() && read_config(&config) == Ok(new_config()) {
                fs::remove_file(&config).with_context(|| cannot("remove", &config))?;
                outcome.changed = true;
            } else {
                unlist(&config, &LIST, &mut outcome);
            }
        }
        unlist(
            &self.folder.join(OPENCODE2_CONFIG),
            &OPENCODE2_LIST,
            &mut outcome,
        );
        if self.loader_text().is_some() {
            let file = self.loader();
            fs::remove_file(&file).with_context(|| cannot("remove", &file))?;
            // The folder stays if the user has put something in it.
            let _ = file.parent().map(fs::remove_dir);
            outcome.changed = true;
        }
        Ok(outcome)
    }

    fn loader(&self) -> PathBuf {
        self.folder.join(TUI_LOADER)
    }

    /// `None` unless the file is ours.
    fn loader_text(&self) -> Option<String> {
        let text = ScopedFs::unconfined()
            .read(&self.loader())
            .map(Text::into_lf);
        text.ok().filter(|text| text.starts_with(MARK))
    }

    /// Those that exist, in the order in which OpenCode 1 reads them.
    fn configs(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for name in [CONFIG, CONFIG_WITH_COMMENTS] {
            let file = self.folder.join(name);
            if file.symlink_metadata().is_ok() {
                files.push(file);
            }
        }
        files
    }
}

fn new_config() -> String {
    let schema = "\"$schema\": \"https://opencode.ai/tui.json\"";
    format!("{{ {schema}, {} }}\n", LIST.property())
}

fn unlist(config: &Path, list: &PluginList, outcome: &mut Outcome) {
    let text = ScopedFs::unconfined().read(config);
    if !text.is_ok_and(|text| text.as_saved().contains(list.entry)) {
        return;
    }
    match edit(config, |text| list.remove(text)) {
        Ok(changed) => outcome.changed |= changed,
        Err(cause) => outcome.notices.push(format!(
            "{} is left as it is, because {cause}. Remove \"{}\" from it yourself.",
            with_slashes(config),
            list.entry
        )),
    }
}

/// The file's very bytes. An error says why there are none.
fn read_config(file: &Path) -> Result<String, String> {
    let text = ScopedFs::unconfined().read(file);
    let text = text.map_err(|_| "it cannot be read".to_owned())?;
    text.as_stored().ok_or_else(|| "it is not UTF-8".to_owned())
}

/// Returns whether the file has changed. A link stays a link.
fn edit(file: &Path, change: impl Fn(&str) -> Result<String, String>) -> Result<bool, String> {
    let before = read_config(file)?;
    let after = change(&before)?;
    if after == before {
        return Ok(false);
    }
    let written = real_path(file).and_then(|real| rewrite(&real, &before, &after));
    match written {
        Ok(true) => Ok(true),
        Ok(false) => Err("another program has just changed it".to_owned()),
        Err(error) => Err(format!("it cannot be written ({})", error.kind())),
    }
}
