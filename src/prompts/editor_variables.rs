//! VS Code's variables, such as `${file}` and `${workspaceFolder}`.

use std::path::Path;

use crate::sys::paths::with_slashes;
use crate::workspace::Workspace;

const OF_FILE: [&str; 7] = [
    "file",
    "relativeFile",
    "fileBasename",
    "fileBasenameNoExtension",
    "fileExtname",
    "fileDirname",
    "relativeFileDirname",
];
const OTHERS: [&str; 4] = [
    "workspaceFolder",
    "workspaceFolderBasename",
    "selection",
    "selectedText",
];

pub fn is_known(name: &str) -> bool {
    is_of_file(name) || OTHERS.contains(&name)
}

pub fn is_of_file(name: &str) -> bool {
    OF_FILE.contains(&name)
}

pub fn of_file(workspace: &Workspace, name: &str, file: &Path) -> Option<String> {
    let relative = file.strip_prefix(&workspace.root).unwrap_or(file);
    let part = match name {
        "file" => file.as_os_str(),
        "relativeFile" => relative.as_os_str(),
        "fileBasename" => file.file_name()?,
        "fileBasenameNoExtension" => file.file_stem()?,
        "fileDirname" => file.parent()?.as_os_str(),
        "relativeFileDirname" => relative.parent()?.as_os_str(),
        "fileExtname" => return Some(extension_with_dot(file)),
        _ => return None,
    };
    Some(with_slashes(part.as_ref()))
}

fn extension_with_dot(file: &Path) -> String {
    match file.extension() {
        Some(extension) => format!(".{}", extension.display()),
        None => String::new(),
    }
}

pub fn of_folder(workspace: &Workspace, name: &str) -> Option<String> {
    let part = match name {
        "workspaceFolder" => workspace.root.as_os_str(),
        "workspaceFolderBasename" => workspace.root.file_name()?,
        _ => return None,
    };
    Some(with_slashes(part.as_ref()))
}
