//! Whether a command reaches into the project without naming a file: by its folder, its arguments or a
//! variable.

use super::{BUILT_INS, Reader, folders_in};
use crate::command::expand::UNKNOWN;
use crate::command::files::Tool;
use crate::command::invocation::{Code, Invocation};
use crate::command::lexer::SimpleCommand;
use crate::command::libraries::preloads_unknown_library;
use crate::command::{Place, split_option, tools};
use crate::path::normalize;
use crate::sys::paths::with_slashes;

/// Interpreters look for modules in the folders of these variables.
const MODULE_PATHS: [&str; 4] = ["PYTHONPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB"];
/// Interpreters take further options from these variables.
const OPTION_VARIABLES: [&str; 3] = ["NODE_OPTIONS", "RUBYOPT", "PERL5OPT"];

impl Reader<'_, '_> {
    pub(super) fn add_tool(&mut self, command: &SimpleCommand, invocation: &Invocation) {
        if BUILT_INS.contains(&invocation.name()) && invocation.code().is_none() {
            return;
        }
        // In `node cli.js` the tool would be `cli.js`, and in `gulp lint` it is `gulp`.
        let word = match invocation
            .code()
            .filter(|_| tools::is_known_safe(invocation))
        {
            Some(Code::Script(word)) => word.text.as_str(),
            Some(Code::Module(name)) => name,
            _ => invocation.program.text.as_str(),
        };
        let mut files = self.found.files.iter().rev();
        let code_file = files.find(|file| file.word == word && file.is_code());
        let code_file = code_file.map(|file| file.path.as_path());
        let Some((name, location)) = tools::candidate_in(invocation, code_file) else {
            return;
        };
        let gets_args_from_xargs = invocation.prefix.iter().any(|word| word.text == "xargs");
        let mut args = Vec::new();
        // Among the launcher's own words, `run` is a subcommand and `./package` is a path.
        let launcher_paths = invocation
            .prefix
            .iter()
            .filter(|own| own.text.contains(['/', '.', '$']));
        for arg in launcher_paths
            .chain(invocation.args)
            .filter(|arg| arg.text != word)
        {
            args.push(self.expand(&arg.text));
        }
        let place = Place {
            cwd: &self.found.folders[0],
            fs: self.finder.place.fs.clone(),
            ..*self.finder.place
        };
        let mut project_path = args.iter().find_map(|arg| place.project_path_in(arg));
        for assignment in &command.assignments {
            let value = self.expand(split_option(&assignment.text).1);
            project_path = project_path.or(place.project_path_in_variable(&value));
        }
        let tool = Tool {
            name,
            location,
            cwd: self.found.folders[0].clone(),
            runs_in_project: self.is_folder_unknown
                || self.may_have_stayed
                || self.is_in_project("."),
            project_path,
            has_unknown_argument: gets_args_from_xargs
                || args
                    .iter()
                    .any(|arg| self.may_lead_into_project(split_option(arg).1)),
        };
        self.found.tools.push(tool);
    }

    pub(super) fn note_loading_variable(&mut self, name: &str, value: &str) {
        let preloads =
            OPTION_VARIABLES.contains(&name) && preloads_unknown_library(value.split_whitespace());
        self.found.runs_unknown_code |= preloads && self.is_in_project(".");
        if !MODULE_PATHS.contains(&name) {
            return;
        }
        for folder in folders_in(value) {
            let written = with_slashes(&folder);
            if !written.is_empty() && !written.contains(UNKNOWN) && self.is_in_project(&written) {
                self.found.module_path_in_project = Some(name.to_owned());
            }
        }
    }

    /// Whether `path` has an unknown part, and the part before it does not rule out the project.
    pub(super) fn may_lead_into_project(&self, path: &str) -> bool {
        let Some((known, _)) = path.split_once(UNKNOWN) else {
            return false;
        };
        let folder = known.rsplit_once('/').map_or("", |(folder, _)| folder);
        let (folder, root) = (self.found.folders[0].join(folder), self.finder.place.root);
        known.is_empty() || root.starts_with(&folder) || folder.starts_with(root)
    }

    pub(super) fn is_in_project(&self, path: &str) -> bool {
        normalize(&self.found.folders[0].join(path)).starts_with(self.finder.place.root)
    }
}
