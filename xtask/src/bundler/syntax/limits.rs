//! Limits on the sources, so that absurd input is refused before a recursive parser sees it.

use std::ops::Range;

use proc_macro2::{Delimiter, Punct, Spacing, Span, TokenStream, TokenTree};

/// Brackets within brackets, and modules or includes within one another.
pub const MAX_NESTING: usize = 256;
/// Tokens in one expression or type, each of which may be a level of its tree.
pub const MAX_CHAIN: usize = 10_000;
pub const MAX_FILES: usize = 20_000;
pub const MAX_SOURCE_BYTES: usize = 64 << 20;
/// Room for the parser at these limits. Only the pages that get used cost memory.
pub const STACK_BYTES: usize = 1 << 30;

pub struct TooDeep {
    pub span: Span,
    pub reason: String,
}

/// Checks the depth of `tokens`, and returns the string literals in it that span lines.
pub fn survey(tokens: TokenStream) -> Result<Vec<Range<usize>>, TooDeep> {
    let mut long_strings = Vec::new();
    survey_level(tokens, 0, 0, &mut long_strings)?;
    Ok(long_strings)
}

fn survey_level(
    tokens: TokenStream,
    nesting: usize,
    outer_chain: usize,
    long_strings: &mut Vec<Range<usize>>,
) -> Result<(), TooDeep> {
    let mut chain = Chain::default();
    let mut previous = None;
    for token in tokens {
        chain.advance(previous.as_ref(), &token);
        if outer_chain + chain.length > MAX_CHAIN {
            let reason =
                format!("one expression or type is over {MAX_CHAIN} tokens long; split it");
            return Err(TooDeep { span: token.span(), reason });
        }
        match &token {
            TokenTree::Group(group) if nesting == MAX_NESTING => {
                let reason = format!("brackets nest over {MAX_NESTING} deep; flatten the code");
                return Err(TooDeep { span: group.span_open(), reason });
            }
            TokenTree::Group(group) => {
                survey_level(
                    group.stream(),
                    nesting + 1,
                    outer_chain + chain.length,
                    long_strings,
                )?;
            }
            TokenTree::Literal(literal) if literal.to_string().contains('\n') => {
                long_strings.push(literal.span().byte_range());
            }
            _ => {}
        }
        previous = Some(token);
    }
    Ok(())
}

/// An upper bound on how deep the syntax tree is at a token, within one pair of brackets.
/// `----x` and `A<A<A<B>>>` are deep without any.
#[derive(Default)]
struct Chain {
    length: usize,
    /// The length at each open `<`, or `|` of a closure: a comma inside those ends nothing.
    open_lists: Vec<usize>,
    in_parameters: bool,
}

impl Chain {
    fn advance(&mut self, previous: Option<&TokenTree>, token: &TokenTree) {
        match token {
            TokenTree::Literal(_) => {}
            TokenTree::Ident(word)
                if is_block(previous) && word != "else" && word != "as" && word != "in" =>
            {
                *self = Self::default();
            }
            // Attributes, and so doc comments, stand side by side.
            TokenTree::Group(_) if is_punct(previous, '#') || is_punct(previous, '!') => {}
            TokenTree::Ident(_) | TokenTree::Group(_) => self.length += 1,
            TokenTree::Punct(punct) => self.advance_punct(previous, punct),
        }
    }

    fn advance_punct(&mut self, previous: Option<&TokenTree>, punct: &Punct) {
        let is_glued =
            matches!(previous, Some(TokenTree::Punct(p)) if p.spacing() == Spacing::Joint);
        match punct.as_char() {
            '#' if is_block(previous) => return *self = Self::default(),
            '#' => return,
            '!' if is_punct(previous, '#') => return,
            ';' => return *self = Self::default(),
            '>' if is_glued && is_punct(previous, '=') => return *self = Self::default(),
            ',' => return self.length = self.open_lists.last().copied().unwrap_or(0),
            // The second half of `<<` shows that the first opened no list.
            '<' if is_glued && is_punct(previous, '<') => drop(self.open_lists.pop()),
            '<' => self.open_lists.push(self.length + 1),
            '>' if !is_punct(previous, '-') => drop(self.open_lists.pop()),
            '|' if self.in_parameters => {
                self.in_parameters = false;
                self.open_lists.pop();
            }
            '|' if !ends_operand(previous) => {
                self.in_parameters = true;
                self.open_lists.push(self.length + 1);
            }
            _ => {}
        }
        self.length += 1;
    }
}

fn is_punct(token: Option<&TokenTree>, symbol: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == symbol)
}

fn is_block(token: Option<&TokenTree>) -> bool {
    matches!(token, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace)
}

fn ends_operand(token: Option<&TokenTree>) -> bool {
    match token {
        Some(TokenTree::Ident(word)) => !super::is_keyword(&word.to_string()),
        Some(TokenTree::Punct(_)) | None => false,
        Some(_) => true,
    }
}
