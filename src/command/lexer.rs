//! Splitting a shell line into simple commands. Any text gives a result: what bash would reject is
//! read as far as it goes, and marked incomplete.

use std::mem::take;

/// How deep `$(...)` may nest.
const DEPTH_LIMIT: usize = 16;
/// These words open or continue a compound command, and the next word is a program.
const KEYWORDS: [&str; 12] = [
    "if", "then", "elif", "else", "fi", "while", "until", "do", "done", "!", "{", "}",
];

#[derive(Debug, Default)]
pub struct Line {
    /// In the order in which they run, so a substitution comes before the command that holds it.
    pub commands: Vec<SimpleCommand>,
    /// Whether a quote or a substitution is left open.
    pub is_incomplete: bool,
    /// Whether it has `||`, other than `|| exit`, and may thus expect a command to fail.
    pub has_fallback: bool,
}

#[derive(Clone, Debug, Default)]
pub struct SimpleCommand {
    /// Each `NAME=value` before the program.
    pub assignments: Vec<Word>,
    pub words: Vec<Word>,
    /// The files after `<`.
    pub input_files: Vec<Word>,
    /// The files after `>` and `>>`.
    pub output_files: Vec<Word>,
    /// The text of its here-document or here-string.
    pub input_text: Option<String>,
    /// Whether its output goes to the next command through `|`.
    pub is_piped: bool,
    /// How many subshells and substitutions it is inside.
    pub depth: usize,
    /// Whether it stands in a substitution.
    pub is_substituted: bool,
    /// Whether it follows a keyword such as `if` or `!`.
    pub follows_keyword: bool,
    /// Whether it stands in `((...))`. That is most likely arithmetic, though it can be two subshells.
    pub is_arithmetic: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Word {
    /// Without its quotes. Variables and substitutions stay as they are written.
    pub text: String,
    /// Its byte offset in the line.
    pub start: usize,
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    /// How many substitutions are open.
    depth: usize,
    line: Line,
}

/// The state of one list of commands: the whole line, or the inside of a substitution.
#[derive(Default)]
struct List {
    current: SimpleCommand,
    open_parentheses: usize,
    /// How many of them were open when a `((` began, if that is still open.
    arithmetic_from: Option<usize>,
    open_cases: usize,
    /// Whether the next words are the patterns of a `case`.
    expects_pattern: bool,
    /// The word that ends the here-document which starts on the next line.
    here_delimiter: Option<String>,
    /// Whether that word has no quotes, so that the document's substitutions run.
    here_expands: bool,
    /// The place in `commands` of the command that reads that document.
    here_reader: Option<usize>,
}

pub fn parse(text: &str) -> Line {
    let mut lexer = Lexer {
        text,
        at: 0,
        depth: 0,
        line: Line::default(),
    };
    lexer.read_list(None);
    lexer.line
}

impl SimpleCommand {
    fn starts_with(&self, word: &str) -> bool {
        self.words.first().is_some_and(|first| first.text == word)
    }
}

impl Lexer<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn next(&mut self) -> Option<char> {
        let character = self.peek()?;
        self.at += character.len_utf8();
        Some(character)
    }

    fn eat(&mut self, expected: &str) -> bool {
        let is_there = self.rest().starts_with(expected);
        if is_there {
            self.at += expected.len();
        }
        is_there
    }

    /// Reads commands up to `closer`, or to the end of the text.
    fn read_list(&mut self, closer: Option<char>) {
        let mut list = List::default();
        loop {
            let Some(character) = self.peek() else {
                self.line.is_incomplete |= closer.is_some();
                break;
            };
            let closes_inner =
                character == ')' && (list.open_parentheses > 0 || list.expects_pattern);
            if Some(character) == closer && !closes_inner {
                self.next();
                break;
            }
            // Between `[[` and `]]`, operators belong to the test.
            let is_in_test = list.current.starts_with("[[");
            let is_substitution = self.rest().starts_with("<(") || self.rest().starts_with(">(");
            match character {
                ' ' | '\t' | '\r' => self.at += 1,
                '\\' if self.eat("\\\n") => {}
                '#' => self.at += self.rest().find('\n').unwrap_or(self.rest().len()),
                '|' | '&' | '(' | ')' | '<' | '>' if is_in_test => self.at += 1,
                '<' | '>' if !is_substitution => self.read_redirection(&mut list, closer),
                '&' if self.eat("&>") => self.read_redirection(&mut list, closer),
                '\n' | ';' | '|' | '&' | '(' | ')' => self.read_operator(&mut list),
                _ => {
                    let word = self.read_word(closer);
                    self.add_word(&mut list, word);
                }
            }
        }
        self.end_command(&mut list);
    }

