//! Cases that were pasted from a web page, with no-break or other Unicode spaces.
//!
//! A local build of grid-utils takes those for plain spaces. A submission does not, as no judge
//! sends them, and that is no reason to refuse it.

use anyhow::Result;

use super::room::Room;
use crate::runner::{Case, Outcome, text};

/// Whether a case that has just failed passes once its Unicode spaces are plain ones.
pub fn passes_with_plain_spaces(
    case: &Case,
    mut run: impl FnMut(&Case) -> Result<Outcome>,
) -> Result<bool> {
    let Ok(saved) = String::from_utf8(text::read(&case.input)?) else { return Ok(false) };
    // Only the solver knows whether a double quote starts a string, in which a space is data.
    let mut inputs = vec![plain_outside_strings(&saved), saved.replace(is_unicode_space, " ")];
    inputs.dedup();
    inputs.retain(|input| *input != saved);
    for input in inputs {
        let room = Room::new()?;
        let copy = Case { input: room.write("plain.in", input)?, ..case.clone() };
        if run(&copy)?.is_accepted() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_unicode_space(character: char) -> bool {
    character.is_whitespace() && !character.is_ascii()
}

/// `text` with plain spaces everywhere but inside JSON's strings.
fn plain_outside_strings(text: &str) -> String {
    let (mut is_in_string, mut is_escaped) = (false, false);
    let plain = |character| {
        is_in_string ^= character == '"' && !is_escaped;
        is_escaped = is_in_string && character == '\\' && !is_escaped;
        if !is_in_string && is_unicode_space(character) { ' ' } else { character }
    };
    text.chars().map(plain).collect()
}
