//! Edits that are made on tokens, so that they reach into macros and never into strings or
//! comments: `crate`, `$crate`, `::dependency` and `pub(crate)`.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use rustc_hash::FxHashMap;

use super::Rewriter;
use crate::bundler::index::{Kind, Macro, Namespace, Path};
use crate::bundler::source::{Action, Edit};
use crate::bundler::syntax::{Tokens, any_token, marked_crate, name_of, std_names};
use crate::bundler::table::{CrateId, FileId, NodeId, ScopeId};

/// One pass over one file.
pub(super) struct Scan<'a> {
    pub rewriter: &'a Rewriter<'a>,
    pub facts: &'a Facts,
    pub file: FileId,
    pub edits: Vec<Edit>,
}

pub(super) struct Facts {
    /// The `macro_rules!` items, by the file and offset of their names.
    definitions: FxHashMap<(FileId, usize), NodeId>,
    /// The `mod name { … }` items, by the file and offset where they end.
    inline_modules: FxHashMap<(FileId, usize), ScopeId>,
    /// `pub use` must become `pub(crate) use`.
    narrows_reexports: bool,
    /// Some macro takes a `cfg` predicate as an argument.
    pub has_open_cfg: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    /// The file that these tokens are expanded in. In a macro's body, a bare `crate`, `cfg` and
    /// `env!` are about the crate that calls it.
    pub caller: FileId,
    pub inside: Inside<'a>,
    pub is_top_level: bool,
    pub keeps_visibility: bool,
    /// The module that the tokens are written in.
    pub module: ScopeId,
    /// They are in a module among a macro's tokens, where no import can be added.
    pub is_in_made_module: bool,
    /// They are passed to a macro, which may read the doc comments among them.
    pub is_macro_input: bool,
    /// They are part of a message for standard error, which no judge reads.
    pub is_in_message: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Inside<'a> {
    Code,
    Arguments,
    Definition(&'a Macro),
}

impl Rewriter<'_> {
    pub(super) fn rewrite_tokens(&mut self) {
        let macros = self
            .index
            .nodes
            .iter()
            .filter(|(_, node)| node.range.is_some())
            .filter_map(|(id, node)| Some((id, node, self.index.as_macro(id)?)));
        let takes_predicate = |tokens: &Tokens, at| {
            (tokens.is_word(at, "cfg") || tokens.is_word(at, "cfg_attr"))
                && (tokens.group(at + 1).or(tokens.group(at + 2))).is_some_and(|list| {
                    any_token(list.stream(), &|list, at| list.is_punct(at, '$'))
                })
        };
        let facts = Facts {
            definitions: macros
                .map(|(id, node, definition)| ((node.file, definition.name_range.start), id))
                .collect(),
            inline_modules: (self.index.nodes.values())
                .filter_map(|node| match (&node.kind, &node.range) {
                    (Kind::Module(module), Some(range)) => Some(((node.file, range.end), *module)),
                    _ => None,
                })
                .collect(),
            narrows_reexports: self.has_too_public_reexport(),
            has_open_cfg: (self.usage.callers.keys().filter_map(|&node| self.index.as_macro(node)))
                .any(|definition| {
                    definition.rules.bodies().any(|body| any_token(body, &takes_predicate))
                }),
        };
        for file in self.live_files() {
            let mut scan = Scan { rewriter: self, facts: &facts, file, edits: Vec::new() };
            let context = Context {
                caller: file,
                inside: Inside::Code,
                is_top_level: true,
                keeps_visibility: false,
                is_in_made_module: false,
                is_macro_input: false,
                is_in_message: false,
                module: self.index.scopes[self.index.file_scopes[&file]].module,
            };
            scan.level(self.sources[file].tokens.clone(), context);
            let edits = scan.edits;
            self.edits.extend(edits.into_iter().map(|edit| (file, edit)));
        }
    }
}

