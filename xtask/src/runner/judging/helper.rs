//! A checker or an interactor: how it is called, and what its ending means.
//!
//! Both follow testlib's conventions. Kattis' exit codes are understood too, and placeholders in
//! the command give any other order of arguments.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tempfile::TempDir;

use crate::languages::Language;
use crate::runner::cases::Text;
use crate::runner::process::start_and_supervise;
use crate::runner::{Build, Ending, Input, Limits, Outcome, Run, Score, Start, text};
use crate::ui;
use crate::workspace::{HelperChoice, Problem, Workspace};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HelperKind {
    Checker,
    Interactor,
}

pub struct Helper {
    kind: HelperKind,
    /// What messages call it.
    name: String,
    program: PathBuf,
    arguments: Vec<String>,
    /// The package's folder, in which it runs.
    folder: PathBuf,
    /// Whether the problem has scores.
    is_scored: bool,
}

/// The files through which a helper learns of one run.
pub struct HelperFiles {
    folder: TempDir,
    has_answer: bool,
}

/// What a checker or an interactor has decided.
#[derive(Default)]
pub struct Ruling {
    /// Why it rejects the solver, if it does.
    pub objection: Option<String>,
    pub score: Option<Score>,
    /// The last lines that it printed, each with its name in front.
    pub words: Vec<String>,
}

/// How much longer than the solver a helper may take.
pub const EXTRA_TIME: Duration = Duration::from_secs(5);

/// The placeholder for the command that starts the solver.
const SOLVER: &str = "{solver}";

/// Each of these is a file of the [`HelperFiles`], and in braces a placeholder for its path.
const INPUT: &str = "input";
const OUTPUT: &str = "output";
const ANSWER: &str = "answer";
const FEEDBACK: &str = "feedback";

/// What Python, Node and Java print as they die with exit code 1, which otherwise means WA.
const SIGNS_OF_A_CRASH: [&str; 6] = [
    "Traceback (most recent call last):",
    "SyntaxError: ",
    "IndentationError: ",
    "TabError: ",
    "Node.js v",
    "Exception in thread \"",
];

impl Helper {
    /// Finds the problem's helper for `kind`, and builds it if it is an example.
    pub fn prepare(
        workspace: &Workspace,
        problem: &Problem,
        kind: HelperKind,
        choice: &HelperChoice,
    ) -> Result<Option<Self>> {
        let folder: PathBuf = problem.package.manifest_path.with_file_name("").into();
        let (name, program, arguments) = match choice {
            HelperChoice::None => return Ok(None),
            HelperChoice::Example => {
                let Some(target) = problem.example(&kind.to_string())? else { return Ok(None) };
                let build = Build { target, ..Build::solver(workspace, problem) };
                (target.name.clone(), build.program(&Limits::of(&problem.facts))?, Vec::new())
            }
            HelperChoice::Command(_) | HelperChoice::Source(_) => {
                let words = choice.words();
                // An interpreter that misses its script ends with a code that means WA.
                if let Some(script) = words.get(1).filter(|word| is_script(word)) {
                    let script = folder.join(script);
                    ensure!(
                        script.exists(),
                        "the {kind} {} does not exist",
                        workspace.display(&script)
                    );
                }
                let local = folder.join(&words[0]);
                let is_local = local.is_file() || words[0].contains(std::path::is_separator);
                let (program, own_arguments) = match Language::of(&local)
                    .filter(|it| it.is_compiled())
                {
                    Some(language) => {
                        build(workspace, language, &local).with_context(|| format!("the {kind}"))?
                    }
                    None => (if is_local { local } else { words[0].clone().into() }, Vec::new()),
                };
                (words.join(" "), program, [&own_arguments, &words[1..]].concat())
            }
        };
        let is_scored = problem.facts.score.is_some();
        let helper = Self { kind, name, program, arguments, folder, is_scored };
        let misplaced = helper.arguments.iter().find(|word| {
            word.contains(SOLVER) && (*word != SOLVER || kind != HelperKind::Interactor)
        });
        if let Some(word) = misplaced {
            bail!(
                "the {kind} has `{word}`, but {SOLVER} must be a whole word of an interactor's command"
            );
        }
        Ok(Some(helper))
    }

