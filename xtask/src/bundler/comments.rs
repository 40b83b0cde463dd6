//! Which comments belong to an item: those right above it, and the one after it on its line.

use std::ops::Range;

use super::source::SourceFile;

/// Where the item at `start` begins, counting its indentation and the comments above it.
///
/// A comment that opens the file is the file's, and may be a licence.
pub fn start_with_comments(file: &SourceFile, start: usize) -> usize {
    if !file.starts_line(start) {
        return start;
    }
    let own_line = file.line_start(start);
    let top = std::iter::successors(Some(own_line), |&line| comment_above(file, line))
        .last()
        .unwrap_or(own_line);
    if file.text[..top].trim_start().is_empty() { own_line } else { top }
}

/// The range of `item` together with its comments.
pub fn with_comments(file: &SourceFile, item: Range<usize>) -> Range<usize> {
    let rest = file.text[item.end..].trim_start_matches([' ', '\t']);
    let after_blanks = file.text.len() - rest.len();
    let comment =
        comment_length(rest).filter(|&length| !rest[..length].contains('\n')).unwrap_or(0);
    let after_comment = rest[comment..].trim_start_matches([' ', '\t']);
    if file.starts_line(item.start) && (after_comment.is_empty() || after_comment.starts_with('\n'))
    {
        start_with_comments(file, item.start)..after_blanks + comment
    } else {
        item.start..after_blanks
    }
}

/// If a comma comes next in `rest`, after any blanks and comments, the length up to and including
/// it. Otherwise 0.
pub fn through_comma(rest: &str) -> usize {
    let mut tail = rest.trim_start();
    while let Some(length) = comment_length(tail) {
        tail = tail[length..].trim_start();
    }
    if tail.starts_with(',') { rest.len() - tail.len() + 1 } else { 0 }
}

/// The comments in `code`, which holds no string.
pub fn comments_in(mut code: &str) -> Vec<&str> {
    let mut comments = Vec::new();
    while let Some(slash) = code.find('/') {
        let length = comment_length(&code[slash..]);
        comments.extend(length.map(|length| &code[slash..slash + length]));
        code = &code[slash + length.unwrap_or(1)..];
    }
    comments
}

/// The start of the comment whose lines end right above the line at `line_start`.
fn comment_above(file: &SourceFile, line_start: usize) -> Option<usize> {
    /// How far up the start of a block comment is looked for.
    const MAX_LINES: usize = 200;
    let end = file.text[..line_start.checked_sub(1)?].trim_end_matches([' ', '\t']).len();
    let starts = std::iter::successors(Some(file.line_start(end)), |&line| {
        Some(file.line_start(line.checked_sub(1)?))
    });
    let is_block = file.text[..end].ends_with("*/");
    starts.take(if is_block { MAX_LINES } else { 1 }).find(|&line| {
        let text = file.text[line..end].trim_start();
        // A `//!` comment belongs to the module, and a line that starts with `//` may really be
        // the last line of a block comment or part of a string.
        let is_own =
            text.starts_with(if is_block { "/*" } else { "//" }) && !text[2..].starts_with('!');
        is_own && comment_length(text) == Some(text.len()) && !file.is_in_string(line)
    })
}

/// The length of the comment that `text` starts with.
fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    let (bytes, mut at, mut depth) = (text.strip_prefix("/*")?.as_bytes(), 0, 1);
    while depth > 0 {
        let step = match bytes.get(at..at + 2)? {
            b"/*" => 1,
            b"*/" => -1,
            _ => 0,
        };
        depth += step;
        at += if step == 0 { 1 } else { 2 };
    }
    Some(at + 2)
}
