//! Reading the keys that restrict something. A file allows more without such a key, so one that is
//! misspelt, misplaced or unreadable never passes for absent: either the restriction holds, or the
//! file is skipped.

use serde_json::Value;

use super::{Key, MarkdownFile};
use crate::diagnostic::{Capped, Code, Diagnostic, Span};
use crate::text::typo_of;

/// Whether and how a file has a restricting key.
enum Presence<'a> {
    Absent,
    Exact,
    Misspelt(&'a str),
    /// Inside the value above it, or outside the header.
    Misplaced(Span),
}

impl MarkdownFile {
    fn presence(&self, key: Key) -> Presence<'_> {
        let header = &self.document.header;
        if header.has(key.name()) {
            return Presence::Exact;
        }
        if let Some(typo) = header.keys().find(|written| is_typo_for(written, key)) {
            return Presence::Misspelt(typo);
        }
        let name = key.name();
        match header
            .swallowed(name)
            .or_else(|| self.document.stray_key(name))
        {
            Some(span) => Presence::Misplaced(span),
            None => Presence::Absent,
        }
    }

    /// The value of a restricting key, if the file has it. A key that is misspelt, misplaced or
    /// unreadable is an error with `code`.
    pub fn limit(&self, key: Key, code: Code) -> Result<Option<&Value>, Diagnostic> {
        let name = key.name();
        match self.presence(key) {
            Presence::Absent => Ok(None),
            Presence::Exact => match self.value(key) {
                Some(value) => Ok(Some(value)),
                None => Err(self.unreadable(key, code)),
            },
            Presence::Misspelt(typo) => {
                let message =
                    format!("`{typo}` looks like a typo for `{name}`, so the file is skipped");
                let span = self.document.header.span(typo);
                let diagnostic = Diagnostic::new(code, self.path(), message);
                Err(diagnostic.at(span).correct_to(typo, name))
            }
            Presence::Misplaced(span) => {
                let message = format!(
                    "`{name}` is there, but not as a key of the header, so the file is skipped"
                );
                Err(Diagnostic::new(code, self.path(), message).at(span))
            }
        }
    }

    /// As `limit`, for a list or a string with commas.
    pub fn limiting_list(&self, key: Key, code: Code) -> Result<Option<Vec<String>>, Diagnostic> {
        if self.limit(key, code)?.is_none() {
            return Ok(None);
        }
        match self.document.header.list(key.name()) {
            Some(items) => Ok(Some(items)),
            None => Err(self.unreadable(key, code)),
        }
    }

    pub fn unreadable(&self, key: Key, code: Code) -> Diagnostic {
        let name = key.name();
        let message = format!("`{name}` is there but cannot be read, so the file is skipped");
        self.diagnostic_at(key, code, message)
    }

    /// The text of a key, with a typo in the key read as meant.
    pub fn text_as_meant(&self, key: Key, diagnostics: &mut Vec<Diagnostic>) -> Option<String> {
        match self.spelling(key, diagnostics) {
            Ok(written) => self.document.header.text(written?),
            Err(span) => {
                let name = key.name();
                let message =
                    format!("`{name}` is there, but not as a key of the header, so it is ignored");
                let diagnostic = Diagnostic::new(Code::ValueInvalid, self.path(), message).at(span);
                diagnostics.push(diagnostic.help("give it a line of its own in the header"));
                None
            }
        }
    }

    /// The value of a true-or-false key. Where that is in doubt it is `stricter`, with a warning.
    pub fn switch(
        &self,
        key: Key,
        stricter: bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<bool> {
        let header = &self.document.header;
        let name = key.name();
        let (doubt, span) = match self.spelling(key, diagnostics) {
            Ok(None) => return None,
            Ok(Some(written)) => match header.boolean(written) {
                None => ("is neither true nor false", header.span(written)),
                Some(value) if value != stricter && header.is_contradicted(written) => {
                    ("has two values", header.span(written))
                }
                Some(value) => return Some(value),
            },
            Err(span) => ("is there, but not as a key of the header", span),
        };
        let message = format!("`{name}` {doubt}, so it is taken as `{stricter}`");
        let diagnostic = Diagnostic::new(Code::ValueInvalid, self.path(), message).at(span);
        diagnostics
            .push(diagnostic.help(format!("write `{name}: {stricter}` in the header, once")));
        Some(stricter)
    }

    /// The items of a key whose values come from `known`, with each typo read as meant. Other
    /// items stay as written, with a warning. An error says that the key is there, but gives no
    /// items.
    pub fn choices(
        &self,
        key: Key,
        known: &[&'static str],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<String>, Diagnostic> {
        let header = &self.document.header;
        let unreadable = || self.unreadable(key, Code::HeaderInvalid);
        let written = match self.spelling(key, diagnostics) {
            Ok(None) => return Ok(Vec::new()),
            Ok(Some(written)) => written,
            Err(span) => return Err(unreadable().at(span)),
        };
        if header.value(written).is_some_and(Value::is_null) {
            return Ok(Vec::new());
        }
        let items = match header.list(written) {
            Some(items) if !header.is_contradicted(written) => items,
            _ => return Err(unreadable().at(header.span(written))),
        };
        let mut choices = Vec::new();
        let mut capped = Capped::new(diagnostics);
        for item in items {
            let meant = typo_of(&item, known.iter().copied()).unwrap_or(&item);
            if meant != item && !capped.is_full() {
                let message = format!("`{item}` is read as `{meant}`, which Copilot does not do");
                let diagnostic = Diagnostic::new(Code::ValueInvalid, self.path(), message);
                let span = header.span_of_item(written, &item);
                capped.push(diagnostic.at(span).correct_to(&item, meant));
            } else if !known.contains(&meant) && !capped.is_full() {
                let message = format!("`{item}` is not a value of `{written}`, and limits nothing");
                let diagnostic = Diagnostic::new(Code::ValueInvalid, self.path(), message);
                let span = header.span_of_item(written, &item);
                let help = format!("write one of `{}`", known.join("`, `"));
                capped.push(diagnostic.at(span).help(help));
            }
            choices.push(meant.to_owned());
        }
        Ok(choices)
    }

    /// The key as the header has it, with a warning if that is a typo. An error is the place of a
    /// key that is not in the header.
    fn spelling(&self, key: Key, diagnostics: &mut Vec<Diagnostic>) -> Result<Option<&str>, Span> {
        let name = key.name();
        match self.presence(key) {
            Presence::Absent => Ok(None),
            Presence::Exact => Ok(Some(name)),
            Presence::Misplaced(span) => Err(span),
            Presence::Misspelt(typo) => {
                let message = format!("`{typo}` is read as `{name}`, which Copilot may not do");
                let diagnostic = Diagnostic::new(Code::MisspeltKey, self.path(), message);
                let span = self.document.header.span(typo);
                diagnostics.push(diagnostic.at(span).correct_to(typo, name));
                Ok(Some(typo))
            }
        }
    }
}

fn is_typo_for(written: &str, key: Key) -> bool {
    if Key::is_known(written) {
        return false;
    }
    (key == Key::ApplyTo && written == "appliesTo") || typo_of(written, [key.name()]).is_some()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::disk::ScopedFs;
    use crate::path::FilePath;
    use crate::sources::{Family, Format, Root, Source};
    use crate::workspace::Scope;

    fn tools_in(yaml: &str) -> Result<Option<Vec<String>>, Diagnostic> {
        let folder = tempfile::tempdir().unwrap();
        let full = folder.path().join("x.md");
        std::fs::write(&full, format!("---\n{yaml}\n---\nbody")).unwrap();
        let root = Root {
            family: Family::Added,
            folder: folder.path().to_owned(),
            scope: Scope::User,
            fs: ScopedFs::unconfined(),
            plugin: None,
        };
        let source = Source {
            name: "x".to_owned(),
            resolved: root.fs.resolve(&full).unwrap(),
            path: FilePath::shown_in_full(full),
            format: Format::Markdown,
            root: Arc::new(root),
        };
        let file = MarkdownFile::read(&source, &mut Vec::new()).unwrap();
        file.limiting_list(Key::Tools, Code::ToolsUnreadable)
    }

    #[test]
    fn a_limit_that_cannot_be_read_never_passes_for_absent() {
        for yaml in [
            "tools: [read, search",
            "tools: 'read",
            "tools:",
            "Tools: [read]",
            "tool: read",
            "tools: {a: b}",
            "description: x\n  tools: [read]",
        ] {
            assert!(tools_in(yaml).is_err(), "{yaml}");
        }
        for yaml in [
            "description: 'Its tools: many'",
            "description: a: b\nmcp-servers:\n  s:\n    tools: ['*']",
        ] {
            assert_eq!(tools_in(yaml).unwrap(), None, "{yaml}");
        }
    }
}
