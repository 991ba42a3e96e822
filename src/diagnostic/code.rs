//! Every diagnostic code. A released code keeps its name, because `check.ignore` and CI scripts hold it.

use serde::{Serialize, Serializer};

use super::Severity;

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident $meaning:literal $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code { $($variant),* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity),* }
            }

            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning),* }
            }

            pub fn help(self) -> &'static str {
                match self { $(Self::$variant => $help),* }
            }
        }
    };
}

codes! {
    FileUnreadable "file-unreadable" Error
        "The file cannot be read: no permission, a broken or looping link, a FIFO or device, or a name that is not UTF-8."
        "make it a readable, regular file, or remove it";
    LimitExceeded "limit-exceeded" Error
        "The file or folder is past a limit on size, count or depth, and is not loaded."
        "make it smaller, or move it out of Copilot's folders";
    OutsideProject "outside-project" Warning
        "A symlink, link or settings folder leaves the project. It is followed only where the project is trusted."
        "move the target into the project, or run `jumpseat trust`";
    FileEncoding "file-encoding" Warning
        "The file is not UTF-8. From a legacy encoding such as Latin-1, each character outside ASCII is lost. jumpseat reads UTF-16 that has a byte order mark; Copilot CLI and VS Code do not see its header."
        "save it as UTF-8";
    WrongCase "wrong-case" Warning
        "The name of the file or folder differs only in letter case from the one that is looked for. jumpseat loads it; on Linux, a Copilot client may not."
        "rename it";

    WrongSuffix "wrong-suffix" Error
        "The file is in one of Copilot's folders, but its name keeps it from loading."
        "rename it";
    WrongFolder "wrong-folder" Error
        "The file is named like a Copilot file, but is not in the folder for its kind."
        "move it";
    FlatSkill "flat-skill" Error
        "A skill is a folder that holds SKILL.md. A Markdown file directly in skills/ is not loaded."
        "move it to skills/NAME/SKILL.md";
    NestedPrompt "nested-prompt" Error
        "Prompts load only from prompts/ itself, not from its subfolders."
        "move it up, or add its folder to `chat.promptFilesLocations` in .vscode/settings.json";
    NameClash "name-clash" Warning
        "Two files of one kind have the same name, so only one of them can be used by that name."
        "rename one of them";
    LegacyChatMode "legacy-chat-mode" Warning
        "Chat modes became agents. jumpseat loads them; Copilot CLI and VS Code no longer read chatmodes/ by default."
        "move it to agents/NAME.agent.md";
    NotLoaded "not-loaded" Warning
        "A client that `--as` or `check.clients` names does not read this kind of file."
        "move it to a place that the client reads";
    InvisibleText "invisible-text" Warning
        "The file has Unicode tag characters or a direction override. The model reads text that a reviewer does not see, or sees in a different order."
        "remove those characters, and find out who added them";

    HeaderInvalid "header-invalid" Error
        "The front matter, or one of its keys, cannot be read, even by jumpseat's lenient parser."
        "write the header as YAML between two `---` lines, and quote values that hold punctuation";
    HeaderRepaired "header-repaired" Warning
        "The front matter is not valid YAML. jumpseat reads the value as text; a Copilot client rejects or misreads it."
        "put the value in quotes";
    HeaderDisplaced "header-displaced" Warning
        "Something comes before the front matter. jumpseat finds the header; Copilot CLI and VS Code do not."
        "make `---` the very first line";
    DuplicateKey "duplicate-key" Warning
        "A key appears twice. In a header the first wins, and Copilot CLI rejects such a skill or agent. In a hook file both count, and Copilot CLI uses only one."
        "remove one of them";
    MisspeltKey "misspelt-key" Warning
        "An unknown key looks like a typo for a known one. It does nothing, but if it was meant as a restriction, jumpseat still enforces it."
        "correct the key";
    ValueInvalid "value-invalid" Warning
        "A header key has an invalid value. It is ignored, but if it may have been meant as a restriction, jumpseat enforces that restriction."
        "correct the value";
    DeprecatedKey "deprecated-key" Warning
        "The key has been replaced by another."
        "use the current key";
    UnsupportedKey "unsupported-key" Warning
        "The key is for another tool or another kind of file, and does nothing here."
        "use Copilot's key for it, or remove it";
    NameMismatch "name-mismatch" Warning
        "A skill's `name` differs from its folder's name. jumpseat accepts both; each Copilot client accepts only one. For a prompt this is a note."
        "make the two names equal, or remove `name`";
    AgentDescriptionMissing "agent-description-missing" Error
        "An agent needs a `description`. Without one, jumpseat and Copilot CLI skip it."
        "add `description:` to its header";
    SkillDescriptionMissing "skill-description-missing" Warning
        "The model chooses a skill by its `description`. Without one, VS Code does not offer it to the model."
        "add `description:` saying what it does and when to use it";
    SkillDescriptionLength "skill-description-length" Warning
        "A skill's description is over 1024 characters. Copilot CLI rejects the skill, and VS Code cuts the text."
        "shorten it, and move the detail into the body";
    SkillNameInvalid "skill-name-invalid" Warning
        "The Agent Skills format allows a name of 1 to 64 characters from a-z, 0-9 and single inner hyphens. Copilot CLI rejects longer or non-ASCII names."
        "rename the skill and its folder";
    ToolsUnreadable "tools-unreadable" Error
        "An agent's `tools`, `agents` or `hooks` cannot be read, or is written twice with different values. The agent is skipped, since it would run without its limits."
        "write it as valid YAML, such as `tools: ['read', 'search']`";

    ApplyToUnreadable "apply-to-unreadable" Error
        "`applyTo` is there but cannot be read. The file is skipped, never treated as always on."
        "write it in the header as `applyTo: '**/*.ts'`";
    ApplyToMissing "apply-to-missing" Note
        "With no `applyTo` the file is always on in jumpseat and Copilot CLI, while VS Code lists it and never attaches it."
        "add `applyTo: '**'` if it should always apply";
    GlobInvalid "glob-invalid" Error
        "A pattern is not a valid glob, and matches nothing."
        "close each `{` and `[`, or escape it as `[[]`";
    GlobNeverMatches "glob-never-matches" Warning
        "A pattern is valid, but has a form that cannot match what it seems to name."
        "rewrite the pattern";
    GlobEnginesDiffer "glob-engines-differ" Warning
        "Copilot CLI and VS Code read this form of `applyTo` differently."
        "use one comma-separated string of plain globs";
    GlobMatchesNothing "glob-matches-nothing" Note
        "No file in the repository matches any of this instruction's patterns."
        "correct the pattern, unless such files are still to come";

    LinkBroken "link-broken" Warning
        "A link or `#file:` names a local file that does not exist. Paths are relative to the file that contains them."
        "correct the path, or remove the link";
    LinkLimit "link-limit" Note
        "A prompt's references nest over 5 levels, or total over `budgets.references` or 2,000 links. The rest stay links."
        "link to fewer or smaller files, or set `referenceDepth` or `budgets.references` in jumpseat.json";
    LinkSecret "link-secret" Warning
        "An import or a prompt's link names a file that may hold secrets: a `.env` or key file, one that a deny rule covers, or one that git ignores and that is not Markdown. jumpseat does not send it; another client may."
        "put the name in backticks if it is only mentioned, or name an example file";
    AgentUnknown "agent-unknown" Warning
        "A handoff, an `agents` item or a prompt's `agent` names no agent in the project."
        "use an agent's file name or its `name`";
    AgentUnreachable "agent-unreachable" Warning
        "Neither the user nor the model may start the agent, and no other agent, handoff or prompt names it."
        "remove `user-invocable: false` or `disable-model-invocation: true`, or list it in another agent's `agents`";
    PlaceholderInvalid "placeholder-invalid" Warning
        "A prompt has a placeholder such as `{input:name}` without its `$`, so it is sent as plain text."
        "put `$` before the `{`";
    HandoffInvalid "handoff-invalid" Warning
        "A handoff lacks its `label`, `agent` or `prompt`, and VS Code shows no button for it. Without `agent`, jumpseat offers none either."
        "write it as `- {label: Start, agent: builder, prompt: Build the plan.}`";
    ToolMisspelt "tool-misspelt" Warning
        "A name in `tools` looks like a typo for a built-in tool, and grants nothing."
        "correct the name";

    HookFileInvalid "hook-file-invalid" Error
        "The hook file does not parse or has no `hooks` object, so none of its hooks run."
        "write it as {\"version\": 1, \"hooks\": {\"preToolUse\": [...]}}";
    HookEntryInvalid "hook-entry-invalid" Error
        "One hook entry is malformed and does not run. The others in its file do."
        "write it as {\"type\": \"command\", \"bash\": \"./script.sh\"}";
    HookEventUnknown "hook-event-unknown" Error
        "No Copilot client has this event, so its hooks never run. In Claude's own files it is a note, unless it is a typo."
        "use an event that `jumpseat hook run --help` lists";
    HookUnsupported "hook-unsupported" Warning
        "The hook runs in a Copilot client but not in OpenCode: its event, type or location is not supported."
        "use a command hook on a supported event, in .github/hooks/";
    HookMatcherInvalid "hook-matcher-invalid" Error
        "The `matcher` is not a JavaScript regular expression, so the hook does not run."
        "write it as tool names joined by `|`, or as a valid expression";
    HookMatcherDead "hook-matcher-dead" Warning
        "The `matcher`, or one alternative in it, can match no tool. It is a regular expression for a tool's whole name, and never sees the arguments."
        "write tool names joined by `|`, such as `bash|edit`";
    HookNotPortable "hook-not-portable" Warning
        "The project's hook names a path in one person's home folder, and fails on other machines."
        "move the file into the project, and give its path from the project root";
    HookEditorVariable "hook-editor-variable" Warning
        "No client fills in an editor variable such as `${workspaceFolder}` in a hook. The shell expands it to an empty string."
        "give the file's path from the project root, or use `$CLAUDE_PROJECT_DIR`";
    HookScriptCrlf "hook-script-crlf" Warning
        "The hook's script has CRLF line endings, which break a shell script or a `#!` line on Linux and macOS."
        "save it with LF line endings, and enforce them with `*.sh text eol=lf` in .gitattributes";
    HookRepeated "hook-repeated" Warning
        "One command is listed under both spellings of an event. jumpseat runs it once; Copilot CLI runs it twice."
        "remove one of them";
    HookDecisionUnknown "hook-decision-unknown" Warning
        "The hook prints a `permissionDecision` that Copilot does not know, and Copilot then lets the call run."
        "print `allow`, `deny` or `ask`, in lower case";
    HookScriptMissing "hook-script-missing" Error
        "The hook's script or program does not exist. On preToolUse that denies every call."
        "correct the path; it is relative to the project root, or to the entry's `cwd`";
    HookCwdMissing "hook-cwd-missing" Error
        "The hook's `cwd` does not exist. On preToolUse that denies every call."
        "give a folder's path from the project root; `~` is not expanded";
    HookJsonNotStrict "hook-json-not-strict" Warning
        "jumpseat loads this, but Copilot CLI silently drops the whole file or the entry."
        "write strict JSON in UTF-8 with no BOM, comments or trailing commas";
    HookNoUnixCommand "hook-no-unix-command" Warning
        "The entry has no command that this system can run. jumpseat skips it; on preToolUse Copilot CLI denies every call."
        "add a `bash` command, or for Windows a `powershell` command";
    HookSingleRuntime "hook-single-runtime" Note
        "The script handles only one client's input format. jumpseat adapts the input; another Copilot client does not."
        "accept both forms in the script";
    HookCannotDeny "hook-cannot-deny" Warning
        "The guard looks for input that neither Copilot CLI nor VS Code sends it, so it denies nothing there. jumpseat adapts the input."
        "read the input as docs/hook-tests.md shows, and verify it with `jumpseat hook test --as all`";
    HookNotExecutable "hook-not-executable" Warning
        "The hook's script has no execute bit, so VS Code and Claude Code cannot start it on Linux and macOS. For a hook that is not a guard, this is a note."
        "run `git update-index --chmod=+x` and `chmod +x` on it, or put its interpreter before it";
    HookNamesUnknown "hook-names-unknown" Note
        "The guard reads the tool's name, and jumpseat cannot tell which client's tool names it expects. jumpseat sends it Copilot's."
        "verify it with a case for `jumpseat hook test`; if it needs VS Code's names, set `toolNames` in jumpseat.json";
    HookFailed "hook-failed" Warning
        "Reported by `hook run`: a hook failed, timed out, or its output was ignored."
        "read the hook's output, and correct its command or script";
    HookLost "hook-lost" Warning
        "Reported by `--as`: that client does not load the hook, sends it input in a format that it does not expect, or ignores its output."
        "write the hook as docs/hook-tests.md shows for every client";
    HookTestInvalid "hook-test-invalid" Error
        "A file of cases for `hook test` does not parse or has no cases, or a case has an unknown key, tool or event."
        "write a list of cases, each with `name`, `tool`, `args` and `expect`";

    McpInvalid "mcp-invalid" Error
        "An MCP file does not parse, or one of its servers is malformed. That server does not start; the others do."
        "give each server a `command` with `args`, or a `url`";
    McpUnsupported "mcp-unsupported" Warning
        "The MCP server needs something that OpenCode lacks. It does not start there, or starts without its `headersHelper`."
        "use a server that runs over stdio or streamable HTTP";
    McpJsonNotStrict "mcp-json-not-strict" Warning
        "jumpseat loads this MCP file, but Copilot CLI silently drops it."
        "write strict JSON in UTF-8 with no BOM, comments or trailing commas";
    McpUnknown "mcp-unknown" Warning
        "An agent lists an MCP server by name, and no file of the project defines it."
        "define the server in the agent or in .mcp.json, and name its tools under `tools`";
    McpSecret "mcp-secret" Warning
        "A token or password is written into one of the project's MCP servers, where everyone with the repository can read it."
        "replace it with `${NAME}`, or with `${input:name}` in .vscode/mcp.json, and revoke the old one";
    PluginMissing "plugin-missing" Warning
        "A Copilot plugin is turned on, but it or a part of it is not on disk. jumpseat installs nothing."
        "install it with Copilot CLI";
    AlwaysOnOverBudget "always-on-over-budget" Note
        "The always-on instructions are over `budgets.always`. The model gets only the names of the files that do not fit."
        "give them a narrower `applyTo`, or raise `budgets.always` in jumpseat.json";
    SettingsInvalid "settings-invalid" Error
        "A settings file or the trust list does not parse, or one of its keys is unknown or of the wrong type. That part is ignored."
        "correct it; docs/settings.md lists the keys";
    ConfigMissing "config-missing" Warning
        "Reported at run time: OPENCODE_SYSTEM_PROMPT_CONFIG names a file that does not exist."
        "correct or unset OPENCODE_SYSTEM_PROMPT_CONFIG";
    ConfigUnreadable "config-unreadable" Error
        "system-prompts.json cannot be read, so no rule applies."
        "make it a readable, regular file";
    ConfigMalformed "config-malformed" Error
        "system-prompts.json is not strict JSON, repeats a key, or has a root key of the wrong type."
        "write strict JSON, with no comments, trailing commas or repeated keys";
    RuleInvalid "rule-invalid" Error
        "A system-prompt rule is invalid and does not apply. The others do."
        "give it a `mode`, one of `prompt` and `promptFile`, and only known keys in `match`";
    RuleDropsContext "rule-drops-context" Warning
        "A `replace` rule without `preserveDynamic` also drops AGENTS.md, the working directory and OpenCode's list of skills. With `false` written there, this is a note."
        "add `\"preserveDynamic\": true`, or `false` if you mean it";
    DefaultInvalid "default-invalid" Error
        "The `default` system-prompt rule is invalid and does not apply."
        "give it a `mode`, and one of `prompt` and `promptFile`";
    PromptfileError "promptfile-error" Error
        "A rule's `promptFile` cannot be read, so the rule does not apply."
        "correct the path; it is absolute, or relative to the config's folder";
    DefaultPromptfileError "default-promptfile-error" Error
        "The `default` rule's `promptFile` cannot be read, so the rule does not apply."
        "correct the path; it is absolute, or relative to the config's folder";
}

impl Code {
    /// Whether it is about what jumpseat does, and not about a fault that any client would meet.
    pub fn is_about_opencode(self) -> bool {
        use Code::*;
        matches!(
            self,
            LinkLimit | AlwaysOnOverBudget | HookUnsupported | McpUnsupported | HookNamesUnknown
        )
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }

    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        Self::ALL.iter().map(|code| code.name())
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
