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

use anyhow::{Error, Result};
use cargo_metadata::Edition;

use super::ProvidedCrate;
use super::index::Index;
use super::plan::BundlePlan;
use super::resolve::Resolver;
use super::shake::Usage;
use super::source::{Action, Edit, Sources};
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
}

#[derive(Default)]
pub struct Reconciled {
    pub patches: Vec<Patch>,
    /// Why the editions could not be compared.
    pub warning: Option<String>,
}

/// The edits that make `program` mean the same in the bundle's edition. It compiles nothing where
/// every used crate has that edition.
pub fn reconcile(program: RewrittenProgram) -> Result<Reconciled> {
    if program.used_crates().all(|id| program.edition_of(id) == program.plan.edition) {
        return Ok(Reconciled::default());
    }
    let patches = fragments::keep_rule_choices(program)?;
    let builder = Builder::new(program)?;
    Ok(match builder.build(Side::OwnEdition, &[])? {
        Ok(original) => {
            Reconciled { patches: mend(program, &builder, &original, patches)?, warning: None }
        }
        // That is the check's to report. It may also be code for another system than this one.
        Err(CompileError { spot, message, .. }) => {
            let place = program.sources[spot.file].location(spot.offset);
            let warning = format!(
                "{place}: the crates' editions differ from the bundle's, and cannot be compared, \
                 because this does not compile: {message}"
            );
            Reconciled { patches, warning: Some(warning) }
        }
    })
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
        self.plan.crates[krate].target.edition.max(Edition::E2018)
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
