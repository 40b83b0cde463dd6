//! How a bundle reads: its layout, its comments, and where its lines came from.

use crate::support::Project;

pub const MANIFESTS: &str = r#"
-- Cargo.toml --
[workspace]
resolver = "2"
members = ["app", "kit"]
-- app/Cargo.toml --
[package]
name = "app"
edition = "2021"
[package.metadata.problem]
title = "Two\nlines \u202e*/"
[dependencies]
kit = { path = "../kit" }
-- kit/Cargo.toml --
[package]
name = "kit"
edition = "2021"
"#;

const SOURCES: &str = r#"-- app/src/main.rs --
//! The idea.

use kit::{
    double, // The one that is used.
    unused,
};

fn main() {
    #[cfg(not(ONLINE_JUDGE))]
    eprintln!("local");

    // Shown only while tracing.
    kit::trace!("start");

    println!("{}", double(kit::half!(4)));
}
-- kit/src/lib.rs --
// The licence.
/// Goes.
pub fn unused() {}

mod maths;
#[cfg(test)]
mod tests;

pub use maths::{double, triple};

#[cfg(ONLINE_JUDGE)]
#[macro_export]
macro_rules! trace {
    ($($t:tt)*) => {};
}
#[cfg(not(ONLINE_JUDGE))]
#[macro_export]
macro_rules! trace {
    ($label:expr) => {
        eprintln!($label)
    };
}
-- kit/src/maths.rs --
//! Sums.
//!
//! ```
//! assert_eq!(kit::double(1), 2);
//! ```

use std::ops::{Add, Mul};

/* Goes,
   on two lines. */
pub fn triple(n: u8) -> u8 {
    n.mul(3)
} // Goes too.

/// Twice `n`.
///
/// ```text
/// n -> nn
/// ```
///
/// # Examples
///
/// ```
/// assert_eq!(kit::double(2), 4);
/// ```
///
/// # Panics
/// Past 127.
pub fn double(n: u8) -> u8 {
    n.add(crate::maths::same(n))
}

pub(crate) fn same(n: u8) -> u8 {
    n
}

#[macro_export]
macro_rules! half {
    ($n:expr) => {
        $n / 2
    };
}
"#;

fn project() -> Project {
    Project::new(&format!("{MANIFESTS}{SOURCES}"))
}

fn bundle(project: &Project, flags: &[&str]) -> String {
    project.run(&[&["bundle", "app", "-o", "-"], flags].concat()).success().stdout
}

#[test]
fn layout() {
    insta::assert_snapshot!(bundle(&project(), &["--keep-docs"]));
}

#[test]
fn only_libraries_lose_their_docs_or_are_minified() {
    let project = project();
    let main = "/// Starts.\nfn main() {\n    app::show();\n}\n";
    let solver = "//! The idea.\n\n/// Shows.\n///\n/// ```\n/// app::show();\n/// ```\n\
        pub fn show() {\n    println!(\"{}\", kit::Cell::name());\n}\n";
    let library = r#"//! Goes.

macro_rules! named {
    (#[doc = r"Matched."] #[doc = $text:literal]) => {
        /// Goes.
        pub fn name() -> &'static str {
            $text
        }
    };
}

/** Goes. */
#[doc = "Goes."]
#[must_use]
// Stays.
pub struct Cell;

impl Cell {
    named! {
        ///Matched.
        /// Printed.
    }
}
"#;
    project.write("app/src/main.rs", main);
    project.write("app/src/lib.rs", solver);
    project.write("kit/src/lib.rs", library);
    let (plain, minified) = (bundle(&project, &[]), bundle(&project, &["--minify", "libs"]));
    insta::assert_snapshot!(format!("{plain}\n// With `--minify libs`:\n\n{minified}"));
    assert_eq!(crate::judge::run(&minified, "2021", "", "").success().stdout, " Printed.\n");
}

#[test]
fn the_word_after_minify_may_be_the_problem() {
    let project = project();
    let run = |words: &[&str]| project.run(&[&["bundle", "--no-check", "-o", "-"], words].concat());
    let stdout = |words| run(words).success().stdout;
    assert_eq!(stdout(&["--minify", "app"]), stdout(&["app", "--minify"]));
    assert_eq!(stdout(&["--minify", "libs", "app"]), stdout(&["app", "--minify=libs"]));
    run(&["app", "--minify", "lib"]).failure().says("takes `libs` or nothing, but got `lib`");
}

#[test]
fn minified() {
    insta::assert_snapshot!(bundle(&project(), &["--minify"]));
}