    fn add_word(&mut self, list: &mut List, word: Word) {
        let text = word.text.as_str();
        let current = &mut list.current;
        let is_first = current.words.is_empty();
        let is_descriptor = matches!(self.peek(), Some('<' | '>')) && text.parse::<u8>().is_ok();
        let opens_body =
            text == "{" && (current.starts_with("function") || current.starts_with("time"));
        if is_first && text == "esac" {
            list.open_cases = list.open_cases.saturating_sub(1);
            list.expects_pattern = false;
        } else if list.expects_pattern || is_descriptor {
            // Neither is a word of a command.
        } else if is_first && KEYWORDS.contains(&text) {
            current.follows_keyword = true;
        } else if is_first && is_assignment(text) {
            current.assignments.push(word);
        } else if text == "in" && current.starts_with("case") {
            list.open_cases += 1;
            list.expects_pattern = true;
            self.end_command(list);
        } else if text == "]]" || opens_body {
            self.end_command(list);
        } else {
            current.words.push(word);
        }
    }

    fn read_operator(&mut self, list: &mut List) {
        // `name()` defines a function, and runs nothing.
        if self.eat("()") {
            list.current.words.clear();
            return;
        }
        if self.eat("||") {
            self.line.has_fallback |= !self.rest().trim_start().starts_with("exit");
        } else if self.eat("|&") || self.eat("|") {
            list.current.is_piped = true;
        } else if self.eat(";;") {
            list.expects_pattern = list.open_cases > 0;
        } else if self.eat("(") {
            self.end_command(list);
            if self.text[..self.at].ends_with("((") {
                list.arithmetic_from.get_or_insert(list.open_parentheses);
            }
            list.open_parentheses += usize::from(!list.expects_pattern);
        } else if self.eat(")") {
            self.end_command(list);
            if !take(&mut list.expects_pattern) {
                list.open_parentheses = list.open_parentheses.saturating_sub(1);
                list.arithmetic_from
                    .take_if(|from| *from >= list.open_parentheses);
            }
        } else if self.eat("\n") {
            self.end_command(list);
            self.read_here_document(list);
        } else {
            self.at += 1;
        }
        self.end_command(list);
    }

    fn end_command(&mut self, list: &mut List) {
        let mut command = take(&mut list.current);
        let redirects = !command.input_files.is_empty() || !command.output_files.is_empty();
        if command.words.is_empty() && command.assignments.is_empty() && !redirects {
            return;
        }
        command.depth = self.depth + list.open_parentheses;
        command.is_substituted = self.depth > 0;
        command.is_arithmetic = list.arithmetic_from.is_some();
        if list.here_delimiter.is_some() {
            list.here_reader.get_or_insert(self.line.commands.len());
        }
        self.line.commands.push(command);
    }

    fn read_redirection(&mut self, list: &mut List, closer: Option<char>) {
        let operators = ["<<<", "<<-", "<<", "<&", "<", ">>", ">&", ">|", ">"];
        let operator = operators.into_iter().find(|operator| self.eat(operator));
        while self.eat(" ") || self.eat("\t") {}
        let target = self.read_word(closer);
        match operator {
            Some("<<<") => list.current.input_text = Some(target.text),
            Some("<<" | "<<-") => {
                list.here_expands = self.text[target.start..self.at] == target.text;
                list.here_delimiter = Some(target.text);
            }
            Some("<") => list.current.input_files.push(target),
            Some("<&" | ">&") if target.text.parse::<u8>().is_ok() || target.text == "-" => {}
            _ => list.current.output_files.push(target),
        }
    }

    fn read_here_document(&mut self, list: &mut List) {
        let Some(delimiter) = list.here_delimiter.take() else {
            return;
        };
        let reader = list.here_reader.take();
        let start = self.at;
        let mut end = start;
        for line in self.text[start..].split_inclusive('\n') {
            if line.trim() != delimiter {
                end += line.len();
                continue;
            }
            if list.here_expands {
                self.read_substitutions_up_to(end);
            }
            if let Some(reader) = reader {
                self.line.commands[reader].input_text = Some(self.text[start..end].to_owned());
            }
            self.at = end + line.len();
            return;
        }
        // With no delimiter the lines are commands, as after `$((1 << 2))`.
    }

