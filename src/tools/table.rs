//! The one table of tool names and arguments: Copilot CLI, VS Code, Claude, and OpenCode 1 and 2.

use super::Host;
use super::tool::Ability::{
    Ask, Delegate, Edit, Fetch, Read, Search, Shell, Skills, Todo, WebSearch,
};
use super::tool::{Ability, Arg, PerHost, Tool};
use crate::sys::{SYSTEM, System};

const fn both(name: &'static str) -> PerHost {
    PerHost { v1: name, v2: name }
}

const fn arg(copilot: &'static str, opencode: PerHost, aliases: &'static [&'static str]) -> Arg {
    Arg {
        copilot,
        opencode,
        aliases,
        is_path: false,
        is_file_text: false,
    }
}

const fn file_text(
    copilot: &'static str,
    opencode: &'static str,
    aliases: &'static [&'static str],
) -> Arg {
    Arg {
        is_file_text: true,
        ..arg(copilot, both(opencode), aliases)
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
        PerHost {
            v1: "filePath",
            v2: "path",
        },
        &["filePath", "file_path"],
    )
};
const FOLDER: Arg = Arg {
    is_path: true,
    ..arg("paths", both("path"), &["path"])
};
const PATTERN: Arg = arg("pattern", both("pattern"), &["query"]);
pub const PATCH_TEXT: Arg = arg("input", both("patchText"), &["input", "patch"]);

/// Copilot's name for its shell tool on Windows.
pub const POWERSHELL: &str = "powershell";

pub static SHELL: Tool = Tool {
    vscode: &["run_in_terminal", "runTerminalCommand", "runInTerminal"],
    args: &[arg("command", both("command"), &[])],
    other: if matches!(SYSTEM, System::Windows) {
        &[POWERSHELL]
    } else {
        &[]
    },
    host_args: &["workdir", "timeout"],
    ..tool(
        "bash",
        "Bash",
        PerHost {
            v1: "bash",
            v2: "shell",
        },
        Shell,
    )
};
pub static VIEW: Tool = Tool {
    vscode: &["read_file", "readFile"],
    args: &[FILE],
    host_args: &["offset", "limit"],
    ..tool("view", "Read", both("read"), Read)
};
pub static CREATE: Tool = Tool {
    vscode: &["create_file", "createFile"],
    args: &[FILE, file_text("file_text", "content", &["content"])],
    ..tool("create", "Write", both("write"), Edit)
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
        file_text("old_str", "oldString", &["oldString", "old_string"]),
        file_text("new_str", "newString", &["newString", "new_string"]),
    ],
    host_args: &["replaceAll"],
    ..tool("edit", "Edit", both("edit"), Edit)
};
pub static PATCH: Tool = Tool {
    args: &[PATCH_TEXT],
    ..tool(
        "apply_patch",
        "Edit",
        PerHost {
            v1: "apply_patch",
            v2: "patch",
        },
        Edit,
    )
};
pub static TASK: Tool = Tool {
    vscode: &["runSubagent"],
    other: &["Task"],
    args: &[
        arg(
            "agent_type",
            PerHost {
                v1: "subagent_type",
                v2: "agent",
            },
            &["agentName", "subagent_type"],
        ),
        arg("prompt", both("prompt"), &[]),
        arg("description", both("description"), &[]),
    ],
    ..tool(
        "task",
        "Agent",
        PerHost {
            v1: "task",
            v2: "subagent",
        },
        Delegate,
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
        ..tool("grep", "Grep", both("grep"), Search)
    },
    &Tool {
        vscode: &["file_search", "fileSearch"],
        args: &[PATTERN, FOLDER],
        ..tool("glob", "Glob", both("glob"), Search)
    },
    &Tool {
        vscode: &["fetch_webpage"],
        args: &[arg("url", both("url"), &[])],
        host_args: &["format", "timeout"],
        ..tool("web_fetch", "WebFetch", both("webfetch"), Fetch)
    },
    &tool("web_search", "WebSearch", both("websearch"), WebSearch),
    &Tool {
        vscode: &["manage_todo_list"],
        ..tool("update_todo", "TodoWrite", both("todowrite"), Todo)
    },
    &Tool {
        vscode: &["askQuestions"],
        ..tool("ask_user", "AskUserQuestion", both("question"), Ask)
    },
    &Tool {
        other: &["Skill"],
        args: &[arg(
            "skill",
            PerHost {
                v1: "name",
                v2: "id",
            },
            &[],
        )],
        ..tool("skill", "skill", both("skill"), Skills)
    },
    &Tool {
        other: &["Skill"],
        args: &[arg("skill", both("name"), &[])],
        ..tool("skill", "skill", both("copilot_skill"), Skills)
    },
    &tool(
        "copilot_agent",
        "copilot_agent",
        both("copilot_agent"),
        Skills,
    ),
    &tool(
        "copilot_prompt",
        "copilot_prompt",
        both("copilot_prompt"),
        Skills,
    ),
    &tool(
        "copilot_inspect",
        "copilot_inspect",
        both("copilot_inspect"),
        Skills,
    ),
    &tool("lsp", "lsp", PerHost { v1: "lsp", v2: "" }, Search),
];

