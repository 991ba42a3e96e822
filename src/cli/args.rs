//! The command line. Completions and man pages are generated from these definitions.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::diagnostic::Client;
use crate::hooks::DecisionKind;
use crate::inspect::Section;
use crate::opencode::install::PluginPart;
use crate::tools::Host;

macro_rules! examples {
    ($($line:literal),+) => { concat!("Examples:", $("\n  ", $line),+) };
}

/// Makes GitHub Copilot's instructions, prompts, skills, agents and hooks work in OpenCode.
///
/// A request is one JSON object on stdin; arguments fill the same fields. The response is JSON, or text on a terminal.
#[derive(Parser)]
#[command(name = "jumpseat", version, max_term_width = 100, after_help = examples!("jumpseat install", "jumpseat inspect", "jumpseat check"))]
pub struct Cli {
    #[command(flatten)]
    pub global: Global,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// Start in this directory
    #[arg(short = 'C', long = "cwd", value_name = "DIR", global = true, value_hint = clap::ValueHint::DirPath)]
    pub cwd: Option<PathBuf>,
    /// How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`
    #[arg(long, global = true)]
    pub format: Option<Format>,
    /// Do not read a request from stdin
    #[arg(short = 'n', long, global = true)]
    pub no_stdin: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Json,
    Text,
    Github,
    Sarif,
    Junit,
    Markdown,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Show the problems in Copilot's files, and what was loaded
    #[command(after_help = examples!("jumpseat inspect", "jumpseat inspect agents", "jumpseat inspect --format json | jq .agents"))]
    Inspect(Inspect),
    /// Show the instructions that apply to some paths
    #[command(after_help = examples!("jumpseat instructions-for src/api/user.ts --explain"))]
    InstructionsFor(InstructionsFor),
    /// List prompts, or fill one in
    #[command(subcommand, after_help = examples!("jumpseat prompt list", "jumpseat prompt resolve fix-ticket TICKET=T1"))]
    Prompt(Prompt),
    /// List skills, or show one as the model gets it
    #[command(subcommand, after_help = examples!("jumpseat skill list", "jumpseat skill show migrations"))]
    Skill(Skill),
    /// List agents, or show one with its tools
    #[command(subcommand, after_help = examples!("jumpseat agent list", "jumpseat agent show planner"))]
    Agent(Agent),
    /// List hooks, run an event's, or test them
    #[command(subcommand, after_help = examples!("jumpseat hook list", "jumpseat hook run sessionStart", "jumpseat hook test"))]
    Hook(Hook),
    /// List the MCP servers in Copilot's files, and store their secrets
    #[command(subcommand, after_help = examples!("jumpseat mcp list", "jumpseat mcp set-input api-key"))]
    Mcp(Mcp),
    /// Try the per-model system-prompt rules
    #[command(subcommand, after_help = examples!("jumpseat sysprompt transform --model anthropic/claude-sonnet-4-5"))]
    Sysprompt(Sysprompt),
    /// What the OpenCode plugin asks
    #[command(subcommand, hide = true, after_help = examples!("jumpseat opencode plugin"))]
    Opencode(Opencode),
    /// Find Copilot config that silently does nothing
    #[command(after_help = examples!("jumpseat check", "jumpseat check --fix", "jumpseat check --strict --format github", "jumpseat check --explain glob-never-matches"))]
    Check(Check),
    /// Show what the work tree lets run or allows, and a git revision did not
    #[command(after_help = examples!("jumpseat diff origin/main", "jumpseat diff HEAD --fail-on runs --format markdown"))]
    Diff(Diff),
    /// Show what the config adds to each request to the model
    #[command(after_help = examples!("jumpseat cost", "jumpseat cost src/api/user.ts", "jumpseat cost --max 8000 --model ollama/qwen3"))]
    Cost(Cost),
    /// Show what filled a session's last request to the model
    #[command(after_help = examples!("jumpseat context", "jumpseat context --format json | jq .items"))]
    Context(Context),
    /// Add the plugin to OpenCode
    #[command(after_help = examples!("jumpseat install", "jumpseat install --project"))]
    Install(Install),
    /// Remove the plugin from OpenCode
    #[command(after_help = examples!("jumpseat uninstall", "jumpseat uninstall --project"))]
    Uninstall(Uninstall),
    /// Approve a project's hooks and MCP servers as they are on disk
    #[command(after_help = examples!("jumpseat trust --diff", "jumpseat trust", "jumpseat trust --revoke ~/src/fork", "jumpseat trust --list"))]
    Trust(Trust),
    /// Show what the hooks decided in a session
    #[command(after_help = examples!("jumpseat log", "jumpseat log --denied --format json | jq .runs", "jumpseat log --list"))]
    Log(Log),
    /// Find out why nothing is happening in OpenCode
    #[command(after_help = examples!("jumpseat doctor"))]
    Doctor,
    /// Print a shell's completion script
    #[command(after_help = examples!("source <(jumpseat completions bash)"))]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Inspect {
    /// As text, list all of this kind
    pub kind: Option<Section>,
    /// As text, list everything
    #[arg(long, conflicts_with = "kind")]
    pub all: bool,
}

