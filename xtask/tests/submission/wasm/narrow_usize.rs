//! `usize` has 32 bits in a script. The script gives the native program's answer, or stops.

use std::process::Command;

use rstest::rstest;

use super::any_solver::solver;
use super::{SCRIPT, bundle, node, problem};
use crate::support::Outcome;

/// Each is the body of a `println!` in which `n` is the `usize` 20, unknown to the compiler.
const STOPS: &[&str] = &[
    "(1..=n).fold(1, |f, i| f * i % 1_000_000_007)",
    "{ let mut sum = n * 200_000_000; sum += n * 100_000_000; sum }",
    "(1..=n).product::<usize>()",
    "vec![n * 100_000_000; 3].iter().sum::<usize>()",
    "n.pow(9)",
    "square(n * 10_000)",
    "const_square(n * 10_000)",
    "product!(n, 1_000_000_000)",
    "n << 30",
    "{ let mut bits = n; bits <<= 28; bits }",
    "1usize << (n * 2)",
    "shifted!(n, 3 << n, 1)",
    "-(n as isize) * 200_000_000",
    "(n as u64 * 1_000_000_000) as usize",
    "(n as u64 * 1_000_000_000) as Count",
    "(n as f64 * 1e9) as usize",
    "(n as u32 * 200_000_000) as isize",
    r#"format!("{n}000000000").parse::<usize>().unwrap_or(0)"#,
    r#""5 5000000000".split(' ').flat_map(str::parse::<usize>).count()"#,
    "usize::try_from(n as u64 * 1_000_000_000).is_ok()",
    "(n as i64 * 1_000_000_000).try_into().unwrap_or(0isize)",
    "n.checked_mul(1_000_000_000).is_some()",
    "n.saturating_pow(9) % 1000",
    "(0..n).find(|&i| i > n).unwrap_or(usize::MAX)",
    r#"{ let best = usize::MAX - n; format!("{best:>n$}") }"#,
    r#"format!("{:?}", vec![n, usize::MAX])"#,
    "usize::MAX.to_string()",
    "usize::MAX / n",
    "INFINITY.max(n)",
    "isize::MIN.min(n as isize) as i64",
    "n - 21",
];

const AGREES: &[&str] = &[
    "(1..=n as u64).fold(1, |f, i| f * i % 1_000_000_007)",
    "n * 200_000_000",
    r#"format!("{}", n * 200_000_000).parse::<usize>().unwrap() as u64 * 1000"#,
    "(0..n as u32).fold(7, |hash, i| hash * 1_000_003 + i)",
    "{ let mut hash = 7i64; for i in &[1, 2, 3, 4, n as i64] { hash *= 1_000_003; hash += i } hash }",
    "(n as u64).pow(30) + square(n as u64 * 1_000_000_000)",
    "(n as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) as usize & 1023",
    "n.wrapping_mul(1_000_000_007) & 0xFFFF",
    "(n - 1_000_000_000 + 1_000_000_007) % 1_000_000_007",
    "[-30, 0, 5].iter().filter(|&&step| ((n as i32 + step) as usize) < 22).count()",
    "n.wrapping_add(!0) + (n + !0)",
    "(n - 21) as i64 + 0usize.wrapping_sub(n) as i64",
    "(usize::MAX % (n * 1000), usize::MAX as u64, n >> (n * 2)).1 % 999 + (usize::MAX % n) as u64",
    "INFINITY.min(n) + (INFINITY + INFINITY).min(n) + usize::MAX.saturating_add(n).min(n)",
    "(n.checked_sub(21).is_none(), usize::try_from(-(n as i64)).is_err()) == (true, true)",
    "64 - n.leading_zeros()",
    "(-(n as f64) as usize + Side::Right as usize + 'a' as usize + [0; SIZE].len()) as f32 / 2.0",
    r#"{ let mut text = n.to_string() + "!"; text += &text.clone(); text }"#,
    "{ let mut cells = vec![n, 1]; cells[1] += cells[0]; cells[1] }",
    "[0; twice!(3)].len() + twice!(n)",
];

const HELPERS: &str = "
type Count = usize;
enum Side { _Left, Right }
const INFINITY: usize = usize::MAX / 2;
const SIZE: usize = 1e1 as usize + 2;
fn square<T: Copy + std::ops::Mul<Output = T>>(x: T) -> T { x * x }
const fn const_square(x: usize) -> usize { x * x }
macro_rules! twice { ($x:expr) => { $x * 2 }; }
macro_rules! product { ($($x:tt),*) => { 1 $(* $x)* }; }
macro_rules! shifted { ($($x:expr),*) => {{ let mut all = 0; $(all |= $x << 12;)* all }}; }
";

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn a_script_gives_the_native_answer_or_stops() {
    let cases = Vec::from_iter(STOPS.iter().chain(AGREES));
    let arms = String::from_iter(
        cases.iter().enumerate().map(|(at, case)| format!("{at} => println!(\"{{}}\", {case}),\n")),
    );
    let main = format!(
        "{HELPERS} fn main() {{ let n: usize = std::hint::black_box(20);
        match std::io::read_to_string(std::io::stdin()).unwrap().parse::<u8>().unwrap() {{
        {arms} _ => {{}} }} }}"
    );
    let project = solver("2021", "", &main);
    project.cargo(&["build", "--quiet", "--release"]).success();
    let bundled = bundle(&project, &["--no-check"]).success();
    assert!(!bundled.stderr.contains("warning"), "{bundled}");

    let mut failures = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        let input = at.to_string();
        let mut native = Command::new(project.path("target/release/app"));
        let native = Outcome::of(&mut native, input.as_bytes(), project.root()).success();
        let script = node(&project.path(SCRIPT), input.as_bytes());
        let is_right = if at < STOPS.len() {
            script.code != Some(0) && script.stderr.contains("`usize` and `isize` have only 32")
        } else {
            script.code == Some(0) && script.stdout == native.stdout
        };
        failures.extend((!is_right).then(|| format!("{case}\nnative: {}{script}", native.stdout)));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[rstest]
#[ignore = "needs Node and the WebAssembly target"]
fn a_constant_that_does_not_fit_is_refused(
    #[values("1 << 60", "5 << 30", "1e18 as usize", "10_000_000_000")] value: &str,
) {
    let main = format!("const LARGE: usize = {value};\nfn main() {{ println!(\"{{LARGE}}\") }}");
    let outcome = bundle(&solver("2021", "", &main), &["--no-check"]).failure();
    outcome.says("have only 32 bits in a script").says("src/main.rs:1");
}

#[test]
#[ignore = "needs Node and the WebAssembly target"]
fn the_check_tries_large_inputs() {
    let main = "fn main() {
        grid_utils::run(|input| input.int(\"n\", 1..=20usize), |n| factorial(*n as _));
    }
    fn factorial(n: TYPE) -> TYPE { (1..=n).fold(1, |f, i| f * i % 1_000_000_007) }";
    let project = problem("", "-- testdata/app/1.in --\n4\n-- testdata/app/1.out --\n24\n");
    project.write("src/main.rs", main.replace("TYPE", "usize"));
    bundle(&project, &[]).failure().says("script.in").says("src/main.rs:4").says("use `u64`");
    assert!(!project.path(SCRIPT).exists());
    project.write("src/main.rs", main.replace("TYPE", "u64"));
    bundle(&project, &[]).success().says("the native program agrees on 2 large inputs");
}
