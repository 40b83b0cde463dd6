//! What only a local build does with input, because only people's own files need it.
//!
//! The rest of the library calls this module through the `local!` macro alone.

mod checks;
mod decoding;

pub(crate) use checks::refusing_leftovers;
pub(crate) use decoding::{with_plain_spaces, Decoded};

/// Tells someone who has started the solver with no input why nothing happens.
pub(crate) fn prompt_at_a_terminal() {
    if std::io::IsTerminal::is_terminal(&std::io::stdin()) {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        eprintln!(
            "Waiting for the problem's input on standard input. Paste it, then press {end} on an \
             empty line; or run again with `< FILE`."
        );
    }
}
