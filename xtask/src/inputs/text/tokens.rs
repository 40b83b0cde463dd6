//! One line of the `input` text as tokens, and the arithmetic in it.

use anyhow::{Context, Result, bail, ensure};

use crate::function::Value;
use crate::inputs::schema::{Expr, FieldId, Latest, Operator, scaled};

/// The longer of two signs that start alike comes first.
const SIGNS: [&str; 22] = [
    "<=", ">=", "!=", "==", "..", "<", ">", "=", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]",
    "|", ",", ":", "…",
];
/// Signs as they come when a statement is copied.
const TYPESET: [(char, &str); 8] = [
    ('≤', "<="),
    ('≦', "<="),
    ('≥', ">="),
    ('≧', ">="),
    ('≠', "!="),
    ('×', "*"),
    ('·', "*"),
    ('−', "-"),
];
/// The parsers recurse, so this also limits how deep they go.
const MOST_TOKENS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum TextToken {
    Name(String),
    Number(String),
    Quoted(String),
    Sign(&'static str),
}

/// Gives the field that a name stands for.
pub type FieldLookup<'a> = dyn FnMut(&str) -> Result<FieldId> + 'a;

/// The tokens of a line that have not been parsed yet.
#[derive(Clone, Copy)]
pub struct TokenCursor<'a>(pub &'a [TextToken]);

pub fn split(mut line: &str) -> Result<Vec<TextToken>> {
    let mut tokens = Vec::new();
    while let Some(first) = line.trim_start().chars().next().filter(|&first| first != '#') {
        line = line.trim_start();
        let (token, length) = if first == '"' {
            let mut rest = line;
            let Value::Text(text) = Value::read(&mut rest)? else { bail!("expected a string") };
            (TextToken::Quoted(text), line.len() - rest.len())
        } else if first.is_ascii_digit() {
            let length = number_length(line);
            (TextToken::Number(line[..length].replace(['_', ','], "")), length)
        } else if first.is_alphabetic() {
            let length =
                line.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(line.len());
            (TextToken::Name(line[..length].into()), length)
        } else if let Some((_, sign)) = TYPESET.iter().find(|(typeset, _)| *typeset == first) {
            (TextToken::Sign(sign), first.len_utf8())
        } else {
            let sign = SIGNS.iter().find(|sign| line.starts_with(**sign));
            let sign =
                sign.with_context(|| format!("`{}` has no meaning here", first.escape_debug()))?;
            (TextToken::Sign(sign), sign.len())
        };
        ensure!(
            token != TextToken::Sign("…") && !line.starts_with("..."),
            "write a list with its length, such as `a[n]`, or `n lines: x y`"
        );
        tokens.push(token);
        ensure!(tokens.len() <= MOST_TOKENS, "a line may have {MOST_TOKENS} words and signs");
        line = &line[length..];
    }
    Ok(tokens)
}

/// The length of a number such as `200,000`, `1_000`, `0.5` or `2e5`.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let digits_at = |at: usize| bytes[at..].iter().take_while(|it| it.is_ascii_digit()).count();
    let mut at = digits_at(0);
    while let Some(&mark) = bytes.get(at) {
        match (mark, digits_at(at + 1)) {
            (b'_' | b'.' | b'e', digits @ 1..) | (b',', digits @ 3) => at += 1 + digits,
            _ => break,
        }
    }
    at
}

impl TextToken {
    /// Whether it is the sign or the plain word `text`.
    pub fn is(&self, text: &str) -> bool {
        match self {
            Self::Name(name) => name == text,
            Self::Sign(sign) => *sign == text,
            Self::Number(_) | Self::Quoted(_) => false,
        }
    }
}