#[test]
fn line_ends_and_marks_change_no_byte() {
    let saved_on_windows =
        format!("{MANIFESTS}{}", SOURCES.replace(".rs --", ".rs (bom crlf noeol) --"));
    assert_eq!(
        bundle(&Project::new(&saved_on_windows), &["--no-check"]),
        bundle(&project(), &["--no-check"])
    );
}

#[test]
fn minifying_keeps_tokens_apart() {
    let project = project();
    let main = r##"
macro_rules! text { ($($t:tt)*) => { stringify!($($t)*) }; }
macro_rules! doc { (#[doc = $text:literal]) => { $text }; }
fn main() {
    let (a, r) = (8, &2);
    let _: Vec<Vec<u8>> = vec![];
    let _: &'static str = if a < -1 || a & &1 == 0 { r#"x"# } else { "y" };
    let ((n, _),) = ((1. .. 2., 0),);
    println!("{} {} {} {:?} {}", a / *r, a - -1, 1 .max(2), n, ((1, 2),).0 .1);
    println!("{} {} {}", text!(a+b  + c), match 'x' { 'x' if true => b'y' as u8, _ => 0 }, doc!(/** kept */));
}
"##;
    project.write("app/src/main.rs", main);
    let expected = crate::judge::run(main, "2021", "", "").success().stdout;
    assert_eq!(
        crate::judge::run(&bundle(&project, &["--minify", "--no-check"]), "2021", "", "")
            .success()
            .stdout,
        expected
    );
}

#[test]
fn a_compile_error_is_at_the_users_line() {
    let project = project();
    project.write(
        "kit/src/maths.rs",
        project.read("kit/src/maths.rs").replace("    n\n", "    n.nothing()\n"),
    );
    let line = 1 + project
        .read("kit/src/maths.rs")
        .lines()
        .position(|line| line.contains("nothing"))
        .unwrap();
    for flags in [&[][..], &["--minify"], &["--minify", "libs"]] {
        project
            .run(&[&["bundle", "app"], flags].concat())
            .failure()
            .says(&format!("kit/src/maths.rs:{line}"));
    }
}

#[test]
fn a_file_outside_the_workspace_is_named_from_its_package() {
    let library = Project::new(
        "-- Cargo.toml --\n[package]\nname = 'far'\nedition = '2021'\n[workspace]\n\
         -- src/lib.rs --\npub const FILE: &str = file!();\n",
    );
    let project = project();
    let dependency = format!("far = {{ path = {} }}\n", serde_json::json!(library.root()));
    project.write("app/Cargo.toml", project.read("app/Cargo.toml") + &dependency);
    project.write("app/src/main.rs", "fn main() { println!(\"{}\", far::FILE) }\n");
    assert!(bundle(&project, &["--no-check"]).contains(r#"FILE: &str = "far/src/lib.rs";"#));
}

/// Compared as text, because `cfg_select!` is newer than the oldest Rust that runs these tests.
#[test]
fn cfg_select_has_our_options_decided() {
    let project = project();
    let arms =
        r#"cfg_select! { feature = "a" => { 1 } all(ONLINE_JUDGE, unix) => 2, test => 3, _ => 4 }"#;
    project.write("app/src/main.rs", format!("fn main() {{ let _ = {arms}; }}\n"));
    let decided = "cfg_select! { any() => { 1 } all(all(), unix) => 2, any() => 3, _ => 4 }";
    project.run(&["bundle", "app", "--no-check", "-o", "-"]).success().says(decided);
}

/// The judge's compiler is the real one, but says that it is Rust 1.70 and refuses edition 2024.
#[cfg(unix)]
#[test]
fn a_judge_that_is_too_old_for_a_librarys_edition_gets_the_same_meaning() {
    let project = project();
    let judge =
        "[workspace.metadata.judges.old]\nrust-version = '1.70'\nedition = '2021'\nrustc = 'old'\n";
    project.write("Cargo.toml", project.read("Cargo.toml") + judge);
    let old_rustc = r#"case "$*" in --version) echo rustc 1.70.0;; *edition?2024*) exit 1;; *) exec rustc "$@";; esac"#;
    crate::support::write_script(&project, "old", old_rustc);
    project.write("kit/Cargo.toml", project.read("kit/Cargo.toml").replace("2021", "2024"));
    project.write(
        "kit/src/lib.rs",
        "pub fn first(memo: &std::cell::RefCell<Vec<u8>>) -> u8 {
            if let Some(&known) = memo.borrow().first() { known } else { memo.borrow_mut().push(7); 7 }
        }",
    );
    project
        .write("app/src/main.rs", r#"fn main() { print!("{}", kit::first(&Default::default())) }"#);
    let file = bundle(&project, &["--judge", "old", "--no-check"]);
    assert_eq!(crate::judge::run(&file, "2021", "", "").success().stdout, "7");
}
