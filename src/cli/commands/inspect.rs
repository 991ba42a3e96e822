use anyhow::Result;

use crate::cli::io::Io;
use crate::cli::render::Page;
use crate::inspect;

pub fn run(io: &Io) -> Result<()> {
    let (workspace, request) = io.request(false)?;
    io.respond(&inspect::report(&workspace, request), Page::report)
}
