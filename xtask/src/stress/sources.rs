//! Searches with each source of inputs in turn. Only a problem from an archive has several.

use anyhow::{Result, ensure};

use super::referee::Referee;
use super::search::{self, Counterexample, SearchResult};
use super::session::{StressOptions, StressSession};
use super::summary;
use super::supplier::Supplier;
use crate::inputs::NothingToGoBy;
use crate::ui;

/// The first input that failed, and its source, which can make smaller ones.
pub struct Discovery {
    pub supplier: Supplier,
    pub first: Counterexample,
}

/// `None` is a pass. An error means that the inputs showed nothing about the solver.
pub fn search_each(session: &StressSession, referee: &Referee) -> Result<Option<Discovery>> {
    let from_archive = Supplier::of_archive(session);
    if from_archive.is_empty() {
        return search_with(session, Supplier::of(session)?, referee);
    }

    // Our own inputs go first, since they shrink best. The archive's generators share as many again.
    let cases = session.options.cases.div_ceil(from_archive.len());
    let shared =
        &StressSession { options: &StressOptions { cases, ..*session.options }, ..*session };
    let others = from_archive.into_iter().map(|supplier| (shared, Ok(supplier)));
    let mut has_passed = false;
    for (session, supplier) in [(session, Supplier::of(session))].into_iter().chain(others) {
        match supplier.and_then(|supplier| search_with(session, supplier, referee)) {
            Ok(None) => has_passed = true,
            Ok(found) => return Ok(found),
            Err(error) if error.is::<NothingToGoBy>() => {}
            Err(error) => ui::warn(format_args!("these inputs are passed over: {error:#}")),
        }
    }
    ensure!(has_passed, "no source of inputs worked, so nothing was shown");
    Ok(None)
}

fn search_with(
    session: &StressSession,
    mut supplier: Supplier,
    referee: &Referee,
) -> Result<Option<Discovery>> {
    if referee.validator.is_some() {
        supplier.trust_the_validator();
    }
    summary::announce(session, &supplier, referee);
    match search::run(session, &supplier, referee)? {
        SearchResult::Survived(coverage) => {
            summary::conclude(session, &supplier, &coverage).map(|()| None)
        }
        SearchResult::Failed(first) => Ok(Some(Discovery { supplier, first: *first })),
    }
}
