//! Answers that hold many values.

use std::fmt::{Display, Write};

/// Each item on its own line. An item that ends in a line break does not get a second one.
///
/// ```
/// use grid_utils::answer::{lines, words};
/// assert_eq!(lines([3, 1]), "3\n1\n");
/// assert_eq!(lines([[1, 2], [3, 4]].map(words)), "1 2\n3 4\n");
/// ```
#[must_use]
pub fn lines(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = String::new();
    for item in items {
        let start = text.len();
        write!(text, "{item}").expect("a value could not be displayed");
        if !text[start..].ends_with('\n') {
            text.push('\n');
        }
    }
    text
}

/// The items with a space between each two.
///
/// ```
/// assert_eq!(grid_utils::answer::words(1..=3), "1 2 3");
/// ```
#[must_use]
pub fn words(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        let space = if index == 0 { "" } else { " " };
        write!(text, "{space}{item}").expect("a value could not be displayed");
    }
    text
}
