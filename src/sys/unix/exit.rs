//! How a process ended.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

/// The signal that killed the process, if one did.
pub fn signal_of(status: ExitStatus) -> Option<i32> {
    status.signal()
}
