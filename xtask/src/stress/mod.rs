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

use anyhow::Result;

use self::referee::Referee;
use self::search::SearchResult;
pub use self::session::Options;
use self::session::Session;
use self::supplier::Supplier;
use crate::judges::JudgeBuild;
use crate::runner::{Judging, Limits};
use crate::workspace::{Problem, Workspace};

pub fn run(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<()> {
    let judging = &Judging::of(workspace, problem, &problem.facts)?;
    let limits = Limits::of(&problem.facts).on_judge(&JudgeBuild::of(workspace, problem)?);
    let session = &Session { workspace, problem, judging, limits, options };

    let referee = &Referee::of(session)?;
    let mut supplier = Supplier::of(session)?;
    if options.largest {
        return largest::run(session, &mut supplier, referee);
    }
    if referee.validator.is_some() {
        supplier.trust_the_validator();
    }
    summary::announce(session, &supplier, referee);
    match search::run(session, &supplier, referee)? {
        SearchResult::Survived(coverage) => summary::conclude(session, &supplier, &coverage),
        SearchResult::Failed(first) => {
            let smallest = shrink::smallest(&supplier, referee, *first, options.seed)?;
            report::conclude(session, &supplier, referee, &smallest)
        }
    }
}
