//! The files that a runner such as `npm` or `make` takes its commands from, and the part of such a
//! file that one command runs. The rest would lead to the whole project.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::finder::Finder;
use super::invocation::{Code, Invocation, option_value};
use super::mentions::{is_script_name, path_words};
use crate::disk::{ScopedFs, Text};

/// Recipes name each other, as far as this.
const DEPTH_LIMIT: usize = 4;
/// A second name of the rule that `make` runs when it is given none.
const DEFAULT_TARGET: &str = "";

/// A kind of file that holds commands by name.
pub struct RecipeFile {
    runners: &'static [&'static str],
    /// The subcommands with which a runner uses the file. Empty for any.
    verbs: &'static [&'static str],
    pub file_names: &'static [&'static str],
    /// These options name another file.
    pub file_options: &'static [&'static str],
    read: fn(&str) -> Vec<Recipe>,
}

struct Recipe {
    /// Empty for what all recipes share.
    names: Vec<String>,
    text: String,
}

/// A runner whose file is not read.
const fn unread(
    runners: &'static [&'static str],
    verbs: &'static [&'static str],
    file_names: &'static [&'static str],
) -> RecipeFile {
    RecipeFile {
        runners,
        verbs,
        file_names,
        file_options: &["--manifest-path", "-f"],
        read: |_| Vec::new(),
    }
}

#[rustfmt::skip]
static RECIPE_FILES: [RecipeFile; 22] = [
    RecipeFile {
        read: package_scripts,
        ..unread(&["npm"], &["run", "run-script", "start", "test", "t", "install", "ci"], &["package.json"])
    },
    RecipeFile { read: package_scripts, ..unread(&["pnpm", "yarn", "bun"], &[], &["package.json"]) },
    unread(&["pytest", "tox"], &[], &["conftest.py", "tox.ini", "pyproject.toml"]),
    RecipeFile {
        read: make_rules,
        file_options: &["-f", "--file"],
        ..unread(&["make", "gmake"], &[], &["GNUmakefile", "Makefile", "makefile"])
    },
    RecipeFile {
        read: make_rules,
        file_options: &["-f", "--justfile"],
        ..unread(&["just"], &[], &["justfile", "Justfile"])
    },
    unread(&["uv", "poetry", "pdm"], &[], &["pyproject.toml"]),
    unread(&["deno"], &["task"], &["deno.json", "deno.jsonc"]),
    unread(&["cargo"], &["run", "test", "build", "check", "clippy"], &["Cargo.toml"]),
    unread(&["go"], &["run", "test", "generate", "tool"], &["go.mod"]),
    unread(&["dotnet"], &["run", "test", "build"], &["*.csproj", "*.sln"]),
    unread(&["mvn", "gradle"], &[], &["pom.xml", "build.gradle*"]),
    unread(&["rake", "bundle"], &[], &["Rakefile", "Gemfile"]),
    unread(&["task"], &[], &["Taskfile.y*ml"]),
    unread(&["docker", "podman"], &["compose"], &["*compose.y*ml"]),
    unread(&["unittest"], &[], &["test*.py", "tests/*.py"]),
    unread(&["node"], &["--test"], &["package.json"]),
    // The configuration of these tools is code.
    unread(&["eslint"], &[], &["eslint.config.*", ".eslintrc*"]),
    unread(&["prettier"], &[], &["prettier.config.*", ".prettierrc.*js", ".prettierrc.*ts"]),
    unread(&["jest", "vitest", "mocha"], &[], &["package.json"]),
    unread(&["nox"], &[], &["noxfile.py"]),
    unread(&["pre-commit", "prek"], &["run"], &[".pre-commit-config.yaml"]),
    unread(&["lefthook"], &["run"], &["lefthook.y*ml", ".lefthook.y*ml"]),
];

