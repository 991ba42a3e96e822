//! The `console` examples in the README and the docs, run in a copy of the demo project.

use crate::sandbox::*;

/// `...` alone on a line stands for any lines, and inside one for any text.
fn fits(expected: &str, actual: &str) -> bool {
    wildmatch::WildMatchPattern::<'\u{1}', '\u{2}'>::new(
        &expected.replace("...\n", "\u{1}").replace("...", "\u{1}"),
    )
    .matches(actual)
}

#[test]
fn console_examples_print_what_they_show() {
    let pages = std::fs::read_dir(checkout().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([checkout().join("README.md")]);
    let mut examples = 0;
    for page in pages.filter(|page| page.is_file()) {
        let sandbox = Sandbox::with(&[]);
        sandbox.shell(&format!(
            "cp -R '{}/fixtures/demo/.' .",
            checkout().display()
        ));
        let markdown = std::fs::read_to_string(&page).unwrap();
        let blocks = markdown
            .split("```console\n$ ")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap().replace("\n$ ", "\n\0"));
        for example in
            blocks.flat_map(|block| block.split('\0').map(str::to_owned).collect::<Vec<_>>())
        {
            let (command, expected) = example.split_once('\n').unwrap();
            // The docs show a terminal, where text is the default.
            let on_terminal = if command.contains("--format") {
                ""
            } else {
                "jumpseat() { command jumpseat \"$@\" --format text; };"
            };
            let ran = sandbox.shell(&format!("{on_terminal} {{ {command}\n}} 2>&1"));
            assert!(
                fits(expected, &ran.stdout),
                "{}: {command}\n{}",
                page.display(),
                ran.stdout
            );
            examples += 1;
        }
    }
    assert!(examples > 5);
}
