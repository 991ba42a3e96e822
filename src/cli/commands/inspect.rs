use anyhow::Result;

use crate::cli::io::{Input, Io};
use crate::cli::render::Page;
use crate::inspect;

pub fn run(io: &Io) -> Result<()> {
    let (project, request) = io.request(Input::Stdin)?;
    io.respond(&inspect::report(&project, request), Page::report)
}