impl RecipeFile {
    pub fn run_by(invocation: &Invocation) -> Option<&'static Self> {
        let is_a_script = |word: &str| is_script_name(word) || word.starts_with(['/', '~']);
        let names_a_script = is_script_name(invocation.name())
            || matches!(invocation.code(), Some(Code::Script(word)) if is_a_script(&word.text));
        let mut args = invocation.args.iter();
        // As in `go run example.com/tool@latest`.
        let names_a_package = invocation.name() == "go" && args.any(|arg| arg.text.contains('@'));
        if names_a_script || names_a_package {
            return None;
        }
        let runner = match (project_launcher(invocation), invocation.code()) {
            (Some(launcher), _) => launcher,
            (None, Some(Code::Module(name))) => name,
            (None, _) => invocation.name(),
        };
        // A variable in the verb's place may hold any.
        let first = invocation
            .args
            .first()
            .filter(|_| invocation.code().is_none());
        let has_any_verb = first.is_some_and(|arg| arg.text.starts_with('$'));
        let has_verb =
            |verb: &&str| has_any_verb || invocation.args.iter().any(|arg| arg.text == *verb);
        RECIPE_FILES.iter().find(|kind| {
            kind.runners.contains(&runner)
                && (kind.verbs.is_empty() || kind.verbs.iter().any(has_verb))
        })
    }

    /// The recipes of `file` that `targets` name, and those that they name.
    pub fn recipes_for(&self, finder: &mut Finder, file: &Path, targets: &[&str]) -> String {
        let recipes = (self.read)(&text_with_includes(finder, file));
        let mut chosen = vec![false; recipes.len()];
        let mut wanted = targets.to_vec();
        if targets.iter().all(|word| word.starts_with('-')) {
            wanted.push(DEFAULT_TARGET);
        }
        for _ in 0..DEPTH_LIMIT {
            let mut named_next = Vec::new();
            for (recipe, is_chosen) in recipes.iter().zip(&mut chosen) {
                let mut names = recipe.names.iter();
                if !*is_chosen && names.any(|name| wanted.contains(&name.as_str())) {
                    *is_chosen = true;
                    named_next.extend(recipe.text.split_whitespace());
                }
            }
            wanted = named_next;
        }
        let mut text = String::new();
        for (recipe, is_chosen) in recipes.iter().zip(chosen) {
            if is_chosen || recipe.names.is_empty() {
                text += &recipe.text;
                text.push('\n');
            }
        }
        text
    }
}

/// The launcher, if it builds the project first. `uv run serve` does, and `uv tool run serve` does not.
fn project_launcher<'a>(invocation: &Invocation<'a>) -> Option<&'a str> {
    if option_value(invocation.prefix, &["--from", "--spec"]) == Some(".") {
        return Some("uv");
    }
    let mut prefix = invocation.prefix.iter();
    let is_apart = prefix.any(|word| ["tool", "--no-project", "--script"].contains(&&*word.text));
    let launcher = invocation.launcher.filter(|_| !is_apart);
    launcher.filter(|name| ["uv", "poetry", "pdm"].contains(name))
}

/// With the files that a Makefile's `include` lines name.
fn text_with_includes(finder: &mut Finder, file: &Path) -> String {
    let fs = &finder.place.fs;
    let read = |file: &Path| fs.read(file).map(Text::into_lf).unwrap_or_default();
    let own = read(file);
    let folder = Vec::from_iter(file.parent().map(Path::to_owned));
    let mut included = Vec::new();
    for line in own.lines() {
        let names = line.trim_start_matches('-').strip_prefix("include ");
        for name in names.into_iter().flat_map(str::split_whitespace) {
            included.extend(finder.matches(name, &folder));
        }
    }
    let mut texts = vec![own.clone()];
    texts.extend(included.iter().take(16).map(|file| read(file)));
    texts.join("\n")
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Package {
    scripts: BTreeMap<String, String>,
    main: Option<String>,
}

/// The file that `node .` runs, from the folder of the `package.json`.
pub fn main_of_package(fs: &ScopedFs, file: &Path) -> Option<String> {
    let text = fs.read(file).ok()?.into_lf();
    serde_json::from_str::<Package>(&text).ok()?.main
}

fn package_scripts(text: &str) -> Vec<Recipe> {
    let package: Package = serde_json::from_str(text).unwrap_or_default();
    let mut recipes = Vec::new();
    for (name, text) in package.scripts {
        // `npm run check` also runs `precheck` and `postcheck`.
        let main = name.strip_prefix("pre").or(name.strip_prefix("post"));
        let mut names = Vec::from_iter(main.map(str::to_owned));
        names.push(name);
        recipes.push(Recipe { names, text });
    }
    recipes
}

fn make_rules(text: &str) -> Vec<Recipe> {
    let mut recipes: Vec<Recipe> = Vec::new();
    for line in text.lines() {
        if line.starts_with([' ', '\t', '#']) || line.is_empty() {
            if let Some(recipe) = recipes.last_mut() {
                recipe.text += &format!("\n{}", line.trim_start().trim_start_matches('@'));
            }
            continue;
        }
        let (targets, text) = match line.split_once(':') {
            Some((targets, rest)) if !targets.contains('=') && !rest.starts_with('=') => {
                (targets, rest)
            }
            _ => ("", line),
        };
        recipes.push(Recipe {
            names: path_words(targets).map(str::to_owned).collect(),
            text: text.to_owned(),
        });
    }
    let is_rule = |own: &&mut Recipe| own.names.iter().any(|name| !name.starts_with('.'));
    if let Some(first) = recipes.iter_mut().find(is_rule) {
        first.names.push(DEFAULT_TARGET.to_owned());
    }
    recipes
}
