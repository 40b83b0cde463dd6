//! Problems in LeetCode's form, from `new` to the file that is handed in.
//!
//! All are in one workspace, so that grid-utils is built only once for each kind of build.

use crate::support::{Project, parse_txtar, repository};

const URL: &str = "https://leetcode.com/problems/our-own/";

struct Practice {
    project: Project,
}

impl Practice {
    fn new() -> Self {
        let library = format!("{:?}", repository().join("crates/grid-utils"));
        let files = parse_txtar(&include_str!("leetcode.txtar").replace("GRID_UTILS", &library));
        Self { project: Project::with_earlier_builds(files) }
    }

    /// Makes the problem `name` as the manual says: the examples come before the solution.
    fn start(&self, name: &str) {
        let Self { project } = self;
        project.run(&["new", name, "--url", URL]).success().says("src/solution.rs");
        let examples = project.read(&format!("given/{name}.txt"));
        project.xtask(&["case", name]).stdin(examples).run().success();
        project.write(&Self::solution(name), project.read(&format!("given/{name}.rs")));
    }

    fn solution(name: &str) -> String {
        format!("crates/{name}/src/solution.rs")
    }

    fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.project.read(file);
        assert!(text.contains(old), "{text}");
        self.project.write(file, text.replace(old, new));
    }

    /// Returns the file, after the check has passed its one case.
    fn bundle(&self, name: &str) -> String {
        self.project.run(&["bundle", name]).success().says("1 case passed");
        self.project.read(&format!("target/submissions/{name}.rs"))
    }

    /// Returns the input on which `stress` finds the solution to differ from the Python one.
    fn counterexample(&self, name: &str) -> String {
        let python = format!("given/{name}.py");
        let arguments = ["stress", name, "--against", &python, "--seed", "1"];
        self.project.run(&arguments).failure().says("fails on this input");
        self.project.read(&format!("testdata/{name}/stress-1.in"))
    }
}

#[test]
fn problems_go_from_pasted_examples_to_a_submission() {
    let practice = Practice::new();
    a_function_on_a_list_uses_a_library(&practice);
    a_tree_is_changed_in_place(&practice);
    a_class_takes_a_list_of_calls(&practice);

    let project = &practice.project;
    project.run(&["new", "weekly/a", "--url", URL]).failure().says("a crate of its own");
    project.run(&["bundle", "tree", "--lang", "js"]).failure().says("LeetCode takes Rust");
    project.run(&["bundle", "tree", "--judge", "atcoder"]).failure().says("has no `main`");
}

fn a_function_on_a_list_uses_a_library(practice: &Practice) {
    practice.start("list");
    practice.project.run(&["test", "list"]).failure().says(r#"set `compare = "any-order"`"#);
    practice.edit("crates/list/Cargo.toml", "judge =", "compare = \"any-order\"\njudge =");
    insta::assert_snapshot!(practice.bundle("list"));
}

fn a_tree_is_changed_in_place(practice: &Practice) {
    practice.start("tree");
    practice.project.run(&["test", "tree"]).success();
    // The solution forgets a right child that has no left one beside it.
    let input = practice.counterexample("tree");
    assert_eq!((input.matches(",null,").count(), input.matches(',').count()), (1, 2), "{input}");
}

fn a_class_takes_a_list_of_calls(practice: &Practice) {
    practice.start("class");
    let as_pasted = practice.project.read("given/class.rs");
    assert_eq!(
        practice.bundle("class"),
        format!("// {URL}\n\n{}", as_pasted.replace("/**\n * Your", "/*\n * Your"))
    );

    // Now an equal value takes the place of the first one, which only a tie shows.
    practice.edit(&Practice::solution("class"), "value > best", "value >= best");
    let input = practice.counterexample("class");
    assert!(input.starts_with(r#"[["Podium","add","add","bestName"],"#), "{input}");
}