    /// Whether it starts the solver itself.
    pub fn is_testing_tool(&self) -> bool {
        self.arguments.iter().any(|argument| argument == SOLVER)
    }

    /// A helper may be slower and larger than the solver.
    pub fn limits(solver: &Limits) -> Limits {
        Limits { time: solver.time.saturating_add(EXTRA_TIME), memory: None, ..*solver }
    }

    /// Runs a checker on the output among the `files`.
    pub fn check(&self, files: &HelperFiles, solver: &Limits, start: Start) -> Result<Ruling> {
        let output = files.path(OUTPUT);
        let run = start_and_supervise(
            self.command(files, &[]),
            Input::File(&output),
            &Self::limits(solver),
            start,
        );
        self.ruling(&run.map_err(|error| self.broken(format_args!("{error:#}")))?, files)
    }

    /// `solver` takes the place of `{solver}`.
    pub fn command(&self, files: &HelperFiles, solver: &[OsString]) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.folder);
        if self.is_testing_tool() || self.arguments.iter().any(|it| placeholder(it).is_some()) {
            for argument in &self.arguments {
                match placeholder(argument) {
                    Some(name) => command.arg(files.path(name)),
                    None if argument == SOLVER => command.args(solver),
                    None => command.arg(argument),
                };
            }
        } else {
            command.args(&self.arguments).args([INPUT, OUTPUT].map(|name| files.path(name)));
            // testlib's checkers insist on an answer file, so a case without one gives an empty one.
            if self.kind == HelperKind::Checker || files.has_answer {
                command.arg(files.path(ANSWER));
            }
        }
        command
    }

    /// What the helper's `run` means. An error means that the helper is broken.
    pub fn ruling(&self, run: &Run, files: &HelperFiles) -> Result<Ruling> {
        const SHOWN: usize = 8;
        let is_kattis = self.arguments.iter().any(|it| placeholder(it) == Some(FEEDBACK));
        let code = match run.ending {
            Ending::Exited(status) => status.code(),
            _ => None,
        };
        let stderr = String::from_utf8_lossy(&run.stderr);
        let has_crashed =
            stderr.lines().any(|line| SIGNS_OF_A_CRASH.iter().any(|sign| line.starts_with(sign)));
        let is_accepted = match code {
            // Such a tool has no codes of its own, and may reject a solver with a failed `assert`.
            Some(code) if self.is_testing_tool() => code == 0,
            Some(42) => true,
            Some(43) => false,
            Some(0) if is_kattis => return Err(self.broken("ended with exit code 0, not 42 or 43")),
            // testlib ends with the score here, which can be any number.
            Some(_) if stderr.starts_with("partially correct") => false,
            Some(0) => true,
            // These are a wrong answer, a wrong format, extra output, points and an early end.
            Some(1 | 2 | 4 | 7 | 8) if !is_kattis && !has_crashed => false,
            _ => {
                let outcome = Outcome::of_failed(run).expect("exit code 0 is handled above");
                let lack =
                    if files.has_answer { "" } else { "\nnote: the case has no answer file" };
                return Err(self.broken(format_args!("{outcome}{lack}")));
            }
        };
        let feedback = fs::read(files.path(FEEDBACK).join("judgemessage.txt")).unwrap_or_default();
        let words: Vec<_> = [&feedback, &run.stdout, &run.stderr]
            .iter()
            .flat_map(|message| text::last_lines(message, SHOWN))
            .map(|line| format!("{}: {line}", self.kind))
            .collect();
        Ok(match is_accepted {
            true => Ruling { objection: None, score: Score::printed_by(run), words },
            false if words.is_empty() => {
                Ruling::against(format!("the {} rejects it, and does not say why", self.kind))
            }
            false => Ruling::against(words.join("\n")),
        })
    }

    /// The `ruling` of a tool that has closed the solver's input early. AtCoder's tools reject a
    /// move in that way: they say why, give no score, and still end with exit code 0.
    pub fn after_hanging_up(&self, ruling: Ruling) -> Ruling {
        let has_no_score = matches!(ruling.score, None | Some(Score(0.0)));
        if self.is_scored && has_no_score && !ruling.words.is_empty() {
            return Ruling::against(ruling.words.join("\n"));
        }
        ruling
    }

    pub fn broken(&self, why: impl Display) -> anyhow::Error {
        anyhow!("{why}").context(BrokenHelper(format!("the {} `{}`", self.kind, self.name)))
    }
}

