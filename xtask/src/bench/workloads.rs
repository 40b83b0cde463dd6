//! Generated workspaces for the bundler: a binary `app`, a library, and one case.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use toml_writer::ToTomlValue;

use super::output_of;
use crate::bundler::Edition;
use crate::{files, toolchain};

pub const LARGE_LIBRARY_BYTES: usize = 600 * 1024;

/// One module of the library, of about 50 lines.
const MODULE: &str = include_str!("../../bench/module.rs");

const CONTEST_LIBRARY: &str = include_str!("../../bench/contest-library.rs");
/// On a path of `n` steps of 3 it finds the longest distance, and raises 2 to that power.
const CONTEST_SOLVER: &str = "    use library::segment_tree::{Max, SegmentTree};
    let mut graph = library::graph::Graph::default();
    (0..n).for_each(|vertex| graph.add_edge(vertex, vertex + 1, 3));
    let distances: SegmentTree<Max> = graph.distances(0).into_values().collect();
    let total = library::modular::ModInt::<998_244_353>::new(2).pow(distances.fold(0..n + 1));
";

const PUBLISHED_SOLVER: &str = include_str!("../../bench/published-libraries.rs");
const PUBLISHED_CRATES: [(&str, &str); 3] =
    [("proconio", "=0.5.0"), ("itertools", "=0.14.0"), ("ac-library-rs", "=0.2.0")];

/// The case's input.
const INPUT: usize = 7;

pub struct Workload {
    pub root: PathBuf,
    /// What `app` prints for its case.
    pub answer: String,
}

impl Workload {
    /// A library of at least `bytes`.
    pub fn library_of_size(root: PathBuf, bytes: usize) -> Result<Self> {
        Self::library(root, bytes.div_ceil(MODULE.len()))
    }

    /// A library of `modules` modules. The binary uses half of them, and half of each.
    pub fn library(root: PathBuf, modules: usize) -> Result<Self> {
        let mut library = String::from("//! Data structures.\n\n");
        let mut body = String::from("    let mut total = 0;\n");
        for index in 0..modules {
            write(&root, &format!("library/src/sums{index}.rs"), MODULE)?;
            library += &format!("pub mod sums{index};\n");
            if index % 2 == 0 {
                body += &format!("    let mut sums = library::sums{index}::Sums::new(n);\n");
                body += "    sums.add(0, n as i64);\n    total += sums.before(n);\n";
            }
        }
        library += "\nfn lowest_bit(n: usize) -> usize {\n    n & n.wrapping_neg()\n}\n";
        Self::new(root, &library, &body, INPUT * modules.div_ceil(2))
    }

    /// A generic library, of which the binary uses three modules.
    pub fn contest_library(root: PathBuf) -> Result<Self> {
        Self::new(root, CONTEST_LIBRARY, CONTEST_SOLVER, 1 << (3 * INPUT))
    }

    /// A library of `length` functions, each of which calls the next.
    pub fn chain(root: PathBuf, length: usize) -> Result<Self> {
        let link = |i| format!("pub fn f{i}(n: usize) -> usize {{\n    f{}(n) + 1\n}}\n\n", i + 1);
        let last = format!("pub fn f{length}(n: usize) -> usize {{\n    n\n}}\n");
        let library = (1..length).map(link).collect::<String>() + &last;
        Self::new(root, &library, "    let total = library::f1(n);\n", INPUT + length - 1)
    }

    /// A short solver on proconio, itertools and ac-library-rs.
    pub fn published_libraries(root: PathBuf) -> Result<Self> {
        let workload = Self { answer: "1 2\n8".into(), ..Self::new(root, "", "", 0)? };
        write(&workload.root, "app/src/main.rs", PUBLISHED_SOLVER)?;
        write(&workload.root, "testdata/app/1.in", "3 1\n1 2\n")?;
        write(&workload.root, "testdata/app/1.out", &format!("{}\n", workload.answer))?;
        workload.list(PUBLISHED_CRATES)?;
        Ok(workload)
    }

