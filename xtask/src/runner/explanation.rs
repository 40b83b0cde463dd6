//! Explains a failed case with the local build, which has the debug prints, the stricter input
//! checks and the overflow checks that the judge's build lacks. It never changes a verdict.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::process::Command;

use super::{Build, Case, Judged, Judging, Limits, Outcome, Panic, Text, Verdict, text};

pub struct Explainer<'a> {
    build: Build<'a>,
    judging: &'a Judging,
    limits: &'a Limits,
    /// A second build takes time, so it waits for the first failure.
    program: OnceCell<Option<PathBuf>>,
}

impl<'a> Explainer<'a> {
    pub fn new(local: Build<'a>, judging: &'a Judging, limits: &'a Limits) -> Self {
        Self { build: local.checked(), judging, limits, program: OnceCell::new() }
    }

    /// Lines that add to the `failure` of the judge's build on `case`.
    pub fn explain(&self, case: &Case, failure: &Outcome) -> Vec<String> {
        // A run that has passed a limit would take as long again, and show no more.
        if !matches!(failure.verdict, Verdict::WrongAnswer(_) | Verdict::RuntimeError(_)) {
            return Vec::new();
        }
        let mut lines = Vec::from_iter(odd_space_in(case));
        let Some(Judged { run, outcome }) = self.run_local_build(case) else { return lines };
        let is_new = |line: &String| !failure.stderr.contains(line);
        let panic = Panic::read(self.build.workspace, &String::from_utf8_lossy(&run.stderr));
        let printed = outcome.stderr.iter().take_while(|line| !line.starts_with("thread '"));
        let printed = printed.filter(|line| is_new(line));
        lines.extend(printed.map(|line| format!("the local build prints: {line}")));
        if let Some(panic) = panic.filter(|panic| is_new(&panic.message)) {
            lines.push(format!("locally, with overflow checks and debug assertions, it {panic}"));
        } else if outcome.is_accepted() {
            lines.push(
                "the local build passes; the judge's has `ONLINE_JUDGE`, and lacks debug \
                 assertions, the feature `local`, and your files and variables"
                    .into(),
            );
        }
        lines
    }

    /// This is only a hint, so a build or a run that fails gives none.
    fn run_local_build(&self, case: &Case) -> Option<Judged> {
        let program =
            self.program.get_or_init(|| Some(self.build.run_quietly(self.limits).ok()??.program));
        let command = Command::new(program.as_ref()?);
        let mut trial = Panic::trial(command, Text::File(&case.input), self.limits);
        trial.expected = case.expected();
        trial.judge_by(self.judging).ok()
    }
}

/// A sample that was copied from a web page may hold spaces that no judge sends.
fn odd_space_in(case: &Case) -> Option<String> {
    let input = text::read(&case.input).ok()?;
    let text = str::from_utf8(&input).ok()?;
    let (at, space) = text.char_indices().find(|(_, it)| it.is_whitespace() && !it.is_ascii())?;
    let (line, code) = (1 + text[..at].matches('\n').count(), u32::from(space));
    Some(format!("line {line} of the input has U+{code:04X}, which only looks like a plain space"))
}
