//! Decides whether a crate that the judge has in another form stays a dependency.
//!
//! Most code compiles with the next release of a crate too, and its file stays small. Where it
//! does not, the solver's own release goes into the file.

use anyhow::{Context, Result};

use super::JudgeBuild;
use super::provided::Pair;
use crate::bundler::{self, Bundle, Compiler, Options, Provision};
use crate::submission::Request;
use crate::submission::judges::{CrateRelease, Judge, Release};
use crate::submission::room::Room;

/// Bundles the problem so that it compiles with the crates that the judge really has.
pub fn bundle(request: &Request, build: &JudgeBuild, options: &Options) -> Result<Bundle> {
    let Request { workspace, problem, .. } = request;
    let attempt = bundler::bundle(workspace, problem, options);
    // A refusal can come from compiling the text with the judge's crates, too.
    let externs =
        attempt.as_ref().map_or_else(|_| build.crates.requested(), |made| made.externs.clone());
    let doubtful = Vec::from_iter(Pair::all(&build.judge, &externs).filter(|p| p.is_doubtful()));
    if doubtful.is_empty() {
        return attempt;
    }
    let mut differences = Vec::from_iter(doubtful.iter().filter_map(|pair| pair.difference()));
    differences.sort();
    differences.dedup();
    let failure = match attempt.and_then(|made| type_check(build, &made).map(|()| made)) {
        Ok(mut made) => {
            let advice = "ask for the same in Cargo.toml to be sure that it behaves alike there";
            made.warnings.extend(differences.iter().map(|fact| format!("{fact}; {advice}")));
            return Ok(made);
        }
        Err(failure) => failure,
    };

    let options = Options { provided: still_provided(&build.judge, &doubtful), ..options.clone() };
    let differences = differences.join("; ");
    let mut made = bundler::bundle(workspace, problem, &options).with_context(|| {
        format!("{differences}, and with that {failure:#}\n\nThe solver's own cannot be inlined")
    })?;
    made.warnings.push(format!("{differences}; the file holds the solver's own instead"));
    Ok(made)
}

/// The judge's crates for the releases that are compatible with them, less those of `doubtful`
/// that lack a feature. What an inlined crate depends on is usually as outdated as it is.
fn still_provided(judge: &Judge, doubtful: &[Pair]) -> Vec<Provision> {
    let lacks_feature = |theirs: &CrateRelease| {
        doubtful.iter().any(|pair| pair.theirs.name == theirs.name && pair.is_compatible())
    };
    let provision = |theirs: &CrateRelease| Provision {
        name: theirs.name.clone(),
        releases: theirs.version.as_ref().map(Release::series),
    };
    judge.crates.iter().filter(|theirs| !lacks_feature(theirs)).map(provision).collect()
}

fn type_check(build: &JudgeBuild, bundle: &Bundle) -> Result<()> {
    build.with_missed_crates(|| {
        let mut rustc = build.rustc(&bundle.externs)?;
        rustc.arg("--emit=metadata");
        Room::new()?.compile(rustc, bundle, "main.rmeta").map(drop)
    })
}
