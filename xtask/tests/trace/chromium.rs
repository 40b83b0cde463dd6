//! The page in a real browser: `cargo test -p xtask --test trace -- --ignored`.

use serde_json::json;

use crate::webdriver::Browser;
use crate::{HOSTILE, project};

// WebDriver's codes for these keys.
const END: char = '\u{e010}';
const HOME: char = '\u{e011}';
const LEFT: char = '\u{e012}';
const RIGHT: char = '\u{e014}';

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_page_works() {
    let (project, browser) = (project(), Browser::start());
    let open = |scene: &str| {
        project
            .xtask(&["trace", "app", "-", "--html", "page.html"])
            .stdin(scene)
            .run()
            .says("wrote");
        browser.open(&project.path("page.html"));
    };
    open("steps");
    keys_step_through_the_frames(&browser);
    a_cell_tells_its_place_and_its_change(&browser);
    the_slider_and_the_list_jump_and_play_runs_to_the_end(&browser);
    the_theme_follows_the_system_until_it_is_switched(&browser);

    open("huge");
    browser.press(RIGHT);
    browser.point_at(".cell.changed");
    assert_eq!(browser.text("#inspector"), "row 0, columns 0–24,999,999: + → #");

    open("list");
    each_value_of_a_long_list_can_be_read(&browser);

    open("walls");
    assert_eq!(browser.text(".cell.wall-right"), "1|5");
    assert_eq!(browser.text(".cell.wall-below"), "2");

    open("panic");
    assert_eq!(browser.text("#position, #result-title"), "Did not finish: RE|1 / 2");

    open("long");
    browser.press(END);
    assert_eq!(browser.text("#label, #position, .cell"), "the trace is cut here|2001 / 2001");

    open(HOSTILE);
    assert_eq!(browser.text("#label, #note, .cell"), format!("{HOSTILE}|{HOSTILE}|<b>x</b>"));
    assert_eq!(browser.eval("[document.title, document.images.length]"), json!(["app: trace", 0]));
    assert_eq!(browser.console(), json!([]));
}

fn each_value_of_a_long_list_can_be_read(browser: &Browser) {
    let squares = Vec::from_iter((0..300).map(|index| (index * index).to_string()));
    assert_eq!(browser.text(".cell"), squares.join("|"));
    let is_readable = browser.eval(
        "[...document.querySelectorAll('.cell')].every((cell) =>
            parseFloat(getComputedStyle(cell).fontSize) >= 8
            && cell.scrollWidth <= cell.clientWidth
            && cell.getBoundingClientRect().right <= innerWidth)",
    );
    assert_eq!(is_readable, true);
    browser.press(RIGHT);
    browser.point_at(".cell.changed");
    assert_eq!(browser.text("#inspector"), "row 0, column 299: 89401 → 0");
}

fn keys_step_through_the_frames(browser: &Browser) {
    assert_eq!(browser.text("#label, .cell"), "start|1|2|3|4|5|6");
    browser.press(LEFT);
    browser.press(RIGHT);
    assert_eq!(browser.text("#label, #note, .cell"), "two change|a note|1|0|3|4|5|60");
    assert_eq!(browser.text(".cell.changed"), "0|60");
    assert_eq!(browser.text(".cell.marked"), "1|60");
    browser.press(END);
    assert_eq!(browser.text("#label, .cell"), "another shape|a|b");
    assert_eq!(browser.text(".cell.changed"), "");
    browser.press(HOME);
    assert_eq!(browser.text("#position"), "1 / 3");
}

fn a_cell_tells_its_place_and_its_change(browser: &Browser) {
    browser.click(".cell:last-child");
    assert_eq!(browser.text("#inspector"), "row 1, column 2: 6");
    browser.click("#next");
    assert_eq!(browser.text("#inspector"), "row 1, column 2: 6 → 60");
    browser.point_at(".cell.changed");
    assert_eq!(browser.text("#inspector"), "row 0, column 1: 2 → 0");
}

fn the_slider_and_the_list_jump_and_play_runs_to_the_end(browser: &Browser) {
    browser.click("#frames li:last-child");
    assert_eq!(browser.text("#position"), "3 / 3");
    browser.click("#slider");
    assert_eq!(browser.text("#position"), "2 / 3");
    browser.press(LEFT);
    assert_eq!(browser.text("#position"), "1 / 3");
    browser.press(' ');
    browser.eval(
        "new Promise((stopped) => setInterval(() =>
            document.querySelector('#play[aria-pressed=false]') && stopped(), 20))",
    );
    assert_eq!(browser.text("#position"), "3 / 3");
}

fn the_theme_follows_the_system_until_it_is_switched(browser: &Browser) {
    let is_dark =
        || browser.eval("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128");
    browser.prefer("light");
    assert_eq!(is_dark(), false);
    browser.prefer("dark");
    assert_eq!(is_dark(), true);
    browser.click("#theme");
    assert_eq!(is_dark(), false);
}
