//! Crate names: which are allowed, and the one that a problem's address gives.

use std::fmt;
use std::str::FromStr;

use crate::judges::Address;

/// A name that is safe as a folder on every system, in TOML, and as an identifier in Rust.
#[derive(Clone, Debug)]
pub struct CrateName(String);

const LONGEST: usize = 64;

const RESERVED: &str = "\
    abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return \
    self static struct super trait true try type typeof unsafe unsized use virtual where while \
    yield \
    alloc core proc_macro std test \
    build deps examples incremental target testdata xtask \
    aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
    lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

impl CrateName {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name of a package that exists, which Cargo has accepted already.
    pub fn unchecked(name: &str) -> Self {
        Self(name.into())
    }

    /// A template's `text` with this name in place of its placeholders.
    pub fn fill_in(&self, text: &str) -> String {
        text.replace("CRATE_NAME", &self.identifier()).replace("PACKAGE_NAME", self.as_str())
    }

    /// As Rust code spells it.
    pub fn identifier(&self) -> String {
        self.0.replace('-', "_")
    }
}

impl FromStr for CrateName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_word = |word: &str| {
            !word.is_empty() && word.bytes().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
        };
        let name = Self(text.into());
        if !text.starts_with(|c: char| c.is_ascii_lowercase())
            || !text.split(['-', '_']).all(is_word)
        {
            Err("expected words of a-z and 0-9 joined by `-` or `_`, a letter first, \
                 such as boj-2140"
                .into())
        } else if text.len() > LONGEST {
            Err(format!("expected at most {LONGEST} characters"))
        } else if RESERVED.split(' ').any(|word| word == name.identifier()) {
            Err("Rust, Cargo, xtask or Windows reserves this name".into())
        } else {
            Ok(name)
        }
    }
}

impl fmt::Display for CrateName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What `new` is asked to make: `NAME`, or `CONTEST/NAME` for a binary of a contest's package.
#[derive(Clone, Debug)]
pub struct ProblemName {
    pub contest: Option<CrateName>,
    pub name: CrateName,
}

impl FromStr for ProblemName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(match text.split_once('/') {
            Some((contest, name)) => Self { contest: Some(contest.parse()?), name: name.parse()? },
            None => Self { contest: None, name: text.parse()? },
        })
    }
}

impl CrateName {
    /// The judge and the problem's id. The `title` gives only the letter that Codeforces' page of
    /// all problems leaves out of its address.
    pub fn for_address(
        address: &Address,
        judge: Option<&str>,
        title: &str,
    ) -> Result<Self, String> {
        let letter = title.split_once('.').map_or("", |(letter, _)| letter);
        let is_letter = (1..=3).contains(&letter.len());
        let id = match (judge, &address.path[..]) {
            (Some("boj"), ["contest", "problem", contest, number]) => {
                vec!["contest", contest, number]
            }
            (Some("atcoder"), [.., "tasks", task]) => vec![*task],
            (Some("codeforces"), [.., "acmsguru", "problem", _, number]) => {
                vec!["acmsguru", number]
            }
            (Some("codeforces"), [.., contest, "problems"]) if is_letter => vec![*contest, letter],
            (
                Some("codeforces"),
                [.., contest, "problem", index] | [.., "problem" | "gymProblem", contest, index],
            ) => vec![*contest, index],
            (Some("programmers"), [.., "lessons", id])
            | (Some("yukicoder"), [.., "problems", "no", id])
            | (Some(_), [.., "problem" | "problems", id] | [.., "problems", id, "description"]) => {
                vec![*id]
            }
            _ => telling_parts(address),
        };
        let id = id.join("-");
        let mut name = words(&format!("{}-{id}", judge.unwrap_or_else(|| site(&address.host))));
        if !name.starts_with(|c: char| c.is_ascii_lowercase()) {
            name = words(&format!("problem-{name}"));
        }
        // Where the name cannot hold the id, a hash keeps two problems apart. It is FNV-1a, which
        // gives a problem the same name in every release.
        if id.is_empty() || id.contains('%') || !id.is_ascii() || name.len() > LONGEST {
            let digest = id.bytes().chain(title.bytes()).fold(0x811c_9dc5_u32, |hash, byte| {
                (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
            });
            name.truncate(LONGEST - "-12345678".len());
            name = words(&format!("{name}-{digest:08x}"));
        }
        name.parse()
    }
}

/// The id for an address of no known shape: its path, its query's values and its fragment,
/// without the words that every problem's address has.
fn telling_parts<'a>(address: &Address<'a>) -> Vec<&'a str> {
    const FILLER: [&str; 7] =
        ["contest", "contests", "problem", "problems", "problemset", "task", "tasks"];
    let query = address.query.split('&').filter_map(|pair| pair.split_once('='));
    let values = query.filter(|(key, _)| !["lang", "locale"].contains(key)).map(|pair| pair.1);
    let path = address.path.iter().copied().filter(|part| !FILLER.contains(part));
    let fragment = address.fragment.split(['/', '?', '&', '=', '!']);
    let fragment = fragment.filter(|part| !part.is_empty() && !FILLER.contains(part));
    path.filter(|part| !part.ends_with(".php")).chain(values).chain(fragment).collect()
}

