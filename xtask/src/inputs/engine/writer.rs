//! The supply that invents values, and writes them down as an input.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::chooser::{Chooser, ValueOptions};
use super::spec::{Choice, InputSpec, Pattern};
use super::supply::{Extent, Gap, OpenLoop, Stop, ValueForm, ValueSupply, WalkResult};
use super::tracker::{RecordedValue, RuleTracker};
use crate::inputs::flat::RANK_MARK;
use crate::inputs::schema::{
    Domain, FieldId, InputRule, Schema, Shape, Span, Standing, quoted, unscaled, word_code,
};

/// The range of a number or a length, and the letters, where nothing at all is known.
const FALLBACK_SPAN: Span = Span::new(1, 9);
static FALLBACK_LETTERS: LazyLock<[String; 3]> =
    LazyLock::new(|| ["a", "b", "c"].map(String::from));

/// How inventing ended.
#[derive(Clone, Debug, PartialEq)]
pub enum DraftStatus {
    Whole,
    /// `parse` refused the input for this reason, after it had taken every value.
    Refused(String),
    /// A read of `parse` did not take the last value, for this reason.
    Misread(String),
    /// `parse` panicked or hung, so the input may stop short.
    Crashed,
    TooLong,
    /// The first values left no way to obey the rules.
    Unfit,
}

/// An invented input.
#[derive(Clone)]
pub struct InputDraft {
    pub status: DraftStatus,
    pub input: Vec<u8>,
    pub choices: Vec<Choice>,
    pub entries: Vec<RecordedValue>,
    /// How many numbers, words and letters it has.
    pub tokens: usize,
    /// The doubtful rules that it does not obey.
    pub broken: Vec<InputRule>,
    /// Only known of an input with every size at its limit.
    pub largest_size: usize,
}

pub struct InputWriter<'a> {
    chooser: Chooser<'a>,
    text: String,
    tokens: usize,
    /// The words of each list that must be distinct, with its field.
    used_words: HashSet<(FieldId, String)>,
}

impl<'a> InputWriter<'a> {
    pub fn new(schema: &'a Schema, spec: &'a InputSpec) -> Self {
        let chooser = Chooser::new(schema, spec);
        Self { chooser, text: String::new(), tokens: 0, used_words: HashSet::new() }
    }

    /// The choices for another attempt, after [`Stop::Resize`].
    pub fn resized(self, choice: usize, wanted: Span) -> Option<Vec<Choice>> {
        self.chooser.resized(choice, wanted)
    }

    pub fn finish(mut self, status: DraftStatus) -> InputDraft {
        let Chooser { tracker, choices, largest_size, spec, .. } = self.chooser;
        let may_break = |rule: &InputRule| {
            rule.standing == Standing::Doubtful && spec.deviations.ignored.contains(rule)
        };
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        InputDraft {
            status: if tracker.broken.iter().all(may_break) { status } else { DraftStatus::Unfit },
            input: self.text.into_bytes(),
            choices,
            entries: tracker.entries.unwrap_or_default(),
            tokens: self.tokens,
            broken: tracker.broken,
            largest_size: largest_size.try_into().unwrap_or(usize::MAX),
        }
    }

    fn count_token(&mut self) -> WalkResult {
        self.tokens += 1;
        let InputSpec { most_tokens, most_bytes, .. } = *self.chooser.spec;
        if self.tokens > most_tokens || self.text.len() > most_bytes {
            Err(Stop::TooLong)
        } else {
            Ok(())
        }
    }

