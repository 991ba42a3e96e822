//! One server as either client writes it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Transport;
use crate::command::{Secrets, is_secret_name, join_quoted, quote};
use crate::text::{summary, typo_of};

/// Those whose loss would go unnoticed. Others are too short to guess at: `cmd` is not `cwd`.
const KEYS: [&str; 7] = [
    "envFile",
    "headers",
    "tools",
    "excludeTools",
    "disabled",
    "enabled",
    "sandboxEnabled",
];
const SHORTEST_SECRET: usize = 12;
/// A shorter one was meant as seconds, and no call could keep it. Claude ignores it too.
const SHORTEST_TIMEOUT_MS: u64 = 1000;
const DESCRIPTION_LIMIT: usize = 80;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Written {
    r#type: Option<String>,
    pub command: Option<String>,
    pub args: Vec<Scalar>,
    pub cwd: Option<String>,
    pub env: BTreeMap<String, Option<Scalar>>,
    pub env_file: Option<String>,
    #[serde(alias = "serverUrl", alias = "httpUrl")]
    pub url: Option<String>,
    pub headers: BTreeMap<String, Scalar>,
    // Other tools' words for these two must not pass for their absence.
    #[serde(alias = "includeTools", alias = "allowedTools", alias = "enabledTools")]
    pub tools: Option<Names>,
    #[serde(
        alias = "disabledTools",
        alias = "blockedTools",
        alias = "excludedTools",
        alias = "disallowedTools"
    )]
    pub exclude_tools: Option<Names>,
    /// In milliseconds, for a call.
    timeout: Option<Scalar>,
    disabled: bool,
    enabled: Option<bool>,
    pub sandbox_enabled: bool,
    oauth_client_id: Option<String>,
    oauth_scopes: Value,
    oauth: Value,
    pub headers_helper: Option<Value>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a value, expected a string")]
pub enum Scalar {
    Text(String),
    Number(serde_json::Number),
    Boolean(bool),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "names, expected a list of names")]
pub enum Names {
    List(Vec<String>),
    WithCommas(String),
}

/// An item of VS Code's `inputs`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Input {
    pub id: String,
    pub default: Option<Scalar>,
    description: Value,
}

impl Input {
    /// Short, and on one line.
    pub fn description(&self) -> Option<String> {
        let text = self
            .description
            .as_str()?
            .trim()
            .trim_end_matches([':', '.']);
        (!text.is_empty()).then(|| summary(text, DESCRIPTION_LIMIT))
    }
}

/// Renames each key that is a typo away from a known one, and says what it did.
pub fn correct_keys(server: &mut Map<String, Value>) -> Vec<String> {
    let mut remarks = Vec::new();
    for written in server.keys().cloned().collect::<Vec<_>>() {
        let Some(meant) = typo_of(&written, KEYS).filter(|meant| *meant != written) else {
            continue;
        };
        if server.contains_key(meant) {
            remarks.push(format!(
                "`{written}` does nothing, since `{meant}` is also set"
            ));
        } else if let Some(value) = server.remove(&written) {
            server.insert(meant.to_owned(), value);
            remarks.push(format!(
                "`{written}` is read as `{meant}`, which Copilot does not do"
            ));
        }
    }
    remarks
}

impl Scalar {
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
            Self::Boolean(value) => value.to_string(),
        }
    }
}

/// Written as a number or as text.
fn whole_number(text: &str) -> Option<u64> {
    let number: f64 = text.trim().parse().ok()?;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
}

impl Names {
    pub fn list(&self) -> Vec<String> {
        match self {
            Self::List(names) => names.clone(),
            Self::WithCommas(text) => text.split(',').map(|name| name.trim().to_owned()).collect(),
        }
    }
}

impl Written {
    /// All that decides what runs or where data goes, like a shell line.
    pub fn masked_line(&self, hides_values: bool) -> String {
        let shown = |value: String| {
            if hides_values {
                "***".to_owned()
            } else {
                value
            }
        };
        let mut words = Vec::new();
        for (name, value) in &self.env {
            let value = value.as_ref().map(Scalar::text).unwrap_or_default();
            words.push(format!("{name}={}", shown(quote(&value).to_string())));
        }
        words.extend(self.command.iter().chain(&self.url).cloned());
        words.push(join_quoted(&Vec::from_iter(
            self.args.iter().map(Scalar::text),
        )));
        for (name, value) in &self.headers {
            words.push(quote(&format!("{name}: {}", shown(value.text()))));
        }
        words.extend(self.cwd.iter().map(|cwd| format!("[in {cwd}]")));
        words.extend(self.env_file.iter().map(|file| format!("[with {file}]")));
        words.retain(|word| !word.is_empty());
        let line = words.join(" ");
        Secrets::in_line(&line).mask(&line)
    }

    pub fn is_off(&self) -> bool {
        self.disabled || self.enabled == Some(false)
    }

    pub fn client_id(&self) -> Option<&str> {
        self.oauth_client_id
            .as_deref()
            .or(self.oauth["clientId"].as_str())
    }

    /// Claude writes them as one text, and Copilot CLI as a list.
    pub fn scope(&self) -> Option<String> {
        for written in [
            &self.oauth_scopes,
            &self.oauth["scopes"],
            &self.oauth["scope"],
        ] {
            if let Ok(names) = Names::deserialize(written) {
                return Some(names.list().join(" ")).filter(|scope| !scope.is_empty());
            }
        }
        None
    }

