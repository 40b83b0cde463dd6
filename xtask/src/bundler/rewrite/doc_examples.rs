//! Cuts the examples out of the libraries' doc comments: they are tests, not explanations.

use std::ops::Range;

use super::Rewriter;
use crate::bundler::source::{Action, SourceFile};

struct DocLine<'a> {
    range: Range<usize>,
    /// `///` or `//!`.
    marker: &'a str,
    text: &'a str,
}

impl Rewriter<'_> {
    pub(super) fn remove_doc_examples(&mut self) {
        for id in self.live_files() {
            let file = &self.sources[id];
            if !self.plan.is_solvers(file.krate)
                && (file.text.contains("```") || file.text.contains("~~~"))
            {
                examples(file).into_iter().for_each(|line| self.edit(id, line, Action::Erase));
            }
        }
    }
}

/// The doc comment lines of `file` that are examples.
fn examples(file: &SourceFile) -> Vec<Range<usize>> {
    let mut offset = 0;
    let lines: Vec<_> = (file.text.split_inclusive('\n'))
        .map(|line| {
            offset += line.len();
            let (start, comment) = (offset - line.trim_start().len(), line.trim());
            let is_doc = comment.starts_with("//!")
                || comment.starts_with("///") && !comment.starts_with("////");
            (is_doc && !file.is_in_string(start)).then(|| DocLine {
                range: start..start + comment.len(),
                marker: &comment[..3],
                text: comment[3..].trim(),
            })
        })
        .collect();
    let comments = lines
        .chunk_by(|a, b| a.as_ref().map(|line| line.marker) == b.as_ref().map(|line| line.marker));
    comments
        .flat_map(|comment| example_lines(&comment.iter().flatten().collect::<Vec<_>>()))
        .collect()
}

fn example_lines(comment: &[&DocLine]) -> Vec<Range<usize>> {
    let mut kept: Vec<usize> = Vec::new();
    let (mut at, mut has_cut) = (0, false);
    let is_blank = |at: &usize| comment[*at].text.is_empty();
    while let Some(line) = comment.get(at) {
        let fence = line.text.len() - line.text.trim_start_matches(['`', '~']).len();
        if fence < 3 {
            if !(has_cut && is_blank(&at) && kept.last().is_none_or(is_blank)) {
                kept.push(at);
            }
            at += 1;
            continue;
        }
        let closing = (at + 1..comment.len())
            .find(|&later| comment[later].text.starts_with(&line.text[..fence]));
        let end = closing.map_or(comment.len(), |closing| closing + 1);
        if is_rust(&line.text[fence..]) {
            has_cut = true;
            // The heading that announced it goes too.
            let heading = kept
                .iter()
                .rposition(|at| !is_blank(at))
                .filter(|&last| is_example_heading(comment[kept[last]].text));
            kept.truncate(heading.unwrap_or(kept.len()));
        } else {
            kept.extend(at..end);
        }
        at = end;
    }
    while has_cut && kept.last().is_some_and(is_blank) {
        kept.pop();
    }
    (0..comment.len())
        .filter(|at| kept.binary_search(at).is_err())
        .map(|at| comment[at].range.clone())
        .collect()
}

/// A code block without a language is Rust; one marked `text` is a picture or a format.
fn is_rust(info: &str) -> bool {
    info.split([',', ' ']).all(|word| {
        matches!(
            word,
            "" | "rust"
                | "ignore"
                | "no_run"
                | "should_panic"
                | "compile_fail"
                | "standalone_crate"
        ) || word.starts_with("edition")
            || word.starts_with("E0")
    })
}

fn is_example_heading(text: &str) -> bool {
    let words = text.trim_matches(['#', '*', ':', ' ']).to_lowercase();
    matches!(words.as_str(), "example" | "examples" | "usage")
}
