//! Judge profiles, and what they change in `bundle`.

use rstest::rstest;

use crate::support::Project;
use crate::{BUNDLE, append, assert_outcome, workspace};

/// A workspace whose problem is for the judge `school`, which has these `keys`.
pub fn school(keys: &str) -> Project {
    let project = workspace("");
    append(&project, "Cargo.toml", &format!("[workspace.metadata.judges.school]\n{keys}"));
    append(&project, "app/Cargo.toml", "[package.metadata.problem]\njudge = \"School\"");
    project
}

#[test]
fn the_table() {
    insta::assert_snapshot!(workspace("").run(&["judges"]).success().stdout);
}

#[test]
fn a_workspace_adds_and_overrides() {
    let project = school("edition = 2018\ncrates = [\"itoa@1\"]\nunconfirmed = [\"edition\"]");
    append(&project, "Cargo.toml", "[workspace.metadata.judges.codeforces]\nsource-limit = 70000");
    let show = |name| project.run(&["judges", name]).success().stdout;
    insta::assert_snapshot!(show("school") + "\n" + &show("codeforces"));
}

#[rstest]
#[case("source_limit = 5", "unknown key `source_limit`; did you mean `source-limit`?")]
#[case("source-limit = -5", "`source-limit`: expected a whole number above 0, found -5")]
#[case("rust-version = 1.70", "`rust-version`: expected a version in quotes")]
#[case("edition = \"2022\"", "`edition`: expected 2015, 2018, 2021 or 2024, found \"2022\"")]
#[case("languages = [\"rust\", \"c\"]", "`languages`: expected \"rust\" or \"js\", found \"c\"")]
#[case("stack-size = 268435456", "`stack-size`: expected whole MB, from 1 to 65535")]
#[case("cfg = [\"a b\"]", "`cfg`: expected a name, or")]
#[case("target = \"windows\"", "`target`: expected a target of rustc's")]
#[case("target = \"x86-doors\"", "`target`: `rustc")]
#[case("crates = { kit = \"new\" }", "`crates`: `kit`: expected a version in quotes")]
#[case(
    "crates = { kit = { feature = [] } }",
    "`kit`: unknown key `feature`; did you mean `features`?"
)]
#[case("rustc = \"nowhere/rustc\"", "`nowhere/rustc` is no rustc")]
fn a_bad_entry_is_named(#[case] keys: &str, #[case] message: &str) {
    let outcome = school(keys).run(&["bundle", "app"]).failure();
    outcome.says("Cargo.toml: [workspace.metadata.judges.school]").says(message);
}

#[test]
fn an_unknown_judge_on_the_command_line() {
    assert_outcome!(workspace("").run(&["bundle", "app", "--judge", "codeforcs"]));
}

#[test]
fn a_manifest_may_name_a_judge_of_its_own_but_no_mistyped_one() {
    let bundle = |judge: &str| {
        let project = workspace("");
        append(
            &project,
            "app/Cargo.toml",
            &format!("[package.metadata.problem]\njudge = '{judge}'"),
        );
        project.run(&["bundle", "app"])
    };
    bundle("katis").failure().says("app/Cargo.toml").says("did you mean `kattis`?");
    bundle("my club").success();
}

#[test]
fn a_judge_without_rust_gets_the_other_command() {
    let project = workspace("");
    assert_outcome!(project.run(&["bundle", "app", "--no-check", "--judge", "codetree"]));
    assert!(project.path(BUNDLE).exists());
}

#[test]
fn the_judges_edition_is_used() {
    let project = school("edition = [\"2018\", \"2021\"]");
    project.run(&["bundle", "app"]).success().says("as edition 2021");
    project.run(&["bundle", "app", "--judge", "yosupo"]).success().says("as edition 2024");
    // C strings came with edition 2021.
    let project = school("edition = \"2018\"");
    project.write("app/src/main.rs", "fn main() { println!(\"{}\", c\"42\".to_string_lossy()); }");
    project.run(&["bundle", "app"]).failure().says("2018");
}

#[test]
fn the_limit_is_exact() {
    let bundle = |project: &Project| project.run(&["bundle", "app", "--no-check", "-o", "-"]);
    let with_korean = |keys: String| {
        let project = school(&keys);
        append(&project, "app/src/main.rs", "// 한글");
        bundle(&project)
    };
    // The smallest form is the one without indentation, which a tight limit brings about.
    let indented = with_korean(String::new()).success().stdout;
    let text = with_korean(format!("source-limit = {}", indented.len() - 1)).success().stdout;
    for (unit, size) in [("bytes", text.len()), ("characters", text.chars().count())] {
        let keys = |limit| format!("source-limit = {limit}\nsource-limit-unit = \"{unit}\"");
        with_korean(keys(size)).success().says(&format!("{size} {unit}, within school's limit"));
        assert_eq!(with_korean(keys(size - 1)).failure().stdout, "");
    }
}

#[test]
fn a_file_over_the_limit_says_whether_minify_fits() {
    let (roomy, tight) = (school("source-limit = 900"), school("source-limit = 50"));
    append(&roomy, "app/src/main.rs", &"// Many words.\n".repeat(60));
    let outcomes = [
        roomy.run(&["bundle", "app"]),
        tight.run(&["bundle", "app"]),
        tight.run(&["bundle", "app", "--minify"]),
        roomy.run(&["bundle", "app", "--minify"]),
    ];
    assert_outcome!(outcomes.map(|outcome| outcome.to_string()).concat());
    assert!(!tight.path(BUNDLE).exists());
}

#[test]
fn a_missing_version_is_said() {
    assert_outcome!(school("rust-version = \"1.66\"").run(&["bundle", "app"]));
}

