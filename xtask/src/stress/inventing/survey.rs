//! Learns by experiment what no range says: which numbers are sizes, and which letters are taken.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::Inventor;
use super::lessons::{LEAST_TOP_SIZE, Samples, alphabet_lesson};
use super::notes::{Choice, Kind, Site};
use super::request::{Pattern, Request, Status};
use crate::stress::parallel;

/// Each round can get past the letters that stopped the one before.
const MOST_ROUNDS: u64 = 12;
const INPUTS_A_ROUND: u64 = 20;
const MOST_TOKENS: usize = 20_000;
/// The ways to write the four directions. A statement uses one, though `Dir` takes them all.
const DIRECTIONS: [&str; 6] = ["UDLR", "NSEW", "^v<>", "udlr", "nsew", "↑↓←→"];

/// An invented input, as the start of experiments.
struct Witness {
    is_parsed: bool,
    choices: Vec<Choice>,
}

impl Witness {
    fn of(inventor: &Inventor, request: Request) -> Result<Self> {
        let invention = inventor.invent(&request.noting().most_tokens(MOST_TOKENS))?;
        Ok(Self { is_parsed: invention.status == Status::Parsed, choices: invention.choices()? })
    }

    fn first(&self, site: Site) -> Option<usize> {
        self.choices.iter().position(|choice| choice.site == site)
    }

    fn at(&self, site: Site) -> impl Iterator<Item = &Choice> {
        self.choices.iter().filter(move |choice| choice.site == site)
    }
}

pub fn run(inventor: &mut Inventor, samples: &Samples) -> Result<()> {
    let (mut known, mut has_parsed, mut makes_up_words) = (BTreeSet::new(), false, true);
    for round in 0..MOST_ROUNDS {
        let request = |index| Request::fresh(Pattern::Small, round << 32 | index, 2 + index % 4);
        let witnesses = (0..INPUTS_A_ROUND).map(|index| Witness::of(inventor, request(index)));
        let mut witnesses = witnesses.collect::<Result<Vec<_>>>()?;
        witnesses.sort_by_key(|it| std::cmp::Reverse((it.is_parsed, it.choices.len())));
        has_parsed |= witnesses[0].is_parsed;

        let choices = witnesses.iter().flat_map(|witness| &witness.choices);
        let new: BTreeMap<_, _> =
            choices.filter(|it| known.insert(it.site)).map(|it| (it.site, it.kind)).collect();
        inventor.guesses_scale |= new.values().any(|&it| it == Kind::Open || it.is_length());
        let mut lessons = String::new();
        for &site in new.keys().filter(|site| new[site] == Kind::Letter) {
            let taken = letters_taken(inventor, &witnesses, site);
            lessons += &alphabet_lesson(site, alphabet(samples.letters(site), taken));
        }
        // An input that stopped at its first letter does not show which numbers are sizes.
        let numbers = new.keys().filter(|site| new[site].is_number());
        if lessons.is_empty() {
            for &site in numbers {
                lessons += &role_lesson(inventor, &witnesses, site)?;
            }
        } else {
            for site in numbers {
                known.remove(site);
            }
        }
        inventor.lessons += &lessons;
        if new.is_empty() {
            if has_parsed || !std::mem::take(&mut makes_up_words) {
                break;
            }
            inventor.lessons += &samples.only_known_words();
        }
    }
    Ok(())
}

/// Offers each ASCII character in turn. `convert` can be called only once, so each takes a run.
fn letters_taken(inventor: &Inventor, witnesses: &[Witness], site: Site) -> Vec<char> {
    let before = witnesses.iter().find_map(|it| Some(&it.choices[..it.first(site)?]));
    let before = before.unwrap_or_default();
    let letters: Vec<char> = ('!'..='~').collect();
    let mut taken = parallel::find_all(letters.len(), |index| {
        let alphabet = alphabet_lesson(site, [letters[index]]);
        let request = Request::replay(before).with(alphabet.trim_end()).noting();
        let invention = inventor.invent(&request.most_tokens(2 * before.len() + 100)).ok()?;
        let is_stopped = matches!(invention.status, Status::Misread | Status::Panicked);
        let went_on = invention.choices().ok()?.len() > before.len() + 1;
        (went_on || !is_stopped).then_some(letters[index])
    });
    taken.sort();
    taken
}

