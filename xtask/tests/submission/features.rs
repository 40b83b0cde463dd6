//! The solver's features, in every command that builds.

use rstest::rstest;

use crate::support::Project;
use crate::{BUNDLE, append, workspace};

/// A solver that answers wrongly unless `fast` is on and `local` is off.
fn template(keys: &str) -> Project {
    let project = workspace(
        r#"-- app/src/main.rs --
#[cfg(feature = "local")]
fn main() { println!("harness") }
#[cfg(not(feature = "local"))]
fn main() { println!("{}", maths::ANSWER) }
-- app/examples/generator.rs --
fn main() { println!("21") }
-- app/examples/brute.rs --
fn main() { println!("{}", if cfg!(feature = "local") { 0 } else { 42 }) }
-- maths/src/lib.rs --
pub const ANSWER: i32 = if cfg!(feature = "exact") { 42 } else { 41 };
"#,
    );
    append(&project, "maths/Cargo.toml", "[features]\nexact = []");
    let features = "default = [\"local\"]\nlocal = []\nfast = [\"maths/exact\"]\nspare = []";
    let tables = format!("[features]\n{features}\n[package.metadata.problem]\n{keys}");
    append(&project, "app/Cargo.toml", &tables);
    project
}

#[rstest]
#[case::bundle(&["bundle", "app"], "1 case passed")]
#[case::test(&["test", "--all"], "1 case passed")]
#[case::stress(&["stress", "app", "--cases", "2"], "2 cases passed")]
fn flags_and_keys_choose_alike(#[case] command: &[&str], #[case] success: &str) {
    let project = template("");
    let run = |flags: &[&str]| project.run(&[command, flags].concat());
    run(&["--no-default-features", "--features", "spare,fast"]).success().says(success);
    run(&["--no-default-features"]).failure().says("41");
    append(&project, "app/Cargo.toml", "default-features = false");
    run(&["-F", "maths/exact"]).success();
    append(&project, "app/Cargo.toml", "features = [\"fast\"]");
    run(&["--features", "spare"]).success();
}

#[test]
fn trace_takes_them_too() {
    let project = template("");
    let main = "#[cfg(feature = \"local\")]\ncompile_error!(\"harness\");\nfn main() {}";
    project.write("app/src/main.rs", main);
    project.run(&["trace", "app"]).failure().says("harness");
    project.run(&["trace", "app", "--no-default-features"]).says("recorded no frame");
}

#[test]
fn the_report_names_them_and_local_is_on_only_by_name() {
    let project = template("features = [\"fast\"]");
    let bundle = |flags: &[&str]| project.run(&[&["bundle", "app", "--no-check"], flags].concat());
    bundle(&[]).success().says("features: fast\n");
    assert!(!project.read(BUNDLE).contains("harness"));
    bundle(&["--features", "local"]).success().says("features: fast, local\n");
    assert!(project.read(BUNDLE).contains("harness"));
    project.run(&["test", "app", "--features", "local"]).failure().says("found:    harness");
}

#[test]
fn required_features_hold_without_the_default_ones() {
    let project = template("default-features = false");
    let binary = "[[bin]]\nname = \"app\"\npath = \"src/main.rs\"\nrequired-features = [\"fast\"]";
    append(&project, "app/Cargo.toml", binary);
    project.run(&["bundle", "app"]).success().says("features: fast\n");
    project.run(&["test", "app"]).success();
}

#[test]
fn with_all_a_feature_goes_to_the_packages_that_have_it() {
    let project = template("default-features = false");
    project.write("maths/src/main.rs", "fn main() {}");
    let bundle = |feature| project.run(&["bundle", "--all", "--no-check", "--features", feature]);
    assert_eq!(bundle("fast").success().stderr.matches("features: fast").count(), 1);
    bundle("slow").failure().says("has no feature `slow`");
}

#[rstest]
#[case("", "fats", "--features: `app` has no feature `fats`; did you mean `fast`?")]
#[case("", "math/exact", "`app` has no dependency `math`")]
#[case("", "maths/exakt", "`maths` has no feature `exakt`; did you mean `exact`?")]
#[case("features = [\"fats\"]", "", "[package.metadata.problem]: `features`: `app` has no feature")]
#[case("features = \"fast\"", "", "`features`: expected a list of strings, found \"fast\"")]
#[case("default-features = 0", "", "`default-features`: expected true or false, found 0")]
#[case("default_features = false", "", "did you mean `default-features`?")]
#[case("no-default-features = true", "", "did you mean `default-features`?")]
fn a_bad_choice_is_named(#[case] keys: &str, #[case] flag: &str, #[case] message: &str) {
    template(keys).run(&["bundle", "app", "--features", flag]).failure().says(message);
}

#[test]
fn an_older_manifests_note_of_the_same_name_still_opens() {
    let project = workspace("");
    append(&project, "app/Cargo.toml", "[package.metadata.problem]\nfeatures = [\"greedy\"]");
    project.run(&["bundle", "app", "--no-check"]).success().says("`greedy`").says("(ignored)");
}
