//! A generated project: its files, and what is then done to them. Every path stays in the sandbox.

use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::contents;
use crate::sandbox::Sandbox;

#[derive(Clone, Debug)]
pub struct Project {
    pub is_trusted: bool,
    pub host: &'static str,
    files: Vec<File>,
    replacements: Vec<Replacement>,
}

#[derive(Clone, Debug)]
struct File {
    path: String,
    /// `{up}` leads from the file's folder to the project, and `{base}` is the folder that holds
    /// the project and the home folder.
    text: String,
    encoding: Encoding,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf8WithBomAndCrlf,
    Latin1,
    Utf16,
    Utf16WithoutBom,
}

/// Puts something else in the place of a generated file, or of a folder above it.
#[derive(Clone, Debug)]
struct Replacement {
    file: Index,
    levels_up: usize,
    with: Substitute,
}

#[derive(Clone, Debug)]
enum Substitute {
    File,
    Folder,
    /// To this path in the sandbox.
    Link(&'static str),
    Loop,
}

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "a", "a", "a", "b", "B", "sub/a", "two words", "é😀", "", ".hidden", "-x", "1", "constructor",
    "__proto__", "build", "copilot-inspect", "a\nb", "<a>\"'", "*", "a\\b",
];

#[rustfmt::skip]
const LINK_TARGETS: &[&str] = &[
    "home/private", "home/private/a", "home/private/secret.md", "home/private/hooks.json",
    "home/.copilot/agents", "home/.copilot/agents/a.agent.md",
    "home/.copilot", "home/.copilot/hooks", "home/.copilot/hooks/guard.json", "home", "",
    "project", "project/docs", "project/.github", "project/notes.md", "alias/docs", "missing",
];

pub fn projects() -> impl Strategy<Value = Project> {
    let is_trusted = prop::bool::weighted(0.3);
    let host = select(&["opencode-2", "opencode-1"][..]);
    let parts = (
        is_trusted,
        host,
        vec(file(), 1..30),
        vec(replacement(), 0..5),
    );
    parts.prop_map(|(is_trusted, host, files, replacements)| Project {
        is_trusted,
        host,
        files,
        replacements,
    })
}

/// One of `patterns`, with a name in the place of its `%`.
fn path(patterns: &'static [&'static str]) -> impl Strategy<Value = String> {
    (select(patterns), select(NAMES)).prop_map(|(pattern, name)| pattern.replace('%', name))
}

fn file() -> impl Strategy<Value = File> {
    let markdown = path(&[
        ".github/copilot-instructions.md",
        ".github/instructions/%.instructions.md",
        ".github/prompts/%.prompt.md",
        ".github/prompts/a.prompt.md",
        ".github/skills/%/SKILL.md",
        ".github/agents/%.agent.md",
        ".github/agents/%.md",
        ".github/chatmodes/%.chatmode.md",
        ".github/Skills/%/skill.md",
        ".claude/skills/%/SKILL.md",
        "docs/%.prompt.md",
        "docs/a.agent.md",
        "notes.md",
        "AGENTS.md",
    ]);
    let hooks = path(&[
        ".github/hooks/%.json",
        ".github/hooks/guard.json",
        ".github/copilot/settings.json",
        ".github/copilot/settings.local.json",
        ".claude/settings.json",
    ]);
    let path_and_text = prop_oneof![
        12 => (markdown, contents::markdown()),
        3 => (hooks, contents::hooks()),
        3 => (path(&[".vscode/settings.json"]), contents::editor_settings()),
        1 => (path(&[".opencode/jumpseat.json"]), contents::settings()),
        1 => (path(&[".opencode/system-prompts.json"]), contents::system_prompts()),
        1 => (path(&["opencode.json", ".opencode/opencode.jsonc"]), contents::opencode_config()),
    ];
    let encoding = prop_oneof![
        4 => Just(Encoding::Utf8),
        1 => select(&[Encoding::Utf8WithBomAndCrlf, Encoding::Latin1, Encoding::Utf16, Encoding::Utf16WithoutBom][..]),
    ];
    (path_and_text, contents::slips(), encoding).prop_map(|((path, text), slips, encoding)| File {
        path,
        text: contents::mangle(&text, &slips),
        encoding,
    })
}

fn replacement() -> impl Strategy<Value = Replacement> {
    let with = prop_oneof![
        1 => Just(Substitute::File),
        1 => Just(Substitute::Folder),
        1 => Just(Substitute::Loop),
        6 => select(LINK_TARGETS).prop_map(Substitute::Link),
    ];
    (any::<Index>(), select(&[0, 0, 0, 1, 1, 2][..]), with).prop_map(|(file, levels_up, with)| {
        Replacement {
            file,
            levels_up,
            with,
        }
    })
}

impl Project {
    pub fn create(&self, sandbox: &Sandbox) {
        let base = sandbox.project.parent().unwrap().to_str().unwrap();
        sandbox.link("../alias", "project");
        sandbox.link("leak.md", "../home/private/secret.md");
        sandbox.write("inner.md", "[s](../home/private/secret.md)");
        sandbox.write("docs/a.agent.md", "---\ndescription: d\n---\nbody");
        for file in &self.files {
            let up = "../".repeat(file.path.matches('/').count());
            let text = file.text.replace("{up}", &up).replace("{base}", base);
            sandbox.write(&file.path, file.encoding.encode(&text));
        }
        for replacement in &self.replacements {
            replacement.apply(sandbox, &self.files);
        }
        if self.is_trusted {
            sandbox.trust();
        }
    }
}

impl Replacement {
    fn apply(&self, sandbox: &Sandbox, files: &[File]) {
        let file = sandbox.project.join(&self.file.get(files).path);
        let place = file.ancestors().nth(self.levels_up).unwrap();
        let folder = place.parent().unwrap();
        // An earlier replacement may have removed the folder, or made it a link.
        let is_real_folder = folder.is_dir() && folder.canonicalize().unwrap() == folder;
        if !is_real_folder || !folder.starts_with(&sandbox.project) {
            return;
        }
        match place.symlink_metadata() {
            Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(place).unwrap(),
            Ok(_) => fs::remove_file(place).unwrap(),
            Err(_) => {}
        }
        let name = place.to_str().unwrap();
        match self.with {
            Substitute::File => sandbox.write(name, "a file"),
            Substitute::Folder => fs::create_dir(place).unwrap(),
            Substitute::Link(target) => {
                sandbox.link(name, sandbox.project.parent().unwrap().join(target))
            }
            Substitute::Loop => sandbox.link(name, place),
        }
    }
}

impl Encoding {
    fn encode(self, text: &str) -> Vec<u8> {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithBomAndCrlf => format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
            Self::Latin1 => text
                .chars()
                .map(|letter| u8::try_from(letter).unwrap_or(0xff))
                .collect(),
            Self::Utf16 => utf16(&format!("\u{feff}{text}")),
            Self::Utf16WithoutBom => utf16(text),
        }
    }
}
