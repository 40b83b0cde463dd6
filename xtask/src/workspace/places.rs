//! The problem that a source file or a folder stands for.

use std::fs;
use std::path::Path;

use anyhow::Result;
use cargo_metadata::Target;

use super::sources::{has_main, sources_of};
use super::{Binary, Problem, Workspace};
use crate::files::real_path;

impl Workspace {
    /// The problem that is compiled from the file `path`, or in whose folder the folder `path`
    /// lies. It is an error if that fits several, and `None` if it fits none.
    pub fn problem_at(&self, path: &Path) -> Result<Option<Problem>> {
        let path = real_path(path);
        let source = |binary: &Binary| real_path(binary.target.src_path.as_ref());
        let package =
            |binary: &Binary| real_path(binary.package.manifest_path.with_file_name("").as_ref());
        let testdata = |binary: &Binary| {
            real_path(&self.testdata_of(&binary.package.name, &binary.target.name))
        };
        // A library may lie within a problem's folder, and its files are not that problem's.
        let packages = self.metadata.packages.iter().map(|it| it.manifest_path.with_file_name(""));
        let innermost = (packages.map(|folder| real_path(folder.as_ref())))
            .filter(|folder| path.starts_with(folder))
            .max_by_key(|folder| folder.components().count());
        let is_in_package = |it: &Binary| {
            it.target.is_bin() && it.package.name != "xtask" && Some(package(it)) == innermost
        };

        if path.is_file() {
            // A file that merely lies in a problem's folder may be another program.
            let is_module = !has_main(&path);
            let has_module =
                |it: &Binary| is_module && is_in_package(it) && is_module_of(*it, &path);
            let meanings: [&dyn Fn(&Binary) -> bool; 3] =
                [&|it| source(it) == path, &|it| it.is_default() && has_module(it), &has_module];
            return self.first_that_fits(&meanings, None);
        }
        let meanings: [&dyn Fn(&Binary) -> bool; 4] = [
            &|it| testdata(it) == path,
            // A binary in `src/bin/a/main.rs` has that folder to itself.
            &|it| {
                let source = source(it);
                let folder = source.parent().filter(|folder| !folder.ends_with("src"));
                source.ends_with("main.rs")
                    && folder
                        .is_some_and(|folder| folder != package(it) && path.starts_with(folder))
            },
            &|it| is_in_package(it) && it.is_default(),
            &is_in_package,
        ];
        self.first_that_fits(&meanings, None)
    }
}

/// Whether `file` is a module of `binary`, or of its package's library if it uses that.
fn is_module_of(Binary { package, target, .. }: Binary, file: &Path) -> bool {
    let own = sources_of(package, [target]);
    let is_used = |library: &&Target| {
        let path = library.name.replace('-', "_");
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let mentions = |code: String| code.split(|c| !is_word(c)).any(|word| word == path);
        own.iter().any(|source| fs::read_to_string(source).is_ok_and(mentions))
    };
    let libraries = package.targets.iter().filter(|it| it.is_lib() || it.is_rlib());
    own.contains(file) || sources_of(package, libraries.filter(is_used)).contains(file)
}
