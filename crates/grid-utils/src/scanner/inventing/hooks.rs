//! What the readers call. A hook does nothing unless the scanner has an inventor.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::panic::Location;
use std::str::FromStr;

use super::layout::{Gap, Shape, Step};
use super::sites::{mix, Site};
use super::values::Kind;
use super::{Inventor, Parsed, Quoting, Scanner, Status};

/// The names under which grid-utils itself reads a number whose range is only its type's.
const NAMES_WITH_NO_RANGE: [&str; 2] = ["an integer", "the number of cases"];

/// How far a list has come.
#[derive(Clone, Copy)]
pub struct Count {
    items: i128,
    planned: i128,
}

impl Scanner<'_> {
    pub(crate) fn is_inventing(&self) -> bool {
        self.inventor.is_some()
    }

    #[track_caller]
    pub(crate) fn offer_int(&mut self, what: &str, range: &RangeInclusive<impl Display>) {
        if let Some(site) = self.site(what) {
            let kind = if NAMES_WITH_NO_RANGE.contains(&what) { Kind::Open } else { Kind::Number };
            self.offer_number(kind, site, &range.start().to_string(), &range.end().to_string());
        }
    }

    #[track_caller]
    pub(crate) fn offer_word<T: FromStr>(&mut self, what: &str) {
        let takes = |word: &str| word.parse::<T>().is_ok();
        let Some(site) = self.site(what) else { return };
        if takes("true") && !takes("maybe") {
            let invent = |inventor: &mut Inventor| {
                (inventor.choose(Kind::Flag, site, 0, 1) == 1).to_string()
            };
            self.offer(site, Shape::Word, |_, _| {}, invent);
        } else if takes("10") && !takes("1x") {
            self.offer_number(Kind::Open, site, "-inf", "inf");
        } else {
            self.offer_words(site, Quoting::Word);
        }
    }

    #[track_caller]
    pub(crate) fn offer_text(&mut self, what: &str, quoting: Quoting) {
        if let Some(site) = self.site(what) {
            self.offer_words(site, quoting);
        }
    }

    #[track_caller]
    pub(crate) fn offer_letter(&mut self, what: &dyn Display) {
        if let Some(site) = self.site(&what.to_string()) {
            self.offer(
                site,
                Shape::Letter,
                |inventor, rest| inventor.saw_letter(site, rest),
                |inventor| inventor.letter(Kind::Letter, site).into(),
            );
        }
    }

    /// Writes a token that must come next.
    #[track_caller]
    pub(crate) fn offer_token(&mut self, token: &str) {
        if let Some(site) = self.site(token) {
            self.offer_token_at(site, token);
        }
    }

    /// Writes a token that may be left out. Arguments so take the one form that all programs read.
    #[track_caller]
    pub(crate) fn insist_on(&mut self, token: &str) {
        let Some(site) = self.site(token) else { return };
        if self.unread().is_empty() || self.unread().starts_with(token.as_bytes()) {
            self.offer_token_at(site, token);
        }
    }

    pub(crate) fn insist_on_the_end(&mut self) {
        self.tell(|inventor| inventor.has_ended = true);
    }

    pub(crate) fn start_argument(&mut self) {
        self.tell(|inventor| inventor.scopes.start_argument());
    }

    /// The text is about to be read again in another form, so what was noted of it is wrong.
    pub(crate) fn start_over(&mut self) {
        self.tell(|inventor| {
            if !inventor.is_watching() {
                inventor.give_up(Status::Refused);
            }
            inventor.notes.clear();
            (inventor.scopes, inventor.watched, inventor.has_ended) = Default::default();
        });
    }

    /// Decides whether a token that may come next does.
    #[track_caller]
    pub(crate) fn offer_token_or_not(&mut self, token: &str) {
        let Some(site) = self.site(token) else { return };
        self.skip_blanks();
        let (is_there, is_undecided) = (self.token() == token.as_bytes(), self.unread().is_empty());
        let Some(inventor) = &mut self.inventor else { return };
        let comes = if inventor.is_watching() {
            inventor.saw(Kind::Flag, site, is_there.into());
            is_there
        } else {
            let (low, high) = inventor.lesson(site).scale.clone().unwrap_or(0..=1).into_inner();
            is_undecided && inventor.choose(Kind::Flag, site, low, high) == 1
        };
        if comes {
            self.offer_token_at(site, token);
        }
    }

    /// Decides whether the input ends here. `None` leaves that to the reader.
    #[track_caller]
    pub(crate) fn offer_end(&mut self) -> Option<bool> {
        let site = self.site("the end")?;
        let is_all_read = self.unread().is_empty();
        let inventor = self.inventor.as_mut().filter(|inventor| !inventor.has_ended)?;
        let known = inventor.open_loops.get(&site).copied();
        let mut count = known.unwrap_or_else(|| inventor.start_list(site, usize::MAX));
        let is_end = is_all_read && (inventor.is_watching() || count.items >= count.planned);
        if is_end {
            inventor.end_list(site, count);
            inventor.has_ended = true;
        } else {
            count.items += 1;
            inventor.layout.start_item();
        }
        inventor.open_loops.insert(site, count);
        Some(is_end)
    }

    pub(crate) fn refuse_raw_text(&mut self) {
        if let Some(inventor) = &mut self.inventor {
            inventor.give_up(Status::Opaque);
        }
    }

    /// Reads a value whose parts have no names.
    #[track_caller]
    pub(crate) fn in_tuple<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let Some(site) = self.site("") else { return read(self) };
        self.tell(|inventor| inventor.scopes.enter_tuple(site));
        let value = read(self);
        self.tell(|inventor| inventor.scopes.leave());
        value
    }

    pub(crate) fn in_row<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.tell(|inventor| inventor.layout.start_row());
        let row = read(self);
        self.tell(|inventor| inventor.layout.end_row());
        row
    }

    /// Stands in for `repeat`.
    #[track_caller]
    pub(crate) fn invent_items<T>(
        &mut self,
        count: usize,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let site = self.site("").unwrap_or_default();
        let items = (0..count).map(|_| self.in_item(site, &mut item)).collect();
        self.tell(|inventor| inventor.layout.leave_loop());
        items
    }

    /// Stands in for `list`.
    #[track_caller]
    pub(crate) fn invent_list<T>(
        &mut self,
        limit: usize,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let site = self.site("").unwrap_or_default();
        self.require("[")?;
        let inventor = self.inventor.as_mut().expect("`list` has checked");
        let (is_watching, is_tuple) = (inventor.is_watching(), inventor.lesson(site).is_tuple);
        let mut count = inventor.start_list(site, limit);
        let mut items = Vec::new();
        while if is_watching {
            !self.unread().starts_with(b"]")
        } else {
            count.items < count.planned
        } {
            if count.items > 0 {
                self.require(",")?;
            }
            let scope = if is_tuple { mix(site, count.items as u32) } else { site };
            items.push(self.in_item(scope, &mut item)?);
            count.items += 1;
        }
        self.tell(|inventor| inventor.end_list(site, count));
        self.require("]").map(|()| items)
    }

    fn in_item<T>(&mut self, scope: Site, read: impl FnOnce(&mut Self) -> T) -> T {
        self.tell(|inventor| {
            inventor.scopes.enter_loop(scope);
            inventor.layout.start_item();
        });
        let item = read(self);
        self.tell(|inventor| inventor.scopes.leave());
        item
    }

    fn tell(&mut self, news: impl FnOnce(&mut Inventor)) {
        if let Some(inventor) = &mut self.inventor {
            news(inventor);
        }
    }

    #[track_caller]
    fn site(&mut self, name: &str) -> Option<Site> {
        Some(self.inventor.as_mut()?.scopes.site(Location::caller(), name))
    }

    fn offer_token_at(&mut self, site: Site, token: &str) {
        let shape = if ["[", "]", ",", "="].contains(&token) { Shape::Mark } else { Shape::Word };
        self.offer(site, shape, |_, _| {}, |_| token.into());
    }

    fn offer_number(&mut self, kind: Kind, site: Site, low: &str, high: &str) {
        self.offer(
            site,
            Shape::Word,
            |inventor, rest| inventor.saw_number(kind, site, rest),
            |inventor| inventor.number(kind, site, low, high),
        );
    }

    fn offer_words(&mut self, site: Site, quoting: Quoting) {
        let watch = |inventor: &mut Inventor, rest: &[u8]| {
            let line = rest.split(|&byte| byte == b'\n').next().unwrap_or_default();
            let mut scanner = Scanner::new(line);
            let text = match quoting {
                Quoting::Word => scanner.word(""),
                Quoting::Line => scanner.text_line(""),
                Quoting::Json => scanner.string(""),
            };
            inventor.saw_words(site, quoting, &text.unwrap_or_default());
        };
        self.offer(site, Shape::Word, watch, |inventor| inventor.words(site, quoting));
        if quoting == Quoting::Line {
            self.tell(|inventor| inventor.layout.end_line());
        }
    }

    /// Puts the token that `invent` makes before the reader, or shows `watch` the sample's.
    fn offer(
        &mut self,
        site: Site,
        shape: Shape,
        watch: impl FnOnce(&mut Inventor, &[u8]),
        invent: impl FnOnce(&mut Inventor) -> String,
    ) {
        let Some(mut inventor) = self.inventor.take() else { return };
        let start = self.buffer.len() - self.unread().len();
        if inventor.is_watching() {
            // A token that `parse` has looked at before reading it is noted once.
            if inventor.watched.replace(start) != Some(start) {
                let gap = Gap::around(&self.buffer, start);
                let Step { starts, .. } = inventor.layout.step_to(site);
                inventor.note(format_args!("token {site} {starts} {}", gap as u8));
                inventor.layout.pass(site, shape, gap);
                watch(&mut inventor, self.unread());
            }
        } else if self.unread().is_empty() {
            let gap = inventor.start_token(site, shape);
            let token = invent(&mut inventor);
            inventor.text.extend([gap.text(), &token]);
            // The reader may be inside a row, where it would not pass a line end by itself.
            for byte in gap.text().bytes() {
                self.buffer.push(byte);
                if byte == b'\n' {
                    self.pass_line_end();
                } else {
                    self.at += 1;
                }
            }
            self.buffer.extend(token.bytes());
        }
        self.inventor = Some(inventor);
    }
}

