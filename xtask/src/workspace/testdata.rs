//! Which folders hold a problem's cases.
//!
//! The folder for new cases follows from the package's and the binary's names alone. Cases may also
//! lie under the problem's short name, which changes as binaries come and go, so such a folder is
//! read only while it can belong to no other problem.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use cargo_metadata::Package;

use super::facts::Facts;
use super::foreign::Foreign;
use super::spelling::is_misspelling;
use super::suite::ForeignCase;
use super::{Binary, Member, Workspace, binaries_of};
use crate::files::real_path;
use crate::ui;

#[derive(Clone, Debug, Default)]
pub struct Testdata {
    /// Where new cases are saved; it may not exist.
    pub folder: PathBuf,
    /// Other folders that are read too, such as one under a short name.
    others: Vec<PathBuf>,
    /// The package, with its folder in `testdata`. That has a subfolder for each binary.
    contest: Option<(Arc<Package>, PathBuf)>,
    /// A loose source file, beside which lie cases whose names start with its own.
    pub beside: Option<PathBuf>,
    pub listed: Arc<ListedCases>,
    /// What the user must move or mend before the cases are known.
    obstacle: Option<String>,
}

/// The cases that another tool lists in a file of its own.
#[derive(Clone, Debug, Default)]
pub struct ListedCases {
    pub cases: Vec<ForeignCase>,
    pub file: Option<PathBuf>,
    /// Whether a case without an answer goes to a checker. If not, any output passes it.
    pub has_checker: bool,
    /// The folder in which each text gets a file.
    pub cache: PathBuf,
}

impl Testdata {
    pub fn only(folder: PathBuf) -> Self {
        Self { folder, ..Self::default() }
    }

    /// Every folder to read. Fails where a folder of cases may be this problem's or another's, or
    /// another tool's file cannot be read.
    pub fn folders(&self) -> Result<Vec<&Path>> {
        if let Some(obstacle) = &self.obstacle {
            bail!("{obstacle}");
        }
        Ok(self.others.iter().chain([&self.folder]).map(PathBuf::as_path).collect())
    }

    /// Adds another tool's cases. If those cannot be read, only this problem is held up.
    pub(super) fn with(mut self, foreign: &Foreign, cache: PathBuf) -> Self {
        let Foreign { suite, folders, file, error } = foreign;
        let has_checker = !suite.facts.checker.words().is_empty();
        self.others.extend(folders.iter().map(|folder| real_path(folder)));
        self.listed =
            ListedCases { cases: suite.cases.clone(), file: file.clone(), has_checker, cache }
                .into();
        self.obstacle = error.clone().or(self.obstacle);
        self
    }

    /// Adds an archive's `cases` to the listed ones, each in place of one with its input and name.
    pub fn list(&mut self, cases: Vec<ForeignCase>) {
        let listed = &mut Arc::make_mut(&mut self.listed).cases;
        listed.retain(|old| cases.iter().all(|new| new.name != old.name || new.input != old.input));
        listed.extend(cases);
    }

    /// The same folders, without the cases that are only listed elsewhere.
    pub fn stored(&self) -> Self {
        Self { listed: Arc::default(), ..self.clone() }
    }

    /// Whether `subfolder` is where one of the package's binaries keeps its cases.
    pub fn is_for_one_binary(&self, subfolder: &Path) -> bool {
        self.contest.as_ref().is_some_and(|(package, folder)| {
            subfolder.parent() == Some(folder)
                && binaries_of(package).any(|it| subfolder.ends_with(&it.name))
        })
    }
}

impl Workspace {
    /// The folder for new cases of a binary, unless its facts name another.
    pub fn testdata_of(&self, package: &str, binary: &str) -> PathBuf {
        let folder = self.short_named(package);
        if binary == package { folder } else { folder.join(binary) }
    }

    /// Naming a folder never hides the cases that are in the usual one.
    pub(super) fn testdata(&self, binary: Binary, facts: &Facts) -> Result<Testdata> {
        let usual = self.usual_testdata(binary);
        let Some(named) = &facts.testdata else { return Ok(usual) };
        let named = named.replace("{bin}", &binary.target.name);
        let folder =
            real_path(binary.package.manifest_path.with_file_name("").join(named).as_ref());
        let mut others = Vec::from_iter(usual.others.iter().chain([&usual.folder]).cloned());
        others.retain(|other| holds_cases(other) && real_path(other) != folder);
        if let Some(filled) = others.first().filter(|_| !folder.is_dir()) {
            let (filled, named) = (self.display(filled), self.display(&folder));
            if let Some(meant) = similar_folder(&folder) {
                let (manifest, meant) =
                    (binary.package.manifest_path.as_ref(), self.display(&meant));
                bail!(
                    "{}: `testdata`: there is no {named}; did you mean {meant}?",
                    self.display(manifest)
                );
            }
            // The key may be a note of the user's own.
            ui::warn_once(format!("`testdata` names no folder ({named}), so {filled} is read"));
            return Ok(usual);
        }
        Ok(Testdata { folder, others, obstacle: None, ..usual })
    }

