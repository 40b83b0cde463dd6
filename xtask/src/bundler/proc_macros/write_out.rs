//! Expands a `macro_rules!` call by one step, to bring a procedural macro inside it into the open.
//!
//! Text lacks two things that rustc's tokens have. The macro's own names are marked, for
//! [`super::hygiene`]. The invisible group around a `$fragment` becomes brackets where it needs
//! them, and where its loss could still show, the call is refused.

use anyhow::{Context, Result, bail};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;

use super::HYGIENIC;
use super::lookup::{Lookup, Target, path_at};
use super::passed::fingerprint;
use crate::bundler::index::Macro;
use crate::bundler::syntax::{Tokens, any_token, crate_marker, is_keyword, std_names};
use crate::bundler::table::NodeId;

/// What the macro `node` makes of `arguments`, the brackets of a written call.
pub fn write_out(lookup: Lookup, node: NodeId, arguments: &Group) -> Result<TokenStream> {
    let index = lookup.resolver.index;
    let definition = index.as_macro(node).context("it is no `macro_rules!`")?;
    let expansion = definition
        .rules
        .expand(&arguments.stream())
        .context("cannot tell which of its rules fits")?;
    let inner_macros = definition.has_local_inner_macros.then(|| crate_marker(index.krate(node)));
    let writer = Writer { lookup, call: arguments.span(), inner_macros };
    let has_attribute = any_token(expansion.clone(), &|tokens, at| {
        tokens.is_punct(at, '#')
            && tokens.0.get(at..at + 2).is_some_and(|attribute| {
                lookup.reached_by(&Target::Other, &attribute.iter().cloned().collect()).is_some()
            })
    });
    writer.level(expansion, has_attribute)
}

struct Writer<'a> {
    lookup: Lookup<'a>,
    call: Span,
    /// With `local_inner_macros`, the `$crate` that a bare macro name implies.
    inner_macros: Option<String>,
}

