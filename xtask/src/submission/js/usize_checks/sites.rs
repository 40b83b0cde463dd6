//! Finds the operations that may be on a `usize`, and wraps each in a check.
//!
//! `a * b` becomes `binary::<'*', _, _, _>(a, b, |l, r| l * r)`. The closure keeps the original
//! operation, so that types are inferred as before and other types than integers work unchanged.

use std::ops::Range;

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Token};

use super::macros::{self, ExpressionMacros, METAVARIABLE};
use super::{CRATE_NAME, Edit};
use crate::bundler::syntax::words::format_names;
use crate::bundler::syntax::{Tokens, any_token, is_listed, spelled};

/// The types that hold the same values whether a cast starts from 32 bits or from 64.
const NARROW_TYPES: &str = "u8 u16 u32 i8 i16 i32 char bool";

/// The functions of std that turn text or other integers into a result which may be a `usize`.
const COMPUTING: &str = "parse from_str from_str_radix sum product next_power_of_two";

#[derive(Default)]
pub struct Finder {
    edits: Vec<Edit>,
    expression_macros: ExpressionMacros,
    /// The code runs at compile time, or may, and so can only call a `const fn`.
    is_constant: bool,
    /// The current module asks how wide `usize` is, and so expects 32 bits where it counts them.
    knows_width: bool,
}

/// One part of the text that replaces a checked expression.
enum Part<'a> {
    Insert(String),
    Replace(Range<usize>, String),
    /// A subexpression, which stays where it is and gets checks of its own.
    Keep(&'a Expr),
}

use Part::{Insert, Keep, Replace};

impl Finder {
    pub fn edits_in(file: &syn::File) -> Vec<Edit> {
        let mut finder = Self::default();
        finder.expression_macros.visit_file(file);
        finder.visit_module(&file.items);
        // syn visits a few nodes out of order. The sort is stable, so nested checks stay nested.
        finder.edits.sort_by_key(|edit| edit.range.start);
        finder.edits
    }

    fn visit_module(&mut self, items: &[syn::Item]) {
        let asks_width =
            |tokens: &Tokens, at| tokens.is_word(at, "BITS") || tokens.is_word(at, "size_of");
        let mut own_items = items.iter().filter(|item| !matches!(item, syn::Item::Mod(_)));
        let outer = self.knows_width;
        self.knows_width = own_items.any(|item| any_token(item.to_token_stream(), &asks_width));
        items.iter().for_each(|item| self.visit_item(item));
        self.knows_width = outer;
    }

