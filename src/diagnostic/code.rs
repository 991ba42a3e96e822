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
        "The file cannot be read. You lack permission, it is a broken or looping symlink, it is a FIFO or device, or its name is not UTF-8."
        "make it a readable, regular file, or remove it";
    LimitExceeded "limit-exceeded" Error
        "The file or folder exceeds a limit on size, number of files or depth, so it is not loaded. docs/settings.md lists the limits."
        "make it smaller, or move it out of Copilot's folders";
    OutsideProject "outside-project" Warning
        "A symlink, link, import or folder setting points outside the project. jumpseat follows it only for users who have trusted the project."
        "move the target into the project, or run `jumpseat trust`";
    FileEncoding "file-encoding" Warning
        "The file is not UTF-8. In a legacy encoding such as Latin-1, its non-ASCII characters are lost. In UTF-16 with a byte order mark, jumpseat reads it, but Copilot CLI and VS Code miss its front matter."
        "save it as UTF-8";
    WrongCase "wrong-case" Warning
        "The file or folder has the expected name in the wrong letter case, such as .github/Prompts for .github/prompts. jumpseat loads it, but on Linux, Copilot CLI and VS Code may not."
        "rename it";

    WrongSuffix "wrong-suffix" Error
        "The file is in one of Copilot's folders, but does not load because its name is wrong. For example, an instruction file must end in `.instructions.md`."
        "rename it";
    WrongFolder "wrong-folder" Error
        "The file is named like a Copilot file, but is in a folder from which it does not load. An example is a `.prompt.md` file directly in .github/."
        "move it";
    FlatSkill "flat-skill" Error
        "A skill is a folder that holds SKILL.md. A Markdown file directly in skills/ is not loaded."
        "move it to skills/NAME/SKILL.md";
    NestedPrompt "nested-prompt" Error
        "Prompts load only from prompts/ itself, not from its subfolders."
        "move it up, or add its folder to `chat.promptFilesLocations` in .vscode/settings.json";
    NameClash "name-clash" Warning
        "Two files of the same kind, such as two agents, have the same name. That name selects only one of them."
        "rename one of them";
    LegacyChatMode "legacy-chat-mode" Warning
        "The file is a chat mode, the old form of an agent. jumpseat loads it, but Copilot CLI and VS Code no longer read chatmodes/ by default."
        "move it to agents/NAME.agent.md";
    NotLoaded "not-loaded" Warning
        "A client that you named in `--as` or `check.clients` does not read this kind of file. For example, Copilot CLI does not read prompt files."
        "move it to a place that the client reads";
    InvisibleText "invisible-text" Warning
        "The file has invisible Unicode characters: tag characters or a text-direction override. The model reads text that a reviewer does not see, or sees in a different order."
        "remove those characters, and find out who added them";

    HeaderInvalid "header-invalid" Error
        "The front matter, or one of its keys, cannot be read, even by jumpseat's lenient parser."
        "write the header as YAML between two `---` lines, and quote values that hold punctuation";
    HeaderRepaired "header-repaired" Warning
        "A value in the front matter is not valid YAML, as in `description: Use when: testing`. jumpseat reads the value as text, but Copilot CLI or VS Code rejects or misreads it."
        "put the value in quotes";
    HeaderDisplaced "header-displaced" Warning
        "Something comes before the front matter. jumpseat still finds the front matter, but Copilot CLI and VS Code do not."
        "make `---` the very first line";
    DuplicateKey "duplicate-key" Warning
        "A key appears twice. In front matter, jumpseat uses the first value, and Copilot CLI rejects such a skill or agent. In a hook file, jumpseat merges two lists or objects, and Copilot CLI uses only one."
        "remove one of them";
    MisspeltKey "misspelt-key" Warning
        "An unknown key looks like a typo for a known one, and is usually ignored. If the known key is a restriction, such as `disable-model-invocation`, jumpseat still enforces it."
        "correct the key";
    ValueInvalid "value-invalid" Warning
        "A key has an invalid value, which is usually ignored. If the key is a restriction, such as `user-invocable`, jumpseat uses the stricter value instead."
        "correct the value";
    DeprecatedKey "deprecated-key" Warning
        "The key has been replaced by another. For example, a prompt's `mode` is now `agent`."
        "use the current key";
    UnsupportedKey "unsupported-key" Warning
        "The key belongs to another program or another kind of file, and does nothing here. An example is `applyTo` in a skill."
        "use Copilot's key for it, or remove it";
    NameMismatch "name-mismatch" Warning
        "A skill's `name` differs from its folder's name. Copilot CLI uses `name`, VS Code uses the folder's name, and jumpseat accepts both. A prompt whose `name` differs from its file name gets a note."
        "make the two names equal, or remove `name`";
    AgentDescriptionMissing "agent-description-missing" Error
        "The agent has no `description`, so jumpseat and Copilot CLI skip it."
        "add `description:` to its header";
    SkillDescriptionMissing "skill-description-missing" Warning
        "The skill has no `description`, which is what the model chooses a skill by. VS Code does not offer such a skill to the model."
        "add `description:` saying what it does and when to use it";
    SkillDescriptionLength "skill-description-length" Warning
        "A skill's description is over 1024 characters. Copilot CLI rejects the skill, and VS Code cuts the text."
        "shorten it, and move the detail into the body";
    SkillNameInvalid "skill-name-invalid" Warning
        "The skill's name breaks the Agent Skills format: 1 to 64 characters from a-z, 0-9 and `-`, with no leading, trailing or double hyphen. Copilot CLI rejects longer or non-ASCII names."
        "rename the skill and its folder";
    ToolsUnreadable "tools-unreadable" Error
        "An agent's `tools`, `agents` or `hooks` key is misspelt, unreadable, or written twice with different values. jumpseat skips the agent, which would otherwise run without those restrictions."
        "write it as valid YAML, such as `tools: ['read', 'search']`";

    ApplyToUnreadable "apply-to-unreadable" Error
        "The `applyTo` key is misspelt or unreadable. jumpseat skips the file, rather than send it with every request."
        "write it in the header as `applyTo: '**/*.ts'`";
    ApplyToMissing "apply-to-missing" Note
        "The instruction file has no `applyTo`. jumpseat and Copilot CLI send it with every request. VS Code lists the file, but never attaches it."
        "add `applyTo: '**'` if it should always apply";
    GlobInvalid "glob-invalid" Error
        "A pattern is not a valid glob, and matches nothing."
        "close each `{` and `[`; to match a literal `[`, write `[[]`";
    GlobNeverMatches "glob-never-matches" Warning
        "A pattern is a valid glob, but cannot match the files that it seems to mean. For example, `src/` names a folder, and patterns match only files."
        "rewrite the pattern";
    GlobEnginesDiffer "glob-engines-differ" Warning
        "Copilot CLI and VS Code read this `applyTo` differently. Examples are a YAML list, nested braces, and a leading `./` or `!`."
        "use one comma-separated string of plain globs";
    GlobMatchesNothing "glob-matches-nothing" Note
        "No file in the repository matches any of this instruction file's patterns."
        "correct the pattern, unless such files are still to come";

    LinkBroken "link-broken" Warning
        "A link or `#file:` names a local file that does not exist. Paths are relative to the file that contains them."
        "correct the path, or remove the link";
    LinkLimit "link-limit" Note
        "A prompt's links go over 5 levels deep, number over 2,000, or add more bytes than `budgets.references`. Files past the limit are not added to the prompt. `@path` imports have limits too: 8 levels and 200 imports."
        "link to fewer or smaller files, or set `referenceDepth` or `budgets.references` in jumpseat.json";
    LinkSecret "link-secret" Warning
        "An `@path` import or a prompt's link names a file that may hold secrets, so jumpseat does not send that file to the model. Another client may. This covers `.env` and key files, files that a permission rule denies, and git-ignored files other than Markdown."
        "put the name in backticks if it is only mentioned, or name an example file such as `.env.example`";
    AgentUnknown "agent-unknown" Warning
        "A handoff, an agent's `agents` list or a prompt's `agent` key names an agent that the project does not have."
        "use an agent's file name or its `name`";
    AgentUnreachable "agent-unreachable" Warning
        "Neither the user nor the model may start the agent, and no other agent, handoff or prompt names it."
        "remove `user-invocable: false` or `disable-model-invocation: true`, or list it in another agent's `agents`";
    PlaceholderInvalid "placeholder-invalid" Warning
        "A prompt has a placeholder such as `{input:name}` without its `$`, so it is sent as plain text."
        "put `$` before the `{`";
    HandoffInvalid "handoff-invalid" Warning
        "An entry in an agent's `handoffs` lacks `label`, `agent` or `prompt`, so VS Code shows no button for it. If it lacks `agent`, jumpseat does not offer it either."
        "write it as `- {label: Start, agent: builder, prompt: Build the plan.}`";
    ToolMisspelt "tool-misspelt" Warning
        "A name in `tools` looks like a typo for a built-in tool, so it enables no tool."
        "correct the name";

    HookFileInvalid "hook-file-invalid" Error
        "The hook file does not parse or has no `hooks` object, so none of its hooks run."
        "write it as {\"version\": 1, \"hooks\": {\"preToolUse\": [...]}}";
    HookEntryInvalid "hook-entry-invalid" Error
        "One hook entry is malformed and does not run. The others in its file do."
        "write it as {\"type\": \"command\", \"bash\": \"./script.sh\"}";
    HookEventUnknown "hook-event-unknown" Error
        "No Copilot client has an event of this name, so the hooks under it never run. In Claude Code's files this is only a note, unless the name looks like a typo."
        "use an event that `jumpseat hook run --help` lists";
    HookUnsupported "hook-unsupported" Warning
        "The hook runs in a Copilot client but not in OpenCode: its event, type or location is not supported."
        "use a command hook on a supported event, in .github/hooks/";
    HookMatcherInvalid "hook-matcher-invalid" Error
        "The `matcher` is not a JavaScript regular expression, so the hook does not run."
        "write it as tool names joined by `|`, or as a valid expression";
    HookMatcherDead "hook-matcher-dead" Warning
        "The hook's `matcher`, or one alternative in it, cannot match any tool. A matcher is a regular expression for a tool's whole name. It never sees the arguments, so `Bash(git *)` matches nothing."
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
        "The same command is listed under both spellings of an event, such as `preToolUse` and `PreToolUse`. jumpseat runs it once, but Copilot CLI runs it twice."
        "remove one of them";
    HookDecisionUnknown "hook-decision-unknown" Warning
        "The hook prints a `permissionDecision` that Copilot does not know, such as `denied`. Copilot then lets the tool call run."
        "print `allow`, `deny` or `ask`, in lower case";
    HookScriptMissing "hook-script-missing" Error
        "The hook's script or program does not exist. A `preToolUse` hook then denies every tool call that it matches."
        "correct the path; it is relative to the project root, or to the entry's `cwd`";
    HookUntrusted "hook-untrusted" Error
        "A personal hook could run the code of a project that is not trusted, so it does not start. A guard then denies every tool call that it matches."
        "run `jumpseat trust`";
    HookCwdMissing "hook-cwd-missing" Error
        "The hook's `cwd` folder does not exist. A `preToolUse` hook then denies every tool call that it matches."
        "give a folder's path from the project root; `~` is not expanded";
    HookJsonNotStrict "hook-json-not-strict" Warning
        "jumpseat loads this hook file, but Copilot CLI silently drops all or part of it. Typical causes are a comment or a trailing comma."
        "write strict JSON in UTF-8 with no BOM, comments or trailing commas";
    HookNoUnixCommand "hook-no-unix-command" Warning
        "The hook has no command for the operating system that jumpseat runs on. An example is a hook with only `powershell`, on Linux. Despite its name, this code is also used on Windows. jumpseat skips the hook. If it is a `preToolUse` hook, Copilot CLI denies every tool call."
        "add a `bash` command, or for Windows a `powershell` command";
    HookSingleRuntime "hook-single-runtime" Note
        "The hook's script expects input that Copilot CLI does not send it, such as `tool_name` where Copilot CLI sends `toolName`. The hook works in OpenCode, because jumpseat adapts the input."
        "make the script accept each client's input, as docs/hook-tests.md shows";
    HookCannotDeny "hook-cannot-deny" Warning
        "The hook is meant to deny tool calls, but expects input that neither Copilot CLI nor VS Code sends it. It denies nothing in those clients. It works in OpenCode, because jumpseat adapts the input."
        "read the input as docs/hook-tests.md shows, and verify it with `jumpseat hook test --as all`";
    HookNotExecutable "hook-not-executable" Warning
        "The hook's script has no execute bit, so VS Code and Claude Code cannot start it on Linux and macOS. This is only a note if the hook is not one that can deny tool calls."
        "run `git update-index --chmod=+x` and `chmod +x` on it, or name its interpreter, as in `bash script.sh`";
    HookNamesUnknown "hook-names-unknown" Note
        "This hook can deny tool calls and checks the tool's name, but jumpseat cannot tell which client's tool names it expects. jumpseat sends it Copilot CLI's names."
        "verify it with a case for `jumpseat hook test`; if it needs VS Code's names, set `toolNames` in jumpseat.json";
    HookFailed "hook-failed" Warning
        "Reported by `hook run`: a hook failed, timed out, or its output was ignored."
        "read the hook's output, and correct its command or script";
    HookLost "hook-lost" Warning
        "Reported by `hook run --as` and `hook test --as`: the hook does not work in that client. The client does not load the hook, sends input that the hook does not expect, or ignores the hook's output."
        "write the hook as docs/hook-tests.md shows for every client";
    HookTestInvalid "hook-test-invalid" Error
        "A file of cases for `hook test` does not parse or has no cases, or a case has an unknown key, tool or event."
        "write a list of cases, each with `name`, `tool`, `args` and `expect`";

    McpInvalid "mcp-invalid" Error
        "An MCP file does not parse, or one server's entry is malformed. A malformed entry stops only that server from starting."
        "give each server a `command` with `args`, or a `url`";
    McpUnsupported "mcp-unsupported" Warning
        "The MCP server needs something that OpenCode lacks, such as WebSocket transport or a sandbox, so it does not start there. A server with `headersHelper` does start, but without the headers from that command."
        "use a server that runs over stdio or streamable HTTP";
    McpJsonNotStrict "mcp-json-not-strict" Warning
        "jumpseat loads this MCP file, but Copilot CLI silently drops it."
        "write strict JSON in UTF-8 with no BOM, comments or trailing commas";
    McpUnknown "mcp-unknown" Warning
        "An agent lists an MCP server by name, and no file of the project defines it."
        "define the server in the agent or in .mcp.json, and name its tools under `tools`";
    McpSecret "mcp-secret" Warning
        "A token or password is written in an MCP server's entry, where everyone with the repository can read it."
        "replace it with `${NAME}`, or with `${input:name}` in .vscode/mcp.json, and revoke the old one";
    PluginMissing "plugin-missing" Warning
        "A Copilot plugin is enabled or listed in a marketplace, but all or part of it is missing from disk. jumpseat does not install plugins."
        "install it with Copilot CLI";
    AlwaysOnOverBudget "always-on-over-budget" Note
        "The instructions that go with every request exceed the size limit `budgets.always`. For each file that does not fit, the model gets only the file's name."
        "give them a narrower `applyTo`, or raise `budgets.always` in jumpseat.json";
    SettingsInvalid "settings-invalid" Error
        "A settings file or the list of trusted projects does not parse, or has a key that is unknown or of the wrong type. jumpseat ignores the invalid part."
        "correct it; docs/settings.md lists the keys";
    ConfigMissing "config-missing" Warning
        "Reported at run time: OPENCODE_SYSTEM_PROMPT_CONFIG names a file that does not exist."
        "correct or unset OPENCODE_SYSTEM_PROMPT_CONFIG";
    ConfigUnreadable "config-unreadable" Error
        "system-prompts.json cannot be read, so no system-prompt rule applies."
        "make it a readable, regular file";
    ConfigMalformed "config-malformed" Error
        "system-prompts.json is not strict JSON, repeats a key, or has a top-level key of the wrong type."
        "write strict JSON, with no comments, trailing commas or repeated keys";
    RuleInvalid "rule-invalid" Error
        "A system-prompt rule is invalid and does not apply. The others do."
        "give it a `mode`, one of `prompt` and `promptFile`, and only known keys in `match`";
    RuleDropsContext "rule-drops-context" Warning
        "A system-prompt rule in `replace` mode also removes AGENTS.md, the working directory and OpenCode's list of skills from the prompt, unless its `preserveDynamic` is `true`. This is a warning if that key is missing, and a note if it is `false`."
        "add `\"preserveDynamic\": true`, or `false` if you mean it";
    DefaultInvalid "default-invalid" Error
        "The `default` system-prompt rule is invalid and does not apply."
        "give it a `mode`, and one of `prompt` and `promptFile`";
    PromptfileError "promptfile-error" Error
        "A system-prompt rule's `promptFile` cannot be read, so the rule does not apply."
        "correct the path; it is absolute, or relative to the folder of system-prompts.json";
    DefaultPromptfileError "default-promptfile-error" Error
        "The `default` system-prompt rule's `promptFile` cannot be read, so the rule does not apply."
        "correct the path; it is absolute, or relative to the folder of system-prompts.json";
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
