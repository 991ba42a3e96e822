//! Running hooks as a Copilot client would, for `--as`. Where the client loses what jumpseat would
//! have obeyed, a diagnostic says why.
//!
//! `files` and `entries` pick what the client loads, `input` and `answer` are what it sends and hears,
//! and `chain` runs the hooks in turn.

mod answer;
mod chain;
mod entries;
mod files;
mod input;

pub use chain::fire;
