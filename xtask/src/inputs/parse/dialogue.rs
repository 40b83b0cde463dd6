//! One run of the solver's inventing build. Each read of its `parse` is answered from a supply.

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::gaps::{Gaps, Sighting, TokenKind, WritePosition};
use super::messages::{Message, REQUEST, Read, ReadKind, ReadPlace, SEPARATOR, SiteKey};
use super::sites::{EMPTY_LIST, SitePurpose, Sites};
use super::stated::StatedRule;
use crate::inputs::engine::{
    DraftStatus, Extent, LayoutSource, OpenLoop, Stop, ValueForm, ValueSupply, WalkResult,
};
use crate::inputs::schema::{FieldEffect, FieldId, Span, quoted, scaled};
use crate::runner::{Limits, converse};

/// The fewest and the most further values in one reply.
const LEAST_FORESEEN: usize = 16;
const MOST_FORESEEN: usize = 4096;

/// The solver's `parse` as a source of inputs.
pub struct Parser {
    pub program: PathBuf,
    pub limits: Limits,
    pub(super) sites: Sites,
    pub(super) gaps: Gaps,
    pub(super) end_mark: Option<EndMark>,
}

/// A closing line, such as `0 0`, that `parse` reads as it reads the first line of any case.
pub struct EndMark {
    pub line: String,
    pub fields: Vec<FieldId>,
    /// The field that stands for the number of cases.
    pub times: FieldId,
}

/// The error for a `parse` that states no form.
#[derive(Debug)]
pub struct ReadsRawText;

impl fmt::Display for ReadsRawText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("`parse` takes raw text with `remaining_text`, which states no form")
    }
}

impl std::error::Error for ReadsRawText {}

impl Parser {
    pub fn new(program: PathBuf, limits: Limits) -> Self {
        Self { program, limits, sites: Sites::default(), gaps: Gaps::default(), end_mark: None }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.env(REQUEST, "1");
        command
    }

    /// Like [`LayoutSource::walk`], and also gives the tokens of an input that is being read.
    pub(super) fn watch(
        &self,
        supply: &mut dyn ValueSupply,
    ) -> Result<(WalkResult<DraftStatus>, Vec<Sighting>)> {
        let mut dialogue = ParseDialogue::new(self, supply);
        let mut run = converse(self.command(), &self.limits, |output| dialogue.hear(output))?;
        dialogue.hear(&mut run.stdout);
        Ok((dialogue.ending.unwrap_or(Ok(Ok(DraftStatus::Crashed)))?, dialogue.sightings))
    }
}

impl LayoutSource for Parser {
    fn walk(&self, supply: &mut dyn ValueSupply) -> Result<WalkResult<DraftStatus>> {
        Ok(self.watch(supply)?.0)
    }
}

struct ParseDialogue<'a> {
    parser: &'a Parser,
    supply: &'a mut dyn ValueSupply,
    position: WritePosition,
    sightings: Vec<Sighting>,
    /// The last read of each site, which the solver may repeat without asking.
    reads: Vec<Repeatable>,
    loops: HashMap<FieldId, OpenLoop>,
    /// The rules that have been stated about the next read.
    stated: Vec<StatedRule>,
    /// The words of the end mark that are still to be read, the last first.
    closing: Vec<String>,
    has_input_ended: bool,
    ending: Option<Result<WalkResult<DraftStatus>>>,
}

#[derive(Clone, Copy)]
struct Repeatable {
    site: SiteKey,
    field: FieldId,
    form: ValueForm,
    /// How many further values the last reply could have.
    batch: usize,
}

impl<'a> ParseDialogue<'a> {
    fn new(parser: &'a Parser, supply: &'a mut dyn ValueSupply) -> Self {
        Self {
            parser,
            supply,
            position: WritePosition::default(),
            sightings: Vec::new(),
            reads: Vec::new(),
            loops: HashMap::new(),
            stated: Vec::new(),
            closing: Vec::new(),
            has_input_ended: false,
            ending: None,
        }
    }

