//! Finds every rewrite that a file allows.

use std::ops::Range;

use cargo_metadata::Edition;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Stmt};

use super::loops::{self, Loop};
use super::{Patch, Purpose, Rewrite, RewrittenProgram};
use crate::bundler::source::SourceFile;
use crate::bundler::table::FileId;

pub(super) fn possible_rewrites(program: RewrittenProgram, id: FileId) -> Vec<Rewrite> {
    let file = &program.sources[id];
    let drops_sooner = |edition| edition >= Edition::E2024;
    let order =
        match (drops_sooner(program.edition_of(file.krate)), drops_sooner(program.plan.edition)) {
            (true, false) => Order::Sooner,
            (false, true) => Order::Later,
            _ => return Vec::new(),
        };
    let mut finder = Finder { id, file, order, loops: Vec::new(), found: Vec::new() };
    file.syntax().iter().for_each(|syntax| finder.visit_file(syntax));
    finder.found
}

/// When the code's own edition drops temporaries, compared with the bundle's.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Sooner,
    Later,
}

struct Finder<'a> {
    id: FileId,
    file: &'a SourceFile,
    order: Order,
    /// The loops around the code that is being visited.
    loops: Vec<Loop>,
    found: Vec<Rewrite>,
}

impl Visit<'_> for Finder<'_> {
    fn visit_expr(&mut self, expression: &Expr) {
        if let Expr::While(repeat) = expression {
            self.found.extend(self.split_while_chain(repeat));
        }
        let outer = self.loops.len();
        self.loops.extend(Loop::of(expression));
        visit::visit_expr(self, expression);
        self.loops.truncate(outer);
    }

    fn visit_block(&mut self, block: &syn::Block) {
        let tail = match block.stmts.last() {
            Some(Stmt::Expr(last, None)) if has_no_temporaries(last) => None,
            Some(
                last @ (Stmt::Expr(_, None) | Stmt::Macro(syn::StmtMacro { semi_token: None, .. })),
            ) => Some(last),
            _ => None,
        };
        // Nothing makes a last expression's temporaries live longer in edition 2024.
        if let Some(tail) = tail.filter(|_| self.order == Order::Sooner) {
            let rewrite = self.bind_value(tail.span().byte_range(), block.span().byte_range().end);
            self.found.push(rewrite);
        }
        visit::visit_block(self, block);
    }

    fn visit_expr_if(&mut self, first: &syn::ExprIf) {
        let mut next = Some(first);
        while let Some(choice) = next {
            self.found.extend(self.rewrite_if(choice, !std::ptr::eq(choice, first)));
            self.visit_expr(&choice.cond);
            self.visit_block(&choice.then_branch);
            next = None;
            match choice.else_branch.as_ref().map(|(_, other)| &**other) {
                Some(Expr::If(chained)) => next = Some(chained),
                other => other.into_iter().for_each(|other| self.visit_expr(other)),
            }
        }
    }
}

