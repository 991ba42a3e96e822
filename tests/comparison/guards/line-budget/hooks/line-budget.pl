#!/usr/bin/env perl
# Keeps pull requests small: a session may write only so many lines.
use strict;
use warnings;
use JSON::PP qw(decode_json encode_json);
use List::Util qw(sum0);
{ open my $runs, '>>', $ENV{GUARD_RUNS}; print $runs "\n" }

my $limit = shift;
my $event = decode_json(join '', <STDIN>);
my $input = $event->{tool_input};
my @lines = split /\n/, $input->{file_text} // $input->{new_str} // '';

open my $ledger, '+>>', ".git/lines-$event->{session_id}" or die "cannot open the ledger: $!";
seek $ledger, 0, 0;
my $left = $limit - sum0(<$ledger>);

if (@lines <= $left) {
    print $ledger scalar(@lines), "\n";
    exit 0;
}
print encode_json({
    hookSpecificOutput => {
        hookEventName            => 'PreToolUse',
        permissionDecision       => 'deny',
        permissionDecisionReason => "Only $left more lines fit in this change.",
    },
});
