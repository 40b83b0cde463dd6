//! Reads YAML as JSON in which every scalar is a string or null, so that `in: 007` keeps its zeros.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use saphyr_parser::{Event, Parser, ScalarStyle};
use serde_json::{Map, Value, json};

pub fn read(text: &str) -> Result<Value> {
    let events: Vec<_> =
        Parser::new_from_str(text).map(|event| Ok(event?.0)).collect::<Result<_>>()?;
    let is_opening = |event: &Event| matches!(event, Event::StreamStart | Event::DocumentStart(_));
    let mut reader =
        Reader { events: events.into_iter().skip_while(is_opening), anchors: HashMap::new() };
    reader.next_value(0)?.context("the file is empty")
}

struct Reader<I> {
    events: I,
    /// The scalars that an alias may repeat.
    anchors: HashMap<usize, Value>,
}

impl<'a, I: Iterator<Item = Event<'a>>> Reader<I> {
    /// `None` at the end of the enclosing list or table.
    fn next_value(&mut self, depth: usize) -> Result<Option<Value>> {
        const DEEPEST: usize = 32;
        ensure!(depth < DEEPEST, "it is nested too deeply");
        Ok(Some(match self.events.next() {
            Some(Event::Scalar(text, style, anchor, _)) => {
                let is_null = style == ScalarStyle::Plain && ["", "~", "null"].contains(&&*text);
                let value = if is_null { Value::Null } else { text.into() };
                self.anchors.insert(anchor, value.clone());
                value
            }
            Some(Event::Alias(anchor)) => self
                .anchors
                .get(&anchor)
                .context("an alias of a list or a table is not supported")?
                .clone(),
            Some(Event::SequenceStart(..)) => {
                std::iter::from_fn(|| self.next_value(depth + 1).transpose())
                    .collect::<Result<_>>()?
            }
            Some(Event::MappingStart(_, tag)) => {
                let mut table = Map::new();
                while let Some(key) = self.next_value(depth + 1)? {
                    let Value::String(key) = key else { bail!("expected a key, found {key}") };
                    table.insert(key, self.next_value(depth + 1)?.unwrap_or_default());
                }
                // `!Float {…}` is another way to write `Float: {…}`.
                match tag {
                    Some(tag) => json!({ &tag.suffix: table }),
                    None => table.into(),
                }
            }
            _ => return Ok(None),
        }))
    }
}
