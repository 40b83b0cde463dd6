//! The supply that takes its values from a given input, to learn from it or to check it.

use super::lists::ValueList;
use super::supply::{Extent, Gap, OpenLoop, Stop, ValueForm, ValueSupply, WalkResult};
use super::tracker::{RecordedValue, RuleTracker};
use crate::function::Value;
use crate::inputs::schema::{
    Claim, Domain, FieldId, InputRule, Schema, Span, scaled, unscaled, word_code,
};
use crate::ui::printable;

/// A value as a sample writes it.
#[derive(Clone, Debug)]
pub struct SeenValue {
    pub field: FieldId,
    pub text: String,
}

/// All values of an input, as text and as the rules know them.
pub struct Reading {
    pub seen: Vec<SeenValue>,
    pub entries: Vec<RecordedValue>,
}

pub struct InputReader<'a> {
    tracker: RuleTracker<'a>,
    text: &'a str,
    /// The part of `text` that has not been read.
    rest: &'a str,
    seen: Vec<SeenValue>,
}

impl<'a> InputReader<'a> {
    pub fn new(schema: &'a Schema, text: &'a str) -> Self {
        Self { tracker: RuleTracker::new(schema), text, rest: text, seen: Vec::new() }
    }

    /// The error says why the input does not fit.
    pub fn finish(self) -> Result<Reading, String> {
        if !self.rest.trim().is_empty() {
            return Err(self.complaint("the end of the input"));
        }
        if let Some(rule) = self.tracker.broken.first() {
            return Err(format!("it breaks the rule `{}`", self.tracker.schema.show(&rule.claim)));
        }
        Ok(Reading { seen: self.seen, entries: self.tracker.entries.unwrap_or_default() })
    }

    fn complaint(&self, expected: &str) -> String {
        let next = self.rest.trim_start();
        let found = match next.split_whitespace().next() {
            Some(word) => format!("`{}`", printable(word.as_bytes(), 20)),
            None => "the end of the input".into(),
        };
        format!("line {}: expected {expected}, found {found}", self.line_of(next))
    }

    fn line_of(&self, rest: &str) -> usize {
        self.text[..self.text.len() - rest.len()].trim_end_matches(' ').matches('\n').count() + 1
    }

    fn mismatch<T>(&self, expected: &str) -> WalkResult<T> {
        Err(Stop::Mismatch(self.complaint(expected)))
    }

    fn name(&self, field: FieldId) -> String {
        format!("`{}`", self.tracker.schema.field(field).name)
    }

    /// The text of the value that is next, and what is left after it.
    fn split(&self, form: ValueForm) -> Option<(String, &'a str)> {
        let mut rest = self.rest.trim_start();
        let end = match form {
            ValueForm::Letter => Some(rest.chars().next()?.len_utf8()),
            ValueForm::Word => rest.find(char::is_whitespace),
            ValueForm::Number(_) | ValueForm::Bare => {
                rest.find(|c: char| c.is_whitespace() || "[],=".contains(c))
            }
            ValueForm::Line => rest.find('\n'),
            ValueForm::Quoted => {
                let Ok(Value::Text(text)) = Value::read(&mut rest) else { return None };
                return Some((text, rest));
            }
        };
        let (value, rest) = rest.split_at(end.unwrap_or(rest.len()));
        (!value.is_empty()).then(|| (value.trim_end().into(), rest))
    }

    fn take_number(&mut self, field: FieldId, text: &str, stated: Span) -> WalkResult {
        let known = self.tracker.schema.field(field);
        let Some(value) = scaled(text, known.decimals) else {
            return self.mismatch(&format!("a number for {}", self.name(field)));
        };
        let span = self.tracker.schema.span(field, &self.tracker.latest).intersect(stated);
        if !span.contains(value) {
            let (side, limit) =
                if value < span.low { ("least", span.low) } else { ("most", span.high) };
            let (line, limit) =
                (self.line_of(self.rest.trim_start()), unscaled(limit, known.decimals));
            let name = self.name(field);
            return Err(Stop::Mismatch(format!(
                "line {line}: {name} is {text}, but must be at {side} {limit}"
            )));
        }
        self.record(field, value, span);
        Ok(())
    }

    fn take_count(&mut self, field: FieldId, count: usize) -> WalkResult {
        self.take_number(field, &count.to_string(), Span::NATURAL)
    }

    fn take_option(&mut self, field: FieldId, text: &str) -> WalkResult {
        let span = match &self.tracker.schema.field(field).domain {
            Domain::OneOf(words) if words.iter().any(|word| word == text) => {
                Span::new(0, words.len() as i128 - 1)
            }
            Domain::OneOf(words) => {
                return self.mismatch(&format!(
                    "{} from `{}`",
                    self.name(field),
                    words.join("`, `")
                ));
            }
            _ => Span::ALL,
        };
        self.record(field, word_code(text), span);
        Ok(())
    }

