//! Loads and shakes by turns, so that a crate which kept code never reaches is never read or built.
//! The output of a procedural macro is one more reason for another round.

use std::collections::BTreeSet;

use anyhow::Result;

use super::load::{self, Loaded};
use super::plan::{BundlePlan, Crate, Dependency};
use super::proc_macros::{Expander, MacroEdition, Round};
use super::reader::Reader;
use super::resolve::Resolver;
use super::shake::{self, Usage};
use super::table::CrateId;

/// The sources of every crate that the program uses, and what it uses of them.
pub struct ShakenProgram {
    pub loaded: Loaded,
    pub usage: Usage,
    pub macro_editions: BTreeSet<MacroEdition>,
}

pub fn find_program(
    plan: &mut BundlePlan,
    reader: &Reader,
    keep_unused: bool,
) -> Result<ShakenProgram> {
    let mut wanted = BTreeSet::from([plan.binary]);
    let mut expander = Expander::default();
    loop {
        wanted.iter().try_for_each(|&id| plan.run_build_script(id))?;
        let loaded = load::load(plan, reader, &wanted)?;
        let resolver = Resolver::new(&loaded.index, &loaded.imports);
        let mut usage = shake::find_used(plan, resolver, keep_unused);
        let is_needed = |id: &CrateId| {
            // A crate that rustc links may have an effect that no name shows, such as an allocator.
            usage.is_live(loaded.index.root_node(*id))
                || usage.side_effect_crates.contains(id)
                || usage.linked_crates.contains(id) && is_cheap(&plan.crates[*id])
        };
        let missing: Vec<_> =
            plan.crates.ids().filter(|id| !wanted.contains(id) && is_needed(id)).collect();
        let round = Round { plan, resolver, sources: &loaded.sources, usage: &usage };
        if missing.is_empty() && !expander.expand(&round, reader)? {
            usage.drop_procedural_macros(plan, resolver);
            return Ok(ShakenProgram { loaded, usage, macro_editions: expander.macro_editions });
        }
        missing.into_iter().for_each(|id| want(plan, id, &mut wanted));
    }
}

/// Adds `id`, and with it the dependencies that are quicker to read than to ask about.
fn want(plan: &BundlePlan, id: CrateId, wanted: &mut BTreeSet<CrateId>) {
    if !wanted.insert(id) {
        return;
    }
    for dependency in plan.crates[id].dependencies.values() {
        if let &Dependency::Bundled(used) = dependency
            && is_cheap(&plan.crates[used])
        {
            want(plan, used, wanted);
        }
    }
}

/// Whether `krate` is the user's own, and can be read without building anything.
fn is_cheap(krate: &Crate) -> bool {
    let has_script = krate.package.targets.iter().any(|target| target.is_custom_build());
    !krate.is_foreign && !has_script
}
