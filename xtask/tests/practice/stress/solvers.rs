//! A workspace of solvers on this repository's grid-utils.

use crate::fixture::manifest;
use crate::support::{Outcome, Project, repository};

pub struct Solvers {
    pub project: Project,
}

impl Solvers {
    pub fn new() -> Self {
        Self { project: Project::with_earlier_builds([]) }
    }

    /// Adds the problem `name` with one sample, or replaces it.
    pub fn add(&self, name: &str, main: &str, input: &str, answer: &str) {
        let (project, library) = (&self.project, repository().join("crates/grid-utils"));
        let rest = format!("[dependencies]\ngrid-utils = {{ path = {library:?} }}\n");
        project.write(&format!("{name}/Cargo.toml"), manifest(name) + &rest);
        project.write(&format!("{name}/src/main.rs"), main);
        project.write(&format!("testdata/{name}/sample.in"), input);
        project.write(&format!("testdata/{name}/sample.out"), answer);
        let folders = project.root().read_dir().unwrap().map(|entry| entry.unwrap());
        let crates = folders.filter(|folder| folder.path().join("Cargo.toml").exists());
        let members: Vec<_> = crates.map(|folder| folder.file_name()).collect();
        project
            .write("Cargo.toml", format!("[workspace]\nresolver = '2'\nmembers = {members:?}\n"));
    }

    pub fn stress(&self, name: &str, flags: &[&str]) -> Outcome {
        self.project.run(&[&["stress", name, "--seed", "1"], flags].concat())
    }
}

/// A solver from the bodies of its two functions, which see `s` and `input`.
pub fn solver(parse: &str, solve: &str) -> String {
    format!(
        "use grid_utils::*;\nfn main() -> std::process::ExitCode {{
            run(|s| {{ {parse} }}, |input| {{ {solve} }})\n}}\n"
    )
}
