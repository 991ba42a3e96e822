//! A user's hook runs in every project, and must not run an untrusted one's code: neither that project's
//! `./check.sh`, nor a config file that an installed tool would load.

use std::path::{Path, PathBuf};

use super::Hook;
use crate::command::{NamedFile, Role, Subcommands, is_relative};
use crate::diagnostic::{Code, Diagnostic};
use crate::path::FilePath;
use crate::text::summary;
use crate::workspace::Workspace;

/// This guard is known to take the project's path from its input, and to run none of the project's
/// code. Any other guard may scan its working folder, and would allow every call from outside the project.
const INPUT_ONLY_GUARD: &str = "cc-safety-net";
/// These commands may stand beside that guard, as in `command -v guard && guard || exit 2`. A command that
/// only sets a variable has the empty name.
#[rustfmt::skip]
const INERT_COMMANDS: [&str; 10] = [
    "", "cat", "command", "echo", "exit", "export", "printf", "set", "true", "which",
];

impl Hook {
    /// Blocks a hook of the user's `file` if it could run an untrusted project's code, and returns the
    /// warning.
    pub fn block_if_untrusted(
        &mut self,
        workspace: &Workspace,
        file: &FilePath,
    ) -> Option<Diagnostic> {
        let cause = self.untrusted_code(workspace, file.full())?;
        let help = "run `jumpseat trust`, or give the hook an absolute `cwd` outside the project if it \
                    needs none of the project's files";
        self.blocked = Some(format!("{cause}. The user can {help}"));
        let effect = if self.is_guard() {
            "each call that it guards is refused"
        } else {
            "it is skipped"
        };
        let message = format!("the hook {cause}, so {effect}");
        let diagnostic = Diagnostic::new(Code::HookUntrusted, file, message);
        Some(diagnostic.at(self.origin.span).help(help))
    }

    /// Returns the end of a sentence about the hook.
    fn untrusted_code(&self, workspace: &Workspace, own_file: &Path) -> Option<String> {
        if workspace.consent().is_given() {
            return None;
        }
        let cwd = if self.starts_outside(workspace) {
            workspace.outside_folder()
        } else {
            PathBuf::from(&self.cwd)
        };
        let plugin_folder = self.env.get("PLUGIN_ROOT");
        let named = workspace.files_at_run_time(&self.action.like_bash(), &cwd, &self.env);
        for file in &named.files {
            let is_plugins = plugin_folder.is_some_and(|folder| file.path.starts_with(folder));
            let is_untrusted = workspace.is_of_untrusted_project(&file.path, &file.word, own_file);
            if file.is_code() && !is_plugins && is_untrusted && !self.tests_for_missing_script(file)
            {
                return Some(format!(
                    "could run {} from this project, which is not trusted",
                    summary(workspace.path(&file.path).shown(), 100)
                ));
            }
        }
        if let Some(cause) = workspace.unnamed_code(&named) {
            return Some(cause);
        }
        // A linter looks for its config beside the file that it is given.
        let tool = named.tools.iter().find(|tool| {
            tool.runs_in_project || tool.project_path.is_some() || tool.has_unknown_argument
        });
        let tool = tool.filter(|_| workspace.is_unsafe_for_tools())?;
        Some(format!(
            "{}, which could load code from this project, and the project is not trusted",
            tool.usage()
        ))
    }

    /// Whether the hook only runs `INPUT_ONLY_GUARD`, and so starts in `Workspace::outside_folder` while the
    /// project is untrusted.
    pub fn starts_outside(&self, workspace: &Workspace) -> bool {
        if !workspace.is_unsafe_for_tools() || !Path::new(&self.cwd).starts_with(&workspace.root) {
            return false;
        }
        let mut commands = Subcommands::of(&self.action.like_bash()).all;
        let mut outputs = commands.iter().flat_map(|command| &command.output_files);
        let writes_relative_path = outputs.any(|file| is_relative(file));
        commands.retain(|command| !INERT_COMMANDS.contains(&command.program.as_str()));
        let [command] = commands.as_slice() else {
            return false;
        };
        let is_guards_script = |path: &String| path.ends_with(&format!("/{INPUT_ONLY_GUARD}.js"));
        let runs_guard = command.package == INPUT_ONLY_GUARD
            || (command.program == "node" && command.args.first().is_some_and(is_guards_script));
        // A relative path would name another file outside the project. A package's name is not a path.
        let is_relative_path = |file: &NamedFile| file.is_relative() && file.role != Role::Loaded;
        runs_guard
            && !writes_relative_path
            && !self.files(workspace).files.iter().any(is_relative_path)
    }
}
