//! How to start or reach a server, with every value filled in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::placeholders::{Filler, Skip};
use super::untrusted::{Process, keep_from_project_code};
use super::written::{Input, Written};
use super::{Transport, env_file};
use crate::command::{Secrets, join_quoted};
use crate::path::normalize;
use crate::sources::{Format, Source};
use crate::sys::paths::with_slashes;
use crate::sys::{SYSTEM, System};
use crate::workspace::{Scope, Workspace};

pub struct Launch {
    pub connection: Connection,
    pub timeout_ms: Option<u64>,
    /// The variables that have no value, and were filled with nothing.
    pub empty_variables: Vec<String>,
    /// The names in `${workspaceFolder:NAME}` that no folder has, which were taken for the project.
    pub unknown_folders: Vec<String>,
    /// The tool that makes it start outside an untrusted project.
    pub outside_because_of: Option<String>,
    secrets: Secrets,
}

pub enum Connection {
    Local {
        command: Vec<String>,
        cwd: PathBuf,
        environment: BTreeMap<String, String>,
    },
    Remote {
        url: String,
        headers: BTreeMap<String, String>,
        sign_in: SignIn,
    },
}

/// For `opencode mcp auth`.
pub struct SignIn {
    pub client_id: Option<String>,
    pub scope: Option<String>,
    pub callback_port: Option<u16>,
}

struct Builder<'a> {
    written: &'a Written,
    filler: Filler<'a>,
    /// The text of its `envFile`, once that is read.
    env_text: String,
    /// Whether a placeholder that has no value stays as it is, and nothing is refused.
    is_lenient: bool,
    outside_because_of: Option<String>,
}

/// What a local server would run, even if it lacks a value or may not start.
pub struct LocalCommand {
    pub line: String,
    pub cwd: PathBuf,
    pub variables: BTreeMap<String, String>,
    /// The file that it is written in.
    pub own_file: PathBuf,
    /// The text of its `envFile`.
    pub(super) env_text: String,
}

impl LocalCommand {
    pub(super) fn of(
        workspace: &Workspace,
        source: &Source,
        written: &Written,
        inputs: &[Input],
    ) -> Option<Self> {
        let mut builder = Builder::new(workspace, source, written, inputs);
        builder.is_lenient = true;
        let Ok(Connection::Local {
            command,
            cwd,
            environment,
        }) = builder.local()
        else {
            return None;
        };
        Some(Self {
            line: join_quoted(&command),
            cwd,
            variables: environment,
            own_file: source.path.full().to_owned(),
            env_text: builder.env_text,
        })
    }
}

impl Launch {
    pub(super) fn of(
        workspace: &Workspace,
        source: &Source,
        written: &Written,
        transport: Transport,
        inputs: &[Input],
    ) -> Result<Self, Skip> {
        let mut builder = Builder::new(workspace, source, written, inputs);
        let connection = match transport {
            Transport::Stdio => builder.local()?,
            Transport::Http | Transport::Sse => builder.remote()?,
        };
        let mut secrets = builder.filler.secrets;
        secrets.extend(connection.values());
        Ok(Self {
            connection,
            timeout_ms: written.timeout_ms(),
            empty_variables: builder.filler.empty_variables,
            unknown_folders: builder.filler.unknown_folders,
            outside_because_of: builder.outside_because_of,
            secrets: Secrets::of_values(secrets),
        })
    }

    /// For what a server or OpenCode says about a failure.
    pub fn without_secrets(&self, text: &str) -> String {
        self.secrets.mask(text)
    }
}

impl Connection {
    /// All that may be a secret although it was written out.
    fn values(&self) -> Vec<String> {
        let mut values = Vec::new();
        match self {
            Self::Local {
                command,
                cwd,
                environment,
            } => {
                values.extend(environment.values().cloned());
                for arg in &command[1..] {
                    let value = arg.split_once('=').map_or(arg.as_str(), |(_, value)| value);
                    if !value.starts_with('-') && !cwd.join(value).exists() {
                        values.push(value.to_owned());
                        values.extend(value.rsplit(' ').next().map(str::to_owned));
                    }
                }
            }
            Self::Remote { url, headers, .. } => {
                let after_host = url.splitn(4, '/').nth(3).unwrap_or_default();
                let before_host = url.rsplit_once('@').map_or("", |(before, _)| before);
                let parts = after_host
                    .split(['/', '?', '&', '='])
                    .chain(before_host.split([':', '/']).skip(1));
                values.extend(parts.map(str::to_owned));
                values.extend(
                    headers
                        .values()
                        .flat_map(|value| value.rsplit(' ').next())
                        .map(str::to_owned),
                );
            }
        }
        values
    }
}

impl<'a> Builder<'a> {
    fn new(
        workspace: &'a Workspace,
        source: &'a Source,
        written: &'a Written,
        inputs: &'a [Input],
    ) -> Self {
        Self {
            written,
            filler: Filler {
                workspace,
                source,
                inputs,
                folder: source.root.project_folder().unwrap_or(&workspace.root),
                secrets: Vec::new(),
                empty_variables: Vec::new(),
                unknown_folders: Vec::new(),
            },
            env_text: String::new(),
            is_lenient: false,
            outside_because_of: None,
        }
    }

    fn fill(&mut self, text: &str) -> Result<String, Skip> {
        match self.filler.fill(text) {
            Err(_) if self.is_lenient => Ok(text.to_owned()),
            filled => filled,
        }
    }