    fn usual_testdata(&self, binary: Binary) -> Testdata {
        let (package, name) = (binary.package.name.as_str(), binary.target.name.as_str());
        if let Some(file) = &self.loose {
            return self.loose_testdata(&file.source);
        } else if binary.target.is_example() {
            // No package or binary can be called `examples`.
            return Testdata::only(self.short_named("examples").join(package).join(name));
        }
        let mut testdata = Testdata {
            contest: Some((Arc::clone(&binary.member.package), self.short_named(package))),
            ..Testdata::only(self.testdata_of(package, name))
        };
        if name == package {
            testdata.others.push(testdata.folder.join(name));
            return testdata;
        }
        let is_in_doubt = binary.has_siblings() && !testdata.folder.is_dir();
        for short_name in [package, name] {
            let folder = self.short_named(short_name);
            let has_cases = match short_name == package {
                true => *binary.member.has_shared_cases.get_or_init(|| holds_cases(&folder)),
                false => holds_cases(&folder),
            };
            if !has_cases {
                continue;
            }
            let claimants = self.claimants(short_name);
            match claimants[..] {
                [only] if only.is(binary) => testdata.others.push(folder),
                // Another problem has it by its package's name, so it never was this one's, unless
                // that package came later. A folder of this one's own settles the doubt.
                [owner]
                    if owner.package.name == short_name && short_name != package && is_in_doubt =>
                {
                    testdata.obstacle = Some(format!(
                        "{} holds the cases of the package `{short_name}`; move any that are \
                         `{}`'s to {}, or create that folder if none is",
                        self.display(&folder),
                        binary.full_name(),
                        self.display(&testdata.folder)
                    ));
                }
                _ if claimants.iter().any(|claimant| claimant.is(binary)) => {
                    testdata.obstacle = Some(self.what_to_move(&folder, &claimants));
                }
                _ => {}
            }
        }
        testdata
    }

    /// A file that has a folder to itself also has that folder's `test` or `tests`, as oj makes it.
    fn loose_testdata(&self, source: &Path) -> Testdata {
        let (root, stem) = (self.root(), source.file_stem().unwrap_or_default());
        let mut entries = root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let is_alone =
            !entries.any(|other| other != source && other.extension() == source.extension());
        let shared = ["test", "tests"].map(|name| root.join(name));
        let mut others = Vec::from(shared.map(|it| if is_alone { it } else { it.join(stem) }));
        others.push(root.join(stem));
        others.retain(|folder| folder.is_dir());
        Testdata {
            others,
            beside: Some(source.into()),
            ..Testdata::only(root.join("testdata").join(stem))
        }
    }

    /// The binaries that have the best claim to the cases in `testdata/<short_name>`.
    fn claimants(&self, short_name: &str) -> Vec<Binary<'_>> {
        let claims: [&dyn Fn(&Binary) -> bool; 4] = [
            &|it| it.package.name == short_name && it.target.name == short_name,
            &|it| it.package.name == short_name && !it.has_siblings(),
            &|it| it.package.name == short_name,
            &|it| it.target.name == short_name,
        ];
        let candidates = || self.members_using(short_name).flat_map(Member::binaries);
        let mut groups = claims.into_iter().map(|claim| candidates().filter(claim).collect());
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

/// The folder that exists and whose path differs from that of `missing` by a slip.
fn similar_folder(missing: &Path) -> Option<PathBuf> {
    let first_missing = missing.ancestors().take_while(|path| !path.exists()).last()?;
    let written = first_missing.file_name()?.to_str()?;
    let is_similar = |name: &str| {
        is_misspelling(written, name) || written.trim_end_matches('s') == name.trim_end_matches('s')
    };
    let siblings = first_missing.parent()?.read_dir().ok()?.flatten();
    let similar = siblings.filter(|entry| entry.file_name().to_str().is_some_and(is_similar));
    let rest = missing.strip_prefix(first_missing).ok()?;
    similar.map(|entry| entry.path().iter().chain(rest).collect::<PathBuf>()).find(|it| it.is_dir())
}
