//! One file, or one of the things in a file, and what became of it.

use schemars::JsonSchema;
use serde::Serialize;

use crate::diagnostic::{Code, Diagnostic};
use crate::path::FilePath;
use crate::sources::Source;
use crate::workspace::Scope;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Active,
    Shadowed,
    Skipped,
    Untrusted,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Shadowed => "shadowed",
            Self::Skipped => "skipped",
            Self::Untrusted => "untrusted",
        }
    }
}

/// One file, or one hook, and what became of it.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "{T}Entry")]
pub struct Entry<T> {
    pub name: String,
    pub path: FilePath,
    pub scope: Scope,
    pub status: Status,
    /// Why it is not active. On an active entry, what keeps a part of it from working.
    pub reason: Option<String>,
    #[serde(flatten)]
    pub item: Option<T>,
}

impl<T> Entry<T> {
    pub fn new(source: &Source, item: T) -> Self {
        Self {
            name: source.name.clone(),
            path: source.path.clone(),
            scope: source.root.scope,
            status: Status::Active,
            reason: None,
            item: Some(item),
        }
    }

    /// For a file that gives no item, and has no fault.
    pub fn left_out(source: &Source, status: Status, reason: impl Into<String>) -> Self {
        Self {
            name: source.name.clone(),
            path: source.path.clone(),
            scope: source.root.scope,
            status,
            reason: Some(reason.into()),
            item: None,
        }
    }

    /// For what `diagnostic` keeps from loading.
    pub fn faulty(name: String, scope: Scope, diagnostic: &Diagnostic) -> Self {
        let status = if diagnostic.code == Code::OutsideProject {
            Status::Untrusted
        } else {
            Status::Skipped
        };
        Self {
            name,
            path: diagnostic.path.clone(),
            scope,
            status,
            reason: Some(diagnostic.message.clone()),
            item: None,
        }
    }

    pub fn active(&self) -> Option<&T> {
        if self.status == Status::Active {
            self.item.as_ref()
        } else {
            None
        }
    }

    pub fn set_aside(&mut self, status: Status, reason: impl Into<String>) {
        self.status = status;
        self.reason = Some(reason.into());
    }

    /// The same entry for a report, with `item` in place of its own.
    pub fn showing<U>(&self, item: Option<U>) -> Entry<U> {
        Entry {
            name: self.name.clone(),
            path: self.path.clone(),
            scope: self.scope,
            status: self.status,
            reason: self.reason.clone(),
            item,
        }
    }
}
