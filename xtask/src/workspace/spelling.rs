//! Tells a slip of the pen from a word of the user's own.

/// The candidate that a mistyped `name` most likely meant, however unlike they are.
pub fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let likeness = |candidate: &str| {
        let holds_name = if candidate.contains(&name) { 1.0 } else { 0.0 };
        strsim::jaro_winkler(&name, candidate) + holds_name
    };
    candidates.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// The letters and digits of `name` in lower case, which `time_limit` and `TimeLimit` share.
pub fn squashed(name: &str) -> String {
    // Korean and Japanese keyboards have a mode that types full-width letters.
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    };
    name.chars().map(narrow).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `written` is `known` but for letter case, punctuation or a mistyped letter.
///
/// A longer word may have more mistakes. A short one may only have two letters swapped, since `aoj`
/// is another judge than `boj`. Digits must agree, since `day2` is another problem than `day1`.
pub fn is_misspelling(written: &str, known: &str) -> bool {
    let (written, known) = (squashed(written), squashed(known));
    let digits = |name: &str| String::from_iter(name.chars().filter(char::is_ascii_digit));
    let length = known.chars().count();
    if written.chars().count().abs_diff(length) > 2 || digits(&written) != digits(&known) {
        return false;
    }
    let mistakes = strsim::damerau_levenshtein(&written, &known);
    match length {
        ..=4 => mistakes == 0 || mistakes == 1 && strsim::levenshtein(&written, &known) == 2,
        5..=8 => mistakes <= 1,
        _ => mistakes <= 2,
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("TimeLimit", "time-limit", true)]
    #[case("tollerence", "tolerance", true)]
    #[case("ｂｏｊ", "boj", true)]
    #[case("katis", "kattis", true)]
    #[case("bjo", "boj", true)]
    #[case("aoj", "boj", false)]
    #[case("codechef", "codetree", false)]
    #[case("topcoder", "atcoder", false)]
    #[case("boj-1001", "boj-1000", false)]
    fn a_slip_is_told_from_another_word(
        #[case] written: &str,
        #[case] known: &str,
        #[case] is_slip: bool,
    ) {
        assert_eq!(is_misspelling(written, known), is_slip);
    }
}
