//! From the tokens that a macro returns to readable code that means the same.

use anyhow::{Result, anyhow, bail};
use cargo_metadata::Edition;
use proc_macro2::{Delimiter, TokenStream};
use quote::ToTokens;
use syn::visit::{self, Visit};

use super::flat::Flat;
use super::passed::{self, Passed};
use super::position::{Frame, Position};
use super::text::Text;
use super::{Caller, hygiene, layout};
use crate::bundler::syntax::{Tokens, any_token, limits, string_value};

/// `output` as formatted code, in which what it has from the input is as it was written.
pub fn as_code(output: TokenStream, caller: &Caller) -> Result<Text> {
    limits::survey(output.clone()).map_err(|deep| anyhow!("in its output, {}", deep.reason))?;
    let Frame { open, close } = caller.position.frame();
    let mut flat = Flat::starting_with(open);
    flat.push(output);
    if caller.position == (Position::Statements { is_value: false }) {
        flat.end_statement();
    }
    flat.code += close;

    let syntax = parse(&flat.code, caller)?;
    if let Some(message) = complaint(&flat.code, caller.input) {
        bail!("{message}");
    }
    let code = hygiene::separate_variables(&flat, &syntax, caller)?;
    let Passed { code, runs } = passed::take_out(&code, &parse(&code, caller)?, caller.input);
    check_own_code(&parse(&code, caller)?, caller)?;
    let made = inside_frame(&code, caller.position)
        .unwrap_or_else(|| code[open.len()..code.len() - close.len()].trim().to_owned());
    Ok(passed::put_back(&Text::made(&made, caller.line), runs))
}

/// Fails if `own`, the output less what it passes through, would mean something else as text.
fn check_own_code(own: &syn::File, caller: &Caller) -> Result<()> {
    let calls = |tokens: TokenStream, name| {
        any_token(tokens, &|all, at| all.is_word(at, name) && all.macro_arguments(at).is_some())
    };
    // Even a statement that keeps its line may move sideways.
    if calls(caller.input.tokens(), "column") {
        bail!("`column!` in its input would give another value; write the number");
    }
    if calls(caller.input.tokens(), "line") && calls(own.to_token_stream(), "line") {
        bail!("`line!` in its input would give another value; write the number");
    }
    if caller.edition < Edition::E2024 && caller.macro_edition >= Edition::E2024 {
        let mut early_drop = EarlyDrop::default();
        early_drop.visit_file(own);
        if early_drop.is_found {
            bail!(
                "it is edition {}, and edition {} would hold the temporaries of its `if let` through the `else`; use one edition",
                caller.macro_edition,
                caller.edition
            );
        }
    }
    Ok(())
}

fn parse(code: &str, caller: &Caller) -> Result<syn::File> {
    syn::parse_str(code).map_err(|error| match complaint(code, caller.input) {
        Some(message) => anyhow!("{message}"),
        None => anyhow!("its output is not {}: {error}", caller.position.description()),
    })
}

/// The message of a `compile_error!` that the macro has added, and that nothing can turn off.
fn complaint(code: &str, input: &Text) -> Option<String> {
    fn find(stream: TokenStream, input: &str) -> Option<String> {
        let tokens = Tokens::new(stream);
        let mut is_dormant = false;
        for at in 0..tokens.0.len() {
            let inside = tokens.group(at).map(|group| group.stream());
            let is_cfg = |list| Tokens::new(list).is_word(0, "cfg");
            if tokens.is_word(at, "macro_rules") || inside.clone().is_some_and(is_cfg) {
                is_dormant = true;
            } else if is_dormant {
                let is_body = tokens.delimited(at, Delimiter::Brace).is_some();
                is_dormant = !is_body && !tokens.is_punct(at, ';');
            } else if let Some(message) = inside.and_then(|inside| find(inside, input)) {
                return Some(message);
            } else if tokens.is_word(at, "compile_error")
                && let Some(first) = tokens.macro_arguments(at)?.stream().into_iter().next()
                && !input.contains(&first.to_string())
            {
                return string_value(&first);
            }
        }
        None
    }
    find(code.parse().ok()?, &input.code)
}

/// What is inside the frame of `code`, unless prettyplease cannot print it.
fn inside_frame(code: &str, position: Position) -> Option<String> {
    let whole = layout::with_macro_bodies(code)?;
    let Frame { open, close } = position.frame();
    let mut inside = whole.trim_end().strip_prefix(open)?.strip_suffix(close)?.to_owned();
    if open.ends_with('{') {
        inside = inside.replace("\n    ", "\n");
    }
    if matches!(position, Position::Items | Position::ImplMembers | Position::TraitMembers) {
        // prettyplease leaves no blank line between items.
        inside = ["\n}\n", "\n};\n", "\n);\n"]
            .iter()
            .fold(inside, |code, end| code.replace(end, &format!("{end}\n")));
    }
    Some(inside.trim().to_owned())
}

/// Looks for an `if let … else` whose value may borrow a temporary, as `cell.borrow().get(…)` does.
/// Edition 2024 drops that before the `else`, and earlier ones after it.
#[derive(Default)]
struct EarlyDrop {
    is_found: bool,
}

impl Visit<'_> for EarlyDrop {
    fn visit_expr_if(&mut self, choice: &syn::ExprIf) {
        if let (syn::Expr::Let(binding), Some(_)) = (&*choice.cond, &choice.else_branch) {
            let is_call = |tokens: &Tokens, at| {
                tokens.delimited(at, Delimiter::Parenthesis).is_some()
                    && (at + 1 < tokens.0.len()
                        || tokens.is_punct(0, '*')
                        || tokens.is_punct(0, '&'))
            };
            self.is_found |= any_token(binding.expr.to_token_stream(), &is_call);
        }
        visit::visit_expr_if(self, choice);
    }
}
