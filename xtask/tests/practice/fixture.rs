//! Small workspaces, and an xtask that keeps running in one.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::support::{Outcome, Project, Xtask};

/// Only a test that is failing waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn manifest(name: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n")
}

/// A lone package `app`, with `facts` as its `[package.metadata.problem]`.
pub fn app(main: &str, facts: &str) -> Project {
    Project::from_files([
        ("Cargo.toml".into(), format!("{}[package.metadata.problem]\n{facts}\n", manifest("app"))),
        ("src/main.rs".into(), main.into()),
    ])
}

/// `app` as programs/actor.rs, with one case for each role and its answer.
pub fn actor(facts: &str, cases: &[(&str, &str)]) -> Project {
    let manifest = format!("[workspace]\n{}[package.metadata.problem]\n{facts}\n", manifest("app"));
    let project = Project::with_earlier_builds([("Cargo.toml".into(), manifest)]);
    let folder = project.root().to_str().unwrap();
    project
        .write("src/main.rs", include_str!("programs/actor.rs").replace("PROJECT_FOLDER", folder));
    for (role, answer) in cases {
        add_case(&project, &role.replace(' ', "-"), format!("{role}\n"), answer);
    }
    project
}

pub fn add_case(project: &Project, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
    project.write(&format!("testdata/app/{name}.in"), input);
    project.write(&format!("testdata/app/{name}.out"), answer);
}

/// `text` as PowerShell's `>` saves it.
pub fn utf16(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A snapshot of an outcome, without the figures that differ between runs.
macro_rules! assert_report {
    ($($arguments:tt)*) => {
        insta::with_settings!({filters => vec![
            (r" +\d+\.\d MB", " [MEMORY]"),
            (r"\d+ cases a second", "[RATE]"),
            (r"(thread '\w+') \(\d+\)", "$1"),
            (r"(\.rs):\d+:\d+", "$1:[PLACE]"),
        ]}, { insta::assert_snapshot!($($arguments)*) })
    };
}
pub(crate) use assert_report;

#[track_caller]
pub fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < PATIENCE, "waited in vain until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// An xtask in the background, which is killed with this value.
pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(mut xtask: Xtask) -> Self {
        fn forward(stream: impl Read + Send + 'static, lines: Sender<String>) {
            let stream = BufReader::new(stream).lines().map_while(Result::ok);
            thread::spawn(move || stream.for_each(|line| drop(lines.send(line))));
        }
        xtask.command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = xtask.command.spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        forward(child.stdout.take().unwrap(), sender.clone());
        forward(child.stderr.take().unwrap(), sender);
        Self { child, lines }
    }

    /// Skips to the next line, on either stream, that holds `needle`.
    #[track_caller]
    pub fn expect(&self, needle: &str) -> String {
        let mut skipped = Vec::new();
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            if line.contains(needle) {
                return line;
            }
            skipped.push(line);
        }
        panic!("expected {needle:?} in:\n{}", skipped.join("\n"));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The report's lines, with single spaces between their words.
pub fn lines(outcome: &Outcome) -> Vec<String> {
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    outcome.stdout.lines().map(tidy).collect()
}