impl<'a> TokenCursor<'a> {
    pub fn peek(&self) -> Option<&'a TextToken> {
        self.0.first()
    }

    pub fn skip(&mut self) {
        self.0 = self.0.get(1..).unwrap_or_default();
    }

    /// Passes the words or signs of `phrase`, if all of them are next.
    pub fn eat(&mut self, phrase: &str) -> bool {
        let mut rest = self.0.iter();
        let is_next = phrase.split(' ').all(|word| rest.next().is_some_and(|token| token.is(word)));
        if is_next {
            self.0 = rest.as_slice();
        }
        is_next
    }

    pub fn require(&mut self, phrase: &str) -> Result<()> {
        if self.eat(phrase) { Ok(()) } else { self.expected(&format!("`{phrase}`")) }
    }

    pub fn require_end(&self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { self.expected("the end of the line") }
    }

    pub fn expected<T>(&self, what: &str) -> Result<T> {
        match self.peek() {
            Some(TextToken::Name(text) | TextToken::Number(text)) => {
                bail!("expected {what}, found `{text}`")
            }
            Some(TextToken::Quoted(text)) => bail!("expected {what}, found {text:?}"),
            Some(TextToken::Sign(sign)) => bail!("expected {what}, found `{sign}`"),
            None => bail!("expected {what}, found the end of the line"),
        }
    }

    pub fn name(&mut self) -> Result<&'a str> {
        let Some(TextToken::Name(name)) = self.peek() else { return self.expected("a name") };
        self.skip();
        Ok(name)
    }

    /// Passes a string in quotes or a number, if one is next.
    pub fn literal(&mut self) -> Option<String> {
        let (text, rest) = match self.0 {
            [TextToken::Quoted(text) | TextToken::Number(text), rest @ ..] => (text.clone(), rest),
            [TextToken::Sign("-"), TextToken::Number(digits), rest @ ..] => {
                (format!("-{digits}"), rest)
            }
            _ => return None,
        };
        self.0 = rest;
        Some(text)
    }

    pub fn constant(&mut self) -> Result<i128> {
        let value = self.expr(&mut |name| bail!("expected a number, found `{name}`"))?;
        value.value(&Latest::default()).context("expected a whole number")
    }

    pub fn expr(&mut self, lookup: &mut FieldLookup) -> Result<Expr> {
        self.operation(1, lookup)
    }

    /// Operands, with operators of at least this precedence between them.
    fn operation(&mut self, precedence: u8, lookup: &mut FieldLookup) -> Result<Expr> {
        use Operator::*;
        let mut left = self.operand(lookup)?;
        let operators = [Add, Subtract, Multiply, Divide, Remainder, Power];
        while let Some(operator) =
            operators.into_iter().find(|it| it.precedence() >= precedence && self.eat(it.sign()))
        {
            left =
                folded(left.binary(operator, self.operation(operator.precedence() + 1, lookup)?))?;
        }
        Ok(left)
    }

    fn operand(&mut self, lookup: &mut FieldLookup) -> Result<Expr> {
        if self.eat("-") {
            return match self.operation(Operator::Power.precedence(), lookup)? {
                Expr::Fraction(text) => Ok(Expr::Fraction(format!("-{text}"))),
                operand => folded(Expr::Number(0) - operand),
            };
        }
        for operator in [Operator::Min, Operator::Max] {
            if self.eat(&format!("{} (", operator.sign())) {
                let left = self.expr(lookup)?;
                self.require(",")?;
                let both = left.binary(operator, self.expr(lookup)?);
                return self.require(")").and_then(|()| folded(both));
            }
        }
        if self.eat("(") {
            let inner = self.expr(lookup)?;
            return self.require(")").map(|()| inner);
        }
        if self.eat("|") {
            let word = lookup(self.name()?)?;
            return self.require("|").map(|()| Expr::Field(word.length()));
        }
        match self.peek() {
            Some(TextToken::Number(text)) => {
                self.skip();
                number(text)
            }
            Some(TextToken::Name(_)) => Ok(Expr::Field(lookup(self.name()?)?)),
            _ => self.expected("a number or a name"),
        }
    }
}

fn number(text: &str) -> Result<Expr> {
    let (digits, zeros) = text.split_once('e').unwrap_or((text, "0"));
    if digits.contains('.') && zeros == "0" && scaled(digits, 0).is_some() {
        return Ok(Expr::Fraction(text.into()));
    }
    let value = zeros.parse().ok().filter(|&zeros| zeros < 100).and_then(|it| scaled(digits, it));
    value.map(Expr::Number).with_context(|| format!("cannot read the number `{text}`"))
}

/// Works out an operation on two numbers at once.
fn folded(expr: Expr) -> Result<Expr> {
    if let Expr::Binary(left, _, right) = &expr {
        let is_fraction = |operand: &Expr| matches!(operand, Expr::Fraction(_));
        ensure!(
            !is_fraction(left) && !is_fraction(right),
            "a number with decimals must stand alone"
        );
    }
    if !expr.fields().is_empty() {
        return Ok(expr);
    }
    let value = expr.value(&Latest::default());
    value.map(Expr::Number).context("this arithmetic overflows, or divides by zero")
}
