//! The frames as text, and the file that `--html` may write.

use insta::assert_snapshot;

use crate::{HOSTILE, project};

#[test]
fn frames_show_their_changes_without_colour() {
    let project = project();
    let scene = |name: &str| project.xtask(&["trace", "app", "-"]).stdin(name).run();
    assert_snapshot!("steps", project.run(&["trace", "app"]));
    assert_snapshot!("to_scale", scene("huge"));
    assert_snapshot!("stars_as_values", scene("mines"));
    let one_based = project.xtask(&["trace", "app", "-", "--one-based"]).stdin("walls").run();
    assert_snapshot!("walls_counted_from_one", one_based);
    assert_snapshot!("no_frames", scene("silent"));
    scene("long").success().says("step 1999").says("Only the first 2000 frames are shown");
    assert!(!scene(HOSTILE).success().says("</script>").stdout.contains('\u{1b}'));

    scene("panic").failure().says("2/2 two change").says("after 2 frames").says("off the board");
    let hang = project.xtask(&["trace", "app", "-", "--time-limit", "2"]).stdin("hang").run();
    hang.failure().says("2/2 two change").says("exceeded the time limit");

    project.write("testdata/app/steps.out", "41");
    for input in ["steps", "steps.in", "testdata/app/steps.in"] {
        project.run(&["trace", "app", input]).success().says("3/3").says("expected: 41");
    }
}

#[test]
fn values_are_shown_whole_and_never_look_like_a_sign() {
    let project = project();
    let scene = |name: &str| project.xtask(&["trace", "app", "-"]).stdin(name).run().success();
    assert_snapshot!("brackets_as_values", scene("brackets"));
    assert_snapshot!("a_wide_grid_in_parts", scene("wide"));

    let list = scene("list").stdout;
    let first_frame = list.split("2/2").next().unwrap();
    let rows = first_frame.lines().filter_map(|line| line.strip_prefix("  0 "));
    let shown: Vec<&str> = rows.flat_map(str::split_whitespace).collect();
    assert_eq!(shown, Vec::from_iter((0..300).map(|index| (index * index).to_string())));
    assert!(list.lines().all(|line| line.len() <= 120), "{list}");
}

#[test]
fn frames_are_chosen_by_range_and_label() {
    let project = project();
    let long = |options: &[&str]| {
        project.xtask(&[&["trace", "app", "-"], options].concat()).stdin("long").run()
    };
    let shown = |options: &[&str]| -> Vec<usize> {
        let output = long(options).success().stdout;
        output.lines().filter_map(|line| line.split_once("/2001 ")?.0.parse().ok()).collect()
    };
    assert_eq!(shown(&["--frames", "9,2-3,1999-"]), [2, 3, 9, 1999, 2000, 2001]);
    assert_eq!(shown(&["--frames", "last"]), [2000, 2001]);
    assert_eq!(shown(&["--label", "p 777", "--label", "1234"]), [778, 1235, 2001]);
    assert_eq!(shown(&["--label", "7", "--frames", "1-20"]), [8, 18, 2001]);
    long(&[]).success().says("--frames");
    long(&["--frames", "3000"]).failure().says("the trace has 2000 frames before it is cut");
    long(&["--label", "leap"]).failure().says("no frame fits --label");
    long(&["--frames", "3-2"]).says("the range ends before it starts");

    // Changes still count from the frame before, though that one is not shown.
    project.run(&["trace", "app", "--frames", "2"]).success().says("2/3 two change   * 2 changed");
    // A crash matters more than a choice that fits nothing.
    let crash = project.xtask(&["trace", "app", "-", "--frames", "3"]).stdin("panic").run();
    crash.failure().says("off the board");
}

#[cfg(unix)]
#[test]
fn the_problems_checker_judges_the_output() {
    let project = project();
    let facts = "[package.metadata.problem]\nchecker = ['sh', '-c', 'echo not $(cat); exit 1']\n";
    project.write("Cargo.toml", project.read("Cargo.toml") + facts);
    project.run(&["trace", "app"]).success().says("checker: not 42");
}

#[test]
fn a_missing_input_is_an_error() {
    let project = project();
    let unknown = project.run(&["trace", "app", "nowhere"]).failure().stderr;
    std::fs::remove_dir_all(project.path("testdata")).unwrap();
    assert_snapshot!(unknown + &project.run(&["trace", "app"]).failure().stderr);
}

#[test]
fn a_page_replaces_an_earlier_page_and_nothing_else() {
    let project = project();
    project
        .write("mine.html", "<!doctype html>\n<p>My own notes, which are longer than a signature.");
    project.write("src/empty.rs", "");
    let files = ["src/main.rs", "src/empty.rs", "testdata/app/steps.out", "mine.html"];
    let before = files.map(|file| project.read(file));
    let refusal = |file: &&str| project.run(&["trace", "app", "--html", file]).failure().stderr;
    assert_snapshot!(files.iter().chain(&["src"]).map(refusal).collect::<String>());
    assert_eq!(files.map(|file| project.read(file)), before);

    project.run(&["trace", "app", "--html", "out/page.html"]).success().says("3 frames");
    let printed = project.run(&["trace", "app", "--html", "-"]).success().stdout;
    assert_eq!(printed, project.read("out/page.html"));
    let again = project.xtask(&["trace", "app", "-", "--html", "out/page.html"]).stdin("panic");
    again.run().failure().says("wrote out/page.html: 2 frames");
    assert!(project.read("out/page.html").contains("off the board"));
    project.write("out/page.html", project.read("out/page.html") + "<p>My remark.");
    project.run(&["trace", "app", "--html", "out/page.html"]).failure().says("has changed since");
    project.run(&["trace", "app", "--html", "out/page.html", "--force"]).success();
}

#[test]
fn a_detour_through_a_missing_folder_does_not_hide_a_file_from_html() {
    let project = project();
    project.write("README.md", "Mine.");
    let outcome = project.run(&["trace", "app", "--html", "gone/../README.md"]);
    outcome.failure().says("add --force");
    assert_eq!(project.read("README.md"), "Mine.");
    assert!(!project.path("gone").exists());
}
