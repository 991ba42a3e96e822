//! The code keeps to the layers of `docs/architecture.md`, and no files import each other in a
//! circle.
//!
//! Files are read as tokens, so a path inside a macro counts, and one in a comment or string does
//! not.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

use crate::sandbox::{checkout, slashed};

const TABLE_HEADING: &str = "| In `src/`";
const ONLY_IN_SYS: [&str; 5] = [
    "std::os",
    "rustix",
    "windows_sys",
    "signal_hook",
    "target_os",
];

/// The text of each file, by its path in `src/`.
type Sources = BTreeMap<String, String>;

fn sources() -> Sources {
    let src = checkout().join("src");
    let mut sources = Sources::new();
    for entry in WalkDir::new(&src) {
        let file = entry.unwrap().into_path();
        if file.extension().is_some_and(|extension| extension == "rs") {
            let path = slashed(file.strip_prefix(&src).unwrap());
            sources.insert(path, fs::read_to_string(&file).unwrap());
        }
    }
    sources
}

/// Each module's row, from rows such as ``| `check/`, `doctor.rs` | Their job |``.
fn rows_by_module(page: &str) -> BTreeMap<&str, usize> {
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with(TABLE_HEADING))
        .take_while(|line| line.starts_with('|'));
    let mut rows = BTreeMap::new();
    for (row, line) in table.enumerate().skip(1) {
        let first_cell = line.split('|').nth(1).unwrap();
        for name in first_cell.split('`').skip(1).step_by(2) {
            let module = name.trim_end_matches('/').trim_end_matches(".rs");
            assert!(rows.insert(module, row).is_none(), "{name} is listed twice");
        }
    }
    assert!(!rows.is_empty(), "no table starts with {TABLE_HEADING}");
    rows
}

/// `hooks/chain.rs` is `[hooks, chain]`, and `hooks/mod.rs` is `[hooks]`.
fn module_path(file: &str) -> Vec<&str> {
    let path = file.trim_end_matches(".rs").trim_end_matches("/mod");
    path.split('/').collect()
}

struct WrittenPath {
    segments: Vec<String>,
    /// The number of `mod name { .. }` blocks around it.
    inline_depth: usize,
}

fn paths_in(code: &str) -> Vec<WrittenPath> {
    let mut paths = Vec::new();
    collect_paths(code.parse().unwrap(), &[], 0, &mut paths);
    paths
}

/// Adds every path of `tokens`, and each start of one. Inside the braces of `a::{b, c::d}`, `prefix` is `[a]`.
fn collect_paths(
    tokens: TokenStream,
    prefix: &[String],
    inline_depth: usize,
    paths: &mut Vec<WrittenPath>,
) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut segments = prefix.to_vec();
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        let continues_path = matches!(before, [.., a, b] if is(a, ":") && is(b, ":"));
        if !continues_path && !is(token, ":") {
            segments = prefix.to_vec();
        }
        match token {
            TokenTree::Group(group) if continues_path => {
                collect_paths(group.stream(), &segments, inline_depth, paths);
            }
            TokenTree::Group(group) => {
                let is_module = matches!(before, [.., keyword, _name] if is(keyword, "mod"));
                collect_paths(
                    group.stream(),
                    prefix,
                    inline_depth + usize::from(is_module),
                    paths,
                );
            }
            _ if matches!(token, TokenTree::Ident(_)) || is(token, "*") => {
                segments.push(token.to_string());
                paths.push(WrittenPath {
                    segments: segments.clone(),
                    inline_depth,
                });
            }
            _ => {}
        }
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

/// The name that `path` takes from the crate's root, when written in a file `file_depth` modules
/// down. `crate::a::b` gives `a`, and so does `super::super::a` at depth 2.
fn name_at_root(path: &WrittenPath, file_depth: usize) -> Option<&str> {
    let mut depth = file_depth + path.inline_depth;
    for segment in &path.segments {
        match segment.as_str() {
            "crate" => depth = 0,
            "super" => depth = depth.saturating_sub(1),
            "self" => {}
            name if depth == 0 => return Some(name),
            _ => return None,
        }
    }
    None
}

