//! Windows has no modes. A file takes its folder's access rules, which are private in a user's profile.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::windows::fs::{symlink_dir, symlink_file};
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;
use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::{
    BY_HANDLE_FILE_INFORMATION, GetFileInformationByHandle,
};

use super::owner::is_owned_by_admin_or_user;

const REPLACE_TIMEOUT: Duration = Duration::from_secs(1);
const REPLACE_POLL: Duration = Duration::from_millis(2);

pub fn is_executable(_metadata: &Metadata) -> bool {
    true
}

pub fn is_program(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    ["exe", "com", "cmd", "bat"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

pub const TAMPER_PROOF_ADVICE: &str = "delete its folder, and create it again as an administrator";

/// Any user may create a folder in ProgramData, and its owner decides who can write to what is in it.
/// A junction there could lead to a file of this user's that was never meant as policy.
pub fn is_tamper_proof(file: &Path) -> bool {
    !file.ancestors().any(Path::is_symlink)
        && file.ancestors().take(2).all(is_owned_by_admin_or_user)
}

#[allow(clippy::disallowed_methods, reason = "nothing is read")]
pub fn is_replaceable(file: &Path, _metadata: &Metadata) -> bool {
    let Ok(file) = File::open(file) else {
        return false;
    };
    let mut information = BY_HANDLE_FILE_INFORMATION::default();
    // SAFETY: the handle is open, and `information` outlives the call.
    let is_known = unsafe { GetFileInformationByHandle(file.as_raw_handle(), &mut information) };
    is_known != 0 && information.nNumberOfLinks == 1
}

pub fn copy_owner(_from: &Metadata, _to: &File) -> io::Result<()> {
    Ok(())
}

/// Windows can deny a rename while another process has either file open, so this retries briefly.
pub fn replace_file(from: &Path, to: &Path) -> io::Result<()> {
    let started = Instant::now();
    loop {
        match fs::rename(from, to) {
            Err(error) if may_be_in_use(&error) && started.elapsed() < REPLACE_TIMEOUT => {
                thread::sleep(REPLACE_POLL)
            }
            result => return result,
        }
    }
}

fn may_be_in_use(error: &io::Error) -> bool {
    let code = error.raw_os_error().map(i32::cast_unsigned);
    matches!(code, Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}

/// A folder cannot be locked here, so one file serves for all.
pub fn lock_file_for(_folder: &Path) -> io::Result<File> {
    open_to_append(&std::env::temp_dir().join("jumpseat.lock"))
}

pub fn make_executable(_file: &Path) -> io::Result<()> {
    Ok(())
}

/// Most users may not make links. Git then writes the target into a file, and so does this.
pub fn make_symlink(target: &Path, link: &Path) -> io::Result<()> {
    let made = if link.with_file_name(target).is_dir() {
        symlink_dir(target, link)
    } else {
        symlink_file(target, link)
    };
    made.or_else(|_| fs::write(link, target.as_os_str().as_encoded_bytes()))
}

pub fn ordinary_temporary(folder: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder)
}

#[allow(
    clippy::disallowed_methods,
    reason = "a file that is open only to append cannot be locked"
)]
pub fn open_to_append(file: &Path) -> io::Result<File> {
    if file.is_symlink() {
        return Err(io::Error::other("it is a link"));
    }
    File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(file)
}

pub fn open_private_to_append(file: &Path) -> io::Result<File> {
    open_to_append(file)
}

/// Windows ignores a folder's read-only flag, so the folder stays writable.
pub fn create_read_only_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}
