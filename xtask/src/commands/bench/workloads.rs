//! Generated workspaces for the bundler: a binary `app`, a library, and one case.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;

/// About 50 lines.
const MODULE: &str = include_str!("../../../bench/module.rs");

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

    /// A library of `length` functions, each of which calls the next.
    pub fn chain(root: PathBuf, length: usize) -> Result<Self> {
        let link = |i| format!("pub fn f{i}(n: usize) -> usize {{\n    f{}(n) + 1\n}}\n\n", i + 1);
        let last = format!("pub fn f{length}(n: usize) -> usize {{\n    n\n}}\n");
        let library = (1..length).map(link).collect::<String>() + &last;
        Self::new(root, &library, "    let total = library::f1(n);\n", INPUT + length - 1)
    }

    fn new(root: PathBuf, library: &str, body: &str, answer: usize) -> Result<Self> {
        let package = |name| {
            format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n")
        };
        let dependency = "\n[dependencies]\nlibrary = { path = \"../library\" }\n";
        let main = format!(
            "fn main() {{\n    let input = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
             let n: usize = input.trim().parse().unwrap();\n{body}    println!(\"{{total}}\");\n}}\n"
        );
        let members = "[workspace]\nresolver = \"2\"\nmembers = [\"app\", \"library\"]\n";
        write(&root, "Cargo.toml", members)?;
        write(&root, "app/Cargo.toml", &(package("app") + dependency))?;
        write(&root, "app/src/main.rs", &main)?;
        write(&root, "library/Cargo.toml", &package("library"))?;
        write(&root, "library/src/lib.rs", library)?;
        write(&root, "testdata/app/1.in", &format!("{INPUT}\n"))?;
        write(&root, "testdata/app/1.out", &format!("{answer}\n"))?;
        Ok(Self { root, answer: answer.to_string() })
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

fn write(root: &Path, name: &str, content: &str) -> Result<()> {
    files::replace(&root.join(name), content.as_bytes())
}
