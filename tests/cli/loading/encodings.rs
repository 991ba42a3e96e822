//! A file that is not UTF-8 is named, with the cause.

use super::*;

const FRENCH: &str = "Préférez les tabulations.";
/// The part of it that is the same in Latin-1 and UTF-8.
const ASCII_PART: &str = "rez les tabulations.";

fn latin1(text: &str) -> Vec<u8> {
    text.chars()
        .map(|letter| u8::try_from(letter).unwrap())
        .collect()
}

#[test]
fn a_latin1_file_of_any_kind_loads_with_a_warning() {
    let files_and_readers = [
        (".github/copilot-instructions.md", "instructions-for a.ts"),
        (
            ".github/instructions/x.instructions.md",
            "instructions-for a.ts",
        ),
        (".github/prompts/x.prompt.md", "prompt resolve x"),
        (".github/skills/x/SKILL.md", "skill show x"),
        (".github/agents/x.agent.md", "agent show x"),
    ];
    let padding = "A line of plain text.\n".repeat(500);
    let contents = [
        format!("---\ndescription: d\n---\n{FRENCH}\n"),
        format!("---\ndescription: {FRENCH}\n---\n{ASCII_PART}\n"),
        format!("---\ndescription: d\n---\n{padding}{FRENCH}\n"),
    ];
    each_case(&files_and_readers, |(path, reader)| {
        for content in &contents {
            let sandbox = Sandbox::with(&[]);
            sandbox.write(path, latin1(content));
            let args: Vec<&str> = reader.split(' ').collect();
            assert_has(&sandbox.json(&args).to_string(), &[ASCII_PART]);
            assert_warns(&check(&sandbox), "file-encoding", path);
            assert_warns(&inspect(&sandbox), "file-encoding", path);
            assert_told(&start(&sandbox), path);
        }
    });
}

#[test]
fn a_latin1_hook_file_still_guards() {
    let paths = [
        ".github/hooks/h.json",
        ".github/copilot/settings.json",
        "~/.copilot/hooks/h.json",
    ];
    each_case(&paths, |path| {
        let sandbox = Sandbox::with(&[]);
        sandbox.write(path, latin1(&format!("// {FRENCH}\n{}", denying_hooks())));
        sandbox.trust();
        assert_guarded(&sandbox, None);
        assert_warns(&inspect(&sandbox), "file-encoding", path);
        assert_told(&start(&sandbox), path);
    });
}

#[test]
fn a_linked_latin1_file_is_inlined_with_a_warning() {
    let sandbox = Sandbox::with(&[(".github/prompts/p.prompt.md", "[notes](../../notes.md)")]);
    sandbox.write("notes.md", latin1(FRENCH));
    let resolved = sandbox.json(&["prompt", "resolve", "p"]);
    assert_has(text(&resolved["text"]), &[ASCII_PART]);
    assert_warns(&resolved, "file-encoding", "notes.md");
    let message = first_message(&sandbox, "/p");
    assert_told(&message, "notes.md");
}

#[test]
fn a_latin1_prompt_file_applies_with_a_warning() {
    let sandbox = Sandbox::with(&[(
        ".opencode/system-prompts.json",
        r#"{"default": {"mode": "append", "promptFile": "rule.md"}}"#,
    )]);
    sandbox.write(".opencode/rule.md", latin1(FRENCH));
    let transformed = sandbox.json(&["sysprompt", "transform", "--model", "a/b"]);
    assert_has(&transformed["system"].to_string(), &[ASCII_PART]);
    assert_warns(&transformed, "file-encoding", ".opencode/rule.md");
    assert_told(&transformed, ".opencode/rule.md");
}

#[test]
fn utf8_is_not_reported() {
    let content = format!("{FRENCH} A replacement character, \u{fffd}, is valid too.");
    let sandbox = Sandbox::with(&[(".github/copilot-instructions.md", &content)]);
    let sent = sandbox.json(&["instructions-for", "a.ts"]);
    assert_eq!(column(&sent["instructions"], "content"), [content]);
    assert_eq!(check(&sandbox)["diagnostics"], json!([]));
    assert_eq!(start(&sandbox)["notices"], json!([]));
}

/// In ASCII text these bytes are valid UTF-8, with a NUL beside each letter that hides the header.
#[test]
fn utf16_without_a_bom_is_named_and_lifts_no_restriction() {
    let restricted =
        "---\ndescription: d\napplyTo: '*.ts'\ndisable-model-invocation: true\n---\nBODY\n";
    let files = [
        (".github/instructions/x.instructions.md", restricted),
        (".github/skills/x/SKILL.md", restricted),
        (".github/agents/x.agent.md", restricted),
        (".github/hooks/h.json", &denying_hooks()),
    ];
    each_case(&files, |(path, content)| {
        for byte_order in [u16::to_le_bytes, u16::to_be_bytes] {
            let sandbox = Sandbox::with(&[]);
            let bytes: Vec<u8> = content.encode_utf16().flat_map(byte_order).collect();
            sandbox.write(path, bytes);
            sandbox.trust();
            assert_told(&start(&sandbox), path);
            let unrelated = sandbox.json(&["instructions-for", "a.py"]);
            assert_eq!(unrelated["instructions"], json!([]));
            for kind in ["skills", "agents"] {
                for entry in items(&active(&sandbox, kind)) {
                    assert_eq!(entry["modelInvocable"], false);
                }
            }
        }
    });
}
