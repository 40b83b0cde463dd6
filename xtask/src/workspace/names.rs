//! What problems are called, and which problem a name means.

use std::fmt;
use std::path::Path;

use anyhow::{Result, anyhow};

use super::spelling::nearest;
use super::{Binary, Problem, Workspace};
use crate::files::real_path;

impl Workspace {
    /// The problem that `name` means: a package, a binary or an example, `package/binary`,
    /// cargo-compete's alias, or the path of a source file or a folder.
    pub fn problem(&self, name: &str) -> Result<Problem> {
        self.find_problem(name)?.ok_or_else(|| self.no_such_problem(name))
    }

    /// Like [`Self::problem`], but it is no error if `name` means none.
    pub fn find_problem(&self, name: &str) -> Result<Option<Problem>> {
        let (package, short) = name.split_once('/').map_or((None, name), |(a, b)| (Some(a), b));
        let is_in_package = |it: &Binary| package.is_none_or(|package| it.package.name == package);
        let is_called = |it: &Binary| is_in_package(it) && it.target.name == short;
        let has_alias = |it: &Binary| {
            // cargo-compete calls the binary in `a.rs` `abc300-a`.
            let unprefixed = it.target.name.strip_prefix(it.package.name.as_str());
            is_in_package(it)
                && (unprefixed.and_then(|rest| rest.strip_prefix('-')) == Some(short)
                    || it
                        .listing()
                        .is_some_and(|listing| listing.alias.eq_ignore_ascii_case(short)))
        };
        // The first of these meanings that fits any program decides.
        let meanings: [&dyn Fn(&Binary) -> bool; 7] = [
            &|it| self.loose.as_ref().is_some_and(|file| file.name == name) && it.target.is_bin(),
            &|it| it.package.name == name && it.target.name == name && it.target.is_bin(),
            &|it| it.package.name == name && it.is_default(),
            &|it| it.package.name == name && it.target.is_bin(),
            &|it| is_called(it) && it.target.is_bin(),
            &|it| has_alias(it) && (it.target.is_bin() || it.listing().is_some()),
            &is_called,
        ];
        let path = Path::new(name);
        let is_folder = path.is_dir() && (name == "." || name.contains(std::path::is_separator));
        match self.first_that_fits(&meanings, Some(name))? {
            None if is_source(path) || is_folder => self.problem_at(path),
            found => Ok(found),
        }
    }

    /// The problem that fits the first of the `meanings` that fits any. `name` is what was asked
    /// for, and of several by that name it means the one in whose package the user is.
    pub(super) fn first_that_fits(
        &self,
        meanings: &[&dyn Fn(&Binary) -> bool],
        name: Option<&str>,
    ) -> Result<Option<Problem>> {
        let here = real_path(Path::new("."));
        let root = real_path(self.root());
        let is_here = |it: &Binary| {
            let folder = real_path(it.package.manifest_path.with_file_name("").as_ref());
            // All of a workspace lies in the folder of its root package.
            name.is_some() && here.starts_with(&folder) && folder != root
        };
        for meaning in meanings {
            let mut fitting =
                Vec::from_iter(self.binaries().chain(self.examples()).filter(meaning));
            if fitting.len() > 1 && fitting.iter().any(is_here) {
                fitting.retain(is_here);
            }
            match fitting[..] {
                [] => {}
                [found] => return self.describe(found).map(Some),
                ref several => {
                    let name = name.unwrap_or(&several[0].package.name).to_owned();
                    let choices = several.iter().map(|found| self.name_of(*found)).collect();
                    return Err(SeveralBinaries { name, choices }.into());
                }
            }
        }
        Ok(None)
    }

    /// The shortest name that means `binary` and no other.
    pub(super) fn name_of(&self, binary: Binary) -> String {
        let Binary { package, target, .. } = binary;
        let mut users = self.members_using(&target.name);
        let is_taken = if let Some(file) = &self.loose {
            return file.name.clone();
        } else if target.is_example() {
            users.any(|member| member.binary_count > 0) || self.example_counts[&target.name] > 1
        } else if binary.has_siblings() {
            users.any(|other| other.package.id != package.id && other.binary_count > 0)
        } else {
            return package.name.to_string();
        };
        if is_taken { binary.full_name() } else { target.name.clone() }
    }

    fn no_such_problem(&self, name: &str) -> anyhow::Error {
        if is_source(Path::new(name)) {
            return anyhow!("{name} has no `fn main`, and is no module of a problem");
        } else if self.metadata.packages.iter().any(|package| package.name == name) {
            return anyhow!("`{name}` is a library; name a package that has a binary");
        }
        let names = Vec::from_iter(self.solvers().map(|found| self.name_of(found)));
        match nearest(name, names.iter().map(String::as_str)) {
            Some(near) => anyhow!("no problem is named `{name}`; did you mean `{near}`?"),
            None => anyhow!("no problem is named `{name}`: the workspace has no binary"),
        }
    }
}

pub fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "rs") && path.is_file()
}

/// A name or a place that fits more than one problem.
#[derive(Debug)]
pub struct SeveralBinaries {
    name: String,
    choices: Vec<String>,
}

impl fmt::Display for SeveralBinaries {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` has several binaries; name one of: {}", self.name, self.choices.join(", "))
    }
}

impl std::error::Error for SeveralBinaries {}
