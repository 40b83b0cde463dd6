//! Wrong usage is exit code 2.

use rstest::rstest;

use crate::fixture::app;

#[rstest]
#[case("test app --all", "cannot be used with")]
#[case("test app --time-limit 0", "expected seconds above 0")]
#[case("test app --time-limit -1", "expected seconds above 0")]
#[case("test app --time-limit NaN", "expected seconds above 0")]
#[case("test app --time-limit 1e99", "expected seconds above 0")]
#[case("test app --memory-limit 0", "expected whole MB above 0")]
#[case("test app --tolerance inf", "expected a number of 0 or more")]
#[case("test app --tolerance -1e-6", "expected a number of 0 or more")]
#[case("test app --tolerance 1e6", "such as 1e-6")]
#[case("test app --time-limit 2000", "2000ms")]
#[case("stress app --cases 0", "--cases")]
#[case("stress app --max-size 0", "--max-size")]
#[case("case app --name ../up", "expected letters, digits")]
#[case("case app --answer 1 --answer-file a", "cannot be used with")]
#[case("case app --import a.yml --answer 1", "cannot be used with")]
#[case("new a/b/c", "expected words of a-z")]
#[case("new", "<NAME>")]
#[case("new a --listen", "cannot be used with")]
#[case("new a --port 1", "cannot be used with")]
#[case("new --listen --port 65536", "--port")]
#[case("new ../up", "expected words of a-z")]
#[case("new 2140", "expected words of a-z")]
#[case("new Tree", "expected words of a-z")]
#[case("new 나무", "expected words of a-z")]
#[case("new a--b", "expected words of a-z")]
#[case("new a\"b", "expected words of a-z")]
#[case(&format!("new {}", "a".repeat(65)), "at most 64")]
#[case("new match", "reserves this name")]
#[case("new proc-macro", "reserves this name")]
#[case("new nul", "reserves this name")]
fn it_is_refused(#[case] command: &str, #[case] reason: &str) {
    let outcome = app("", "").run(&command.split(' ').collect::<Vec<_>>()).says(reason);
    assert_eq!(outcome.code, Some(2));
}

#[test]
fn completions_need_no_workspace() {
    let nowhere = crate::support::Project::new("");
    nowhere.run(&["completions", "bash"]).success().says("-F _xtask").says("--time-limit");
}