/// `cses` for `www.cses.fi`.
fn site(host: &str) -> &str {
    let labels = host.rsplit('.').skip(1);
    let mut labels = labels.filter(|label| !["ac", "co", "com", "edu", "org"].contains(label));
    labels.next().unwrap_or(host)
}

/// The ASCII words of `text`, in lower case and joined by `-`.
fn words(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn name(url: &str, title: &str) -> String {
        let (address, judges) = (Address::parse(url), crate::judges::Judges::built_in().unwrap());
        let judge = judges.at(&address).map(|judge| judge.name.as_str());
        CrateName::for_address(&address, judge, title).unwrap().to_string()
    }

    #[rstest]
    #[case("https://www.acmicpc.net/problem/2140", "boj-2140")]
    #[case("https://www.acmicpc.net/problem/2140/?a=b#c", "boj-2140")]
    #[case("https://www.acmicpc.net/contest/problem/12/3", "boj-contest-12-3")]
    #[case("https://stack.acmicpc.net/problem/preview/a1", "boj-preview-a1")]
    #[case("https://atcoder.jp/contests/abc096/tasks/abc096_a?lang=en", "atcoder-abc096-a")]
    #[case("https://codeforces.com/contest/118/problem/A?locale=en", "codeforces-118-a")]
    #[case("http://m1.codeforces.ml/problemset/problem/118/A", "codeforces-118-a")]
    #[case("https://codeforc.es/gym/102001/problem/B2", "codeforces-102001-b2")]
    #[case("https://codeforces.com/problemset/gymProblem/102001/B", "codeforces-102001-b")]
    #[case("https://codeforces.com/group/Gx/contest/5/problem/A", "codeforces-5-a")]
    #[case("https://codeforces.com/edu/course/2/lesson/4/contest/27/problem/A", "codeforces-27-a")]
    #[case("https://codeforces.com/problemsets/acmsguru/problem/9/100", "codeforces-acmsguru-100")]
    #[case("https://codeforces.com/contest/118/problems", "codeforces-118-c1")]
    #[case("https://jungol.co.kr/problem/1000", "jungol-1000")]
    #[case("https://judge.yosupo.jp/problem/unionfind", "library-checker-unionfind")]
    #[case("https://open.kattis.com/contests/x/problems/hello", "kattis-hello")]
    #[case("https://school.programmers.co.kr/learn/courses/30/lessons/87391", "programmers-87391")]
    #[case("https://yukicoder.me/problems/no/12", "yukicoder-12")]
    #[case("https://dmoj.ca/problem/ccc20s1", "dmoj-ccc20s1")]
    #[case("https://cses.fi/problemset/task/1068", "cses-1068")]
    #[case("https://www.judge.co.kr/show.php?id=7&lang=ko", "judge-7")]
    #[case("https://vjudge.net/contest/1#problem/B", "vjudge-1-b")]
    #[case("https://a.example/#/task?id=7", "a-id-7")]
    #[case("https://42.example/../../a", "problem-42-a")]
    fn an_address_gives_the_judge_and_the_id(#[case] url: &str, #[case] expected: &str) {
        assert_eq!(name(url, "C1. 제목"), expected);
    }

    #[rstest]
    #[case("https://a.example/문제")]
    #[case("https://codeforces.com/contest/1/problem/가")]
    #[case(&format!("https://a.example/{}", "long/".repeat(30)))]
    #[case("")]
    fn ids_that_no_name_can_hold_stay_apart(#[case] url: &str) {
        assert_ne!(name(url, "가"), name(url, "나"));
        assert_ne!(name(url, "가"), name(&format!("{url}다/라"), "가"));
    }
}
