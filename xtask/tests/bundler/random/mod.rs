//! Random workspaces with clashing names: `cargo run` and the bundle must print the same.
//!
//! A few run by default. For more, set `BUNDLER_SEEDS=0..3000` and run
//! `cargo test -p xtask --test bundler random -- --nocapture`.

mod model;
mod shapes;
mod sources;

use std::process::Command;
use std::sync::Mutex;

use crate::judge;
use crate::support::{Outcome, Project};

enum Verdict {
    Same,
    /// The generator only approximates Rust's rules, so Cargo rejects a few workspaces.
    Invalid,
    /// Its editions run some code differently, and the bundler has said where.
    Refused,
    Different(String),
}

#[test]
fn bundles_print_what_cargo_run_prints() {
    let range = std::env::var("BUNDLER_SEEDS").unwrap_or("0..24".into());
    let (first, end) = range.split_once("..").expect("BUNDLER_SEEDS is FIRST..END");
    let seeds = Mutex::new(first.parse::<u64>().unwrap()..end.parse().unwrap());
    let verdicts = Mutex::new(Vec::new());
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                for seed in std::iter::from_fn(|| seeds.lock().unwrap().next()) {
                    let verdict = try_seed(seed);
                    if let Verdict::Different(report) = &verdict {
                        println!("seed {seed}: {report}");
                    }
                    verdicts.lock().unwrap().push(verdict);
                }
            });
        }
    });
    let verdicts = verdicts.into_inner().unwrap();
    let count = |wanted: fn(&&Verdict) -> bool| verdicts.iter().filter(wanted).count();
    let same = count(|verdict| matches!(verdict, Verdict::Same));
    let invalid = count(|verdict| matches!(verdict, Verdict::Invalid));
    let refused = count(|verdict| matches!(verdict, Verdict::Refused));
    println!("{same} the same, {invalid} invalid, {refused} refused, of {}", verdicts.len());
    assert_eq!(same + invalid + refused, verdicts.len(), "some bundles differ");
    assert!(same > 3 * (invalid + refused), "too few workspaces are bundled to prove anything");
}

fn try_seed(seed: u64) -> Verdict {
    let mut rng = fastrand::Rng::with_seed(seed);
    let model = model::Model::generate(&mut rng);
    let files = sources::write(&model, &mut rng);
    let project = Project::from_files(files.clone());
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["run", "--quiet", "--package", "app", "--target-dir", "target"])
        .current_dir(project.root());
    cargo
        .env("RUSTFLAGS", "-Awarnings -Dambiguous_glob_imports")
        .env("CARGO_INCREMENTAL", "0")
        .env("CARGO_PROFILE_DEV_DEBUG", "0");
    let expected = Outcome::of(&mut cargo, b"", project.root());
    if expected.code != Some(0) {
        println!("seed {seed} is invalid: {}", expected.stderr.lines().next().unwrap_or_default());
        return Verdict::Invalid;
    }
    // Only a checked bundle loses the code that rustc shows to be idle.
    let modes: [&[&str]; 5] = [
        &[],
        &["--no-check", "--minify"],
        &["--no-check", "--no-shake"],
        &["--no-check"],
        &["--no-check"],
    ];
    let mode = modes[rng.usize(..modes.len())];
    let bundled = project.run(&[&["bundle", "app", "-o", "-"], mode].concat());
    let is_mixed = model.crates.iter().any(|krate| krate.edition != model.edition());
    if is_mixed && bundled.stderr.contains("would be dropped at another time") {
        println!("seed {seed} is refused: {}", bundled.stderr.trim());
        return Verdict::Refused;
    }
    let were_editions_compared = !bundled.stderr.contains("cannot be compared");
    let found = match bundled.code {
        Some(0) if were_editions_compared => {
            judge::run(&bundled.stdout, model.edition(), "-Awarnings", "")
        }
        _ => bundled,
    };
    if found.code == Some(0) && found.stdout == expected.stdout {
        return Verdict::Same;
    }
    let archive: String =
        files.iter().map(|(name, text)| format!("-- {name} --\n{text}")).collect();
    let saved =
        std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("random-{seed}.txtar"));
    std::fs::write(&saved, format!("{archive}-- expected.out --\n{}", expected.stdout)).unwrap();
    Verdict::Different(format!("{mode:?}, saved as the fixture {}\n{found}", saved.display()))
}
