//! The second pass of shaking: removes from a finished bundle what rustc shows to be idle.
//!
//! A function is idle if the program never instantiates it. The [`search`] makes a [`proposal`]
//! without such functions and what only they use, and [`blame`] puts back whatever rustc misses.
//! Those two only guess. A proposal stands when its [`program`] equals the bundle's in each of the
//! [`configurations`]; code that no configuration shows to rustc is [`pinned`]. After an edit,
//! the [`history`] of the last search lets the [`lookahead`] run its trials side by side.

mod blame;
mod catalogue;
mod census;
mod complaint;
mod configurations;
mod cuts;
mod history;
mod lookahead;
mod oracle;
mod outline;
mod pinned;
mod program;
mod proposal;
mod running;
mod scan;
mod search;
mod std_imports;
mod templates;
mod trial;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

use super::source::SourceFile;
use super::table::{CrateId, Id};
use super::{Bundle, Options};
use crate::compile::{Inputs, Memo};
pub use census::Census;
use configurations::Configurations;
use cuts::Cut;
use history::{History, Labels};
use lookahead::Lookahead;
use oracle::Oracle;
use outline::Pieces;
use search::Search;
use trial::TrialText;

/// How the compiler at hand compares with the one that builds the submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// It builds the submission itself, so no `cfg` is open.
    SameBuild,
    /// The judge has the same release of Rust, or none that we know of.
    SameRelease,
    /// The judge's std may call other methods of an iterator, say, than the one at hand does.
    OtherRelease,
}

/// Hears what a search is likely to end with, so that work on that text can begin meanwhile.
pub trait Forecast: Sync {
    fn expect(&self, bundle: &Bundle);

    /// The search has taken another course, so whatever was expected is no longer likely.
    fn withdraw(&self);
}

/// The answer is kept in the folder `memory` for as long as the text and the compiler are the same.
pub fn remove(
    bundle: &Bundle,
    options: &Options,
    likeness: Likeness,
    memory: PathBuf,
    forecast: &dyn Forecast,
) -> Result<Bundle> {
    let (name, text) = ("the bundle".to_owned(), bundle.text.clone());
    // The limits on nesting hold for each source, so a whole bundle can be past them.
    let Ok(file) = SourceFile::new(Path::new(""), name, CrateId::from_index(0), text) else {
        return Ok(bundle.clone());
    };
    // Another build of xtask may cut differently.
    let xtask = env::current_exe().and_then(fs::metadata).and_then(|file| file.modified());
    let compiler = options.compiler.identity(&bundle.externs)?;
    let recipe = format!("{xtask:?} {compiler} {likeness:?} {}\n{}", bundle.edition, bundle.text);
    let history = memory.join("history.json");
    // A folder that cannot be written only costs time.
    let memo = Memo::open(memory, recipe).ok();
    if let Some(cuts) = memo.as_ref().and_then(Memo::recall::<Vec<Cut>>) {
        return Ok(cuts::apply(bundle, &file, &cuts));
    }
    // Where rustc gives no answer, everything stays. If the fault lasts, the check reports it.
    let oracle = Oracle { bundle, options };
    let Ok(Some(cuts)) = find_cuts(&oracle, &file, likeness, &history, forecast) else {
        return Ok(bundle.clone());
    };
    memo.inspect(|memo| memo.keep(Inputs::default(), &cuts));
    Ok(cuts::apply(bundle, &file, &cuts))
}

/// `None` if the bundle does not compile. `history` is the file that tells of the last search.
fn find_cuts(
    oracle: &Oracle,
    file: &SourceFile,
    likeness: Likeness,
    history: &Path,
    forecast: &dyn Forecast,
) -> Result<Option<Vec<Cut>>> {
    let bundle = oracle.bundle;
    let Some(outline) = scan::outline(file.tokens.clone()) else { return Ok(None) };
    let configurations = match likeness {
        Likeness::SameBuild => Configurations::only_one(),
        _ => Configurations::of(file.tokens.clone(), oracle)?,
    };
    let text = TrialText::new(&bundle.text, &outline, &configurations);
    let labels = Labels::of(&outline, &bundle.text);
    let cuts_to = |kept: &Pieces| cuts::find(bundle, file, &outline, kept);
    let foretell = |kept: Option<&Pieces>| match kept {
        Some(kept) => forecast.expect(&cuts::apply(bundle, file, &cuts_to(kept))),
        None => forecast.withdraw(),
    };

    let expected = History::read(history).map(|history| history.repeated(&labels));
    let rustc = Lookahead::start(oracle, &text, expected, &foretell)?;
    let Some(search) = Search::start(&outline, &text, &configurations, rustc, likeness)? else {
        return Ok(None);
    };
    let course = search.finish()?;
    History::of(&course, &labels).write(history);
    Ok(Some(cuts_to(&course.kept)))
}
