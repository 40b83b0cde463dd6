//! One fixture: a workspace whose package `app` must be bundled or refused.
//!
//! A fixture is a txtar archive. Besides the workspace's files it has `expected.out` and perhaps
//! `input`; or `expected.err`, whose lines the refusal must contain. With `variant.flags` the
//! bundle is compiled again with those flags and must print `variant.out`. No name that starts with
//! `dead_` or `DEAD_` may be left in the code, and every `KEEP_` of a comment must be.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::judge;
use crate::support::{Outcome, Project, parse_txtar};

pub struct Case {
    sections: BTreeMap<String, String>,
    project: Project,
}

impl Case {
    pub fn read(path: &Path) -> Self {
        let sections = parse_txtar(&std::fs::read_to_string(path).unwrap());
        Self { project: Project::from_files(sections.clone()), sections }
    }

    pub fn must_be_refused(&self) -> bool {
        !self.sections.contains_key("expected.out")
    }

    pub fn bundle(&self, flags: &[&str]) -> Outcome {
        self.project.run(&[&["bundle", "app", "--no-check", "-o", "-"], flags].concat())
    }

    /// With the check, and so with the pass that asks rustc what is idle.
    pub fn bundle_by_default(&self) -> Outcome {
        self.project.run(&["bundle", "app", "-o", "-"])
    }

    pub fn check_refusal(&self) -> Outcome {
        let outcome = self.project.run(&["bundle", "app", "--no-check", "-o", "out.rs"]).failure();
        assert!(!self.project.path("out.rs").exists());
        for needle in self.sections["expected.err"].lines() {
            assert!(outcome.stderr.contains(needle), "{needle:?} is not in:\n{outcome}");
        }
        outcome
    }

    pub fn check_behaviour(&self, bundle: &str) {
        let section = |name: &str| self.sections.get(name).map_or("", String::as_str);
        let variant = self
            .sections
            .get("variant.flags")
            .map(|flags| (flags.as_str(), section("variant.out")));
        for (flags, expected) in [("", section("expected.out"))].into_iter().chain(variant) {
            let outcome = judge::run(bundle, self.edition(), flags, section("input"));
            assert!(
                outcome.code == Some(0) && outcome.stdout == expected,
                "{outcome}--- expected\n{expected}--- bundle\n{bundle}"
            );
        }
    }

    pub fn check_shaking_and_comments(&self, bundle: &str) {
        let code = bundle.lines().filter(|line| !line.trim_start().starts_with("//"));
        let dead: BTreeSet<_> = code
            .flat_map(words)
            .filter(|word| word.to_lowercase().starts_with("dead_") && *word != "dead_code")
            .collect();
        assert_eq!(dead, BTreeSet::new(), "unused code is left in:\n{bundle}");
        let sources = self.sections.iter().filter(|(name, _)| name.ends_with(".rs"));
        for marker in
            sources.flat_map(|(_, text)| words(text)).filter(|word| word.starts_with("KEEP_"))
        {
            assert!(words(bundle).any(|word| word == marker), "{marker} is lost from:\n{bundle}");
        }
    }

    fn edition(&self) -> &str {
        let manifests = ["app/Cargo.toml", "Cargo.toml"].map(|name| &self.sections[name]);
        let mut lines = manifests.into_iter().flat_map(|manifest| manifest.lines());
        lines.find_map(|line| line.strip_prefix("edition = ")).unwrap().trim_matches('"')
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}
