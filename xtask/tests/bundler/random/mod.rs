//! Random workspaces with clashing names: `cargo run` and the bundle must print the same.
//!
//! A few run by default. For more, set `BUNDLER_SEEDS=0..3000` and run
//! `cargo test -p xtask --test bundler random -- --nocapture`.

mod model;
mod sources;

use std::process::Command;
use std::sync::Mutex;

use crate::judge;
use crate::support::{Outcome, Project};

enum Verdict {
    Same,
    /// The generator only approximates Rust's rules, so Cargo rejects a few workspaces.
    Invalid,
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
    let same = verdicts.iter().filter(|verdict| matches!(verdict, Verdict::Same)).count();
    let invalid = verdicts.iter().filter(|verdict| matches!(verdict, Verdict::Invalid)).count();
    println!("{same} the same, {invalid} invalid, of {}", verdicts.len());
    assert_eq!(same + invalid, verdicts.len(), "some bundles differ");
    assert!(same > 3 * invalid, "too few workspaces are valid to prove anything");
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
    let mode = [Some("--minify"), Some("--no-shake"), None, None, None, None][rng.usize(..6)];
    let bundled = project.run(
        &["bundle", "app", "--no-check", "-o", "-"].into_iter().chain(mode).collect::<Vec<_>>(),
    );
    let found = match bundled.code {
        Some(0) => judge::run(&bundled.stdout, model.edition(), "-Awarnings", ""),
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
