//! Text as people save it, and its lines as a report shows them.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::ui::{counted, printable};

pub(super) const BOM: &[u8] = "\u{feff}".as_bytes();

/// Reads a test data file as a judge would hold it: see [`normalize`].
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let saved = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(normalize(&saved))
}

/// [`read`], for all of standard input.
pub fn read_stdin() -> Result<Vec<u8>> {
    let mut piped = Vec::new();
    io::stdin().read_to_end(&mut piped).context("cannot read standard input")?;
    Ok(normalize(&piped))
}

/// Turns UTF-16 with a mark into UTF-8, drops a byte-order mark, and makes every line end LF.
/// All other bytes stay, valid UTF-8 or not.
pub fn normalize(saved: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(saved.len());
    let mut decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(saved);
    decoder.read_to_end(&mut text).expect("reading from memory cannot fail");
    while text.starts_with(BOM) {
        text.drain(..BOM.len());
    }
    if text.contains(&b'\r') {
        // Where lines end in LF, any CRs before it belong to that line end.
        let ends_in_lf = text.contains(&b'\n');
        let lines = text.split(|&byte| byte == if ends_in_lf { b'\n' } else { b'\r' });
        text = lines.map(|line| trim_end(line, b"\r")).collect::<Vec<_>>().join(&b'\n');
    }
    text
}

/// Makes a [`normalize`]d sample from a web page look like the judge's own file: it is
/// [`tidy_file`]d, and the empty lines that pasting leaves at its end go.
pub fn tidy_sample(sample: &[u8]) -> Vec<u8> {
    tidy_file(trim_end(&tidy_file(sample), b"\n"))
}

/// Keeps every line of a [`normalize`]d text, since an empty last one may be data. No-break spaces
/// become plain ones, invisible characters go, and the last line gets its line end.
pub fn tidy_file(file: &[u8]) -> Vec<u8> {
    let mut tidy = match str::from_utf8(file) {
        Ok(text) => text.replace('\u{a0}', " ").replace(['\u{200b}', '\u{feff}'], "").into_bytes(),
        Err(_) => file.to_vec(),
    };
    if tidy.last().is_some_and(|&byte| byte != b'\n') {
        tidy.push(b'\n');
    }
    tidy
}

pub(super) fn trim_end<'a>(text: &'a [u8], unwanted: &[u8]) -> &'a [u8] {
    let last = text.iter().rposition(|byte| !unwanted.contains(byte));
    &text[..last.map_or(0, |last| last + 1)]
}

/// The first `count` lines of `text`, each [`printable`], and a note of how many follow.
pub fn first_lines(text: &[u8], count: usize) -> Vec<String> {
    let mut lines = lines(text);
    let mut shown: Vec<_> = lines.by_ref().take(count).map(|line| printable(line, WIDE)).collect();
    match lines.count() {
        0 => {}
        more => shown.push(format!("… and {}", counted(more, "more line"))),
    }
    shown
}

/// The last `count` lines of `text` that are not empty, each [`printable`].
pub fn last_lines(text: &[u8], count: usize) -> Vec<String> {
    let mut lines = lines(text).rev().filter(|line| !line.is_empty());
    let mut shown: Vec<_> = lines.by_ref().take(count).map(|line| printable(line, WIDE)).collect();
    shown.extend(lines.next().map(|_| "…".to_string()));
    shown.reverse();
    shown
}

/// How many characters of a line a report shows.
const WIDE: usize = 240;

/// The lines of `text`, without trailing blanks and trailing empty lines.
pub(super) fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    let lines = trim_end(text, b" \t\r\n").split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| trim_end(line, b" \t\r\n"))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::clean(b"1 2\n3\n")]
    #[case::crlf(b"1 2\r\n3\r\n")]
    #[case::crlf_converted_twice(b"1 2\r\r\n3\r\r\n")]
    #[case::cr(b"1 2\r3\r")]
    #[case::bom(b"\xef\xbb\xbf1 2\n3\n")]
    #[case::utf16_le(b"\xff\xfe1\0 \x002\0\r\0\n\x003\0\r\0\n\0")]
    #[case::utf16_be(b"\xfe\xff\x001\0 \x002\0\n\x003\0\n")]
    fn saved_forms_become_clean_text(#[case] saved: &[u8]) {
        assert_eq!(normalize(saved), b"1 2\n3\n");
    }

    #[test]
    fn other_bytes_stay() {
        assert_eq!(normalize(b"\xb0\xa1 a\rb \n\n"), b"\xb0\xa1 a\rb \n\n");
    }
}
