//! What the saved cases teach about reads that state no range: scales, lengths and alphabets.
//!
//! A false alarm costs more than a narrow search, so what holds in all samples is taken as a rule.

use std::collections::{BTreeMap, BTreeSet};

use super::notes::{self, Kind, Note, Site};
use super::relations::{Latest, Relations};

/// A size with no stated range may grow to this, however small the samples are.
pub const LEAST_TOP_SIZE: i128 = 10;

/// The notes on each saved case, and what they show of each site.
pub struct Samples {
    pub notes: Vec<Vec<Note>>,
    sites: BTreeMap<Site, Seen>,
}

struct Seen {
    kind: Kind,
    /// Never empty.
    values: Vec<i128>,
    /// Whether it is read more than once in some sample.
    repeats: bool,
    varies_in_a_sample: bool,
    relations: Relations,
    /// For the length of a word, the words.
    words: Vec<String>,
}

impl Samples {
    pub fn new(notes: Vec<Vec<Note>>) -> Self {
        let mut sites = BTreeMap::<Site, Seen>::new();
        for sample in &notes {
            let (mut latest, mut previous, mut word_site) = (Latest::default(), BTreeMap::new(), 0);
            for choice in notes::choices(sample) {
                let seen = sites.entry(choice.site).or_insert_with(|| Seen::new(choice.kind));
                seen.values.push(choice.value);
                seen.relations.observe(choice.value, &latest);
                if let Some(previous) = previous.insert(choice.site, choice.value) {
                    seen.repeats = true;
                    seen.varies_in_a_sample |= previous != choice.value;
                }
                latest.update(choice);
                if choice.kind == Kind::Length {
                    seen.words.push(String::new());
                    word_site = choice.site;
                } else if choice.kind == Kind::Spelling
                    && let Some(word) = sites.get_mut(&word_site).and_then(|it| it.words.last_mut())
                {
                    word.extend(char::from_u32(choice.value as u32));
                }
            }
        }
        Self { notes, sites }
    }

    pub fn is_empty(&self) -> bool {
        self.notes.is_empty()
    }

    /// Which numbers have decimals, and which lists are tuples such as `[from, to, cost]`.
    pub fn forms(&self) -> String {
        const MOST_DECIMALS: usize = 9;
        let mut decimals = BTreeMap::new();
        for note in self.notes.iter().flatten() {
            if let Note::Decimals { site, digits } = *note {
                let most = decimals.entry(site).or_insert(0);
                *most = digits.clamp(*most, MOST_DECIMALS);
            }
        }
        let tuples = self.sites.iter().filter(|(_, seen)| seen.is_tuple());
        (decimals.iter().map(|(site, digits)| format!("decimals {site} {digits}\n")))
            .chain(tuples.map(|(site, _)| format!("tuple {site}\n")))
            .collect()
    }

    pub fn scales_and_words(&self) -> String {
        let mut lessons = String::new();
        for (&site, seen) in &self.sites {
            let (least, most) = (seen.least(), seen.most());
            lessons += &match seen.kind {
                Kind::Open => match seen.equal_source().filter(|it| it.kind == Kind::Items) {
                    Some(list) if seen.values.len() > 1 => {
                        format!("equals {site} {} 0\n", list.site)
                    }
                    _ => format!("scale {site} {} {most}\n", least.min(1)),
                },
                Kind::Flag => format!("scale {site} {least} {most}\n"),
                Kind::Items => seen.length_lesson(site, self.limit(site)),
                Kind::Length if seen.has_only_known_words() => seen.word_lessons(site),
                Kind::Length => seen.length_lesson(site, None),
                Kind::Letter | Kind::Spelling => alphabet_lesson(site, self.letters(site)),
                Kind::Number | Kind::Pick => continue,
            };
        }
        lessons
    }

    /// For a `parse` that takes no made-up word.
    pub fn only_known_words(&self) -> String {
        let words = self.sites.iter().filter(|(_, seen)| seen.kind == Kind::Length);
        let open = words.filter(|(_, seen)| !seen.has_only_known_words());
        open.map(|(&site, seen)| seen.word_lessons(site)).collect()
    }

