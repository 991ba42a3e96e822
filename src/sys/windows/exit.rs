//! How a process ended.

use std::process::ExitStatus;

pub fn signal_of(_status: ExitStatus) -> Option<i32> {
    None
}
