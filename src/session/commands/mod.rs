//! Every slash command: jumpseat's own, prompts and skills.
//!
//! | File | Job |
//! |---|---|
//! | `invocation` | Splits typed text into a name and arguments |
//! | `registry` | Lists the commands, and turns a name into a `SlashCommand` |
//! | `run` | Runs a `SlashCommand` |
//! | `expansion` | What a command turns a message into: text, an agent, a model |
//! | `approve` | `/copilot-reload` and `/copilot-trust` |
//! | `inspect` | `/copilot-inspect` and `/copilot-context` |
//! | `prompt` | A prompt or skill, by its own name, `/copilot-prompt` or the model's tool |
//! | `handoff`, `handoff_list` | `/copilot-handoff`; the numbered list, and the entry that the user means |
//!
//! `/copilot-allow` is in `opencode1/confirmations.rs`.

pub mod approve;
mod expansion;
mod handoff;
mod handoff_list;
pub mod inspect;
mod invocation;
pub mod prompt;
pub mod registry;
mod run;

pub use expansion::{Expansion, Message};
pub use handoff::{offer_draft, offer_handoffs, offer_pick_list};
pub use invocation::Invocation;
pub use run::{Outcome, run};
