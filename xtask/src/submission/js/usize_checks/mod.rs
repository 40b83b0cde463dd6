//! Makes a script stop where a 32-bit `usize` would give another answer than the native program.
//!
//! The bundler knows no types, so [`sites`] wraps every operation that might be on a `usize` in a
//! call of a generic function from `assets/usize_checks.rs`, which does know them. The module is
//! also built with overflow checks. Those cover arithmetic that cannot be wrapped, such as that in
//! std, in published crates and in `const fn`.

mod limits;
mod macros;
mod sites;

use std::ops::Range;

use anyhow::{Context, Result};

use crate::bundler::{Bundle, on_deep_stack};
use crate::rustc::{Compilation, call_chain, primary_spans};
use crate::submission::diagnostics::FILE_NAME;
use limits::Limits;
use sites::Finder;

const RUNTIME: &str = include_str!("../assets/usize_checks.rs");

/// The name by which the checked code calls [`RUNTIME`].
pub const CRATE_NAME: &str = "__usize_checks";

/// The edits that add the checks to one bundle.
pub struct UsizeChecks {
    /// In the order of the text.
    edits: Vec<Edit>,
    limits: Limits,
}

struct Edit {
    range: Range<usize>,
    text: String,
    /// The checked expression. Its edits stay or go together.
    site: Range<usize>,
    /// The check runs at compile time, so an error there is its result.
    is_constant: bool,
}

impl UsizeChecks {
    pub fn find(bundle: &Bundle) -> Result<Self> {
        on_deep_stack(|| {
            let mut file: syn::File =
                syn::parse2(bundle.tokens()?).context("cannot parse the bundle")?;
            // Published crates are written for every width of `usize`, and truncate on purpose.
            file.items.retain(|item| match item {
                syn::Item::Mod(module) => !bundle.is_foreign_module(&module.ident.to_string()),
                _ => true,
            });
            Ok(Self { edits: Finder::edits_in(&file), limits: Limits::of(&file) })
        })
    }

    /// The source of the crate that the checked code calls.
    pub fn runtime(&self) -> String {
        format!("{RUNTIME}\n{}", self.limits)
    }

    pub fn apply(&self, bundle: &Bundle) -> Bundle {
        bundle.with_replacements(self.edits.iter().map(|edit| (edit.range.clone(), &*edit.text)))
    }

    /// Gives up the checks at which the code from [`Self::apply`] does not compile, as happens when
    /// a macro's arithmetic ends up in a constant. Returns whether there were any.
    pub fn remove_rejected(&mut self, compilation: &Compilation) -> bool {
        let spans = compilation.errors().flat_map(primary_spans).flat_map(call_chain);
        let places = Vec::from_iter(spans.filter(|span| span.file_name == FILE_NAME).map(|span| {
            self.original_offset(span.byte_start as usize)
                ..self.original_offset(span.byte_end as usize)
        }));
        let count = self.edits.len();
        self.edits.retain(|Edit { site, is_constant, .. }| {
            *is_constant || !places.iter().any(|it| site.start <= it.end && it.start <= site.end)
        });
        self.edits.len() < count
    }

    /// The offset in the bundle for an `offset` in the checked code.
    fn original_offset(&self, mut offset: usize) -> usize {
        let mut copied = 0;
        for Edit { range, text, .. } in &self.edits {
            let unchanged = range.start - copied;
            if offset < unchanged + text.len() {
                return copied + offset.min(unchanged);
            }
            offset -= unchanged + text.len();
            copied = range.end;
        }
        copied + offset
    }
}
