//! Finding the programs that run hooks.

use std::env;
use std::path::{Path, PathBuf};

/// Git's. The `bash` on `PATH` is often WSL's, which sees other files.
pub fn bash() -> Option<PathBuf> {
    let mut installs = Vec::new();
    if let Ok(git) = which::which_global("git") {
        // It is in `cmd`, `bin` or `mingw64/bin`.
        installs.extend(git.ancestors().skip(2).take(2).map(Path::to_owned));
    }
    for (variable, below) in [("ProgramFiles", "Git"), ("LOCALAPPDATA", r"Programs\Git")] {
        installs.extend(env::var_os(variable).map(|folder| Path::new(&folder).join(below)));
    }
    let mut candidates = installs.iter().map(|install| install.join(r"bin\bash.exe"));
    candidates.find(|file| file.is_absolute() && file.is_file())
}

/// PowerShell 7, or else the one that comes with Windows.
pub fn powershell() -> PathBuf {
    which::which_global("pwsh").unwrap_or_else(|_| "powershell.exe".into())
}

/// `python` is often only the Store's stub, which exits with 9009. The launcher `py` then works.
pub fn python() -> &'static str {
    let is_real = |file: PathBuf| !file.iter().any(|folder| folder == "WindowsApps");
    if !which::which_global("python").is_ok_and(is_real) && which::which_global("py").is_ok() {
        "py"
    } else {
        "python"
    }
}

/// `Command` itself would not find `npx.cmd`, nor look in the folder that it starts in.
pub fn locate(name: &str, folder: &Path) -> PathBuf {
    match name {
        // Starting that fails, with a name that says why.
        "bash" | "sh" => bash().unwrap_or_else(|| "bash-of-Git-for-Windows".into()),
        _ => which::which_in(name, env::var_os("PATH"), folder).unwrap_or_else(|_| name.into()),
    }
}
