//! Questions about stdin and stdout.

use std::io;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// In columns. `None` when stdout is not a terminal, or the terminal does not say.
pub fn width() -> Option<usize> {
    let size = rustix::termios::tcgetwinsize(io::stdout()).ok()?;
    if size.ws_col == 0 {
        return None;
    }
    Some(usize::from(size.ws_col))
}

/// Whether stdin neither gives input nor closes within `timeout`.
pub fn stdin_stays_silent(timeout: Duration) -> bool {
    let stdin = io::stdin();
    let timeout = Timespec::try_from(timeout).ok();
    poll(&mut [PollFd::new(&stdin, PollFlags::IN)], timeout.as_ref()) == Ok(0)
}
