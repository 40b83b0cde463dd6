//! Build scripts and `env!`, with Cargo's own release build as the reference.

use rstest::rstest;

use crate::support::Project;
use crate::{BUNDLE, workspace};

fn with_script(body: &str) -> Project {
    let project = workspace("");
    project.write("maths/build.rs", format!("fn main() {{\n{body}\n}}"));
    project
}

#[cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]
#[test]
fn variables_are_those_of_cargos_release_build() {
    let project = with_script(r#"println!("cargo:root-dir=from maths");"#);
    crate::append(&project, "maths/Cargo.toml", "links = \"my-maths\"");
    crate::append(&project, "Cargo.toml", "[workspace.package]\nrust-version = \"1.70\"");
    let keys = "[package]\nrust-version.workspace = true\nlicense-file = \"COPYING\"";
    project.write("app/Cargo.toml", project.read("app/Cargo.toml").replace("[package]", keys));
    crate::append(
        &project,
        "app/Cargo.toml",
        "[features]\ndefault = [\"wide-mode\"]\nwide-mode = []",
    );
    project.write("app/README.md", "");
    let script = r#"fn main() {
        let prefixes = ["CARGO_CFG_", "CARGO_FEATURE_", "CARGO_PKG_", "CARGO_MANIFEST_", "DEP_"];
        let names = ["PROFILE", "OPT_LEVEL", "DEBUG", "TARGET", "HOST"];
        let mut seen: Vec<_> = std::env::vars()
            .filter(|(name, _)| prefixes.iter().any(|p| name.starts_with(p)) || names.contains(&&**name))
            .filter(|(name, _)| name != "CARGO_CFG_ONLINE_JUDGE")
            .collect();
        seen.sort();
        let seen = format!("{seen:?} {:?} {}", std::env::current_dir(), env!("CARGO_MANIFEST_DIR"));
        // A bundle that spells out a path of this machine is refused.
        println!("cargo:rustc-env=SEEN={}", seen.replace(std::path::MAIN_SEPARATOR, "|"));
    }"#;
    project.write("app/build.rs", script);
    let names = "SEEN CARGO_PKG_RUST_VERSION CARGO_PKG_README CARGO_PKG_LICENSE_FILE \
                 CARGO_PRIMARY_PACKAGE CARGO_BIN_NAME CARGO_CRATE_NAME";
    let prints = names.split(' ').map(|name| format!("println!(\"[{{}}]\", env!(\"{name}\"));\n"));
    project.write("app/src/main.rs", format!("fn main() {{\n{}}}", String::from_iter(prints)));

    let expected = project.cargo(&["run", "--release", "--quiet"]).success().stdout;
    assert!(
        expected.contains("DEP_MY_MATHS_ROOT_DIR") && expected.contains("[1.70]"),
        "{expected}"
    );
    project.write("testdata/app/1.out", expected);
    project.run(&["bundle", "app"]).success().says("1 case passed");
}

#[test]
fn a_script_sees_the_judges_target_and_cfgs() {
    let project = with_script(
        r#"let get = |name| std::env::var(name).unwrap_or("unset".into());
        let seen = ["TARGET", "CARGO_CFG_TARGET_OS", "CARGO_CFG_UNIX", "CARGO_CFG_ATCODER"].map(get);
        println!("cargo:rustc-env=SEEN={}", seen.join("/"));"#,
    );
    project.write("maths/src/lib.rs", "pub fn double(_: i64) -> &'static str { env!(\"SEEN\") }");
    for (judge, seen) in [
        ("codeforces", "x86_64-pc-windows-msvc/windows/unset/unset"),
        ("atcoder", "x86_64-unknown-linux-gnu/linux//\""),
    ] {
        project.run(&["bundle", "app", "--no-check", "--judge", judge]).success();
        assert!(project.read(BUNDLE).contains(seen), "{}", project.read(BUNDLE));
    }
}

#[test]
fn a_script_runs_again_only_when_its_inputs_change() {
    let project = with_script(
        r#"println!("cargo:rerun-if-changed=factor.txt\ncargo:rerun-if-env-changed=EXTRA");
        let runs = std::fs::read_to_string("../runs").unwrap_or_default();
        std::fs::write("../runs", runs + "x").unwrap();
        std::fs::copy("factor.txt", std::env::var("OUT_DIR").unwrap() + "/factor.rs").unwrap();"#,
    );
    let factor = "include!(concat!(env!(\"OUT_DIR\"), \"/factor.rs\"))";
    project.write("maths/src/lib.rs", format!("pub fn double(n: i64) -> i64 {{ {factor} * n }}"));
    project.write("maths/factor.txt", "2");
    let runs_after_bundle = |extra: &str| {
        project.xtask(&["bundle", "app", "--no-check"]).env("EXTRA", extra).run().success();
        project.read("runs").len()
    };
    assert_eq!([runs_after_bundle("a"), runs_after_bundle("a"), runs_after_bundle("b")], [1, 1, 2]);
    project.write("maths/factor.txt", "777");
    assert_eq!(runs_after_bundle("b"), 3);
    assert!(project.read(BUNDLE).contains("777"));
}

#[test]
fn an_optional_build_dependency_follows_the_features() {
    let project = workspace(
        "-- tables/Cargo.toml --
[package]
name = \"tables\"
[features]
wide = []
-- tables/src/lib.rs --
pub const N: i32 = if cfg!(feature = \"wide\") { 42 } else { 41 };
-- app/build.rs --
fn main() {
    #[cfg(feature = \"tables\")]
    println!(\"cargo:rustc-env=N={}\", tables::N);
}
-- app/src/main.rs --
fn main() { println!(\"{}\", env!(\"N\")) }
",
    );
    let tables = "[build-dependencies]\ntables = { path = \"../tables\", optional = true }
        [features]\nwide = [\"tables/wide\"]";
    crate::append(&project, "app/Cargo.toml", tables);
    project.run(&["bundle", "app"]).failure().says("`N`");
    project.run(&["bundle", "app", "--features", "wide"]).success().says("1 case passed");
}

#[rstest]
#[case("panic!(\"no table\")", "no table")]
#[case("println!(\"cargo::error=no table\")", "it failed: no table")]
#[case("no_table()", "it does not compile")]
fn a_failing_script_is_named(#[case] body: &str, #[case] cause: &str) {
    let outcome = with_script(body).run(&["bundle", "app"]).failure();
    outcome.says("the build script of `maths`").says(cause);
}
