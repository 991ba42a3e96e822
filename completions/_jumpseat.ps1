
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
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('inspect', 'inspect', [CompletionResultType]::ParameterValue, 'Show which Copilot files loaded, and any problems in them')
            [CompletionResult]::new('instructions-for', 'instructions-for', [CompletionResultType]::ParameterValue, 'Show the instructions that apply to the given paths')
            [CompletionResult]::new('prompt', 'prompt', [CompletionResultType]::ParameterValue, 'List prompts, or fill in a prompt''s placeholders')
            [CompletionResult]::new('skill', 'skill', [CompletionResultType]::ParameterValue, 'List skills, or show a skill as the model receives it')
            [CompletionResult]::new('agent', 'agent', [CompletionResultType]::ParameterValue, 'List agents, or show an agent and its tools')
            [CompletionResult]::new('hook', 'hook', [CompletionResultType]::ParameterValue, 'List hooks, run the hooks for an event, or test hooks')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'List the MCP servers in Copilot''s files, or store their secrets')
            [CompletionResult]::new('sysprompt', 'sysprompt', [CompletionResultType]::ParameterValue, 'Preview the per-model system-prompt rules, or print OpenCode''s base prompt')
            [CompletionResult]::new('opencode', 'opencode', [CompletionResultType]::ParameterValue, 'Answer calls from the OpenCode plugin')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Find Copilot config that silently does nothing')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show what the config runs or allows now that it did not at a git revision')
            [CompletionResult]::new('cost', 'cost', [CompletionResultType]::ParameterValue, 'Show how much the config adds to each model request')
            [CompletionResult]::new('context', 'context', [CompletionResultType]::ParameterValue, 'Show the size of each part of a session''s last model request')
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
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--all', '--all', [CompletionResultType]::ParameterName, 'List everything in text output')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;instructions-for' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'Show why each instruction file matched or did not; text output omits the file contents')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;prompt' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the prompts')
            [CompletionResult]::new('resolve', 'resolve', [CompletionResultType]::ParameterValue, 'Fill in a prompt''s placeholders and inline the files that it links to')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;prompt;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;prompt;resolve' {
            [CompletionResult]::new('--file', '--file', [CompletionResultType]::ParameterName, 'The file to use for ${file} and related placeholders')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;prompt;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the prompts')
            [CompletionResult]::new('resolve', 'resolve', [CompletionResultType]::ParameterValue, 'Fill in a prompt''s placeholders and inline the files that it links to')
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
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the skills')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a skill as the model receives it')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;skill;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;skill;show' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;skill;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the skills')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a skill as the model receives it')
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
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the agents')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show an agent and the OpenCode tools that it may use')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;agent;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;agent;show' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;agent;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the agents')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show an agent and the OpenCode tools that it may use')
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
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the hooks, in the order that they run')
            [CompletionResult]::new('run', 'run', [CompletionResultType]::ParameterValue, 'Run an event''s hooks, whether or not the project is trusted')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run the test cases in .github/hooks/**/*.test.yaml against the project''s hooks')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;hook;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;hook;run' {
            [CompletionResult]::new('--tool', '--tool', [CompletionResultType]::ParameterName, 'The tool''s name in Copilot or OpenCode')
            [CompletionResult]::new('--arg', '--arg', [CompletionResultType]::ParameterName, 'Set a tool argument or, for an event without a tool, a field such as `prompt`')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'Also run this agent''s hooks')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Exit with 1 unless the hooks reach this decision')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Load hooks, build their input and read their output the way this client does')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('--dry-run', '--dry-run', [CompletionResultType]::ParameterName, 'Show each hook''s command and stdin, and run nothing')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'jumpseat;hook;test' {
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'Load hooks, build their input and read their output the way this client does')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'jumpseat;hook;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the hooks, in the order that they run')
            [CompletionResult]::new('run', 'run', [CompletionResultType]::ParameterValue, 'Run an event''s hooks, whether or not the project is trusted')
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run the test cases in .github/hooks/**/*.test.yaml against the project''s hooks')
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
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the servers and why any cannot start, without starting them or showing secrets')
            [CompletionResult]::new('set-input', 'set-input', [CompletionResultType]::ParameterValue, 'Store the value of a server''s input, read from a hidden prompt or stdin')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;mcp;list' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;mcp;set-input' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('--user', '--user', [CompletionResultType]::ParameterName, 'Apply to your own servers and plugins'' servers, instead of this project''s')
            [CompletionResult]::new('--remove', '--remove', [CompletionResultType]::ParameterName, 'Remove the stored value')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;mcp;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the servers and why any cannot start, without starting them or showing secrets')
            [CompletionResult]::new('set-input', 'set-input', [CompletionResultType]::ParameterValue, 'Store the value of a server''s input, read from a hidden prompt or stdin')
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
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('transform', 'transform', [CompletionResultType]::ParameterValue, 'Apply the rules in system-prompts.json, and Copilot''s always-on instructions, to a system prompt')
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Print the base prompt that OpenCode last sent, as a starting point for a `replace` rule')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;sysprompt;transform' {
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'Apply this model''s rules to a placeholder for OpenCode''s prompt')
            [CompletionResult]::new('--agent', '--agent', [CompletionResultType]::ParameterName, 'The active agent; for a Copilot agent, its body is added to the prompt')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('--rules-only', '--rules-only', [CompletionResultType]::ParameterName, 'Leave out Copilot''s instructions')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'jumpseat;sysprompt;base' {
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'The model whose base prompt to print; defaults to the model used last')
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;sysprompt;help' {
            [CompletionResult]::new('transform', 'transform', [CompletionResultType]::ParameterValue, 'Apply the rules in system-prompts.json, and Copilot''s always-on instructions, to a system prompt')
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Print the base prompt that OpenCode last sent, as a starting point for a `replace` rule')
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
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('plugin', 'plugin', [CompletionResultType]::ParameterValue, 'Print the plugin''s code, which the installed loader runs')
            [CompletionResult]::new('start', 'start', [CompletionResultType]::ParameterValue, 'Find the commands, agents and tools to register for a directory')
            [CompletionResult]::new('user-message', 'user-message', [CompletionResultType]::ParameterValue, 'Handle a user''s message: reread the files, resolve any slash command, and run hooks')
            [CompletionResult]::new('model-request', 'model-request', [CompletionResultType]::ParameterValue, 'Prepare a model request''s system prompt, path-specific instructions and hidden tools')
            [CompletionResult]::new('before-tool', 'before-tool', [CompletionResultType]::ParameterValue, 'Check the agent''s limits and run preToolUse hooks before a tool call')
            [CompletionResult]::new('after-tool', 'after-tool', [CompletionResultType]::ParameterValue, 'Run postToolUse or postToolUseFailure hooks after a tool call')
            [CompletionResult]::new('stop', 'stop', [CompletionResultType]::ParameterValue, 'Run agentStop or subagentStop hooks at the end of a turn')
            [CompletionResult]::new('event', 'event', [CompletionResultType]::ParameterValue, 'Handle an event such as an error, or the end of a turn or session')
            [CompletionResult]::new('own-tool', 'own-tool', [CompletionResultType]::ParameterValue, 'Run one of jumpseat''s own tools')
            [CompletionResult]::new('own-command', 'own-command', [CompletionResultType]::ParameterValue, 'Run a jumpseat slash command that needs no model')
            [CompletionResult]::new('answer', 'answer', [CompletionResultType]::ParameterValue, 'Record the user''s yes or no to an approval question')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'jumpseat;opencode;plugin' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'jumpseat;opencode;start' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;user-message' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;model-request' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;before-tool' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;after-tool' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;stop' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;event' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;own-tool' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;own-command' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;answer' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;opencode;help' {
            [CompletionResult]::new('plugin', 'plugin', [CompletionResultType]::ParameterValue, 'Print the plugin''s code, which the installed loader runs')
            [CompletionResult]::new('start', 'start', [CompletionResultType]::ParameterValue, 'Find the commands, agents and tools to register for a directory')
            [CompletionResult]::new('user-message', 'user-message', [CompletionResultType]::ParameterValue, 'Handle a user''s message: reread the files, resolve any slash command, and run hooks')
            [CompletionResult]::new('model-request', 'model-request', [CompletionResultType]::ParameterValue, 'Prepare a model request''s system prompt, path-specific instructions and hidden tools')
            [CompletionResult]::new('before-tool', 'before-tool', [CompletionResultType]::ParameterValue, 'Check the agent''s limits and run preToolUse hooks before a tool call')
            [CompletionResult]::new('after-tool', 'after-tool', [CompletionResultType]::ParameterValue, 'Run postToolUse or postToolUseFailure hooks after a tool call')
            [CompletionResult]::new('stop', 'stop', [CompletionResultType]::ParameterValue, 'Run agentStop or subagentStop hooks at the end of a turn')
            [CompletionResult]::new('event', 'event', [CompletionResultType]::ParameterValue, 'Handle an event such as an error, or the end of a turn or session')
            [CompletionResult]::new('own-tool', 'own-tool', [CompletionResultType]::ParameterValue, 'Run one of jumpseat''s own tools')
            [CompletionResult]::new('own-command', 'own-command', [CompletionResultType]::ParameterValue, 'Run a jumpseat slash command that needs no model')
            [CompletionResult]::new('answer', 'answer', [CompletionResultType]::ParameterValue, 'Record the user''s yes or no to an approval question')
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
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('--since', '--since', [CompletionResultType]::ParameterName, 'Report only the findings that are new since this git revision')
            [CompletionResult]::new('--as', '--as', [CompletionResultType]::ParameterName, 'The clients that your team uses, separated by commas; overrides `check.clients`')
            [CompletionResult]::new('--config', '--config', [CompletionResultType]::ParameterName, 'Also apply this shared settings file, which has the format of jumpseat.json')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'Explain a finding''s code instead of checking files')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Fail on warnings too')
            [CompletionResult]::new('--user', '--user', [CompletionResultType]::ParameterName, 'Also check your own files, outside the project')
            [CompletionResult]::new('--notes', '--notes', [CompletionResultType]::ParameterName, 'Also show notes in text output')
            [CompletionResult]::new('--fix', '--fix', [CompletionResultType]::ParameterName, 'Fix the findings that have an automatic fix, and report the rest')
            [CompletionResult]::new('--diff', '--diff', [CompletionResultType]::ParameterName, 'Print the changes of --fix as a unified diff without making them; exit with 1 if there are any')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'jumpseat;diff' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit with 1 if this condition is met')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'jumpseat;cost' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('--max', '--max', [CompletionResultType]::ParameterName, 'Exit with 1 if the config adds more than this many tokens to every request')
            [CompletionResult]::new('--model', '--model', [CompletionResultType]::ParameterName, 'Apply the system-prompt rules for this model')
            [CompletionResult]::new('--host', '--host', [CompletionResultType]::ParameterName, 'The OpenCode version to estimate the cost for')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;context' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session to show, from any project; defaults to this project''s latest session')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;install' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'Install into this project''s .opencode/ so that you can commit it, and trust the project')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;uninstall' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--project', '--project', [CompletionResultType]::ParameterName, 'Remove the plugin from this project''s .opencode/')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;trust' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--diff', '--diff', [CompletionResultType]::ParameterName, 'Show the changes that are waiting for approval, without approving them')
            [CompletionResult]::new('--deny', '--deny', [CompletionResultType]::ParameterName, 'Decline the project, and work without its hooks and MCP servers')
            [CompletionResult]::new('--revoke', '--revoke', [CompletionResultType]::ParameterName, 'Undo an earlier decision to trust or decline the project')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List the trusted and the declined folders')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;log' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('--session', '--session', [CompletionResultType]::ParameterName, 'The session or subagent to show, from any project; defaults to this project''s latest session')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--denied', '--denied', [CompletionResultType]::ParameterName, 'Show only what was denied or blocked')
            [CompletionResult]::new('--list', '--list', [CompletionResultType]::ParameterName, 'List this project''s sessions, latest first')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;doctor' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;completions' {
            [CompletionResult]::new('-C', '-C ', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--cwd', '--cwd', [CompletionResultType]::ParameterName, 'Start in this directory')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown')
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('--no-stdin', '--no-stdin', [CompletionResultType]::ParameterName, 'Do not read a JSON request from stdin')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'jumpseat;help' {
            [CompletionResult]::new('inspect', 'inspect', [CompletionResultType]::ParameterValue, 'Show which Copilot files loaded, and any problems in them')
            [CompletionResult]::new('instructions-for', 'instructions-for', [CompletionResultType]::ParameterValue, 'Show the instructions that apply to the given paths')
            [CompletionResult]::new('prompt', 'prompt', [CompletionResultType]::ParameterValue, 'List prompts, or fill in a prompt''s placeholders')
            [CompletionResult]::new('skill', 'skill', [CompletionResultType]::ParameterValue, 'List skills, or show a skill as the model receives it')
            [CompletionResult]::new('agent', 'agent', [CompletionResultType]::ParameterValue, 'List agents, or show an agent and its tools')
            [CompletionResult]::new('hook', 'hook', [CompletionResultType]::ParameterValue, 'List hooks, run the hooks for an event, or test hooks')
            [CompletionResult]::new('mcp', 'mcp', [CompletionResultType]::ParameterValue, 'List the MCP servers in Copilot''s files, or store their secrets')
            [CompletionResult]::new('sysprompt', 'sysprompt', [CompletionResultType]::ParameterValue, 'Preview the per-model system-prompt rules, or print OpenCode''s base prompt')
            [CompletionResult]::new('opencode', 'opencode', [CompletionResultType]::ParameterValue, 'Answer calls from the OpenCode plugin')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Find Copilot config that silently does nothing')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'Show what the config runs or allows now that it did not at a git revision')
            [CompletionResult]::new('cost', 'cost', [CompletionResultType]::ParameterValue, 'Show how much the config adds to each model request')
            [CompletionResult]::new('context', 'context', [CompletionResultType]::ParameterValue, 'Show the size of each part of a session''s last model request')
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
            [CompletionResult]::new('resolve', 'resolve', [CompletionResultType]::ParameterValue, 'Fill in a prompt''s placeholders and inline the files that it links to')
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
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show a skill as the model receives it')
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
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show an agent and the OpenCode tools that it may use')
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
            [CompletionResult]::new('test', 'test', [CompletionResultType]::ParameterValue, 'Run the test cases in .github/hooks/**/*.test.yaml against the project''s hooks')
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
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List the servers and why any cannot start, without starting them or showing secrets')
            [CompletionResult]::new('set-input', 'set-input', [CompletionResultType]::ParameterValue, 'Store the value of a server''s input, read from a hidden prompt or stdin')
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
            [CompletionResult]::new('base', 'base', [CompletionResultType]::ParameterValue, 'Print the base prompt that OpenCode last sent, as a starting point for a `replace` rule')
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
            [CompletionResult]::new('start', 'start', [CompletionResultType]::ParameterValue, 'Find the commands, agents and tools to register for a directory')
            [CompletionResult]::new('user-message', 'user-message', [CompletionResultType]::ParameterValue, 'Handle a user''s message: reread the files, resolve any slash command, and run hooks')
            [CompletionResult]::new('model-request', 'model-request', [CompletionResultType]::ParameterValue, 'Prepare a model request''s system prompt, path-specific instructions and hidden tools')
            [CompletionResult]::new('before-tool', 'before-tool', [CompletionResultType]::ParameterValue, 'Check the agent''s limits and run preToolUse hooks before a tool call')
            [CompletionResult]::new('after-tool', 'after-tool', [CompletionResultType]::ParameterValue, 'Run postToolUse or postToolUseFailure hooks after a tool call')
            [CompletionResult]::new('stop', 'stop', [CompletionResultType]::ParameterValue, 'Run agentStop or subagentStop hooks at the end of a turn')
            [CompletionResult]::new('event', 'event', [CompletionResultType]::ParameterValue, 'Handle an event such as an error, or the end of a turn or session')
            [CompletionResult]::new('own-tool', 'own-tool', [CompletionResultType]::ParameterValue, 'Run one of jumpseat''s own tools')
            [CompletionResult]::new('own-command', 'own-command', [CompletionResultType]::ParameterValue, 'Run a jumpseat slash command that needs no model')
            [CompletionResult]::new('answer', 'answer', [CompletionResultType]::ParameterValue, 'Record the user''s yes or no to an approval question')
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
