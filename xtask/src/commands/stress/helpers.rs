//! Which of a package's examples are a problem's generator and brute force.

use anyhow::{Context, Result};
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
}

/// The example that has `role` for `problem`.
pub fn find<'a>(workspace: &Workspace, problem: &'a Problem, role: Role) -> Result<&'a Target> {
    let Problem { name, package, binary, .. } = problem;
    let (suffix, duty) = (role.suffix(), role.duty());
    problem.example(suffix)?.with_context(|| {
        let file = package.manifest_path.with_file_name("examples");
        let file =
            workspace.display(file.join(format!("{}-{suffix}.rs", binary.name)).as_std_path());
        format!("`{name}` has no example whose name ends in `{suffix}`; add {file}, which {duty}")
    })
}
