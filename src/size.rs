//! The sizes of the parts of a request, as `cost` and `context` report them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const BYTES_IN_A_TOKEN: usize = 4;
pub const METHOD: &str = "Bytes are those of the request's JSON. Tokens are estimated as bytes / 4; a model's own \
    count differs, most for code and for languages other than English.";

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Size {
    pub bytes: usize,
    pub tokens: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Item {
    /// A file's path, or what else it is.
    pub name: String,
    #[serde(flatten)]
    pub size: Size,
    /// The tools of an MCP server, the largest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Item>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Sum {
    #[serde(flatten)]
    pub size: Size,
    /// The largest first.
    pub items: Vec<Item>,
}

impl Size {
    fn of(bytes: usize) -> Self {
        Self {
            bytes,
            tokens: bytes.div_ceil(BYTES_IN_A_TOKEN),
        }
    }
}

impl Item {
    pub fn new(name: impl ToString, bytes: usize) -> Self {
        Self {
            name: name.to_string(),
            size: Size::of(bytes),
            items: Vec::new(),
        }
    }

    pub fn of_text(name: impl ToString, text: &str) -> Self {
        Self::new(name, bytes_in_json(text))
    }

    pub fn of_items(name: impl ToString, items: Vec<Item>) -> Self {
        let Sum { size, items } = Sum::of(items);
        Self {
            name: name.to_string(),
            size,
            items,
        }
    }
}

impl Sum {
    pub fn of(items: Vec<Item>) -> Self {
        Self {
            size: Size::of(bytes_of(&items)),
            items: largest_first(items),
        }
    }
}

pub fn bytes_of(items: &[Item]) -> usize {
    items.iter().map(|item| item.size.bytes).sum()
}

/// Items of one name are added up, and empty ones are left out.
pub fn largest_first(mut items: Vec<Item>) -> Vec<Item> {
    items.retain(|item| item.size.bytes > 0);
    items.sort_by(|a, b| a.name.cmp(&b.name));
    items.dedup_by(|next, kept| {
        let is_same = next.name == kept.name;
        if is_same {
            kept.size = Size::of(kept.size.bytes + next.size.bytes);
        }
        is_same
    });
    items.sort_by_key(|item| std::cmp::Reverse(item.size.bytes));
    items
}

/// Without the quotes around it.
pub fn bytes_in_json(text: &str) -> usize {
    serde_json::to_string(text).map_or(0, |json| json.len() - r#""""#.len())
}