    /// Reads the commands of each `$(...)` before `end`, and goes on there.
    fn read_substitutions_up_to(&mut self, end: usize) {
        let whole = self.text;
        self.text = &whole[..end];
        while let Some(offset) = self.rest().find("$(") {
            self.at += offset;
            self.read_expansion(&mut String::new(), &["$("]);
        }
        self.text = whole;
        self.at = end;
    }

    fn read_word(&mut self, closer: Option<char>) -> Word {
        let start = self.at;
        let mut text = String::new();
        while let Some(character) = self.peek() {
            if Some(character) == closer {
                break;
            }
            if self.read_expansion(&mut text, &["$(", "<(", ">("]) {
                continue;
            }
            if character == '(' && text.ends_with('=') {
                // The items of an array.
                self.copy_array(&mut text);
                continue;
            }
            if " \t\r\n;|&()<>".contains(character) {
                break;
            }
            self.next();
            match character {
                '\\' => text.extend(self.next().filter(|escaped| *escaped != '\n')),
                '\'' => {
                    self.copy_through('\'', &mut text);
                    text.truncate(text.strip_suffix('\'').map_or(text.len(), str::len));
                }
                '"' => self.read_double_quoted(&mut text),
                '$' if self.eat("'") => self.read_escaped_quote(&mut text),
                _ => text.push(character),
            }
        }
        Word { text, start }
    }

    /// The rest of `$'it\'s'`.
    fn read_escaped_quote(&mut self, text: &mut String) {
        loop {
            match self.next() {
                None => return self.line.is_incomplete = true,
                Some('\'') => return,
                Some('\\') if matches!(self.peek(), Some('\'' | '\\')) => text.extend(self.next()),
                Some(character) => text.push(character),
            }
        }
    }

    fn read_double_quoted(&mut self, text: &mut String) {
        loop {
            if self.read_expansion(text, &["$("]) {
                continue;
            }
            match self.next() {
                None => return self.line.is_incomplete = true,
                Some('"') => return,
                Some('\\') if matches!(self.peek(), Some('"' | '\\' | '$' | '`')) => {
                    text.extend(self.next());
                }
                Some(character) => text.push(character),
            }
        }
    }

    /// Copies `${...}` or a substitution into `text`, and reads the substitution's commands. Returns
    /// whether there was one.
    fn read_expansion(&mut self, text: &mut String, openers: &[&str]) -> bool {
        let start = self.at;
        if self.rest().starts_with("${") {
            self.copy_expanding('}', text);
            return true;
        }
        let closer = if openers.iter().any(|opener| self.eat(opener)) {
            ')'
        } else if self.eat("`") {
            '`'
        } else {
            return false;
        };
        if self.depth < DEPTH_LIMIT {
            self.depth += 1;
            self.read_list(Some(closer));
            self.depth -= 1;
        } else {
            self.line.is_incomplete = true;
        }
        text.push_str(&self.text[start..self.at]);
        true
    }

    /// Copies an array's items, through the `)` that stands outside quotes.
    fn copy_array(&mut self, text: &mut String) {
        loop {
            if self.read_expansion(text, &["$("]) {
                continue;
            }
            let Some(character) = self.next() else {
                return self.line.is_incomplete = true;
            };
            let starts_item = text.ends_with(|last: char| last.is_whitespace() || last == '(');
            text.push(character);
            match character {
                ')' => return,
                '\\' => text.extend(self.next()),
                '#' if starts_item => self.copy_through('\n', text),
                '$' if self.eat("'") => self.read_escaped_quote(text),
                '\'' => self.copy_through('\'', text),
                '"' => self.copy_expanding('"', text),
                _ => {}
            }
        }
    }

    /// As `copy_through`, for text whose substitutions run.
    fn copy_expanding(&mut self, end: char, text: &mut String) {
        loop {
            if self.rest().starts_with("$(") {
                self.read_expansion(text, &["$("]);
                continue;
            }
            let Some(character) = self.next() else {
                return self.line.is_incomplete = true;
            };
            text.push(character);
            if character == end {
                return;
            }
            if character == '\\' {
                text.extend(self.next());
            }
        }
    }

