#!/usr/bin/env perl
use strict;
use warnings;
use JSON::PP;
{ open my $runs, '>>', $ENV{GUARD_RUNS}; print $runs "\n" }

my $event = decode_json(do { local $/; <STDIN> });
my %text_key = (create => 'file_text', edit => 'new_str');
my $key = $text_key{ $event->{toolName} } or exit 0;

my $args = $event->{toolArgs};
$args = decode_json($args) unless ref $args;

if (($args->{$key} // '') =~ /(?:password|api_key)\s*[:=]\s*["'][^"']{6,}["']/i) {
    print STDERR "$args->{path} would hold a password. Take it from the environment.\n";
    exit 1;
}