    pub fn callback_port(&self) -> Option<u16> {
        let written = Scalar::deserialize(&self.oauth["callbackPort"]).ok()?;
        let port = u16::try_from(whole_number(&written.text())?).ok()?;
        (port > 0).then_some(port)
    }

    pub fn timeout_ms(&self) -> Option<u64> {
        let timeout = whole_number(&self.timeout.as_ref()?.text())?;
        (timeout >= SHORTEST_TIMEOUT_MS).then_some(timeout)
    }

    /// A remark on each value that the server starts without.
    pub fn ignored_values(&self) -> Vec<&'static str> {
        let mut remarks = Vec::new();
        if self.timeout.is_some() && self.timeout_ms().is_none() {
            remarks.push(
                "`timeout` is ignored: it must be a whole number of milliseconds, 1000 or more",
            );
        }
        if !self.oauth["callbackPort"].is_null() && self.callback_port().is_none() {
            remarks.push("`oauth.callbackPort` is ignored: it must be a port number");
        }
        if !self.oauth["scopes"].is_null() && self.scope().is_none() {
            remarks.push("`oauth.scopes` is ignored: it must be a string or a list");
        }
        if !self.oauth["clientSecret"].is_null() {
            remarks.push("`oauth.clientSecret` is ignored: set that server up in opencode.json");
        }
        remarks
    }

    /// The values of `args`, `env` and `headers`.
    pub fn values(&self) -> impl Iterator<Item = String> {
        let values = self.args.iter().chain(self.env.values().flatten());
        values.chain(self.headers.values()).map(Scalar::text)
    }

    pub fn is_web_socket(&self) -> bool {
        let kind = self.r#type.as_deref().unwrap_or_default().to_lowercase();
        kind == "ws" || kind == "websocket"
    }

    /// With what may be shown of its command or address. An error says what is wrong.
    pub fn transport(&self) -> Result<(Transport, String), &'static str> {
        let kind = self.r#type.as_deref().unwrap_or_default().to_lowercase();
        let transport = match kind.replace(['-', '_'], "").as_str() {
            "" if self.command.is_none() && self.url.is_some() => Transport::Http,
            "" | "local" | "stdio" => Transport::Stdio,
            "http" | "streamablehttp" | "remote" => Transport::Http,
            "sse" => Transport::Sse,
            _ => return Err("its `type` is not `stdio`, `http` or `sse`"),
        };
        let target = if transport == Transport::Stdio {
            let line = self
                .command
                .as_deref()
                .unwrap_or_default()
                .replace('\\', "/");
            let words = shlex::split(&line).unwrap_or_else(|| {
                vec![line.split([' ', '=']).next().unwrap_or_default().to_owned()]
            });
            let program = words.into_iter().find(|word| !word.contains('='));
            program.ok_or("it has no `command` or `url`")?
        } else {
            origin_of(self.url.as_ref().ok_or("it has no `url`")?)
        };
        Ok((transport, target))
    }

    /// The first key with a name such as `API_TOKEN`, and a value that is no placeholder.
    pub fn written_secret(&self) -> Option<String> {
        let mut pairs: Vec<(String, String)> = Vec::new();
        for (name, value) in &self.env {
            pairs.extend(value.as_ref().map(|value| (name.clone(), value.text())));
        }
        pairs.extend(
            self.headers
                .iter()
                .map(|(name, value)| (name.clone(), value.text())),
        );
        let mut option = String::new();
        for arg in self.args.iter().map(Scalar::text) {
            match arg.split_once('=') {
                Some((name, value)) => pairs.push((name.to_owned(), value.to_owned())),
                None if option.starts_with("--") => pairs.push((option, arg.clone())),
                None => {}
            }
            option = arg;
        }
        for pair in self
            .url
            .iter()
            .flat_map(|url| url.split(['?', '&']).skip(1))
        {
            pairs.extend(
                pair.split_once('=')
                    .map(|(name, value)| (name.to_owned(), value.to_owned())),
            );
        }
        let is_a_name = |name: &str| {
            name.chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        };
        let mut secrets = pairs
            .into_iter()
            .filter(|(name, value)| is_a_name(name) && is_secret(name, value));
        secrets.next().map(|(name, _)| name)
    }
}

fn is_secret(name: &str, value: &str) -> bool {
    let value = value.rsplit(' ').next().unwrap_or(value);
    let lower = value.to_lowercase();
    let is_stand_in = value.contains(['$', '<', '{'])
        || ["your", "xxx", "here", "example", "change"]
            .iter()
            .any(|word| lower.contains(word))
        || value.chars().all(|c| c.is_ascii_uppercase() || c == '_')
        || value.starts_with(['/', '.', '~']);
    is_secret_name(name) && value.len() >= SHORTEST_SECRET && !is_stand_in
}

/// `https://host:8080`, for `https://user:password@host:8080/key?token`. People leave `/`, `?` and
/// `#` unescaped in a password, so what comes before a later `@` is shown only if it is plainly a host.
fn origin_of(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else {
        return String::new();
    };
    let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let may_be_password =
        path.contains('@') && (authority.contains(':') || !authority.contains('.'));
    let host = authority.rsplit('@').next().unwrap_or_default();
    format!("{scheme}://{}", if may_be_password { "***" } else { host })
}
