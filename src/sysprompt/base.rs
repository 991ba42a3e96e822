//! The base prompt that OpenCode last sent to each model, kept for `sysprompt base`.

use std::io;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Model;
use super::markers::{BOUNDARY_MARKER, FALLBACK_MARKER};
use crate::diagnostic::Refusal;
use crate::disk::{ScopedFs, paths_below, read_state, write_state};
use crate::sys::files::create_private_folder;
use crate::text::{fingerprint, some_of};
use crate::tools::Host;
use crate::workspace::Env;

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SyspromptBaseResponse")]
pub struct BasePrompt {
    /// `PROVIDER/ID`.
    pub model: String,
    pub text: String,
}

impl BasePrompt {
    /// `None` where the text does not show where the base prompt ends.
    pub fn in_request(model: &Model, system: &[String], host: Host) -> Option<Self> {
        let first = system.first()?;
        let end = match host {
            Host::Opencode1 => first
                .find(BOUNDARY_MARKER)
                .or(first.find(FALLBACK_MARKER))?,
            Host::Opencode2 => first.len(),
        };
        Some(Self {
            model: model.to_string(),
            text: first[..end].to_owned(),
        })
    }

    pub fn save(&self, env: &Env) -> io::Result<()> {
        create_private_folder(&folder(env))?;
        // A model's id can be longer than a file's name may be.
        let file = folder(env).join(fingerprint(&self.model) + ".json");
        write_state(&file, &serde_json::to_vec(self)?)
    }

    /// With no `model`, that of the latest one.
    pub fn stored(env: &Env, model: Option<&Model>) -> Result<Self, Refusal> {
        let wanted = model.map(Model::to_string);
        let mut all = Self::latest_first(env);
        let is_wanted = |own: &Self| wanted.as_ref().is_none_or(|name| *name == own.model);
        if let Some(index) = all.iter().position(is_wanted) {
            return Ok(all.swap_remove(index));
        }
        let mut message = match wanted {
            Some(model) => format!(
                "no request to {model} has been seen; make one with `opencode run --model {model} hello`"
            ),
            None => "no request has been seen; make one with `opencode run hello`".to_owned(),
        };
        if all.is_empty() {
            message += ", after `jumpseat install`";
        } else {
            let seen = Vec::from_iter(all.iter().map(|own| own.model.as_str()));
            message += &format!(". These have been seen: {}", some_of(&seen));
        }
        Err(Refusal {
            code: "not-seen",
            message,
        })
    }

    fn latest_first(env: &Env) -> Vec<Self> {
        let mut files = Vec::new();
        for name in paths_below(&ScopedFs::unconfined(), &folder(env), 1) {
            files.push(folder(env).join(name));
        }
        files.sort_by_cached_key(|file| file.metadata().and_then(|found| found.modified()).ok());
        let read = |file: &PathBuf| serde_json::from_slice(&read_state(file).ok()?).ok();
        files.iter().rev().filter_map(read).collect()
    }
}

fn folder(env: &Env) -> PathBuf {
    env.state.join("base-prompts")
}
