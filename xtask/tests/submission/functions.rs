//! Problems whose judge calls a function, as far as they need no WebAssembly.

use rstest::rstest;

use crate::assert_outcome;
use crate::support::{Outcome, Project};
use crate::wasm::{problem, solution};

const COUNT: &str = "pub fn solution(words: &[&str], k: u8) -> Vec<usize> {
    println!(\"a line for debugging\");
    words.iter().map(|word| word.len() * usize::from(k)).collect()
}";

fn paste(project: &Project, flags: &[&str], text: &str) -> Outcome {
    project.xtask(&[&["case", "app"], flags].concat()).stdin(text).run()
}

fn saved(project: &Project, name: &str) -> String {
    ["in", "out"].map(|end| project.read(&format!("testdata/app/{name}.{end}"))).concat()
}

#[rstest]
#[case::table("words\tk\tresult\n[\"a b\", \"c\"]\t2\t[6, 2]\n[]\t0\t[]\n")]
#[case::no_header("[\"a b\",\"c\"]\t2\t[6,2]\n[]\t0\t[]")]
#[case::tabs_became_spaces("words  k  return\n[\"a b\", \"c\"]  2  [6, 2]\n[]  0  []\n")]
#[case::from_a_page(
    "\u{feff}입출력 예\r\nw\tn\tanswer\r\n\r\n[“a\u{a0}b”,\r\n 'c']\t2\t[6,2]\t\r\n[]\t0\t[]\r\n"
)]
#[case::markdown(
    "| words | k | result |\n|---|---|---|\n| [\"a b\", \"c\"] | 2 | [6, 2] |\n| [] | 0 | [] |\n"
)]
#[case::remarks("words\tk\tresult\t설명\n[\"a b\",\"c\"]\t2\t[6,2]\t\"3 [x\n[]\t0\t[]\n")]
#[case::log(
    "테스트 1\n입력값 〉\t[\"a b\", \"c\"], 2\n기댓값 〉\t[6, 2]\n실행 결과 〉\t테스트를 통과하였습니다.\n\
     테스트 2\n입력값 〉\t[], 0\n기댓값 〉\t[]\n실행 결과 〉\t실행한 결괏값 [1]이 기댓값 []과 다릅니다.\n"
)]
fn each_row_becomes_a_case(#[case] pasted: &str) {
    let project = solution("", COUNT);
    paste(&project, &[], pasted).success();
    assert_eq!(saved(&project, "sample-1"), "[[\"a b\",\"c\"],2]\n[6,2]\n");
    assert_eq!(saved(&project, "sample-2"), "[[],0]\n[]\n");
    paste(&project, &[], pasted).success().says("already in testdata/app/sample-2.in");
    assert!(!project.path("testdata/app/sample-3.in").exists());
}

#[test]
fn a_number_may_have_commas_and_a_string_keeps_them() {
    let project = solution("", "pub fn solution(text: &str, cost: i64) -> i64 { cost }");
    paste(&project, &[], "text\tcost\tresult\n1,000\t12,000\t-1,234,567\n").success();
    assert_eq!(saved(&project, "sample-1"), "[\"1,000\",12000]\n-1234567\n");
    paste(&project, &[], "text\tcost\tresult\na\t1,2\t3\n").failure().says("argument `cost`");
}

#[test]
fn one_row_may_have_its_answer_apart() {
    let project = solution("", COUNT);
    paste(&project, &["--name", "row"], "[\"a\"]\t2\t[2]").success();
    paste(&project, &["--name", "log", "--answer", "[2]"], "[\"a\"], 2").success();
    paste(&project, &["--name", "array"], "[[\"a\"], 2]\n---\n2\n").success();
    for name in ["row", "log", "array"] {
        assert_eq!(saved(&project, name), "[[\"a\"],2]\n[2]\n");
    }
    let named = "words = [\"a\"]\nk = 2\n";
    paste(&project, &["--name", "named", "--answer", "[2]"], named).success();
    assert_eq!(saved(&project, "named"), format!("{named}[2]\n"));

    paste(&project, &["--name", "two"], "[]\t1\t[]\n[]\t2\t[]").success();
    assert_eq!(saved(&project, "two-2"), "[[],2]\n[]\n");
    paste(&project, &["--name", "two"], "[]\t3\t[]\n[]\t4\t[]").failure().says("two-1 exists");
}

