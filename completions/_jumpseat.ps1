
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'jumpseat' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'jumpseat'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'jumpseat' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('inspect', 'inspect', [CompletionResultType]::ParameterValue, 'Show the problems in Copilot''s files, and what was loaded')
            [CompletionResult]::new('instructions-for', 'instructions-for', [CompletionResultType]::ParameterValue, 'Show the instructions that apply to some paths')
            [CompletionResult]::new('prompt', 'prompt', [CompletionResultType]::ParameterValue, 'List prompts, or fill one in')
            [CompletionResult]::new('skill', 'skill', [CompletionResultType]::ParameterValue, 'List skills, or show one as the model gets it')
            [CompletionResult]::new('agent', 'agent', [CompletionResultType]::ParameterValue, 'List agents, or show one with its tools')
            [CompletionResult]::new('hook', 'hook', [CompletionResultType]::ParameterValue, 'List hooks, run an event''s, or test them')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'List the MCP servers in Copilot''s files, and store their secrets')
            [CompletionResult]::new('sysprompt', 'sysprompt', [CompletionResultType]::ParameterValue, 'Try the per-model system-prompt rules')
            [CompletionResult]::new('opencode', 'opencode', [CompletionResultType]::ParameterValue, 'What the OpenCode plugin asks')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Find Copilot config that silently does nothing')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show what the work tree lets run or allows, and a git revision did not')
            [CompletionResult]::new('cost', 'cost', [CompletionResultType]::ParameterValue, 'Show what the config adds to each request to the model')
            [CompletionResult]::new('context', 'context', [CompletionResultType]::ParameterValue, 'Show what filled a session''s last request to the model')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Add the plugin to OpenCode')
            [CompletionResult]::new('uninstall', 'uninstall', [CompletionResultType]::ParameterValue, 'Remove the plugin from OpenCode')
            [CompletionResult]::new('trust', 'trust', [CompletionResultType]::ParameterValue, 'Approve a project''s hooks and MCP servers as they are on disk')
            [CompletionResult]::new('log', 'log', [CompletionResultType]::ParameterValue, 'Show what the hooks decided in a session')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Find out why nothing is happening in OpenCode')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;inspect' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'As text, list everything')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;instructions-for' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'Show the pattern that matched, and why each other file did not; as text, without the bodies')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;prompt' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the prompts')
            [CompletionResult]::new('resolve', 'resolve', [CompletionResultType]::ParameterValue, 'Fill in a prompt''s placeholders and inline its links')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;prompt;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;prompt;resolve' {
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The file for ${file} and its relatives')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;prompt;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the prompts')
            [CompletionResult]::new('resolve', 'resolve', [CompletionResultType]::ParameterValue, 'Fill in a prompt''s placeholders and inline its links')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;prompt;help;list' {
            break
        }
        'jumpseat;prompt;help;resolve' {
            break
        }
        'jumpseat;prompt;help;help' {
            break
        }
        'jumpseat;skill' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the skills')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a skill as the model gets it')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;skill;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;skill;show' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;skill;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the skills')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a skill as the model gets it')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;skill;help;list' {
            break
        }
        'jumpseat;skill;help;show' {
            break
        }
        'jumpseat;skill;help;help' {
            break
        }
        'jumpseat;agent' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the agents')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show an agent, and the OpenCode tools that it ends up with')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;agent;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;agent;show' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;agent;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the agents')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show an agent, and the OpenCode tools that it ends up with')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;agent;help;list' {
            break
        }
        'jumpseat;agent;help;show' {
            break
        }
        'jumpseat;agent;help;help' {
            break
        }
        'jumpseat;hook' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the hooks, in the order that they run')
            [CompletionResult]::new('run', 'run', [CompletionResultType]::ParameterValue, 'Run an event''s hooks, whether or not the project is trusted')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run the cases in .github/hooks/**/*.test.yaml against the project''s hooks')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;hook;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;hook;run' {
            [CompletionResult]::new('--tool', '--tool', [CompletionResultType]::ParameterName, 'The tool, by Copilot''s name or OpenCode''s')
            [CompletionResult]::new('--arg', '--arg', [CompletionResultType]::ParameterName, 'An argument of the tool; for other events, a field such as `prompt`')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Also run this agent''s hooks')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Exit with 1 unless this is the decision')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Load the hooks, build their input and read their answers as this client does')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show each hook''s command and stdin, and run nothing')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'jumpseat;hook;test' {
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Load the hooks, build their input and read their answers as this client does')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'jumpseat;hook;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the hooks, in the order that they run')
            [CompletionResult]::new('run', 'run', [CompletionResultType]::ParameterValue, 'Run an event''s hooks, whether or not the project is trusted')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run the cases in .github/hooks/**/*.test.yaml against the project''s hooks')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;hook;help;list' {
            break
        }
        'jumpseat;hook;help;run' {
            break
        }
        'jumpseat;hook;help;test' {
            break
        }
        'jumpseat;hook;help;help' {
            break
        }
        'jumpseat;mcp' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the servers, and why any does not start. None is started, and no secret is shown')
            [CompletionResult]::new('set-input', 'set-input', [CompletionResultType]::ParameterValue, 'Store the value of a server''s input, from a hidden prompt or stdin')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;mcp;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;mcp;set-input' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('--user', '--user', [CompletionResultType]::ParameterName, 'For your own servers and plugins'', and not this project''s')
            [CompletionResult]::new('--remove', '--remove', [CompletionResultType]::ParameterName, 'Remove the stored value')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;mcp;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the servers, and why any does not start. None is started, and no secret is shown')
            [CompletionResult]::new('set-input', 'set-input', [CompletionResultType]::ParameterValue, 'Store the value of a server''s input, from a hidden prompt or stdin')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;mcp;help;list' {
            break
        }
        'jumpseat;mcp;help;set-input' {
            break
        }
        'jumpseat;mcp;help;help' {
            break
        }
        'jumpseat;sysprompt' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('transform', 'transform', [CompletionResultType]::ParameterValue, 'Apply the rules in system-prompts.json, and Copilot''s always-on instructions, to a system prompt')
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Print the base prompt that OpenCode last sent, as a start for a `replace` rule')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;sysprompt;transform' {
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model to try, on a stand-in for OpenCode''s prompt')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'The active agent; a Copilot agent''s body is added')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('--rules-only', '--rules-only', [CompletionResultType]::ParameterName, 'Leave out Copilot''s instructions')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'jumpseat;sysprompt;base' {
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model that it was sent to; by default the latest')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;sysprompt;help' {
            [CompletionResult]::new('transform', 'transform', [CompletionResultType]::ParameterValue, 'Apply the rules in system-prompts.json, and Copilot''s always-on instructions, to a system prompt')
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Print the base prompt that OpenCode last sent, as a start for a `replace` rule')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;sysprompt;help;transform' {
            break
        }
        'jumpseat;sysprompt;help;base' {
            break
        }
        'jumpseat;sysprompt;help;help' {
            break
        }
        'jumpseat;opencode' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('plugin', 'plugin', [CompletionResultType]::ParameterValue, 'Print the plugin''s code, which the installed loader runs')
            [CompletionResult]::new('start', 'start', [CompletionResultType]::ParameterValue, 'Read a directory: the commands, agents and tools to register')
            [CompletionResult]::new('user-message', 'user-message', [CompletionResultType]::ParameterValue, 'A user''s message: refresh, resolve a slash command, and run its hooks')
            [CompletionResult]::new('model-request', 'model-request', [CompletionResultType]::ParameterValue, 'A model request: its system prompt, path-specific instructions and hidden tools')
            [CompletionResult]::new('before-tool', 'before-tool', [CompletionResultType]::ParameterValue, 'Before a tool call: the agent''s limits, and preToolUse')
            [CompletionResult]::new('after-tool', 'after-tool', [CompletionResultType]::ParameterValue, 'After a tool call: postToolUse or postToolUseFailure')
            [CompletionResult]::new('stop', 'stop', [CompletionResultType]::ParameterValue, 'The end of a turn: agentStop or subagentStop')
            [CompletionResult]::new('event', 'event', [CompletionResultType]::ParameterValue, 'An error, or the end of a turn or a session')
            [CompletionResult]::new('own-tool', 'own-tool', [CompletionResultType]::ParameterValue, 'A call of one of jumpseat''s four tools')
            [CompletionResult]::new('own-command', 'own-command', [CompletionResultType]::ParameterValue, 'One of jumpseat''s slash commands, when it needs no model')
            [CompletionResult]::new('answer', 'answer', [CompletionResultType]::ParameterValue, 'The user''s yes or no to a response''s question')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;opencode;plugin' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'jumpseat;opencode;start' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;user-message' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;model-request' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;before-tool' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;after-tool' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;stop' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;event' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;own-tool' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;own-command' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;answer' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;help' {
            [CompletionResult]::new('plugin', 'plugin', [CompletionResultType]::ParameterValue, 'Print the plugin''s code, which the installed loader runs')
            [CompletionResult]::new('start', 'start', [CompletionResultType]::ParameterValue, 'Read a directory: the commands, agents and tools to register')
            [CompletionResult]::new('user-message', 'user-message', [CompletionResultType]::ParameterValue, 'A user''s message: refresh, resolve a slash command, and run its hooks')
            [CompletionResult]::new('model-request', 'model-request', [CompletionResultType]::ParameterValue, 'A model request: its system prompt, path-specific instructions and hidden tools')
            [CompletionResult]::new('before-tool', 'before-tool', [CompletionResultType]::ParameterValue, 'Before a tool call: the agent''s limits, and preToolUse')
            [CompletionResult]::new('after-tool', 'after-tool', [CompletionResultType]::ParameterValue, 'After a tool call: postToolUse or postToolUseFailure')
            [CompletionResult]::new('stop', 'stop', [CompletionResultType]::ParameterValue, 'The end of a turn: agentStop or subagentStop')
            [CompletionResult]::new('event', 'event', [CompletionResultType]::ParameterValue, 'An error, or the end of a turn or a session')
            [CompletionResult]::new('own-tool', 'own-tool', [CompletionResultType]::ParameterValue, 'A call of one of jumpseat''s four tools')
            [CompletionResult]::new('own-command', 'own-command', [CompletionResultType]::ParameterValue, 'One of jumpseat''s slash commands, when it needs no model')
            [CompletionResult]::new('answer', 'answer', [CompletionResultType]::ParameterValue, 'The user''s yes or no to a response''s question')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;opencode;help;plugin' {
            break
        }
        'jumpseat;opencode;help;start' {
            break
        }
        'jumpseat;opencode;help;user-message' {
            break
        }
        'jumpseat;opencode;help;model-request' {
            break
        }
        'jumpseat;opencode;help;before-tool' {
            break
        }
        'jumpseat;opencode;help;after-tool' {
            break
        }
        'jumpseat;opencode;help;stop' {
            break
        }
        'jumpseat;opencode;help;event' {
            break
        }
        'jumpseat;opencode;help;own-tool' {
            break
        }
        'jumpseat;opencode;help;own-command' {
            break
        }
        'jumpseat;opencode;help;answer' {
            break
        }
        'jumpseat;opencode;help;help' {
            break
        }
        'jumpseat;check' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Report only the findings that are new since this git revision')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'The clients that the team uses, with commas between; in place of `check.clients`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Also go by this shared policy, which has the form of jumpseat.json')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'Say what a code means, and check nothing')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail on warnings too')
            [CompletionResult]::new('--user', '--user', [CompletionResultType]::ParameterName, 'Also check your own files, outside the project')
            [CompletionResult]::new('--notes', '--notes', [CompletionResultType]::ParameterName, 'As text, show the notes too')
            [CompletionResult]::new('--fix', '--fix', [CompletionResultType]::ParameterName, 'Fix what is mechanical, and report the rest')
            [CompletionResult]::new('--diff', '--diff', [CompletionResultType]::ParameterName, 'Print what --fix would do as a unified diff, and write nothing; exit with 1 if there is any')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'jumpseat;diff' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit with 1 in this case')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'jumpseat;cost' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Exit with 1 if every request costs more than this')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'Go by the system-prompt rules for this model')
            [CompletionResult]::new('--host', '--host', [CompletionResultType]::ParameterName, 'The OpenCode version to count for')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;context' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'A session of any project; by default this project''s latest')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;install' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'Into this project''s .opencode/, to commit; also trusts the project')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;uninstall' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'From this project''s .opencode/')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;trust' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--diff', '--diff', [CompletionResultType]::ParameterName, 'Show what waits for approval, and change nothing')
            [CompletionResult]::new('--deny', '--deny', [CompletionResultType]::ParameterName, 'Decline the project, and work without its hooks and MCP servers')
            [CompletionResult]::new('--revoke', '--revoke', [CompletionResultType]::ParameterName, 'Take a yes or a no back')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List the trusted and the declined folders')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;log' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'A session or a subagent, of any project; by default this project''s latest session')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--denied', '--denied', [CompletionResultType]::ParameterName, 'Only what was denied or blocked')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List this project''s sessions, the latest first')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;doctor' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;completions' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the response; github is for `check` and `hook test`, sarif for `check`, junit for `hook test`, markdown for `diff`')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;help' {
            [CompletionResult]::new('inspect', 'inspect', [CompletionResultType]::ParameterValue, 'Show the problems in Copilot''s files, and what was loaded')
            [CompletionResult]::new('instructions-for', 'instructions-for', [CompletionResultType]::ParameterValue, 'Show the instructions that apply to some paths')
            [CompletionResult]::new('prompt', 'prompt', [CompletionResultType]::ParameterValue, 'List prompts, or fill one in')
            [CompletionResult]::new('skill', 'skill', [CompletionResultType]::ParameterValue, 'List skills, or show one as the model gets it')
            [CompletionResult]::new('agent', 'agent', [CompletionResultType]::ParameterValue, 'List agents, or show one with its tools')
            [CompletionResult]::new('hook', 'hook', [CompletionResultType]::ParameterValue, 'List hooks, run an event''s, or test them')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'List the MCP servers in Copilot''s files, and store their secrets')
            [CompletionResult]::new('sysprompt', 'sysprompt', [CompletionResultType]::ParameterValue, 'Try the per-model system-prompt rules')
            [CompletionResult]::new('opencode', 'opencode', [CompletionResultType]::ParameterValue, 'What the OpenCode plugin asks')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Find Copilot config that silently does nothing')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show what the work tree lets run or allows, and a git revision did not')
            [CompletionResult]::new('cost', 'cost', [CompletionResultType]::ParameterValue, 'Show what the config adds to each request to the model')
            [CompletionResult]::new('context', 'context', [CompletionResultType]::ParameterValue, 'Show what filled a session''s last request to the model')
            [CompletionResult]::new('install', 'install', [CompletionResultType]::ParameterValue, 'Add the plugin to OpenCode')
            [CompletionResult]::new('uninstall', 'uninstall', [CompletionResultType]::ParameterValue, 'Remove the plugin from OpenCode')
            [CompletionResult]::new('trust', 'trust', [CompletionResultType]::ParameterValue, 'Approve a project''s hooks and MCP servers as they are on disk')
            [CompletionResult]::new('log', 'log', [CompletionResultType]::ParameterValue, 'Show what the hooks decided in a session')
            [CompletionResult]::new('doctor', 'doctor', [CompletionResultType]::ParameterValue, 'Find out why nothing is happening in OpenCode')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;help;inspect' {
            break
        }
        'jumpseat;help;instructions-for' {
            break
        }
        'jumpseat;help;prompt' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the prompts')
            [CompletionResult]::new('resolve', 'resolve', [CompletionResultType]::ParameterValue, 'Fill in a prompt''s placeholders and inline its links')
            break
        }
        'jumpseat;help;prompt;list' {
            break
        }
        'jumpseat;help;prompt;resolve' {
            break
        }
        'jumpseat;help;skill' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the skills')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a skill as the model gets it')
            break
        }
        'jumpseat;help;skill;list' {
            break
        }
        'jumpseat;help;skill;show' {
            break
        }
        'jumpseat;help;agent' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the agents')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show an agent, and the OpenCode tools that it ends up with')
            break
        }
        'jumpseat;help;agent;list' {
            break
        }
        'jumpseat;help;agent;show' {
            break
        }
        'jumpseat;help;hook' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the hooks, in the order that they run')
            [CompletionResult]::new('run', 'run', [CompletionResultType]::ParameterValue, 'Run an event''s hooks, whether or not the project is trusted')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run the cases in .github/hooks/**/*.test.yaml against the project''s hooks')
            break
        }
        'jumpseat;help;hook;list' {
            break
        }
        'jumpseat;help;hook;run' {
            break
        }
        'jumpseat;help;hook;test' {
            break
        }
        'jumpseat;help;mcp' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the servers, and why any does not start. None is started, and no secret is shown')
            [CompletionResult]::new('set-input', 'set-input', [CompletionResultType]::ParameterValue, 'Store the value of a server''s input, from a hidden prompt or stdin')
            break
        }
        'jumpseat;help;mcp;list' {
            break
        }
        'jumpseat;help;mcp;set-input' {
            break
        }
        'jumpseat;help;sysprompt' {
            [CompletionResult]::new('transform', 'transform', [CompletionResultType]::ParameterValue, 'Apply the rules in system-prompts.json, and Copilot''s always-on instructions, to a system prompt')
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Print the base prompt that OpenCode last sent, as a start for a `replace` rule')
            break
        }
        'jumpseat;help;sysprompt;transform' {
            break
        }
        'jumpseat;help;sysprompt;base' {
            break
        }
        'jumpseat;help;opencode' {
            [CompletionResult]::new('plugin', 'plugin', [CompletionResultType]::ParameterValue, 'Print the plugin''s code, which the installed loader runs')
            [CompletionResult]::new('start', 'start', [CompletionResultType]::ParameterValue, 'Read a directory: the commands, agents and tools to register')
            [CompletionResult]::new('user-message', 'user-message', [CompletionResultType]::ParameterValue, 'A user''s message: refresh, resolve a slash command, and run its hooks')
            [CompletionResult]::new('model-request', 'model-request', [CompletionResultType]::ParameterValue, 'A model request: its system prompt, path-specific instructions and hidden tools')
            [CompletionResult]::new('before-tool', 'before-tool', [CompletionResultType]::ParameterValue, 'Before a tool call: the agent''s limits, and preToolUse')
            [CompletionResult]::new('after-tool', 'after-tool', [CompletionResultType]::ParameterValue, 'After a tool call: postToolUse or postToolUseFailure')
            [CompletionResult]::new('stop', 'stop', [CompletionResultType]::ParameterValue, 'The end of a turn: agentStop or subagentStop')
            [CompletionResult]::new('event', 'event', [CompletionResultType]::ParameterValue, 'An error, or the end of a turn or a session')
            [CompletionResult]::new('own-tool', 'own-tool', [CompletionResultType]::ParameterValue, 'A call of one of jumpseat''s four tools')
            [CompletionResult]::new('own-command', 'own-command', [CompletionResultType]::ParameterValue, 'One of jumpseat''s slash commands, when it needs no model')
            [CompletionResult]::new('answer', 'answer', [CompletionResultType]::ParameterValue, 'The user''s yes or no to a response''s question')
            break
        }
        'jumpseat;help;opencode;plugin' {
            break
        }
        'jumpseat;help;opencode;start' {
            break
        }
        'jumpseat;help;opencode;user-message' {
            break
        }
        'jumpseat;help;opencode;model-request' {
            break
        }
        'jumpseat;help;opencode;before-tool' {
            break
        }
        'jumpseat;help;opencode;after-tool' {
            break
        }
        'jumpseat;help;opencode;stop' {
            break
        }
        'jumpseat;help;opencode;event' {
            break
        }
        'jumpseat;help;opencode;own-tool' {
            break
        }
        'jumpseat;help;opencode;own-command' {
            break
        }
        'jumpseat;help;opencode;answer' {
            break
        }
        'jumpseat;help;check' {
            break
        }
        'jumpseat;help;diff' {
            break
        }
        'jumpseat;help;cost' {
            break
        }
        'jumpseat;help;context' {
            break
        }
        'jumpseat;help;install' {
            break
        }
        'jumpseat;help;uninstall' {
            break
        }
        'jumpseat;help;trust' {
            break
        }
        'jumpseat;help;log' {
            break
        }
        'jumpseat;help;doctor' {
            break
        }
        'jumpseat;help;completions' {
            break
        }
        'jumpseat;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
