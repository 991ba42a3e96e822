//! What the tests do differently on each system.

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;
    use std::path::{Path, PathBuf};
    use std::process::Command;

    pub const EDITOR: &str = if cfg!(target_os = "macos") {
        "~/Library/Application Support"
    } else {
        "~/.config"
    };
    pub const DATA: &str = if cfg!(target_os = "macos") {
        EDITOR
    } else {
        "~/.local/share"
    };
    pub const STATE: &str = "~/.local/state";
    /// A program that every such machine has.
    pub const INSTALLED: &str = "sh";

    pub fn real(path: &Path) -> PathBuf {
        path.canonicalize().unwrap()
    }

    pub fn link(target: &Path, name: &Path) {
        std::os::unix::fs::symlink(target, name).unwrap();
    }

    pub fn set_mode(path: &Path, mode: u32) {
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    }

    #[track_caller]
    pub fn assert_mode(path: &Path, mode: u32) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, mode);
    }

    pub fn set_home(command: &mut Command, home: &Path) {
        command.env("HOME", home);
    }
}

#[cfg(windows)]
mod windows {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    use std::path::{Path, PathBuf};
    use std::process::Command;
    use std::{env, fs};

    pub const EDITOR: &str = "~/AppData/Roaming";
    pub const DATA: &str = "~/AppData/Local";
    pub const STATE: &str = DATA;
    pub const INSTALLED: &str = "cmd";

    /// As jumpseat shows it.
    pub fn real(path: &Path) -> PathBuf {
        super::slashed(&path.canonicalize().unwrap())
            .trim_start_matches("//?/")
            .into()
    }

    pub fn link(target: &Path, name: &Path) {
        let is_folder = name.parent().unwrap().join(target).is_dir();
        if is_folder {
            symlink_dir(target, name).unwrap()
        } else {
            symlink_file(target, name).unwrap()
        }
        assert!(name.is_symlink(), "this test needs symbolic links");
    }

    pub fn set_mode(_path: &Path, _mode: u32) {}

    #[track_caller]
    pub fn assert_mode(path: &Path, _mode: u32) {
        assert!(path.exists());
    }

    /// With a Git whose bash cannot run, so that a `bash` hook at least loads.
    pub fn set_home(command: &mut Command, home: &Path) {
        let programs = home.with_file_name("programs");
        fs::create_dir_all(programs.join("Git/bin")).unwrap();
        let _ = fs::File::create_new(programs.join("Git/bin/bash.exe"));
        command
            .env("USERPROFILE", home)
            .env("ProgramFiles", programs);
        // Wine would add its own.
        command
            .env("APPDATA", home.join("AppData/Roaming"))
            .env("LOCALAPPDATA", home.join("AppData/Local"));
        for name in ["SystemRoot", "PATHEXT", "TEMP"] {
            command.envs(env::var_os(name).map(|value| (name, value)));
        }
    }
}

pub fn slashed(path: &std::path::Path) -> String {
    path.to_str()
        .unwrap()
        .replace(std::path::MAIN_SEPARATOR, "/")
}
