//! Numbers, letters and words: how each is made up, and what is noted of one in a sample.

use std::ops::RangeInclusive;

use super::sites::{mix, Site};
use super::values::Kind;
use super::Inventor;

/// No value goes further from zero, so that sums and differences of them fit an `i128`.
const FURTHEST: i128 = 1 << 124;
/// The range of a number or a length of which neither `parse` nor a sample says anything.
const USUAL_SCALE: RangeInclusive<i128> = 1..=9;
const USUAL_ALPHABET: [char; 3] = ['a', 'b', 'c'];

/// How a piece of text ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Quoting {
    Word,
    Line,
    Json,
}

impl Inventor {
    /// A number between two limits as they are displayed, or a character if they are characters.
    pub(super) fn number(&mut self, kind: Kind, site: Site, low: &str, high: &str) -> String {
        let decimals = self.lesson(site).decimals;
        let Some((low, high)) = scaled(low, decimals).zip(scaled(high, decimals)) else {
            let code = |limit: &str| limit.chars().next().map_or(0, |it| u32::from(it).into());
            let code = self.choose(Kind::Spelling, site, code(low), code(high));
            return char::from_u32(code as u32).into_iter().collect();
        };
        let value = match kind {
            Kind::Open => self.choose_in_scale(kind, site, low..=high),
            _ => self.choose(kind, site, low, high),
        };
        let mut digits = format!("{:01$}", value.abs(), decimals + 1);
        if decimals > 0 {
            digits.insert(digits.len() - decimals, '.');
        }
        if value < 0 {
            digits.insert(0, '-');
        }
        digits
    }

    /// Chooses as the samples suggest, but within `limits`.
    pub(super) fn choose_in_scale(
        &mut self,
        kind: Kind,
        site: Site,
        limits: RangeInclusive<i128>,
    ) -> i128 {
        let lesson = self.lesson(site);
        let (low, high) = match lesson.equals.and_then(|earlier| earlier.value(&self.latest)) {
            Some(value) => (value, value),
            None => lesson.scale.clone().unwrap_or(USUAL_SCALE).into_inner(),
        };
        let ceilings = lesson.ceilings.iter().filter_map(|earlier| earlier.value(&self.latest));
        let high = ceilings.fold(high, i128::min);
        let limited = |value: i128| value.clamp(*limits.start(), *limits.end());
        self.choose(kind, site, limited(low), limited(high))
    }

    pub(super) fn letter(&mut self, kind: Kind, site: Site) -> char {
        let count = self.alphabet(site).len();
        let index = self.choose(kind, site, 0, count as i128 - 1);
        self.alphabet(site)[index as usize]
    }

    fn alphabet(&self, site: Site) -> &[char] {
        match &self.lesson(site).alphabet[..] {
            [] => &USUAL_ALPHABET,
            alphabet => alphabet,
        }
    }

    pub(super) fn words(&mut self, site: Site, quoting: Quoting) -> String {
        let lesson = self.lesson(site);
        let (first, last) = (lesson.has_only_words.into(), lesson.words.len() as i128);
        let text = match self.choose(Kind::Pick, mix(site, 1), first, last) {
            0 => self.made_up_word(site, quoting),
            pick => self.lesson(site).words[pick as usize - 1].clone(),
        };
        match quoting {
            Quoting::Json => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
            Quoting::Word | Quoting::Line => text,
        }
    }

    fn made_up_word(&mut self, site: Site, quoting: Quoting) -> String {
        let shortest = (quoting != Quoting::Json).into();
        let length = self.choose_in_scale(Kind::Length, site, shortest..=FURTHEST);
        let spelling = mix(site, 2);
        let filler = self.alphabet(spelling).iter().copied().find(|&it| it != ' ').unwrap_or('a');
        let mut word = String::new();
        for index in 0..length {
            let letter = self.letter(Kind::Spelling, spelling);
            // Statements nearly always promise single spaces, and none at either end.
            let takes_no_space = index == 0 || index == length - 1 || word.ends_with(' ');
            word.push(if letter == ' ' && takes_no_space { filler } else { letter });
        }
        word
    }

    pub(super) fn saw_number(&mut self, kind: Kind, site: Site, rest: &[u8]) {
        let is_in_number = |byte: &&u8| byte.is_ascii_digit() || b"+-.".contains(byte);
        let number = String::from_utf8_lossy(&rest[..rest.iter().take_while(is_in_number).count()]);
        if let Some((_, fraction)) = number.split_once('.') {
            self.note(format_args!("decimals {site} {}", fraction.len()));
        }
        if let Some(value) = scaled(&number, self.lesson(site).decimals) {
            self.saw(kind, site, value);
        }
    }

    pub(super) fn saw_letter(&mut self, site: Site, rest: &[u8]) {
        let start = String::from_utf8_lossy(&rest[..rest.len().min(4)]);
        if let Some(letter) = start.chars().next() {
            self.saw(Kind::Letter, site, u32::from(letter).into());
        }
    }

    pub(super) fn saw_words(&mut self, site: Site, quoting: Quoting, text: &str) {
        self.saw(Kind::Length, site, text.chars().count() as i128);
        // A control character would need an escape, which a made-up string does not get.
        for letter in text.chars().filter(|it| quoting != Quoting::Json || !it.is_control()) {
            self.saw(Kind::Spelling, mix(site, 2), u32::from(letter).into());
        }
    }
}

/// `number` times 10 to the power of `decimals`, if it is a number.
fn scaled(number: &str, decimals: usize) -> Option<i128> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let exact = format!("{whole}{fraction:0<decimals$.decimals$}").parse::<i128>().ok();
    // What is too large for an `i128` is still a float.
    let value = exact.or_else(|| number.parse::<f64>().ok().map(|huge| huge as i128))?;
    Some(value.clamp(-FURTHEST, FURTHEST))
}
