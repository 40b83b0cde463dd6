//! Modules depend on each other in one direction only.
//!
//! The table in docs/internals/architecture.md orders xtask's top-level modules. Further down, and
//! in grid-utils, the children of a module form no cycle. A child counts with everything inside it.
//! It may use what its parent defines, as it does when one type's methods fill several files.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use rstest::rstest;

use imports::{Crate, Dependency};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn read_crate(folder: &str) -> Crate {
    Crate::read(&in_repository(folder), &|file| fs::read_to_string(file).ok())
}

/// Describes each dependency between two sibling modules that is part of a cycle.
fn cycles(krate: &Crate) -> Vec<String> {
    let dependencies = krate.dependencies();
    // For each module, the siblings that it uses, with one dependency as an example.
    let mut graph = BTreeMap::<&[String], BTreeMap<&[String], &Dependency>>::new();
    for dependency @ Dependency { from, to } in &dependencies {
        if let Some(depth) = from.iter().zip(to).position(|(a, b)| a != b) {
            graph.entry(&from[..=depth]).or_default().insert(&to[..=depth], dependency);
        }
    }
    let reaches = |start, goal| {
        let (mut seen, mut stack) = (BTreeSet::new(), vec![start]);
        while let Some(module) = stack.pop() {
            let used = graph.get(module).into_iter().flat_map(BTreeMap::keys).copied();
            stack.extend(used.filter(|&used| seen.insert(used)));
        }
        seen.contains(goal)
    };
    let edges = graph.iter().flat_map(|(user, all)| all.iter().map(move |edge| (user, edge)));
    edges
        .filter(|&(user, (used, _))| reaches(*used, user))
        .map(|(_, (_, it))| describe(it))
        .collect()
}

fn describe(Dependency { from, to }: &Dependency) -> String {
    format!("{} uses {}", from.join("::"), to.join("::"))
}

#[rstest]
#[case::xtask("xtask/src")]
#[case::grid_utils("crates/grid-utils/src")]
fn modules_form_no_cycle(#[case] folder: &str) {
    let cycles = cycles(&read_crate(folder));
    assert!(cycles.is_empty(), "these dependencies form cycles:\n{}", cycles.join("\n"));
}

#[test]
fn top_level_modules_use_only_those_in_lower_rows_of_the_table() {
    let manual = fs::read_to_string(in_repository("docs/internals/architecture.md")).unwrap();
    let rows = manual.lines().skip_while(|line| !line.starts_with("| module |")).skip(2);
    let layers: Vec<Vec<_>> = (rows.map_while(|row| row.split('|').nth(1)))
        .map(|names| names.split('`').skip(1).step_by(2).collect())
        .collect();
    let layer_of = |module: &str| {
        let layer = layers.iter().position(|layer| layer.contains(&module));
        layer.unwrap_or_else(|| panic!("`{module}` is not in the table"))
    };
    let is_upward = |Dependency { from, to }: &&Dependency| match (from.first(), to.first()) {
        (Some(user), Some(used)) => user != used && layer_of(used) <= layer_of(user),
        _ => false,
    };
    let dependencies = read_crate("xtask/src").dependencies();
    let upward = Vec::from_iter(dependencies.iter().filter(is_upward).map(describe));
    assert!(upward.is_empty(), "these go against the table:\n{}", upward.join("\n"));
}

/// `outer::b` uses `outer::a`, so any use of `b` in the file of `a` closes a cycle.
#[rstest]
#[case::import("use crate::outer::b::B;", true)]
#[case::nested_list("use crate::{outer::{b::{self}}};", true)]
#[case::renamed_parent("use crate::outer as up; fn f(_: up::b::B) {}", true)]
#[case::glob("use super::b::*;", true)]
#[case::glob_of_the_parent("use super::*; fn f(_: Shown) {}", true)]
#[case::reexport("use crate::Shown;", true)]
#[case::import_in_a_function("fn f() { use super::b::B; }", true)]
#[case::inner_module("mod inner { type T = Vec<super::super::b::B>; }", true)]
#[case::macro_argument(r#"fn f() { println!("{}", super::b::B); }"#, true)]
#[case::macro_body("macro_rules! m { () => { use $crate::outer::{a, b}; } }", true)]
#[case::exported_macro("fn f() { crate::exported!(); }", true)]
#[case::attribute("#[derive(super::b::B)] struct S;", true)]
#[case::longer_cycle("use super::c;", true)]
#[case::item_of_the_parent("use super::Shared;", false)]
#[case::another_crate("use other::b::B; fn f(b: B) {}", false)]
#[case::test_module("#[cfg(test)] mod tests { use crate::Shown; }", false)]
fn a_cycle_is_found_however_it_is_written(#[case] file_of_a: &str, #[case] is_cycle: bool) {
    let root = "pub use outer::Shown;
        mod outer {
            pub use b::B as Shown;
            struct Shared;
            mod a;
            mod b { use super::a; #[macro_export] macro_rules! exported { () => {} } }
            mod c { use super::b; }
        }";
    let files = BTreeMap::from([(Path::new("lib.rs"), root), (Path::new("outer/a.rs"), file_of_a)]);
    let krate = Crate::read(Path::new(""), &|file| files.get(file).map(|text| text.to_string()));
    assert_eq!(!cycles(&krate).is_empty(), is_cycle);
}