    /// A number with no range that never passes an earlier size may be an index, so it never will.
    pub fn ceilings(&self, sizes: &BTreeSet<Site>) -> String {
        let mut lessons = String::new();
        for (site, seen) in &self.sites {
            if seen.kind != Kind::Open || sizes.contains(site) || seen.least() < 0 {
                continue;
            }
            for relation in seen.relations.iter().filter(|relation| relation.most <= 0) {
                let source = &self.sites[&relation.source.site];
                let is_reached = relation.most >= -1 && !source.repeats;
                let is_fixed = source.kind.is_length() && source.fixed_length().is_some();
                if (relation.is_to_a_size(sizes) && !is_fixed) || is_reached {
                    let (source, offset) = (relation.source.site, relation.most.max(-1));
                    lessons += &format!("ceiling {site} {source} {offset}\n");
                }
            }
        }
        lessons
    }

    /// The characters that a site has read, the most frequent first.
    pub fn letters(&self, site: Site) -> Vec<char> {
        let mut counts = BTreeMap::<char, usize>::new();
        let codes = self.sites.get(&site).into_iter().flat_map(|seen| &seen.values);
        for letter in codes.filter_map(|&code| char::from_u32(code as u32)) {
            *counts.entry(letter).or_default() += 1;
        }
        let mut letters: Vec<_> = counts.keys().copied().collect();
        letters.sort_by_key(|letter| std::cmp::Reverse(counts[letter]));
        letters
    }

    fn limit(&self, list: Site) -> Option<i128> {
        self.notes.iter().flatten().find_map(|note| match *note {
            Note::Limit { site, items } if site == list => Some(items),
            _ => None,
        })
    }
}

impl Seen {
    fn new(kind: Kind) -> Self {
        let (values, words, relations) = (Vec::new(), Vec::new(), Relations::default());
        Self { kind, values, repeats: false, varies_in_a_sample: false, relations, words }
    }

    fn least(&self) -> i128 {
        self.values.iter().copied().fold(i128::MAX, i128::min)
    }

    fn most(&self) -> i128 {
        self.values.iter().copied().fold(i128::MIN, i128::max)
    }

    fn equal_source(&self) -> Option<notes::Choice> {
        self.relations.iter().find(|it| it.is_exact() && it.most == 0).map(|it| it.source)
    }

    fn fixed_length(&self) -> Option<i128> {
        let is_shown = self.repeats || self.values.len() >= 3 || self.most() == 0;
        (is_shown && self.least() == self.most()).then(|| self.most())
    }

    fn is_tuple(&self) -> bool {
        let is_short = |length| length <= if self.equal_source().is_some() { 3 } else { 6 };
        self.kind == Kind::Items && self.repeats && self.fixed_length().is_some_and(is_short)
    }

    fn length_lesson(&self, site: Site, limit: Option<i128>) -> String {
        let top = limit.unwrap_or(self.most().max(LEAST_TOP_SIZE));
        let scale = format!("scale {site} {} {top}\n", self.least().min(1));
        match (self.equal_source().filter(|_| !self.is_tuple()), self.fixed_length()) {
            (Some(source), _) => format!("{scale}equals {site} {} 0\n", source.site),
            (None, Some(length)) => format!("scale {site} {length} {length}\n"),
            // The rows of a grid are each as long as the first.
            _ if self.repeats && !self.varies_in_a_sample => {
                format!("{scale}equals {site} {site} 0\n")
            }
            _ => scale,
        }
    }

    /// Commands such as `push`, and fields such as `05:34 IN`, mean nothing with shuffled letters.
    fn has_only_known_words(&self) -> bool {
        let is_a_row = self.equal_source().is_some() || !self.varies_in_a_sample;
        let distinct: BTreeSet<_> = self.words.iter().collect();
        let are_commands = !is_a_row
            && distinct.len() < self.words.len()
            && self.words.iter().all(|word| word.chars().all(char::is_alphabetic));
        let marks = |word: &String| word.replace(char::is_alphanumeric, "");
        let pattern = self.words.first().map(marks).unwrap_or_default();
        let have_fields = self.words.len() > 1
            && !pattern.is_empty()
            && self.words.iter().all(|word| marks(word) == pattern && *word != pattern);
        are_commands || have_fields
    }

    fn word_lessons(&self, site: Site) -> String {
        let distinct: BTreeSet<_> = self.words.iter().collect();
        let words = distinct.iter().map(|word| format!("word {site}{}\n", codes(word.chars())));
        words.chain([format!("only-words {site}\n")]).collect()
    }
}

pub fn alphabet_lesson(site: Site, letters: impl IntoIterator<Item = char>) -> String {
    format!("alphabet {site}{}\n", codes(letters))
}

fn codes(letters: impl IntoIterator<Item = char>) -> String {
    letters.into_iter().map(|letter| format!(" {}", u32::from(letter))).collect()
}
