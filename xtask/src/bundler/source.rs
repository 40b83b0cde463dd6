//! Source files, and the edits that turn them into a bundle.
//!
//! We parse only to locate things. The bundle is the original text with edits, which keeps
//! comments and layout and tells where each of its lines came from.

use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Error, Result};
use proc_macro2::TokenStream;

use super::syntax::limits;
use super::table::{CrateId, FileId, Table};

pub type Sources = Table<FileId, SourceFile>;

/// One use of a file: a file that two modules include is here twice.
#[derive(Clone)]
pub struct SourceFile {
    pub path: PathBuf,
    /// The path as messages show it.
    pub name: String,
    pub krate: CrateId,
    pub text: String,
    pub tokens: TokenStream,
    pub edits: Vec<Edit>,
    /// For text that we made: the line of the file at `path` that it stands for.
    pub stands_for_line: Option<usize>,
    /// Once a procedural macro's output is in the text: the lines that its parts stand for.
    pub line_marks: Vec<LineMark>,
    line_starts: Vec<usize>,
    long_strings: Vec<Range<usize>>,
    /// Copies share it, so that a file which is loaded again is not parsed again.
    syntax: Rc<OnceCell<Rc<syn::File>>>,
}

/// The text from `offset` to the next mark stands for `line` of the file on disk.
#[derive(Clone, Copy)]
pub struct LineMark {
    pub offset: usize,
    pub line: usize,
    /// A person wrote it, and not a macro.
    pub is_written: bool,
}

impl LineMark {
    /// The one of `marks` that holds at `offset`.
    pub fn at(marks: &[Self], offset: usize) -> Option<Self> {
        let after = marks.partition_point(|mark| mark.offset <= offset);
        Some(marks[after.checked_sub(1)?])
    }
}

/// A line of the user's sources, shown as `file:line`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: String,
    pub line: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A fault at a known line of the sources.
#[derive(Debug)]
pub struct SourceError {
    pub location: Location,
    pub message: String,
}

impl fmt::Display for SourceError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.location, self.message)
    }
}

impl std::error::Error for SourceError {}

/// A change to a range of text. An edit inside another edit's range has no effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Text for a crate that has become a module.
    Replace(String),
    /// Text that would do in the crate on its own too, such as the value of an `env!`.
    Inline(String),
    /// Remove an item or statement, with its comments.
    Remove,
    /// The same for a field, variant or argument, with its comma.
    RemoveFromList,
    /// Remove just this, and its line if nothing else is on it.
    Erase,
    Splice(FileId, Wrapping),
    /// Put the libraries here.
    Libraries,
    /// Stop, unless this place is removed anyway.
    Refuse(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrapping {
    ModuleBody,
    Items,
    Expression,
}

impl SourceFile {
    /// Splits `text` into tokens. It must have been through [`normalize`].
    pub fn new(path: &Path, name: String, krate: CrateId, text: String) -> Result<Self> {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
        let mut file = Self {
            path: path.to_owned(),
            name,
            krate,
            line_starts: line_starts.collect(),
            text,
            tokens: TokenStream::new(),
            edits: Vec::new(),
            stands_for_line: None,
            line_marks: Vec::new(),
            long_strings: Vec::new(),
            syntax: Rc::default(),
        };
        file.tokens = file.text.parse().map_err(|error: proc_macro2::LexError| {
            let cause = "syntax error: an unmatched bracket or quote, or a stray character";
            file.error(error.span().byte_range().start, cause)
        })?;
        file.long_strings = limits::survey(file.tokens.clone())
            .map_err(|deep| file.error(deep.span.byte_range().start, &deep.reason))?;
        Ok(file)
    }

    /// The file as a list of items.
    pub fn syntax(&self) -> Result<Rc<syn::File>> {
        if let Some(syntax) = self.syntax.get() {
            return Ok(syntax.clone());
        }
        let syntax = Rc::new(self.parse()?);
        Ok(self.syntax.get_or_init(|| syntax).clone())
    }

    pub fn parse<T: syn::parse::Parse>(&self) -> Result<T> {
        syn::parse2(self.tokens.clone()).map_err(|error| {
            // An unexpected end of input has no span.
            let range = error.span().byte_range();
            let offset = if range.end == 0 { self.text.trim_end().len() } else { range.start };
            self.error(offset, &format!("syntax error: {error}"))
        })
    }

    pub fn edit(&mut self, range: Range<usize>, action: Action) {
        self.edits.push(Edit { range, action });
    }

    /// Counts from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        (self.stands_for_line.or_else(|| Some(LineMark::at(&self.line_marks, offset)?.line)))
            .unwrap_or_else(|| self.line_starts.partition_point(|&start| start <= offset))
    }

    pub fn line_start(&self, offset: usize) -> usize {
        self.line_starts[self.line_starts.partition_point(|&start| start <= offset) - 1]
    }

    /// The blanks that the line of `offset` starts with.
    pub fn indentation(&self, offset: usize) -> &str {
        let line = &self.text[self.line_start(offset)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn starts_line(&self, offset: usize) -> bool {
        self.line_start(offset) + self.indentation(offset).len() >= offset
    }

    /// Whether white space at `offset` is part of a string's value.
    pub fn is_in_string(&self, offset: usize) -> bool {
        let after = self.long_strings.partition_point(|string| string.start < offset);
        after > 0 && offset < self.long_strings[after - 1].end
    }

    pub fn location(&self, offset: usize) -> Location {
        Location { file: self.name.clone(), line: self.line_of(offset) }
    }

    pub fn error(&self, offset: usize, message: &str) -> Error {
        SourceError { location: self.location(offset), message: message.to_owned() }.into()
    }
}

/// `raw` as rustc reads it: without a byte-order mark, a shebang or CRLF.
pub fn normalize(raw: &str) -> String {
    let mut text = raw.strip_prefix('\u{feff}').unwrap_or(raw);
    if let Some(rest) = text.strip_prefix("#!")
        && !rest.trim_start().starts_with('[')
    {
        // The line break stays, so that lines keep their numbers.
        text = rest.find('\n').map_or("", |end| &rest[end..]);
    }
    text.replace("\r\n", "\n")
}