    fn within(&mut self, is_constant: bool, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_constant, is_constant);
        visit(self);
        self.is_constant = outer;
    }

    /// Rewrites the expression at `site` as `parts`.
    fn rewrite(&mut self, site: Range<usize>, parts: Vec<Part>) {
        let (mut offset, last) = (site.start, parts.len() - 1);
        for (number, part) in parts.into_iter().enumerate() {
            let (range, text) = match part {
                Insert(text) if number == last => (site.end..site.end, text),
                Insert(text) => (offset..offset, text),
                Replace(range, text) => (range, text),
                Keep(inner) => {
                    self.visit_expr(inner);
                    offset = range_of(inner).end;
                    continue;
                }
            };
            offset = range.end;
            self.edits.push(Edit {
                range,
                text,
                site: site.clone(),
                is_constant: self.is_constant,
            });
        }
    }

    fn check_of<'a>(&self, expression: &'a Expr) -> Option<Vec<Part<'a>>> {
        match expression {
            Expr::Cast(cast) => self.cast(cast),
            _ if self.is_constant => None,
            Expr::Binary(binary) => operator(binary),
            Expr::MethodCall(call) => self.method(call),
            Expr::Call(call) => function(call),
            _ => None,
        }
    }

    fn cast<'a>(&self, cast: &'a syn::ExprCast) -> Option<Vec<Part<'a>>> {
        let target = match &*cast.ty {
            syn::Type::Path(name) => name.path.get_ident()?.to_string(),
            syn::Type::Infer(_) => "_".to_owned(),
            _ => return None,
        };
        let is_to_size = matches!(&*target, "usize" | "isize");
        let operand = without_parentheses(&cast.expr);
        let path = segments(operand);
        match &Vec::from_iter(path.iter().map(String::as_str))[..] {
            _ if is_listed(NARROW_TYPES, &target) => None,
            // A range check such as `n <= usize::MAX as u64` gets the native bound.
            [.., owner @ ("usize" | "isize"), limit @ ("MAX" | "MIN")] if !is_to_size => {
                let native = format!("{}::{limit}", owner.replace("size", "64"));
                Some(vec![Replace(range_of(operand), native)])
            }
            [.., "usize" | "isize", "MAX" | "MIN"] => None,
            [.., "MAX" | "MIN"] if !is_to_size => None,
            // The cast tells an integer literal its type, and an argument of a macro may be one.
            _ if is_untyped_integer(operand) => None,
            [name] if name.starts_with(METAVARIABLE) && !is_to_size => None,
            _ if self.is_constant => is_to_size.then(|| {
                let native = Replace(range_of(&cast.ty), target.replace("size", "64"));
                vec![call(&format!("const_{target}")), Keep(&cast.expr), native, close("")]
            }),
            _ => {
                let start = cast.as_token.span.byte_range().start;
                let closure = Replace(start..start, ", |__l| __l ".into());
                Some(vec![call("cast"), Keep(&cast.expr), closure, close("")])
            }
        }
    }

    fn method<'a>(&self, method: &'a syn::ExprMethodCall) -> Option<Vec<Part<'a>>> {
        let (name, receiver) = (method.method.to_string(), &*method.receiver);
        let dot = method.dot_token.span.byte_range().start;
        let on_receiver = |check| {
            vec![call(check), Keep(receiver), Replace(dot..dot, ", |__l| __l".into()), close("")]
        };
        let arguments = Vec::from_iter(&method.args);
        match (&*name, &arguments[..]) {
            ("try_into", []) => Some(on_receiver("convert")),
            ("leading_zeros" | "count_zeros", []) if !self.knows_width => {
                Some(on_receiver("zeros"))
            }
            ("to_string", []) => {
                let (open, close) = (format!("(*::{CRATE_NAME}::shown(&"), "))".into());
                Some(vec![Insert(open), Keep(receiver), Replace(dot..dot, close)])
            }
            _ if is_listed(COMPUTING, &name) => {
                Some(computed([receiver].into_iter().chain(arguments)))
            }
            (_, [argument]) => {
                let (check, operation) = match name.split_once('_').unwrap_or(("", &name)) {
                    ("", "pow") => ("binary", "pow"),
                    ("checked" | "saturating" | "overflowing", operation) => ("checked", operation),
                    ("wrapping", "mul" | "pow") => return None,
                    ("wrapping", operation) => ("wrapping", operation),
                    _ => return None,
                };
                let sign = match operation {
                    "add" | "add_signed" => '+',
                    "sub" => '-',
                    "mul" => '*',
                    "pow" => 'p',
                    _ => return None,
                };
                let inside = range_of(argument);
                Some(vec![
                    call(&format!("{check}::<{sign:?}, _, _, _>")),
                    Keep(receiver),
                    Replace(dot..inside.start, ", ".into()),
                    Keep(argument),
                    Replace(
                        inside.end..range_of(method).end,
                        format!(", |__l, __r| __l.{name}(__r))"),
                    ),
                ])
            }
            _ => None,
        }
    }

    /// Checks the values that a formatting macro prints. The format string is `arguments[0]`.
    fn visit_format(&mut self, arguments: &[&Expr]) {
        let [format, values @ ..] = arguments else { return };
        let mut captured = match format {
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => format_names(&text.value()),
            _ => Vec::new(),
        };
        let shown = format!(" *::{CRATE_NAME}::shown(&");
        for mut value in values.iter().copied() {
            if let Expr::Assign(named) = value {
                captured.retain(|name| segments(&named.left) != [spelled(name)]);
                value = &named.right;
            }
            self.rewrite(
                range_of(value),
                vec![Insert(format!("{shown}(")), Keep(value), close(")")],
            );
        }
        captured.sort();
        captured.dedup();
        let site = range_of(format).start..range_of(arguments[arguments.len() - 1]).end;
        for name in captured.iter().map(|name| spelled(name)) {
            self.rewrite(site.clone(), vec![Insert(format!(", {name} = {shown}{name})"))]);
        }
    }
}

