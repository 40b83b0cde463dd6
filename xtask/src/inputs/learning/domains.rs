//! Which fields are numbers, commands or words, and which letters the words have.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::inputs::engine::SeenValue;
use crate::inputs::schema::{Domain, FieldId, Schema, scaled};

/// The values of one field in all samples.
#[derive(Default)]
struct Column<'a> {
    words: Vec<&'a str>,
    /// For each earlier field, how many of them are as long as its latest value says.
    measured_by: BTreeMap<FieldId, usize>,
    has_repeat_in_a_sample: bool,
}

/// Fills in the domains that `schema` lacks. A field for which `is_text` holds is no number.
pub fn learn(schema: &mut Schema, samples: &[Vec<SeenValue>], is_text: &dyn Fn(FieldId) -> bool) {
    for (id, column) in columns(samples) {
        let field = schema.field_mut(id);
        if field.domain == Domain::Unknown {
            field.domain = match () {
                () if !is_text(id) && column.is_numbers() => Domain::Number,
                () if column.is_vocabulary() => {
                    Domain::OneOf(by_frequency(column.words.iter().copied()))
                }
                () => Domain::Word,
            };
        }
        if field.domain == Domain::Number && field.decimals == 0 {
            const MOST_DECIMALS: usize = 9;
            let decimals =
                column.words.iter().filter_map(|word| Some(word.split_once('.')?.1.len()));
            field.decimals = decimals.max().unwrap_or(0).min(MOST_DECIMALS);
        }
        if field.domain == Domain::Word {
            schema.field_mut(id.length()).domain = Domain::Number;
            let letters = &mut schema.field_mut(id.letters()).domain;
            if *letters == Domain::Unknown {
                let all =
                    column.words.iter().flat_map(|word| word.split("")).filter(|it| !it.is_empty());
                *letters = Domain::OneOf(by_frequency(all));
            }
        }
    }
}

/// The different values of `field` in the samples, the most frequent first.
pub fn words_of(samples: &[Vec<SeenValue>], field: FieldId) -> Vec<String> {
    by_frequency(
        samples.iter().flatten().filter(|seen| seen.field == field).map(|seen| &*seen.text),
    )
}

fn by_frequency<'a>(words: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut counts = BTreeMap::<&str, usize>::new();
    words.for_each(|word| *counts.entry(word).or_default() += 1);
    let mut words = Vec::from_iter(counts.keys().copied());
    words.sort_by_key(|word| Reverse(counts[word]));
    words.into_iter().map(String::from).collect()
}

fn columns(samples: &[Vec<SeenValue>]) -> BTreeMap<FieldId, Column<'_>> {
    let mut columns = BTreeMap::<FieldId, Column>::new();
    for sample in samples {
        let (mut numbers, mut earlier) = (BTreeMap::new(), BTreeSet::new());
        for SeenValue { field, text } in sample {
            let column = columns.entry(*field).or_default();
            column.words.push(text);
            column.has_repeat_in_a_sample |= !earlier.insert((field, text));
            let length = text.chars().count();
            for (&source, _) in numbers.range(..*field).filter(|(_, number)| **number == length) {
                *column.measured_by.entry(source).or_default() += 1;
            }
            numbers.extend(text.parse::<usize>().map(|number| (*field, number)));
        }
    }
    columns
}

impl Column<'_> {
    fn is_measured(&self) -> bool {
        self.measured_by.values().any(|&count| count == self.words.len())
    }

    /// Rows of digits, such as `0110`, are words.
    fn is_numbers(&self) -> bool {
        const MOST_DIGITS: usize = 20;
        let is_padded =
            |word: &&str| word.starts_with('0') && word.len() > 1 && !word.contains('.');
        let longest = self.words.iter().map(|word| word.len()).max().unwrap_or(0);
        let is_binary =
            self.words.iter().all(|word| word.bytes().all(|digit| b"01".contains(&digit)));
        let is_rows = self.is_measured() && longest >= if is_binary { 3 } else { 4 };
        self.words.iter().all(|word| scaled(word, 0).is_some())
            && !self.words.iter().any(is_padded)
            && !is_rows
            && longest <= MOST_DIGITS
    }

    /// Commands such as `push`, and fields such as `05:34`, mean nothing with shuffled letters.
    fn is_vocabulary(&self) -> bool {
        const SHORTEST_ROW: usize = 5;
        let length = |word: &&str| word.chars().count();
        let first = self.words[0];
        let has_one_length = self.words.iter().all(|word| length(word) == length(&first));
        if has_one_length && length(&first) == 1 {
            return self.words.len() > 1;
        }
        let is_rows = self.is_measured() || (has_one_length && length(&first) >= SHORTEST_ROW);
        let is_name = |word: &&str| word.chars().all(|it| it.is_alphabetic() || it == '_');
        let are_commands =
            !is_rows && self.has_repeat_in_a_sample && self.words.iter().all(is_name);
        let marks = |word: &str| word.replace(char::is_alphanumeric, "");
        let have_fields = self.words.len() > 1
            && !self.is_measured()
            && !marks(first).is_empty()
            && self.words.iter().all(|word| marks(word) == marks(first) && *word != marks(first));
        are_commands || have_fields
    }
}
