//! Inside a labelled block, `break` and `continue` have to name their loop.

use syn::visit::{self, Visit};
use syn::{Expr, Lifetime};

use super::Patch;
use crate::bundler::source::Action;
use crate::bundler::table::FileId;

/// The label that a loop gets if it has none.
pub const LABEL: &str = "'enclosing";

pub struct Loop {
    /// Where its keyword is.
    start: usize,
    label: Option<String>,
}

impl Loop {
    pub fn of(expression: &Expr) -> Option<Self> {
        let (label, keyword) = match expression {
            Expr::ForLoop(found) => (&found.label, found.for_token.span),
            Expr::While(found) => (&found.label, found.while_token.span),
            Expr::Loop(found) => (&found.label, found.loop_token.span),
            _ => return None,
        };
        Some(Self {
            start: keyword.byte_range().start,
            label: label.as_ref().map(|label| label.name.to_string()),
        })
    }

    /// The edits that make each jump from `choice` to this loop name it, as `new_label` if need be.
    pub fn label_jumps(&self, file: FileId, choice: &syn::ExprIf, new_label: &str) -> Vec<Patch> {
        let mut jumps = Jumps::default();
        jumps.visit_expr_if(choice);
        let label = self.label.as_deref().unwrap_or(new_label);
        let mut patches: Vec<_> = jumps
            .ends
            .iter()
            .map(|&end| Patch::insertion(file, end, format!(" {label}")))
            .collect();
        if self.label.is_none() && !patches.is_empty() {
            patches.push(Patch::insertion(file, self.start, format!("{label}: ")));
        }
        patches
    }
}

/// Whether `patch` is one of [`Loop::label_jumps`].
pub fn is_label(patch: &Patch) -> bool {
    matches!(&patch.edit.action, Action::Inline(text) if text.starts_with(" '") || text.starts_with(LABEL))
}

/// Where the keyword of each `break` and `continue` without a label ends, outside inner loops.
#[derive(Default)]
struct Jumps {
    ends: Vec<usize>,
}

impl Visit<'_> for Jumps {
    fn visit_expr(&mut self, expression: &Expr) {
        let unlabelled = |label: &Option<Lifetime>, keyword: proc_macro2::Span| {
            label.is_none().then(|| keyword.byte_range().end)
        };
        match expression {
            Expr::Break(jump) => self.ends.extend(unlabelled(&jump.label, jump.break_token.span)),
            Expr::Continue(jump) => {
                self.ends.extend(unlabelled(&jump.label, jump.continue_token.span))
            }
            Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_) => return,
            _ => {}
        }
        visit::visit_expr(self, expression);
    }
}