    fn record(&mut self, field: FieldId, value: i128, span: Span) {
        self.tracker.begin_lists(field, span);
        self.tracker.record(field, value, span);
    }

    /// Whether the words of `mark` are next.
    fn is_at(&self, mark: &str) -> bool {
        let is_punctuation = mark.starts_with(['[', ']', ',', '=']);
        let ends_a_word = |c: char| c.is_whitespace() || "[],=".contains(c);
        let mut words = self.rest.split(ends_a_word).filter(|word| !word.is_empty());
        self.rest.trim_start().starts_with(mark.split(' ').next().unwrap_or_default())
            && (is_punctuation || mark.split(' ').all(|word| words.next() == Some(word)))
    }

    /// How many line ends come before the next token.
    fn line_ends(&self) -> usize {
        self.rest[..self.rest.len() - self.rest.trim_start().len()].matches('\n').count()
    }
}

impl ValueSupply for InputReader<'_> {
    fn tracker(&self) -> &RuleTracker<'_> {
        &self.tracker
    }

    fn value(&mut self, field: FieldId, form: ValueForm) -> WalkResult<String> {
        let Some((text, rest)) = self.split(form) else { return self.mismatch(&self.name(field)) };
        match (form, &self.tracker.schema.field(field).domain) {
            (ValueForm::Number(stated), _) => self.take_number(field, &text, stated)?,
            (_, Domain::Word) => {
                self.take_count(field.length(), text.chars().count())?;
                for letter in text.chars() {
                    self.take_option(field.letters(), letter.encode_utf8(&mut [0; 4]))?;
                }
                self.record(field, word_code(&text), Span::ALL);
            }
            _ => self.take_option(field, &text)?,
        }
        self.rest = rest;
        self.seen.push(SeenValue { field, text: text.clone() });
        Ok(text)
    }

    fn token(&mut self, token: &str) -> WalkResult {
        if !self.is_at(token) {
            return self.mismatch(&format!("`{token}`"));
        }
        for word in token.split(' ') {
            self.rest = self.rest.trim_start().strip_prefix(word).unwrap_or(self.rest);
        }
        Ok(())
    }

    fn is_next(&mut self, field: FieldId, token: &str) -> WalkResult<bool> {
        let is_next = self.is_at(token);
        self.take_count(field, is_next.into()).map(|()| is_next)
    }

    fn separate(&mut self, gap: Gap) -> WalkResult {
        let is_at_line_end = self.line_ends() > 0 || self.rest.trim_start().is_empty();
        let is_at_start = self.rest.len() == self.text.len();
        match gap {
            Gap::Space if is_at_line_end => {
                Err(Stop::Mismatch(format!("line {} ends too soon", self.line_of(self.rest))))
            }
            Gap::Line if !is_at_line_end && !is_at_start => self.mismatch("the end of the line"),
            _ => Ok(()),
        }
    }

    fn length(&mut self, field: FieldId, span: Span, extent: Extent) -> WalkResult {
        let rest = self.rest.trim_start();
        let count = match extent {
            Extent::Line { width } => {
                rest.lines().next().unwrap_or_default().split_whitespace().count() / width
            }
            Extent::Brackets => {
                let mut list = &self.text[self.text.len() - self.rest.len() - "[".len()..];
                let Ok(Value::List(items)) = Value::read(&mut list) else {
                    return self.mismatch("a list");
                };
                items.len()
            }
        };
        self.take_number(field, &count.to_string(), span)
    }

    fn goes_on(&mut self, open: &mut OpenLoop, mark: Option<&str>) -> WalkResult<bool> {
        let is_over = self.rest.trim_start().is_empty() || mark.is_some_and(|it| self.is_at(it));
        if is_over {
            self.take_count(open.field, open.items as usize)?;
        }
        open.items += 1;
        Ok(!is_over)
    }

    fn assign(&mut self, field: FieldId, value: i128) {
        self.tracker.latest.set(field, value);
    }

    fn adopt(&mut self, rule: InputRule, span: Span) -> WalkResult {
        if let Claim::List(claim) = &rule.claim
            && claim.count.value(&self.tracker.latest) == Some(0)
            && !ValueList::possible_rows(&[span], &claim.shape).contains(0)
        {
            self.tracker.broken.push(rule.clone());
        }
        self.tracker.adopt(rule);
        Ok(())
    }

    fn gap_ahead(&self) -> Option<Gap> {
        Some(match self.line_ends() {
            0 if self.rest.starts_with(char::is_whitespace) => Gap::Space,
            0 => Gap::Nothing,
            1 => Gap::Line,
            _ => Gap::EmptyLine,
        })
    }
}
