//! Attributes: decided `cfg`s go, and so does what only makes sense on a crate of its own.

use cargo_metadata::Edition;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::Rewriter;
use super::tokens::{Context, Inside, Scan};
use crate::bundler::source::{Action, Edit};
use crate::bundler::syntax::attributes::Attribute;
use crate::bundler::syntax::cfg::{Config, Truth};
use crate::bundler::syntax::{Tokens, any_token, is_listed};
use crate::bundler::table::FileId;

/// What a library's root may say and a module may not, or need not.
const OF_A_CRATE: &str = "no_std no_main no_builtins feature crate_name crate_type type_length_limit \
    windows_subsystem macro_use warn deny forbid";

#[derive(Clone, Copy)]
struct Position {
    is_in_library: bool,
    is_on_crate: bool,
    drops_docs: bool,
    is_on_extern_crate: bool,
}

enum Fate {
    Stays,
    Goes,
    Becomes(String),
}

impl Rewriter<'_> {
    /// What the libraries need the bundle's own root to say.
    pub(super) fn crate_attributes(&self) -> Vec<String> {
        let live = || {
            self.plan.crates.iter().filter(|(id, _)| self.usage.is_live(self.index.root_node(*id)))
        };
        let limit = live().filter_map(|(id, _)| self.index.crates[id].recursion_limit).max();
        let mut attributes = Vec::from_iter(
            limit.map(|limit| format!("#![recursion_limit = \"{}\"]", limit.max(128))),
        );
        let is_upgraded = |file: &FileId| {
            self.plan.edition >= Edition::E2024
                && self.plan.crates[self.sources[*file].krate].target.edition < Edition::E2024
        };
        let upgraded: Vec<_> = self.live_files().into_iter().filter(is_upgraded).collect();
        // Edition 2024 complains of these, and changes nothing about what they mean.
        for [first, second, lint] in
            [["static", "mut", "static_mut_refs"], ["unsafe", "fn", "unsafe_op_in_unsafe_fn"]]
        {
            let is_match = |tokens: &Tokens, at| {
                tokens.is_word(at, first)
                    && !tokens.follows_punct(at, '\'')
                    && tokens.is_word(at + 1, second)
            };
            if upgraded.iter().any(|&file| any_token(self.sources[file].tokens.clone(), &is_match))
            {
                attributes.push(format!("#![allow({lint})]"));
            }
        }
        attributes
    }
}

impl<'a> Scan<'a> {
    /// Handles the attribute that may start at `at`, and returns how many tokens that took.
    pub(super) fn attribute(&mut self, tokens: &Tokens, at: usize, context: Context<'a>) -> usize {
        let is_inner = tokens.is_punct(at + 1, '!');
        let length = 2 + usize::from(is_inner);
        let Some(brackets) = tokens.delimited(at + length - 1, Delimiter::Bracket) else {
            return 1;
        };
        let content = Tokens::new(brackets.stream());
        let range = || tokens.0[at].span().byte_range().start..brackets.span().byte_range().end;
        let krate = self.krate(context.caller);
        let is_in_library = krate != self.rewriter.plan.binary;
        let is_on_crate =
            is_inner && context.is_top_level && self.file == self.rewriter.index.crates[krate].file;
        let plan = self.rewriter.plan;
        let drops_docs = !plan.keep_docs && !plan.is_solvers(self.krate(self.file));
        if content.is_word(0, "doc") && matches!(content.0[..], [_, _, TokenTree::Literal(_)]) {
            // A published crate opens with its manual, which can be longer than its code.
            let is_unwanted = drops_docs || is_on_crate && plan.crates[krate].is_foreign;
            // A rule can match on `#[doc = "…"]`, but rustc ignores a doc comment in its place.
            let may_be_matched = context.is_macro_input
                || matches!(context.inside, Inside::Definition(_))
                    && tokens.doc_comment_length(at).is_none();
            if is_unwanted && !may_be_matched {
                self.edits.push(Edit { range: range(), action: Action::Erase });
            }
            return length;
        }
        if !matches!(context.inside, Inside::Code) {
            // A macro may match on the attribute's shape, so that stays.
            if content.is_word(0, "macro_export") && is_in_library {
                self.refuse(
                    range().start,
                    "a macro exports a macro here; define that one directly".into(),
                );
            }
            self.level(brackets.stream(), context);
            return length;
        }
        self.empty_computed_docs(&content, &plan.crates[krate].config);
        let position = Position {
            is_in_library,
            is_on_crate,
            drops_docs,
            is_on_extern_crate: is_before_extern_crate(tokens, at),
        };
        if let Some(rewritten) = self.rewritten(&content, position, &plan.crates[krate].config) {
            let opening = if is_inner { "#![" } else { "#[" };
            let text = rewritten
                .iter()
                .map(|attribute| format!("{opening}{attribute}]"))
                .collect::<Vec<_>>()
                .join(" ");
            let action = if text.is_empty() { Action::Erase } else { Action::Replace(text) };
            self.edits.push(Edit { range: range(), action });
            self.settle_condition(&content, &plan.crates[krate].config);
        }
        length
    }