    fn local(&mut self) -> Result<Connection, Skip> {
        let Filler {
            workspace,
            source,
            folder,
            ..
        } = self.filler;
        let base = source
            .root
            .plugin
            .as_ref()
            .map_or(folder, |plugin| &plugin.folder);
        let cwd = self.path(base, self.written.cwd.as_deref().unwrap_or("."))?;
        if !cwd.is_dir() {
            return Err(self.skip_for("its `cwd` is not a folder that exists"));
        }
        let line = self.written.command.as_deref().unwrap_or_default();
        let mut words = vec![line.to_owned()];
        // As in `"command": "npx -y server"`.
        if self.written.args.is_empty() && !self.path(&cwd, line)?.exists() {
            words = split_words(line).unwrap_or(words);
        }
        words.extend(self.written.args.iter().map(|arg| arg.text()));
        let mut command = Vec::new();
        for word in words {
            let word = self.fill(&word)?;
            let is_a_path = word.starts_with("~/") || (command.is_empty() && word.contains('/'));
            command.push(if is_a_path {
                with_slashes(&normalize(&cwd.join(workspace.env.with_home(&word))))
            } else {
                word
            });
        }
        if command[0].is_empty() {
            return Err(self.skip_for("its `command` is empty"));
        }
        let mut process = Process {
            command,
            cwd,
            environment: self.environment(base)?,
        };
        if !self.is_lenient {
            self.outside_because_of = keep_from_project_code(workspace, source, &mut process)?;
        }
        Ok(Connection::Local {
            command: process.command,
            cwd: process.cwd,
            environment: process.environment,
        })
    }

    fn environment(&mut self, base: &Path) -> Result<BTreeMap<String, String>, Skip> {
        let Filler {
            workspace, source, ..
        } = self.filler;
        let mut environment = BTreeMap::new();
        for (name, value) in source
            .root
            .plugin
            .iter()
            .flat_map(|plugin| plugin.variables())
        {
            environment.insert(name.to_owned(), value);
        }
        if let Some(written) = &self.written.env_file {
            let file = self.path(base, written)?;
            if source.root.scope != Scope::Project
                && file.is_file()
                && workspace.is_of_untrusted_project(&file, written, source.path.full())
            {
                return Err("its `envFile` is in this project, which is not trusted; run `jumpseat trust` to allow that"
                    .to_owned()
                    .into());
            }
            let text = workspace.user_fs().read(&file);
            self.env_text = text
                .map_err(|error| format!("its `envFile`, {written}: {error}"))?
                .into_lf();
            environment.extend(env_file::assignments(&self.env_text));
        }
        for (name, value) in &self.written.env {
            // VS Code's `null` removes a variable, and an empty one is the nearest to that.
            let text = value.as_ref().map(|value| value.text()).unwrap_or_default();
            let named = match source.format {
                Format::EditorMcp => None,
                _ if self.is_lenient => None,
                _ => self.filler.named_variable(&text)?,
            };
            let mut value = match named {
                Some(value) => value,
                None => self.fill(&text)?,
            };
            // What is approved must not depend on the `PATH` of whoever approves it.
            if source.format == Format::EditorMcp
                && name.eq_ignore_ascii_case("PATH")
                && !self.is_lenient
            {
                let inherited = environment.remove(name).or(workspace.env.variable(name));
                value = appended_to(inherited, value);
            }
            environment.insert(name.clone(), value);
        }
        Ok(environment)
    }

    fn remote(&mut self) -> Result<Connection, Skip> {
        let url = self
            .filler
            .fill(self.written.url.as_deref().unwrap_or_default().trim())?;
        let host = url.strip_prefix("https://").or(url.strip_prefix("http://"));
        if host.is_none_or(|host| {
            host.is_empty() || host.starts_with('/') || host.contains(char::is_whitespace)
        }) {
            return Err(self.skip_for(
                "its `url` is not an http or https address, and OpenCode accepts no other kind",
            ));
        }
        let mut headers = BTreeMap::new();
        for (name, value) in &self.written.headers {
            headers.insert(name.clone(), self.filler.fill(&value.text())?);
        }
        let client_id = self
            .written
            .client_id()
            .map(|id| self.filler.fill(id))
            .transpose()?;
        Ok(Connection::Remote {
            url,
            headers,
            sign_in: SignIn {
                client_id,
                scope: self.written.scope(),
                callback_port: self.written.callback_port(),
            },
        })
    }

    /// A variable that left a value empty is the better reason.
    fn skip_for(&self, reason: &str) -> Skip {
        match self.filler.empty_variables.first() {
            Some(name) => Skip::Variable(name.clone()),
            None => Skip::Other(reason.to_owned()),
        }
    }

    fn path(&mut self, base: &Path, written: &str) -> Result<PathBuf, Skip> {
        let filled = self.fill(written)?;
        Ok(normalize(
            &base.join(self.filler.workspace.env.with_home(&filled)),
        ))
    }
}

/// An empty entry would stand for the current folder.
fn appended_to(inherited: Option<String>, more: String) -> String {
    let separator = if SYSTEM == System::Windows { ";" } else { ":" };
    let mut lists = vec![inherited.unwrap_or_default()];
    lists.extend(more.split(separator).map(str::to_owned));
    lists.retain(|list| !list.is_empty());
    lists.join(separator)
}

/// As a shell splits it, but the backslashes of `C:\tools\server.exe` stay. `None` for an open
/// quote, or no word.
fn split_words(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open = None;
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        match (open, character) {
            (None, '"' | '\'') => {
                open = Some(character);
                word.get_or_insert_default();
            }
            (None, _) if character.is_whitespace() => words.extend(word.take()),
            (Some(quote), _) if character == quote => open = None,
            (None | Some('"'), '\\') if SYSTEM != System::Windows => {
                let escaped = characters
                    .next_if(|&next| next == '"' || (open.is_none() && " '".contains(next)));
                word.get_or_insert_default()
                    .push(escaped.unwrap_or(character));
            }
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    (open.is_none() && !words.is_empty()).then_some(words)
}