impl Visit<'_> for Finder {
    fn visit_expr(&mut self, expression: &Expr) {
        match (self.check_of(expression), expression) {
            (Some(parts), _) => self.rewrite(range_of(expression), parts),
            // `hash as usize & mask` keeps only bits that both widths have.
            (_, Expr::Binary(syn::ExprBinary { left, op: BinOp::BitAnd(_), right, .. })) => {
                for side in [left, right].map(|side| without_parentheses(side)) {
                    self.visit_expr(if let Expr::Cast(cast) = side { &cast.expr } else { side });
                }
            }
            (_, Expr::Closure(_)) => self.within(false, |it| visit::visit_expr(it, expression)),
            (_, Expr::Const(_)) => self.within(true, |it| visit::visit_expr(it, expression)),
            (_, Expr::Repeat(repeat)) => {
                self.visit_expr(&repeat.expr);
                self.within(true, |it| it.visit_expr(&repeat.len));
            }
            // As in `words.flat_map(str::parse::<usize>)`.
            (_, Expr::Path(_)) if !self.is_constant && is_parsing_function(expression) => {
                let open = format!("(|__l| ::{CRATE_NAME}::computed(");
                self.rewrite(range_of(expression), vec![Insert(open), close("(__l))")]);
            }
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_macro(&mut self, called: &syn::Macro) {
        let name = called.path.segments.last().map(|it| it.ident.to_string()).unwrap_or_default();
        if name == "macro_rules" {
            let statements = macros::statements_in_rules(called.tokens.clone());
            return self.within(false, |it| statements.iter().for_each(|one| it.visit_stmt(one)));
        }
        let list = called.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        let list = list.or_else(|_| {
            let parts = called.parse_body_with(Punctuated::<Expr, Token![;]>::parse_terminated)?;
            syn::Result::Ok(parts.into_iter().collect())
        });
        let arguments = Vec::from_iter(list.iter().flatten());
        let takes_expressions = self.expression_macros.0.get(&name).copied();
        match &*name {
            _ if self.is_constant => {}
            "print" | "println" | "format" => self.visit_format(&arguments),
            "write" | "writeln" => self.visit_format(arguments.get(1..).unwrap_or_default()),
            _ if takes_expressions.unwrap_or(name == "vec") => {
                arguments.iter().for_each(|argument| self.visit_expr(argument));
            }
            _ => {}
        }
    }

    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                self.visit_module(items)
            }
            syn::Item::Fn(function) => self.visit_function(&function.sig, &function.block),
            // Outside of functions, every expression is a constant.
            _ => self.within(true, |it| visit::visit_item(it, item)),
        }
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.visit_function(&function.sig, &function.block);
    }

    fn visit_trait_item_fn(&mut self, function: &syn::TraitItemFn) {
        function.default.iter().for_each(|body| self.visit_function(&function.sig, body));
    }

    fn visit_item_const(&mut self, item: &syn::ItemConst) {
        // `<<` loses bits without an error, even at compile time.
        let target = item.ty.to_token_stream().to_string();
        let Expr::Binary(shift @ syn::ExprBinary { op: BinOp::Shl(_), .. }) = &*item.expr else {
            return visit::visit_item_const(self, item);
        };
        if matches!(&*target, "usize" | "isize") {
            let open = Insert(format!(" ::{CRATE_NAME}::const_{target}((("));
            let widen = Insert(format!(") as {})", target.replace("size", "64")));
            self.rewrite(range_of(shift), vec![open, Keep(&shift.left), widen, close("")]);
        }
    }

    fn visit_attribute(&mut self, _: &syn::Attribute) {}
    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
    fn visit_pat(&mut self, _: &syn::Pat) {}
    fn visit_type(&mut self, _: &syn::Type) {}
}

