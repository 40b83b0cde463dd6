//! Gives files to the cases that another tool lists, since a case is read from files.

use std::path::PathBuf;

use anyhow::Result;

use super::{ANY, Case, holds_input};
use crate::files::{self, fingerprint};
use crate::runner::text;
use crate::workspace::{Content, ListedCases};

/// The `listed` cases, less those of which an import has left a copy among the `stored` ones.
pub fn cases(listed: &ListedCases, stored: &[Case]) -> Result<Vec<Case>> {
    let file_of = |content: &Content, extension| match content {
        Content::File(file) => Ok(file.clone()),
        Content::Text(text) => cached(listed, &text::tidy_file(text.as_bytes()), extension),
    };
    let mut cases = Vec::new();
    for case in &listed.cases {
        let answer = match &case.answer {
            Some(answer) => file_of(answer, "out")?,
            None if listed.has_checker || !case.facts.checker.words().is_empty() => PathBuf::new(),
            None => cached(listed, b"Any output passes.\n", ANY)?.with_extension("out"),
        };
        let name = case.name.clone().unwrap_or_default();
        let case = Case { name, input: file_of(&case.input, "in")?, answer };
        if !stored.iter().filter(|it| may_be_copy(it, &case)).any(|it| is_copy(it, &case)) {
            cases.push(case);
        }
    }
    Ok(cases)
}

/// An import keeps a case's name where it can, and otherwise calls it `sample-N`.
fn may_be_copy(stored: &Case, listed: &Case) -> bool {
    stored.name == listed.name || stored.name.starts_with("sample-")
}

fn is_copy(stored: &Case, listed: &Case) -> bool {
    // The listed input may be huge, and tidying a text never halves it.
    let size = |case: &Case| case.input.metadata().map_or(0, |file| file.len());
    if size(listed) > 2 * size(stored) + 2 {
        return false;
    }
    let is_same =
        |stored: &PathBuf, listed| text::read(listed).is_ok_and(|it| holds_input(stored, &it));
    is_same(&stored.input, &listed.input)
        && (!listed.answer.is_file() || is_same(&stored.answer, &listed.answer))
}

/// The file is named after its `content`, so it is never out of date.
fn cached(listed: &ListedCases, content: &[u8], extension: &str) -> Result<PathBuf> {
    let file = listed.cache.join(fingerprint(content)).with_extension(extension);
    if !file.exists() {
        files::replace(&file, content)?;
    }
    Ok(file)
}
