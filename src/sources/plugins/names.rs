//! The names of what plugins bring.

use std::collections::HashMap;

use crate::sources::{Found, Kind};

/// As in Copilot CLI, an agent is `plugin:name`, and so is a skill or command that two plugins have.
pub fn qualify_names(kind: Kind, all: &mut [Found]) {
    let mut sources = Vec::new();
    let mut uses: HashMap<String, usize> = HashMap::new();
    for found in all {
        if let Found::Source(source) = found
            && let Some(plugin) = source.root.plugin.clone()
        {
            *uses.entry(source.name.clone()).or_default() += 1;
            sources.push((plugin, source));
        }
    }
    for (plugin, source) in sources {
        if kind == Kind::Agent || (kind.shadows_by_name() && uses[&source.name] > 1) {
            source.name = format!("{}:{}", plugin.name, source.name);
        }
    }
}
