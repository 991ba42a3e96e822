//! The installed libraries that a script imports. A library's code is not read, and it can do all that
//! a tool does: `pytest.main()` runs the project's tests.

use std::collections::BTreeSet;

use super::mentions::imported_by_statement;
use super::python::STANDARD_MODULES;
use super::text_file::TextFile;
use super::tokens::Token::{Mark, Name, Text};
use super::tokens::tokens_of;

/// These libraries run no code from the working folder, or only by calls that `Started` finds. The
/// languages share one list.
#[rustfmt::skip]
const KNOWN_SAFE_LIBRARIES: &[&str] = &[
    // Built into Python, besides `STANDARD_MODULES`
    "__future__", "atexit", "builtins", "errno", "faulthandler", "gc", "itertools", "pwd", "sys", "time",
    // Python's packages
    "aiohttp", "anthropic", "anyio", "bashlex", "click", "colorama", "dateutil", "fastmcp", "filelock",
    "git", "httpx", "jsonschema", "loguru", "mcp", "openai", "packaging", "pathspec", "plyer", "psutil",
    "pydantic", "regex", "requests", "rich", "ruamel", "tiktoken", "toml", "tomli", "typer",
    "typing_extensions", "urllib3", "yaml",
    // Built into Node.js
    "assert", "buffer", "child_process", "console", "crypto", "dgram", "dns", "events", "fs", "https",
    "module", "net", "path", "perf_hooks", "process", "querystring", "sqlite", "stream",
    "string_decoder", "timers", "tls", "url", "util",
    // npm's packages
    "@anthropic-ai/sdk", "@modelcontextprotocol/sdk", "acorn", "axios", "chalk", "execa", "fast-glob",
    "fs-extra", "ignore", "js-yaml", "lodash", "micromatch", "minimatch", "node-fetch", "node-notifier",
    "picomatch", "semver", "shell-quote", "simple-git", "zod",
    // Ruby
    "English", "date", "digest", "etc", "fileutils", "find", "logger", "open3", "openssl", "ostruct",
    "pathname", "pp", "securerandom", "set", "shellwords", "stringio", "timeout", "tmpdir", "uri",
    // Perl
    "Carp", "Cwd", "Data", "Digest", "Encode", "Fcntl", "File", "FindBin", "Getopt", "HTTP", "IO", "JSON",
    "List", "MIME", "POSIX", "Scalar", "Sys", "Text", "Time",
];
/// These modules of Python's standard library run the files or objects that they are given.
#[rustfmt::skip]
const PYTHON_CODE_RUNNERS: [&str; 17] = [
    "bdb", "cProfile", "code", "ctypes", "doctest", "imp", "pdb", "pickle", "pkgutil", "profile", "pydoc",
    "shelve", "site", "timeit", "trace", "unittest", "zipimport",
];

/// The libraries that `text` imports, and that are not known to be safe. `is_own` tells the script's
/// own modules, which Python and Perl import in the same way as libraries.
pub fn unknown_imports(text: &TextFile, mut is_own: impl FnMut(&str) -> bool) -> BTreeSet<String> {
    let mut libraries = quoted_libraries(text);
    for line in text.written_lines() {
        for name in imported_by_statement(line).into_iter().map(library_of) {
            // Python's `dotenv` reads the file beside the script, and npm's reads the project's.
            if !is_known_safe(name)
                && name != "dotenv"
                && !libraries.contains(name)
                && !is_own(name)
            {
                libraries.insert(name.to_owned());
            }
        }
    }
    libraries.retain(|name| !name.is_empty() && !is_known_safe(name));
    // PHP's packages are all loaded through this one file.
    if text.code.contains("vendor/autoload") {
        libraries.insert("vendor/autoload.php".to_owned());
    }
    // The lines of a bundle are not searched, so the commands that it starts are unknown.
    if text
        .bundled_lines()
        .any(|line| line.contains("child_process"))
    {
        libraries.insert("child_process".to_owned());
    }
    libraries
}

/// Whether an interpreter's `options` load a library that is not known to be safe, as `--import tsx`,
/// `-rbundler/setup` and `-MApp::Prove` do.
pub fn preloads_unknown_library<'a>(options: impl Iterator<Item = &'a str>) -> bool {
    let mut previous = "";
    for option in options {
        let attached = ["--require=", "--import=", "--loader=", "-r", "-M"];
        let module = match previous {
            "-r" | "--require" | "--import" | "--loader" => Some(option),
            _ if !option.starts_with('-') => return false,
            _ => attached.iter().find_map(|name| option.strip_prefix(name)),
        };
        let library = module.map(library_of).unwrap_or_default();
        if !library.is_empty() && !is_known_safe(library) {
            return true;
        }
        previous = option;
    }
    false
}

/// The libraries that `text` names in quotes, as JavaScript and Ruby do.
pub fn quoted_libraries(text: &TextFile) -> BTreeSet<String> {
    let mut libraries = BTreeSet::new();
    for line in text
        .written_lines()
        .filter(|line| !line.starts_with("import type "))
    {
        for module in quoted_imports(line) {
            libraries.insert(library_of(&module).to_owned());
        }
    }
    libraries.remove("");
    libraries
}

/// As in `require("x")`, `require "x"` and `import a from "x"`, but not in `Buffer.from("x")`.
fn quoted_imports(line: &str) -> Vec<String> {
    let tokens = tokens_of(line);
    let mut modules = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let Text { text, .. } = token else {
            continue;
        };
        let is_import = match &tokens[..at] {
            [
                ..,
                Name("import_module" | "run_module" | "__import__"),
                Mark('('),
            ] => true,
            [.., Mark('.'), Name(_), Mark('(')] => false,
            [.., Name("require" | "import"), Mark('(')] => true,
            [Name("require" | "import")] | [.., Mark(';'), Name("require" | "import")] => true,
            [before @ .., Name("from")] => {
                before.contains(&Name("import")) || matches!(before.last(), Some(Mark('}' | '*')))
            }
            _ => false,
        };
        if is_import {
            modules.push(text.clone());
        }
    }
    modules
}

/// `os` for `os.path`, `fs` for `node:fs/promises`, and `@scope/sdk` for `@scope/sdk/server.js`. A path
/// such as `./lib` gives the empty name.
fn library_of(module: &str) -> &str {
    let module = module.rsplit("node_modules/").next().unwrap_or(module);
    let module = module.strip_prefix("node:").unwrap_or(module);
    if module.starts_with('@') {
        let end = module.match_indices('/').nth(1);
        return end.map_or(module, |(at, _)| &module[..at]);
    }
    let is_part = |c: char| c.is_alphanumeric() || "_-".contains(c);
    module.split(|c| !is_part(c)).next().unwrap_or_default()
}

fn is_known_safe(library: &str) -> bool {
    KNOWN_SAFE_LIBRARIES.contains(&library)
        || (STANDARD_MODULES.contains(&library) && !PYTHON_CODE_RUNNERS.contains(&library))
}
