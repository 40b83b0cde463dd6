//! A macro's own variables and labels are apart from its caller's, even where the names are the
//! same. Text cannot say that, so the macro's are renamed wherever the two would meet.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Result, bail};
use proc_macro2::{TokenStream, TokenTree};
use rustc_hash::FxHashSet;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::Caller;
use super::flat::Flat;
use super::position::Position;
use super::text::{Change, Text};
use crate::bundler::syntax::words::{Words, format_names};
use crate::bundler::syntax::{Name, Tokens, is_keyword, name_of, std_names, string_value};

/// The code of `flat`, which parses as `syntax`, with no variable that two authors share.
pub fn separate_variables(flat: &Flat, syntax: &syn::File, caller: &Caller) -> Result<String> {
    if flat.hygienic.is_empty() {
        return Ok(flat.code.clone());
    }
    let tokens: TokenStream = flat.code.parse().unwrap_or_default();
    let mut patterns = Patterns::default();
    patterns.visit_file(syntax);
    let mut scan = Scan { flat, patterns: &patterns, found: Vec::new() };
    scan.level(tokens.clone(), false);
    let (own, callers): (Vec<_>, Vec<_>) = scan.found.iter().partition(|seen| seen.is_own);

    let mut taken = Words::of(tokens).names;
    taken.extend(caller.variables.iter().cloned());
    let leaked = leaked_names(syntax, caller.position);
    let mut renames = Vec::new();
    for name in own.iter().map(|seen| &seen.name).collect::<BTreeSet<_>>() {
        let own: Vec<_> = own.iter().filter(|seen| seen.name == *name).collect();
        let callers: Vec<_> = callers.iter().filter(|seen| seen.name == *name).collect();
        if own.iter().any(|seen| seen.usage == VariableUse::Binding) {
            if !callers.is_empty() || leaked.contains(name) {
                let mut numbered = (1..).map(|number| Name::from(format!("{name}_{number}")));
                let new = numbered.find(|new| taken.insert(new.clone())).unwrap_or_default();
                renames.extend(own.iter().map(|seen| Rename { seen, new: new.clone() }));
            }
            continue;
        }
        let is_hidden = caller.variables.contains(name)
            || callers.iter().any(|seen| seen.usage == VariableUse::Binding);
        let may_hide =
            !callers.is_empty() && own.iter().any(|seen| seen.usage == VariableUse::Unknown);
        if is_hidden || may_hide {
            bail!("its `{name}` and yours would be one name in a bundle; rename either of them");
        }
    }
    Ok(Text::made(&flat.code, 0).changed(changes(&flat.code, &patterns, renames)).code)
}

/// One occurrence of a name that may be a variable or a label.
struct Seen {
    name: Name,
    /// The token: the name itself, or a format string that captures it.
    range: Range<usize>,
    is_own: bool,
    usage: VariableUse,
}

#[derive(Clone, Copy, PartialEq)]
enum VariableUse {
    Binding,
    Use,
    /// It is an argument of another macro, which may do either with it.
    Unknown,
}

struct Rename<'a> {
    seen: &'a Seen,
    new: Name,
}

/// What only the syntax tree tells about names, by where they start.
#[derive(Default)]
struct Patterns {
    bindings: FxHashSet<usize>,
    /// Fields written as `x` for `x: x`, with where each starts, as in `ref mut x`.
    shorthands: Vec<Range<usize>>,
    names: FxHashSet<Name>,
}

impl Visit<'_> for Patterns {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.bindings.insert(pattern.ident.span().byte_range().start);
        self.names.insert(name_of(&pattern.ident));
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let is_std = call
            .path
            .segments
            .last()
            .is_some_and(|last| std_names::takes_expressions(&name_of(&last.ident)));
        let arguments =
            call.parse_body_with(Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated);
        arguments.iter().flatten().filter(|_| is_std).for_each(|value| self.visit_expr(value));
    }

    fn visit_label(&mut self, label: &syn::Label) {
        self.bindings.insert(label.name.ident.span().byte_range().start);
    }

    fn visit_field_pat(&mut self, field: &syn::FieldPat) {
        let range = field.pat.span().byte_range();
        self.shorthands.extend(field.colon_token.is_none().then_some(range));
        visit::visit_field_pat(self, field);
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        let range = field.expr.span().byte_range();
        self.shorthands.extend(field.colon_token.is_none().then_some(range));
        visit::visit_field_value(self, field);
    }
}

/// The variables that the statements after the call would see.
fn leaked_names(syntax: &syn::File, position: Position) -> FxHashSet<Name> {
    let mut patterns = Patterns::default();
    if let (Position::Statements { is_value: false }, [syn::Item::Fn(frame)]) =
        (position, &syntax.items[..])
    {
        for statement in &frame.block.stmts {
            if let syn::Stmt::Local(local) = statement {
                patterns.visit_pat(&local.pat);
            }
        }
    }
    patterns.names
}

struct Scan<'a> {
    flat: &'a Flat,
    patterns: &'a Patterns,
    found: Vec<Seen>,
}

