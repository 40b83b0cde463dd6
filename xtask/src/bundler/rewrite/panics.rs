//! A lone string in `panic!` is plain text up to edition 2018, and a format string after it. The
//! comparison of editions skips code that only panics, so this difference is handled here.

use cargo_metadata::Edition;
use proc_macro2::Group;

use super::tokens::Scan;
use crate::bundler::source::{Action, Edit};
use crate::bundler::syntax::{Tokens, string_value};

impl Scan<'_> {
    /// Edits the `arguments` of the macro `name` so that its message is the same in every edition.
    pub(super) fn keep_panic_message(&mut self, name: &str, arguments: &Group) {
        let plan = self.rewriter.plan;
        let is_format_string = plan.crates[self.krate(self.file)].target.edition > Edition::E2018;
        if is_format_string == (plan.edition > Edition::E2018)
            || !self.rewriter.index.macros_named(name).is_empty()
        {
            return;
        }
        let tokens = Tokens::new(arguments.stream());
        let (("panic" | "unreachable", [[message]]) | ("assert" | "debug_assert", [_, [message]])) =
            (name, &Vec::from_iter(tokens.split_commas())[..])
        else {
            return;
        };
        if string_value(message).is_some_and(|text| text.contains(['{', '}'])) {
            let text = match is_format_string {
                true => format!(r#""{{}}", format_args!({message})"#),
                false => format!(r#""{{}}", {message}"#),
            };
            self.edits
                .push(Edit { range: message.span().byte_range(), action: Action::Inline(text) });
        }
    }
}
