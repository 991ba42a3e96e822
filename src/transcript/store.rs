//! Transcripts on disk. They hold contents of the user's files, so they are private, apart from the
//! sessions' records, and short-lived.

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use crate::disk::{ScopedFs, folder_name, write_state};
use crate::sys::files::create_private_folder;
use crate::workspace::Env;

/// A file outlives its hook, which may leave the reading to a background child.
const KEPT_FOR: Duration = Duration::from_secs(60 * 60);

/// As in Copilot, the folder is named after the session. A child that is still reading the last
/// file keeps the whole of it.
pub fn write(env: &Env, session: &str, lines: &str) -> io::Result<PathBuf> {
    remove_old(env);
    let name = folder_name(session);
    let folder = transcripts_folder(env).join(name);
    create_private_folder(&folder)?;
    let file = folder.join("events.jsonl");
    write_state(&file, lines.as_bytes())?;
    Ok(file)
}

/// What cannot be removed now is tried again the next time.
pub fn remove_old(env: &Env) {
    let all = transcripts_folder(env);
    let listed = ScopedFs::unconfined()
        .resolve(&all)
        .and_then(|all| all.list());
    for child in listed.unwrap_or_default() {
        let folder = all.join(child.name);
        // Replacing its file modifies the folder.
        let Ok(written) = folder.metadata().and_then(|found| found.modified()) else {
            continue;
        };
        if written.elapsed().is_ok_and(|age| age > KEPT_FOR) {
            let _ = fs::remove_dir_all(&folder);
        }
    }
}

fn transcripts_folder(env: &Env) -> PathBuf {
    env.state.join("transcripts")
}
