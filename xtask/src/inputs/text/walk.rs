//! Goes through the layout of an `input` text, and asks a supply for each value.

use anyhow::Result;

use super::Text;
use super::layout::{Count, Item, Part};
use crate::inputs::engine::{Extent, Form, Gap, OpenLoop, Source, Status, Step, Stop, Supply};
use crate::inputs::schema::{Domain, FieldId, Shape, Span};

struct Walk<'a> {
    text: &'a Text,
    supply: &'a mut dyn Supply,
    is_at_line_start: bool,
}

impl Source for Text {
    fn walk(&self, supply: &mut dyn Supply) -> Result<Step<Status>> {
        let mut walk = Walk { text: self, supply, is_at_line_start: true };
        Ok(walk.items(&self.items).map(|()| Status::Whole))
    }
}

impl Walk<'_> {
    fn items(&mut self, items: &[Item]) -> Step {
        items.iter().try_for_each(|item| self.item(item))
    }

    fn item(&mut self, item: &Item) -> Step {
        match item {
            Item::Line(parts) => self.line(parts),
            Item::Repeat(count, body) => self.repeat(count, &mut |walk, _| walk.items(body)),
            Item::Until { times, mark, body } => {
                let mut open = OpenLoop::new(*times);
                while self.supply.goes_on(&mut open, mark.as_deref())? {
                    self.items(body)?;
                }
                mark.iter().try_for_each(|mark| self.line(&[Part::Literal(mark.clone())]))
            }
            Item::OneOf { selector, branches } => {
                let word = self.value(*selector)?;
                let branch = branches.iter().find(|branch| branch.word == word);
                self.line(&branch.ok_or(Stop::Unfit)?.rest)
            }
        }
    }

    fn line(&mut self, parts: &[Part]) -> Step {
        parts.iter().try_for_each(|part| self.part(part))?;
        self.is_at_line_start = true;
        self.supply.separate(Gap::Line)
    }

    fn part(&mut self, part: &Part) -> Step {
        match part {
            Part::Field(field) => self.value(*field).map(drop),
            Part::Literal(literal) => self.space().and_then(|()| self.supply.token(literal)),
            Part::Group(parts) => {
                self.punctuate("[")?;
                for (index, part) in parts.iter().enumerate() {
                    self.punctuate(if index == 0 { "" } else { "," })?;
                    self.part(part)?;
                }
                self.punctuate("]")
            }
            Part::List(count, item) => {
                self.punctuate("[")?;
                self.decide_length(count, item)?;
                self.repeat(count, &mut |walk, index| {
                    walk.punctuate(if index == 0 { "" } else { "," })?;
                    walk.part(item)
                })?;
                self.punctuate("]")
            }
        }
    }

    fn decide_length(&mut self, count: &Count, item: &Part) -> Step {
        let Some(field) = count.unwritten else { return Ok(()) };
        if self.supply.ledger().latest.get(field).is_some() && !self.text.varying.contains(&field) {
            return Ok(());
        }
        let extent = match item {
            _ if self.text.is_call => Extent::Brackets,
            Part::Group(parts) => Extent::Line { width: parts.len() },
            _ => Extent::Line { width: 1 },
        };
        self.supply.length(field, Span::NATURAL, extent)
    }

    fn repeat(&mut self, count: &Count, pass: &mut dyn FnMut(&mut Self, i128) -> Step) -> Step {
        /// Passes that write nothing would otherwise never meet the limit on an input's length.
        const MOST_PASSES: i128 = 1 << 26;
        let latest = &self.supply.ledger().latest;
        let passes = count.expr.value(latest).filter(|&passes| passes >= 0).ok_or(Stop::Unfit)?;
        let index =
            count.index.as_ref().and_then(|(field, first)| Some((*field, first.value(latest)?)));
        if passes > MOST_PASSES {
            return Err(Stop::TooLong);
        }
        if passes == 0 {
            return self.check_empty_list(count);
        }
        for number in 0..passes {
            index.into_iter().for_each(|(field, first)| self.supply.assign(field, first + number));
            pass(self, number)?;
        }
        Ok(())
    }

    /// A supply looks at a list's rule when the first value is due, which here it never is.
    fn check_empty_list(&mut self, count: &Count) -> Step {
        let ledger = self.supply.ledger();
        let mut checks = Vec::new();
        for rule in &ledger.schema.rules {
            if let Some(list) = rule.claim.as_list()
                && list.count == count.expr
                && list.shape != Shape::Distinct
            {
                let span =
                    |&field| ledger.schema.span_in_list(field, list.fields[0], &ledger.latest);
                checks.extend(
                    list.fields
                        .iter()
                        .map(span)
                        .reduce(Span::join)
                        .map(|span| (rule.clone(), span)),
                );
            }
        }
        checks.into_iter().try_for_each(|(rule, span)| self.supply.adopt(rule, span))
    }

    fn value(&mut self, field: FieldId) -> Step<String> {
        self.space()?;
        let form = match self.text.forms.get(&field) {
            Some(&form) => form,
            None if self.supply.ledger().schema.field(field).domain == Domain::Number => {
                Form::Number(Span::ALL)
            }
            None => Form::Word,
        };
        self.supply.value(field, form)
    }

    fn space(&mut self) -> Step {
        if std::mem::take(&mut self.is_at_line_start) || self.text.is_call {
            return Ok(());
        }
        self.supply.separate(Gap::Space)
    }

    /// Only a function's arguments have brackets and commas.
    fn punctuate(&mut self, mark: &str) -> Step {
        if self.text.is_call && !mark.is_empty() { self.supply.token(mark) } else { Ok(()) }
    }
}
