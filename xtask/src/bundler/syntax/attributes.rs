//! An item's attributes, with `cfg` and `cfg_attr` worked out.

use proc_macro2::{Delimiter, TokenTree};
use quote::ToTokens;

use super::cfg::{Config, Truth, all_of};
use super::{Tokens, string_value};

/// One attribute: `name`, `name(…)` or `name = …`.
pub struct Attribute {
    pub tokens: Vec<TokenTree>,
    /// What the judge must decide for it to apply.
    pub condition: Option<String>,
}

impl Attribute {
    /// The attributes that `tokens` stands for: `cfg_attr` gives none or several.
    pub fn expand(tokens: &[TokenTree], config: &Config) -> Vec<Self> {
        let mut found = Vec::new();
        Self::collect(tokens, None, config, &mut found);
        found
    }

    fn collect(
        tokens: &[TokenTree],
        condition: Option<String>,
        config: &Config,
        out: &mut Vec<Self>,
    ) {
        match tokens {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
                Self::collect(&Tokens::new(group.stream()).0, condition, config, out);
            }
            [TokenTree::Ident(name), TokenTree::Group(list)] if name == "cfg_attr" => {
                let list = Tokens::new(list.stream());
                let mut parts = list.split_commas();
                let condition = match config.evaluate(parts.next().unwrap_or_default()) {
                    Truth::Known(false) => return,
                    Truth::Known(true) => condition,
                    Truth::Open(own) => all_of(condition.into_iter().chain([own])),
                };
                parts.for_each(|part| Self::collect(part, condition.clone(), config, out));
            }
            _ => out.push(Self { tokens: tokens.to_vec(), condition }),
        }
    }

    /// The first word, looking through `unsafe(…)`.
    pub fn name(&self) -> String {
        match self.tokens.first() {
            Some(TokenTree::Ident(word)) if word == "unsafe" => {
                self.list().ident(0).map(ToString::to_string).unwrap_or_default()
            }
            Some(TokenTree::Ident(word)) => word.to_string(),
            _ => String::new(),
        }
    }

    /// What stands in the brackets of `name(…)`.
    pub fn list(&self) -> Tokens {
        match self.tokens.last() {
            Some(TokenTree::Group(group)) => Tokens::new(group.stream()),
            _ => Tokens(Vec::new()),
        }
    }

    /// The value of `name = "value"`.
    pub fn value(&self) -> Option<String> {
        string_value(self.tokens.get(2)?)
    }
}

#[derive(Default)]
pub struct Attributes {
    /// All but `cfg` and doc comments.
    pub active: Vec<Attribute>,
    /// The item is no part of a submission.
    pub is_off: bool,
    /// What the judge must decide for the item to exist.
    pub condition: Option<String>,
}

impl Attributes {
    pub fn read(attributes: &[syn::Attribute], config: &Config) -> Self {
        let mut all = Self::default();
        all.add(attributes, config);
        all
    }

    pub fn add(&mut self, attributes: &[syn::Attribute], config: &Config) {
        for written in attributes.iter().filter(|written| !written.path().is_ident("doc")) {
            for attribute in
                Attribute::expand(&Tokens::new(written.meta.to_token_stream()).0, config)
            {
                match attribute.name().as_str() {
                    "cfg" => self.require(attribute, config),
                    "test" | "bench" if attribute.tokens.len() == 1 => self.is_off = true,
                    _ => self.active.push(attribute),
                }
            }
        }
    }

    fn require(&mut self, cfg: Attribute, config: &Config) {
        let truth = config.evaluate(cfg.list().split_commas().next().unwrap_or_default());
        let condition = match (truth, cfg.condition) {
            (Truth::Known(true), _) => return,
            (Truth::Known(false), None) => return self.is_off = true,
            (Truth::Known(false), Some(when)) => format!("not({when})"),
            (Truth::Open(text), None) => text,
            (Truth::Open(text), Some(when)) => format!("any(not({when}), {text})"),
        };
        self.condition = all_of(self.condition.take().into_iter().chain([condition]));
    }

    pub fn named(&self, name: &'static str) -> impl Iterator<Item = &Attribute> {
        self.active.iter().filter(move |attribute| attribute.name() == name)
    }

    pub fn has(&self, name: &'static str) -> bool {
        self.named(name).next().is_some()
    }
}
