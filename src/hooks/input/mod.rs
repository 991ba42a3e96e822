//! What a hook is given on stdin.
//!
//! `fields` are an event's facts, and `payload` writes them for one hook. A few things cannot be sent
//! in every way at once: `format` holds those choices, and `detect` makes them from the hook's code.
//! `detection` holds its reasons.

pub mod detect;
pub mod detection;
mod fields;
pub mod format;
mod long_text;
pub mod payload;

pub use fields::{Fields, ToolResult};
pub use payload::camel_case_fields;
