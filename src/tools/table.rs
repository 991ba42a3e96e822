//! The one table of tool names and arguments: Copilot CLI, VS Code, Claude, and OpenCode 1 and 2.

use super::Host;

/// What an agent's `tools` can grant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ability {
    Read,
    Search,
    Edit,
    Shell,
    Fetch,
    WebSearch,
    Delegate,
    Todo,
    Ask,
    Skills,
}

#[derive(Debug)]
pub struct Tool {
    /// Copilot CLI's name under a camelCase event.
    pub copilot: &'static str,
    /// Copilot CLI's name under a PascalCase event, which is Claude's.
    pub pascal: &'static str,
    /// The current name first.
    pub vscode: &'static [&'static str],
    /// Further names that a matcher or a person may use.
    pub other: &'static [&'static str],
    pub opencode: PerHost,
    pub ability: Ability,
    pub args: &'static [Arg],
    /// Arguments that only OpenCode has. They pass through.
    pub host_args: &'static [&'static str],
}

#[derive(Debug)]
pub struct Arg {
    pub copilot: &'static str,
    pub opencode: PerHost,
    /// VS Code's and Claude's keys.
    pub aliases: &'static [&'static str],
    pub is_path: bool,
}

/// A name in OpenCode 1 and in OpenCode 2. Empty where that version has none.
#[derive(Clone, Copy, Debug)]
pub struct PerHost(pub &'static str, pub &'static str);

impl PerHost {
    pub fn on(self, host: Host) -> &'static str {
        match host {
            Host::Opencode1 => self.0,
            Host::Opencode2 => self.1,
        }
    }
}

const fn both(name: &'static str) -> PerHost {
    PerHost(name, name)
}

