//! Numbers and other people's text, as they appear in a message.

/// "1 case", "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `1,048,576`.
pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// At most `width` characters of `line`, with control characters and invalid bytes spelled out.
pub fn printable(line: &[u8], width: usize) -> String {
    if line.len() <= width && line.iter().all(u8::is_ascii_graphic) {
        return String::from_utf8_lossy(line).into_owned();
    }
    // A character takes at most four bytes, and the line may have millions.
    let line = &line[..line.len().min(width.saturating_add(1).saturating_mul(4))];
    let mut pieces = line.utf8_chunks().flat_map(|chunk| {
        let invalid = chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}"));
        chunk.valid().chars().map(spell).chain(invalid)
    });
    let mut shown: String = pieces.by_ref().take(width).collect();
    if pieces.next().is_some() {
        shown.push('…');
    }
    shown
}

fn spell(character: char) -> String {
    let is_invisible = matches!(
        character,
        '\u{a0}' | '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}'
    );
    if character.is_control() || is_invisible {
        character.escape_default().to_string()
    } else {
        character.to_string()
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(b"\x1b[2J", 9, "\\u{1b}[2J")]
    #[case(b"a\xffb", 9, "a\\xffb")]
    #[case("가나다라".as_bytes(), 3, "가나다…")]
    #[case(b"abc", 3, "abc")]
    fn lines_are_shown_safely(#[case] line: &[u8], #[case] width: usize, #[case] shown: &str) {
        assert_eq!(printable(line, width), shown);
    }
}