    fn copy_through(&mut self, end: char, text: &mut String) {
        let found = self.rest().find(end);
        self.line.is_incomplete |= found.is_none();
        let length = found.map_or(self.rest().len(), |offset| offset + 1);
        text.push_str(&self.rest()[..length]);
        self.at += length;
    }
}

pub fn is_assignment(word: &str) -> bool {
    let Some((name, _)) = word.split_once('=') else {
        return false;
    };
    let mut name = name.trim_end_matches('+');
    // As in `seen[$tool]=1`.
    if let Some((array, _)) = name.strip_suffix(']').and_then(|own| own.split_once('[')) {
        name = array;
    }
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn split(text: &str) -> Vec<String> {
        let mut commands = Vec::new();
        for command in parse(text).commands {
            let words: Vec<String> = command.words.into_iter().map(|word| word.text).collect();
            commands.push(words.join(","));
        }
        commands
    }

    #[test]
    fn a_line_splits_as_in_bash() {
        #[rustfmt::skip]
        let cases: [(&str, &[&str]); 22] = [
            ("./g.sh|tee log", &["./g.sh", "tee,log"]),
            ("A=1 a&&b;c\nd 2>&1 >log&", &["a", "b", "c", "d"]),
            ("grep 'a|b' \"c;d\" e\\ f # g; h", &["grep,a|b,c;d,e f"]),
            ("bash \"$(git rev-parse \"--top\")/g.sh\"", &["git,rev-parse,--top", "bash,$(git rev-parse \"--top\")/g.sh"]),
            ("echo `id -u` <(ls)", &["id,-u", "ls", "echo,`id -u`,<(ls)"]),
            ("if a; then b; else (c); fi", &["a", "b", "c"]),
            ("[[ $A == a || $(id) < b ]] && guard", &["id", "[[,$A,==,a,$(id),b", "guard"]),
            ("case $T in a|b) x;; (*) y;; esac; z", &["case,$T", "x", "y", "z"]),
            ("f() { g; }; f", &["g", "f"]),
            ("cat <<'EOF' | wc\nit's; rm\nEOF\nls", &["cat", "wc", "ls"]),
            ("git commit -m \"$(cat <<EOF\n)'\nEOF\n)\" && x", &["cat", "git,commit,-m,$(cat <<EOF\n)'\nEOF\n)", "x"]),
            ("L=(a b) c ${X:-a b}", &["c,${X:-a b}"]),
            ("a \\\n  b", &["a,b"]),
            ("echo $((1<<2))\npush", &["echo,$((1<<2))", "push"]),
            ("echo ${X:-$(push)}", &["push", "echo,${X:-$(push)}"]),
            ("A=($(push))", &["push", ""]),
            ("A=($'it\\'s'); push", &["", "push"]),
            ("A=(# it's\n a); push", &["", "push"]),
            ("A=('(a|b)' \"c\\\")\" # it's\n) d", &["d"]),
            ("cat <<EOF\n$(push)\nEOF\ncat <<'EOF'\n$(no)\nEOF", &["cat", "push", "cat"]),
            ("echo $'it\\'s'; push", &["echo,it's", "push"]),
            ("time { push; }", &["time", "push"]),
        ];
        for (text, expected) in cases {
            assert_eq!(split(text), expected, "{text}");
            assert!(!parse(text).is_incomplete, "{text}");
        }
    }

    #[test]
    fn an_open_quote_or_substitution_is_incomplete() {
        for text in [
            "echo 'a",
            "echo \"a",
            "echo $(a",
            "echo `a",
            &"$(".repeat(99),
        ] {
            assert!(parse(text).is_incomplete, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_text_is_read_to_its_end(text in "([a=é2 \n;|&()<>$`'\"\\\\#{}]|case | in |\\[\\[ ){0,40}") {
            for command in parse(&text).commands {
                prop_assert!(command.words.iter().all(|word| text.is_char_boundary(word.start)));
            }
        }

        #[test]
        fn quoted_words_come_back(words in prop::collection::vec("\\PC{0,8}", 0..5)) {
            let quoted: Vec<String> = words.iter().map(|word| crate::command::quote(word)).collect();
            let line = parse(&format!("run {}", quoted.join(" ")));
            let read: Vec<&String> = line.commands[0].words[1..].iter().map(|word| &word.text).collect();
            prop_assert_eq!(read, words.iter().collect::<Vec<_>>());
        }
    }
}
