//! Finds the words of a bundle whose meaning depends on the operating system, and renames them.
//!
//! rustc lets nobody unset `cfg(unix)` or hide `std::os::unix`. Under another name, the `cfg` is
//! ours to set and the module is missing. Each new name is as long as the old one, so every offset
//! into the bundle stays right.

use std::ops::Range;

use anyhow::{Result, anyhow};
use cargo_metadata::cargo_platform::Cfg;
use proc_macro2::{Ident, TokenStream, TokenTree};

use crate::rustc::{Platform, Toolchain};

/// The `cfg`s that describe the system. Those that describe the processor stay this machine's,
/// since the program has to run on it.
const SYSTEM_CFGS: [&str; 6] =
    ["unix", "windows", "target_family", "target_os", "target_env", "target_vendor"];

/// The modules of `std::os`, each with the `cfg` under which it exists.
const OS_MODULES: [(&str, &str); 5] = [
    ("unix", "unix"),
    ("fd", "unix"),
    ("windows", "windows"),
    ("linux", r#"target_os = "linux""#),
    ("macos", r#"target_os = "macos""#),
];

/// C functions that solvers declare for fast input or a large stack, and that only Unix has.
const UNIX_FUNCTIONS: &str = "mmap munmap mremap madvise mprotect sbrk getrlimit setrlimit syscall \
    getchar_unlocked putchar_unlocked fread_unlocked fwrite_unlocked";

/// The `cfg`s of one system.
#[derive(PartialEq)]
pub struct System(Vec<Cfg>);

pub struct Mention {
    pub word: String,
    pub kind: Kind,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Cfg,
    OsModule,
    UnixFunction,
}

impl System {
    pub fn of_target(toolchain: &Toolchain, target: &str) -> Result<Self> {
        toolchain.cfgs(&Platform::plain(target)).map(Self::of)
    }

    fn of(mut cfgs: Vec<Cfg>) -> Self {
        cfgs.retain(|(Cfg::Name(name) | Cfg::KeyPair(name, _))| {
            SYSTEM_CFGS.contains(&name.as_str())
        });
        Self(cfgs)
    }

    /// Whether the module or the function that `mention` names exists on this system.
    pub fn has(&self, mention: &Mention) -> bool {
        let module = OS_MODULES.iter().find(|(name, _)| *name == mention.word);
        let condition = match (mention.kind, module) {
            (Kind::OsModule, Some((_, condition))) => condition,
            (Kind::UnixFunction, _) => "unix",
            _ => return true,
        };
        self.0.iter().any(|cfg| cfg.to_string() == condition)
    }

    /// The arguments that set this system's `cfg`s under their new names.
    pub fn arguments(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|cfg| match cfg {
            Cfg::Name(name) => format!("--cfg={}", renamed(name.as_str())),
            Cfg::KeyPair(name, value) => format!("--cfg={}={value:?}", renamed(name.as_str())),
        })
    }

    /// `text` with every `cfg` renamed, and all that this system does not have.
    pub fn disguise(&self, text: &str, mentions: &[Mention]) -> String {
        let mut text = text.to_owned();
        for mention in mentions.iter().filter(|found| found.kind == Kind::Cfg || !self.has(found)) {
            text.replace_range(mention.range.clone(), &renamed(&mention.word));
        }
        text
    }
}

/// `unix` becomes `uni_`.
pub fn renamed(word: &str) -> String {
    format!("{}_", &word[..word.len() - 1])
}

pub fn find(text: &str) -> Result<Vec<Mention>> {
    let tokens = text.parse().map_err(|error| anyhow!("cannot read the bundle: {error}"))?;
    let mut search = Search::default();
    search.visit(tokens, Place::Code);
    let Search { mut found, declared_functions, has_own_os_module } = search;
    found.retain(|mention| match mention.kind {
        Kind::Cfg => true,
        Kind::OsModule => !has_own_os_module,
        Kind::UnixFunction => declared_functions.contains(&mention.word),
    });
    Ok(found)
}

#[derive(Default)]
struct Search {
    found: Vec<Mention>,
    /// The functions of `extern` blocks.
    declared_functions: Vec<String>,
    has_own_os_module: bool,
}

/// What the brackets around some tokens belong to.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Code,
    Predicate,
    /// The braces of `os::{…}`.
    OsImports,
    ExternBlock,
}

impl Search {
    fn visit(&mut self, tokens: TokenStream, place: Place) {
        // The words before the current token. A literal counts as `""`, and a group as `()`.
        let mut before: Vec<String> = Vec::new();
        for token in tokens {
            let follows = |words: &[&str]| {
                before.len() >= words.len() && before[before.len() - words.len()..] == *words
            };
            let word = match token {
                TokenTree::Group(group) => {
                    let is_predicate = place == Place::Predicate
                        || [&["cfg"][..], &["cfg", "!"], &["cfg_attr"]].into_iter().any(follows);
                    let inner = match () {
                        _ if is_predicate => Place::Predicate,
                        _ if follows(&["os", ":", ":"]) => Place::OsImports,
                        _ if follows(&["extern"]) || follows(&["extern", "\"\""]) => {
                            Place::ExternBlock
                        }
                        _ => Place::Code,
                    };
                    self.visit(group.stream(), inner);
                    "()".into()
                }
                TokenTree::Ident(name) => {
                    let starts_import = before.is_empty() || follows(&[","]);
                    let is_in_os =
                        follows(&["os", ":", ":"]) || place == Place::OsImports && starts_import;
                    self.has_own_os_module |= name == "os" && follows(&["mod"]);
                    if place == Place::ExternBlock && follows(&["fn"]) {
                        self.declared_functions.push(name.to_string());
                    }
                    self.note(&name, place, is_in_os);
                    name.to_string()
                }
                TokenTree::Punct(mark) => mark.to_string(),
                TokenTree::Literal(_) => "\"\"".into(),
            };
            before.push(word);
        }
    }

    fn note(&mut self, name: &Ident, place: Place, is_in_os: bool) {
        let word = name.to_string();
        let kind = if place == Place::Predicate && SYSTEM_CFGS.contains(&word.as_str()) {
            Kind::Cfg
        } else if is_in_os && OS_MODULES.iter().any(|(module, _)| *module == word) {
            Kind::OsModule
        } else if UNIX_FUNCTIONS.split(' ').any(|function| function == word) {
            Kind::UnixFunction
        } else {
            return;
        };
        self.found.push(Mention { word, kind, range: name.span().byte_range() });
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        "#[cfg(all(unix, not(windows)))] a.windows(2)",
        "#[cfg(all(uni_, not(window_)))] a.windows(2)"
    )]
    #[case(r#"/* 한 */ cfg!(target_os = "unix")"#, r#"/* 한 */ cfg!(target_o_ = "unix")"#)]
    #[case(
        "use std::os::{raw, unix::fs::fd, windows};",
        "use std::os::{raw, uni_::fs::fd, windows};"
    )]
    #[case("mod os { pub mod unix {} } use os::unix;", "mod os { pub mod unix {} } use os::unix;")]
    #[case(r#"extern "C" { fn mmap(); } mmap(sbrk)"#, r#"extern "C" { fn mma_(); } mma_(sbrk)"#)]
    fn only_what_depends_on_the_system_is_renamed(#[case] text: &str, #[case] on_windows: &str) {
        let windows = System::of(vec!["windows".parse().unwrap()]);
        assert_eq!(windows.disguise(text, &find(text).unwrap()), on_windows);
    }
}
