//! The crates that a judge provides, from a registry that lies in the test's own folder.

use crate::judges::school;
use crate::support::Project;
use crate::{BUNDLE, append};

/// The solver asks for `dependency` and prints `answer`, on a judge that has `crates`.
fn solver(dependency: &str, answer: &str, crates: &str) -> Project {
    let project = school(&format!("crates = {crates}"));
    let config =
        "[source.crates-io]\nreplace-with = \"here\"\n[source.here]\ndirectory = \"registry\"";
    project.write(".cargo/config.toml", config);
    let publish = |name: &str, version: &str, tables: &str, source: &str| {
        let folder = format!("registry/{name}-{version}");
        let package = format!("name = \"{name}\"\nversion = \"{version}\"\nedition = \"2021\"");
        project.write(&format!("{folder}/Cargo.toml"), format!("[package]\n{package}\n{tables}"));
        project.write(&format!("{folder}/src/lib.rs"), source);
        project.write(&format!("{folder}/.cargo-checksum.json"), r#"{"files":{}}"#);
    };
    let features = "[features]\nextra = []";
    let extra =
        "#[cfg(feature = \"extra\")]\npub const EXTRA: i32 = 42;\npub const SAME: i32 = 42;";
    publish("kit", "0.9.0", features, "pub const RETIRED: i32 = 42;\npub const SAME: i32 = 42;");
    publish("kit", "1.0.0", features, &format!("pub const VALUE: i32 = 42;\n{extra}"));
    publish("kit", "1.1.0", features, "pub const VALUE: i32 = 43;\npub const NEW: i32 = 42;");
    publish("facade", "1.0.0", "[dependencies]\nkit = \"1\"", "pub use kit::*;");
    publish("writer", "1.0.0", "", "#[macro_export] macro_rules! value { () => { kit::VALUE } }");
    publish("broken", "1.0.0", "", "compile_error!(\"it was built\");");

    let manifest = project.read("app/Cargo.toml");
    let tables = format!("[dependencies]\n{dependency}\n");
    project.write("app/Cargo.toml", manifest.replace("[dependencies]\n", &tables));
    project.write("app/src/main.rs", format!("fn main() {{ println!(\"{{}}\", {answer}); }}"));
    project
}

const JUDGES: &str = r#"{ kit = "=1.0.0", facade = "1.0.0", broken = "1.0.0" }"#;

fn is_inlined(project: &Project) -> bool {
    project.read(BUNDLE).contains("mod kit")
}

#[test]
fn the_check_links_the_judges_release_and_builds_nothing_else() {
    let project = solver("kit = \"1.1\"\nbroken = \"1\"", "kit::VALUE", JUDGES);
    project.run(&["bundle", "app"]).success().says("1 case passed");
    assert!(!is_inlined(&project));

    project.write("app/src/main.rs", "fn main() { println!(\"{}\", kit::NEW); }");
    let outcome = project.run(&["bundle", "app"]).failure();
    outcome.says("`NEW`").says("school has kit 1.0.0, but the solver uses 1.1.0");
}

#[test]
fn a_crate_behind_another_has_the_judges_release_and_features_too() {
    let judges = r#"{ kit = { version = "1.0.0", features = ["extra"] }, facade = "1.0.0" }"#;
    let project = solver("facade = \"1\"", "facade::VALUE.min(facade::EXTRA)", judges);
    project.run(&["bundle", "app"]).success().says("1 case passed");
}

#[test]
fn a_crate_that_only_a_macro_names_is_built_too() {
    let project =
        solver("writer = \"1\"\nkit = \"1\"", "writer::value!()", r#"["writer", "kit@1.0.0"]"#);
    project.run(&["bundle", "app"]).success().says("1 case passed");
}

#[test]
fn an_incompatible_release_is_inlined_only_where_the_judges_will_not_do() {
    let project = solver("kit = \"0.9\"", "kit::SAME", JUDGES);
    let difference = "school has kit 1.0.0, but the solver uses 0.9.0";
    project.run(&["bundle", "app"]).success().says(difference);
    assert!(!is_inlined(&project));

    project.write("app/src/main.rs", "fn main() { println!(\"{}\", kit::RETIRED); }");
    project.run(&["bundle", "app"]).success().says(difference).says("holds the solver's own");
    assert!(is_inlined(&project));
}

#[test]
fn a_feature_that_the_judge_lacks_gets_the_crate_inlined() {
    let dependency = r#"kit = { version = "=1.0.0", features = ["extra"] }"#;
    let project = solver(dependency, "kit::EXTRA", JUDGES);
    let outcome = project.run(&["bundle", "app", "--no-check"]).success();
    outcome.says("school has kit 1.0.0 without the feature `extra`");
    assert!(is_inlined(&project));

    // A list says nothing about features, so the solver's are taken on trust.
    let project = solver(dependency, "kit::EXTRA", r#"["kit@1"]"#);
    project.run(&["bundle", "app"]).success();
    assert!(!is_inlined(&project));
}

#[test]
fn a_release_that_cannot_be_had_is_named() {
    let project = solver("kit = \"1\"", "kit::NEW", r#"["kit@1.0.7"]"#);
    project.run(&["bundle", "app"]).failure().says("cannot build kit 1.0.7 as school does");
}

#[test]
fn a_build_dependency_keeps_its_patch() {
    let project = solver("", "env!(\"ANSWER\")", "[]");
    append(
        &project,
        "app/Cargo.toml",
        "[build-dependencies]\nfront = { package = \"facade\", version = \"1\" }",
    );
    append(&project, "Cargo.toml", "[patch.crates-io]\nkit = { path = \"mine\" }");
    project.write("mine/Cargo.toml", "[package]\nname = \"kit\"\nversion = \"1.2.0\"");
    project.write("mine/src/lib.rs", "pub const MINE: i32 = 42;");
    let script = "fn main() { println!(\"cargo:rustc-env=ANSWER={}\", front::MINE); }";
    project.write("app/build.rs", script);
    project.run(&["bundle", "app"]).success().says("1 case passed");
    project.write("mine/src/lib.rs", "pub const MINE: i32 = 1234;");
    project.run(&["bundle", "app"]).failure().says("1234");
}
