//! `test --watch`.

use crate::fixture::{Running, add_case, manifest};
use crate::support::Project;

#[test]
fn it_runs_again_for_what_the_problem_uses_and_for_nothing_else() {
    let project = Project::new(
        r#"
-- src/main.rs --
fn main() { println!("{}", helper::value()) }
-- src/offset.txt --
0
-- helper/src/lib.rs --
pub fn value() -> u32 { 1 }
-- other/src/lib.rs --
"#,
    );
    let root = "[dependencies]\nhelper.path = 'helper'\n[workspace]\nmembers = ['other']\n";
    project.write("Cargo.toml", manifest("app") + root);
    project.write("helper/Cargo.toml", manifest("helper"));
    project.write("other/Cargo.toml", manifest("other"));
    add_case(&project, "1", "", "1");
    let xtask = Running::start(project.xtask(&["test", "app", "--watch"]));
    let after_saving = |file: &str, content: &str, report: &str| {
        project.write(file, content);
        xtask.expect(report);
    };
    xtask.expect("1 case passed");
    xtask.expect("watching");

    project.write("other/src/lib.rs", "// not used by app");
    project.write("src/.main.rs.swp", "an editor's");
    project.write("helper/src/lib.rs", "pub fn value() -> u32 { 22 }");
    // Had either of the first two files counted, this line would name it.
    assert_eq!(xtask.expect("changed:"), "changed: helper/src/lib.rs");
    xtask.expect("unoptimised preview: 1 fails");
    xtask.expect("WA   1");
    xtask.expect("found:    22");

    // The preview and the judge's build would otherwise discard each other's incremental cache.
    let caches = project.path("target/xtask/cargo/judge/*/release/incremental/helper-*");
    assert_eq!(glob::glob(caches.to_str().unwrap()).unwrap().count(), 2);

    after_saving("testdata/app/1.out", "22", "1 case passed");
    after_saving("src/main.rs", "fn main() {", "does not compile");
    let main = r#"fn main() { println!("{}", helper::value() + include!("offset.txt")) }"#;
    after_saving("src/main.rs", main, "1 case passed");
    after_saving("src/offset.txt", "100", "found:    122");
    after_saving("Cargo.toml", "[package", "cannot read the workspace");
    let facts = "[package.metadata.problem]\ntime-limit = 77\n";
    after_saving("Cargo.toml", &(manifest("app") + root + facts), "/ 77 s");
    add_case(&project, "2", "", "122");
    xtask.expect("AC   2");
}