    /// Takes the whole lines out of `output`, and returns the replies. `None` ends the dialogue.
    fn hear(&mut self, output: &mut Vec<u8>) -> Option<Vec<u8>> {
        let whole = output.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let rest = output.split_off(whole);
        let (lines, mut replies) = (std::mem::replace(output, rest), String::new());
        for line in String::from_utf8_lossy(&lines).lines() {
            let Some((_, line)) = line.split_once('\0').filter(|_| self.ending.is_none()) else {
                continue;
            };
            let message = Message::parse(line)
                .with_context(|| format!("xtask and grid-utils do not agree on {line:?}"));
            self.ending = match message {
                Err(error) => Some(Err(error)),
                Ok(Message::Raw) => Some(Err(ReadsRawText.into())),
                Ok(Message::Parsed) => Some(Ok(Ok(DraftStatus::Whole))),
                Ok(Message::Refused(reason)) => Some(Ok(Ok(DraftStatus::Refused(reason.into())))),
                Ok(Message::Misread(reason)) => Some(Ok(Ok(DraftStatus::Misread(reason.into())))),
                Ok(message) => self.answer(message, &mut replies).err().map(|stop| Ok(Err(stop))),
            };
        }
        self.ending.is_none().then(|| replies.into_bytes())
    }

    fn answer(&mut self, message: Message, replies: &mut String) -> WalkResult {
        let number = |number: i128| format!("keep{SEPARATOR}{number}\n");
        match message {
            Message::Value { place, read } => *replies += &self.reply_with_values(place, &read)?,
            Message::Again { place, count } => {
                let read =
                    *self.reads.iter().find(|it| it.site == place.site).ok_or(Stop::Unfit)?;
                (0..count).try_for_each(|_| self.value(place, read.field, read.form).map(drop))?;
            }
            Message::Token { place, token } => self.token(place, token)?,
            Message::Maybe { place, token } => {
                *replies += &number(self.maybe(place, token)?.into())
            }
            Message::Ends { place, mark } => *replies += &number(self.ends(place, mark)?.into()),
            Message::Length { place, limit } => {
                *replies += &format!("forget{SEPARATOR}{}\n", self.length(place, limit)?)
            }
            Message::Rule { name, count, low, high } => {
                self.hear_rule(StatedRule { name: name.into(), count, span: span(low, high, 0) })?;
            }
            Message::Row => self.position.start_row(),
            Message::RowEnd => self.position.end_row(),
            Message::Begin
            | Message::Raw
            | Message::Parsed
            | Message::Refused(_)
            | Message::Misread(_) => {}
        }
        Ok(())
    }

    fn reply_with_values(&mut self, place: ReadPlace, read: &Read) -> WalkResult<String> {
        let field = self.parser.sites.field(place.site, read.name, || SitePurpose::of(read));
        let known = self.supply.tracker().schema.field(field);
        let outdates = known.effect != FieldEffect::None;
        let form = match (SitePurpose::of(read), read.kind) {
            (SitePurpose::Ranged | SitePurpose::Open, _) => {
                ValueForm::Number(span(read.low, read.high, known.decimals))
            }
            (SitePurpose::Options(_), _) => ValueForm::Bare,
            (_, ReadKind::Letter) => ValueForm::Letter,
            (_, ReadKind::Line) => ValueForm::Line,
            (_, ReadKind::String) => ValueForm::Quoted,
            _ => ValueForm::Word,
        };
        for stated in std::mem::take(&mut self.stated) {
            self.parser.sites.mark_ruled(field);
            self.adopt(&stated, field)?;
        }
        let mut values = vec![self.value_or_mark(place, field, form)?];

        // Replies grow while the same read is repeated.
        let earlier = self.reads.iter().position(|it| it.site == place.site);
        let batch = match earlier.map(|index| self.reads.swap_remove(index)) {
            None => LEAST_FORESEEN,
            Some(earlier) if earlier.form == form => {
                (earlier.batch * 4).clamp(LEAST_FORESEEN, MOST_FORESEEN)
            }
            Some(_) => 0,
        };
        self.reads.push(Repeatable { site: place.site, field, form, batch });
        if !self.parser.end_mark.as_ref().is_some_and(|mark| mark.fields.contains(&field)) {
            values.extend(self.supply.foresee(field, form, batch));
        }
        let mut reply = String::from(if outdates { "forget" } else { "keep" });
        for value in values {
            reply.push(SEPARATOR);
            reply += &if form == ValueForm::Quoted { quoted(&value) } else { value };
        }
        Ok(reply + "\n")
    }

