//! Reading the request, and printing the response.

use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::ser::Formatter;
use serde_json::{Map, Serializer, Value};

use super::args::{Format, Global};
use super::render::Page;
use crate::diagnostic::Refusal;
use crate::disk::Text;
use crate::document::typed::typed;
use crate::project::Project;
use crate::sys::terminal;
use crate::text::{escape_controls, is_hidden_character};
use crate::workspace::{Env, Purpose, Workspace};

const REQUEST_LIMIT: u64 = 64 << 20;
const SECRET_LIMIT: u64 = 64 << 10;
const STDIN_TIMEOUT: Duration = Duration::from_secs(1);

pub struct Io {
    global: Global,
    pub format: Format,
}

/// Where a subcommand's input comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Stdin,
    /// Stdin is left unread, so that a shell's loop keeps its lines.
    Arguments,
}

impl Input {
    /// `Arguments` when any of those that carry the input is there.
    pub fn unless_given<T>(arguments: impl IntoIterator<Item = T>) -> Self {
        match arguments.into_iter().next() {
            Some(_) => Self::Arguments,
            None => Self::Stdin,
        }
    }
}

/// A request whose fields can still be changed.
pub struct RawRequest(pub Map<String, Value>);

impl Io {
    /// `when_piped` is the format unless the user chooses one or stdout is a terminal.
    pub fn new(global: Global, when_piped: Format) -> Self {
        let usual = if io::stdout().is_terminal() {
            Format::Text
        } else {
            when_piped
        };
        Self {
            format: global.format.unwrap_or(usual),
            global,
        }
    }

    /// For a subcommand that takes no request.
    pub fn workspace(&self) -> Result<Workspace> {
        Workspace::open(Env::read()?, self.global.cwd.as_deref())
    }

    /// For a purpose that reads none of the user's files.
    pub fn project_alone(&self, purpose: Purpose) -> Result<Workspace> {
        let env = Env::read_without_needing_home();
        Ok(Workspace::open(env, self.global.cwd.as_deref())?.with_purpose(purpose))
    }

    pub fn request<T: DeserializeOwned>(&self, input: Input) -> Result<(Project, T)> {
        let (workspace, request) = self.open(self.raw_request(input)?)?;
        Ok((Project::new(workspace), request))
    }

    pub fn raw_request(&self, input: Input) -> Result<RawRequest> {
        if input == Input::Arguments || self.global.no_stdin || io::stdin().is_terminal() {
            return Ok(RawRequest(Map::new()));
        }
        let text = read_stdin()?;
        if text.as_saved().trim().is_empty() {
            return Ok(RawRequest(Map::new()));
        }
        let message = match serde_json::from_str(text.as_saved()) {
            Ok(Value::Object(fields)) => return Ok(RawRequest(fields)),
            Ok(_) => {
                "the request on stdin is not a JSON object; send one, or pass -n to skip stdin"
                    .to_owned()
            }
            Err(error) => format!(
                "the request on stdin is not valid JSON: {error}; send one JSON object, or pass -n \
                 to go without"
            ),
        };
        Err(Refusal::bad_request(message).into())
    }

    pub fn open<T: DeserializeOwned>(&self, raw: RawRequest) -> Result<(Workspace, T)> {
        let RawRequest(mut fields) = raw;
        fields.retain(|_, value| !value.is_null());
        let cwd = match fields.shift_remove("cwd") {
            None => None,
            Some(Value::String(cwd)) => Some(PathBuf::from(cwd)),
            Some(_) => return Err(misfit("`cwd` must be a string").into()),
        };
        let request =
            typed(&Value::Object(fields)).map_err(|mismatch| misfit(&mismatch.message))?;
        let start: Option<&Path> = self.global.cwd.as_deref().or(cwd.as_deref());
        Ok((Workspace::open(Env::read()?, start)?, request))
    }

    /// From a prompt that shows no typing, or else all of stdin but its last line ends.
    pub fn secret(&self, label: &str) -> Result<String> {
        let mut bytes = Vec::new();
        if io::stdin().is_terminal() {
            let typed = rpassword::prompt_password(format!("{}: ", escape_controls(label)));
            bytes = typed.context("cannot read the terminal")?.into_bytes();
        } else if !self.global.no_stdin {
            if terminal::stdin_stays_silent(STDIN_TIMEOUT) {
                tell("jumpseat: waiting for the value on stdin");
            }
            let mut stdin = io::stdin().take(SECRET_LIMIT + 1);
            stdin.read_to_end(&mut bytes).context("cannot read stdin")?;
        }
        let text = Text::decode(&bytes).into_lf();
        let fault = match text.trim_end_matches('\n') {
            _ if bytes.len() as u64 > SECRET_LIMIT => "is over the limit of 64 KiB",
            "" => "is empty",
            value if value.contains('\0') => "is not text",
            value => return Ok(value.to_owned()),
        };
        Err(Refusal::bad_request(format!("the value {fault}, so nothing is stored")).into())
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

fn read_stdin() -> Result<Text> {
    if terminal::stdin_stays_silent(STDIN_TIMEOUT) {
        tell("jumpseat: waiting for a JSON request on stdin; pass -n to run without one");
    }
    let mut bytes = Vec::new();
    io::stdin()
        .take(REQUEST_LIMIT + 1)
        .read_to_end(&mut bytes)
        .context("cannot read stdin; pass -n to run without a request")?;
    if bytes.len() as u64 > REQUEST_LIMIT {
        let refusal = Refusal {
            code: "limit-exceeded",
            message: "the request on stdin is over the limit of 64 MiB; send less".to_owned(),
        };
        return Err(refusal.into());
    }
    Ok(Text::decode(&bytes))
}

fn misfit(cause: &str) -> Refusal {
    Refusal::bad_request(format!(
        "in the request, {cause}; docs/cli.md lists the fields"
    ))
}

pub fn print_json(response: &impl Serialize) -> Result<()> {
    printed(write_json(response))
}

fn write_json(response: &impl Serialize) -> io::Result<()> {
    let mut stdout = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    response.serialize(&mut Serializer::with_formatter(&mut stdout, VisibleJson))?;
    stdout.write_all(b"\n")?;
    stdout.flush()
}

/// JSON lets a string hold direction marks and some controls as they are, and a terminal obeys them.
struct VisibleJson;

impl Formatter for VisibleJson {
    fn write_string_fragment<W>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        if fragment.is_ascii() {
            return writer.write_all(fragment.as_bytes());
        }
        let mut written = 0;
        for (at, hidden) in fragment.match_indices(is_hidden_character) {
            writer.write_all(&fragment.as_bytes()[written..at])?;
            for unit in hidden.encode_utf16() {
                write!(writer, "\\u{unit:04x}")?;
            }
            written = at + hidden.len();
        }
        writer.write_all(&fragment.as_bytes()[written..])
    }
}

/// A reader that has gone, such as `head`, is no failure, and changes no exit code.
fn printed(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to stdout"),
    }
}

/// Prints text exactly as it is, for a pipe.
pub fn print_bare(text: &str) -> Result<()> {
    printed(writeln!(io::stdout(), "{}", text.trim_end_matches('\n')))
}

/// Byte for byte, unless it goes to a terminal.
pub fn print_exactly(text: &str) -> Result<()> {
    if !io::stdout().is_terminal() {
        return printed(io::stdout().write_all(text.as_bytes()));
    }
    print_bare(
        &text
            .lines()
            .map(escape_controls)
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

/// One line on stderr. If that is closed there is nobody to tell.
pub fn tell(line: &str) {
    let _ = writeln!(io::stderr(), "{}", escape_controls(line));
}
