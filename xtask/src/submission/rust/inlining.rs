//! Decides whether a crate that the judge has in another form stays a dependency.
//!
//! Most code compiles with the next release of a crate too, and its file stays small. Where it
//! does not, the solver's own release goes into the file, of as few crates as will do.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::{Context, Result};
use cargo_metadata::semver::Version;
use cargo_metadata::{Dependency, DependencyKind};

use super::JudgeCompiler;
use super::binary::{Binary, Goal};
use super::provided::Pair;
use crate::bundler::{Bundle, Provision};
use crate::judges::{CrateRelease, Judge, Release};
use crate::submission::SubmissionRequest;

/// Keeps the first `attempt` if it compiles with the crates that the judge really has. Otherwise
/// it calls `bundle_again` with fewer crates left to the judge.
pub fn settle_releases(
    request: &SubmissionRequest,
    compiler: &JudgeCompiler,
    attempt: Result<Bundle>,
    bundle_again: impl Fn(Vec<Provision>) -> Result<Bundle>,
) -> Result<Bundle> {
    // A refusal can come from compiling the text with the judge's crates, too.
    let externs =
        attempt.as_ref().map_or_else(|_| compiler.crates.requested(), |made| made.externs.clone());
    let doubtful =
        Vec::from_iter(Pair::all(compiler.judge(), &externs).filter(|p| p.is_doubtful()));
    if doubtful.is_empty() {
        return attempt;
    }
    let type_check = |bundle: &Bundle| {
        let goal = Goal::TypeCheck { target: None };
        compiler.with_missed_crates(|| Binary::compile(request, compiler, bundle, goal)).map(drop)
    };
    let failure = match attempt.and_then(|made| type_check(&made).map(|()| made)) {
        Ok(mut made) => {
            made.warnings.extend(left_to_the_judge(&doubtful));
            return Ok(made);
        }
        Err(failure) => failure,
    };

    let inline = |inlined: &[Pair], left: &[Pair]| {
        let mut made = bundle_again(still_provided(compiler.judge(), inlined, left))?;
        made.warnings.push(format!(
            "{}; the file holds the solver's own instead",
            differences(inlined).join("; ")
        ));
        made.warnings.extend(left_to_the_judge(left));
        anyhow::Ok(made)
    };
    let mut families = families(compiler.judge(), &doubtful);
    // The order only saves time: a crate that the errors name most is the likeliest to be at fault.
    let errors = format!("{failure:#}");
    let mentions = |pair: &Pair| errors.matches(&pair.ours.name).count();
    families.sort_by_key(|family| Reverse(family.iter().map(mentions).sum::<usize>()));
    for at in (0..families.len()).filter(|_| families.len() > 1) {
        let others = [&families[..at], &families[at + 1..]].concat().concat();
        if let Ok(made) = inline(&families[at], &others)
            && type_check(&made).is_ok()
        {
            return Ok(made);
        }
    }
    inline(&doubtful, &[]).with_context(|| {
        let differences = differences(&doubtful).join("; ");
        format!("{differences}, and with that {errors}\n\nThe solver's own cannot be inlined")
    })
}

fn differences(pairs: &[Pair]) -> Vec<String> {
    Vec::from_iter(BTreeSet::from_iter(pairs.iter().filter_map(|pair| pair.difference())))
}

/// The warnings for doubtful crates that stay dependencies.
fn left_to_the_judge(pairs: &[Pair]) -> impl Iterator<Item = String> + use<> {
    let advice = "ask for the same in Cargo.toml to be sure that it behaves alike there";
    differences(pairs).into_iter().map(move |fact| format!("{fact}; {advice}"))
}

/// Groups the crates that can be inlined only together, because they share the types of a release
/// that the judge lacks, as rand and rand_pcg share rand_core's.
fn families<'a>(judge: &Judge, doubtful: &[Pair<'a>]) -> Vec<Vec<Pair<'a>>> {
    let outdated = |pair: &Pair| -> BTreeSet<String> {
        let is_outdated = |needed: &&Dependency| {
            let theirs = judge.crates.iter().find(|theirs| theirs.name == needed.name);
            let oldest = needed.req.comparators.first();
            let oldest =
                oldest.map(|bound| Version::new(bound.major, bound.minor.unwrap_or(0), u64::MAX));
            theirs
                .and_then(|theirs| theirs.version.as_ref())
                .zip(oldest)
                .is_some_and(|(theirs, ours)| !theirs.series().matches(&ours))
        };
        let needed = pair
            .ours
            .release
            .dependencies
            .iter()
            .filter(|needed| needed.kind == DependencyKind::Normal && !needed.optional);
        needed
            .filter(is_outdated)
            .map(|needed| needed.name.clone())
            .chain([pair.theirs.name.clone()])
            .collect()
    };
    let mut families: Vec<Vec<Pair>> = Vec::new();
    for &pair in doubtful {
        let is_related = |family: &Vec<Pair>| {
            family.iter().any(|other| !outdated(other).is_disjoint(&outdated(&pair)))
        };
        let (related, others): (Vec<_>, _) = families.into_iter().partition(is_related);
        families = others;
        families.push(related.into_iter().flatten().chain([pair]).collect());
    }
    families
}

/// The judge's crates, less the `inlined` ones. Those that are `left` stand in for any release, and
/// the rest for compatible ones: what an inlined crate depends on is usually as outdated as it is.
fn still_provided(judge: &Judge, inlined: &[Pair], left: &[Pair]) -> Vec<Provision> {
    let lacks_feature = |theirs: &CrateRelease| {
        inlined.iter().any(|pair| pair.theirs.name == theirs.name && pair.is_compatible())
    };
    let provision = |theirs: &CrateRelease| {
        let is_left = left.iter().any(|pair| pair.theirs.name == theirs.name);
        Provision {
            name: theirs.name.clone(),
            releases: theirs.version.as_ref().filter(|_| !is_left).map(Release::series),
        }
    };
    judge.crates.iter().filter(|theirs| !lacks_feature(theirs)).map(provision).collect()
}
