//! The search for a small input on which a solver fails.

mod largest;
mod referee;
mod report;
mod search;
mod session;
mod shrink;
mod summary;
mod supplier;
mod tally;

use anyhow::{Result, ensure};

use self::referee::Referee;
use self::search::SearchResult;
pub use self::session::Options;
use self::session::Session;
use self::supplier::Supplier;
use crate::judges::JudgeBuild;
use crate::runner::{Judging, Limits};
use crate::workspace::{Problem, Workspace};
use crate::{archive, ui};

pub fn run(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<()> {
    problem.archived.iter().try_for_each(archive::generate)?;
    let judging = &Judging::of(workspace, problem, &problem.facts)?;
    let limits = Limits::of(&problem.facts).on_judge(&JudgeBuild::of(workspace, problem)?);
    let session = &Session { workspace, problem, judging, limits, options };

    let referee = &Referee::of(session)?;
    if options.largest {
        return largest::run(session, &mut Supplier::of(session)?, referee);
    }
    let from_archive = Supplier::of_archive(session);
    if from_archive.is_empty() {
        return search_with(session, Supplier::of(session)?, referee)?.into_result();
    }

    // Our own inputs go first, since they shrink best. The archive's generators share as many again.
    let share = &Options { cases: options.cases.div_ceil(from_archive.len()), ..*options };
    let shared = &Session { options: share, ..*session };
    let others = from_archive.into_iter().map(|supplier| (shared, Ok(supplier)));
    let mut has_passed = false;
    for (session, supplier) in [(session, Supplier::of(session))].into_iter().chain(others) {
        match supplier.and_then(|supplier| search_with(session, supplier, referee)) {
            Ok(Conclusion::Passed) => has_passed = true,
            Ok(failed) => return failed.into_result(),
            Err(error) => ui::warn(format_args!("these inputs are passed over: {error:#}")),
        }
    }
    ensure!(has_passed, "no source of inputs worked, so nothing was shown");
    Ok(())
}

enum Conclusion {
    Passed,
    /// The solver has failed. The error says where the counterexample is.
    Failed(anyhow::Error),
}

impl Conclusion {
    fn into_result(self) -> Result<()> {
        match self {
            Self::Passed => Ok(()),
            Self::Failed(error) => Err(error),
        }
    }
}

/// An error means that these inputs show nothing about the solver.
fn search_with(session: &Session, mut supplier: Supplier, referee: &Referee) -> Result<Conclusion> {
    if referee.validator.is_some() {
        supplier.trust_the_validator();
    }
    summary::announce(session, &supplier, referee);
    match search::run(session, &supplier, referee)? {
        SearchResult::Survived(coverage) => {
            summary::conclude(session, &supplier, &coverage).map(|()| Conclusion::Passed)
        }
        SearchResult::Failed(first) => {
            let smallest = shrink::smallest(&supplier, referee, *first, session.options.seed);
            let report = smallest.and_then(|it| report::conclude(session, &supplier, referee, &it));
            Ok(Conclusion::Failed(report.expect_err("a counterexample is reported as an error")))
        }
    }
}