impl Scan<'_> {
    fn level(&mut self, stream: TokenStream, in_macro: bool) {
        let tokens = Tokens::new(stream);
        for (at, token) in tokens.0.iter().enumerate() {
            let range = token.span().byte_range();
            let is_own = self.flat.hygienic.contains(&range.start);
            match token {
                TokenTree::Group(group) => {
                    let called =
                        at.checked_sub(2).filter(|&at| tokens.macro_arguments(at).is_some());
                    match called.and_then(|at| tokens.ident(at)).map(name_of) {
                        Some(name) if std_names::takes_text(&name) => {}
                        Some(name) if !std_names::is_macro(&name) => {
                            self.level(group.stream(), true)
                        }
                        _ => self.level(group.stream(), in_macro),
                    }
                }
                TokenTree::Ident(ident) => {
                    let usage = match self.patterns.bindings.contains(&range.start) {
                        true => Some(VariableUse::Binding),
                        false => usage_by_neighbours(&tokens, at, in_macro),
                    };
                    let name = name_of(ident);
                    let is_variable = !name.starts_with(char::is_uppercase)
                        && &*name != "_"
                        && !is_keyword(&ident.to_string());
                    let usage = usage.filter(|_| is_variable);
                    self.found.extend(usage.map(|usage| Seen { name, range, is_own, usage }));
                }
                _ => {
                    let names = string_value(token).map_or(Vec::new(), |text| format_names(&text));
                    let seen =
                        |name| Seen { name, range: range.clone(), is_own, usage: VariableUse::Use };
                    self.found.extend(names.into_iter().map(seen));
                }
            }
        }
    }
}

/// What the name at `at` is, or `None` if it is no variable. syn does not read a macro's
/// arguments, so there the neighbouring tokens are all that there is to go by.
fn usage_by_neighbours(tokens: &Tokens, at: usize, in_macro: bool) -> Option<VariableUse> {
    let follows = |back: usize, word| at >= back && tokens.is_word(at - back, word);
    let opens_closure = tokens.follows_punct(at, '|')
        && (at == 1 || follows(2, "move") || tokens.follows_punct(at - 1, ','));
    if follows(1, "let") || follows(1, "mut") && follows(2, "let") || opens_closure {
        return Some(VariableUse::Binding);
    }
    if follows(1, "for") && tokens.is_word(at + 1, "in") {
        return Some(VariableUse::Binding);
    }
    let is_member = tokens.follows_punct(at, '.') && !tokens.follows_punct(at - 1, '.');
    let is_in_path = tokens.follows_colons(at) || tokens.is_colons(at + 1);
    let is_field = tokens.is_punct(at + 1, ':') && !in_macro;
    let is_declared = follows(1, "fn") || follows(1, "mod") || tokens.follows_punct(at, '$');
    let is_primitive = tokens.ident(at).is_some_and(|name| is_primitive(&name_of(name)));
    if is_member || is_in_path || is_field || is_declared || tokens.macro_arguments(at).is_some() {
        return None;
    }
    let is_called = tokens.group(at + 1).is_some();
    Some(if in_macro && !is_called && !is_primitive {
        VariableUse::Unknown
    } else {
        VariableUse::Use
    })
}

fn is_primitive(name: &str) -> bool {
    let is_number = name
        .strip_prefix(['i', 'u', 'f'])
        .is_some_and(|width| matches!(width, "8" | "16" | "32" | "64" | "128" | "size"));
    is_number || matches!(name, "bool" | "char" | "str")
}

fn changes(code: &str, patterns: &Patterns, mut renames: Vec<Rename>) -> Vec<Change> {
    renames.sort_by_key(|rename| rename.seen.range.start);
    let of_token = |renames: &[Rename]| {
        let Rename { seen, new } = &renames[0];
        let (range, old) = (seen.range.clone(), &code[seen.range.clone()]);
        let (range, text) = match patterns.shorthands.iter().find(|field| field.end == range.end) {
            Some(field) => {
                (field.clone(), format!("{old}: {}{new}", &code[field.start..range.start]))
            }
            None if old.ends_with(['"', '#']) => {
                (range, renames.iter().fold(old.into(), recapture))
            }
            None => (range, new.to_string()),
        };
        Change { range, text: Text::made(&text, 0) }
    };
    renames.chunk_by(|a, b| a.seen.range == b.seen.range).map(of_token).collect()
}

/// A format string that captures the new name in place of the old.
fn recapture(mut literal: String, Rename { seen, new }: &Rename) -> String {
    let starts: Vec<_> = literal.match_indices(&*seen.name).map(|(start, _)| start).collect();
    let captures = |text: &str| format_names(text).iter().filter(|name| *name == new).count();
    for start in starts.into_iter().rev() {
        let mut renamed = literal.clone();
        renamed.replace_range(start..start + seen.name.len(), new);
        if captures(&renamed) > captures(&literal) {
            literal = renamed;
        }
    }
    literal
}