#[derive(Args)]
pub struct InstructionsFor {
    /// Files, which need not exist
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    pub paths: Vec<String>,
    /// Show the pattern that matched, and why each other file did not; as text, without the bodies
    #[arg(long)]
    pub explain: bool,
}

#[derive(Subcommand)]
pub enum Prompt {
    /// List the prompts
    #[command(after_help = examples!("jumpseat prompt list"))]
    List,
    /// Fill in a prompt's placeholders and inline its links
    #[command(after_help = examples!("jumpseat prompt resolve fix-ticket TICKET=T1 --format text", "echo '{\"args\": {\"TICKET\": \"T1\"}}' | jumpseat prompt resolve fix-ticket"))]
    Resolve(Resolve),
}

#[derive(Args)]
pub struct Resolve {
    /// The prompt's file name without .prompt.md, or its `name`
    pub name: Option<String>,
    /// NAME=VALUE for a placeholder, or any other text
    #[arg(value_name = "ARG")]
    pub args: Vec<String>,
    /// The file for ${file} and its relatives
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath)]
    pub file: Option<String>,
}

#[derive(Args)]
pub struct Named {
    /// Its file or folder name, or its `name`
    pub name: Option<String>,
}

#[derive(Subcommand)]
pub enum Skill {
    /// List the skills
    #[command(after_help = examples!("jumpseat skill list"))]
    List,
    /// Show a skill as the model gets it
    #[command(after_help = examples!("jumpseat skill show migrations"))]
    Show(Named),
}

#[derive(Subcommand)]
pub enum Agent {
    /// List the agents
    #[command(after_help = examples!("jumpseat agent list"))]
    List,
    /// Show an agent, and the OpenCode tools that it ends up with
    #[command(after_help = examples!("jumpseat agent show planner"))]
    Show(Named),
}

#[derive(Subcommand)]
pub enum Mcp {
    /// List the servers, and why any does not start. None is started, and no secret is shown
    #[command(after_help = examples!("jumpseat mcp list"))]
    List,
    /// Store the value of a server's input, from a hidden prompt or stdin
    #[command(after_help = examples!("jumpseat mcp set-input api-key", "gh auth token | jumpseat mcp set-input --user github-token", "jumpseat mcp set-input --remove api-key"))]
    SetInput(SetInput),
}

#[derive(Args)]
pub struct SetInput {
    /// The input's id, as the server's file has it
    pub id: String,
    /// For your own servers and plugins', and not this project's
    #[arg(long)]
    pub user: bool,
    /// Remove the stored value
    #[arg(long)]
    pub remove: bool,
}

#[derive(Subcommand)]
pub enum Hook {
    /// List the hooks, in the order that they run
    #[command(after_help = examples!("jumpseat hook list"))]
    List,
    /// Run an event's hooks, whether or not the project is trusted
    #[command(after_help = examples!(
        "jumpseat hook run preToolUse --tool bash --arg command='git push --force' --expect deny",
        "jumpseat hook run sessionStart --dry-run",
        "jumpseat hook run preToolUse --tool create --arg path=.env --as all",
        "jumpseat hook run postToolUse < payload.json"
    ))]
    Run(HookRun),
    /// Run the cases in .github/hooks/**/*.test.yaml against the project's hooks
    #[command(after_help = concat!(
        "A file is a list of cases:\n",
        "  - name: no force push\n",
        "    tool: bash\n",
        "    args: {command: git push --force}\n",
        "    expect: deny\n\n",
        examples!("jumpseat hook test", "jumpseat hook test --as all --format github")
    ))]
    Test(HookTest),
}

#[derive(Args)]
pub struct HookTest {
    /// Only these files of cases
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub files: Vec<String>,
    #[command(flatten)]
    pub clients: Clients,
}

#[derive(Args)]
pub struct Clients {
    /// Load the hooks, build their input and read their answers as this client does
    #[arg(long = "as", value_name = "CLIENT", default_value = "opencode")]
    chosen: ClientChoice,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ClientChoice {
    Opencode,
    CopilotCli,
    Vscode,
    /// From Claude Code's documentation, and not from runs
    ClaudeCode,
    /// opencode, copilot-cli and vscode
    All,
}

impl Clients {
    pub fn list(&self) -> &'static [Client] {
        self.chosen.clients()
    }
}