impl Finder {
    fn visit_function(&mut self, signature: &syn::Signature, body: &syn::Block) {
        self.within(signature.constness.is_some(), |it| it.visit_block(body));
    }
}

fn operator(binary: &syn::ExprBinary) -> Option<Vec<Part<'_>>> {
    let syn::ExprBinary { left, op, right, .. } = binary;
    let written = op.to_token_stream().to_string();
    let plain = written.strip_suffix('=').unwrap_or(&written);
    let sign = plain.chars().next().filter(|_| is_listed("+ - * / % | ^ << >>", plain))?;
    // `usize::MAX / 2` stands for infinity, and the result with 32 bits serves as well.
    if sign == '/' && matches!(**right, Expr::Lit(_)) {
        return None;
    }
    let (open, target) = if plain == written {
        (call(&format!("binary::<{sign:?}, _, _, _>")), "__l")
    } else if has_call(left) && has_call(right) {
        // Which side runs first depends on the type, and both sides may have effects.
        return None;
    } else {
        (Insert(format!(" ::{CRATE_NAME}::assign!({sign:?}, ")), "*__l")
    };
    let closure = close(&format!(", |__l, __r| {target} {written} __r"));
    Some(vec![open, Keep(left), Replace(range_of(op), ",".into()), Keep(right), closure])
}

fn function(called: &syn::ExprCall) -> Option<Vec<Part<'_>>> {
    let path = segments(&called.func);
    let [.., _, name] = &path[..] else { return None };
    match &Vec::from_iter(&called.args)[..] {
        [argument] if name == "try_from" => {
            let (whole, inside) = (range_of(called), range_of(argument));
            let closure = format!(", |__l| {}(__l))", called.func.span().source_text()?);
            Some(vec![
                Replace(whole.start..inside.start, format!(" ::{CRATE_NAME}::convert(")),
                Keep(argument),
                Replace(inside.end..whole.end, closure),
            ])
        }
        _ => is_listed(COMPUTING, name).then(|| computed(&called.args)),
    }
}

/// The check of a call's result. `operands` are the expressions in the call.
fn computed<'a>(operands: impl IntoIterator<Item = &'a Expr>) -> Vec<Part<'a>> {
    [call("computed")]
        .into_iter()
        .chain(operands.into_iter().map(Keep))
        .chain([close("")])
        .collect()
}

/// The space keeps the path apart from a `:` before it.
fn call(check: &str) -> Part<'static> {
    Insert(format!(" ::{CRATE_NAME}::{check}("))
}

fn close(last_arguments: &str) -> Part<'static> {
    Insert(format!("{last_arguments})"))
}

fn range_of(syntax: &impl Spanned) -> Range<usize> {
    syntax.span().byte_range()
}

/// The names in `expression`, if it is a path.
fn segments(expression: &Expr) -> Vec<String> {
    let Expr::Path(syn::ExprPath { path, .. }) = expression else { return Vec::new() };
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

fn without_parentheses(mut expression: &Expr) -> &Expr {
    while let Expr::Paren(inner) = expression {
        expression = &inner.expr;
    }
    expression
}

fn is_untyped_integer(expression: &Expr) -> bool {
    match without_parentheses(expression) {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) => number.suffix().is_empty(),
        Expr::Unary(signed) => is_untyped_integer(&signed.expr),
        Expr::Block(_) => true,
        _ => false,
    }
}

fn is_parsing_function(path: &Expr) -> bool {
    matches!(&segments(path)[..], [.., owner, name] if name == "from_str" || owner == "str" && name == "parse")
}

fn has_call(expression: &Expr) -> bool {
    any_token(expression.to_token_stream(), &|tokens, at| {
        at > 0
            && tokens.ident(at - 1).is_some()
            && tokens.delimited(at, proc_macro2::Delimiter::Parenthesis).is_some()
    })
}
