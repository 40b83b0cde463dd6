//! What the integration suites share: a temporary workspace, and the built xtask run in it.
//!
//! A suite takes it with `#[path = "../support/mod.rs"] mod support;`.

#![allow(dead_code, reason = "each suite uses its own part")]

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fmt, fs, thread};

use tempfile::TempDir;

/// What a developer or CI has set must not change the results.
pub const DEVELOPERS_VARIABLES: [&str; 5] =
    ["CLICOLOR_FORCE", "CARGO_TERM_COLOR", "RUST_BACKTRACE", "RUSTFLAGS", "XTASK_ARCHIVES"];

/// The root of this repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The files in `folder` and in its subfolders.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

/// Empties `folder`, but for the `kept` folders somewhere below it.
fn remove_all_but(folder: &Path, kept: &[PathBuf]) {
    fs::create_dir_all(folder).unwrap();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if !path.is_dir() {
            fs::remove_file(path).unwrap();
        } else if !kept.iter().any(|it| it.starts_with(&path)) {
            fs::remove_dir_all(path).unwrap();
        } else if !kept.contains(&path) {
            remove_all_but(&path, kept);
        }
    }
}

/// The files of a txtar archive: a description, then sections headed `-- path --`.
///
/// `-- path (bom crlf noeol) --` adds a byte order mark, uses CRLF, or drops the last newline.
pub fn parse_txtar(archive: &str) -> BTreeMap<String, String> {
    let mut sections: Vec<(&str, String)> = Vec::new();
    for line in archive.split_inclusive('\n') {
        let header = line.strip_prefix("-- ").and_then(|rest| rest.strip_suffix(" --\n"));
        match (header, sections.last_mut()) {
            (Some(header), _) => sections.push((header, String::new())),
            (None, Some((_, body))) => body.push_str(line),
            (None, None) => {}
        }
    }
    let unpack = |(header, mut body): (&str, String)| {
        let (name, options) = header.split_once(' ').unwrap_or((header, ""));
        if options.contains("noeol") && body.ends_with('\n') {
            body.pop();
        }
        if options.contains("crlf") {
            body = body.replace('\n', "\r\n");
        }
        if options.contains("bom") {
            body.insert(0, '\u{feff}');
        }
        (name.to_owned(), body)
    };
    sections.into_iter().map(unpack).collect()
}

/// A workspace in a folder that it has to itself.
pub struct Project {
    root: PathBuf,
    _claim: Claim,
}

enum Claim {
    /// The folder is deleted with this value.
    Temporary(TempDir),
    /// The folder is free for another test once this lock is dropped.
    Reused(fs::File),
}

impl Project {
    /// Unpacks a txtar archive: see [`parse_txtar`].
    pub fn new(archive: &str) -> Self {
        Self::from_files(parse_txtar(archive))
    }

    pub fn from_files(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let folder = tempfile::Builder::new().prefix("xtask-test-").tempdir().unwrap();
        // macOS reaches its temporary folder through a link; Windows would gain a `\\?\`.
        let root =
            if cfg!(unix) { folder.path().canonicalize().unwrap() } else { folder.path().into() };
        let project = Self { root, _claim: Claim::Temporary(folder) };
        files.into_iter().for_each(|(name, content)| project.write(&name, content));
        project
    }

    /// Like [`Self::from_files`], but with what Cargo has built for an earlier test. It serves tests
    /// that would each spend most of their time on building grid-utils, or one same program.
    pub fn with_earlier_builds(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let folders = Path::new(env!("CARGO_TARGET_TMPDIR")).join("workspaces");
        fs::create_dir_all(&folders).unwrap();
        let claim = |number: u32| {
            let lock = fs::File::create(folders.join(format!("{number}.lock"))).unwrap();
            lock.try_lock().is_ok().then(|| (folders.join(number.to_string()), lock))
        };
        let (root, lock) = (0..).find_map(claim).unwrap();
        remove_all_but(
            &root,
            &["cargo", "built-from"].map(|it| root.join("target/xtask").join(it)),
        );
        let project = Self { root, _claim: Claim::Reused(lock) };
        files.into_iter().for_each(|(name, content)| project.write(&name, content));
        project
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.join(relative)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, relative: &str) -> String {
        match fs::read_to_string(self.path(relative)) {
            Ok(text) => text,
            Err(error) => panic!("cannot read {relative}: {error}"),
        }
    }

    /// Prepares `xtask ARGS` in this workspace, with its own `target` folder.
    pub fn xtask(&self, args: &[&str]) -> Xtask {
        let mut xtask = Xtask::in_folder(&self.root, args);
        xtask.command.env_remove("CARGO_TARGET_DIR").env_remove("CARGO_BUILD_TARGET_DIR");
        xtask
    }

