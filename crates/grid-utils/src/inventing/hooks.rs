//! What the reads call. A hook does nothing unless xtask has asked for an input.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::panic::Location;
use std::str::FromStr;

use super::channel::Channel;
use super::sites::Site;
use crate::{Parsed, Scanner};

/// xtask sets this variable. Its name changes whenever the two sides must change together.
const REQUEST: &str = "GRID_UTILS_INVENT_2";
/// The names under which grid-utils itself reads a number whose range is only its type's.
const NAMES_WITH_NO_RANGE: [&str; 2] = ["an integer", "the number of cases"];

thread_local! {
    static CHANNEL: RefCell<Option<Channel>> = const { RefCell::new(None) };
}

fn with_channel<T>(work: impl FnOnce(&mut Channel) -> T) -> Option<T> {
    CHANNEL.with(|channel| channel.borrow_mut().as_mut().map(work))
}

pub(crate) fn is_on() -> bool {
    with_channel(|_| ()).is_some()
}

/// Closes the channel when `parse` ends, in whatever way.
struct Closer;

impl Drop for Closer {
    fn drop(&mut self) {
        CHANNEL.with(RefCell::take);
    }
}

/// If xtask has asked for an input, the program ends with `parse`.
pub(crate) fn around_parse<I>(
    parse: impl FnOnce(&mut Scanner) -> Parsed<I>,
) -> impl FnOnce(&mut Scanner) -> Parsed<I> {
    |scanner| {
        if is_on() || std::env::var_os(REQUEST).is_none() {
            return parse(scanner);
        }
        CHANNEL.with(|channel| channel.replace(Some(Channel::default())));
        let closer = Closer;
        with_channel(|channel| channel.tell(&["begin"]));
        scanner.put("");
        let parsed = parse(scanner);
        with_channel(|channel| match parsed {
            Ok(_) => channel.tell(&["parsed"]),
            Err(error) if scanner.has_unread() => channel.tell(&["misread", &error.message]),
            Err(error) => channel.tell(&["refused", &error.message]),
        });
        drop(closer);
        std::process::exit(0)
    }
}

#[track_caller]
fn site(name: &str) -> Option<Site> {
    let place = Location::caller();
    with_channel(|channel| channel.scopes.site(place, name))
}

/// Gives the reads of each item the loop's own sites.
#[track_caller]
pub(crate) fn in_loop<'a, T>(
    mut item: impl FnMut(&mut Scanner<'a>) -> T,
) -> impl FnMut(&mut Scanner<'a>) -> T {
    let site = site("").unwrap_or_default();
    move |scanner| {
        with_channel(|channel| {
            channel.scopes.enter_loop(site);
            channel.boundaries += 1;
        });
        let value = item(scanner);
        with_channel(|channel| {
            channel.scopes.leave();
            channel.boundaries += 1;
        });
        value
    }
}

/// Reads a value whose parts have no names.
#[track_caller]
pub(crate) fn in_tuple<T>(read: impl FnOnce() -> T) -> T {
    let site = site("").unwrap_or_default();
    with_channel(|channel| channel.scopes.enter_tuple(site));
    let value = read();
    with_channel(|channel| channel.scopes.leave());
    value
}

pub(crate) fn in_row<T>(read: impl FnOnce() -> T) -> T {
    with_channel(|channel| channel.tell(&["row"]));
    let row = read();
    with_channel(|channel| channel.tell(&["row-end"]));
    row
}

/// States a rule about the `count` items of the read that comes next.
pub(crate) fn state_rule(rule: &str, count: impl Display, range: &RangeInclusive<impl Display>) {
    with_channel(|channel| {
        let (low, high) = (range.start().to_string(), range.end().to_string());
        channel.tell(&["rule", rule, &count.to_string(), &low, &high]);
        channel.forget();
    });
}

impl Scanner<'_> {
    #[track_caller]
    pub(crate) fn offer_int(&mut self, what: &str, range: &RangeInclusive<impl Display>) {
        if is_on() {
            let kind = if NAMES_WITH_NO_RANGE.contains(&what) { "open" } else { "ranged" };
            self.offer(&[kind, what, &range.start().to_string(), &range.end().to_string()]);
        }
    }

    #[track_caller]
    pub(crate) fn offer_word<T: FromStr>(&mut self, what: &str) {
        let takes = |word: &str| is_on() && word.parse::<T>().is_ok();
        match () {
            () if takes("true") && !takes("maybe") => self.offer(&["bool", what]),
            () if takes("10") && !takes("1x") => self.offer(&["open", what, "", ""]),
            () => self.offer(&["word", what]),
        }
    }

    /// `read` is the kind of the read, its name, and any limits.
    #[track_caller]
    pub(crate) fn offer(&mut self, read: &[&str]) {
        if let Some(site) = site(read[1]).filter(|_| !self.has_unread()) {
            self.put(&with_channel(|channel| channel.value(site, read)).unwrap_or_default());
        }
    }

    /// Announces a token that must come next.
    #[track_caller]
    pub(crate) fn offer_token(&mut self, token: &str) {
        if self.decide("token", token) == Some(1) {
            self.put(token);
        }
    }

    /// Lets xtask decide whether a token comes next.
    #[track_caller]
    pub(crate) fn offer_token_or_not(&mut self, token: &str) {
        if self.decide("maybe", token) == Some(1) {
            self.put(token);
        }
    }

    /// Lets xtask decide whether a loop ends here, with `mark`, or if that is empty with the input.
    #[track_caller]
    pub(crate) fn offer_end(&mut self, mark: &str) -> Option<bool> {
        let is_end = self.decide("ends", mark)? == 1;
        with_channel(|channel| channel.boundaries += 1);
        self.put(if is_end { mark } else { "" });
        Some(is_end)
    }

    /// Stands in for `list`.
    #[track_caller]
    pub(crate) fn invent_list<T>(
        &mut self,
        limit: usize,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        // A `[` that `parse` has looked at is written already.
        self.require("[")?;
        let length = self.decide("length", &limit.to_string()).unwrap_or(0);
        let mut is_first = true;
        let items = self.repeat(length, |scanner| {
            if !std::mem::take(&mut is_first) {
                scanner.require(",")?;
            }
            item(scanner)
        })?;
        self.require("]").map(|()| items)
    }

    pub(crate) fn refuse_raw_text(&mut self) {
        with_channel(|channel| channel.ask(&["raw"]));
    }

    /// Sends a message about the next token, and returns the number in the reply.
    #[track_caller]
    fn decide(&mut self, verb: &str, detail: &str) -> Option<usize> {
        let site = site(detail).filter(|_| !self.has_unread())?.to_string();
        with_channel(|channel| {
            let boundaries = channel.boundaries.to_string();
            let message = [verb, &site, &boundaries, detail];
            let reply = if verb == "token" {
                channel.tell(&message);
                1
            } else {
                channel.ask(&message).pop_front().and_then(|it| it.parse().ok()).unwrap_or(0)
            };
            if reply == 1 && verb != "length" {
                channel.boundaries = 0;
            }
            reply
        })
    }

    /// With no line break at its end, the scanner never asks its source for more.
    fn put(&mut self, token: &str) {
        self.text.clear();
        self.text += token;
        (self.at, self.line) = (0, self.line + 1);
    }

    fn has_unread(&self) -> bool {
        self.at < self.text.len()
    }
}