#[test]
fn a_row_that_does_not_fit_is_refused_and_nothing_is_saved() {
    let project = solution("", COUNT);
    let pasted = [
        "[]\t1\t[]\n[\"a\", 7]\t1\t[1]",
        "[]\t256\t[]",
        "[]\t1\t3",
        "[]\t1",
        "[]\t1\t[]\t[]",
        "[\"a\"\t1\t[1]\n[]\t1\t[]",
        "[\"a]\t1\t[1]",
        "k\twords\tresult\n1\t[]\t[]",
        "words\tk\tresult\n",
        "입력값 〉\t[], 1\n입력값 〉\t[], 2\n기댓값 〉\t[]",
        "[], -1\n---\n[]",
    ];
    assert_outcome!(pasted.map(|text| paste(&project, &[], text).failure().stderr).concat());
    assert!(!project.path("testdata/app").exists());
}

#[test]
fn a_table_that_comes_before_the_function_suggests_one() {
    let project = solution("", "pub fn solution() -> i64 { 0 }");
    let table = "N\ttype\trows\ton\tresult\n1\tAB c\t[]\tTrue\t1\n2\td\t[[3]]\tfalse\t0.5\n";
    paste(&project, &[], table)
        .success()
        .says("pub fn solution(n: i64, type_: String, rows: Vec<Vec<i64>>, on: bool) -> f64");
    assert_eq!(saved(&project, "sample-1"), "[1,\"AB c\",[],true]\n1\n");
}

#[test]
fn results_are_compared_by_value_in_every_form_of_input() {
    let project = solution("", COUNT);
    let inputs = [
        r#"[["ab", "c"], 1]"#,
        "[\"ab\",\"c\"]\t1",
        "words = [\"ab\",\"c\"]\nk = 1",
        "2\n\"ab\" \"c\"\n1",
    ];
    for (number, (input, answer)) in
        inputs.iter().zip(["[2, 1]", "[2,1]", "2 1", "[\n2,\n1\n]"]).enumerate()
    {
        project.write(&format!("testdata/app/{number}.in"), input);
        project.write(&format!("testdata/app/{number}.out"), answer);
    }
    project.run(&["test", "app"]).success().says("4 cases passed");
    project.run(&["bundle", "app"]).success().says("4 cases passed");
    assert_eq!(project.read("target/submissions/app.rs").matches("for debugging").count(), 1);

    project.write("testdata/app/0.out", "[2, 3]");
    project.write("testdata/app/2.in", "k = 1\nwords = []");
    let outcome = project.run(&["test", "app"]).failure().says("failed 2 of 4");
    outcome.says("at result[1]: expected 3, found 1").says("argument `words`: expected");
}

#[test]
fn a_problem_with_a_signature_is_compared_by_value_too() {
    let main = "-- src/main.rs --\nfn main() { println!(\"{:?}\", [0.5, 1.0]) }\n";
    let project = problem("signature = 'f(n: i32) -> [f64]'\ntolerance = 0.01", main);
    paste(&project, &[], "1\t[0.501,1]").success();
    project.run(&["test", "app"]).success();
    paste(&project, &[], "2\t[0.6,1]").success();
    project.run(&["test", "app"]).failure().says("at result[0]: expected 0.6, found 0.5");
}

#[test]
fn a_type_that_no_judge_passes_is_named() {
    let refusal = |code: &str| solution("", code).run(&["test", "app"]).failure().stderr;
    let sources = [
        "type Row = Vec<(i32, i32)>;\npub fn solution(n: i32,\n    rows: &[Row]) -> i32 { n }",
        "pub fn solution<T>(value: T) -> i32 { 0 }",
        "pub fn solution(n: i32) -> Option<i32> { None }",
        "pub fn solution(n: i32) {}",
        "pub fn solve(n: i32) -> i32 { n }",
    ];
    assert_outcome!(sources.map(refusal).concat());
}