/// The samples' letters, and those others that `parse` takes on purpose.
fn alphabet(mut seen: Vec<char>, taken: Vec<char>) -> Vec<char> {
    /// More than the letters and digits together: `parse` takes anything, and so says nothing.
    const ANYTHING: usize = 63;
    let mut ways = DIRECTIONS.iter().filter(|way| way.chars().all(|it| taken.contains(&it)));
    let takes_any_way = ways.nth(2).is_some() && !taken.contains(&'A') && !taken.contains(&'a');
    let further: Vec<char> = if takes_any_way {
        let is_direction = |letter: &char| "UDLRNSEWV^<>".contains(letter.to_ascii_uppercase());
        let shown = |way: &&str| way.chars().filter(|letter| seen.contains(letter)).count();
        let way = DIRECTIONS.into_iter().rev().max_by_key(shown).unwrap_or_default();
        way.chars().chain(taken.into_iter().filter(|it| !is_direction(it))).collect()
    } else if taken.len() < ANYTHING {
        taken
    } else {
        Vec::new()
    };
    let further: Vec<_> = further.into_iter().filter(|letter| !seen.contains(letter)).collect();
    seen.extend(further);
    seen
}

/// Changes the number in a few inputs, and sees what that does to the rest of them.
fn role_lesson(inventor: &mut Inventor, witnesses: &[Witness], site: Site) -> Result<String> {
    const TRIED: usize = 3;
    const FEW: i128 = 10;
    let all: Vec<_> = witnesses.iter().flat_map(|witness| witness.at(site)).collect();
    let Choice { kind, low, high, .. } = *all[0];
    let repeats = witnesses.iter().any(|witness| witness.at(site).count() > 1);
    // A command's number may decide how many values follow it, and still is no size.
    if repeats && high - low < FEW && kind == Kind::Number && all.iter().all(|it| it.high == high) {
        return Ok(format!("Value {site}\n"));
    }
    let wider =
        (kind == Kind::Open).then(|| format!("scale {site} {low} {}", high.max(LEAST_TOP_SIZE)));
    // A zero may be what ends the input.
    let starts = witnesses.iter().filter_map(|witness| Some((witness, witness.first(site)?)));
    let starts = starts.filter(|&(witness, index)| witness.choices[index].value != 0);
    let mut bounds_others = false;
    for (witness, index) in starts.take(TRIED) {
        let mut choices = witness.choices.clone();
        let Choice { value, high, .. } = choices[index];
        let grows = value < if kind == Kind::Open { high.max(LEAST_TOP_SIZE) } else { high };
        choices[index].value += if grows { 3 } else { -1 };
        let request = wider.iter().fold(Request::replay(&choices), Request::with);
        let changed = Witness::of(inventor, request)?;
        let (shorter, longer) = if grows { (witness, &changed) } else { (&changed, witness) };
        if longer.choices.len() > shorter.choices.len() && (grows || shorter.is_parsed) {
            inventor.sizes.insert(site);
            return Ok(wider.map(|lesson| lesson + "\n").unwrap_or_default());
        }
        let mut pairs = witness.choices.iter().zip(&changed.choices);
        bounds_others |= pairs.any(|(a, b)| a.site == b.site && a.site != site && a.high != b.high);
    }
    if bounds_others && !repeats {
        inventor.bounds.insert(site);
        return Ok(format!("Bound {site}\n"));
    }
    Ok(format!("Value {site}\n"))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::stated(".", "#.S", ".#S")]
    #[case::one_way_of_directions("E", "<>DELNRSUVW^delnrsuvw", "ENSW")]
    #[case::directions_and_a_floor("v", ".<>DELNRSUVW^delnrsuvw", "v^<>.")]
    #[case::no_sample("", "<>DELNRSUVW^delnrsuvw", "UDLR")]
    #[case::anything("ab", &('!'..='~').collect::<String>(), "ab")]
    fn letters_come_from_parse_where_it_is_choosy(
        #[case] seen: &str,
        #[case] taken: &str,
        #[case] letters: &str,
    ) {
        let found = alphabet(seen.chars().collect(), taken.chars().collect());
        assert_eq!(String::from_iter(found), letters);
    }
}
