//! What the wait after saving a solver is, beside what the compiler alone would take.

use std::cell::RefCell;
use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

use super::race::{Measured, race};
use super::table::{Table, Target, time};
use super::{Bench, output_of};
use crate::rustc::Toolchain;
use crate::toolchain;

/// A clone of the workspace, in which one problem's solver can be edited.
pub struct Checkout {
    pub root: PathBuf,
    pub problem: String,
    /// The file that holds the solver, and its text before any edit.
    file: PathBuf,
    source: String,
}

impl Checkout {
    pub fn new(bench: &Bench, name: &str) -> Result<Self> {
        let (workspace, root) = (bench.workspace, bench.scratch.join(name));
        output_of(Command::new("git").args(["clone", "--quiet"]).arg(workspace.root()).arg(&root))?;
        let problem = workspace.problems()?.pop().context("the workspace has no problem")?;
        let library = problem.package.targets.iter().find(|target| target.is_lib());
        let solver = &library.unwrap_or(&problem.binary).src_path;
        let file = root.join(workspace.display(solver.as_std_path()));
        Ok(Self { source: fs::read_to_string(&file)?, file, root, problem: problem.name.clone() })
    }

    /// Changes the code of the solver's module, so that no cache has its result.
    pub fn edit(&self) -> Result<()> {
        let item = format!("#[used]\nstatic EDIT: u32 = {};", fastrand::u32(..));
        Ok(fs::write(&self.file, format!("{}\n{item}\n", self.source))?)
    }

    /// `program` with `arguments`, to be run in the clone.
    pub fn command(&self, mut program: Command, arguments: &[&str]) -> Command {
        program.args(arguments).current_dir(&self.root).env_remove("CARGO_TARGET_DIR");
        toolchain::hide_package_variables(&mut program);
        program
    }

    fn after_an_edit(&self, program: Command, arguments: &[&str]) -> Result<Measured> {
        self.edit()?;
        Measured::once(self.command(program, arguments), None)
    }
}

/// A running `test --watch`, which ends with this value.
struct Watcher {
    checkout: Checkout,
    process: Child,
    lines: RefCell<Lines<BufReader<ChildStdout>>>,
}

impl Watcher {
    fn start(checkout: Checkout, xtask: &Path) -> Result<Self> {
        let arguments = ["test", &checkout.problem, "--watch"];
        let mut command = checkout.command(Command::new(xtask), &arguments);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let lines = BufReader::new(process.stdout.take().context("it has no output")?).lines();
        let watcher = Self { checkout, process, lines: lines.into() };
        watcher.wait_for("watching for changes")?;
        Ok(watcher)
    }

    fn wait_for(&self, words: &str) -> Result<String> {
        let mut lines = self.lines.borrow_mut();
        let line = lines.by_ref().map_while(Result::ok).find(|line| line.contains(words));
        line.context("`test --watch` has ended")
    }

    /// The time from a save to the first line about the solver's answers.
    fn first_result(&self) -> Result<Measured> {
        self.checkout.edit()?;
        let started = Instant::now();
        self.wait_for("changed:")?;
        let stdout = self.wait_for("")?;
        let time = started.elapsed();
        self.wait_for("watching for changes")?;
        Ok(Measured { time, peak_memory: 0, stdout })
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn measure(bench: &Bench, xtask: &Path) -> Result<Table> {
    let checkout = Checkout::new(bench, "edited")?;
    let watcher = Watcher::start(Checkout::new(bench, "watched")?, xtask)?;
    let problem = checkout.problem.as_str();
    let file = format!("target/submissions/{problem}.rs");
    let compile = ["-O", "--edition=2021", "--out-dir=target", &file];
    let bundle = || checkout.after_an_edit(Command::new(xtask), &["bundle", problem]);
    let bundle_without_history = || {
        let _ = fs::remove_dir_all(checkout.root.join("target/xtask/idle"));
        bundle()
    };
    let results = race(
        &[
            &|| checkout.after_an_edit(toolchain::cargo(), &["build", "--release", "-p", problem]),
            &|| checkout.after_an_edit(toolchain::cargo(), &["build", "-p", problem]),
            &|| checkout.after_an_edit(Command::new(xtask), &["test", problem]),
            &|| watcher.first_result(),
            &bundle,
            &bundle_without_history,
            &|| Measured::once(checkout.command(Toolchain::default().rustc(), &compile), None),
        ],
        bench.patience,
    )?;
    let [release, debug, test, watch, bundle, afresh, rustc] = &results[..] else {
        unreachable!("seven have run")
    };

    let mut table = Table::new(
        "After an edit of the solver",
        &["work", "time", "compared with", "its time", "ratio"],
    );
    for (work, ours, name, theirs, most) in [
        ("`test`", test, "`cargo build --release`", release, Some(0.8)),
        ("the first result of `test --watch`", watch, "the same", release, Some(0.4)),
        ("an unoptimised `cargo build` alone", debug, "the same", release, None),
        ("`bundle`", bundle, "`rustc -O` on the file", rustc, Some(1.5)),
        ("`bundle`, with no earlier search to go by", afresh, "the same", rustc, None),
    ] {
        let ratio = ours.times(theirs);
        let ratio = most.map_or(format!("{ratio:.2}×"), |most| Target::AtMost(most).judge(ratio));
        table.add([
            &format!("{problem}: {work}"),
            &time(ours.time),
            name,
            &time(theirs.time),
            &ratio,
        ]);
    }
    Ok(table)
}
