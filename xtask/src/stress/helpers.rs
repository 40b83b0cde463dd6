//! Which of a package's examples are a problem's generator and brute force.

use anyhow::Result;
use cargo_metadata::Target;

use crate::workspace::{Problem, Workspace};

#[derive(Clone, Copy)]
pub enum Role {
    Generator,
    Brute,
}

impl Role {
    /// What the example's name ends in.
    fn suffix(self) -> &'static str {
        match self {
            Self::Generator => "generator",
            Self::Brute => "brute",
        }
    }

    fn duty(self) -> &'static str {
        match self {
            Self::Generator => "prints an input for `SEED SIZE`",
            Self::Brute => "solves the problem the plain way",
        }
    }

    /// The examples as `new` writes them, or did in an earlier release.
    fn templates(self) -> &'static [&'static str] {
        match self {
            Self::Generator => &[
                include_str!("../../templates/problem/generator-std.rs"),
                include_str!("../../templates/problem/generator-fastrand.rs"),
            ],
            Self::Brute => &[include_str!("../../templates/problem/brute.rs")],
        }
    }
}

/// The example that has `role` for `problem`, filled in or not.
pub fn find(problem: &Problem, role: Role) -> Result<Option<&Target>> {
    problem.example(role.suffix())
}

/// Whether the example's code is still what `new` wrote, in any layout and with any comments.
pub fn is_untouched(example: &Target, role: Role) -> bool {
    let code = |source: &str| -> String {
        let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        // rustfmt adds commas, braces and semicolons where it breaks a line.
        lines
            .flat_map(str::chars)
            .filter(|it| !it.is_whitespace() && !",;{}".contains(*it))
            .collect()
    };
    let source = std::fs::read_to_string(&example.src_path).map(|source| code(&source));
    source.is_ok_and(|source| role.templates().iter().any(|template| code(template) == source))
}

/// Advice for a problem that lacks the example.
pub fn how_to_add(workspace: &Workspace, problem: &Problem, role: Role) -> String {
    let name = format!("{}-{}.rs", problem.binary.name, role.suffix());
    let file = problem.package.manifest_path.with_file_name("examples").join(name);
    let verb = if file.exists() { "fill in" } else { "add" };
    format!("{verb} {}, which {}", workspace.display(file.as_std_path()), role.duty())
}
