//! Reading the request, and printing the response.

use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::args::{Format, Global};
use super::render::Page;
use crate::diagnostic::Refusal;
use crate::document::json::typed;
use crate::sys::terminal;
use crate::workspace::{Env, Workspace};

const REQUEST_LIMIT: u64 = 64 << 20;

pub struct Io {
    global: Global,
    pub format: Format,
}

/// A request whose fields can still be changed.
pub struct RawRequest(pub Map<String, Value>);

impl Io {
    pub fn new(global: Global, prefers_text: bool) -> Self {
        let default = if prefers_text || io::stdout().is_terminal() {
            Format::Text
        } else {
            Format::Json
        };
        Self {
            format: global.format.unwrap_or(default),
            global,
        }
    }

    /// For a subcommand that takes no request.
    pub fn workspace(&self) -> Result<Workspace> {
        Workspace::open(Env::read()?, self.global.cwd.as_deref())
    }

    pub fn request<T: DeserializeOwned>(
        &self,
        arguments_carry_input: bool,
    ) -> Result<(Workspace, T)> {
        self.open(self.raw_request(arguments_carry_input)?)
    }

    pub fn raw_request(&self, arguments_carry_input: bool) -> Result<RawRequest> {
        let stdin = io::stdin();
        if arguments_carry_input || self.global.no_stdin || stdin.is_terminal() {
            return Ok(RawRequest(Map::new()));
        }
        if terminal::stdin_stays_silent(Duration::from_secs(1)) {
            tell("jumpseat: waiting for a JSON request on stdin; pass -n to go without one");
        }
        let mut bytes = Vec::new();
        stdin
            .take(REQUEST_LIMIT + 1)
            .read_to_end(&mut bytes)
            .context("cannot read stdin; pass -n to go without a request")?;
        if bytes.len() as u64 > REQUEST_LIMIT {
            Err(Refusal {
                code: "limit-exceeded",
                message: "the request on stdin is over the limit of 64 MiB; send less".to_owned(),
            })?;
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        match serde_json::from_str(if text.trim().is_empty() { "{}" } else { &text }) {
            Ok(Value::Object(fields)) => Ok(RawRequest(fields)),
            Ok(_) => Err(Refusal::bad_request(
                "the request on stdin is not a JSON object; send one, or pass -n to go without",
            ))?,
            Err(error) => Err(Refusal::bad_request(format!(
                "the request on stdin is not valid JSON: {error}; send one JSON object, or pass -n to go without"
            )))?,
        }
    }

    pub fn open<T: DeserializeOwned>(
        &self,
        RawRequest(mut fields): RawRequest,
    ) -> Result<(Workspace, T)> {
        fields.retain(|_, value| !value.is_null());
        let misfit = |message: &str| {
            Refusal::bad_request(format!(
                "in the request, {message}; docs/cli.md lists the fields"
            ))
        };
        let cwd = fields
            .shift_remove("cwd")
            .map(|cwd| {
                cwd.as_str()
                    .map(PathBuf::from)
                    .ok_or_else(|| misfit("`cwd` must be a string"))
            })
            .transpose()?;
        let request =
            typed(&Value::Object(fields)).map_err(|mismatch| misfit(&mismatch.message))?;
        let start: Option<&Path> = self.global.cwd.as_deref().or(cwd.as_deref());
        Ok((Workspace::open(Env::read()?, start)?, request))
    }

    /// Prints JSON, or the text that `render` makes.
    pub fn respond<T: Serialize>(
        &self,
        response: &T,
        render: impl FnOnce(&mut Page, &T),
    ) -> Result<()> {
        if self.format == Format::Json {
            return print_json(response);
        }
        let mut page = Page::new();
        render(&mut page, response);
        printed(io::stdout().write_all(page.text.as_bytes()))
    }
}

pub fn print_json(response: &impl Serialize) -> Result<()> {
    let mut stdout = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    printed(
        serde_json::to_writer(&mut stdout, response)
            .map_err(io::Error::from)
            .and_then(|()| stdout.write_all(b"\n"))
            .and_then(|()| stdout.flush()),
    )
}

/// A reader that has gone, such as `head`, is no failure, and changes no exit code.
fn printed(result: io::Result<()>) -> Result<()> {
    result
        .or_else(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe {
                Ok(())
            } else {
                Err(error)
            }
        })
        .context("cannot write to stdout")
}

/// Prints text exactly as it is, for a pipe.
pub fn print_bare(text: &str) -> Result<()> {
    printed(writeln!(io::stdout(), "{}", text.trim_end_matches('\n')))
}

/// One line on stderr. If that is closed there is nobody to tell.
pub fn tell(line: &str) {
    let _ = writeln!(io::stderr(), "{}", crate::text::escape_controls(line));
}
