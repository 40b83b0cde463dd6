//! Edition 2024 drops two kinds of temporary sooner: those of an `if let` before its `else`, and
//! those of a block's last expression before the block's variables. These rewrites keep the order.

use std::collections::BTreeSet;
use std::ops::Range;

use cargo_metadata::Edition;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Stmt};

use super::{Patch, Program, Spot};
use crate::bundler::source::SourceFile;
use crate::bundler::table::FileId;

/// The rewrites that have been chosen so far.
pub struct Rewrites<'a> {
    program: Program<'a>,
    chosen: Vec<Rewrite>,
}

#[derive(Clone, PartialEq)]
struct Rewrite {
    file: FileId,
    /// The code in which rustc drops the temporaries that this rewrite is about.
    reach: Range<usize>,
    /// The edits in front of the expression, within it, and after it.
    opening: Patch,
    inner: Vec<Patch>,
    closing: Patch,
}

impl<'a> Rewrites<'a> {
    pub fn new(program: Program<'a>) -> Self {
        Self { program, chosen: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.chosen.is_empty()
    }

    /// Chooses the innermost rewrite that is left around each of `spots`, and says whether there
    /// was any.
    pub fn add_around(&mut self, spots: impl IntoIterator<Item = Spot>) -> bool {
        let spots: Vec<_> = spots.into_iter().collect();
        let files: BTreeSet<_> = spots.iter().map(|spot| spot.file).collect();
        let mut possible: Vec<_> =
            files.into_iter().flat_map(|file| possible_rewrites(self.program, file)).collect();
        possible.retain(|rewrite| !self.chosen.contains(rewrite));
        let before = self.chosen.len();
        for spot in spots {
            let around = possible
                .iter()
                .filter(|each| each.file == spot.file && each.reach.contains(&spot.offset));
            let innermost = around
                .min_by_key(|each| each.reach.len())
                .filter(|each| !self.chosen.contains(each));
            self.chosen.extend(innermost.cloned());
        }
        self.chosen.len() > before
    }

    /// Edits at one offset apply in this order: inner rewrites close first, outer ones open first.
    pub fn patches(&self) -> Vec<Patch> {
        let mut outermost_first: Vec<_> = self.chosen.iter().collect();
        outermost_first.sort_by_key(|rewrite| std::cmp::Reverse(rewrite.reach.len()));
        let closings = outermost_first.iter().rev().map(|rewrite| &rewrite.closing);
        let others = outermost_first
            .iter()
            .flat_map(|rewrite| [&rewrite.opening].into_iter().chain(&rewrite.inner));
        closings.chain(others).cloned().collect()
    }
}

fn possible_rewrites(program: Program, id: FileId) -> Vec<Rewrite> {
    let file = &program.sources[id];
    let drops_sooner = |edition| edition >= Edition::E2024;
    let order =
        match (drops_sooner(program.edition_of(file.krate)), drops_sooner(program.plan.edition)) {
            (true, false) => Order::Sooner,
            (false, true) => Order::Later,
            _ => return Vec::new(),
        };
    let mut finder = Finder { id, file, order, found: Vec::new() };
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
    found: Vec<Rewrite>,
}

impl Visit<'_> for Finder<'_> {
    fn visit_block(&mut self, block: &syn::Block) {
        let tail = match block.stmts.last() {
            Some(Stmt::Expr(Expr::Path(_) | Expr::Lit(_), None)) => None,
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
            self.found.extend(self.rewrite_if_let(choice, !std::ptr::eq(choice, first)));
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
            file: self.id,
            reach: tail.start..block_end,
            opening: Patch::insertion(self.id, tail.start, format!("let {name} = ")),
            inner: Vec::new(),
            closing: Patch::insertion(self.id, tail.end, format!(";{gap}{name}")),
        }
    }

    fn rewrite_if_let(&self, choice: &syn::ExprIf, follows_else: bool) -> Option<Rewrite> {
        let (Expr::Let(test), Some((else_word, other))) = (&*choice.cond, &choice.else_branch)
        else {
            return None;
        };
        let reach = choice.if_token.span.byte_range().start..other.span().byte_range().end;
        let (then_start, else_word) =
            (choice.then_branch.span().byte_range().start, else_word.span.byte_range());
        let (open, close) = if follows_else { ("{ ", " } }") } else { ("", " }") };
        let (opening, inner) = match self.order {
            // `'found: { if let … { break 'found { … } }; { … } }` ends the test before the `else`.
            Order::Sooner => {
                let label = self.unused_name("'found");
                let leave = Patch::insertion(self.id, then_start, format!("{{ break {label} "));
                (
                    Patch::insertion(self.id, reach.start, format!("{open}{label}: {{ ")),
                    vec![leave, Patch::new(self.id, else_word, "};")],
                )
            }
            // A `match` holds its temporaries through all of its arms.
            Order::Later => {
                let pattern = test.pat.span().byte_range();
                // The pattern moves, and would lose its edits.
                if self.file.edits.iter().any(|edit| pattern.contains(&edit.range.start)) {
                    return None;
                }
                let head = reach.start..test.eq_token.span.byte_range().end;
                let arm = Patch::insertion(
                    self.id,
                    then_start,
                    format!("{{ {} => ", &self.file.text[pattern]),
                );
                (
                    Patch::new(self.id, head, format!("{open}match")),
                    vec![arm, Patch::new(self.id, else_word, "_ =>")],
                )
            }
        };
        Some(Rewrite {
            file: self.id,
            closing: Patch::insertion(self.id, reach.end, close),
            reach,
            opening,
            inner,
        })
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