impl Finder<'_> {
    /// `{ …; tail }` becomes `{ …; let value = tail; value }`.
    fn bind_value(&self, tail: Range<usize>, block_end: usize) -> Rewrite {
        let name = self.unused_name("value");
        let gap = match self.file.starts_line(tail.start) {
            true => format!("\n{}", self.file.indentation(tail.start)),
            false => " ".to_owned(),
        };
        Rewrite {
            purpose: Purpose::DropOrder,
            file: self.id,
            reach: tail.start..block_end,
            opening: Patch::insertion(self.id, tail.start, format!("let {name} = ")),
            inner: Vec::new(),
            closing: Patch::insertion(self.id, tail.end, format!(";{gap}{name}")),
        }
    }

    fn rewrite_if(&self, choice: &syn::ExprIf, follows_else: bool) -> Option<Rewrite> {
        let links = self.split_links(&choice.cond);
        let purpose = if links.is_empty() { Purpose::DropOrder } else { Purpose::LetChain };
        let start = choice.if_token.span.byte_range().start;
        let then_block = choice.then_branch.span().byte_range();
        let link_ends = " }".repeat(links.len());
        let Some((else_word, other)) = &choice.else_branch else {
            return (purpose == Purpose::LetChain).then(|| Rewrite {
                purpose,
                file: self.id,
                reach: start..then_block.end,
                opening: Patch::insertion(self.id, start, ""),
                inner: links,
                closing: Patch::insertion(self.id, then_block.end, link_ends),
            });
        };
        let (reach, else_word) =
            (start..other.span().byte_range().end, else_word.span.byte_range());
        let (open, close) = if follows_else { ("{ ", " } }") } else { ("", " }") };
        let mut inner = links;
        let opening = match (self.order, &*choice.cond) {
            // A `match` holds its temporaries through all of its arms.
            (Order::Later, Expr::Let(test)) => {
                let pattern = test.pat.span().byte_range();
                // The pattern moves, and would lose its edits.
                if self.file.edits.iter().any(|edit| pattern.contains(&edit.range.start)) {
                    return None;
                }
                inner.push(Patch::insertion(
                    self.id,
                    then_block.start,
                    format!("{{ {} => ", &self.file.text[pattern]),
                ));
                inner.push(Patch::new(self.id, else_word, "_ =>"));
                self.keyword(start..test.eq_token.span.byte_range().end, &format!("{open}match"))
            }
            // `'found: { if let … { break 'found { … } }; { … } }` ends the test before the `else`.
            (Order::Sooner, test)
                if purpose == Purpose::LetChain || matches!(test, Expr::Let(_)) =>
            {
                let label = self.unused_name("'found");
                inner.push(Patch::insertion(
                    self.id,
                    then_block.start,
                    format!("{{ break {label} "),
                ));
                inner.push(Patch::new(self.id, else_word, format!("}}{link_ends};")));
                for around in self.loops.last().iter() {
                    inner.extend(around.label_jumps(
                        self.id,
                        choice,
                        &self.unused_name(loops::LABEL),
                    ));
                }
                Patch::insertion(self.id, start, format!("{open}{label}: {{ "))
            }
            _ => return None,
        };
        let closing = Patch::insertion(self.id, reach.end, close);
        Some(Rewrite { purpose, file: self.id, reach, opening, inner, closing })
    }

    /// `while chain { … }` becomes `loop { if chain { { … }; continue; } break; }`, with the chain split.
    fn split_while_chain(&self, repeat: &syn::ExprWhile) -> Option<Rewrite> {
        let mut inner = Some(self.split_links(&repeat.cond)).filter(|links| !links.is_empty())?;
        let (keyword, body) =
            (repeat.while_token.span.byte_range(), repeat.body.span().byte_range());
        let closing = format!("; continue; }}{} break; }}", " }".repeat(inner.len()));
        inner.push(Patch::insertion(self.id, body.start, "{ "));
        Some(Rewrite {
            purpose: Purpose::LetChain,
            file: self.id,
            reach: keyword.start..body.end,
            opening: Patch::new(self.id, keyword, "loop { if"),
            inner,
            closing: Patch::insertion(self.id, body.end, closing),
        })
    }

    /// Turns each `&&` beside a `let` in `condition` into the start of an inner `if`.
    fn split_links(&self, mut condition: &Expr) -> Vec<Patch> {
        let mut links = Vec::new();
        while let Expr::Binary(syn::ExprBinary { left, op: BinOp::And(sign), right, .. }) =
            condition
        {
            let before = match &**left {
                Expr::Binary(syn::ExprBinary { op: BinOp::And(_), right, .. }) => right,
                _ => left,
            };
            if matches!(**before, Expr::Let(_)) || matches!(**right, Expr::Let(_)) {
                links.push(self.keyword(sign.span().byte_range(), "{ if"));
            }
            condition = left;
        }
        links
    }

    /// Replaces `signs` with `text`, which ends in a keyword and must not run into the next word.
    fn keyword(&self, signs: Range<usize>, text: &str) -> Patch {
        let is_spaced = self.file.text[signs.end..].starts_with(char::is_whitespace);
        Patch::new(self.id, signs, if is_spaced { text.to_owned() } else { format!("{text} ") })
    }

    /// A label must not capture the user's, and a variable must not be a constant's namesake.
    fn unused_name(&self, wanted: &str) -> String {
        let is_taken = |name: &String| match name.starts_with('\'') {
            true => self.file.text.contains(name),
            false => ["const", "static", "struct", "as"]
                .iter()
                .any(|word| self.file.text.contains(&format!("{word} {name}"))),
        };
        let mut names =
            [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}{number}")));
        names.find(|name| !is_taken(name)).expect("a file cannot hold every number")
    }
}

fn has_no_temporaries(expression: &Expr) -> bool {
    match expression {
        Expr::Break(syn::ExprBreak { expr: value, .. })
        | Expr::Return(syn::ExprReturn { expr: value, .. }) => {
            value.as_deref().is_none_or(has_no_temporaries)
        }
        _ => matches!(expression, Expr::Path(_) | Expr::Lit(_) | Expr::Continue(_)),
    }
}