fn layer_violations(page: &str, sources: &Sources) -> BTreeSet<String> {
    let rows = rows_by_module(page);
    let mut violations = BTreeSet::new();
    let mut modules = BTreeSet::new();
    for (file, code) in sources {
        if file == "lib.rs" || file == "main.rs" {
            continue;
        }
        let module = module_path(file);
        let top = module[0];
        modules.insert(top);
        let Some(own_row) = rows.get(top) else {
            violations.insert(format!("{top} is not in the table"));
            continue;
        };
        for path in paths_in(code) {
            let Some(used) = name_at_root(&path, module.len()) else {
                continue;
            };
            if used == "*" {
                violations.insert(format!("{file} imports every module"));
            } else if used != top && rows.get(used).is_some_and(|row| row <= own_row) {
                violations.insert(format!("{file} uses {used}, which is not below it"));
            }
        }
    }
    for listed in rows.keys() {
        if !modules.contains(listed) {
            violations.insert(format!("{listed} is in the table, but not in src/"));
        }
    }
    violations
}

fn system_violations(sources: &Sources) -> BTreeSet<String> {
    let mut violations = BTreeSet::new();
    for (file, code) in sources {
        if module_path(file)[0] == "sys" {
            continue;
        }
        for path in paths_in(code) {
            // A leading `::` joins the word before it to the path, so only the end is compared.
            let written = format!("::{}", path.segments.join("::"));
            for name in ONLY_IN_SYS {
                if written.ends_with(&format!("::{name}")) {
                    violations.insert(format!("{file} names {name}"));
                }
            }
        }
    }
    violations
}

/// One name that a `use` brings in.
struct Import {
    /// From the module of its file.
    path: Vec<String>,
    name: String,
    is_reexport: bool,
}

/// Adds the imports of `tokens`, but not a unit test's. `inline` names the `mod name { .. }` blocks
/// around them.
fn collect_imports(tokens: TokenStream, inline: &[String], imports: &mut Vec<Import>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        if let TokenTree::Group(group) = token {
            let mut inline = inline.to_vec();
            if let [.., keyword, name] = before
                && is(keyword, "mod")
            {
                if is(name, "tests") {
                    continue;
                }
                inline.push(name.to_string());
            }
            collect_imports(group.stream(), &inline, imports);
        } else if is(token, "use")
            // `impl Trait + use<'a>` imports nothing.
            && after.first().is_some_and(|next| !is(next, "<"))
        {
            let is_reexport = match before {
                [.., keyword, TokenTree::Group(_)] | [.., keyword] => is(keyword, "pub"),
                [] => false,
            };
            let tree = after.split(|token| is(token, ";")).next().unwrap();
            expand_use(tree, inline.to_vec(), is_reexport, imports);
        }
    }
}

/// `a::{self, b as c}` gives `a`, and `a::b` under the name `c`.
fn expand_use(
    tree: &[TokenTree],
    mut path: Vec<String>,
    is_reexport: bool,
    imports: &mut Vec<Import>,
) {
    let (tree, alias) = match tree {
        [] => return,
        [tree @ .., keyword, alias] if is(keyword, "as") => (tree, Some(alias.to_string())),
        _ => (tree, None),
    };
    for token in tree {
        if let TokenTree::Group(group) = token {
            let branches: Vec<TokenTree> = group.stream().into_iter().collect();
            for branch in branches.split(|token| is(token, ",")) {
                expand_use(branch, path.clone(), is_reexport, imports);
            }
            return;
        }
        if !is(token, ":") && !is(token, "self") {
            path.push(token.to_string());
        }
    }
    imports.push(Import {
        name: alias.or(path.last().cloned()).unwrap_or_default(),
        path,
        is_reexport,
    });
}