#[test]
fn what_is_newer_than_the_judges_std_is_refused_without_its_compiler() {
    let project = school("rust-version = \"1.66\"");
    let main = "#![allow(clippy::all)]\nfn main() { println!(\"{}\", 1764_u32.isqrt()) }";
    project.write("app/src/main.rs", main);
    let outcome = project.run(&["bundle", "app"]).failure();
    outcome.says("school has Rust 1.66, whose std lacks").says("app/src/main.rs:2").says("1.84");
    assert!(!project.path(BUNDLE).exists());
}

#[cfg(unix)]
#[rstest]
#[case::rustup("rustup/toolchains/1.2.0-some-host/bin/rustc", "")]
#[case::named_otherwise("rustup/toolchains/old/bin/rustc", "")]
#[case::path("tools/rustc", "rustc = \"tools/rustc\"")]
fn the_judges_version_is_used_where_installed(#[case] rustc: &str, #[case] keys: &str) {
    let project = school(&format!("rust-version = \"1.2\"\n{keys}"));
    let body =
        "[ \"$1\" = --version ] && echo 'rustc 1.2.0 (x)' || { echo 'too old' >&2; exit 1; }";
    crate::write_script(&project, rustc, body);
    // With another RUSTUP_HOME, rustup's own `rustc` would find no toolchain.
    let real = std::path::Path::new(env!("CARGO")).with_file_name("rustc");
    let xtask = project.xtask(&["bundle", "app"]).env("RUSTUP_HOME", project.path("rustup"));
    xtask.env("RUSTC", real).run().failure().says("too old");
}

#[test]
fn a_provided_crate_stays_a_dependency() {
    let project = school("crates = [\"itoa@0.4\"]");
    append(&project, "Cargo.toml", "[profile.release]\nlto = true\npanic = \"abort\"");
    // xtask depends on itoa, so Cargo has it already.
    append(&project, "maths/Cargo.toml", "[dependencies]\nitoa = \"1\"");
    let double = "pub fn double(n: i64) -> String { itoa::Buffer::new().format(2 * n).into() }";
    project.write("maths/src/lib.rs", double);
    let bundle = || project.xtask(&["bundle", "app"]).env("CARGO_NET_OFFLINE", "true").run();
    bundle().success().says("1 case passed").says("school has itoa 0.4, but the solver uses 1.");
    assert!(!project.read(BUNDLE).contains("struct Buffer"));

    project.write("maths/src/lib.rs", double.replace("format", "reformat"));
    bundle().failure().says("--> maths/src/lib.rs:1");
}

#[test]
#[ignore = "downloads crates"]
fn atcoder_provides_a_procedural_macro_from_the_registry() {
    let project = workspace(
        "-- app/src/main.rs --
#[proconio::fastout]
fn main() {
    proconio::input! { n: i64 }
    println!(\"{}\", maths::double(n));
}
",
    );
    append(&project, "app/Cargo.toml", "proconio = { version = \"0.5\", features = [\"derive\"] }");
    project.run(&["bundle", "app", "--judge", "atcoder"]).success().says("1 case passed");
    assert!(project.read(BUNDLE).len() < 1000);
}

#[test]
fn the_table_needs_no_workspace() {
    let outcome = Project::new("").run(&["judges", "atcoder"]).success();
    outcome.says("with cfg(atcoder)").says("indexmap 2.11.0,").says("proconio 0.5.0 (derive),");
    Project::new("-- Cargo.toml --\n[work\n").run(&["judges"]).failure().says("Cargo.toml");
}

#[test]
fn the_judges_cfgs_hold_in_the_check_and_in_the_file() {
    let project = school("cfg = [\"school\", 'level=\"2\"']");
    let manifest = project.read("app/Cargo.toml");
    let table = "[target.'cfg(school)'.dependencies]";
    project.write("app/Cargo.toml", manifest.replace("[dependencies]", table));
    let main =
        "#[cfg(all(school, level = \"2\"))]\nfn main() { println!(\"{}\", maths::double(21)) }
        #[cfg(not(school))]\nfn main() { println!(\"at home\") }";
    project.write("app/src/main.rs", main);
    project.run(&["bundle", "app"]).success().says("1 case passed");
    assert!(!project.read(BUNDLE).contains("at home"));
    project.run(&["bundle", "app", "--judge", "atcoder"]).failure().says("at home");
}

#[test]
fn the_stack_is_the_judges_whatever_the_memory_limit() {
    let project = school("stack-size = 4");
    let main = "fn dive(depth: u32) -> u8 {
        let mut frame = [0_u8; 1 << 16];
        if depth > 0 { std::hint::black_box(&mut frame)[0] = dive(depth - 1); }
        std::hint::black_box(&frame)[0]
    }
    fn main() { println!(\"{}\", 42 + dive(256)) }";
    project.write("app/src/main.rs", main);
    project.run(&["bundle", "app"]).failure().says("stack");
    project.run(&["bundle", "app", "--judge", "codeforces"]).success();
}

#[test]
#[ignore = "needs the WebAssembly target"]
fn an_installed_target_is_type_checked_as_with_wasm() {
    let project = school("target = \"wasm32-unknown-unknown\"");
    project.write("app/src/main.rs", "fn main() { let _: [u8; 8] = 42_usize.to_le_bytes(); }");
    let rustc = std::env::var_os("WASM_RUSTC").unwrap_or("rustc".into());
    let outcome = project.xtask(&["bundle", "app"]).env("RUSTC", rustc).run().failure();
    outcome.says("for wasm32-unknown-unknown").says("mismatched types");
}
