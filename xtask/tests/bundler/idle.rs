//! The pass that asks rustc what is idle, and the layout of what it leaves.

use std::path::PathBuf;

use rstest::rstest;

use crate::case::Case;
use crate::judge;
use crate::support::Project;
use crate::text::MANIFESTS;

const SOURCES: &str = r#"-- app/src/main.rs --
use kit::{Countdown, Point, Width};

fn main() {
    let sum = Point(1, 2) + Point(3, 4);
    println!("{} {}", kit::BANNER, [sum.0 - sum.1].len());
    let unused = (Countdown(2).count(), 1u16.width(), 1u64.width());
}
-- kit/src/lib.rs --
mod countdown;
mod point;
mod widths;

pub use countdown::Countdown;
pub use point::Point;

pub trait Width {
    fn width(self) -> u32;
}

macro_rules! width {
    ($($t:ty),*) => {$(
        impl Width for $t {
            fn width(self) -> u32 {
                Self::BITS
            }
        }
    )*};
}
width!(u8, u16, u32, u64, u128);

pub const BANNER: &str = "two
  lines";
-- kit/src/countdown.rs --
// The file's licence.
impl std::ops::Not for Countdown {
    type Output = bool;
    fn not(self) -> bool {
        self.0 == 0
    }
}

pub struct Countdown(pub u8);

impl Iterator for Countdown {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        self.0 = self.0.checked_sub(1)?;
        Some(self.0)
    }

    fn last(self) -> Option<u8> {
        (self.0 > 0).then_some(0)
    }
}
-- kit/src/point.rs --
use std::{
    fmt::{self, Display},
    ops::{Add, Sub},
};

use crate::widths::width;

/// A place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point(pub i32, pub i32);



impl Point {
    // It only shares a name with a method of slices.
    pub fn len(&self) -> usize {
        width()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

/// The way from one place to another.
impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
} // Numbers have `-` too.

impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self:?}")
    }
}
-- kit/src/widths.rs --
//! Only idle code needs this module.

pub fn width() -> usize {
    2
}
"#;

fn project() -> Project {
    Project::new(&format!("{MANIFESTS}{SOURCES}"))
}

/// The project, with a judge called `ours` that has these `facts`.
fn project_with_judge(facts: &str) -> Project {
    let project = project();
    let manifest = project.read("Cargo.toml");
    project.write("Cargo.toml", format!("{manifest}[workspace.metadata.judges.ours]\n{facts}\n"));
    project
}

fn bundle(project: &Project, flags: &[&str]) -> String {
    project.run(&[&["bundle", "app", "-o", "-"], flags].concat()).success().stdout
}

#[rstest]
fn only_idle_code_goes(
    #[files("tests/bundler/idle/*.txtar")]
    #[files("tests/bundler/c*/shake-*.txtar")]
    #[files("tests/bundler/c*/cfg-*.txtar")]
    path: PathBuf,
) {
    let case = Case::read(&path);
    let bundle = case.bundle_by_default().success().stdout;
    case.check_behaviour(&bundle);
    case.check_shaking_and_comments(&bundle);
}

/// num-traits has macros write nearly all of its impls, and gives them the methods' names.
#[rstest]
#[case::fractions("num_rational::Ratio::new(1i64, 3) + num_rational::Ratio::new(1, 6)", "1/2")]
#[case::roots("num_integer::Roots::sqrt(&num_integer::gcd(32u64, 48))", "4")]
#[ignore = "downloads crates"]
fn registry_crates_built_on_macros_lose_idle_code(#[case] value: &str, #[case] answer: &str) {
    let project = project();
    let crates = r#"[dependencies]
num-integer = "0.1"
num-rational = { version = "0.4", default-features = false }"#;
    project
        .write("app/Cargo.toml", project.read("app/Cargo.toml").replace("[dependencies]", crates));
    project.write("app/src/main.rs", format!("fn main() {{ println!(\"{{}}\", {value}); }}"));
    let (by_name, text) = (bundle(&project, &["--no-check"]), bundle(&project, &[]));
    assert!(by_name.contains("fn extended_gcd") && !text.contains("fn extended_gcd"));
    assert_eq!(judge::run(&text, "2021", "", "").stdout.trim(), answer);
}