/// Each file and its imports, by its module's path.
type Modules<'a> = BTreeMap<Vec<&'a str>, (&'a str, Vec<Import>)>;

fn modules_of(sources: &Sources) -> Modules<'_> {
    let mut modules = Modules::new();
    for (file, code) in sources {
        let mut imports = Vec::new();
        collect_imports(code.parse().unwrap(), &[], &mut imports);
        let mut module = module_path(file);
        if file == "lib.rs" {
            module.clear();
        }
        modules.insert(module, (file, imports));
    }
    modules
}

/// The module that defines what `path` names in `module`, and how many segments lead further into
/// its file. For another crate's item, it is the module that imports it.
fn definer<'a>(
    modules: &'a Modules,
    mut module: Vec<&'a str>,
    path: &'a [String],
) -> (Vec<&'a str>, usize) {
    let mut depth = 0;
    for segment in path {
        match segment.as_str() {
            "*" => {}
            "crate" => (module, depth) = (Vec::new(), 0),
            "super" if depth > 0 => depth -= 1,
            "super" => module.truncate(module.len().saturating_sub(1)),
            _ if depth > 0 => depth += 1,
            name if modules.contains_key(&[&module[..], &[name]].concat()) => module.push(name),
            name => {
                let mut imports = modules[&module].1.iter();
                // `use anyhow::anyhow` would lead to itself.
                match imports.find(|import| import.name == name && import.path[0] != name) {
                    Some(import) => (module, depth) = definer(modules, module, &import.path),
                    None => depth = 1,
                }
            }
        }
    }
    (module, depth)
}