const fn arg(copilot: &'static str, opencode: PerHost, aliases: &'static [&'static str]) -> Arg {
    Arg {
        copilot,
        opencode,
        aliases,
        is_path: false,
    }
}

const fn tool(
    copilot: &'static str,
    pascal: &'static str,
    opencode: PerHost,
    ability: Ability,
) -> Tool {
    Tool {
        copilot,
        pascal,
        opencode,
        ability,
        vscode: &[],
        other: &[],
        args: &[],
        host_args: &[],
    }
}

pub const FILE: Arg = Arg {
    is_path: true,
    ..arg(
        "path",
        PerHost("filePath", "path"),
        &["filePath", "file_path"],
    )
};
const FOLDER: Arg = Arg {
    is_path: true,
    ..arg("paths", both("path"), &["path"])
};
const PATTERN: Arg = arg("pattern", both("pattern"), &["query"]);

pub static SHELL: Tool = Tool {
    vscode: &["run_in_terminal", "runTerminalCommand", "runInTerminal"],
    args: &[arg("command", both("command"), &[])],
    host_args: &["workdir", "timeout"],
    ..tool("bash", "Bash", PerHost("bash", "shell"), Ability::Shell)
};
pub static VIEW: Tool = Tool {
    vscode: &["read_file", "readFile"],
    args: &[FILE],
    host_args: &["offset", "limit"],
    ..tool("view", "Read", both("read"), Ability::Read)
};
pub static CREATE: Tool = Tool {
    vscode: &["create_file", "createFile"],
    args: &[FILE, arg("file_text", both("content"), &["content"])],
    ..tool("create", "Write", both("write"), Ability::Edit)
};
pub static EDIT: Tool = Tool {
    vscode: &[
        "replace_string_in_file",
        "editFiles",
        "insert_edit_into_file",
        "multi_replace_string_in_file",
        "edit_file",
    ],
    other: &["MultiEdit"],
    args: &[
        FILE,
        arg("old_str", both("oldString"), &["oldString", "old_string"]),
        arg("new_str", both("newString"), &["newString", "new_string"]),
    ],
    host_args: &["replaceAll"],
    ..tool("edit", "Edit", both("edit"), Ability::Edit)
};
pub static PATCH: Tool = Tool {
    args: &[arg("input", both("patchText"), &["patch"])],
    ..tool(
        "apply_patch",
        "Edit",
        PerHost("apply_patch", "patch"),
        Ability::Edit,
    )
};
pub static TASK: Tool = Tool {
    vscode: &["runSubagent"],
    other: &["Task"],
    args: &[
        arg(
            "agent_type",
            PerHost("subagent_type", "agent"),
            &["subagent_type", "agentName"],
        ),
        arg("prompt", both("prompt"), &[]),
        arg("description", both("description"), &[]),
    ],
    ..tool(
        "task",
        "Agent",
        PerHost("task", "subagent"),
        Ability::Delegate,
    )
};

pub static TOOLS: &[&Tool] = &[
    &SHELL,
    &VIEW,
    &CREATE,
    &EDIT,
    &PATCH,
    &TASK,
    &Tool {
        vscode: &["grep_search", "textSearch"],
        other: &["rg"],
        args: &[
            PATTERN,
            FOLDER,
            arg("glob", both("include"), &["includePattern"]),
        ],
        ..tool("grep", "Grep", both("grep"), Ability::Search)
    },
    &Tool {
        vscode: &["file_search", "fileSearch"],
        args: &[PATTERN, FOLDER],
        ..tool("glob", "Glob", both("glob"), Ability::Search)
    },
    &Tool {
        vscode: &["fetch_webpage"],
        args: &[arg("url", both("url"), &[])],
        host_args: &["format", "timeout"],
        ..tool("web_fetch", "WebFetch", both("webfetch"), Ability::Fetch)
    },
    &tool(
        "web_search",
        "WebSearch",
        both("websearch"),
        Ability::WebSearch,
    ),
    &Tool {
        vscode: &["manage_todo_list"],
        ..tool(
            "update_todo",
            "TodoWrite",
            PerHost("todowrite", ""),
            Ability::Todo,
        )
    },
    &Tool {
        vscode: &["askQuestions"],
        ..tool(
            "ask_user",
            "AskUserQuestion",
            both("question"),
            Ability::Ask,
        )
    },
    &Tool {
        other: &["Skill"],
        args: &[arg("skill", PerHost("name", "id"), &[])],
        ..tool("skill", "skill", both("skill"), Ability::Skills)
    },
    &Tool {
        other: &["Skill"],
        args: &[arg("skill", both("name"), &[])],
        ..tool("skill", "skill", both("copilot_skill"), Ability::Skills)
    },
    &tool(
        "copilot_agent",
        "copilot_agent",
        both("copilot_agent"),
        Ability::Skills,
    ),
    &tool(
        "copilot_prompt",
        "copilot_prompt",
        both("copilot_prompt"),
        Ability::Skills,
    ),
    &tool(
        "copilot_inspect",
        "copilot_inspect",
        both("copilot_inspect"),
        Ability::Skills,
    ),
    &tool("lsp", "lsp", PerHost("lsp", ""), Ability::Search),
];

/// Copilot's and VS Code's arguments that do not change what a call does, so they can be dropped.
pub const INERT_ARGS: &[&str] = &[
    "description",
    "explanation",
    "goal",
    "name",
    "mode",
    "initial_wait",
    "shellId",
    "forceReadLargeFiles",
    "output_mode",
];

use Ability::{Ask, Delegate, Edit, Fetch, Read, Search, Shell, Skills, Todo, WebSearch};

/// The names in an agent's `tools`, besides those above, by what their author means to grant.
pub const GRANTS: &[(&[Ability], &[&str])] = &[
    (
        &[Read, Skills],
        &[
            "read",
            "view",
            "readFile",
            "read_file",
            "NotebookRead",
            "viewImage",
        ],
    ),
    (
        &[Read, Search, Skills],
        &[
            "search",
            "codebase",
            "semantic_search",
            "usages",
            "list_code_usages",
            "listDirectory",
            "list_dir",
            "findTestFiles",
            "test_search",
        ],
    ),
    (
        &[Edit],
        &[
            "edit",
            "editNotebook",
            "NotebookEdit",
            "edit_notebook_file",
            "rename",
            "write_file",
        ],
    ),
    (
        &[Shell],
        &[
            "execute",
            "terminal",
            "terminalCommand",
            "runCommands",
            "runInTerminal2",
            "powershell",
            "createAndRunTask",
        ],
    ),
    (&[Fetch, WebSearch], &["web"]),
    (&[Fetch], &["fetch"]),
    (&[Delegate], &["agent", "custom-agent"]),
    (&[Todo], &["todo", "todos"]),
    (&[Ask], &["vscode"]),
];

/// Copilot's sets, whose members are written `set/tool`.
pub const SETS: &[&str] = &[
    "read",
    "edit",
    "search",
    "execute",
    "web",
    "agent",
    "todo",
    "vscode",
    "browser",
    "runCommands",
    "runTasks",
    "runNotebooks",
    "new",
];

/// Built-in Copilot tools that OpenCode has nothing like. Running a project's tasks or tests is narrower than
/// a shell, so those grant none.
pub const NO_COUNTERPART: &[&str] = &[
    "activePullRequest",
    "awaitTerminal",
    "browser",
    "changes",
    "copilotCodingAgent",
    "createDirectory",
    "create_directory",
    "extensions",
    "get_changed_files",
    "get_errors",
    "getNotebookSummary",
    "getProjectSetupInfo",
    "getTaskOutput",
    "getTerminalOutput",
    "get_terminal_output",
    "githubRepo",
    "installExtension",
    "killTerminal",
    "memory",
    "new",
    "newWorkspace",
    "openPullRequest",
    "openSimpleBrowser",
    "problems",
    "readCellOutput",
    "readNotebookCellOutput",
    "renderMermaidDiagram",
    "runCommand",
    "runNotebookCell",
    "runNotebooks",
    "runTask",
    "runTasks",
    "runTests",
    "searchResults",
    "sql",
    "terminalLastCommand",
    "terminalSelection",
    "testFailure",
    "think",
    "updateUserPreferences",
    "vscodeAPI",
];
