//! Prints the tree of a `use` declaration as rustfmt does.

use proc_macro2::TokenTree;

use super::{INDENTATION, LINE_WIDTH};
use crate::bundler::syntax::Tokens;

pub enum ImportTree {
    /// `path::name`, `path::*` or `name as other`.
    Name(String),
    /// `path::{…}`, where `prefix` is `path::`.
    List { prefix: String, entries: Vec<ImportTree> },
}

impl ImportTree {
    /// A list of one entry loses its braces, unless that entry is `self`.
    pub fn read(tokens: &[TokenTree]) -> Self {
        let spell = |path: &[TokenTree]| -> String {
            let words = path.iter().map(ToString::to_string);
            words.map(|word| if word == "as" { " as ".into() } else { word }).collect()
        };
        let [path @ .., TokenTree::Group(list)] = tokens else { return Self::Name(spell(tokens)) };
        let prefix = spell(path);
        let mut entries: Vec<_> =
            Tokens::new(list.stream()).split_commas().map(Self::read).collect();
        match &mut entries[..] {
            [Self::Name(name)] if name.split(' ').next() != Some("self") => {
                Self::Name(prefix + name)
            }
            [Self::List { prefix: inner, entries }] => {
                Self::List { prefix: prefix + inner, entries: std::mem::take(entries) }
            }
            _ => Self::List { prefix, entries },
        }
    }

    /// The tree as it continues a line that starts with `before`.
    pub fn print_after(&self, before: &str) -> String {
        let (prefix, entries) = match self {
            Self::Name(name) => return name.clone(),
            Self::List { prefix, entries } => (prefix, entries),
        };
        let outer = &before[..before.len() - before.trim_start().len()];
        let inner = format!("{outer}{INDENTATION}");
        let printed: Vec<_> = entries.iter().map(|entry| entry.print_after(&inner)).collect();
        let is_nested = entries.iter().any(|entry| matches!(entry, Self::List { .. }));
        let one_line = format!("{prefix}{{{}}}", printed.join(", "));
        if !is_nested && width(before) + width(&one_line) < LINE_WIDTH {
            return one_line;
        }
        // Names fill their lines, but beside a nested list each path has a line of its own.
        let stands_alone = |entry: &str| is_nested && entry.contains("::");
        let mut lines: Vec<String> = Vec::new();
        for entry in &printed {
            match lines.last_mut() {
                Some(line)
                    if !stands_alone(line)
                        && !stands_alone(entry)
                        && width(line) + width(entry) + ", ".len() < LINE_WIDTH =>
                {
                    *line += &format!(" {entry},");
                }
                _ => lines.push(format!("{inner}{entry},")),
            }
        }
        format!("{prefix}{{\n{}\n{outer}}}", lines.join("\n"))
    }
}

fn width(text: &str) -> usize {
    text.chars().count()
}