impl Inventor {
    fn start_token(&mut self, site: Site, shape: Shape) -> Gap {
        self.tokens += 1;
        let is_past = |most: Option<usize>, count| most.is_some_and(|most| count > most);
        if is_past(self.request.most_tokens, self.tokens)
            || is_past(self.request.most_bytes, self.text.len())
        {
            self.give_up(Status::TooLong);
        }
        let gap = self.layout.gap(site, shape, &self.request, &self.latest);
        let Step { starts, .. } = self.layout.step_to(site);
        self.note(format_args!("token {site} {starts} {}", gap as u8));
        self.layout.pass(site, shape, gap);
        gap
    }

    fn start_list(&mut self, site: Site, limit: usize) -> Count {
        // A limit too large for any input is there only because `list` wants one.
        if limit < u32::MAX as usize {
            self.note(format_args!("limit {site} {limit}"));
        }
        if self.is_watching() {
            self.saw(Kind::Items, site, 0);
            return Count { items: 0, planned: 0 };
        }
        Count { items: 0, planned: self.choose_in_scale(Kind::Items, site, 0..=limit as i128) }
    }

    /// The length of a sample's list is only known at its end.
    fn end_list(&mut self, site: Site, count: Count) {
        if self.is_watching() {
            self.note(format_args!("counted {site} {}", count.items));
        }
    }
}
