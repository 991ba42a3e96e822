//! A linked worktree's trust. The links are written as git writes them.

use serde_json::json;

use crate::sandbox::*;

pub fn with_worktree() -> Sandbox {
    let sandbox = Sandbox::with(&[("../tree/sub/x", ""), ("sub/x", "")]);
    let entry = sandbox.project.join(".git/worktrees/tree");
    sandbox.write("../tree/.git", format!("gitdir: {}\n", entry.display()));
    let link = sandbox.project.with_file_name("tree").join(".git");
    sandbox.write(
        ".git/worktrees/tree/gitdir",
        format!("{}\n", link.display()),
    );
    sandbox
}

fn is_trusted(sandbox: &Sandbox, folder: &str) -> bool {
    sandbox.json(&["-C", folder, "inspect"])["trusted"] == true
}

#[test]
fn a_worktree_has_its_main_checkouts_trust() {
    let sandbox = with_worktree();
    assert!(!is_trusted(&sandbox, "../tree"));
    let config = json!({"trustedFolders": [sandbox.project]});
    sandbox.write("~/.copilot/config.json", config.to_string());
    assert!(is_trusted(&sandbox, "../tree") && is_trusted(&sandbox, "../tree/sub"));

    sandbox.write("../tree/.git", "gitdir: ../project/.git/worktrees/tree\n");
    sandbox.write(".git/worktrees/tree/gitdir", "../../../../tree/.git\n");
    assert!(is_trusted(&sandbox, "../tree"));
}

#[test]
fn a_link_that_the_main_checkout_does_not_confirm_gains_nothing() {
    let sandbox = with_worktree();
    sandbox.trust();
    sandbox.write("../copied/.git", sandbox.read("../tree/.git"));
    sandbox.link("../linked/.git", "../tree/.git");
    sandbox.write("../direct/.git", "gitdir: ../project/.git\n");
    sandbox.write("../own/.git", "gitdir: x/.git/worktrees/a\n");
    sandbox.write("../own/x/.git/worktrees/a/gitdir", "../../../../.git\n");
    sandbox.write(
        "../own/x/.git/worktrees/a/commondir",
        "../../../../../project/.git\n",
    );
    sandbox.write("../content/.git", "gitdir: ../project/sub/worktrees/a\n");
    sandbox.write("sub/worktrees/a/gitdir", "../../../../content/.git\n");
    sandbox.write(
        "../clone/.git/config",
        "[remote \"origin\"]\nurl = ../project\n",
    );
    for name in ["copied", "linked", "direct", "own", "content", "clone"] {
        assert!(!is_trusted(&sandbox, &format!("../{name}")), "{name}");
    }
    assert!(is_trusted(&sandbox, "../tree"));
}

#[test]
fn trust_says_where_a_worktrees_trust_comes_from() {
    let sandbox = with_worktree();
    sandbox.trust();
    for flag in ["--list", "", "--revoke"] {
        let said = sandbox.shell(&format!("cd ../tree; jumpseat trust {flag} --format text"));
        assert_has(&said.stdout, &["linked worktree"]);
        assert!(!said.stdout.contains("hooks stop"), "{}", said.stdout);
    }
    sandbox.run(&["trust", "--revoke"], "");
    assert!(!is_trusted(&sandbox, "../tree"));
}

#[test]
fn trusting_the_home_folder_warns() {
    let sandbox = Sandbox::with(&[]);
    for (folder, warns) in [(".", false), ("~", true), ("~/..", true)] {
        let said = sandbox.shell(&format!("jumpseat trust {folder} --format text"));
        assert_eq!(said.stdout.contains("every clone"), warns, "{folder}");
    }
}
