//! The committed files that are made from the code. The test fails when one is stale; with
//! `JUMPSEAT_REGENERATE=1` it writes them instead.

#![allow(clippy::disallowed_methods)]

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::args::Cli;
use super::commands;
use crate::diagnostic::Code;
use crate::{
    agents, check, doctor, hook_test, hooks, inspect, instructions, prompts, session, skills,
    sysprompt, workspace,
};

const FOLDERS: [&str; 3] = ["completions", "man", "docs/schemas"];

fn subcommands(command: &clap::Command) -> Vec<clap::Command> {
    let below = command
        .get_subcommands()
        .filter(|subcommand| subcommand.get_name() != "help")
        .flat_map(subcommands);
    [command.clone()].into_iter().chain(below).collect()
}

fn every_command() -> Vec<clap::Command> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    subcommands(&root)
}

fn man_page(command: clap::Command) -> (String, String) {
    let page = clap_mangen::Man::new(command);
    let mut roff = Vec::new();
    page.render(&mut roff).unwrap();
    (
        format!("man/{}", page.get_filename()),
        String::from_utf8(roff).unwrap(),
    )
}

fn schema<T: JsonSchema>(name: &str, settings: SchemaSettings, cwd: bool) -> (String, String) {
    let mut schema = settings
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value();
    if cwd {
        schema["properties"]["cwd"] =
            json!({"description": "The start directory.", "type": "string"});
    }
    schema_file(name, schema)
}

fn schema_file(name: &str, mut schema: Value) -> (String, String) {
    let path = format!("docs/schemas/{name}.schema.json");
    // Cargo.toml has a `repository` once the project has an address.
    let repository = env!("CARGO_PKG_REPOSITORY");
    if !repository.is_empty() {
        schema["$id"] = json!(format!("{repository}/raw/main/{path}"));
    }
    (path, format!("{schema:#}\n"))
}

fn schemas() -> Vec<(String, String)> {
    macro_rules! each {
        ($suffix:literal, $settings:expr, $cwd:literal: $($name:literal $type:ty),*) => {
            vec![$(schema::<$type>(concat!($name, $suffix), $settings, $cwd)),*]
        };
    }
    let configs = each!("", SchemaSettings::draft07(), false:
        "jumpseat" workspace::settings::SettingsFile, "system-prompts" sysprompt::ConfigFile<sysprompt::Rule>,
        "opencode-moments" session::Protocol, "hook-test" Vec<hook_test::WrittenCase>);
    let requests = each!(".request", SchemaSettings::draft07(), true:
        "inspect" inspect::Request, "instructions-for" instructions::Request, "prompt-resolve" prompts::Request,
        "show" commands::NameRequest, "hook-run" hooks::Request, "sysprompt-transform" sysprompt::Request);
    let responses = each!(".response", SchemaSettings::draft07().for_serialize(), false:
        "inspect" inspect::Report, "instructions-for" instructions::Response, "prompt-resolve" prompts::Resolved,
        "skill-show" skills::Shown, "agent-show" agents::Shown, "hook-run" hooks::Response,
        "sysprompt-transform" sysprompt::Response, "sysprompt-base" sysprompt::BasePrompt, "context" session::state::LastRequest,
        "hook-test" hook_test::Report, "check" check::Report, "diff" crate::diff::Report, "cost" crate::cost::Report, "doctor" doctor::Report, "install" commands::install::Response,
        "trust" commands::trust::Response, "log" commands::log::Response, "mcp-set-input" commands::mcp::Response);
    let hook_file = vec![schema_file("hooks", hooks::file_schema())];
    [configs, hook_file, requests, responses].concat()
}

fn codes_page() -> (String, String) {
    let row = |code: &Code| {
        format!(
            "| `{}` | {} | {} | {} |\n",
            code.name(),
            code.severity().name(),
            code.meaning(),
            code.help().replace('|', "\\|")
        )
    };
    let introduction = "# The codes of `check`\n\nGenerated from `src/diagnostic/code.rs`. `jumpseat check --explain CODE` prints one; \
                        [check.md](check.md) describes the command.\n\n| Code | Severity | Meaning | Fix |\n|---|---|---|---|\n";
    (
        "docs/check-codes.md".to_owned(),
        introduction.to_owned() + &Code::ALL.iter().map(row).collect::<String>(),
    )
}

#[test]
fn generated_files_are_current() {
    let shells = [
        (Shell::Bash, "jumpseat.bash"),
        (Shell::Zsh, "_jumpseat"),
        (Shell::Fish, "jumpseat.fish"),
        (Shell::PowerShell, "_jumpseat.ps1"),
    ];
    let completions = shells.map(|(shell, name)| {
        (
            format!("completions/{name}"),
            commands::completions::script(shell),
        )
    });
    let files: BTreeMap<String, String> = completions
        .into_iter()
        .chain(every_command().into_iter().map(man_page))
        .chain(schemas())
        .chain([codes_page()])
        .collect();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("JUMPSEAT_REGENERATE").is_some() {
        for folder in FOLDERS.map(|folder| root.join(folder)) {
            let _ = fs::remove_dir_all(&folder);
            fs::create_dir_all(folder).unwrap();
        }
        files
            .iter()
            .for_each(|(path, content)| fs::write(root.join(path), content).unwrap());
    }
    let committed = FOLDERS.iter().flat_map(|folder| {
        fs::read_dir(root.join(folder))
            .unwrap()
            .map(move |entry| format!("{folder}/{}", entry.unwrap().file_name().display()))
    });
    let stale: Vec<String> = committed
        .chain(files.keys().cloned())
        .filter(|path| fs::read_to_string(root.join(path)).ok().as_ref() != files.get(path))
        .collect();
    assert!(
        stale.is_empty(),
        "stale: {stale:?}; run `JUMPSEAT_REGENERATE=1 cargo test --lib generated`"
    );
}

#[test]
fn every_help_has_an_example() {
    Cli::command().debug_assert();
    for mut command in every_command() {
        let help = command.render_long_help().to_string();
        let name = command.get_bin_name().unwrap_or("jumpseat");
        assert!(
            help.split_once("Examples:")
                .is_some_and(|(_, examples)| examples.contains(name)),
            "{help}"
        );
    }
}