impl ClientChoice {
    pub fn clients(self) -> &'static [Client] {
        match self {
            ClientChoice::Opencode => &[Client::Opencode],
            ClientChoice::CopilotCli => &[Client::CopilotCli],
            ClientChoice::Vscode => &[Client::Vscode],
            ClientChoice::ClaudeCode => &[Client::ClaudeCode],
            ClientChoice::All => &[Client::Opencode, Client::CopilotCli, Client::Vscode],
        }
    }
}

#[derive(Args)]
pub struct HookRun {
    /// sessionStart, userPromptSubmitted, preToolUse, postToolUse, postToolUseFailure, agentStop, subagentStart,
    /// subagentStop, preCompact, errorOccurred, sessionEnd, permissionRequest or notification
    pub event: String,
    /// The tool, by Copilot's name or OpenCode's
    #[arg(long, value_name = "NAME")]
    pub tool: Option<String>,
    /// An argument of the tool; for other events, a field such as `prompt`
    #[arg(long = "arg", value_name = "KEY=VALUE")]
    pub args: Vec<String>,
    /// Also run this agent's hooks
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
    /// Show each hook's command and stdin, and run nothing
    #[arg(long, conflicts_with = "expect")]
    pub dry_run: bool,
    /// Exit with 1 unless this is the decision
    #[arg(long, value_name = "DECISION")]
    pub expect: Option<DecisionKind>,
    #[command(flatten)]
    pub clients: Clients,
}

#[derive(Subcommand)]
pub enum Sysprompt {
    /// Apply the rules in system-prompts.json, and Copilot's always-on instructions, to a system prompt
    ///
    /// The first of these that exists is used: the file that OPENCODE_SYSTEM_PROMPT_CONFIG names, the project's
    /// .opencode/system-prompts.json, ~/.config/opencode/system-prompts.json, ~/.opencode/system-prompts.json.
    #[command(after_help = examples!("jumpseat sysprompt transform --model ollama/qwen3 --rules-only"))]
    Transform(Transform),
    /// Print the base prompt that OpenCode last sent, as a start for a `replace` rule
    #[command(after_help = examples!("jumpseat sysprompt base", "jumpseat sysprompt base --model ollama/qwen3 > .opencode/qwen3.md"))]
    Base(Base),
}

#[derive(Args)]
pub struct Base {
    /// The model that it was sent to; by default the latest
    #[arg(long, value_name = "PROVIDER/ID")]
    pub model: Option<String>,
}

#[derive(Args)]
pub struct Transform {
    /// The model to try, on a stand-in for OpenCode's prompt
    #[arg(long, value_name = "PROVIDER/ID")]
    pub model: Option<String>,
    /// The active agent; a Copilot agent's body is added
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
    /// Leave out Copilot's instructions
    #[arg(long)]
    pub rules_only: bool,
}

#[derive(Subcommand)]
pub enum Opencode {
    /// Print the plugin's code, which the installed loader runs
    #[command(after_help = examples!("jumpseat opencode plugin"))]
    Plugin {
        /// Which half of the plugin
        #[arg(default_value = "server")]
        part: PluginPart,
    },
    #[command(flatten)]
    Handler(Handler),
    #[command(external_subcommand)]
    Unknown(Vec<String>),
}

macro_rules! handler_example {
    ($name:literal, $input:literal) => {
        concat!(
            "Examples:\n  echo '{\"protocol\": 1, \"host\": \"opencode-2\", \"input\": ",
            $input,
            "}' |\n    jumpseat opencode ",
            $name
        )
    };
}

