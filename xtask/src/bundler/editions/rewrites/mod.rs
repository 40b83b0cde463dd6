//! Edition 2024 drops two kinds of temporary sooner: those of an `if let` before its `else`, and
//! those of a block's last expression before the block's variables. It also has let chains. These
//! rewrites say the same in the other edition.

mod finder;
mod loops;

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Patch, RewrittenProgram, SourcePoint};
use crate::bundler::table::FileId;
use finder::possible_rewrites;

/// The rewrites that have been chosen so far.
pub struct Rewrites<'a> {
    program: RewrittenProgram<'a>,
    chosen: Vec<Rewrite>,
}

#[derive(Clone, PartialEq)]
struct Rewrite {
    purpose: Purpose,
    file: FileId,
    /// The code in which rustc reports the chain, or drops the temporaries, that this is about.
    reach: Range<usize>,
    /// The edits in front of the expression, within it, and after it.
    opening: Patch,
    inner: Vec<Patch>,
    closing: Patch,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    DropOrder,
    LetChain,
}

impl<'a> Rewrites<'a> {
    pub fn new(program: RewrittenProgram<'a>) -> Self {
        Self { program, chosen: Vec::new() }
    }

    /// Whether any was chosen on a guess, which may have been the wrong one.
    pub fn has_guesses(&self) -> bool {
        self.chosen.iter().any(|rewrite| rewrite.purpose == Purpose::DropOrder)
    }

    /// Chooses the innermost rewrite that is left around each of `spots`, and says whether there
    /// was any.
    pub fn add_around(
        &mut self,
        purpose: Purpose,
        spots: impl IntoIterator<Item = SourcePoint>,
    ) -> bool {
        let spots: Vec<_> = spots.into_iter().collect();
        let files: BTreeSet<_> = spots.iter().map(|spot| spot.file).collect();
        let mut possible: Vec<_> =
            files.into_iter().flat_map(|file| possible_rewrites(self.program, file)).collect();
        possible.retain(|rewrite| rewrite.purpose == purpose && !self.chosen.contains(rewrite));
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
        let mut patches: Vec<_> = closings.cloned().collect();
        for patch in others {
            // Several rewrites may give one loop its label.
            if !(loops::is_label(patch) && patches.contains(patch)) {
                patches.push(patch.clone());
            }
        }
        patches
    }
}