impl Tool {
    /// Whether the tool that any client calls `name` has `ability`.
    pub fn has_ability(name: &str, ability: Ability) -> bool {
        Self::named(name).is_some_and(|tool| tool.ability == ability)
    }

    /// By its name in any vocabulary.
    pub fn named(name: &str) -> Option<&'static Self> {
        TOOLS
            .iter()
            .copied()
            .find(|tool| tool.names().any(|known| known == name))
    }
}

/// The tools that reach MCP servers' resources. Each takes a `server`.
pub fn resource_tools(host: Host) -> &'static [&'static str] {
    match host {
        Host::Opencode1 => &[
            "list_mcp_resources",
            "list_mcp_resource_templates",
            "read_mcp_resource",
        ],
        Host::Opencode2 => &["opencode_list_mcp_resources", "opencode_read_mcp_resource"],
    }
}

/// VS Code's name for its memory tool, and ours.
pub const MEMORY: &str = "memory";

/// Copilot's name for OpenCode's subagent `general`.
pub const GENERAL_PURPOSE: &str = "general-purpose";
pub const GENERAL: &str = "general";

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

/// Names that an agent's `tools` may hold, all of which grant the same.
pub struct Synonyms {
    pub abilities: &'static [Ability],
    pub names: &'static [&'static str],
}

/// The names in an agent's `tools`, besides those above, by what their author means to grant.
pub const GRANTS: &[Synonyms] = &[
    Synonyms {
        abilities: &[Read, Skills],
        names: &[
            "read",
            "view",
            "readFile",
            "read_file",
            "NotebookRead",
            "viewImage",
        ],
    },
    Synonyms {
        abilities: &[Read, Search, Skills],
        names: &[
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
    },
    Synonyms {
        abilities: &[Edit],
        names: &[
            "edit",
            "editNotebook",
            "NotebookEdit",
            "edit_notebook_file",
            "rename",
            "write_file",
        ],
    },
    Synonyms {
        abilities: &[Shell],
        names: &[
            "execute",
            "terminal",
            "terminalCommand",
            "runCommands",
            "runInTerminal2",
            "powershell",
            "createAndRunTask",
        ],
    },
    Synonyms {
        abilities: &[Fetch, WebSearch],
        names: &["web"],
    },
    Synonyms {
        abilities: &[Fetch],
        names: &["fetch"],
    },
    Synonyms {
        abilities: &[Delegate],
        names: &["agent", "custom-agent"],
    },
    Synonyms {
        abilities: &[Todo],
        names: &["todo", "todos"],
    },
    Synonyms {
        abilities: &[Ask],
        names: &["vscode"],
    },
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

/// Built-in Copilot tools that OpenCode has nothing like. Running a project's tasks or tests is
/// narrower than a shell, so those grant none.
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