    /// Runs `cargo ARGS` in this workspace, with the same `target` folder as xtask.
    pub fn cargo(&self, args: &[&str]) -> Outcome {
        let mut cargo = Command::new(env!("CARGO"));
        for name in ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "RUSTFLAGS"] {
            cargo.env_remove(name);
        }
        Outcome::of(cargo.args(args).current_dir(&self.root), b"", &self.root)
    }

    /// Runs `xtask ARGS` in this workspace, with nothing on its standard input.
    pub fn run(&self, args: &[&str]) -> Outcome {
        self.xtask(args).run()
    }
}

/// Writes a shell script that stands in for a program.
#[cfg(unix)]
pub fn write_script(project: &Project, file: &str, body: &str) {
    // A child process writes it. If this process had it open while another test forked, running
    // it would fail with "text file busy".
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"mkdir -p "${0%/*}" && cat >"$0" && chmod +x "$0""#]);
    let script = format!("#!/bin/sh\n{body}\n");
    Outcome::of(shell.arg(project.path(file)), script.as_bytes(), project.root()).success();
}

/// A run of the built xtask that has not started yet.
pub struct Xtask {
    /// For tests that spawn it themselves.
    pub command: Command,
    root: PathBuf,
    stdin: Vec<u8>,
}

impl Xtask {
    /// Prepares `xtask ARGS` in any folder, such as [`repository`].
    pub fn in_folder(root: &Path, args: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        command.args(args).current_dir(root);
        for name in DEVELOPERS_VARIABLES {
            command.env_remove(name);
        }
        Self { command, root: root.into(), stdin: Vec::new() }
    }

    pub fn stdin(mut self, input: impl Into<Vec<u8>>) -> Self {
        self.stdin = input.into();
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    pub fn run(mut self) -> Outcome {
        Outcome::of(&mut self.command, &self.stdin, &self.root)
    }
}

/// How a process ended. Its `Display` is the form for snapshots.
#[derive(Debug)]
pub struct Outcome {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    root: PathBuf,
}

impl Outcome {
    /// Runs any command to its end. Snapshots show `root` as `[ROOT]`.
    pub fn of(command: &mut Command, stdin: &[u8], root: &Path) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let mut pipe = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            // A process may end without reading its input.
            scope.spawn(move || drop(pipe.write_all(stdin)));
            child.wait_with_output().unwrap()
        });
        Self {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: without_announcements(&String::from_utf8_lossy(&output.stderr)),
            root: root.into(),
        }
    }

    /// Asserts exit code 0.
    #[track_caller]
    pub fn success(self) -> Self {
        assert_eq!(self.code, Some(0), "\n{self}");
        self
    }

    /// Asserts exit code 1, which a panic does not give.
    #[track_caller]
    pub fn failure(self) -> Self {
        assert_eq!(self.code, Some(1), "\n{self}");
        self
    }

    /// Asserts that `needle` is on standard output or standard error.
    #[track_caller]
    pub fn says(self, needle: &str) -> Self {
        let is_said = self.stdout.contains(needle) || self.stderr.contains(needle);
        assert!(is_said, "expected {needle:?} in:\n{}{}", self.stdout, self.stderr);
        self
    }

    /// `text` without what differs between runs and systems: paths, line ends and timings.
    fn scrub(&self, text: &str) -> String {
        let root = self.root.display().to_string().replace('\\', "/");
        let text = text.replace("\r\n", "\n").replace('\\', "/").replace(&root, "[ROOT]");
        hide_timings(&text.replace(".exe", ""))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.code {
            Some(code) => writeln!(f, "exit code {code}")?,
            None => writeln!(f, "ended by a signal")?,
        }
        for (name, text) in [("stdout", &self.stdout), ("stderr", &self.stderr)] {
            if !text.is_empty() {
                writeln!(f, "--- {name}\n{}", self.scrub(text).trim_end())?;
            }
        }
        Ok(())
    }
}

/// Drops lines such as `still building…`, which appear only when the machine is slow.
fn without_announcements(stderr: &str) -> String {
    let is_announcement = |line: &str| line.starts_with("still ") && line.trim_end().ends_with('…');
    stderr.split_inclusive('\n').filter(|line| !is_announcement(line)).collect()
}

/// Turns `12 ms` and `0.3 s`, with the padding before them, into `[TIME]`.
fn hide_timings(text: &str) -> String {
    let mut hidden = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, from_number) = rest.split_at(start);
        let after =
            from_number.trim_start_matches(|c: char| c.is_ascii_digit() || ".,".contains(c));
        let after_unit = [" ms", " s"].iter().find_map(|unit| after.strip_prefix(unit));
        match after_unit.filter(|tail| !tail.starts_with(char::is_alphanumeric)) {
            Some(tail) => {
                hidden += before.trim_end_matches(' ');
                hidden += if before.ends_with(' ') { " [TIME]" } else { "[TIME]" };
                rest = tail;
            }
            None => {
                hidden += &rest[..rest.len() - after.len()];
                rest = after;
            }
        }
    }
    hidden + rest
}
