//! Follows the README and the guide as a reader would.
//!
//! A `console` block is run, and must print what it shows, but for measured figures. `…` stands for
//! the rest of a line. Any other block is a file if the text before it ends in that file's name and
//! a colon. A `diff` block changes the file, and the others replace it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::support::{DEVELOPERS_VARIABLES, Outcome, Project, files_below, repository};

#[test]
fn the_readme() {
    Reader::in_a_clone().follow("README.md");
}

#[test]
fn a_first_problem_and_its_wrong_answer() {
    let mut reader = Reader::in_a_clone();
    reader.follow("docs/guide/first-problem.md");
    reader.follow("docs/guide/wrong-answer.md");
}

#[test]
#[ignore = "needs Node, the WebAssembly target and the registry"]
fn submitting_with_wasm_and_the_registry() {
    let rustc = env::var_os("WASM_RUSTC");
    Reader { rustc, ..Reader::in_a_clone() }.follow("docs/guide/submit.md");
}

#[test]
fn a_repository_of_ones_own() {
    Reader::new(Project::from_files([])).follow("docs/guide/own-repository.md");
}

/// Makes `cargo xtask` and `xtask` the program under test, and gives one stream as a terminal does.
const SHELL_PRELUDE: &str = r#"
xtask() { "$XTASK" "$@"; }
cargo() { if [ "$1" = xtask ]; then "$@"; else command cargo "$@"; fi; }
exec >&2
"#;

/// The words that follow a figure which differs between runs.
const UNITS: [&str; 5] = ["ms", "s", "MB", "bytes", "inputs a second"];

struct Reader {
    project: Project,
    /// Where the last `cd` has led.
    folder: PathBuf,
    /// A compiler to use in place of the default one.
    rustc: Option<OsString>,
}

impl Reader {
    fn new(project: Project) -> Self {
        Self { folder: project.root().into(), project, rustc: None }
    }

    /// The repository without xtask, which is built already.
    fn in_a_clone() -> Self {
        let project = Project::from_files([]);
        let folders = ["crates", "testdata"].map(|name| files_below(&repository().join(name)));
        for file in folders.concat().iter().chain([&repository().join("Cargo.lock")]) {
            let name = file.strip_prefix(repository()).unwrap().to_str().unwrap();
            project.write(name, fs::read(file).unwrap());
        }
        let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
        let without_profiles = manifest.split("\n[profile").next().unwrap();
        project.write("Cargo.toml", without_profiles.replace(r#", "xtask"]"#, "]"));
        Self::new(project)
    }

    fn follow(&mut self, page: &str) {
        let text = fs::read_to_string(repository().join(page)).unwrap();
        let parts: Vec<_> = text.split("```").collect();
        assert!(text.contains("```console"), "{page} has no transcript");
        for pair in parts.chunks_exact(2) {
            let (language, body) = pair[1].split_once('\n').unwrap();
            let file = pair[0].trim_end().strip_suffix("`:").and_then(|it| it.rsplit('`').next());
            match (language, file) {
                ("console", _) => {
                    format!("\n{body}").split("\n$ ").skip(1).for_each(|step| self.run(step));
                }
                ("diff", Some(file)) => self.patch(file, body),
                (_, Some(file)) => self.write(file, body),
                ("sh" | "text" | "toml", None) => {}
                (_, None) => panic!("{page} does not name the file for this block:\n{body}"),
            }
        }
    }

    fn write(&self, file: &str, text: &str) {
        // A busy machine must not change a verdict.
        let text = text.replace("time-limit = 1\n", "time-limit = 20\n");
        self.project.write(self.folder.join(file).to_str().unwrap(), text);
    }

    fn patch(&self, file: &str, diff: &str) {
        let without = |sign: char| -> String {
            let lines = diff.lines().filter(|line| !line.starts_with(sign));
            lines.map(|line| format!("{}\n", line.get(1..).unwrap_or(""))).collect()
        };
        let (text, old) = (fs::read_to_string(self.folder.join(file)).unwrap(), without('+'));
        assert_eq!(text.matches(&old).count(), 1, "{file} should hold this once:\n{old}\n{text}");
        self.write(file, &text.replace(&old, &without('-')));
    }

    /// `step` is a command, and on the lines after it what the command prints.
    fn run(&mut self, step: &str) {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        if let Some(folder) = command.strip_prefix("cd ") {
            return self.folder.push(folder);
        }
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{SHELL_PRELUDE}{command}")]).current_dir(&self.folder);
        shell.env("XTASK", env!("CARGO_BIN_EXE_xtask"));
        shell.envs(self.rustc.iter().map(|rustc| ("RUSTC", rustc)));
        for name in DEVELOPERS_VARIABLES.into_iter().chain(["CARGO_TARGET_DIR"]) {
            shell.env_remove(name);
        }
        let outcome = Outcome::of(&mut shell, b"", self.project.root());
        // Which releases of Rust are installed differs between machines.
        let mut printed: Vec<_> = outcome.stderr.trim_end().lines().collect();
        printed.retain(|line| !line.contains("which is not installed"));
        let shown = shown.trim_end();
        let is_same = shown.lines().count() == printed.len()
            && shown.lines().zip(&printed).all(|(shown, line)| shows(shown, line));
        let printed = printed.join("\n");
        assert!(is_same, "$ {command}\n--- the manual shows\n{shown}\n--- it prints\n{printed}");
        let shows_an_error = shown.lines().any(|line| line.starts_with("error: "));
        assert_eq!(outcome.code, Some(i32::from(shows_an_error)), "$ {command}");
    }
}

/// Whether a line of the manual stands for the `printed` one.
fn shows(shown: &str, printed: &str) -> bool {
    match shown.strip_suffix('…') {
        Some(start) => without_figures(printed).starts_with(&without_figures(start)),
        None => without_figures(printed) == without_figures(shown),
    }
}

/// The words of `line`, less each number that has a unit or is a release of Rust.
fn without_figures(line: &str) -> Vec<&str> {
    let words: Vec<_> = line.split([' ', '(', ')']).filter(|word| !word.is_empty()).collect();
    let is_figure = |index: usize| {
        let rest = words[index + 1..].join(" ").replace([',', ';'], "") + " ";
        let has_unit = UNITS.iter().any(|unit| rest.starts_with(&format!("{unit} ")));
        let is_release = words[..index].ends_with(&["by", "Rust"]);
        words[index].starts_with(|c: char| c.is_ascii_digit()) && (has_unit || is_release)
    };
    (0..words.len()).filter(|&index| !is_figure(index)).map(|index| words[index]).collect()
}

#[test]
fn only_figures_and_what_is_cut_may_differ() {
    assert!(shows("AC  a  3 ms / 1 s (5 bytes)", "AC  a 120 ms / 1 s (4,096 bytes)"));
    assert!(shows("2 passed: …", "2 passed: all well"));
    assert!(shows("9 inputs passed, 116 inputs a second", "9 inputs passed, 80 inputs a second"));
    assert!(!shows("9 inputs passed", "8 inputs passed"));
    assert!(!shows("AC  a  3 ms", "WA  a  3 ms"));
    assert!(!shows("2 passed: …", "3 passed: all well"));
}
