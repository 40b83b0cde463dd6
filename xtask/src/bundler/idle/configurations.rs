//! The ways in which a judge might decide the `cfg`s that a bundle leaves open.
//!
//! rustc cannot be told that `unix` is off. So the trial text spells each option with its first
//! letter in the other case, and `--cfg` then sets `Unix` or `Windows` like any other option.

use std::collections::BTreeSet;

use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};

use super::oracle::Oracle;
use crate::bundler::syntax::{Tokens, is_listed, string_value};

/// The platforms that judges and their users compile for.
const TARGETS: [&str; 4] = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-gnu",
    "i686-pc-windows-gnu",
    "aarch64-apple-darwin",
];

/// Every configuration costs a run of rustc for each proposal.
const MOST_CONFIGURATIONS: usize = 8;

/// Options that are on, each as `name` or `name="value"`.
type Options = BTreeSet<String>;

/// Something that the judge decides: the target, or one other option.
struct Switch {
    /// Its settings. The first is that of the compiler at hand.
    settings: Vec<Options>,
    is_tried: bool,
}

/// A setting for each switch, by its position.
#[derive(Clone, PartialEq)]
pub struct Configuration(Vec<usize>);

/// An option in a predicate.
struct Mention {
    offset: usize,
    option: String,
}

#[derive(Default)]
pub struct Configurations {
    mentions: Vec<Mention>,
    /// Where the text depends on the judge in a way that no flag of ours can vary.
    unreadable: Vec<usize>,
    switches: Vec<Switch>,
}

impl Configurations {
    pub fn of(tokens: TokenStream, oracle: &Oracle) -> Result<Self> {
        let mut found = Self::default();
        found.read_code(tokens, false);
        let mentioned: Options = found.mentions.iter().map(|it| it.option.clone()).collect();
        if mentioned.is_empty() {
            return Ok(found);
        }
        let (of_target, others): (Options, Options) = mentioned
            .into_iter()
            .partition(|option| option.starts_with("target_") || is_listed("unix windows", option));
        let here = oracle.options_on(oracle.options.compiler.toolchain()?.host()?)?;
        if !of_target.is_empty() {
            let mut settings = vec![&of_target & &here];
            for target in TARGETS.into_iter().chain([oracle.options.platform.target.as_str()]) {
                let setting = &of_target & &oracle.options_on(target)?;
                if !settings.contains(&setting) {
                    settings.push(setting);
                }
            }
            found.add_switch(settings);
        }
        for option in others {
            let on = Options::from([option]);
            found.add_switch(vec![&on & &here, &on - &here]);
        }
        Ok(found)
    }

    /// Every combination of the switches that are tried. The compiler's own comes first.
    pub fn all(&self) -> Vec<Configuration> {
        let mut all = vec![Configuration(vec![0; self.switches.len()])];
        for (position, switch) in self.switches.iter().enumerate().filter(|(_, s)| s.is_tried) {
            let earlier = all.clone();
            for setting in 1..switch.settings.len() {
                all.extend(earlier.iter().cloned().map(|mut configuration| {
                    configuration.0[position] = setting;
                    configuration
                }));
            }
        }
        all
    }

    /// Stops trying the switches that lead to `failed`, in which the text does not compile here.
    pub fn give_up(&mut self, failed: &Configuration) {
        if self.all().contains(failed) {
            for (switch, &setting) in self.switches.iter_mut().zip(&failed.0) {
                switch.is_tried &= setting == 0;
            }
        }
    }

    /// The flags that select `configuration` in a text that has been through [`Self::respell`].
    pub fn flags(&self, configuration: &Configuration) -> Vec<String> {
        let settings = self.switches.iter().zip(&configuration.0);
        (settings.flat_map(|(switch, &setting)| &switch.settings[setting]))
            .map(|option| {
                let mut bytes = option.clone().into_bytes();
                swap_case(&mut bytes[0]);
                format!("--cfg={}", String::from_utf8_lossy(&bytes))
            })
            .collect()
    }

    pub fn respell(&self, text: &mut [u8]) {
        self.mentions.iter().for_each(|mention| swap_case(&mut text[mention.offset]));
    }

    /// The places of the conditions that are not seen both to hold and to fail.
    pub fn untried(&self) -> Vec<usize> {
        let is_varied = |option: &String| {
            self.switches.iter().any(|switch| {
                let on = switch.settings.iter().filter(|setting| setting.contains(option)).count();
                switch.is_tried && (1..switch.settings.len()).contains(&on)
            })
        };
        let fixed = self.mentions.iter().filter(|mention| !is_varied(&mention.option));
        fixed.map(|mention| mention.offset).chain(self.unreadable.iter().copied()).collect()
    }

    fn add_switch(&mut self, settings: Vec<Options>) {
        let is_tried = self.all().len() * settings.len() <= MOST_CONFIGURATIONS;
        self.switches.push(Switch { settings, is_tried });
    }

    fn read_code(&mut self, stream: TokenStream, is_attribute: bool) {
        let tokens = Tokens::new(stream);
        for (at, token) in tokens.0.iter().enumerate() {
            match token {
                TokenTree::Ident(word) if word == "cfg" || word == "cfg_attr" => {
                    let in_attribute = tokens.group(at + 1).filter(|_| is_attribute);
                    if let Some(list) = tokens.macro_arguments(at).or(in_attribute) {
                        let list = Tokens::new(list.stream());
                        list.split_commas().take(1).for_each(|first| self.read_predicate(first));
                    } else if tokens.group(at + 1).is_some() {
                        // A macro may make an attribute of this.
                        self.unreadable.push(word.span().byte_range().start);
                    }
                }
                TokenTree::Ident(word) if word == "cfg_select" || word == "option_env" => {
                    self.unreadable.push(word.span().byte_range().start);
                }
                TokenTree::Group(group) => {
                    let hash = at.saturating_sub(1 + usize::from(tokens.follows_punct(at, '!')));
                    self.read_code(group.stream(), is_attribute || tokens.is_punct(hash, '#'));
                }
                _ => {}
            }
        }
    }

    fn read_predicate(&mut self, predicate: &[TokenTree]) {
        let offset = predicate[0].span().byte_range().start;
        match predicate {
            [TokenTree::Ident(name)] if name == "true" || name == "false" => {}
            [TokenTree::Ident(name)] => {
                self.mentions.push(Mention { offset, option: name.to_string() });
            }
            [TokenTree::Ident(name), TokenTree::Punct(_), value] => match string_value(value) {
                Some(value) => {
                    self.mentions.push(Mention { offset, option: format!("{name}={value:?}") });
                }
                None => self.unreadable.push(offset),
            },
            [TokenTree::Ident(_), TokenTree::Group(operands)] => {
                Tokens::new(operands.stream())
                    .split_commas()
                    .for_each(|it| self.read_predicate(it));
            }
            _ => self.unreadable.push(offset),
        }
    }
}

fn swap_case(letter: &mut u8) {
    if letter.is_ascii_alphabetic() {
        *letter ^= b'a' ^ b'A';
    }
}
