//! The examples of a package that help to test a problem, and programs that its manifest names.

use std::path::Path;

use anyhow::{Context, Result};
use cargo_metadata::Target;

use crate::judges::JudgeBuild;
use crate::programs::{Calling, External};
use crate::runner::{Build, Limits};
use crate::workspace::{HelperChoice, Problem, Workspace};

#[derive(Clone, Copy, PartialEq)]
pub enum HelperJob {
    Generator,
    Validator,
    Brute,
}

impl HelperJob {
    /// What the example's name ends in.
    fn suffix(self) -> &'static str {
        match self {
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Brute => "brute",
        }
    }

    /// The problem's example for this job, filled in or not.
    pub fn example(self, problem: &Problem) -> Result<Option<&Target>> {
        problem.example(self.suffix())
    }

    /// Whether the example still does what `new` wrote, in any layout and with any comments.
    pub fn is_untouched(self, example: &Target) -> bool {
        /// Every generator that `new` has written prints a count and that many digits in this way.
        const DIGITS: [&str; 2] = [
            "(1..=size.max(1)); let digits",
            r#"(0..=9).to_string()).collect(); format!("{n}\n{}\n", digits.join(" ")) } fn main"#,
        ];
        let code = |source: &str| -> String {
            let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
            // rustfmt adds commas, braces and semicolons where it breaks a line.
            lines
                .flat_map(str::chars)
                .filter(|it| !it.is_whitespace() && !",;{}".contains(*it))
                .collect()
        };
        let Ok(source) = std::fs::read_to_string(&example.src_path).map(|it| code(&it)) else {
            return false;
        };
        match self {
            Self::Generator => DIGITS.iter().all(|part| source.contains(&code(part))),
            Self::Brute => source == code(include_str!("../../templates/problem/brute.rs")),
            Self::Validator => false,
        }
    }

    /// The program that the manifest chooses for this job, or else the example, once it is filled in.
    pub fn program(
        self,
        workspace: &Workspace,
        problem: &Problem,
        choice: &HelperChoice,
        limits: &Limits,
    ) -> Result<Option<External>> {
        let folder = problem.package.manifest_path.with_file_name("").into_std_path_buf();
        match choice {
            HelperChoice::None => Ok(None),
            HelperChoice::Command(words) => Ok(Some(External::from_words(words, &folder))),
            HelperChoice::Source(given) => self.given(workspace, given, &folder).map(Some),
            HelperChoice::Example => {
                let example = self.example(problem)?.filter(|example| !self.is_untouched(example));
                example.map(|example| build(workspace, problem, example, limits)).transpose()
            }
        }
    }

    pub fn given(self, workspace: &Workspace, given: &str, folder: &Path) -> Result<External> {
        let calling =
            if self == Self::Generator { Calling::Arguments } else { Calling::StandardInput };
        External::given(workspace, given, folder, calling)
            .with_context(|| format!("the {}", self.suffix()))
    }
}

pub fn build(
    workspace: &Workspace,
    problem: &Problem,
    example: &Target,
    limits: &Limits,
) -> Result<External> {
    let judge = JudgeBuild::of(workspace, problem)?;
    let build = Build { target: example, ..Build::solver(workspace, problem) }.for_judge(&judge);
    Ok(External::built(&example.name, &build.program_for_many_runs(limits)?))
}

/// Advice for a problem whose inputs cannot be invented as things are. `statement` says what to
/// state in the manifest, which a loose file lacks.
pub fn advice_on_inputs(workspace: &Workspace, problem: &Problem, statement: &str) -> String {
    if workspace.loose.is_some() {
        return "pass --generator FILE, a program that prints an input for `SEED SIZE`".into();
    }
    let name = format!("{}-generator.rs", problem.binary.name);
    let file = problem.package.manifest_path.with_file_name("examples").join(name);
    let verb = if file.exists() { "fill in" } else { "add" };
    format!(
        "{statement}, or {verb} {}, which prints an input for `SEED SIZE`",
        workspace.display(file.as_std_path())
    )
}
