//! What a case holds, whether it is saved or was just made up.

use std::borrow::Cow;
use std::path::Path;

use anyhow::Result;

use crate::runner::text;
use crate::workspace::Content;

/// An input or an answer. A file is read as late as possible, because memory that xtask holds when
/// it starts a program counts toward that program's peak.
#[derive(Clone, Copy)]
pub enum Text<'a> {
    /// A saved file, which [`text::read`] turns into clean text.
    File(&'a Path),
    Bytes(&'a [u8]),
}

/// What is known of the right output.
#[derive(Clone, Copy)]
pub enum Expected<'a> {
    Answer(Text<'a>),
    /// A checker or an interactor decides alone. Without one, any output passes.
    Unknown,
    /// Any output passes, and no checker is asked.
    Anything,
}

impl<'a> Text<'a> {
    pub fn read(self) -> Result<Cow<'a, [u8]>> {
        Ok(match self {
            Self::File(path) => text::read(path)?.into(),
            Self::Bytes(bytes) => bytes.into(),
        })
    }

    pub fn size(self) -> u64 {
        match self {
            Self::File(path) => path.metadata().map_or(0, |file| file.len()),
            Self::Bytes(bytes) => bytes.len() as u64,
        }
    }
}

impl<'a> From<&'a Content> for Text<'a> {
    fn from(content: &'a Content) -> Self {
        match content {
            Content::File(file) => Self::File(file),
            Content::Text(text) => Self::Bytes(text.as_bytes()),
        }
    }
}

impl<'a> Expected<'a> {
    pub fn answer(self) -> Option<Text<'a>> {
        match self {
            Self::Answer(answer) => Some(answer),
            Self::Unknown | Self::Anything => None,
        }
    }
}
