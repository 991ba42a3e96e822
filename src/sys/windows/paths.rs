//! How paths are written, and where this system keeps a user's things.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::{Component, Path, PathBuf, Prefix};
use std::{env, fs, io};

use anyhow::{Context, Result};
use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::Storage::FileSystem::{FindClose, FindFirstFileW, WIN32_FIND_DATAW};

use crate::sys::UserFolders;

pub const IGNORES_CASE: bool = true;
pub const STATE_VARIABLE: Option<&str> = Some("LOCALAPPDATA");
const WILDCARDS: [char; 5] = ['*', '?', '<', '>', '"'];

pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

pub fn text_with_slashes(path: &str) -> Cow<'_, str> {
    path.replace('\\', "/").into()
}

pub fn with_own_separator(path: PathBuf) -> PathBuf {
    path.components().collect()
}

/// `\\?\c:/PROGRA~1/git./NEW::$DATA` gives `C:\Program Files\Git\NEW`. Links are not followed.
pub fn respelt(path: PathBuf) -> PathBuf {
    let path = without_prefix(&path);
    let mut spelt = PathBuf::new();
    let mut is_on_disk = false;
    for component in path.components() {
        match component {
            Component::Prefix(prefix) if let Prefix::Disk(letter) = prefix.kind() => {
                is_on_disk = path.is_absolute();
                spelt.push(format!("{}:", char::from(letter)));
            }
            Component::Normal(name) => {
                spelt.push(without_stream(name));
                let stored = is_on_disk.then(|| stored_name(&spelt)).flatten();
                spelt.set_file_name(stored.as_deref().unwrap_or(without_stream(name)));
            }
            other => spelt.push(other),
        }
    }
    spelt
}

fn without_prefix(path: &Path) -> PathBuf {
    let Some(text) = path.to_str().map(|text| text.replace('/', r"\")) else {
        return path.to_owned();
    };
    match text.strip_prefix(r"\\?\").or(text.strip_prefix(r"\\.\")) {
        Some(rest) if rest.get(1..2) == Some(":") => rest.into(),
        Some(rest) if let Some(share) = rest.strip_prefix(r"UNC\") => format!(r"\\{share}").into(),
        _ => text.into(),
    }
}

/// Windows also drops dots and spaces from the end of a name.
fn without_stream(name: &OsStr) -> &OsStr {
    let Some(text) = name.to_str() else {
        return name;
    };
    let file = text.split_once(':').map_or(text, |(file, _)| file);
    match file.trim_end_matches(['.', ' ']) {
        "" => name,
        trimmed => trimmed.as_ref(),
    }
}

/// The last part of a full path, as its folder lists it.
fn stored_name(path: &Path) -> Option<OsString> {
    if path.to_string_lossy().contains(WILDCARDS) {
        return None;
    }
    // The prefix lifts the limit of 260 characters.
    let wide: Vec<u16> = r"\\?\"
        .encode_utf16()
        .chain(path.as_os_str().encode_wide())
        .chain([0])
        .collect();
    let mut found = WIN32_FIND_DATAW::default();
    // SAFETY: `wide` ends in a zero, both pointers outlive the call, and the handle is closed once.
    unsafe {
        let search = FindFirstFileW(wide.as_ptr(), &mut found);
        if search == INVALID_HANDLE_VALUE {
            return None;
        }
        FindClose(search);
    }
    found
        .cFileName
        .split(|unit| *unit == 0)
        .next()
        .map(OsString::from_wide)
}

#[allow(clippy::disallowed_methods)]
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    fs::canonicalize(path).map(respelt)
}

/// Windows would log in there as the user.
pub fn is_on_another_machine(path: &Path, folder: &Path) -> bool {
    let start = path.components().next();
    let is_remote = matches!(start, Some(Component::Prefix(prefix)) if !matches!(prefix.kind(), Prefix::Disk(_)));
    is_remote && start != folder.components().next()
}

/// By the variables, which OpenCode and VS Code go by too. `HOME` plays no part.
pub fn user_folders() -> Result<UserFolders> {
    let home =
        folder_in("USERPROFILE").context("USERPROFILE is not set; set it to your home folder")?;
    let local = STATE_VARIABLE
        .and_then(folder_in)
        .unwrap_or_else(|| home.join(r"AppData\Local"));
    Ok(UserFolders {
        config: folder_in("APPDATA").unwrap_or_else(|| home.join(r"AppData\Roaming")),
        data: local.clone(),
        state: local,
        home,
    })
}

pub fn managed_settings_folder() -> Option<PathBuf> {
    let programs = std::env::var_os("ProgramFiles")?;
    Some(Path::new(&programs).join("GitHubCopilot"))
}

/// The registry keys in which an administrator has put policy hooks for Copilot CLI, each with its
/// text if that can be read. A key is named as in PowerShell, whose `HKLM:` no folder can be called.
pub fn registry_policies() -> Vec<(PathBuf, Option<String>)> {
    const PARENT: &str = r"Software\Policies\GitHub\Copilot";
    const VALUE: &str = "Policy";
    /// `ERROR_FILE_NOT_FOUND`, as an `HRESULT`.
    const NOT_IN_REGISTRY: i32 = 0x8007_0002_u32.cast_signed();
    let unreadable_parent = || vec![(format!(r"HKLM:\{PARENT}").into(), None)];
    let parent = match windows_registry::LOCAL_MACHINE.open(PARENT) {
        Ok(parent) => parent,
        Err(error) if error.code().0 == NOT_IN_REGISTRY => return Vec::new(),
        Err(_) => return unreadable_parent(),
    };
    let Ok(names) = parent.keys() else {
        return unreadable_parent();
    };
    let mut policies = Vec::new();
    for name in names {
        let text = match parent.open(&name).and_then(|key| key.get_string(VALUE)) {
            Err(error) if error.code().0 == NOT_IN_REGISTRY => continue,
            read => read.ok(),
        };
        policies.push((format!(r"HKLM:\{PARENT}\{name}").into(), text));
    }
    policies
}

pub fn policy_folder() -> Option<PathBuf> {
    Some(folder_in("ProgramData")?.join(r"GitHub\Copilot\policy.d"))
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    Some(respelt(env::var_os(variable)?.into())).filter(|folder| folder.is_absolute())
}
