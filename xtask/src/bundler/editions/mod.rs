//! A file has one edition, and the same code can mean something else in another.
//!
//! rustc's migration lints miss some of those places, so we look at what it generates. The used
//! part of each crate is compiled twice, as its own edition and as the bundle's. Where the two
//! differ the code is mended, and what cannot be mended is refused.

mod build;
mod compare;
mod fragments;
mod generated;
mod rewrites;
mod suggestions;
mod unit;

use std::collections::BTreeSet;

use anyhow::{Error, Result};
use cargo_metadata::Edition;

use super::ProvidedCrate;
use super::index::Index;
use super::plan::BundlePlan;
use super::proc_macros::MacroEdition;
use super::resolve::Resolver;
use super::shake::Usage;
use super::source::{Action, Edit, LineMark, Sources};
use super::table::{CrateId, FileId};
use build::{Build, Builder, CompileError, Side};
use compare::{Change, Difference};
use rewrites::{Purpose, Rewrites};
use suggestions::Fixes;

/// Each attempt mends everything that it has found, so real code needs two or three.
const MAX_ATTEMPTS: usize = 8;

/// A byte of the sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct SourcePoint {
    file: FileId,
    offset: usize,
}

/// An edit that keeps the meaning of some code in the bundle's edition.
#[derive(Clone, PartialEq)]
pub struct Patch {
    pub file: FileId,
    pub edit: Edit,
}

/// The shaken program, with the edits that [`super::rewrite`] has made.
#[derive(Clone, Copy)]
pub struct RewrittenProgram<'a> {
    pub plan: &'a BundlePlan,
    pub index: &'a Index,
    pub resolver: Resolver<'a>,
    pub usage: &'a Usage,
    pub sources: &'a Sources,
    pub externs: &'a [ProvidedCrate],
    /// One crate may be read in the edition of a procedural macro that it calls.
    pub read_as: Option<MacroEdition>,
}

/// The edits that make `program` mean the same in the bundle's edition. It compiles nothing where
/// every used crate, and every procedural macro in `macro_editions`, has that edition.
pub fn reconcile(
    program: RewrittenProgram,
    macro_editions: &BTreeSet<MacroEdition>,
) -> Result<Vec<Patch>> {
    let mut patches = Vec::new();
    if program.used_crates().any(|id| program.edition_of(id) != program.plan.edition) {
        let pins = fragments::keep_rule_choices(program)?;
        let builder = Builder::new(program)?;
        let original = builder.build(Side::OwnEdition, &[])?.map_err(|error| {
            let reason = format!(
                "this does not compile: {}; `cargo check` may say more. Until that is fixed, the \
                 crates' editions cannot be compared with the bundle's",
                error.message
            );
            program.sources[error.spot.file].error(error.spot.offset, &reason)
        })?;
        patches = mend(program, &builder, &original, pins)?;
    }
    for &output in macro_editions {
        check_macro_output(RewrittenProgram { read_as: Some(output), ..program }, &patches)?;
    }
    Ok(patches)
}

/// Fails if code that a procedural macro wrote runs differently in the bundle than in the macro's
/// own edition, which is the one that `program` reads the calling crate as.
fn check_macro_output(program: RewrittenProgram, patches: &[Patch]) -> Result<()> {
    let builder = Builder::new(program)?;
    // The code around the macro's output need not compile in the macro's edition.
    let Ok(intended) = builder.build(Side::OwnEdition, &[])? else { return Ok(()) };
    let Ok(bundled) = builder.build(Side::BundleEdition, patches)? else { return Ok(()) };
    let is_generated = |SourcePoint { file, offset }: SourcePoint| {
        let file = &program.sources[file];
        program.read_as.is_some_and(|it| it.caller == file.krate)
            && LineMark::at(&file.line_marks, offset).is_some_and(|mark| !mark.is_written)
    };
    let fixes = Fixes::new(program, Vec::new());
    let mut differences = compare::differences(program, &intended, &bundled, &fixes).into_iter();
    let Some(Difference { spot, .. }) = differences.find(|it| is_generated(it.spot)) else {
        return Ok(());
    };
    let reason = format!(
        "a procedural macro of edition {} writes code here that would run differently in the \
         bundle's edition {}; use one edition",
        program.edition_at(spot),
        program.plan.edition
    );
    Err(program.sources[spot.file].error(spot.offset, &reason))
}

