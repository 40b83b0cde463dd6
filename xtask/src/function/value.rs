//! A value as JSON, Rust's `{:?}` or a statement's table writes it.

use std::cmp::Ordering;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};

use crate::ui::printable;

/// No function takes lists this deep, and the reader recurses.
const DEEPEST: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Anything without quotes. Numbers stay text, so that no digit is lost.
    Word(String),
    /// What was in quotes.
    Text(String),
    List(Vec<Value>),
}

impl Value {
    pub fn word(word: impl ToString) -> Self {
        Self::Word(word.to_string())
    }

    /// Reads all of `text` as one value.
    pub fn parse(mut text: &str) -> Option<Self> {
        Self::read(&mut text).ok().filter(|_| text.trim().is_empty())
    }

    /// Reads the value that starts `text`, and leaves the rest there.
    pub fn read(text: &mut &str) -> Result<Self> {
        read(text, 0)
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Word(word) if word == "null")
    }

    /// The items of a list. Any other value has none.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// Sorts the lists in the outermost `levels`, so that their order no longer matters.
    pub fn sort(&mut self, levels: usize) {
        if let (Self::List(items), 1..) = (self, levels) {
            items.iter_mut().for_each(|item| item.sort(levels - 1));
            items.sort_by(Self::order);
        }
    }

    /// Numbers go by size, so that two which are nearly equal get the same place.
    fn order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::List(ours), Self::List(theirs)) => {
                let mut orders = ours.iter().zip(theirs).map(|(a, b)| a.order(b));
                orders.find(|order| order.is_ne()).unwrap_or(ours.len().cmp(&theirs.len()))
            }
            (Self::Word(ours), Self::Word(theirs)) => {
                let size = |word: &str| word.parse().unwrap_or(f64::INFINITY);
                size(ours).total_cmp(&size(theirs)).then_with(|| ours.cmp(theirs))
            }
            (Self::Text(ours), Self::Text(theirs)) => ours.cmp(theirs),
            (Self::Word(_), _) | (_, Self::List(_)) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }

    /// Its start, for a message.
    pub fn brief(&self) -> String {
        printable(self.to_string().as_bytes(), 70)
    }
}

fn read(text: &mut &str, depth: usize) -> Result<Value> {
    ensure!(depth < DEEPEST, "the brackets are more than {DEEPEST} deep");
    *text = text.trim_start();
    if eat(text, '[') {
        let mut items = Vec::new();
        while !eat(text, ']') {
            items.push(read(text, depth + 1)?);
            if !eat(text, ',') && !text.starts_with(']') {
                bail!("expected `,` or `]`, found {}", start_of(text));
            }
        }
        return Ok(Value::List(items));
    }
    // Some statements have curly quotes.
    for (open, close) in [('"', '"'), ('\'', '\''), ('“', '”')] {
        if eat(text, open) {
            return read_quoted(text, close).map(Value::Text);
        }
    }
    let end = text.find(|c: char| c.is_whitespace() || "[],\"".contains(c));
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    ensure!(!word.is_empty(), "expected a value, found {}", start_of(text));
    *text = rest;
    Ok(Value::word(word))
}

/// Skips blanks, and then `mark` if it is next.
fn eat(text: &mut &str, mark: char) -> bool {
    *text = text.trim_start();
    text.strip_prefix(mark).inspect(|rest| *text = rest).is_some()
}

fn start_of(text: &str) -> String {
    match text.lines().next() {
        Some(line) => format!("`{}`", printable(line.as_bytes(), 20)),
        None => "the end".into(),
    }
}

fn read_quoted(text: &mut &str, close: char) -> Result<String> {
    // JSON's escapes are units of UTF-16, two of which may make one character.
    let mut units = Vec::new();
    loop {
        let character = match next(text).filter(|&c| c != '\n').context("a quote is not closed")? {
            character if character == close => break,
            '\\' => match next(text).context("a quote is not closed")? {
                'u' => {
                    units.extend(unicode_escape(text).context("a `\\u` escape is malformed")?);
                    continue;
                }
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'b' => '\x08',
                'f' => '\x0c',
                '0' => '\0',
                itself => itself,
            },
            character => character,
        };
        units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
    String::from_utf16(&units).context("a `\\u` escape is half of a character")
}

/// What follows `\u`: JSON's four digits, or Rust's digits in braces.
fn unicode_escape(text: &mut &str) -> Option<Vec<u16>> {
    let braced = text.strip_prefix('{').and_then(|rest| rest.split_once('}'));
    let (digits, rest) = braced.or_else(|| text.split_at_checked(4))?;
    *text = rest;
    let number = u32::from_str_radix(digits, 16).ok()?;
    match u16::try_from(number) {
        Ok(unit) => Some(vec![unit]),
        Err(_) => Some(char::from_u32(number)?.encode_utf16(&mut [0; 2]).to_vec()),
    }
}

fn next(text: &mut &str) -> Option<char> {
    let character = text.chars().next()?;
    *text = &text[character.len_utf8()..];
    Some(character)
}

/// As JSON without spaces.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(word),
            Self::Text(text) => write!(f, "{}", serde_json::json!(text)),
            Self::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if index == 0 { "" } else { "," })?;
                }
                f.write_str("]")
            }
        }
    }
}
