//! An agent's handoffs as a numbered list, and the one that the user means.

use super::invocation::first_word;
use super::registry::HANDOFF;
use crate::agents::{Agent, Handoff};
use crate::catalog::Catalog;
use crate::diagnostic::Refusal;
use crate::prompts::run_quoted;
use crate::session::protocol::{PickOption, PromptOffer};
use crate::text::summary;

const LISTED: usize = 30;

pub struct Offered<'a> {
    pub from: &'a str,
    handoffs: &'a [Handoff],
}

impl<'a> Offered<'a> {
    /// `None` for an agent that has no handoffs.
    pub fn by(agents: &'a Catalog<Agent>, name: &str) -> Option<Self> {
        let (entry, agent) = agents.get(name)?;
        (!agent.handoffs.is_empty()).then_some(Self {
            from: &entry.name,
            handoffs: &agent.handoffs,
        })
    }

    pub fn listing(&self) -> String {
        let mut text = format!(
            "Next, from {}: /{HANDOFF} NUMBER [text]",
            summary(self.from, 60)
        );
        for (index, handoff) in self.handoffs.iter().take(LISTED).enumerate() {
            text += &format!(
                "\n{}. {} ({})",
                index + 1,
                summary(handoff.label(), 80),
                summary(&handoff.agent, 60)
            );
        }
        if self.handoffs.len() > LISTED {
            text += &format!("\nand {} more", self.handoffs.len() - LISTED);
        }
        text
    }

    /// The first option does nothing, so that a stray Enter starts no agent.
    pub fn pick_list(&self) -> PromptOffer {
        let from = summary(self.from, 60);
        let mut options = vec![PickOption {
            title: format!("Stay with {from}"),
            description: String::new(),
            command: None,
        }];
        for (index, handoff) in self.handoffs.iter().enumerate() {
            options.push(PickOption {
                title: summary(handoff.label(), 80),
                description: summary(&handoff.agent, 60),
                command: Some(format!("/{HANDOFF} {}", index + 1)),
            });
        }
        let title = format!("Next, from {from}");
        PromptOffer::Pick { title, options }
    }

    /// The handoff that `typed` starts with, by its number, label or agent, and the text after that.
    pub fn choose(&self, typed: &str) -> Result<(&'a Handoff, String), Refusal> {
        let typed = match run_quoted(typed) {
            Some((unquoted, length)) => unquoted + &typed[length..],
            None => typed.to_owned(),
        };
        let (word, rest) = first_word(&typed);
        if let Ok(number) = word.trim_end_matches(['.', ',', ':']).parse::<usize>()
            && let Some(handoff) = self.handoffs.get(number.wrapping_sub(1))
        {
            return Ok((handoff, rest.to_owned()));
        }
        let mut matches = Vec::new();
        for handoff in self.handoffs {
            let rest = after_words(&typed, handoff.label())
                .or_else(|| after_words(&typed, &handoff.agent));
            matches.extend(rest.map(|rest| (handoff, rest)));
        }
        // Of `Review` and `Review again`, the longer is meant.
        matches.sort_by_key(|(_, rest)| rest.len());
        let problem = match matches.as_slice() {
            [] => "matches no handoff",
            [(_, rest), (_, other), ..] if rest.len() == other.len() => {
                "could mean more than one handoff"
            }
            [(handoff, rest), ..] => return Ok((handoff, (*rest).to_owned())),
        };
        Err(Refusal::bad_request(format!(
            "`{}` {problem}. {}",
            summary(&typed, 60),
            self.listing()
        )))
    }
}

/// What follows in `typed`, if it starts with the words of `label`. Letter case, punctuation and
/// emoji do not count.
fn after_words<'a>(typed: &'a str, label: &str) -> Option<&'a str> {
    let letters = |text: &str| -> String {
        text.to_lowercase()
            .chars()
            .filter(|c| c.is_alphanumeric())
            .collect()
    };
    let wanted = letters(label);
    let (mut seen, mut rest) = (String::new(), typed);
    while !rest.is_empty() && wanted.starts_with(&seen) {
        let (word, after) = first_word(rest);
        seen += &letters(word);
        rest = after;
        if seen == wanted && !wanted.is_empty() {
            return Some(rest);
        }
    }
    None
}
