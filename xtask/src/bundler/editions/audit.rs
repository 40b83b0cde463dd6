//! Looks in the finished text for what an upgrade cannot cover: crates that are newer than the
//! bundle, and older crates' macros, which rustc does not lint where another crate calls them.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};
use cargo_metadata::Edition;

use super::lints::{self, BEHAVIOUR_2021, BEHAVIOUR_2024};
use crate::bundler::Bundle;
use crate::bundler::index::Index;
use crate::bundler::plan::Plan;
use crate::bundler::shake::Usage;
use crate::bundler::source::Sources;
use crate::bundler::syntax::{Tokens, any_token};
use crate::bundler::table::CrateId;

pub fn audit(
    bundle: &Bundle,
    plan: &Plan,
    index: &Index,
    sources: &Sources,
    usage: &Usage,
) -> Result<()> {
    let edition_of = |krate: CrateId| plan.crates[krate].target.edition;
    let newer: Vec<_> = plan
        .crates
        .ids()
        .filter(|&id| edition_of(id) > plan.edition && usage.is_live(index.root_node(id)))
        .collect();
    if let Some(newest) = newer.iter().map(|&id| edition_of(id)).max() {
        compare(bundle, plan, plan.edition..newest, &newer, Suspects::AllCode)?;
    }
    let older: BTreeSet<_> = (usage.callers.iter())
        .filter(|&(&node, callers)| {
            let krate = index.krate(node);
            let is_at_risk =
                |tokens: &Tokens, at| may_differ(tokens, at, edition_of(krate), plan.edition);
            edition_of(krate) < plan.edition
                && callers.iter().any(|&file| sources[file].krate != krate)
                && index
                    .as_macro(node)
                    .is_some_and(|m| m.rules.bodies().any(|body| any_token(body, &is_at_risk)))
        })
        .map(|(&node, _)| index.krate(node))
        .collect();
    for krate in older {
        compare(
            bundle,
            plan,
            edition_of(krate).max(Edition::E2018)..plan.edition,
            &[krate],
            Suspects::Macros,
        )?;
    }
    Ok(())
}

/// Whether the token at `at` may start something that the two editions run differently.
fn may_differ(tokens: &Tokens, at: usize, older: Edition, newer: Edition) -> bool {
    const WORDS: [&str; 5] = ["into_iter", "panic", "assert", "unreachable", "debug_assert"];
    let is_closure = tokens.is_punct(at, '|');
    let differs_in_2021 = is_closure || WORDS.iter().any(|word| tokens.is_word(at, word));
    older < Edition::E2021 && differs_in_2021
        || newer >= Edition::E2024 && tokens.is_word(at, "let")
}

#[derive(Clone, Copy, PartialEq)]
enum Suspects {
    AllCode,
    Macros,
}

/// Compiles the bundle as the older of two `editions`, and refuses what is flagged in `crates`.
fn compare(
    bundle: &Bundle,
    plan: &Plan,
    editions: std::ops::Range<Edition>,
    crates: &[CrateId],
    suspects: Suspects,
) -> Result<()> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let file = folder.path().join("main.rs");
    std::fs::write(&file, &bundle.text).context("cannot write a temporary file")?;
    let mut rustc = lints::checker(editions.start);
    rustc.arg(&file);
    for step in lints::steps(editions.start, editions.end) {
        let names = if step == Edition::E2021 { BEHAVIOUR_2021 } else { BEHAVIOUR_2024 };
        rustc.args(names.iter().map(|lint| format!("--force-warn={lint}")));
    }
    for provided in &bundle.externs {
        let library = plan.cargo_check.compiled_library(&provided.package)?;
        lints::add_library(&mut rustc, &provided.name, &library);
    }
    for diagnostic in lints::run(&mut rustc, folder.path())?.diagnostics {
        let Some(span) =
            lints::places(&diagnostic).find(|span| file == std::path::Path::new(&span.file_name))
        else {
            continue;
        };
        let Some(origin) =
            bundle.origins.find(span.byte_start as usize).filter(|o| crates.contains(&o.krate))
        else {
            continue;
        };
        let is_suspect = match suspects {
            // The JavaScript host is not linked here, so its import cannot be found.
            Suspects::AllCode => !diagnostic.message.contains("judge_host"),
            Suspects::Macros => span.expansion.is_some() && lints::lint_name(&diagnostic).is_some(),
        };
        if is_suspect {
            let krate = &plan.crates[origin.krate];
            let message = lints::objection(
                &diagnostic,
                &krate.package.name,
                krate.target.edition,
                plan.edition,
            );
            bail!("{}: {message}", origin.location());
        }
    }
    Ok(())
}