    fn maybe(&mut self, place: ReadPlace, token: &str) -> WalkResult<bool> {
        let field = self.parser.sites.field(place.site, token, || SitePurpose::Flag);
        let comes = self.supply.is_next(field, token)?;
        if comes {
            self.token(place, token)?;
        }
        Ok(comes)
    }

    fn ends(&mut self, place: ReadPlace, mark: Option<&str>) -> WalkResult<bool> {
        let field = self.parser.sites.field(place.site, "items", || SitePurpose::Length(None));
        let ends = self.has_input_ended || !self.goes_on(field, mark)?;
        let Some(mark) = mark else {
            self.has_input_ended = ends;
            return Ok(ends);
        };
        self.position.end_line();
        if ends {
            self.token(place, mark)?;
            self.position.end_line();
        }
        Ok(ends)
    }

    fn length(&mut self, place: ReadPlace, limit: i128) -> WalkResult<i128> {
        // A limit too large for any input is there only because `list` wants one.
        let limit = Some(limit).filter(|&limit| limit < u32::MAX.into());
        let field = self.parser.sites.field(place.site, "items", || SitePurpose::Length(limit));
        self.supply.length(
            field,
            Span::new(0, limit.unwrap_or(Span::ALL.high)),
            Extent::Brackets,
        )?;
        Ok(self.supply.tracker().latest.get(field).unwrap_or(0))
    }

    fn hear_rule(&mut self, stated: StatedRule) -> WalkResult {
        if stated.count > 0 {
            self.stated.push(stated);
            return Ok(());
        }
        // An empty list has no read, and so no field, but it may still break its rule.
        self.adopt(&stated, self.parser.sites.field(EMPTY_LIST, "list", || SitePurpose::Flag))
    }

    fn adopt(&mut self, stated: &StatedRule, field: FieldId) -> WalkResult {
        stated.rules(field).into_iter().try_for_each(|rule| self.supply.adopt(rule, stated.span))
    }

    fn value_or_mark(
        &mut self,
        place: ReadPlace,
        field: FieldId,
        form: ValueForm,
    ) -> WalkResult<String> {
        if let Some(mark) = self.parser.end_mark.as_ref().filter(|mark| mark.fields[0] == field)
            && self.closing.is_empty()
            && !self.goes_on(mark.times, Some(&mark.line))?
        {
            self.closing = mark.line.rsplit(' ').map(String::from).collect();
        }
        match self.closing.pop() {
            Some(word) => self.token(place, &word).map(|()| word),
            None => self.value(place, field, form),
        }
    }

    fn goes_on(&mut self, field: FieldId, mark: Option<&str>) -> WalkResult<bool> {
        let open = self.loops.entry(field).or_insert_with(|| OpenLoop::new(field));
        let goes_on = self.supply.goes_on(open, mark)?;
        if !goes_on {
            self.loops.remove(&field);
        }
        Ok(goes_on)
    }

    fn value(&mut self, place: ReadPlace, field: FieldId, form: ValueForm) -> WalkResult<String> {
        self.separate(
            place,
            if form == ValueForm::Letter { TokenKind::Letter } else { TokenKind::Word },
        )?;
        if form == ValueForm::Line {
            self.position.end_line();
        }
        self.supply.value(field, form)
    }

    fn token(&mut self, place: ReadPlace, token: &str) -> WalkResult {
        let is_mark = ["[", "]", ",", "="].contains(&token);
        self.separate(place, if is_mark { TokenKind::Mark } else { TokenKind::Word })?;
        self.supply.token(token)
    }

    /// Notes the gap before the next token of a sample, or writes that of an invented input.
    fn separate(&mut self, place: ReadPlace, kind: TokenKind) -> WalkResult {
        let latest = &self.supply.tracker().latest;
        if let Some(gap) = self.supply.gap_ahead() {
            self.sightings.push(Sighting { place, gap, latest: latest.clone() });
            return Ok(());
        }
        let gap = self.position.advance(place, kind, &self.parser.gaps, latest);
        self.supply.separate(gap)
    }
}

/// A limit that is no plain number, such as `inf`, limits nothing.
fn span(low: &str, high: &str, decimals: usize) -> Span {
    Span::new(
        scaled(low, decimals).unwrap_or(Span::ALL.low),
        scaled(high, decimals).unwrap_or(Span::ALL.high),
    )
}
