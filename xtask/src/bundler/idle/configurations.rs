//! The ways in which a judge might decide the `cfg`s that a bundle leaves open.
//!
//! rustc cannot be told that `unix` is off. So the trial text spells each option with its first
//! letter in the other case, and `--cfg` then sets `Unix` or `Windows` like any other option.

use std::collections::BTreeSet;

use anyhow::Result;
use cargo_metadata::Edition;
use proc_macro2::{TokenStream, TokenTree};

use super::oracle::Oracle;
use super::templates;
use crate::bundler::syntax::cfg::{CfgOption, Predicate, Truth};
use crate::bundler::syntax::{Tokens, is_listed};

/// The platforms that judges and their users compile for.
const TARGETS: [&str; 6] = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-gnu",
    "i686-pc-windows-gnu",
    "i686-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "aarch64-apple-darwin",
];

/// No judge has these. `std` is a slip for `feature = "std"`, which rand_distr makes, for one.
const NEVER_ON: [&str; 4] =
    [r#"target_pointer_width="16""#, r#"target_endian="big""#, r#"target_os="emscripten""#, "std"];

/// Code under this option names `std::arch::x86`, which cannot be compiled here. So we trust the
/// judge's profile on it, as the choice of dependencies does.
const OLD_X86: &str = r#"target_arch="x86""#;

/// Each configuration that is tried costs a run of rustc for each proposal.
const MOST_TRIED: usize = 8;

/// Each option doubles the combinations, so options past this many of those are not varied.
const MOST_COMBINATIONS: usize = 512;

/// Options that are on, each as `name` or `name="value"`.
type Options = BTreeSet<String>;

/// A `cfg`, `cfg!` or `cfg_attr` in the text.
struct Condition {
    offset: usize,
    predicate: Predicate,
    /// Whether it asks only how wide a machine word is, or how its bytes are ordered.
    is_only_of_words: bool,
}

/// An option in a predicate.
struct Mention {
    offset: usize,
    option: String,
}

/// One way to decide all the conditions.
pub struct Configuration {
    options: Options,
    /// Whether each condition holds.
    truths: Vec<bool>,
}

#[derive(Default)]
pub struct Configurations {
    always_off: Vec<&'static str>,
    conditions: Vec<Condition>,
    mentions: Vec<Mention>,
    /// Where the text depends on the judge in a way that we do not vary.
    unvaried: Vec<usize>,
    /// No two have the same truths. That of the compiler at hand comes first.
    all: Vec<Configuration>,
}

impl Configurations {
    /// For a text that is compiled as it stands.
    pub fn only_one() -> Self {
        let only = Configuration { options: Options::new(), truths: Vec::new() };
        Self { all: vec![only], ..Self::default() }
    }

    pub fn of(tokens: TokenStream, oracle: &Oracle) -> Result<Self> {
        let mut found = Self { always_off: NEVER_ON.to_vec(), ..Self::default() };
        let is_old_x86 =
            ["i586-", "i686-"].iter().any(|name| oracle.options.platform.target.starts_with(name));
        found.always_off.extend((!is_old_x86).then_some(OLD_X86));
        found.read_code(tokens.clone(), false);
        found.fill_holes(tokens, oracle.bundle.edition);
        for options in found.combinations(oracle)? {
            let truths = found.conditions.iter().map(|it| it.holds(&options)).collect();
            if found.all.iter().all(|earlier| earlier.truths != truths) {
                found.all.push(Configuration { options, truths });
            }
        }
        Ok(found)
    }

    pub fn to_try(&self) -> &[Configuration] {
        &self.all[..self.all.len().min(MOST_TRIED)]
    }

    pub fn respell(&self, text: &mut [u8]) {
        self.mentions.iter().for_each(|mention| swap_case(&mut text[mention.offset]));
    }

    /// The places of the conditions whose effect is unknown, if rustc has seen only `compiled`.
    pub fn unseen(&self, compiled: &[&Configuration]) -> Vec<usize> {
        let positions = 0..self.conditions.len();
        let never_varies =
            |&at: &usize| compiled.windows(2).all(|it| it[0].truths[at] == it[1].truths[at]);
        // The targets cover every judge's width and byte order, so those hold no surprise.
        let may_surprise = |&at: &usize| !self.conditions[at].is_only_of_words;
        let mut unseen: BTreeSet<_> =
            positions.clone().filter(never_varies).filter(may_surprise).collect();
        for configuration in &self.all {
            let differences = |other: &&Configuration| -> Vec<usize> {
                positions
                    .clone()
                    .filter(|&at| configuration.truths[at] != other.truths[at])
                    .collect()
            };
            unseen
                .extend(compiled.iter().map(differences).min_by_key(Vec::len).unwrap_or_default());
        }
        let offsets = unseen.into_iter().map(|at| self.conditions[at].offset);
        offsets.chain(self.unvaried.iter().copied()).collect()
    }

    /// Each target, with each other option on and off.
    fn combinations(&mut self, oracle: &Oracle) -> Result<Vec<Options>> {
        let mentioned: Options = self.mentions.iter().map(|it| it.option.clone()).collect();
        if mentioned.is_empty() {
            return Ok(vec![mentioned]);
        }
        let is_of_target = |it: &String| it.starts_with("target_") || is_listed("unix windows", it);
        let (of_target, others): (Options, Options) =
            mentioned.iter().cloned().partition(is_of_target);
        let here = &mentioned & &oracle.options_on(oracle.options.compiler.toolchain()?.host()?)?;
        let mut combinations = vec![here.clone()];
        if !of_target.is_empty() {
            for target in [oracle.options.platform.target.as_str()].into_iter().chain(TARGETS) {
                let there = &(&here & &others) | &(&of_target & &oracle.options_on(target)?);
                if !combinations.contains(&there) {
                    combinations.push(there);
                }
            }
        }
        for option in others {
            if 2 * combinations.len() > MOST_COMBINATIONS {
                let places = self.mentions.iter().filter(|mention| mention.option == option);
                self.unvaried.extend(places.map(|mention| mention.offset));
                continue;
            }
            let option = Options::from([option]);
            let flipped: Vec<_> = combinations.iter().map(|options| options ^ &option).collect();
            combinations.extend(flipped);
        }
        Ok(combinations)
    }

    /// Reads the conditions that a macro's calls put into its `cfg($hole)`s, in place of the holes.
    fn fill_holes(&mut self, tokens: TokenStream, edition: Edition) {
        for template in templates::with_holes(tokens, &self.unvaried, edition) {
            self.unvaried.retain(|offset| !template.rules.contains(offset));
            template.expansions.into_iter().for_each(|expansion| self.read_code(expansion, false));
        }
        // An option that is read once for each call must still be respelled only once.
        self.mentions.sort_by_key(|mention| mention.offset);
        self.mentions.dedup_by_key(|mention| mention.offset);
    }

    fn read_code(&mut self, stream: TokenStream, is_attribute: bool) {
        let tokens = Tokens::new(stream);
        for (at, token) in tokens.0.iter().enumerate() {
            match token {
                TokenTree::Ident(word) if word == "cfg" || word == "cfg_attr" => {
                    let in_attribute = tokens.group(at + 1).filter(|_| is_attribute);
                    if let Some(list) = tokens.macro_arguments(at).or(in_attribute) {
                        let list = Tokens::new(list.stream());
                        list.split_commas().take(1).for_each(|first| self.read_condition(first));
                    } else if tokens.group(at + 1).is_some() {
                        // A macro may make an attribute of this.
                        self.unvaried.push(word.span().byte_range().start);
                    }
                }
                TokenTree::Ident(word) if word == "cfg_select" || word == "option_env" => {
                    self.unvaried.push(word.span().byte_range().start);
                }
                TokenTree::Group(group) => {
                    let hash = at.saturating_sub(1 + usize::from(tokens.follows_punct(at, '!')));
                    self.read_code(group.stream(), is_attribute || tokens.is_punct(hash, '#'));
                }
                _ => {}
            }
        }
    }

    fn read_condition(&mut self, tokens: &[TokenTree]) {
        // A predicate that a macro has passed on still has the place where it was written.
        if let [TokenTree::Group(passed)] = tokens
            && !passed.stream().is_empty()
        {
            return self.read_condition(&Tokens::new(passed.stream()).0);
        }
        let offset = tokens[0].span().byte_range().start;
        let predicate = Predicate::parse(tokens);
        let mention = |option: &CfgOption| Mention {
            offset: option.name.span().byte_range().start,
            option: option.to_string(),
        };
        let mut mentions = Vec::from_iter(predicate.options().into_iter().map(mention));
        mentions.retain(|it| !self.always_off.contains(&it.option.as_str()));
        if !predicate.is_plain() {
            self.unvaried.push(offset);
        } else if !mentions.is_empty() {
            let keys = ["target_pointer_width=", "target_endian="];
            let is_of_words = |it: &Mention| keys.iter().any(|key| it.option.starts_with(key));
            let is_only_of_words = mentions.iter().all(is_of_words);
            self.conditions.push(Condition { offset, predicate, is_only_of_words });
        }
        self.mentions.extend(mentions);
    }
}

impl Configuration {
    /// The flags that select it in a text that has been through [`Configurations::respell`].
    pub fn flags(&self) -> impl Iterator<Item = String> {
        self.options.iter().map(|option| {
            let mut bytes = option.clone().into_bytes();
            swap_case(&mut bytes[0]);
            format!("--cfg={}", String::from_utf8_lossy(&bytes))
        })
    }
}

impl Condition {
    fn holds(&self, options: &Options) -> bool {
        let is_on = |option: &CfgOption| Some(options.contains(&option.to_string()));
        self.predicate.evaluate(&is_on) == Truth::Known(true)
    }
}

fn swap_case(letter: &mut u8) {
    if letter.is_ascii_alphabetic() {
        *letter ^= b'a' ^ b'A';
    }
}