impl Writer<'_> {
    /// `is_input`: a procedural macro may get these tokens.
    fn level(&self, stream: TokenStream, is_input: bool) -> Result<TokenStream> {
        let tokens = Tokens::new(stream);
        let mut written = TokenStream::new();
        let mut callee = None;
        for (at, token) in tokens.0.iter().enumerate() {
            let called = path_at(&tokens, at);
            if !tokens.follows_colons(at)
                && called.end > at
                && tokens.is_punct(called.end, '!')
                && let Some(arguments) = tokens.group(called.end + 1)
            {
                let mut path = called.path;
                if let Some(krate) = self.inner_macros.as_ref().filter(|_| self.is_own(token))
                    && path.as_name().is_some()
                {
                    path.segments.insert(0, krate.as_str().into());
                    let krate = Ident::new(krate, Span::call_site());
                    written.extend(quote!(#krate::));
                }
                if path.segments.last().is_some_and(|name| &**name == "stringify") {
                    check_stringify(arguments.stream())?;
                }
                callee = Some(self.lookup.target_by_name(&path));
            }
            let TokenTree::Group(group) = token else {
                if !matches!(token, TokenTree::Punct(_)) && self.is_own(token) {
                    written.extend([TokenTree::from(Ident::new(HYGIENIC, Span::call_site()))]);
                }
                written.extend([token.clone()]);
                continue;
            };
            let callee = callee.take_if(|_| tokens.follows_punct(at, '!'));
            if let Some(Target::Rules(nodes)) = &callee {
                let mut definitions =
                    nodes.iter().filter_map(|&n| self.lookup.resolver.index.as_macro(n));
                definitions.try_for_each(|inner| check_handover(inner, group.stream()))?;
            }
            let is_procedural = matches!(callee, Some(Target::Procedural(_)));
            let inside = self.level(group.stream(), is_input || is_procedural)?;
            if is_input && needs_parentheses(&tokens, at) {
                // rustc drops or keeps the group, according to what the procedural macro touches.
                bail!("`{group}` may lose its grouping in a procedural macro; put it in brackets");
            }
            written.extend(made_visible(&tokens, at, inside));
        }
        Ok(written)
    }

    /// Whether `token` is from the macro's body, and not from the call.
    fn is_own(&self, token: &TokenTree) -> bool {
        token.span().join(self.call).is_none_or(|both| both.byte_range() != self.call.byte_range())
    }
}

/// The group at `at` as visible tokens, with `inside` as its content.
fn made_visible(tokens: &Tokens, at: usize, inside: TokenStream) -> TokenStream {
    let Some(group) = tokens.group(at) else { return inside };
    let is_path = || syn::parse::Parser::parse2(syn::Path::parse_mod_style, group.stream()).is_ok();
    match group.delimiter() {
        Delimiter::None if needs_parentheses(tokens, at) => quote!((#inside)),
        // `$type::new()`
        Delimiter::None if tokens.is_colons(at + 1) && !is_path() && is_type(group) => {
            quote!(<#inside>)
        }
        Delimiter::None => inside,
        delimiter => TokenTree::from(Group::new(delimiter, inside)).into(),
    }
}

fn is_type(group: &Group) -> bool {
    syn::parse2::<syn::Type>(group.stream()).is_ok()
}

/// Whether the token at `at` is an invisible group that its neighbours could tear apart.
fn needs_parentheses(tokens: &Tokens, at: usize) -> bool {
    let Some(group) = tokens.delimited(at, Delimiter::None) else { return false };
    let Ok(mut inside) = syn::parse2::<syn::Expr>(group.stream()) else { return false };
    while let syn::Expr::Group(inner) = inside {
        inside = *inner.expr;
    }
    let is_sign = |at, signs: &str| signs.chars().any(|sign| tokens.is_punct(at, sign));
    let is_called = tokens.delimited(at + 1, Delimiter::Parenthesis).is_some();
    let has_suffix = is_called
        || is_sign(at + 1, "?")
        || is_sign(at + 1, ".") && !is_sign(at + 2, ".")
        || tokens.delimited(at + 1, Delimiter::Bracket).is_some();
    let is_arrow = |at| is_sign(at, "=") && is_sign(at + 1, ">");
    let is_operator_before = at > 0
        && (is_sign(at - 1, "+-*/%^!&|<.")
            || is_sign(at - 1, ">") && !(at > 1 && is_arrow(at - 2))
            || is_sign(at - 1, "=") && at > 1 && is_sign(at - 2, "=!<>.")
            || at > 1 && tokens.is_word(at - 1, "mut") && is_sign(at - 2, "&"));
    let is_operator_after =
        is_sign(at + 1, "+-*/%^!&|<>.=") && !is_arrow(at + 1) || tokens.is_word(at + 1, "as");
    match inside {
        // A prefix binds tighter than any operator, and `&str` may be a type.
        syn::Expr::Unary(_) | syn::Expr::Reference(_) => has_suffix,
        syn::Expr::Field(_) => is_called,
        syn::Expr::Struct(_) => tokens.delimited(at + 1, Delimiter::Brace).is_some(),
        syn::Expr::Block(_) | syn::Expr::If(_) | syn::Expr::Match(_) | syn::Expr::Unsafe(_) => {
            let is_followed = has_suffix || is_operator_after;
            let starts_statement =
                at == 0 || is_sign(at - 1, ";") || tokens.group(at - 1).is_some();
            let is_keyword_before =
                at > 0 && tokens.ident(at - 1).is_some_and(|w| is_keyword(&w.to_string()));
            is_followed && starts_statement && !is_keyword_before
        }
        other => !is_atom(&other) && (has_suffix || is_operator_before || is_operator_after),
    }
}

/// Whether `expression` stays whole next to any operator.
pub fn is_atom(expression: &syn::Expr) -> bool {
    use syn::Expr::{Array, Call, Index, Lit, Macro, MethodCall, Paren, Path, Repeat, Try, Tuple};
    matches!(
        expression,
        Array(_)
            | Call(_)
            | Index(_)
            | Lit(_)
            | Macro(_)
            | MethodCall(_)
            | Paren(_)
            | Path(_)
            | Repeat(_)
            | Try(_)
            | Tuple(_)
    )
}

/// rustc spaces the result by where each token came from, which text does not tell.
fn check_stringify(arguments: TokenStream) -> Result<()> {
    let tokens = Tokens::new(without_groups(arguments));
    // paste's `[<a b>]` will be one name by then.
    let is_pasted =
        tokens.group(0).is_some_and(|group| Tokens::new(group.stream()).is_punct(0, '<'));
    if tokens.0.len() > 1 || tokens.group(0).is_some() && !is_pasted {
        bail!("its `stringify!` could space the text differently; write the string");
    }
    Ok(())
}

/// Fails if `inner`, a macro that the expansion calls, could tell that `arguments` are now text.
fn check_handover(inner: &Macro, arguments: TokenStream) -> Result<()> {
    let visible = without_groups(arguments.clone());
    if fingerprint(visible.clone()) == fingerprint(arguments.clone()) {
        return Ok(());
    }
    let expand = |arguments| inner.rules.expand(arguments).map(without_groups).map(fingerprint);
    let prints = inner.rules.words().names.iter().any(|word| &**word == "stringify");
    let has_long_fragment = any_token(arguments.clone(), &|tokens, at| {
        tokens.delimited(at, Delimiter::None).is_some_and(|g| g.stream().into_iter().count() > 1)
    });
    // A `$($rest:tt)*` hands the fragment on, to rules that we have not compared.
    let hands_on = inner.rules.expand(&visible).is_some_and(|after| {
        let before = inner.rules.expand(&arguments).unwrap_or_default();
        fingerprint(calls_in(before)) != fingerprint(calls_in(after))
    });
    if expand(&arguments) != expand(&visible) || prints && has_long_fragment || hands_on {
        bail!("`{}!` could read its arguments differently once they are text", inner.name);
    }
    Ok(())
}

/// The arguments of every call in `stream` of a macro that is not std's.
fn calls_in(stream: TokenStream) -> TokenStream {
    let tokens = Tokens::new(stream);
    let of_token = |at| match (tokens.macro_arguments(at), tokens.group(at)) {
        (Some(arguments), _)
            if tokens.ident(at).is_some_and(|n| !std_names::is_macro(&n.to_string())) =>
        {
            arguments.stream()
        }
        (_, Some(group)) => calls_in(group.stream()),
        _ => TokenStream::new(),
    };
    (0..tokens.0.len()).flat_map(of_token).collect()
}

/// `stream` without its invisible groups.
fn without_groups(stream: TokenStream) -> TokenStream {
    let tokens = Tokens::new(stream);
    let of_token = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => made_visible(&tokens, at, without_groups(group.stream())),
        other => other.clone().into(),
    };
    tokens.0.iter().enumerate().flat_map(of_token).collect()
}