    /// A `cfg` that holds in the bundle must hold in the crate on its own too, even where it asks
    /// that an option be off which rustc sets here, such as `unix`.
    fn settle_condition(&mut self, content: &Tokens, config: &Config) {
        if let Some(predicate) = content.group(1).filter(|_| content.is_word(0, "cfg"))
            && config.evaluate_stream(predicate.stream()) == Truth::Known(true)
        {
            let action = Action::Inline("(all())".into());
            self.edits.push(Edit { range: predicate.span().byte_range(), action });
        }
    }

    /// `doc = include_str!(…)` goes from a bundle, and must not stop the crate on its own either.
    fn empty_computed_docs(&mut self, content: &Tokens, config: &Config) {
        for attribute in
            Attribute::expand(&content.0, config).iter().filter(|found| found.name() == "doc")
        {
            if let [_, _, first, .., last] = &attribute.tokens[..] {
                let range = first.span().byte_range().start..last.span().byte_range().end;
                self.edits.push(Edit { range, action: Action::Inline(r#""""#.into()) });
            }
        }
    }

    /// The attributes that replace `content`, unless it stays as it is.
    fn rewritten(
        &self,
        content: &Tokens,
        position: Position,
        config: &Config,
    ) -> Option<Vec<String>> {
        let attributes = Attribute::expand(&content.0, config);
        let fates: Vec<_> =
            attributes.iter().map(|attribute| self.fate(attribute, position, config)).collect();
        let is_decided = content.is_word(0, "cfg_attr")
            && content.group(1).is_some_and(|list| has_decided_option(list.stream(), config));
        if !is_decided && fates.iter().all(|fate| matches!(fate, Fate::Stays)) {
            return None;
        }
        let kept = attributes.iter().zip(fates).filter_map(|(attribute, fate)| {
            let text = match fate {
                Fate::Stays => self.text_of(&attribute.tokens).to_owned(),
                Fate::Goes => return None,
                Fate::Becomes(text) => text,
            };
            Some(
                attribute
                    .condition
                    .as_ref()
                    .map_or(text.clone(), |condition| format!("cfg_attr({condition}, {text})")),
            )
        });
        Some(kept.collect())
    }

    fn fate(&self, attribute: &Attribute, position: Position, config: &Config) -> Fate {
        let is_on_library = position.is_in_library && position.is_on_crate;
        let name = attribute.name();
        match name.as_str() {
            "cfg" => {
                let predicate: TokenStream = attribute.list().0.into_iter().collect();
                match config.evaluate_stream(predicate.clone()) {
                    Truth::Known(true) => Fate::Goes,
                    Truth::Known(false) => Fate::Becomes("cfg(any())".into()),
                    Truth::Open(rest) if has_decided_option(predicate, config) => {
                        Fate::Becomes(format!("cfg({rest})"))
                    }
                    Truth::Open(_) => Fate::Stays,
                }
            }
            // Like doc comments, these only speak to someone who writes code against the library.
            "doc" | "must_use" if position.drops_docs => Fate::Goes,
            "path" | "recursion_limit" => Fate::Goes,
            "macro_export" if position.is_in_library => Fate::Goes,
            "macro_use" if position.is_on_extern_crate => Fate::Goes,
            // `doc = include_str!(…)`, and a crate's `doc(html_root_url = …)`.
            "doc" if attribute.tokens.len() > 3 || is_on_library && attribute.tokens.len() == 2 => {
                Fate::Goes
            }
            "doc" if attribute.list().is_word(0, "cfg") => Fate::Goes,
            _ if is_on_library && is_listed(OF_A_CRATE, &name) => Fate::Goes,
            // These would now cover other crates' code, and code that bundling left unused.
            "deny" | "forbid" => {
                Fate::Becomes(format!("warn{}", self.text_of(&attribute.tokens[1..])))
            }
            _ => Fate::Stays,
        }
    }

    fn text_of(&self, tokens: &[TokenTree]) -> &str {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return "" };
        &self.rewriter.sources[self.file].text
            [first.span().byte_range().start..last.span().byte_range().end]
    }

    /// Replaces each option of a predicate that is ours to decide, and leaves the rest as written.
    pub(super) fn decide_options(&mut self, predicate: TokenStream, context: Context) {
        for operand in Tokens::new(predicate).split_commas() {
            match operand {
                [TokenTree::Ident(name), TokenTree::Group(operands)]
                    if is_listed("all any not cfg cfg_attr", &name.to_string()) =>
                {
                    self.decide_options(operands.stream(), context);
                }
                [TokenTree::Ident(name), _, TokenTree::Punct(dollar), ..]
                    if name == "feature" && dollar.as_char() == '$' =>
                {
                    self.refuse(
                        name.span().byte_range().start,
                        "a macro's argument names this feature; pass the whole `feature = \"…\"`"
                            .into(),
                    );
                }
                _ => self.decide_option(operand, context),
            }
        }
    }

    /// The same for the predicate before each `=>` of a `cfg_select!`.
    pub(super) fn decide_arms(&mut self, arms: TokenStream, context: Context) {
        let tokens = Tokens::new(arms);
        let mut start = 0;
        for at in 0..tokens.0.len() {
            if tokens.is_punct(at, ',') || tokens.delimited(at, Delimiter::Brace).is_some() {
                start = at + 1;
            } else if tokens.is_punct(at, '=') && tokens.is_punct(at + 1, '>') {
                self.decide_options(tokens.0[start..at].iter().cloned().collect(), context);
            }
        }
    }

    pub(super) fn decide_option(&mut self, option: &[TokenTree], context: Context) {
        if let Some(value) =
            self.rewriter.plan.crates[self.krate(context.caller)].config.decide_option(option)
        {
            let range = option[0].span().byte_range().start
                ..option[option.len() - 1].span().byte_range().end;
            self.replace(range, if value { "all()" } else { "any()" }.into());
        }
    }
}

fn has_decided_option(predicate: TokenStream, config: &Config) -> bool {
    Tokens::new(predicate).split_commas().any(|operand| match operand {
        [_, TokenTree::Group(operands)] => has_decided_option(operands.stream(), config),
        _ => config.decide_option(operand).is_some(),
    })
}

/// Whether the attribute at `at` is on an `extern crate` item.
fn is_before_extern_crate(tokens: &Tokens, at: usize) -> bool {
    let mut keywords =
        (at..tokens.0.len()).filter(|&at| tokens.ident(at).is_some_and(|word| word != "pub"));
    keywords
        .next()
        .is_some_and(|first| tokens.is_word(first, "extern") && tokens.is_word(first + 1, "crate"))
}
