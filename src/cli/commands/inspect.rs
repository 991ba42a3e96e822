use anyhow::Result;

use crate::cli::args::Inspect;
use crate::cli::io::{Input, Io};
use crate::inspect::{self, View};

pub fn run(io: &Io, args: &Inspect) -> Result<()> {
    let view = match args.kind {
        Some(section) => View::Only(section),
        None if args.all => View::All,
        None => View::Summary,
    };
    let (project, request) = io.request(Input::Stdin)?;
    let report = inspect::report(&project, request);
    io.respond(&report, |page, report| page.report(report, view))
}
