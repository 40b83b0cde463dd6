//! Learns by experiment what no range says: which numbers are sizes, and which letters are taken.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;

use super::dialogue::Parser;
use super::sites::{ReadSite, SitePurpose};
use crate::inputs::engine::{self, Choice, DraftStatus, InputDraft, InputSpec, Pattern};
use crate::inputs::schema::{Domain, FieldEffect, FieldId, Schema};
use crate::parallel;

/// Each round can get past the letters that stopped the one before.
const MOST_ROUNDS: u64 = 12;
const INPUTS_A_ROUND: u64 = 20;
const MOST_TOKENS: usize = 20_000;
/// The ways to write the four directions. A statement uses one, though `Dir` takes them all.
const DIRECTIONS: [&str; 6] = ["UDLR", "NSEW", "^v<>", "udlr", "nsew", "↑↓←→"];

/// Completes `schema`, and returns the inputs of the last round.
pub fn run(parser: &Parser, schema: &mut Schema) -> Result<Vec<InputDraft>> {
    let (mut known, mut witnesses) = (BTreeSet::new(), Vec::<InputDraft>::new());
    for round in 0..MOST_ROUNDS {
        let spec =
            |index| InputSpec::fresh(Pattern::Small, round << 32 | index, 2 + index as usize % 4);
        witnesses = (0..INPUTS_A_ROUND)
            .map(|index| invent(parser, schema, spec(index)))
            .collect::<Result<_>>()?;
        witnesses.sort_by_key(|it| Reverse((it.status == DraftStatus::Whole, it.choices.len())));
        parser.sites.extend(schema);

        let is_new = |site: &ReadSite| {
            !known.contains(&site.field)
                && witnesses.iter().any(|it| first(it, site.field).is_some())
        };
        let new = Vec::from_iter(parser.sites.all().into_iter().filter(is_new));
        let letters = Vec::from_iter(new.iter().filter(|site| site.purpose == SitePurpose::Letter));
        for site in &letters {
            let taken = letters_taken(parser, schema, &witnesses, site.field);
            let domain = &mut schema.field_mut(site.field).domain;
            let seen = if let Domain::OneOf(seen) = domain { seen.concat() } else { String::new() };
            *domain = Domain::OneOf(
                alphabet(seen.chars().collect(), taken).into_iter().map(String::from).collect(),
            );
            known.insert(site.field);
        }
        // An input that stopped at its first letter does not show which numbers are sizes.
        for site in new.iter().filter(|_| letters.is_empty()) {
            if matches!(site.purpose, SitePurpose::Ranged | SitePurpose::Open) {
                schema.field_mut(site.field).effect = effect(parser, schema, &witnesses, site)?;
            }
            known.insert(site.field);
        }
        if new.is_empty() {
            break;
        }
    }
    Ok(witnesses)
}

fn invent(parser: &Parser, schema: &Schema, spec: InputSpec) -> Result<InputDraft> {
    engine::invent(
        parser,
        schema,
        &InputSpec { most_tokens: MOST_TOKENS.min(spec.most_tokens), ..spec },
    )
}

/// The index of the first choice for `field`.
fn first(draft: &InputDraft, field: FieldId) -> Option<usize> {
    draft.choices.iter().position(|choice| choice.field == field)
}

/// Offers each ASCII character in turn. `convert` may have side effects, so each takes a run.
fn letters_taken(
    parser: &Parser,
    schema: &Schema,
    witnesses: &[InputDraft],
    field: FieldId,
) -> Vec<char> {
    let before =
        witnesses.iter().find_map(|it| Some(&it.choices[..first(it, field)?])).unwrap_or_default();
    let letters: Vec<char> = ('!'..='~').collect();
    parallel::find_all(letters.len(), |index| {
        let mut schema = schema.clone();
        schema.field_mut(field).domain = Domain::OneOf(vec![letters[index].into()]);
        let spec = InputSpec { most_tokens: 2 * before.len() + 100, ..InputSpec::replay(before) };
        let draft = invent(parser, &schema, spec).ok()?;
        let is_stopped = matches!(draft.status, DraftStatus::Misread(_) | DraftStatus::Crashed);
        let went_on = draft.choices.len() > before.len() + 1;
        (went_on || !is_stopped).then_some(letters[index])
    })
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
fn effect(
    parser: &Parser,
    schema: &Schema,
    witnesses: &[InputDraft],
    site: &ReadSite,
) -> Result<FieldEffect> {
    const TRIED: usize = 3;
    const FEW: i128 = 10;
    let field = site.field;
    let values_in = |draft: &InputDraft| {
        Vec::from_iter(draft.choices.iter().copied().filter(|it| it.field == field))
    };
    let all: Vec<Choice> = witnesses.iter().flat_map(values_in).collect();
    let repeats = witnesses.iter().any(|witness| values_in(witness).len() > 1);
    // A command's number may decide how many values follow it, and still is no size.
    let is_command = all[0].span.len() <= FEW && all.iter().all(|it| it.span == all[0].span);
    if repeats && is_command && site.purpose == SitePurpose::Ranged {
        return Ok(FieldEffect::None);
    }
    // A zero may be what ends the input.
    let starts = witnesses.iter().filter_map(|witness| Some((witness, first(witness, field)?)));
    let starts = starts.filter(|&(witness, index)| witness.choices[index].value != 0);
    let mut bounds_others = false;
    for (witness, index) in starts.take(TRIED) {
        let mut choices = witness.choices.clone();
        let grows = choices[index].value < choices[index].span.high;
        choices[index].value += if grows { 3 } else { -1 };
        let changed = invent(parser, schema, InputSpec::replay(&choices))?;
        let (shorter, longer) = if grows { (witness, &changed) } else { (&changed, witness) };
        if longer.choices.len() > shorter.choices.len()
            && (grows || shorter.status == DraftStatus::Whole)
        {
            return Ok(FieldEffect::Size);
        }
        let mut pairs = witness.choices.iter().zip(&changed.choices);
        bounds_others |= pairs
            .any(|(a, b)| a.field == b.field && a.field != field && a.span.high != b.span.high);
    }
    Ok(if bounds_others && !repeats { FieldEffect::Bound } else { FieldEffect::None })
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