impl<'a> Scan<'a> {
    pub fn level(&mut self, stream: TokenStream, context: Context<'a>) {
        let tokens = Tokens::new(stream);
        let inner = Context { is_top_level: false, ..context };
        let mut at = 0;
        while let Some(token) = tokens.0.get(at) {
            at += match token {
                TokenTree::Group(group) => {
                    let is_module = at >= 2 && tokens.is_word(at - 2, "mod");
                    let end = is_module.then(|| (self.file, group.span().byte_range().end));
                    let module = end.and_then(|end| self.facts.inline_modules.get(&end)).copied();
                    let is_made = module.is_none()
                        && (is_module
                            || at >= 3
                                && tokens.is_word(at - 3, "mod")
                                && tokens.is_punct(at - 2, '$'));
                    // In a macro's body: `$callback!(…)`, or the rules of a macro that it defines.
                    let follows_bang = !matches!(context.inside, Inside::Code)
                        && (0..3).any(|back| tokens.follows_punct(at.saturating_sub(back), '!'));
                    self.level(
                        group.stream(),
                        Context {
                            is_in_message: context.is_in_message
                                || at > 0 && tokens.is_word(at - 1, "expect"),
                            is_macro_input: context.is_macro_input || follows_bang,
                            module: module.unwrap_or(context.module),
                            is_in_made_module: context.is_in_made_module || is_made,
                            ..inner
                        },
                    );
                    1
                }
                TokenTree::Punct(punct) if punct.as_char() == '#' => {
                    self.attribute(&tokens, at, context)
                }
                TokenTree::Ident(word) => self.word(word, &tokens, at, inner),
                _ => 1,
            };
        }
    }

    /// Handles the identifier at `at`, and returns how many tokens that took.
    fn word(&mut self, word: &Ident, tokens: &Tokens, at: usize, context: Context<'a>) -> usize {
        let name = word.to_string();
        let is_metavariable = tokens.follows_punct(at, '$');
        match name.as_str() {
            "crate" if at > 0 && tokens.is_word(at - 1, "extern") => {}
            "crate" => self.append_module(
                word,
                self.krate(if is_metavariable { self.file } else { context.caller }),
            ),
            _ if is_metavariable => {}
            // Among a macro's tokens, `cfg(…)` may be on its way into an attribute.
            "cfg" | "cfg_attr"
                if !matches!(context.inside, Inside::Code) && tokens.group(at + 1).is_some() =>
            {
                tokens
                    .group(at + 1)
                    .into_iter()
                    .for_each(|list| self.decide_options(list.stream(), context));
                return 2;
            }
            "pub" => return self.visibility(word, tokens, at, context),
            "macro_rules"
                if matches!(context.inside, Inside::Code) && tokens.is_punct(at + 1, '!') =>
            {
                if let (Some(name), Some(rules)) = (tokens.ident(at + 2), tokens.group(at + 3)) {
                    self.definition(name, rules, context);
                    return 4;
                }
            }
            _ => {
                if let Some(arguments) = tokens.macro_arguments(at) {
                    self.call(&name, tokens, at, arguments, context);
                    return 3;
                }
                self.path_head(word, &name, tokens, at, context);
                self.self_description(&name, tokens, at, context);
                self.unbundleable(&name, tokens, at, context);
            }
        }
        1
    }

    fn append_module(&mut self, word: &Ident, krate: CrateId) {
        if krate != self.rewriter.plan.binary {
            self.replace(word.span().byte_range(), self.rewriter.path_of(krate));
        }
    }

    fn path_head(
        &mut self,
        word: &Ident,
        name: &str,
        tokens: &Tokens,
        at: usize,
        context: Context,
    ) {
        let rewriter = self.rewriter;
        if let Some(krate) = marked_crate(name) {
            self.replace(word.span().byte_range(), rewriter.path_of(krate));
        } else if tokens.is_relative_head(at)
            && let Some(path) = self.full_path(name, context)
        {
            self.replace(word.span().byte_range(), path);
        } else if tokens.is_global_head(at)
            && let Some(meaning) =
                rewriter.index.global_crate(&name_of(word), self.krate(self.file))
            && meaning.item().is_none_or(|root| rewriter.usage.is_live(root))
            && let Some(path) = rewriter.path_to(name, &meaning)
        {
            // In `as::name` the colons are all that parts two words.
            let range = tokens.0[at - 2].span().byte_range().start..word.span().byte_range().end;
            let touches_word =
                rewriter.sources[self.file].text[..range.start].ends_with(char::is_alphanumeric);
            self.replace(range, if touches_word { format!(" {path}") } else { path });
        }
    }

