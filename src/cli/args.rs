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
/// A subcommand's input is one JSON object on stdin, or arguments that set the same fields. Its output is JSON, or text on a terminal.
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
    /// Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown
    #[arg(long, global = true)]
    pub format: Option<Format>,
    /// Do not read a JSON request from stdin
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
    /// Show which Copilot files loaded, and any problems in them
    #[command(after_help = examples!("jumpseat inspect", "jumpseat inspect agents", "jumpseat inspect --format json | jq .agents"))]
    Inspect(Inspect),
    /// Show the instructions that apply to the given paths
    #[command(after_help = examples!("jumpseat instructions-for src/api/user.ts --explain"))]
    InstructionsFor(InstructionsFor),
    /// List prompts, or fill in a prompt's placeholders
    #[command(subcommand, after_help = examples!("jumpseat prompt list", "jumpseat prompt resolve fix-ticket TICKET=T1"))]
    Prompt(Prompt),
    /// List skills, or show a skill as the model receives it
    #[command(subcommand, after_help = examples!("jumpseat skill list", "jumpseat skill show migrations"))]
    Skill(Skill),
    /// List agents, or show an agent and its tools
    #[command(subcommand, after_help = examples!("jumpseat agent list", "jumpseat agent show planner"))]
    Agent(Agent),
    /// List hooks, run the hooks for an event, or test hooks
    #[command(subcommand, after_help = examples!("jumpseat hook list", "jumpseat hook run sessionStart", "jumpseat hook test"))]
    Hook(Hook),
    /// List the MCP servers in Copilot's files, or store their secrets
    #[command(subcommand, after_help = examples!("jumpseat mcp list", "jumpseat mcp set-input api-key"))]
    Mcp(Mcp),
    /// Preview the per-model system-prompt rules, or print OpenCode's base prompt
    #[command(subcommand, after_help = examples!("jumpseat sysprompt transform --model anthropic/claude-sonnet-4-5"))]
    Sysprompt(Sysprompt),
    /// Answer calls from the OpenCode plugin
    #[command(subcommand, hide = true, after_help = examples!("jumpseat opencode plugin"))]
    Opencode(Opencode),
    /// Find Copilot config that silently does nothing
    #[command(after_help = examples!("jumpseat check", "jumpseat check --fix", "jumpseat check --strict --format github", "jumpseat check --explain glob-never-matches"))]
    Check(Check),
    /// Show what the config runs or allows now that it did not at a git revision
    #[command(after_help = examples!("jumpseat diff origin/main", "jumpseat diff HEAD --fail-on runs --format markdown"))]
    Diff(Diff),
    /// Show how much the config adds to each model request
    #[command(after_help = examples!("jumpseat cost", "jumpseat cost src/api/user.ts", "jumpseat cost --max 8000 --model ollama/qwen3"))]
    Cost(Cost),
    /// Show the size of each part of a session's last model request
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
        /// The shell to print the script for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Inspect {
    /// List every entry of this kind in text output
    pub kind: Option<Section>,
    /// List everything in text output
    #[arg(long, conflicts_with = "kind")]
    pub all: bool,
}

#[derive(Args)]
pub struct InstructionsFor {
    /// The files to look up; they need not exist
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    pub paths: Vec<String>,
    /// Show why each instruction file matched or did not; text output omits the file contents
    #[arg(long)]
    pub explain: bool,
}

#[derive(Subcommand)]
pub enum Prompt {
    /// List the prompts
    #[command(after_help = examples!("jumpseat prompt list"))]
    List,
    /// Fill in a prompt's placeholders and inline the files that it links to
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
    /// The file to use for ${file} and related placeholders
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::FilePath)]
    pub file: Option<String>,
}

#[derive(Args)]
pub struct Named {
    /// The skill's or agent's file name, folder name or `name`
    pub name: Option<String>,
}

#[derive(Subcommand)]
pub enum Skill {
    /// List the skills
    #[command(after_help = examples!("jumpseat skill list"))]
    List,
    /// Show a skill as the model receives it
    #[command(after_help = examples!("jumpseat skill show migrations"))]
    Show(Named),
}

#[derive(Subcommand)]
pub enum Agent {
    /// List the agents
    #[command(after_help = examples!("jumpseat agent list"))]
    List,
    /// Show an agent and the OpenCode tools that it may use
    #[command(after_help = examples!("jumpseat agent show planner"))]
    Show(Named),
}

