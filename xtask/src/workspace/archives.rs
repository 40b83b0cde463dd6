//! The clones of problem archives that the user has named, and where a problem is in them.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::spelling::squashed;
use super::{ArchivedProblem, Problem, Workspace};
use crate::files::real_path;
use crate::ui;

/// Names archives as `PATH` names folders, for those who have no manifest or will not edit it.
pub const ARCHIVES_VARIABLE: &str = "XTASK_ARCHIVES";

const BAEKJOON: [&str; 3] = ["baekjoon", "boj", "백준"];

impl Workspace {
    /// The folders that `archives` and [`ARCHIVES_VARIABLE`] name, whether they exist or not.
    pub fn archives(&self) -> &[PathBuf] {
        self.archives.get_or_init(|| {
            let named = &self.metadata.workspace_metadata["problem"]["archives"];
            let named = named.as_array().map_or(std::slice::from_ref(named), Vec::as_slice);
            let folder = |path: &str| match (path.strip_prefix("~/"), env::home_dir()) {
                (Some(rest), Some(home)) => home.join(rest),
                _ => self.root().join(path),
            };
            let in_manifest = named.iter().filter_map(serde_json::Value::as_str).map(folder);
            let inherited = self.loose.iter().flat_map(|file| file.archives.clone());
            let variable = env::var_os(ARCHIVES_VARIABLE).unwrap_or_default();
            let in_variable = env::split_paths(&variable).filter(|it| !it.as_os_str().is_empty());
            in_manifest.chain(inherited).chain(in_variable).map(|it| real_path(&it)).collect()
        })
    }

    /// The first of those folders that does not exist.
    pub fn missing_archive(&self) -> Option<&PathBuf> {
        self.archives().iter().find(|archive| !archive.is_dir())
    }

    /// The problem at `url` in the first archive that has it, or else the one that one of the
    /// `names` stands for, such as `boj-7576` or `library-checker-unionfind`.
    pub fn find_archived(
        &self,
        url: Option<&str>,
        names: &[String],
    ) -> Result<Option<ArchivedProblem>> {
        let find = |name: &String| {
            let mut folders = self.archives().iter().flat_map(|it| folders_for(it, name));
            folders.find_map(|folder| ArchivedProblem::at(&folder).transpose())
        };
        let at_address = url.and_then(name_for);
        if let Some(found) = at_address.as_ref().and_then(find) {
            return found.map(Some);
        }
        // A name does not overrule the address of another problem.
        let by_name = names.iter().find_map(find).transpose()?;
        Ok(by_name.filter(|it| at_address.is_none() || it.facts.url.as_deref() == url))
    }

    pub(super) fn archived_for(&self, problem: &Problem) -> Option<ArchivedProblem> {
        if self.archives().is_empty() {
            return None;
        }
        let found = self.find_archived(problem.facts.url.as_deref(), &self.names_of(problem));
        // Only `test --full` needs the archive, and that says what it has not found.
        found.map_err(|error| ui::warn_once(format!("{error:#}"))).ok()?
    }

    /// What an archive may call `problem`.
    fn names_of(&self, Problem { name, package, binary, facts, .. }: &Problem) -> Vec<String> {
        let source = binary.src_path.as_std_path();
        let own = match self.loose {
            Some(_) => source.file_stem().unwrap_or_default().display().to_string(),
            None => binary.name.clone(),
        };
        let mut names = vec![own.clone(), name.clone(), format!("{}-{own}", package.name)];
        // A bare number, as in `BOJ/1000 - A + B.rs`, needs something that tells its judge.
        let is_baekjoon = |word: &str| BAEKJOON.contains(&squashed(word).as_str());
        let is_in_its_folder = source.iter().any(|part| is_baekjoon(&part.to_string_lossy()));
        let judge = match facts.judge.as_deref() {
            Some(judge) if is_baekjoon(judge) => Some("boj"),
            None if is_in_its_folder && facts.url.is_none() => Some("boj"),
            other => other,
        };
        let first_word = own.split([' ', '.']).next().unwrap_or_default();
        names.extend(judge.map(|judge| format!("{judge}-{first_word}")));
        names
    }
}

/// The name that [`folders_for`] takes for the problem at `url`.
fn name_for(url: &str) -> Option<String> {
    const SITES: [[&str; 2]; 5] = [
        ["acmicpc.net/problem/", "boj"],
        ["boj.kr/", "boj"],
        ["icpc.me/", "boj"],
        ["noj.am/", "boj"],
        ["yosupo.jp/problem/", "library-checker"],
    ];
    SITES.iter().find_map(|[site, judge]| {
        let id = url.split_once(site)?.1.split(['/', '?', '#']).next()?;
        Some(format!("{judge}-{}", id.trim()))
    })
}

/// Where the problem `name` may be in `archive`.
fn folders_for(archive: &Path, name: &str) -> Vec<PathBuf> {
    let name = name.to_lowercase().replace('_', "-");
    if !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') {
        return Vec::new();
    }
    if let Some(id) = name.strip_prefix("library-checker-").or(name.strip_prefix("yosupo-")) {
        let genres = archive.read_dir().into_iter().flatten().flatten();
        return genres.map(|genre| genre.path().join(id.replace('-', "_"))).collect();
    }
    let path = match BAEKJOON.iter().find_map(|judge| name.strip_prefix(judge)) {
        Some(rest) => {
            let number = rest.trim_start_matches(['-', 'p']).parse::<u32>();
            number.ok().map(|number| format!("boj/{number}"))
        }
        // The other judges' problems lie deeper: `koi/2024/1/high/2`.
        None => {
            name.trim_matches('-').contains('-').then(|| name.trim_matches('-').replace('-', "/"))
        }
    };
    Vec::from_iter(path.map(|path| archive.join("testcase").join(path)))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("https://www.acmicpc.net/problem/7576?x=1", Some("testcase/boj/7576"))]
    #[case("boj.kr/1000", Some("testcase/boj/1000"))]
    #[case("https://www.acmicpc.net/problem/..", None)]
    #[case("https://www.acmicpc.net/problem/", None)]
    #[case("https://www.acmicpc.net/contest/problem/1/2", None)]
    fn an_address_leads_to_a_folder(#[case] url: &str, #[case] folder: Option<&str>) {
        let found = name_for(url).and_then(|name| folders_for(Path::new(""), &name).pop());
        assert_eq!(found, folder.map(PathBuf::from));
    }

    #[rstest]
    #[case("boj-7576", "testcase/boj/7576")]
    #[case("BOJ_07576", "testcase/boj/7576")]
    #[case("baekjoon-p7576", "testcase/boj/7576")]
    #[case("koi-2024-1-high-2", "testcase/koi/2024/1/high/2")]
    fn so_does_a_name(#[case] name: &str, #[case] folder: &str) {
        assert_eq!(folders_for(Path::new(""), name), [Path::new(folder)]);
    }
}
