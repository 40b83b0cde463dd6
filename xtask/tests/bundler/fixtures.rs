//! Runs the workspaces in `corpus/` and `cases/`; `case.rs` describes their format.

use std::path::{Path, PathBuf};

use rstest::rstest;

use crate::case::Case;

#[rstest]
fn corpus(
    #[files("tests/bundler/corpus/*.txtar")]
    #[exclude("registry-")]
    path: PathBuf,
) {
    check(&path, &[&["--minify"], &["--no-shake", "--minify", "libs"]]);
}

/// Some hold unused code that cannot be bundled, so these are not tried with `--no-shake`.
#[rstest]
fn cases(
    #[files("tests/bundler/cases/*.txtar")]
    #[exclude("registry-")]
    path: PathBuf,
) {
    check(&path, &[&["--minify"]]);
}

#[rstest]
#[ignore = "downloads crates"]
fn registry(#[files("tests/bundler/*/registry-*.txtar")] path: PathBuf) {
    check(&path, &[&["--minify"]]);
}

#[test]
#[ignore = "downloads crates"]
fn registry_crates_keep_their_licences_even_when_minified() {
    let case = Case::read(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bundler/cases/registry-itertools.txtar"),
    );
    for flags in [&[][..], &["--minify"], &["--minify", "libs"]] {
        let bundle = case.bundle(flags).success();
        bundle
            .says("// itertools 0.14.0 (licence: MIT OR Apache-2.0)")
            .says("// either 1.")
            .says("// Permission is hereby granted");
    }
}

fn check(path: &Path, other_modes: &[&[&str]]) {
    let case = Case::read(path);
    if case.must_be_refused() {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut settings = insta::Settings::clone_current();
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        // These words are rustc's and the system's, and differ between them.
        settings.add_filter("(does not compile:) [^;]*", "$1 [ERROR]");
        settings.add_filter(r"(cannot read \S+) .*\(os error \d+\)", "$1 [OS ERROR]");
        return settings.bind(|| insta::assert_snapshot!(name, case.check_refusal()));
    }
    let bundle = case.bundle(&["--keep-docs"]).success().stdout;
    case.check_behaviour(&bundle);
    case.check_shaking_and_comments(&bundle);
    for flags in other_modes {
        let other = case.bundle(flags).success().stdout;
        if other != bundle {
            case.check_behaviour(&other);
        }
    }
}
