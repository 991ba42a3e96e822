//! Whether a tool call may run, by whoever has judged it.

use serde::Serialize;

use crate::hooks::event::Event;
use crate::permissions::Rule;
use crate::text::summary;

/// The most characters of one reason in a question to the user.
const REASON_LIMIT: usize = 400;

#[derive(Debug, Default, PartialEq)]
pub enum Decision {
    #[default]
    Allow,
    Ask(Vec<Objection>),
    Deny(Objection),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Objection {
    pub from: Objector,
    /// A question is worded for the user, and a denial for the model.
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Objector {
    Hook {
        event: Event,
        path: String,
        command: String,
    },
    Rule(Rule),
    /// `protectHooks`, with a fingerprint of the files and arguments that it asks about.
    Protection(String),
    /// An agent's limits, and jumpseat's other refusals.
    Jumpseat,
}

impl Decision {
    /// A denial beats a question, and a question beats an allow. Every question is kept.
    pub fn and(self, later: Self) -> Self {
        match (self, later) {
            (Self::Deny(denial), _) | (_, Self::Deny(denial)) => Self::Deny(denial),
            (Self::Ask(mut objections), Self::Ask(more)) => {
                objections.extend(more);
                Self::Ask(objections)
            }
            (Self::Allow, other) | (other, Self::Allow) => other,
        }
    }

    pub fn is_denial(&self) -> bool {
        matches!(self, Self::Deny(_))
    }
}

impl Objection {
    pub fn of_jumpseat(reason: String) -> Self {
        Self {
            from: Objector::Jumpseat,
            reason,
        }
    }

    /// Each reason once, in order.
    pub fn reasons(objections: &[Self]) -> Vec<&str> {
        let mut reasons = Vec::new();
        for objection in objections {
            if !reasons.contains(&objection.reason.as_str()) {
                reasons.push(objection.reason.as_str());
            }
        }
        reasons
    }

    /// The reasons on one line, for a dialog.
    pub fn joined(objections: &[Self]) -> String {
        let reasons = Self::reasons(objections).into_iter();
        Vec::from_iter(reasons.map(|reason| summary(reason, REASON_LIMIT))).join("; ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn objection(reason: &str) -> Objection {
        Objection::of_jumpseat(reason.to_owned())
    }

    #[test]
    fn the_first_denial_wins_and_questions_add_up() {
        let ask = |reason| Decision::Ask(vec![objection(reason)]);
        let deny = |reason| Decision::Deny(objection(reason));
        assert_eq!(ask("a").and(deny("b")).and(deny("c")), deny("b"));
        assert_eq!(
            ask("a").and(Decision::Allow).and(ask("b")),
            Decision::Ask(vec![objection("a"), objection("b")])
        );
    }
}
