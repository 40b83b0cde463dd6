//! Which folders hold a problem's cases.
//!
//! The folder for new cases follows from the package's and the binary's names alone. Cases may also
//! lie under the problem's short name, which changes as binaries come and go, so such a folder is
//! read only while it can belong to no other problem.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{Binary, Facts, Workspace};
use crate::files::real_path;
use crate::ui;

#[derive(Clone, Debug, Default)]
pub struct Testdata {
    /// Where new cases are saved; it may not exist.
    pub folder: PathBuf,
    /// The folders under a short name that are read too.
    short_named: Vec<PathBuf>,
    /// The subfolders that hold the cases of the package's other binaries.
    pub foreign: Vec<PathBuf>,
    /// What the user must move before the cases are known.
    ambiguity: Option<String>,
}

impl Testdata {
    pub fn only(folder: PathBuf) -> Self {
        Self { folder, ..Self::default() }
    }

    /// Every folder to read. Fails where a folder of cases may be this problem's or another's.
    pub fn folders(&self) -> Result<Vec<&Path>> {
        if let Some(ambiguity) = &self.ambiguity {
            bail!("{ambiguity}");
        }
        Ok(self.short_named.iter().chain([&self.folder]).map(PathBuf::as_path).collect())
    }
}

impl Workspace {
    /// The folder for new cases of a binary, unless its facts name another.
    pub fn testdata_of(&self, package: &str, binary: &str) -> PathBuf {
        let folder = self.short_named(package);
        if binary == package { folder } else { folder.join(binary) }
    }

    pub(super) fn testdata(&self, binary: Binary, facts: &Facts) -> Testdata {
        let usual = self.usual_testdata(binary);
        let Some(named) = &facts.testdata else { return usual };
        let named = named.replace("{bin}", &binary.target.name);
        let folder =
            real_path(binary.package.manifest_path.with_file_name("").join(named).as_ref());
        let is_left_out = |it: &&PathBuf| holds_cases(it) && real_path(it) != folder;
        let left_out = usual.short_named.iter().chain([&usual.folder]).find(is_left_out);
        if let Some(filled) = left_out {
            let (filled, named) = (self.display(filled), self.display(&folder));
            // The key may be a note of the user's own, and that must not hide the cases.
            if !folder.is_dir() {
                ui::warn_once(format!("`testdata` names no folder ({named}), so {filled} is read"));
                return usual;
            }
            ui::warn_once(format!("{filled} is not read, since `testdata` names {named}"));
        }
        Testdata::only(folder)
    }

    fn usual_testdata(&self, binary: Binary) -> Testdata {
        let (package, name) = (binary.package.name.as_str(), binary.target.name.as_str());
        let siblings = self.binaries().filter(|other| other.package.id == binary.package.id);
        let mut testdata = Testdata {
            foreign: siblings.map(|it| self.short_named(package).join(&it.target.name)).collect(),
            ..Testdata::only(self.testdata_of(package, name))
        };
        if name == package {
            testdata.short_named.push(testdata.folder.join(name));
            return testdata;
        }
        let is_in_doubt = binary.has_siblings() && !testdata.folder.is_dir();
        for short_name in [package, name] {
            let folder = self.short_named(short_name);
            if !holds_cases(&folder) {
                continue;
            }
            let claimants = self.claimants(short_name);
            match claimants[..] {
                [only] if only.is(binary) => testdata.short_named.push(folder),
                // Another problem has it by its package's name, so it never was this one's, unless
                // that package came later. A folder of this one's own settles the doubt.
                [owner]
                    if owner.package.name == short_name && short_name != package && is_in_doubt =>
                {
                    testdata.ambiguity = Some(format!(
                        "{} holds the cases of the package `{short_name}`; move any that are \
                         `{}`'s to {}, or create that folder if none is",
                        self.display(&folder),
                        binary.full_name(),
                        self.display(&testdata.folder)
                    ));
                }
                _ if claimants.iter().any(|claimant| claimant.is(binary)) => {
                    testdata.ambiguity = Some(self.what_to_move(&folder, &claimants));
                }
                _ => {}
            }
        }
        testdata
    }

    /// The binaries that have the best claim to the cases in `testdata/<short_name>`.
    fn claimants(&self, short_name: &str) -> Vec<Binary<'_>> {
        let claims: [&dyn Fn(&Binary) -> bool; 4] = [
            &|it| it.package.name == short_name && it.target.name == short_name,
            &|it| it.package.name == short_name && !it.has_siblings(),
            &|it| it.package.name == short_name,
            &|it| it.target.name == short_name,
        ];
        let mut groups = claims.into_iter().map(|claim| self.binaries().filter(claim).collect());
        groups.find(|group: &Vec<_>| !group.is_empty()).unwrap_or_default()
    }

    fn what_to_move(&self, folder: &Path, claimants: &[Binary]) -> String {
        let homes = claimants.iter().map(|it| {
            let home = self.testdata_of(&it.package.name, &it.target.name);
            format!("\n  {} for `{}`", self.display(&home), it.full_name())
        });
        format!(
            "the cases in {} may belong to several problems; move them to their own folder:{}",
            self.display(folder),
            homes.collect::<String>()
        )
    }

    fn short_named(&self, name: &str) -> PathBuf {
        self.root().join("testdata").join(name)
    }
}

/// Whether an input lies directly in `folder`.
fn holds_cases(folder: &Path) -> bool {
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    entries.any(|entry| entry.path().extension().is_some_and(|extension| extension == "in"))
}