#[derive(Subcommand)]
pub enum Mcp {
    /// List the servers and why any cannot start, without starting them or showing secrets
    #[command(after_help = examples!("jumpseat mcp list"))]
    List,
    /// Store the value of a server's input, read from a hidden prompt or stdin
    #[command(after_help = examples!("jumpseat mcp set-input api-key", "gh auth token | jumpseat mcp set-input --user github-token", "jumpseat mcp set-input --remove api-key"))]
    SetInput(SetInput),
}

#[derive(Args)]
pub struct SetInput {
    /// The input's id, as written in the server's config file
    pub id: String,
    /// Apply to your own servers and plugins' servers, instead of this project's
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
    /// Run the test cases in .github/hooks/**/*.test.yaml against the project's hooks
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
    /// Run only the test cases in these files
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub files: Vec<String>,
    #[command(flatten)]
    pub clients: Clients,
}

#[derive(Args)]
pub struct Clients {
    /// Load hooks, build their input and read their output the way this client does
    #[arg(long = "as", value_name = "CLIENT", default_value = "opencode")]
    chosen: ClientChoice,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ClientChoice {
    Opencode,
    CopilotCli,
    Vscode,
    /// Based on Claude Code's documentation, not on real runs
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
    /// The event: sessionStart, userPromptSubmitted, preToolUse, postToolUse, postToolUseFailure, agentStop, subagentStart,
    /// subagentStop, preCompact, errorOccurred, sessionEnd, permissionRequest or notification
    pub event: String,
    /// The tool's name in Copilot or OpenCode
    #[arg(long, value_name = "NAME")]
    pub tool: Option<String>,
    /// Set a tool argument or, for an event without a tool, a field such as `prompt`
    #[arg(long = "arg", value_name = "KEY=VALUE")]
    pub args: Vec<String>,
    /// Also run this agent's hooks
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
    /// Show each hook's command and stdin, and run nothing
    #[arg(long, conflicts_with = "expect")]
    pub dry_run: bool,
    /// Exit with 1 unless the hooks reach this decision
    #[arg(long, value_name = "DECISION")]
    pub expect: Option<DecisionKind>,
    #[command(flatten)]
    pub clients: Clients,
}

#[derive(Subcommand)]
pub enum Sysprompt {
    /// Apply the rules in system-prompts.json, and Copilot's always-on instructions, to a system prompt
    ///
    /// Rules come from the first of these files that exists: the file named by OPENCODE_SYSTEM_PROMPT_CONFIG, the project's
    /// .opencode/system-prompts.json, ~/.config/opencode/system-prompts.json, ~/.opencode/system-prompts.json.
    #[command(after_help = examples!("jumpseat sysprompt transform --model ollama/qwen3 --rules-only"))]
    Transform(Transform),
    /// Print the base prompt that OpenCode last sent, as a starting point for a `replace` rule
    #[command(after_help = examples!("jumpseat sysprompt base", "jumpseat sysprompt base --model ollama/qwen3 > .opencode/qwen3.md"))]
    Base(Base),
}

#[derive(Args)]
pub struct Base {
    /// The model whose base prompt to print; defaults to the model used last
    #[arg(long, value_name = "PROVIDER/ID")]
    pub model: Option<String>,
}

#[derive(Args)]
pub struct Transform {
    /// Apply this model's rules to a placeholder for OpenCode's prompt
    #[arg(long, value_name = "PROVIDER/ID")]
    pub model: Option<String>,
    /// The active agent; for a Copilot agent, its body is added to the prompt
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
        /// The part of the plugin to print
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
    /// Find the commands, agents and tools to register for a directory
    #[command(after_help = handler_example!("start", "{}"))]
    Start,
    /// Handle a user's message: reread the files, resolve any slash command, and run hooks
    #[command(after_help = handler_example!("user-message", r#"{"text": "/fix-ticket T1"}"#))]
    UserMessage,
    /// Prepare a model request's system prompt, path-specific instructions and hidden tools
    #[command(after_help = handler_example!("model-request", r#"{"steps": [{"paths": ["a.ts"]}]}"#))]
    ModelRequest,
    /// Check the agent's limits and run preToolUse hooks before a tool call
    #[command(after_help = handler_example!("before-tool", r#"{"call": {"id": "1", "tool": "read"}}"#))]
    BeforeTool,
    /// Run postToolUse or postToolUseFailure hooks after a tool call
    #[command(after_help = handler_example!("after-tool", r#"{"call": {"id": "1", "tool": "read"}, "outcome": {"text": ""}}"#))]
    AfterTool,
    /// Run agentStop or subagentStop hooks at the end of a turn
    #[command(after_help = handler_example!("stop", r#"{"response": "Done."}"#))]
    Stop,
    /// Handle an event such as an error, or the end of a turn or session
    #[command(after_help = handler_example!("event", r#"{"type": "end", "reason": "complete"}"#))]
    Event,
    /// Run one of jumpseat's own tools
    #[command(after_help = handler_example!("own-tool", r#"{"tool": "copilot_skill"}"#))]
    OwnTool,
    /// Run a jumpseat slash command that needs no model
    #[command(after_help = handler_example!("own-command", r#"{"text": "/copilot-inspect"}"#))]
    OwnCommand,
    /// Record the user's yes or no to an approval question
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
    /// Also show notes in text output
    #[arg(long)]
    pub notes: bool,
    /// Fix the findings that have an automatic fix, and report the rest
    #[arg(long, conflicts_with = "explain")]
    pub fix: bool,
    /// Print the changes of --fix as a unified diff without making them; exit with 1 if there are any
    #[arg(long, conflicts_with_all = ["fix", "explain"])]
    pub diff: bool,
    /// Report only the findings that are new since this git revision
    #[arg(long, value_name = "REV", conflicts_with_all = ["fix", "diff", "explain", "user"])]
    pub since: Option<String>,
    /// The clients that your team uses, separated by commas; overrides `check.clients`
    #[arg(long = "as", value_name = "CLIENT", value_delimiter = ',')]
    pub clients: Vec<ClientChoice>,
    /// Also apply this shared settings file, which has the format of jumpseat.json
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub config: Option<PathBuf>,
    /// Explain a finding's code instead of checking files
    #[arg(long, value_name = "CODE")]
    pub explain: Option<String>,
}

#[derive(Args)]
pub struct Diff {
    /// The git revision to compare with
    #[arg(value_name = "REV")]
    pub revision: String,
    /// Exit with 1 if this condition is met
    #[arg(long, value_name = "WHEN")]
    pub fail_on: Option<FailOn>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FailOn {
    /// The change would run something new
    Runs,
}

#[derive(Args)]
pub struct Cost {
    /// Also show what is added when the model touches these files; they need not exist
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    pub paths: Vec<String>,
    /// Exit with 1 if the config adds more than this many tokens to every request
    #[arg(long, value_name = "TOKENS")]
    pub max: Option<usize>,
    /// Apply the system-prompt rules for this model
    #[arg(long, value_name = "PROVIDER/ID")]
    pub model: Option<String>,
    /// The OpenCode version to estimate the cost for
    #[arg(long)]
    pub host: Option<Host>,
}

#[derive(Args)]
pub struct Context {
    /// The session to show, from any project; defaults to this project's latest session
    #[arg(long, value_name = "ID")]
    pub session: Option<String>,
}

#[derive(Args)]
pub struct Install {
    /// Install into this project's .opencode/ so that you can commit it, and trust the project
    #[arg(long)]
    pub project: bool,
}

#[derive(Args)]
pub struct Uninstall {
    /// Remove the plugin from this project's .opencode/
    #[arg(long)]
    pub project: bool,
}

#[derive(Args)]
pub struct Trust {
    /// The folder, including its subfolders; defaults to the current project
    #[arg(value_hint = clap::ValueHint::DirPath)]
    pub dir: Option<PathBuf>,
    /// Show the changes that are waiting for approval, without approving them
    #[arg(long, conflicts_with_all = ["deny", "revoke"])]
    pub diff: bool,
    /// Decline the project, and work without its hooks and MCP servers
    #[arg(long, conflicts_with = "revoke")]
    pub deny: bool,
    /// Undo an earlier decision to trust or decline the project
    #[arg(long)]
    pub revoke: bool,
    /// List the trusted and the declined folders
    #[arg(long, conflicts_with_all = ["diff", "deny", "revoke", "dir"])]
    pub list: bool,
}

#[derive(Args)]
pub struct Log {
    /// The session or subagent to show, from any project; defaults to this project's latest session
    #[arg(long, value_name = "ID")]
    pub session: Option<String>,
    /// Show only what was denied or blocked
    #[arg(long)]
    pub denied: bool,
    /// List this project's sessions, latest first
    #[arg(long, conflicts_with = "session")]
    pub list: bool,
}