    /// The path to write for the dependency `name`, where no import can stand in for it.
    fn full_path(&self, name: &str, context: Context) -> Option<String> {
        let rewriter = self.rewriter;
        if !context.is_in_made_module {
            return rewriter.spelled_out.get(&context.module)?.get(name).cloned();
        }
        let scope = rewriter.index.file_scopes[&context.caller];
        let found = rewriter.resolver.resolve(&Path::single(name.into()), Namespace::Type, scope);
        let dependency =
            rewriter.index.crates[self.krate(context.caller)].extern_prelude.get(name)?;
        let is_used = dependency.item().is_none_or(|root| rewriter.usage.is_live(root));
        rewriter
            .path_to(name, dependency)
            .filter(|_| is_used && found.meanings.contains(dependency))
    }

    /// `pub(crate)` must not grow to the whole bundle: it would show to the solver's globs, and
    /// hide the methods that the solver means.
    fn visibility(&mut self, word: &Ident, tokens: &Tokens, at: usize, context: Context) -> usize {
        let is_reexport = tokens.is_word(at + 1, "use")
            || tokens.is_word(at + 1, "extern") && tokens.is_word(at + 2, "crate");
        if is_reexport && self.facts.narrows_reexports {
            self.replace(word.span().byte_range(), "pub(crate)".into());
        }
        let Some(scope) = tokens.delimited(at + 1, Delimiter::Parenthesis) else { return 1 };
        let inner = Tokens::new(scope.stream());
        if inner.0.len() != 1 || !inner.is_word(0, "crate") {
            return 1;
        }
        let krate = self.krate(context.caller);
        if krate != self.rewriter.plan.binary && !context.keeps_visibility {
            let restriction = match (
                context.inside,
                self.rewriter.index.modules_around(context.module).count() - 1,
            ) {
                (Inside::Code, 0) => "(self)".into(),
                (Inside::Code, 1) => "(super)".into(),
                _ => format!("(in {})", self.rewriter.path_of(krate)),
            };
            self.replace(scope.span().byte_range(), restriction);
        }
        2
    }

    /// Edits a macro's rules as its callers need them, which they must agree on.
    fn definition(&mut self, name: &Ident, rules: &Group, context: Context<'a>) {
        let (rewriter, offset) = (self.rewriter, name.span().byte_range().start);
        let Some(&node) = self
            .facts
            .definitions
            .get(&(self.file, offset))
            .filter(|&&node| rewriter.usage.is_live(node))
        else {
            return;
        };
        let Some(definition) = rewriter.index.as_macro(node) else { return };
        let edits_for = |caller, keeps_visibility| {
            let mut scan = Scan { edits: Vec::new(), ..*self };
            scan.level(
                rules.stream(),
                Context {
                    caller,
                    inside: Inside::Definition(definition),
                    keeps_visibility,
                    ..context
                },
            );
            scan.edits
        };
        let Some(callers) = rewriter.usage.callers.get(&node) else {
            let unused = edits_for(self.file, false).into_iter();
            return self
                .edits
                .extend(unused.filter(|edit| !matches!(edit.action, Action::Refuse(_))));
        };
        let agreed = [false, true].into_iter().find_map(|keeps_visibility| {
            let mut each = callers.iter().map(|&caller| edits_for(caller, keeps_visibility));
            each.next().filter(|first| each.all(|other| other == *first))
        });
        match agreed {
            Some(edits) => self.edits.extend(edits),
            None => self.refuse(offset, format!(
                "`{name}!` means something else to each crate that calls it (through `crate`, a feature, `env!` or a file name), \
                 and a bundle has one copy; write `$crate`, or move that part into a function"
            )),
        }
    }

