//! Where the values of a JSON text stand. A file can ask for thousands of places, so none costs a
//! pass over the text or over an object's keys.

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ast};

use super::json::WITH_COMMENTS;
use crate::diagnostic::{Position, Span};

/// The bytes from one landmark to the next.
const STRIDE: usize = 4096;

/// Finds values in a JSON text by their path of keys and indexes, such as `["rules", "0", "mode"]`.
pub struct Locator<'a> {
    text: &'a str,
    /// With the keys of each object in order.
    root: Option<ast::Value<'a>>,
    /// The position at every multiple of `STRIDE`.
    landmarks: Vec<Position>,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        let tree = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &WITH_COMMENTS);
        let mut root = tree.ok().and_then(|tree| tree.value);
        if let Some(root) = &mut root {
            sort_keys(root);
        }
        Self {
            text,
            root,
            landmarks: landmarks(text),
        }
    }

    /// The key or list item that is the deepest part of `path` to exist.
    pub fn span(&self, path: &[impl AsRef<str>]) -> Span {
        let mut node = self.root.as_ref();
        let mut bytes = 0..0;
        for step in path {
            let step = step.as_ref();
            match node {
                Some(ast::Value::Object(object)) => {
                    let Some(property) = first_named(&object.properties, step) else {
                        break;
                    };
                    bytes = property.name.start()..property.name.end();
                    node = Some(&property.value);
                }
                Some(ast::Value::Array(array)) => {
                    let index = step.parse().unwrap_or(usize::MAX);
                    let Some(item) = array.elements.get(index) else {
                        break;
                    };
                    bytes = item.start()..item.end();
                    node = Some(item);
                }
                _ => break,
            }
        }
        let end = self.position(bytes.end);
        Span {
            end_line: end.line,
            end_column: end.column,
            ..self.position(bytes.start).into()
        }
    }

    fn position(&self, offset: usize) -> Position {
        let index = offset / STRIDE;
        let start = self.text.floor_char_boundary(index * STRIDE);
        self.landmarks[index].after(&self.text[start..offset])
    }
}

fn landmarks(text: &str) -> Vec<Position> {
    let mut landmarks = Vec::new();
    let mut position = Position::default();
    let mut start = 0;
    for offset in (0..=text.len()).step_by(STRIDE) {
        let end = text.floor_char_boundary(offset);
        position = position.after(&text[start..end]);
        landmarks.push(position);
        start = end;
    }
    landmarks
}

/// A key that comes twice keeps its order.
fn sort_keys(node: &mut ast::Value) {
    match node {
        ast::Value::Object(object) => {
            object
                .properties
                .sort_by(|a, b| a.name.as_str().cmp(b.name.as_str()));
            for property in &mut object.properties {
                sort_keys(&mut property.value);
            }
        }
        ast::Value::Array(array) => {
            for element in &mut array.elements {
                sort_keys(element);
            }
        }
        _ => {}
    }
}

fn first_named<'a, 'text>(
    sorted: &'a [ast::ObjectProp<'text>],
    key: &str,
) -> Option<&'a ast::ObjectProp<'text>> {
    let index = sorted.partition_point(|property| property.name.as_str() < key);
    sorted
        .get(index)
        .filter(|property| property.name.as_str() == key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_the_same_on_either_side_of_a_landmark() {
        for padding in STRIDE - 30..STRIDE + 5 {
            let blank = " ".repeat(padding);
            let text = format!("{blank}{{\"z\": \"😀😀\",\n\"é\": 1, \"a\": 2, \"é\": 3}}");
            let start = text.find("\"é").unwrap();
            let expected = Span::of(&text, start..start + "\"é\"".len());
            assert_eq!(Locator::new(&text).span(&["é"]), expected);
        }
    }
}
