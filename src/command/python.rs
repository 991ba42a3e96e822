//! `python -c`, `python -m` and code on stdin look for every module in the working folder first. So a
//! project's `re.py` runs when the code imports `json`, which imports `re`.

use std::path::Path;

use super::files::{NamedFile, Role};
use super::finder::Finder;
use super::invocation::{Code, Invocation};

/// The public modules of the standard library that one of its other modules may import.
#[rustfmt::skip]
pub const STANDARD_MODULES: &[&str] = &[
    "abc", "aifc", "annotationlib", "argparse", "array", "ast", "asynchat", "asyncio", "asyncore",
    "audioop", "base64", "bdb", "binascii", "bisect", "bz2", "cProfile", "calendar", "cgi", "cgitb",
    "chunk", "cmath", "cmd", "code", "codecs", "codeop", "collections", "colorsys", "compileall",
    "compression", "concurrent", "configparser", "contextlib", "contextvars", "copy", "copyreg",
    "crypt", "csv", "ctypes", "curses", "dataclasses", "datetime", "dbm", "decimal", "difflib",
    "dis", "doctest", "email", "encodings", "enum", "fcntl", "filecmp", "fileinput", "fnmatch",
    "fractions", "ftplib", "functools", "genericpath", "getopt", "getpass", "gettext", "glob",
    "graphlib", "grp", "gzip", "hashlib", "heapq", "hmac", "html", "http", "imaplib", "imghdr",
    "imp", "importlib", "inspect", "io", "ipaddress", "json", "keyword", "linecache", "locale",
    "logging", "lzma", "mailbox", "mailcap", "math", "mimetypes", "mmap", "modulefinder", "msvcrt",
    "multiprocessing", "netrc", "nis", "nntplib", "nt", "ntpath", "nturl2path", "numbers", "opcode",
    "operator", "optparse", "org", "os", "ossaudiodev", "pathlib", "pdb", "pickle", "pickletools",
    "pipes", "pkgutil", "platform", "plistlib", "poplib", "posixpath", "pprint", "profile",
    "pstats", "pty", "py_compile", "pyclbr", "pydoc", "pyexpat", "queue", "quopri", "random", "re",
    "readline", "reprlib", "resource", "rlcompleter", "runpy", "sched", "secrets", "select",
    "selectors", "shelve", "shlex", "shutil", "signal", "site", "smtpd", "smtplib", "sndhdr",
    "socket", "socketserver", "spwd", "sqlite3", "sre_compile", "sre_constants", "sre_parse", "ssl",
    "stat", "statistics", "string", "stringprep", "struct", "subprocess", "sunau", "symtable",
    "sysconfig", "syslog", "tabnanny", "tarfile", "telnetlib", "tempfile", "termios", "textwrap",
    "threading", "timeit", "token", "tokenize", "tomllib", "trace", "traceback", "tracemalloc",
    "tty", "types", "typing", "unicodedata", "unittest", "urllib", "uu", "uuid", "warnings", "wave",
    "weakref", "webbrowser", "winreg", "winsound", "wsgiref", "xdrlib", "xml", "xmlrpc", "zipapp",
    "zipfile", "zipimport", "zlib", "zoneinfo",
];

/// With one of these options, Python imports nothing from the working folder.
const ISOLATING_OPTIONS: [&str; 4] = ["-I", "-P", "-Ic", "-Pc"];

pub fn imports_from_working_folder(python: &Invocation, code: &Code) -> bool {
    if matches!(code, Code::Script(_)) {
        return false;
    }
    for arg in python.args {
        let option = arg.text.as_str();
        if ISOLATING_OPTIONS.contains(&option) {
            return false;
        }
        // The words after `-c`, `-m` or `-` belong to the code, and not to Python.
        if option == "-" || option.ends_with('c') || option.starts_with("-m") {
            break;
        }
    }
    true
}

/// The files in `folder` that Python would take for modules of its standard library.
pub fn shadowing_files(finder: &mut Finder, folder: &Path) -> Vec<NamedFile> {
    let mut files = Vec::new();
    for child in finder.children(folder) {
        let stem = child.file_stem().unwrap_or_default().to_string_lossy();
        let is_private = stem.starts_with('_') && !stem.starts_with("__");
        if !is_private && !STANDARD_MODULES.contains(&&*stem) {
            continue;
        }
        let is_module = child.extension().is_some_and(|ending| ending == "py");
        let path = if is_module {
            child.clone()
        } else {
            child.join("__init__.py")
        };
        if path.is_file() {
            files.push(NamedFile {
                word: stem.into_owned(),
                path,
                role: Role::Loaded,
                cwd: folder.to_owned(),
                is_required: false,
                leading_offset: None,
            });
        }
    }
    files
}