/// Adds to `patches` until the bundle's edition gives the same code as the `original`.
fn mend(
    program: RewrittenProgram,
    builder: &Builder,
    original: &Build,
    patches: Vec<Patch>,
) -> Result<Vec<Patch>> {
    let mut fixes = Fixes::new(program, patches);
    fixes.take_from_lints(original);
    let mut rewrites = Rewrites::new(program);
    // A rewrite that goes wrong is reported as the problem that it was meant to solve.
    let mut first_refusal = None;
    for _ in 0..MAX_ATTEMPTS {
        let has_guesses = rewrites.has_guesses();
        let patches = [fixes.patches(), &rewrites.patches()].concat();
        let (refusal, has_progressed) = match builder.build(Side::BundleEdition, &patches)? {
            Ok(mended) => {
                let differences = compare::differences(program, original, &mended, &fixes);
                let Some(first) = differences.first() else { return Ok(patches) };
                let has_progressed = first.change == Change::DropOrder
                    && rewrites
                        .add_around(Purpose::DropOrder, differences.iter().map(|found| found.spot));
                (program.runs_differently(first), has_progressed)
            }
            Err(error) => {
                let has_progressed = rewrites
                    .add_around(Purpose::LetChain, error.build.syntax_errors())
                    || fixes.take_from_errors(&error)
                    || error.is_of_borrowing
                        && rewrites.add_around(Purpose::DropOrder, [error.spot]);
                (program.does_not_compile(&error), has_progressed)
            }
        };
        if !has_guesses {
            first_refusal = Some(refusal);
        }
        if !has_progressed {
            break;
        }
    }
    Err(first_refusal.expect("the first attempt has no guesses, so it leaves a refusal"))
}

impl RewrittenProgram<'_> {
    /// Each comes after those that it depends on.
    fn used_crates(self) -> impl Iterator<Item = CrateId> {
        self.plan.crates.ids().filter(move |&id| self.usage.is_live(self.index.root_node(id)))
    }

    /// The loader has brought edition 2015 up to 2018.
    fn edition_of(self, krate: CrateId) -> Edition {
        let of_macro = self.read_as.filter(|it| it.caller == krate).map(|it| it.edition);
        of_macro.unwrap_or(self.plan.crates[krate].target.edition).max(Edition::E2018)
    }

    fn edition_at(self, spot: SourcePoint) -> Edition {
        self.edition_of(self.sources[spot.file].krate)
    }

    fn runs_differently(self, difference: &Difference) -> Error {
        let is_newer = self.edition_at(difference.spot) > self.plan.edition;
        let cause = match difference.change {
            Change::DropOrder if is_newer => {
                "a value would be dropped at another time; work out the `if let`'s value, or the \
                 block's last expression, in a `let` statement of its own"
            }
            Change::DropOrder => {
                "a value would be dropped at another time; give it a variable with `let`, so that \
                 it ends with that variable's block"
            }
            Change::Call => {
                "another function would be called; name the one that you mean, as in `items.iter()` \
                 or `IntoIterator::into_iter(items)`"
            }
            Change::Text => {
                "a macro would print another text, as `stringify!` does for a name such as `gen` \
                 that has become a keyword; choose another name"
            }
        };
        self.refusal(difference.spot, cause)
    }

    fn does_not_compile(self, error: &CompileError) -> Error {
        self.refusal(
            error.spot,
            &format!("this does not compile: {}; write it so that both take it", error.message),
        )
    }

    fn refusal(self, spot: SourcePoint, cause: &str) -> Error {
        let file = &self.sources[spot.file];
        let (krate, bundle) = (&self.plan.crates[file.krate], self.plan.edition);
        let own = match krate.target.edition {
            edition if edition == bundle => {
                "this uses a macro or a type of a crate with another edition".to_owned()
            }
            edition => format!("`{}` is edition {edition}", krate.package.name),
        };
        file.error(
            spot.offset,
            &format!("{own}, and in the bundle's edition {bundle} {cause}, or use one edition"),
        )
    }
}

impl Patch {
    fn new(file: FileId, range: std::ops::Range<usize>, text: impl Into<String>) -> Self {
        Self { file, edit: Edit { range, action: Action::Inline(text.into()) } }
    }

    fn insertion(file: FileId, offset: usize, text: impl Into<String>) -> Self {
        Self::new(file, offset..offset, text)
    }
}
