# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_jumpseat_global_optspecs
    string join \n C/cwd= format= n/no-stdin h/help V/version
end

function __fish_jumpseat_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_jumpseat_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_jumpseat_using_subcommand
    set -l cmd (__fish_jumpseat_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c jumpseat -n "__fish_jumpseat_needs_command" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_needs_command" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_needs_command" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -s V -l version -d 'Print version'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "inspect" -d 'Show which Copilot files loaded, and any problems in them'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "instructions-for" -d 'Show the instructions that apply to the given paths'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "prompt" -d 'List prompts, or fill in a prompt\'s placeholders'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "skill" -d 'List skills, or show a skill as the model receives it'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "agent" -d 'List agents, or show an agent and its tools'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "hook" -d 'List hooks, run the hooks for an event, or test hooks'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "mcp" -d 'List the MCP servers in Copilot\'s files, or store their secrets'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "sysprompt" -d 'Preview the per-model system-prompt rules, or print OpenCode\'s base prompt'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "opencode" -d 'Answer calls from the OpenCode plugin'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "check" -d 'Find Copilot config that silently does nothing'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "diff" -d 'Show what the config runs or allows now that it did not at a git revision'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "cost" -d 'Show how much the config adds to each model request'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "context" -d 'Show the size of each part of a session\'s last model request'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "install" -d 'Add the plugin to OpenCode'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "uninstall" -d 'Remove the plugin from OpenCode'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "trust" -d 'Approve a project\'s hooks and MCP servers as they are on disk'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "log" -d 'Show what the hooks decided in a session'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "doctor" -d 'Find out why nothing is happening in OpenCode'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c jumpseat -n "__fish_jumpseat_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand inspect" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand inspect" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand inspect" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand inspect" -l all -d 'List everything in text output'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand inspect" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand instructions-for" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand instructions-for" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand instructions-for" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand instructions-for" -l explain -d 'Show why each instruction file matched or did not; text output omits the file contents'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand instructions-for" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and not __fish_seen_subcommand_from list resolve help" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and not __fish_seen_subcommand_from list resolve help" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and not __fish_seen_subcommand_from list resolve help" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and not __fish_seen_subcommand_from list resolve help" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and not __fish_seen_subcommand_from list resolve help" -f -a "list" -d 'List the prompts'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and not __fish_seen_subcommand_from list resolve help" -f -a "resolve" -d 'Fill in a prompt\'s placeholders and inline the files that it links to'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and not __fish_seen_subcommand_from list resolve help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and __fish_seen_subcommand_from list" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and __fish_seen_subcommand_from list" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and __fish_seen_subcommand_from list" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and __fish_seen_subcommand_from resolve" -l file -d 'The file to use for ${file} and related placeholders' -r -F
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and __fish_seen_subcommand_from resolve" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and __fish_seen_subcommand_from resolve" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and __fish_seen_subcommand_from resolve" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and __fish_seen_subcommand_from resolve" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the prompts'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and __fish_seen_subcommand_from help" -f -a "resolve" -d 'Fill in a prompt\'s placeholders and inline the files that it links to'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand prompt; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and not __fish_seen_subcommand_from list show help" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and not __fish_seen_subcommand_from list show help" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and not __fish_seen_subcommand_from list show help" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and not __fish_seen_subcommand_from list show help" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and not __fish_seen_subcommand_from list show help" -f -a "list" -d 'List the skills'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and not __fish_seen_subcommand_from list show help" -f -a "show" -d 'Show a skill as the model receives it'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and not __fish_seen_subcommand_from list show help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and __fish_seen_subcommand_from list" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and __fish_seen_subcommand_from list" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and __fish_seen_subcommand_from list" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and __fish_seen_subcommand_from show" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and __fish_seen_subcommand_from show" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and __fish_seen_subcommand_from show" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the skills'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show a skill as the model receives it'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand skill; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and not __fish_seen_subcommand_from list show help" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and not __fish_seen_subcommand_from list show help" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and not __fish_seen_subcommand_from list show help" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and not __fish_seen_subcommand_from list show help" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and not __fish_seen_subcommand_from list show help" -f -a "list" -d 'List the agents'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and not __fish_seen_subcommand_from list show help" -f -a "show" -d 'Show an agent and the OpenCode tools that it may use'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and not __fish_seen_subcommand_from list show help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and __fish_seen_subcommand_from list" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and __fish_seen_subcommand_from list" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and __fish_seen_subcommand_from list" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and __fish_seen_subcommand_from show" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and __fish_seen_subcommand_from show" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and __fish_seen_subcommand_from show" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the agents'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show an agent and the OpenCode tools that it may use'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand agent; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and not __fish_seen_subcommand_from list run test help" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and not __fish_seen_subcommand_from list run test help" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and not __fish_seen_subcommand_from list run test help" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and not __fish_seen_subcommand_from list run test help" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and not __fish_seen_subcommand_from list run test help" -f -a "list" -d 'List the hooks, in the order that they run'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and not __fish_seen_subcommand_from list run test help" -f -a "run" -d 'Run an event\'s hooks, whether or not the project is trusted'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and not __fish_seen_subcommand_from list run test help" -f -a "test" -d 'Run the test cases in .github/hooks/**/*.test.yaml against the project\'s hooks'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and not __fish_seen_subcommand_from list run test help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from list" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from list" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from list" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from run" -l tool -d 'The tool\'s name in Copilot or OpenCode' -r
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from run" -l arg -d 'Set a tool argument or, for an event without a tool, a field such as `prompt`' -r
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from run" -l agent -d 'Also run this agent\'s hooks' -r
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from run" -l expect -d 'Exit with 1 unless the hooks reach this decision' -r -f -a "allow\t''
ask\t''
deny\t''
block\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from run" -l as -d 'Load hooks, build their input and read their output the way this client does' -r -f -a "opencode\t''
copilot-cli\t''
vscode\t''
claude-code\t'Based on Claude Code\'s documentation, not on real runs'
all\t'opencode, copilot-cli and vscode'"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from run" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from run" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from run" -l dry-run -d 'Show each hook\'s command and stdin, and run nothing'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from run" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from run" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from test" -l as -d 'Load hooks, build their input and read their output the way this client does' -r -f -a "opencode\t''
copilot-cli\t''
vscode\t''
claude-code\t'Based on Claude Code\'s documentation, not on real runs'
all\t'opencode, copilot-cli and vscode'"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from test" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from test" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from test" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from test" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the hooks, in the order that they run'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from help" -f -a "run" -d 'Run an event\'s hooks, whether or not the project is trusted'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from help" -f -a "test" -d 'Run the test cases in .github/hooks/**/*.test.yaml against the project\'s hooks'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand hook; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and not __fish_seen_subcommand_from list set-input help" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and not __fish_seen_subcommand_from list set-input help" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and not __fish_seen_subcommand_from list set-input help" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and not __fish_seen_subcommand_from list set-input help" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and not __fish_seen_subcommand_from list set-input help" -f -a "list" -d 'List the servers and why any cannot start, without starting them or showing secrets'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and not __fish_seen_subcommand_from list set-input help" -f -a "set-input" -d 'Store the value of a server\'s input, read from a hidden prompt or stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and not __fish_seen_subcommand_from list set-input help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and __fish_seen_subcommand_from list" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and __fish_seen_subcommand_from list" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and __fish_seen_subcommand_from list" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and __fish_seen_subcommand_from set-input" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and __fish_seen_subcommand_from set-input" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and __fish_seen_subcommand_from set-input" -l user -d 'Apply to your own servers and plugins\' servers, instead of this project\'s'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and __fish_seen_subcommand_from set-input" -l remove -d 'Remove the stored value'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and __fish_seen_subcommand_from set-input" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and __fish_seen_subcommand_from set-input" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and __fish_seen_subcommand_from help" -f -a "list" -d 'List the servers and why any cannot start, without starting them or showing secrets'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and __fish_seen_subcommand_from help" -f -a "set-input" -d 'Store the value of a server\'s input, read from a hidden prompt or stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand mcp; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and not __fish_seen_subcommand_from transform base help" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and not __fish_seen_subcommand_from transform base help" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and not __fish_seen_subcommand_from transform base help" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and not __fish_seen_subcommand_from transform base help" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and not __fish_seen_subcommand_from transform base help" -f -a "transform" -d 'Apply the rules in system-prompts.json, and Copilot\'s always-on instructions, to a system prompt'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and not __fish_seen_subcommand_from transform base help" -f -a "base" -d 'Print the base prompt that OpenCode last sent, as a starting point for a `replace` rule'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and not __fish_seen_subcommand_from transform base help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from transform" -l model -d 'Apply this model\'s rules to a placeholder for OpenCode\'s prompt' -r
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from transform" -l agent -d 'The active agent; for a Copilot agent, its body is added to the prompt' -r
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from transform" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from transform" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from transform" -l rules-only -d 'Leave out Copilot\'s instructions'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from transform" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from transform" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from base" -l model -d 'The model whose base prompt to print; defaults to the model used last' -r
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from base" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from base" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from base" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from base" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from help" -f -a "transform" -d 'Apply the rules in system-prompts.json, and Copilot\'s always-on instructions, to a system prompt'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from help" -f -a "base" -d 'Print the base prompt that OpenCode last sent, as a starting point for a `replace` rule'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand sysprompt; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -f -a "plugin" -d 'Print the plugin\'s code, which the installed loader runs'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -f -a "start" -d 'Find the commands, agents and tools to register for a directory'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -f -a "user-message" -d 'Handle a user\'s message: reread the files, resolve any slash command, and run hooks'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -f -a "model-request" -d 'Prepare a model request\'s system prompt, path-specific instructions and hidden tools'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -f -a "before-tool" -d 'Check the agent\'s limits and run preToolUse hooks before a tool call'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -f -a "after-tool" -d 'Run postToolUse or postToolUseFailure hooks after a tool call'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -f -a "stop" -d 'Run agentStop or subagentStop hooks at the end of a turn'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -f -a "event" -d 'Handle an event such as an error, or the end of a turn or session'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -f -a "own-tool" -d 'Run one of jumpseat\'s own tools'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -f -a "own-command" -d 'Run a jumpseat slash command that needs no model'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -f -a "answer" -d 'Record the user\'s yes or no to an approval question'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and not __fish_seen_subcommand_from plugin start user-message model-request before-tool after-tool stop event own-tool own-command answer help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from plugin" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from plugin" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from plugin" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from plugin" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from start" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from start" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from start" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from start" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from user-message" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from user-message" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from user-message" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from user-message" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from model-request" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from model-request" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from model-request" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from model-request" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from before-tool" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from before-tool" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from before-tool" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from before-tool" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from after-tool" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from after-tool" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from after-tool" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from after-tool" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from stop" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from stop" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from stop" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from stop" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from event" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from event" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from event" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from event" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from own-tool" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from own-tool" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from own-tool" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from own-tool" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from own-command" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from own-command" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from own-command" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from own-command" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from answer" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from answer" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from answer" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from answer" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from help" -f -a "plugin" -d 'Print the plugin\'s code, which the installed loader runs'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from help" -f -a "start" -d 'Find the commands, agents and tools to register for a directory'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from help" -f -a "user-message" -d 'Handle a user\'s message: reread the files, resolve any slash command, and run hooks'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from help" -f -a "model-request" -d 'Prepare a model request\'s system prompt, path-specific instructions and hidden tools'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from help" -f -a "before-tool" -d 'Check the agent\'s limits and run preToolUse hooks before a tool call'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from help" -f -a "after-tool" -d 'Run postToolUse or postToolUseFailure hooks after a tool call'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from help" -f -a "stop" -d 'Run agentStop or subagentStop hooks at the end of a turn'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from help" -f -a "event" -d 'Handle an event such as an error, or the end of a turn or session'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from help" -f -a "own-tool" -d 'Run one of jumpseat\'s own tools'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from help" -f -a "own-command" -d 'Run a jumpseat slash command that needs no model'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from help" -f -a "answer" -d 'Record the user\'s yes or no to an approval question'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand opencode; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand check" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand check" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand check" -l since -d 'Report only the findings that are new since this git revision' -r
complete -c jumpseat -n "__fish_jumpseat_using_subcommand check" -l as -d 'The clients that your team uses, separated by commas; overrides `check.clients`' -r -f -a "opencode\t''
copilot-cli\t''
vscode\t''
claude-code\t'Based on Claude Code\'s documentation, not on real runs'
all\t'opencode, copilot-cli and vscode'"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand check" -l config -d 'Also apply this shared settings file, which has the format of jumpseat.json' -r -F
complete -c jumpseat -n "__fish_jumpseat_using_subcommand check" -l explain -d 'Explain a finding\'s code instead of checking files' -r
complete -c jumpseat -n "__fish_jumpseat_using_subcommand check" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand check" -l strict -d 'Fail on warnings too'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand check" -l user -d 'Also check your own files, outside the project'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand check" -l notes -d 'Also show notes in text output'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand check" -l fix -d 'Fix the findings that have an automatic fix, and report the rest'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand check" -l diff -d 'Print the changes of --fix as a unified diff without making them; exit with 1 if there are any'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand check" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand diff" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand diff" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand diff" -l fail-on -d 'Exit with 1 if this condition is met' -r -f -a "runs\t'The change would run something new'"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand diff" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand diff" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand cost" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand cost" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand cost" -l max -d 'Exit with 1 if the config adds more than this many tokens to every request' -r
complete -c jumpseat -n "__fish_jumpseat_using_subcommand cost" -l model -d 'Apply the system-prompt rules for this model' -r
complete -c jumpseat -n "__fish_jumpseat_using_subcommand cost" -l host -d 'The OpenCode version to estimate the cost for' -r -f -a "opencode-1\t''
opencode-2\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand cost" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand cost" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand context" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand context" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand context" -l session -d 'The session to show, from any project; defaults to this project\'s latest session' -r
complete -c jumpseat -n "__fish_jumpseat_using_subcommand context" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand context" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand install" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand install" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand install" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand install" -l project -d 'Install into this project\'s .opencode/ so that you can commit it, and trust the project'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand install" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand uninstall" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand uninstall" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand uninstall" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand uninstall" -l project -d 'Remove the plugin from this project\'s .opencode/'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand uninstall" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand trust" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand trust" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand trust" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand trust" -l diff -d 'Show the changes that are waiting for approval, without approving them'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand trust" -l deny -d 'Decline the project, and work without its hooks and MCP servers'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand trust" -l revoke -d 'Undo an earlier decision to trust or decline the project'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand trust" -l list -d 'List the trusted and the declined folders'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand trust" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand log" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand log" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand log" -l session -d 'The session or subagent to show, from any project; defaults to this project\'s latest session' -r
complete -c jumpseat -n "__fish_jumpseat_using_subcommand log" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand log" -l denied -d 'Show only what was denied or blocked'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand log" -l list -d 'List this project\'s sessions, latest first'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand log" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand doctor" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand doctor" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand doctor" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand doctor" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand completions" -s C -l cwd -d 'Start in this directory' -r -f -a "(__fish_complete_directories)"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand completions" -l format -d 'Choose the output format; `check` also has github and sarif, `hook test` github and junit, `diff` markdown' -r -f -a "json\t''
text\t''
github\t''
sarif\t''
junit\t''
markdown\t''"
complete -c jumpseat -n "__fish_jumpseat_using_subcommand completions" -s n -l no-stdin -d 'Do not read a JSON request from stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand completions" -s h -l help -d 'Print help'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "inspect" -d 'Show which Copilot files loaded, and any problems in them'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "instructions-for" -d 'Show the instructions that apply to the given paths'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "prompt" -d 'List prompts, or fill in a prompt\'s placeholders'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "skill" -d 'List skills, or show a skill as the model receives it'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "agent" -d 'List agents, or show an agent and its tools'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "hook" -d 'List hooks, run the hooks for an event, or test hooks'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "mcp" -d 'List the MCP servers in Copilot\'s files, or store their secrets'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "sysprompt" -d 'Preview the per-model system-prompt rules, or print OpenCode\'s base prompt'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "opencode" -d 'Answer calls from the OpenCode plugin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "check" -d 'Find Copilot config that silently does nothing'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "diff" -d 'Show what the config runs or allows now that it did not at a git revision'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "cost" -d 'Show how much the config adds to each model request'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "context" -d 'Show the size of each part of a session\'s last model request'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "install" -d 'Add the plugin to OpenCode'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "uninstall" -d 'Remove the plugin from OpenCode'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "trust" -d 'Approve a project\'s hooks and MCP servers as they are on disk'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "log" -d 'Show what the hooks decided in a session'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "doctor" -d 'Find out why nothing is happening in OpenCode'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and not __fish_seen_subcommand_from inspect instructions-for prompt skill agent hook mcp sysprompt opencode check diff cost context install uninstall trust log doctor completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from prompt" -f -a "list" -d 'List the prompts'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from prompt" -f -a "resolve" -d 'Fill in a prompt\'s placeholders and inline the files that it links to'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from skill" -f -a "list" -d 'List the skills'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from skill" -f -a "show" -d 'Show a skill as the model receives it'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from agent" -f -a "list" -d 'List the agents'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from agent" -f -a "show" -d 'Show an agent and the OpenCode tools that it may use'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from hook" -f -a "list" -d 'List the hooks, in the order that they run'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from hook" -f -a "run" -d 'Run an event\'s hooks, whether or not the project is trusted'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from hook" -f -a "test" -d 'Run the test cases in .github/hooks/**/*.test.yaml against the project\'s hooks'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from mcp" -f -a "list" -d 'List the servers and why any cannot start, without starting them or showing secrets'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from mcp" -f -a "set-input" -d 'Store the value of a server\'s input, read from a hidden prompt or stdin'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from sysprompt" -f -a "transform" -d 'Apply the rules in system-prompts.json, and Copilot\'s always-on instructions, to a system prompt'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from sysprompt" -f -a "base" -d 'Print the base prompt that OpenCode last sent, as a starting point for a `replace` rule'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from opencode" -f -a "plugin" -d 'Print the plugin\'s code, which the installed loader runs'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from opencode" -f -a "start" -d 'Find the commands, agents and tools to register for a directory'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from opencode" -f -a "user-message" -d 'Handle a user\'s message: reread the files, resolve any slash command, and run hooks'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from opencode" -f -a "model-request" -d 'Prepare a model request\'s system prompt, path-specific instructions and hidden tools'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from opencode" -f -a "before-tool" -d 'Check the agent\'s limits and run preToolUse hooks before a tool call'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from opencode" -f -a "after-tool" -d 'Run postToolUse or postToolUseFailure hooks after a tool call'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from opencode" -f -a "stop" -d 'Run agentStop or subagentStop hooks at the end of a turn'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from opencode" -f -a "event" -d 'Handle an event such as an error, or the end of a turn or session'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from opencode" -f -a "own-tool" -d 'Run one of jumpseat\'s own tools'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from opencode" -f -a "own-command" -d 'Run a jumpseat slash command that needs no model'
complete -c jumpseat -n "__fish_jumpseat_using_subcommand help; and __fish_seen_subcommand_from opencode" -f -a "answer" -d 'Record the user\'s yes or no to an approval question'
