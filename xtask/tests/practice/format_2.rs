//! What users stored with the second release still opens whole: see format-2.txtar.

use crate::fixture::lines;
use crate::support::Project;

fn stored_workspace() -> Project {
    Project::new(include_str!("format-2.txtar"))
}

#[test]
fn list_shows_every_problem_with_all_of_its_cases() {
    let expected = [
        "a atcoder 2 First",
        "b kattis 1 -",
        "d - 1 -",
        "notes school 2 -",
        "usaco-viewproblem2-1 - 1 Cow",
        "vjudge-1-c - 1 C - Echo",
        "yukicoder-no-7 yukicoder 1 Guess",
    ];
    assert_eq!(lines(&stored_workspace().run(&["list"]).success())[1..], expected);
}

/// The imported checker is a command for Bash.
#[cfg(unix)]
#[test]
fn test_judges_every_case_in_the_stored_way() {
    let outcome = stored_workspace().run(&["test", "--all"]).success();
    let passed = Vec::from_iter(lines(&outcome).into_iter().filter_map(|line| {
        let (case, usage) = line.strip_prefix("AC ")?.split_once(' ')?;
        Some(format!("{case} {}", usage.split(" / ").nth(1)?.split(' ').next()?))
    }));
    let expected = "free 25, near 25, short-name 30, sample-1 30, group/2 30, in/01 30, \
                    sample-1 600, sample-1 20.5, secret 20";
    assert_eq!(passed.join(", "), expected);
}