    fn call(
        &mut self,
        name: &str,
        tokens: &Tokens,
        at: usize,
        arguments: &Group,
        context: Context<'a>,
    ) {
        if name == "stringify" || self.builtin(name, tokens, at, arguments, context) {
            return;
        }
        if let Inside::Definition(definition) = context.inside
            && definition.has_local_inner_macros
            && !tokens.follows_colons(at)
            // Not the `ident` of a matcher's `$name:ident !(…)`.
            && !(name == "ident" && tokens.follows_punct(at, ':'))
            && self.krate(self.file) != self.rewriter.plan.binary
        {
            let path = format!("${}::{name}", self.rewriter.path_of(self.krate(self.file)));
            self.replace(tokens.0[at].span().byte_range(), path);
        }
        if name == "cfg_select" {
            self.decide_arms(arguments.stream(), context);
        }
        self.keep_panic_message(name, arguments);
        let before = self.edits.len();
        let inside =
            if matches!(context.inside, Inside::Code) { Inside::Arguments } else { context.inside };
        let makes_module = |&node: &NodeId| {
            let definition =
                self.rewriter.index.as_macro(node).filter(|_| self.rewriter.usage.is_live(node));
            definition.is_some_and(|found| found.rules.words().names.contains("mod"))
        };
        let is_in_made_module = context.is_in_made_module
            || self.rewriter.index.macros_named(name).iter().any(makes_module);
        let is_macro_input = context.is_macro_input || name != "thread_local";
        let is_in_message = context.is_in_message || std_names::writes_to_stderr(name);
        let inner = Context { inside, is_in_made_module, is_macro_input, is_in_message, ..context };
        self.level(arguments.stream(), inner);
        if self.edits.len() > before && !std_names::is_macro(name) {
            self.protect_printed_paths(name, arguments, before);
        }
    }

    /// A macro that prints its argument must not print our edit of it.
    fn protect_printed_paths(&mut self, name: &str, arguments: &Group, first_edit: usize) {
        let index = self.rewriter.index;
        let printers = index
            .macros_named(name)
            .iter()
            .filter(|&&node| self.rewriter.usage.is_live(node))
            .filter_map(|&node| index.as_macro(node));
        let expansion = printers
            .filter(|m| m.rules.words().names.contains("stringify"))
            .find_map(|m| m.rules.expand(&arguments.stream()));
        let Some(expansion) = expansion else { return };
        let is_crate =
            |tokens: &Tokens, at| tokens.is_word(at, "crate") && tokens.is_colons(at + 1);
        let (printed, code) = split_printed(expansion);
        match (any_token(printed, &is_crate), any_token(code, &is_crate)) {
            (true, false) => self.edits.truncate(first_edit),
            (true, true) if !self.rewriter.plan.crates[self.krate(self.file)].is_foreign => self.refuse(
                arguments.span().byte_range().start,
                format!("`{name}!` prints the text of a `crate::` path, which a bundle has to change; import the name with `use` and pass that"),
            ),
            _ => {}
        }
    }

    pub fn krate(&self, file: FileId) -> CrateId {
        self.rewriter.sources[file].krate
    }

    pub fn replace(&mut self, range: Range<usize>, text: String) {
        self.edits.push(Edit { range, action: Action::Replace(text) });
    }

    pub fn refuse(&mut self, offset: usize, message: String) {
        self.edits.push(Edit { range: offset..offset, action: Action::Refuse(message) });
    }
}

/// The tokens inside `stringify!`, and all the others.
fn split_printed(stream: TokenStream) -> (TokenStream, TokenStream) {
    let tokens = Tokens::new(stream);
    let (mut printed, mut code) = (TokenStream::new(), TokenStream::new());
    for (at, token) in tokens.0.iter().enumerate() {
        match token {
            TokenTree::Group(group) if at >= 2 && tokens.is_word(at - 2, "stringify") => {
                printed.extend(group.stream())
            }
            TokenTree::Group(group) => {
                let inner = split_printed(group.stream());
                printed.extend(inner.0);
                code.extend(inner.1);
            }
            _ => code.extend([token.clone()]),
        }
    }
    (printed, code)
}
