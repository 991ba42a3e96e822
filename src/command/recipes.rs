//! The files that a runner such as `npm` or `make` takes its commands from, and the part of such a
//! file that one command runs. The rest would lead to the whole project.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::finder::Finder;
use super::invocation::{Code, Invocation};
use super::mentions::{is_script_name, path_words};
use crate::disk::{Door, Text};

/// Recipes name each other, as far as this.
const DEPTH_LIMIT: usize = 4;

/// A kind of file that holds commands by name.
pub struct RecipeBook {
    runners: &'static [&'static str],
    /// The first arguments with which a runner uses the file. Empty for any.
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
const fn opaque(
    runners: &'static [&'static str],
    verbs: &'static [&'static str],
    file_names: &'static [&'static str],
) -> RecipeBook {
    RecipeBook {
        runners,
        verbs,
        file_names,
        file_options: &["--manifest-path", "-f"],
        read: |_| Vec::new(),
    }
}

#[rustfmt::skip]
static RECIPE_BOOKS: [RecipeBook; 12] = [
    RecipeBook { read: package_scripts, ..opaque(&["npm", "pnpm", "yarn", "bun"], &[], &["package.json"]) },
    RecipeBook {
        read: make_rules,
        file_options: &["-f", "--file"],
        ..opaque(&["make", "gmake"], &[], &["GNUmakefile", "Makefile", "makefile"])
    },
    RecipeBook {
        read: make_rules,
        file_options: &["-f", "--justfile"],
        ..opaque(&["just"], &[], &["justfile", "Justfile"])
    },
    opaque(&["uv", "poetry", "pdm"], &[], &["pyproject.toml"]),
    opaque(&["deno"], &["task"], &["deno.json", "deno.jsonc"]),
    opaque(&["cargo"], &["run", "test", "build", "check", "clippy"], &["Cargo.toml"]),
    opaque(&["go"], &["run", "test", "generate", "tool"], &["go.mod"]),
    opaque(&["dotnet"], &["run", "test", "build"], &["*.csproj", "*.sln"]),
    opaque(&["mvn", "gradle"], &[], &["pom.xml", "build.gradle*"]),
    opaque(&["rake", "bundle"], &[], &["Rakefile", "Gemfile"]),
    opaque(&["task"], &[], &["Taskfile.y*ml"]),
    opaque(&["docker", "podman"], &["compose"], &["*compose.y*ml"]),
];

impl RecipeBook {
    pub fn run_by(invocation: &Invocation) -> Option<&'static Self> {
        let first = invocation.args.first().map_or("", |arg| arg.text.as_str());
        let names_a_script = is_script_name(invocation.name())
            || matches!(invocation.code(), Some(Code::Script(word)) if is_script_name(&word.text));
        let mut args = invocation.args.iter();
        // As in `go run example.com/tool@latest`.
        let names_a_package = invocation.name() == "go" && args.any(|arg| arg.text.contains('@'));
        if names_a_script || names_a_package {
            return None;
        }
        // `uv run serve` runs a program of the project, and `uv tool run serve` does not.
        let mut prefix = invocation.prefix.iter();
        let launcher = invocation
            .launcher
            .filter(|_| !prefix.any(|word| word.text == "tool"))
            .filter(|name| ["uv", "poetry", "pdm"].contains(name));
        let runner = launcher.unwrap_or(invocation.name());
        RECIPE_BOOKS.iter().find(|book| {
            book.runners.contains(&runner) && (book.verbs.is_empty() || book.verbs.contains(&first))
        })
    }

    /// The recipes of `file` that `targets` name, and those that they name.
    pub fn recipes_for(&self, finder: &mut Finder, file: &Path, targets: &[&str]) -> String {
        let recipes = (self.read)(&text_with_includes(finder, file));
        let mut chosen = vec![false; recipes.len()];
        let mut wanted = targets.to_vec();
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

/// With the files that a Makefile's `include` lines name.
fn text_with_includes(finder: &mut Finder, file: &Path) -> String {
    let door = &finder.place.door;
    let read = |file: &Path| door.read(file).map(Text::into_lf).unwrap_or_default();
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
pub fn main_of_package(door: &Door, file: &Path) -> Option<String> {
    let text = door.read(file).ok()?.into_lf();
    serde_json::from_str::<Package>(&text).ok()?.main
}

fn package_scripts(text: &str) -> Vec<Recipe> {
    let package: Package = serde_json::from_str(text).unwrap_or_default();
    let mut recipes = Vec::new();
    for (name, text) in package.scripts {
        let names = vec![name];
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
    recipes
}
