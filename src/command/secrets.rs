//! The values in a command line that may be secrets, which messages and logs must not repeat.

use std::cmp::Reverse;

use super::lexer::{Word, parse};

/// A secret's name ends with one of these.
#[rustfmt::skip]
const SECRET_ENDINGS: [&str; 9] = [
    "token", "secret", "password", "passwd", "pass", "key", "pat", "auth", "authorization",
];
/// The word after one of these is a credential.
const CREDENTIAL_MARKS: [&str; 4] = ["bearer", "basic", "-u", "--user"];
/// These take a password after `-p`.
const PASSWORD_TAKERS: [&str; 5] = ["mysql", "mysqldump", "mariadb", "sshpass", "login"];
/// A shorter value is in too many messages by chance.
const SHORTEST_SECRET: usize = 4;
/// A run of letters and digits this long is taken for a key, whatever stands before it.
const SHORTEST_KEY: usize = 16;
/// The same for the last part of an address, as a webhook has it.
const SHORTEST_KEY_IN_URL: usize = 12;
const UUID_LENGTH: usize = 36;

#[derive(Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn in_line(line: &str) -> Self {
        let mut secrets = Self::default();
        for command in parse(line).commands {
            secrets.add_short_option(&command.words);
            let mut previous = "";
            for word in command.assignments.iter().chain(&command.words) {
                secrets.add_named(&word.text);
                // A word may be a header, or a line for another shell.
                for piece in word.text.split_whitespace() {
                    secrets.add_piece(piece.trim_matches(['"', '\'']), previous);
                    // In `Authorization: token abc`, the label goes on.
                    if !(previous.ends_with(':') && piece.eq_ignore_ascii_case("token")) {
                        previous = piece;
                    }
                }
            }
        }
        // Comments and here-documents have no words.
        for piece in line.split(|c: char| c.is_whitespace() || ";&".contains(c)) {
            secrets.add_named(piece);
        }
        Self::of_values(secrets.0)
    }

    pub fn of_values(mut values: Vec<String>) -> Self {
        values.retain(|value| value.len() >= SHORTEST_SECRET);
        values.sort_by_key(|value| Reverse(value.len()));
        Self(values)
    }

    pub fn mask(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for secret in &self.0 {
            text = text.replace(secret, "***");
        }
        text
    }

    /// As in `mysql -pabc` and `sshpass -p abc`.
    fn add_short_option(&mut self, words: &[Word]) {
        let mut texts = words.iter().map(|word| word.text.as_str());
        if texts.any(|text| PASSWORD_TAKERS.contains(&text))
            && let Some(attached) = texts.find_map(|text| text.strip_prefix("-p"))
        {
            self.add(match attached {
                "" => texts.next().unwrap_or_default(),
                _ => attached,
            });
        }
    }

    fn add_piece(&mut self, piece: &str, previous: &str) {
        let is_a_label = previous.starts_with('-') || previous.ends_with(':');
        let is_mark = |word: &str| CREDENTIAL_MARKS.contains(&word.to_lowercase().as_str());
        let is_announced = (is_a_label && is_secret_name(previous) && !previous.contains('='))
            || (is_mark(previous) && (!previous.starts_with('-') || piece.contains(':')));
        if is_announced && !is_mark(piece) && !piece.eq_ignore_ascii_case("token") {
            self.add(piece);
        }
        for part in piece.split(['?', '&', ',', '{', '}']) {
            self.add_named(part);
        }
        let after_scheme = piece.split_once("://").map_or("", |(_, rest)| rest);
        if let Some((user, _)) = after_scheme.rsplit_once('@') {
            self.add(user);
        }
        let shortest_key = if after_scheme.is_empty() {
            SHORTEST_KEY
        } else {
            SHORTEST_KEY_IN_URL
        };
        for run in piece.split(|c: char| !c.is_ascii_alphanumeric()) {
            let is_mixed = run.contains(char::is_numeric) && run.contains(char::is_alphabetic);
            if run.len() >= shortest_key && is_mixed {
                self.add(run);
            }
        }
        for run in piece.split(|c: char| !c.is_ascii_hexdigit() && c != '-') {
            if run.len() == UUID_LENGTH {
                self.add(run);
            }
        }
    }

    /// As in `API_TOKEN=abc`, `--password=abc` and `"token":"abc"`.
    fn add_named(&mut self, word: &str) {
        if let Some((name, value)) = word.split_once(['=', ':'])
            && !name.contains([' ', '/'])
            && !value.starts_with(' ')
            && is_secret_name(name)
        {
            self.add(value.trim_matches(['"', '\'', '}']));
        }
    }

    /// A variable, an option, a path or a switch is no secret.
    fn add(&mut self, value: &str) {
        let is_a_switch = ["true", "false", "none"].contains(&value.to_lowercase().as_str());
        // A key in base64 may start as a path does.
        let is_base64 = value.len() >= 2 * SHORTEST_KEY
            && value.contains(char::is_uppercase)
            && !value.contains(['.', '-', '_', '$']);
        if is_base64 || (!is_a_switch && !value.starts_with(['$', '-', '/', '.', '~'])) {
            self.0.push(value.to_owned());
        }
    }
}

pub fn is_secret_name(name: &str) -> bool {
    let name = name.trim_end_matches([':', '"', '\'']).to_lowercase();
    SECRET_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_masked_and_the_rest_stays() {
        #[rustfmt::skip]
        let cases = [
            ("API_TOKEN=hunter2 MODE=strict ./g.sh", "API_TOKEN=*** MODE=strict ./g.sh"),
            ("PASSWORD='a b c d' g --api-key hunter2 --token=hunter3", "PASSWORD='***' g --api-key *** --token=***"),
            ("curl -H 'Authorization: Bearer hunter2' -u me:hunter3", "curl -H 'Authorization: Bearer ***' -u ***"),
            ("curl 'https://me:hunter2@a.example/x?key=hunter3&n=1234'", "curl 'https://***@a.example/x?key=***&n=1234'"),
            ("curl https://a.example/T0/abcdefghij0123456789", "curl https://a.example/T0/***"),
            ("curl -H 'Authorization: token hunter2' -H X-Api-Key:hunter3", "curl -H 'Authorization: token ***' -H X-Api-Key:***"),
            (r#"curl -d '{"n":"four","token":"hunter2"}'"#, r#"curl -d '{"n":"four","token":"***"}'"#),
            ("cat <<E\nDB_PASSWORD=hunter2\nE\nls # TOKEN=hunter3", "cat <<E\nDB_PASSWORD=***\nE\nls # TOKEN=***"),
            ("mysql -phunter2; sshpass -p hunter3 ssh; mkdir -p build", "mysql -p***; sshpass -p *** ssh; mkdir -p build"),
            ("A_KEY=/JalrXUtnFEMI/KMDENG/bPxRfiCYEXAMPLEKEY g", "A_KEY=*** g"),
            ("ping 3f2b8c1e-9d4a-4b6f-8a2e-1c5d7e9f0a3b", "ping ***"),
            ("BYPASS=true SECRET_FILES=keys.json g", "BYPASS=true SECRET_FILES=keys.json g"),
            ("bash -c 'cd x; GH_PAT=hunter2 ./g.sh'", "bash -c 'cd x; GH_PAT=*** ./g.sh'"),
            ("TOKEN=$MINE python3 -u scan-secrets.py staged", "TOKEN=$MINE python3 -u scan-secrets.py staged"),
        ];
        for (line, masked) in cases {
            assert_eq!(Secrets::in_line(line).mask(line), masked);
        }
    }
}
