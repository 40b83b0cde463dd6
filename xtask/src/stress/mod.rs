//! The search for a small input on which a solver fails.

mod largest;
mod referee;
mod report;
mod search;
mod session;
mod shrink;
mod sources;
mod summary;
mod supplier;
mod tally;

use anyhow::{Result, bail};

use self::referee::Referee;
pub use self::session::StressOptions;
use self::session::StressSession;
use self::sources::Discovery;
use self::supplier::Supplier;
use crate::archive;
use crate::judges::JudgeBuild;
use crate::runner::{Judging, Limits};
use crate::workspace::{Problem, Workspace};

pub fn run(workspace: &Workspace, problem: &Problem, options: &StressOptions) -> Result<()> {
    problem.archived.iter().try_for_each(archive::generate)?;
    let judging = &Judging::of(workspace, problem, &problem.facts)?;
    let limits = Limits::of(&problem.facts).on_judge(&JudgeBuild::of(workspace, problem)?);
    let session = &StressSession { workspace, problem, judging, limits, options };

    let referee = &Referee::of(session)?;
    if options.largest {
        return largest::run(session, &mut Supplier::of(session)?, referee);
    }
    let Some(Discovery { supplier, first }) = sources::search_each(session, referee)? else {
        return Ok(());
    };
    let smallest = shrink::smallest(&supplier, referee, first, options.seed)?;
    report::show(session, &supplier, referee, &smallest)?;
    let saved = report::save(session, referee, &smallest)?;
    bail!("`{}` fails on this input; {saved}", problem.name)
}
