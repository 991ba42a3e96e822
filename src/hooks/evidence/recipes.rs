//! The part of a `package.json` or a Makefile that a command runs. The rest of such a file would
//! lead to the whole project.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::words::{PACKAGE_RUNNERS, path_words};

/// A sort of file that holds commands by name.
pub struct RecipeBook {
    pub runners: &'static [&'static str],
    pub file_names: &'static [&'static str],
    read: fn(&str) -> Vec<Recipe>,
}

struct Recipe {
    /// Empty for what all recipes share.
    names: Vec<String>,
    text: String,
}

pub static RECIPE_BOOKS: [RecipeBook; 3] = [
    RecipeBook {
        runners: &PACKAGE_RUNNERS,
        file_names: &["package.json"],
        read: package_scripts,
    },
    RecipeBook {
        runners: &["make", "gmake"],
        file_names: &["GNUmakefile", "Makefile", "makefile"],
        read: make_rules,
    },
    RecipeBook {
        runners: &["just"],
        file_names: &["justfile", "Justfile"],
        read: make_rules,
    },
];

/// Recipes name each other, as far as this.
const DEPTH_LIMIT: usize = 4;

impl RecipeBook {
    /// The recipes of `book` that `command` names, and those that they name. `None` if it has none.
    pub fn recipes_for(&self, book: &str, command: &str) -> Option<String> {
        let recipes = (self.read)(book);
        let mut chosen = vec![false; recipes.len()];
        let mut wanted: Vec<&str> = command.split_whitespace().collect();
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
        if !chosen.contains(&true) {
            return None;
        }
        let mut text = String::new();
        for (recipe, is_chosen) in recipes.iter().zip(chosen) {
            if is_chosen || recipe.names.is_empty() {
                text += &recipe.text;
                text.push('\n');
            }
        }
        Some(text)
    }
}

fn package_scripts(text: &str) -> Vec<Recipe> {
    #[derive(Default, Deserialize)]
    struct Package {
        scripts: BTreeMap<String, String>,
        main: Option<String>,
    }
    let package: Package = serde_json::from_str(text).unwrap_or_default();
    let mut recipes = Vec::new();
    for (name, mut text) in package.scripts {
        if text.split_whitespace().any(|word| word == ".") {
            text = format!(
                "{text}\nnode {}",
                package.main.as_deref().unwrap_or("index.js")
            );
        }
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
                recipe.text += &format!("\n{line}");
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