/// The context of the error that a checker or an interactor gives no verdict.
#[derive(Debug)]
pub struct BrokenHelper(String);

impl Display for BrokenHelper {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is broken", self.0)
    }
}

impl Ruling {
    pub fn against(objection: String) -> Self {
        Self { objection: Some(objection), ..Self::default() }
    }

    /// This ruling, with the score of an `earlier` one if it has none of its own.
    pub fn after(self, earlier: Self) -> Self {
        Self {
            score: self.score.or(earlier.score),
            words: [earlier.words, self.words].concat(),
            ..self
        }
    }

    /// The outcome of the solver's `run`, which has ended within its limits.
    pub fn outcome_of(self, run: &Run) -> Outcome {
        Outcome {
            score: self.score,
            remarks: self.words,
            ..Outcome::of_finished(run, self.objection)
        }
    }
}

/// Builds `source`, and returns the program and the arguments that start it.
fn build(
    workspace: &Workspace,
    language: Language,
    source: &Path,
) -> Result<(PathBuf, Vec<String>)> {
    let prepare =
        || language.prepare(source, &text::read(source)?, &workspace.programs_dir(), false);
    let command = ui::with_spinner(format!("building {}", workspace.display(source)), prepare)?
        .launch
        .command();
    let arguments = command.get_args().map(|argument| argument.display().to_string());
    Ok((command.get_program().into(), arguments.collect()))
}

fn placeholder(argument: &str) -> Option<&str> {
    let name = argument.strip_prefix('{')?.strip_suffix('}')?;
    [INPUT, OUTPUT, ANSWER, FEEDBACK].contains(&name).then_some(name)
}

fn is_script(word: &str) -> bool {
    const EXTENSIONS: [&str; 8] = ["py", "js", "mjs", "cjs", "sh", "rb", "pl", "java"];
    let extension = Path::new(word).extension().unwrap_or_default();
    !word.starts_with('-') && EXTENSIONS.iter().any(|known| extension == *known)
}

impl HelperFiles {
    /// The helper gets copies, which are clean text and which it cannot spoil.
    pub fn new(input: Text, answer: Option<Text>) -> Result<Self> {
        let folder = tempfile::tempdir().context("cannot create a temporary folder")?;
        let files = Self { folder, has_answer: answer.is_some() };
        files.write(INPUT, &input.read()?)?;
        files.write(ANSWER, &answer.unwrap_or(Text::Bytes(b"")).read()?)?;
        files.write_output(b"")?;
        fs::create_dir(files.path(FEEDBACK)).context("cannot create a temporary folder")?;
        Ok(files)
    }

    pub fn write_output(&self, output: &[u8]) -> Result<()> {
        self.write(OUTPUT, output)
    }

    /// Most testing tools print the output, but some write it to `{output}` themselves.
    pub fn write_output_unless_written(&self, output: &[u8]) -> Result<()> {
        let is_written = self.path(OUTPUT).metadata().is_ok_and(|file| file.len() > 0);
        if is_written { Ok(()) } else { self.write_output(output) }
    }

    pub fn input(&self) -> PathBuf {
        self.path(INPUT)
    }

    /// A Kattis validator asks for another run of the solver by writing that run's input. If it
    /// has, this makes that the input and returns true. The other feedback files stay for it.
    pub fn start_next_pass(&self) -> Result<bool> {
        let next = self.path(FEEDBACK).join("nextpass.in");
        if !next.exists() {
            return Ok(false);
        }
        fs::rename(next, self.input()).context("cannot read nextpass.in")?;
        self.write_output(b"").map(|()| true)
    }

    fn write(&self, name: &str, content: &[u8]) -> Result<()> {
        fs::write(self.path(name), content).context("cannot write a temporary file")
    }

    fn path(&self, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        // Kattis' validators append a file's name to the folder's, so that ends in a separator.
        if name == FEEDBACK { path.join("") } else { path }
    }
}

impl Display for HelperKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        })
    }
}