// The plugin makes one of these calls for each event of a session.
#[derive(Subcommand)]
pub enum Handler {
    /// Read a directory: the commands, agents and tools to register
    #[command(after_help = handler_example!("start", "{}"))]
    Start,
    /// A user's message: refresh, resolve a slash command, and run its hooks
    #[command(after_help = handler_example!("user-message", r#"{"text": "/fix-ticket T1"}"#))]
    UserMessage,
    /// A model request: its system prompt, path-specific instructions and hidden tools
    #[command(after_help = handler_example!("model-request", r#"{"steps": [{"paths": ["a.ts"]}]}"#))]
    ModelRequest,
    /// Before a tool call: the agent's limits, and preToolUse
    #[command(after_help = handler_example!("before-tool", r#"{"call": {"id": "1", "tool": "read"}}"#))]
    BeforeTool,
    /// After a tool call: postToolUse or postToolUseFailure
    #[command(after_help = handler_example!("after-tool", r#"{"call": {"id": "1", "tool": "read"}, "outcome": {"text": ""}}"#))]
    AfterTool,
    /// The end of a turn: agentStop or subagentStop
    #[command(after_help = handler_example!("stop", r#"{"response": "Done."}"#))]
    Stop,
    /// An error, or the end of a turn or a session
    #[command(after_help = handler_example!("event", r#"{"type": "end", "reason": "complete"}"#))]
    Event,
    /// A call of one of jumpseat's four tools
    #[command(after_help = handler_example!("own-tool", r#"{"tool": "copilot_skill"}"#))]
    OwnTool,
    /// One of jumpseat's slash commands, when it needs no model
    #[command(after_help = handler_example!("own-command", r#"{"text": "/copilot-inspect"}"#))]
    OwnCommand,
    /// The user's yes or no to a response's question
    #[command(after_help = handler_example!("answer", r#"{"id": "0", "isApproved": false}"#))]
    Answer,
}

#[derive(Args)]
pub struct Check {
    /// Report only on these files and folders
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    pub paths: Vec<String>,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// Also check your own files, outside the project
    #[arg(long)]
    pub user: bool,
    /// As text, show the notes too
    #[arg(long)]
    pub notes: bool,
    /// Fix what is mechanical, and report the rest
    #[arg(long, conflicts_with = "explain")]
    pub fix: bool,
    /// Print what --fix would do as a unified diff, and write nothing; exit with 1 if there is any
    #[arg(long, conflicts_with_all = ["fix", "explain"])]
    pub diff: bool,
    /// Report only the findings that are new since this git revision
    #[arg(long, value_name = "REV", conflicts_with_all = ["fix", "diff", "explain", "user"])]
    pub since: Option<String>,
    /// The clients that the team uses, with commas between; in place of `check.clients`
    #[arg(long = "as", value_name = "CLIENT", value_delimiter = ',')]
    pub clients: Vec<ClientChoice>,
    /// Also go by this shared policy, which has the form of jumpseat.json
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub config: Option<PathBuf>,
    /// Say what a code means, and check nothing
    #[arg(long, value_name = "CODE")]
    pub explain: Option<String>,
}

#[derive(Args)]
pub struct Diff {
    /// The revision to compare with
    #[arg(value_name = "REV")]
    pub revision: String,
    /// Exit with 1 in this case
    #[arg(long, value_name = "WHEN")]
    pub fail_on: Option<FailOn>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FailOn {
    /// Anything new would run
    Runs,
}

#[derive(Args)]
pub struct Cost {
    /// Also show what touching these files adds; they need not exist
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    pub paths: Vec<String>,
    /// Exit with 1 if every request costs more than this
    #[arg(long, value_name = "TOKENS")]
    pub max: Option<usize>,
    /// Go by the system-prompt rules for this model
    #[arg(long, value_name = "PROVIDER/ID")]
    pub model: Option<String>,
    /// The OpenCode version to count for
    #[arg(long)]
    pub host: Option<Host>,
}

#[derive(Args)]
pub struct Context {
    /// A session of any project; by default this project's latest
    #[arg(long, value_name = "ID")]
    pub session: Option<String>,
}

#[derive(Args)]
pub struct Install {
    /// Into this project's .opencode/, to commit; also trusts the project
    #[arg(long)]
    pub project: bool,
}

#[derive(Args)]
pub struct Uninstall {
    /// From this project's .opencode/
    #[arg(long)]
    pub project: bool,
}

#[derive(Args)]
pub struct Trust {
    /// The folder, with all below it; by default the current project
    #[arg(value_hint = clap::ValueHint::DirPath)]
    pub dir: Option<PathBuf>,
    /// Show what waits for approval, and change nothing
    #[arg(long, conflicts_with_all = ["deny", "revoke"])]
    pub diff: bool,
    /// Decline the project, and work without its hooks and MCP servers
    #[arg(long, conflicts_with = "revoke")]
    pub deny: bool,
    /// Take a yes or a no back
    #[arg(long)]
    pub revoke: bool,
    /// List the trusted and the declined folders
    #[arg(long, conflicts_with_all = ["diff", "deny", "revoke", "dir"])]
    pub list: bool,
}

#[derive(Args)]
pub struct Log {
    /// A session or a subagent, of any project; by default this project's latest session
    #[arg(long, value_name = "ID")]
    pub session: Option<String>,
    /// Only what was denied or blocked
    #[arg(long)]
    pub denied: bool,
    /// List this project's sessions, the latest first
    #[arg(long, conflicts_with = "session")]
    pub list: bool,
}
