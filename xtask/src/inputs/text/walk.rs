//! Goes through the layout of an `input` text, and asks a supply for each value.

use anyhow::Result;

use super::InputText;
use super::layout::{LayoutItem, LinePart, RepeatCount};
use crate::inputs::engine::{
    DraftStatus, Extent, Gap, LayoutSource, OpenLoop, Stop, ValueForm, ValueSupply, WalkResult,
};
use crate::inputs::schema::{Domain, FieldId, Shape, Span};

struct LayoutWalk<'a> {
    text: &'a InputText,
    supply: &'a mut dyn ValueSupply,
    is_at_line_start: bool,
}

impl LayoutSource for InputText {
    fn walk(&self, supply: &mut dyn ValueSupply) -> Result<WalkResult<DraftStatus>> {
        let mut walk = LayoutWalk { text: self, supply, is_at_line_start: true };
        Ok(walk.items(&self.items).map(|()| DraftStatus::Whole))
    }
}

impl LayoutWalk<'_> {
    fn items(&mut self, items: &[LayoutItem]) -> WalkResult {
        items.iter().try_for_each(|item| self.item(item))
    }

    fn item(&mut self, item: &LayoutItem) -> WalkResult {
        match item {
            LayoutItem::Line(parts) => self.line(parts),
            LayoutItem::Repeat(count, body) => self.repeat(count, &mut |walk, _| walk.items(body)),
            LayoutItem::Until { times, mark, body } => {
                let mut open = OpenLoop::new(*times);
                while self.supply.goes_on(&mut open, mark.as_deref())? {
                    self.items(body)?;
                }
                mark.iter().try_for_each(|mark| self.line(&[LinePart::Literal(mark.clone())]))
            }
            LayoutItem::OneOf { selector, branches } => {
                let word = self.value(*selector)?;
                let branch = branches.iter().find(|branch| branch.word == word);
                self.line(&branch.ok_or(Stop::Unfit)?.rest)
            }
        }
    }

    fn line(&mut self, parts: &[LinePart]) -> WalkResult {
        parts.iter().try_for_each(|part| self.part(part))?;
        self.is_at_line_start = true;
        self.supply.separate(Gap::Line)
    }

    fn part(&mut self, part: &LinePart) -> WalkResult {
        match part {
            LinePart::Field(field) => {
                self.value(*field)?;
                self.text.ranks.get(field).map_or(Ok(()), |&rank| self.supply.rank(rank))
            }
            LinePart::Literal(literal) => self.space().and_then(|()| self.supply.token(literal)),
            LinePart::Group(parts) => {
                self.punctuate("[")?;
                for (index, part) in parts.iter().enumerate() {
                    self.punctuate(if index == 0 { "" } else { "," })?;
                    self.part(part)?;
                }
                self.punctuate("]")
            }
            LinePart::List(count, item) => {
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

    fn decide_length(&mut self, count: &RepeatCount, item: &LinePart) -> WalkResult {
        let Some(field) = count.unwritten else { return Ok(()) };
        if self.supply.tracker().latest.get(field).is_some() && !self.text.varying.contains(&field)
        {
            return Ok(());
        }
        let extent = match item {
            _ if self.text.is_call => Extent::Brackets,
            LinePart::Group(parts) => Extent::Line { width: parts.len() },
            _ => Extent::Line { width: 1 },
        };
        self.supply.length(field, Span::NATURAL, extent)
    }

    fn repeat(
        &mut self,
        count: &RepeatCount,
        pass: &mut dyn FnMut(&mut Self, i128) -> WalkResult,
    ) -> WalkResult {
        /// Passes that write nothing would otherwise never meet the limit on an input's length.
        const MOST_PASSES: i128 = 1 << 26;
        let latest = &self.supply.tracker().latest;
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
    fn check_empty_list(&mut self, count: &RepeatCount) -> WalkResult {
        let tracker = self.supply.tracker();
        let mut checks = Vec::new();
        for rule in &tracker.schema.rules {
            if let Some(list) = rule.claim.as_list()
                && list.count == count.expr
                && list.shape != Shape::Distinct
            {
                let span =
                    |&field| tracker.schema.span_in_list(field, list.fields[0], &tracker.latest);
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

    fn value(&mut self, field: FieldId) -> WalkResult<String> {
        self.space()?;
        let form = match self.text.forms.get(&field) {
            Some(&form) => form,
            None if self.supply.tracker().schema.field(field).domain == Domain::Number => {
                ValueForm::Number(Span::ALL)
            }
            None => ValueForm::Word,
        };
        self.supply.value(field, form)
    }

    fn space(&mut self) -> WalkResult {
        if std::mem::take(&mut self.is_at_line_start) || self.text.is_call {
            return Ok(());
        }
        self.supply.separate(Gap::Space)
    }

    /// Only a function's arguments have brackets and commas.
    fn punctuate(&mut self, mark: &str) -> WalkResult {
        if self.text.is_call && !mark.is_empty() { self.supply.token(mark) } else { Ok(()) }
    }
}