#[test]
fn what_is_left_is_tidy() {
    let project = project();
    let outcome = project.run(&["bundle", "app", "-o", "-"]).success();
    let text = outcome.says("app/src/main.rs:6: unused variable").stdout;
    assert_eq!(judge::run(&text, "2021", "", "").stdout, "two\n  lines 1\n");
    insta::assert_snapshot!(text);
}

#[test]
fn a_line_of_the_bundle_still_leads_to_its_source() {
    let project = project();
    project.write(
        "kit/src/point.rs",
        project.read("kit/src/point.rs").replace("self.1 + other.1", "None::<i32>.unwrap()"),
    );
    project.write("testdata/app/1.in", "");
    project.write("testdata/app/1.out", "");
    project.run(&["bundle", "app"]).failure().says("kit/src/point.rs:25");
}

#[rstest]
#[case::default(&[], false)]
#[case::minified(&["--minify"], false)]
#[case::unchecked(&["--no-check"], true)]
#[case::unshaken(&["--no-shake"], true)]
fn two_flags_skip_the_pass(#[case] flags: &[&str], #[case] is_idle_code_kept: bool) {
    assert_eq!(bundle(&project(), flags).contains("impl Sub for Point"), is_idle_code_kept);
}

#[test]
fn overrides_stay_for_a_judge_with_another_std() {
    let text = bundle(&project_with_judge(r#"rust-version = "1.62""#), &["--judge", "ours"]);
    assert!(text.contains("fn last(") && !text.contains("impl Sub for Point"), "{text}");
}

#[test]
fn modules_are_not_indented_if_that_would_break_the_limit() {
    let indented = bundle(&project(), &[]);
    let project = project_with_judge(&format!("source-limit = {}", indented.len() - 1));
    let outcome = project.run(&["bundle", "app", "--judge", "ours", "-o", "-"]).success();
    let flush = outcome.says("modules are not indented").stdout;
    assert!(flush.lines().map(str::trim).eq(indented.lines().map(str::trim)), "{flush}");
    assert!(flush.len() < indented.len());
}

#[cfg(unix)]
#[test]
fn the_answer_is_reused_until_the_text_or_the_compiler_changes() {
    let project = project();
    let script = r#"case "$*" in
        *llvm-ir*) echo >> "$0.log" ;;
        -vV) rustc -vV && echo "build: $BUILD"; exit ;;
    esac
    exec rustc "$@""#;
    crate::support::write_script(&project, "rustc", script);
    let asks_rustc = |build: &str| {
        project.write("rustc.log", "");
        let xtask =
            project.xtask(&["bundle", "app", "-o", "-"]).env("RUSTC", project.path("rustc"));
        let text = xtask.env("BUILD", build).run().success().stdout;
        (!project.read("rustc.log").is_empty(), text)
    };
    let (_, first) = asks_rustc("1");
    assert_eq!(asks_rustc("1"), (false, first.clone()));
    assert_eq!(asks_rustc("2"), (true, first));

    project.write("app/src/main.rs", project.read("app/src/main.rs").replace(") + P", ") - P"));
    let (has_asked, text) = asks_rustc("2");
    assert!(has_asked && text.contains("impl Sub") && !text.contains("impl Add"), "{text}");
}

/// One run shows the whole bundle to rustc, and one confirms the proposal.
#[cfg(unix)]
#[rstest]
#[case::imports_that_only_idle_code_used("")]
#[case::an_option_that_no_judge_sets("#[cfg(not(std))]")]
fn no_further_run_of_rustc_is_spent_on(#[case] attribute: &str) {
    let project = project();
    let main = format!("{attribute}\nfn main() {{ let _ = kit::Point(1, 2) + kit::Point(3, 4); }}");
    project.write("app/src/main.rs", main);
    let script = r#"case "$*" in *llvm-ir*) echo >> runs ;; esac; exec rustc "$@""#;
    crate::support::write_script(&project, "rustc", script);
    let xtask = project.xtask(&["bundle", "app", "-o", "-"]).env("RUSTC", project.path("rustc"));
    let text = xtask.run().success().stdout;
    assert!(text.contains("Add") && !text.contains("Sub") && !text.contains("fmt"), "{text}");
    assert_eq!(project.read("runs").lines().count(), 2);
}