    /// A solver on the grid-utils in `library`, with no generator.
    pub fn maze(root: PathBuf, library: &Path) -> Result<Self> {
        let solver = Self::on_grid_utils(root, library, include_str!("../../bench/maze.rs"))?;
        let workload = Self { answer: "3".into(), ..solver };
        write(&workload.root, "testdata/app/1.in", "2 3\n..#\n#..\n")?;
        write(&workload.root, "testdata/app/1.out", &format!("{}\n", workload.answer))?;
        Ok(workload)
    }

    /// The solver `source`, on std alone. Its case is only a placeholder.
    pub fn solver(root: PathBuf, source: &str) -> Result<Self> {
        let workload = Self::new(root, "", "", 0)?;
        write(&workload.root, "app/src/main.rs", source).map(|()| workload)
    }

    /// The same, on the grid-utils in `library`.
    pub fn on_grid_utils(root: PathBuf, library: &Path, source: &str) -> Result<Self> {
        let workload = Self::solver(root, source)?;
        let manifest = fs::read_to_string(workload.root.join("app/Cargo.toml"))?;
        let path = library.display().to_string().to_toml_value();
        let manifest = format!("{manifest}grid-utils = {{ path = {path} }}\n");
        write(&workload.root, "app/Cargo.toml", &manifest)?;
        Ok(workload)
    }

    fn new(root: PathBuf, library: &str, body: &str, answer: usize) -> Result<Self> {
        let dependency = "\n[dependencies]\nlibrary = { path = \"../library\" }\n";
        let main = format!(
            "fn main() {{\n    let input = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
             let n: usize = input.trim().parse().unwrap();\n{body}    println!(\"{{total}}\");\n}}\n"
        );
        let members = "[workspace]\nresolver = \"2\"\nmembers = [\"app\", \"library\"]\n";
        write(&root, "Cargo.toml", members)?;
        write(&root, "app/Cargo.toml", &(package("app", Edition::E2021) + dependency))?;
        write(&root, "app/src/main.rs", &main)?;
        write(&root, "library/Cargo.toml", &package("library", Edition::E2021))?;
        write(&root, "library/src/lib.rs", library)?;
        write(&root, "testdata/app/1.in", &format!("{INPUT}\n"))?;
        write(&root, "testdata/app/1.out", &format!("{answer}\n"))?;
        Ok(Self { root, answer: answer.to_string() })
    }

    /// Adds registry crates to the dependencies of `app`.
    pub fn list<'a>(
        &self,
        crates: impl IntoIterator<Item = (&'a str, impl Display)>,
    ) -> Result<()> {
        let mut manifest = fs::read_to_string(self.root.join("app/Cargo.toml"))?;
        manifest.extend(
            crates.into_iter().map(|(name, releases)| format!("{name} = \"{releases}\"\n")),
        );
        write(&self.root, "app/Cargo.toml", &manifest)
    }

    /// Fetches the registry crates, which fails without a network.
    pub fn download(&self) -> Result<()> {
        output_of(toolchain::cargo().arg("fetch").current_dir(&self.root)).map(drop)
    }

    pub fn set_library_edition(&self, edition: Edition) -> Result<()> {
        write(&self.root, "library/Cargo.toml", &package("library", edition))
    }

    pub fn input(&self) -> PathBuf {
        self.root.join("testdata/app/1.in")
    }

    /// Changes a source file, so that no tool can answer from its cache.
    pub fn touch(&self) -> Result<()> {
        let path = self.root.join("app/src/main.rs");
        let text = fs::read_to_string(&path)?;
        let code = text.split("// ").next().unwrap_or_default();
        Ok(fs::write(path, format!("{code}// {:08x}\n", fastrand::u32(..)))?)
    }
}

fn package(name: &str, edition: Edition) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"{edition}\"\n")
}

fn write(root: &Path, name: &str, content: &str) -> Result<()> {
    files::replace(&root.join(name), content.as_bytes())
}