    /// What a value of `field` is chosen from, unless it is a word that is made up.
    fn options(&self, field: FieldId, form: ValueForm) -> Option<ValueOptions<'a>> {
        let known = self.chooser.tracker.schema.field(field);
        match (form, &known.domain) {
            (ValueForm::Number(span), _) => Some(self.numbers(field, span)),
            (_, Domain::OneOf(words)) if !words.is_empty() => Some(ValueOptions::Words(words)),
            (ValueForm::Letter, _) => Some(ValueOptions::Words(&*FALLBACK_LETTERS)),
            _ => None,
        }
    }

    fn numbers(&self, field: FieldId, span: Span) -> ValueOptions<'a> {
        let is_unlimited = span.high == Span::ALL.high
            && self.chooser.tracker.schema.field(field).highs.is_empty();
        ValueOptions::Numbers(if is_unlimited { FALLBACK_SPAN } else { span })
    }

    fn spell(&self, field: FieldId, options: ValueOptions, value: i128) -> String {
        match options {
            ValueOptions::Numbers(_) => {
                unscaled(value, self.chooser.tracker.schema.field(field).decimals)
            }
            ValueOptions::Words(words) => words[value as usize].clone(),
        }
    }

    fn choose_length(&mut self, field: FieldId, span: Span) -> WalkResult<i128> {
        self.chooser.choose(field, self.numbers(field, span))
    }

    /// Makes up a word that the rules allow.
    fn word(&mut self, field: FieldId, form: ValueForm) -> WalkResult<String> {
        const MOST_TRIES: usize = 20;
        if !self.chooser.tracker.begin_lists(field, Span::ALL).is_empty() {
            self.used_words.retain(|(owner, _)| *owner != field);
        }
        let must_differ = self.chooser.tracker.rules.iter().any(|tracked| {
            let list = tracked.rule.claim.as_list();
            list.is_some_and(|list| list.fields == [field] && list.shape == Shape::Distinct)
                && self.chooser.obeys(&tracked.rule)
        });
        // Words that are much alike find more bugs, so even draws are only a way out.
        let is_largest = self.chooser.spec.pattern.is_largest();
        let tries = if self.chooser.spec.pattern == Pattern::Replay { 1 } else { MOST_TRIES };
        for attempt in 0..tries {
            let (choices, tokens) = (self.chooser.choices.len(), self.tokens);
            let word = self.any_word(field, form, must_differ && (is_largest || attempt >= 3))?;
            if !must_differ || self.used_words.insert((field, word.clone())) {
                self.chooser.tracker.record(field, word_code(&word), Span::ALL);
                return Ok(word);
            }
            self.chooser.choices.truncate(choices);
            self.tokens = tokens;
        }
        Err(Stop::Unfit)
    }

    fn any_word(&mut self, field: FieldId, form: ValueForm, is_varied: bool) -> WalkResult<String> {
        let shortest = (form != ValueForm::Quoted).into();
        let length = self.choose_length(field.length(), Span { low: shortest, ..Span::NATURAL })?;
        let letters = match &self.chooser.tracker.schema.field(field.letters()).domain {
            Domain::OneOf(letters) if !letters.is_empty() => &letters[..],
            _ => &FALLBACK_LETTERS[..],
        };
        let filler = letters.iter().find(|letter| *letter != " ").map_or("a", String::as_str);
        if is_varied {
            self.chooser.plan_evenly(field.letters(), letters.len(), length);
        }
        let mut word = String::new();
        for index in 0..length {
            self.count_token()?;
            let letter = self.chooser.choose(field.letters(), ValueOptions::Words(letters))?;
            let letter = &letters[letter as usize];
            // Statements nearly always promise single spaces, and none at either end.
            let takes_no_space = || index == 0 || index == length - 1 || word.ends_with(' ');
            word += if letter == " " && takes_no_space() { filler } else { letter };
        }
        Ok(word)
    }
}

impl ValueSupply for InputWriter<'_> {
    fn tracker(&self) -> &RuleTracker<'_> {
        &self.chooser.tracker
    }

    fn value(&mut self, field: FieldId, form: ValueForm) -> WalkResult<String> {
        self.count_token()?;
        let value = match self.options(field, form) {
            Some(options) => {
                let value = self.chooser.choose(field, options)?;
                self.spell(field, options, value)
            }
            None => self.word(field, form)?,
        };
        match form {
            ValueForm::Quoted => self.text += &quoted(&value),
            _ => self.text += &value,
        }
        Ok(value)
    }

    fn token(&mut self, token: &str) -> WalkResult {
        self.text += token;
        self.count_token()
    }

    fn is_next(&mut self, field: FieldId, _: &str) -> WalkResult<bool> {
        self.count_token()?;
        Ok(self.chooser.choose(field, ValueOptions::Numbers(Span::new(0, 1)))? == 1)
    }

    fn separate(&mut self, gap: Gap) -> WalkResult {
        self.text += ["", " ", "\n", "\n\n"][gap as usize];
        if gap >= Gap::Line && self.text.len() > self.chooser.spec.most_bytes {
            return Err(Stop::TooLong);
        }
        Ok(())
    }

    fn length(&mut self, field: FieldId, span: Span, _: Extent) -> WalkResult {
        self.choose_length(field, span).map(drop)
    }

    fn goes_on(&mut self, open: &mut OpenLoop, mark: Option<&str>) -> WalkResult<bool> {
        if open.items == 0 {
            open.planned = self.choose_length(open.field, Span::NATURAL)?;
        } else if mark.is_some() && self.text[open.item_start..].trim_start().lines().next() == mark
        {
            // Another program would stop at this item.
            return Err(Stop::Unfit);
        }
        open.items += 1;
        open.item_start = self.text.len();
        Ok(open.items <= open.planned)
    }

    fn assign(&mut self, field: FieldId, value: i128) {
        self.chooser.tracker.latest.set(field, value);
    }

    fn rank(&mut self, field: FieldId) -> WalkResult {
        let rank = self.chooser.choose(field, ValueOptions::Numbers(Span::new(0, 1_000_000)))?;
        self.text += &format!("{RANK_MARK}{rank}");
        Ok(())
    }

    fn adopt(&mut self, rule: InputRule, span: Span) -> WalkResult {
        self.chooser.adopt(rule, span)
    }

    fn foresee(&mut self, field: FieldId, form: ValueForm, count: usize) -> Vec<String> {
        let Some(options) = self.options(field, form) else { return Vec::new() };
        let values = self.chooser.foresee(field, options, count);
        values.into_iter().map(|value| self.spell(field, options, value)).collect()
    }
}