/// The edits take the search along its last course, along others, and into an error.
#[test]
fn after_an_edit_the_file_is_the_one_that_a_first_run_writes() {
    let edited = project();
    let first = edited.read("app/src/main.rs");
    bundle(&edited, &[]);
    for (old, new) in [
        ("fn main", "fn twice(n: i32) -> i32 {\n    2 * n\n}\n\nfn main"),
        ("1u16", "1u8"),
        ("[sum.0 - sum.1].len()", "sum"),
        // Only a bound needs `PartialEq` here, so that nothing new runs.
        ("    let unused", "    fn bound(_: impl PartialEq) {}\n    bound(sum);\n    let unused"),
        ("    let unused", "    fn bound(_: impl Sized) {}\n    bound(sum);\n    let unused"),
    ] {
        let fresh = project();
        for project in [&edited, &fresh] {
            project.write("app/src/main.rs", first.replace(old, new));
        }
        assert_eq!(bundle(&edited, &[]), bundle(&fresh, &[]), "{new}");
    }
    edited.write("app/src/main.rs", first.replace("1u16", "1i16"));
    edited.run(&["bundle", "app"]).failure().says("no method named `width`");
}

/// The compiler here answers no question about idle code until the build of the file has begun.
#[cfg(unix)]
#[rstest]
fn after_an_edit_the_file_is_built_during_the_search(#[values("ours", "codeforces")] judge: &str) {
    let project = project_with_judge("");
    let manifest = project.read("Cargo.toml");
    // Any installed compiler of the judge's release would be used in place of the script.
    let own_rustc = "rustc = 'rustc.sh'\n";
    let tables = format!("{own_rustc}[workspace.metadata.judges.codeforces]\n{own_rustc}");
    project.write("Cargo.toml", manifest + &tables);
    let script = r#"case "$*" in
        -O*link*) echo >> builds ;;
        *llvm-ir*) for _ in $(seq 600); do [ -s builds ] && exec rustc "$@"; sleep 0.1; done; exit 1 ;;
    esac
    exec rustc "$@""#;
    crate::support::write_script(&project, "rustc.sh", script);
    project.write("builds", "\n");
    bundle(&project, &["--judge", judge]);

    project.write("builds", "");
    let main = project.read("app/src/main.rs").replace("Point(3, 4)", "Point(5, 6)");
    project.write(
        "app/src/main.rs",
        format!("const FIRST: u8 = 1;\n{}", main.replace("(2)", "(FIRST)")),
    );
    let text = bundle(&project, &["--judge", judge]);
    assert!(text.contains("Point(5, 6)") && !text.contains("impl Sub"), "{text}");
    assert_eq!(project.read("builds"), "\n");
}

/// Without the impl for `N`, each idle method for `&N` would resolve to itself and still compile.
#[test]
fn no_impl_is_left_to_call_itself() {
    let sources = "-- app/src/main.rs --
fn main() { println!(\"{}\", (&kit::N(2) + kit::N(3)).0); }
-- kit/src/lib.rs --
use std::ops::{Add, Mul, Not, Sub};
#[derive(Clone, Copy)]
pub struct N(pub i64);
impl Add for N { type Output = N; fn add(self, other: N) -> N { N(self.0 + other.0) } }
impl Sub for N { type Output = N; fn sub(self, other: N) -> N { N(self.0 - other.0) } }
impl Not for N { type Output = N; fn not(self) -> N { N(!self.0) } }
macro_rules! by_value {
    ($op:ident $f:ident) => {
        impl $op for N { type Output = N; fn $f(self, other: N) -> N { N(self.0.$f(other.0)) } }
    };
}
by_value!(Mul mul);
macro_rules! by_reference {
    ($($op:ident $f:ident)*) => {$(
        impl $op<N> for &N { type Output = N; fn $f(self, other: N) -> N { (*self).$f(other) } }
    )*};
}
by_reference!(Add add Sub sub Mul mul);
";
    let project = Project::new(&format!("{MANIFESTS}{sources}"));
    let outcome = project.run(&["bundle", "app", "-o", "-"]).success();
    assert!(
        !outcome.stderr.contains("warning") && !outcome.stdout.contains("impl Not"),
        "{outcome}"
    );
}