/// Each group of files that import each other. A file depends on the files that define what it
/// has a `use` for. A `mod` line, a re-export and a path in an expression do not count.
fn circles(sources: &Sources) -> BTreeSet<Vec<String>> {
    let modules = modules_of(sources);
    let mut uses: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (module, (file, imports)) in &modules {
        let used = uses.entry(file).or_default();
        for import in imports.iter().filter(|import| !import.is_reexport) {
            let (definer, _) = definer(&modules, module.clone(), &import.path);
            used.insert(modules[&definer].0);
        }
        used.remove(file);
    }

    let mut reaches: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for &file in uses.keys() {
        let reached = reaches.entry(file).or_default();
        let mut pending = vec![file];
        while let Some(next) = pending.pop() {
            pending.extend(uses[next].iter().filter(|used| reached.insert(used)));
        }
    }

    let mut circles = BTreeSet::new();
    for (file, reached) in &reaches {
        if reached.contains(file) {
            let circle = reached
                .iter()
                .filter(|other| reaches[*other].contains(file));
            circles.insert(circle.map(ToString::to_string).collect());
        }
    }
    circles
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = circles(&sources());
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_module_uses_only_those_below_it() {
    let page = fs::read_to_string(checkout().join("docs/architecture.md")).unwrap();
    let violations = layer_violations(&page, &sources());
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn only_sys_names_what_differs_by_system() {
    let violations = system_violations(&sources());
    assert!(violations.is_empty(), "{violations:#?}");
}

const SAMPLE_PAGE: &str = "
| In `src/` | Job |
|---|---|
| `top/` | Uses `low/` |
| `left/`, `right.rs` | Side by side |
| `low.rs` | |

| `other` | table |
";

/// The violations of a crate that has the sample's modules, with `code` in `file`.
fn sample_violations(file: &str, code: &str) -> Vec<String> {
    let mut sources = Sources::new();
    for empty in ["lib.rs", "top/mod.rs", "left/mod.rs", "right.rs", "low.rs"] {
        sources.insert(empty.to_owned(), String::new());
    }
    sources.insert(file.to_owned(), code.to_owned());
    let mut violations = layer_violations(SAMPLE_PAGE, &sources);
    violations.extend(system_violations(&sources));
    violations.into_iter().collect()
}

#[test]
fn the_checker_sees_every_way_to_name_a_module() {
    for code in [
        "use crate::top::A;",
        "use crate::top as low;",
        "use crate::{low::A, top::{B, C}};",
        "use crate::{low::{A, B}, {top}};",
        "use super::super::top;",
        "use self::super::{a, super::top};",
        "fn f(a: crate::top::A) {}",
        "fn f() { A { a: crate::top::f() }; }",
        "fn f() { println!(\"{}\", 2 * crate::top::A); }",
        "mod tests { use super::super::super::top; }",
    ] {
        let expected = ["left/a.rs uses top, which is not below it"];
        assert_eq!(sample_violations("left/a.rs", code), expected, "{code}");
    }
    assert_eq!(
        sample_violations("left/mod.rs", "use super::right;"),
        ["left/mod.rs uses right, which is not below it"]
    );
    assert_eq!(
        sample_violations("low.rs", "use super::*;"),
        ["low.rs imports every module"]
    );
}

#[test]
fn the_checker_passes_what_keeps_to_the_layers() {
    for code in [
        "use crate::{left::b, low::{top, right}};",
        "use super::top;",
        "pub(crate) fn top() {}",
        "mod tests { use super::*; use super::super::top; }",
        "/// See [`crate::top`] and std::os.\nconst A: &str = \"crate::top rustix\";",
    ] {
        assert_eq!(sample_violations("left/a.rs", code), [""; 0], "{code}");
    }
}

#[test]
fn the_checker_wants_the_table_and_the_code_to_agree() {
    assert_eq!(
        sample_violations("new/a.rs", ""),
        ["new is not in the table"]
    );
    let violations = layer_violations(SAMPLE_PAGE, &Sources::new());
    assert!(violations.contains("low is in the table, but not in src/"));
}

#[test]
fn the_checker_sees_system_names_outside_sys() {
    for (code, name) in [
        ("use std::os::unix::fs::symlink;", "std::os"),
        ("use ::std::{fs, os::fd::AsFd};", "std::os"),
        ("fn f() { rustix::process::getpid(); }", "rustix"),
        ("use signal_hook as signals;", "signal_hook"),
        (
            "const MAC: bool = cfg!(target_os = \"macos\");",
            "target_os",
        ),
        ("#[cfg(not(target_os = \"linux\"))] fn f() {}", "target_os"),
    ] {
        assert_eq!(
            sample_violations("low.rs", code),
            [format!("low.rs names {name}")]
        );
        let in_sys = Sources::from([("sys/files.rs".to_owned(), code.to_owned())]);
        assert!(system_violations(&in_sys).is_empty());
    }
}

/// The circles of a crate in which `top/a.rs` uses `top/b.rs`, that uses `top/c.rs`, and that has `code`.
fn sample_circles(code: &str) -> Vec<Vec<String>> {
    let files = [
        ("lib.rs", "mod top;"),
        (
            "top/mod.rs",
            "mod a; mod b; mod c; pub use a::{A, A as Alias}; pub(crate) use b::B; pub struct Top;",
        ),
        ("top/a.rs", "use super::B;"),
        ("top/b.rs", "use super::c::C;"),
        ("top/c.rs", code),
    ];
    let sources = files.map(|(file, code)| (file.to_owned(), code.to_owned()));
    circles(&Sources::from(sources)).into_iter().collect()
}

#[test]
fn the_checker_sees_a_circle() {
    for code in [
        "use super::a::A;",
        "use super::A;",
        "use super::Alias as B;",
        "use super::a::*;",
        "use crate::top::{Top, a::{self},};",
        "fn f() { use super::A::Variant; }",
        "mod inner { use super::super::A; }",
    ] {
        let expected = [["top/a.rs", "top/b.rs", "top/c.rs"]];
        assert_eq!(sample_circles(code), expected, "{code}");
    }
}

#[test]
fn the_checker_passes_what_is_no_circle() {
    for code in [
        "use super::Top;",
        "pub use super::A;",
        "use anyhow::anyhow; use other::a::A;",
        "use std::cmp::Ordering; use Ordering::{Less, *};",
        "mod tests { use super::super::A; }",
        "// use super::A;\nfn f<'a>() -> impl Sized + use<'a> {}",
    ] {
        assert!(sample_circles(code).is_empty(), "{code}");
    }
}
