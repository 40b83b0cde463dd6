//! What the solver's inventing build says, one message a line.
//!
//! The other side is `crates/grid-utils/src/inventing`, which only passes on what `parse` asks for.
//! A message starts with a NUL. A reply starts with `keep`, or with `forget` if the values of
//! earlier replies are outdated. The parts of both are separated by the ASCII unit separator.

/// The variable that asks the solver for this dialogue.
pub const REQUEST: &str = "GRID_UTILS_INVENT_2";
pub const SEPARATOR: char = '\u{1f}';

/// One read in the source of `parse`. It has the same number in every run of a program.
pub type SiteKey = u32;

/// Where in `parse` a token is read.
#[derive(Clone, Copy)]
pub struct ReadPlace {
    pub site: SiteKey,
    /// How many items have begun or ended since the token before.
    pub boundaries: usize,
}

pub enum Message<'a> {
    /// `parse` has been reached.
    Begin,
    /// The reply has the value, and perhaps further values for the same read.
    Value {
        place: ReadPlace,
        read: Read<'a>,
    },
    /// So many of those further values have been used.
    Again {
        place: ReadPlace,
        count: usize,
    },
    Token {
        place: ReadPlace,
        token: &'a str,
    },
    /// The reply is 1 if the token comes.
    Maybe {
        place: ReadPlace,
        token: &'a str,
    },
    /// The reply is 1 if the loop ends here: with `mark`, or if there is none with the input.
    Ends {
        place: ReadPlace,
        mark: Option<&'a str>,
    },
    /// The reply is the length of the JSON list that has just begun.
    Length {
        place: ReadPlace,
        limit: i128,
    },
    Row,
    RowEnd,
    /// A rule about the next `count` values or edges. For a sum, `count` is its limit.
    Rule {
        name: &'a str,
        count: i128,
        low: &'a str,
        high: &'a str,
    },
    /// `parse` wants the raw text, of which nothing is known.
    Raw,
    Parsed,
    Refused(&'a str),
    Misread(&'a str),
}

#[derive(Clone, Copy)]
pub struct Read<'a> {
    pub kind: ReadKind,
    pub name: &'a str,
    /// The limits of a number, as they are displayed.
    pub low: &'a str,
    pub high: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReadKind {
    Ranged,
    /// A number whose range is only its type's.
    Open,
    Bool,
    Letter,
    Word,
    Line,
    String,
}

impl<'a> Message<'a> {
    /// `line` is without its NUL.
    pub fn parse(line: &'a str) -> Option<Self> {
        let place = |site: &str, boundaries: &str| {
            Some(ReadPlace { site: site.parse().ok()?, boundaries: boundaries.parse().ok()? })
        };
        Some(match Vec::from_iter(line.split(SEPARATOR))[..] {
            ["again", site, at, count] => {
                Self::Again { place: place(site, at)?, count: count.parse().ok()? }
            }
            ["row"] => Self::Row,
            ["row-end"] => Self::RowEnd,
            ["value", site, at, kind, name, ref limits @ ..] => {
                let [low, high] = limits.try_into().unwrap_or(["", ""]);
                Self::Value {
                    place: place(site, at)?,
                    read: Read { kind: ReadKind::named(kind)?, name, low, high },
                }
            }
            ["token", site, at, token] => Self::Token { place: place(site, at)?, token },
            ["maybe", site, at, token] => Self::Maybe { place: place(site, at)?, token },
            ["ends", site, at, mark] => {
                Self::Ends { place: place(site, at)?, mark: Some(mark).filter(|it| !it.is_empty()) }
            }
            ["length", site, at, limit] => {
                Self::Length { place: place(site, at)?, limit: limit.parse().ok()? }
            }
            ["rule", name, count, low, high] => {
                Self::Rule { name, count: count.parse().ok()?, low, high }
            }
            ["begin"] => Self::Begin,
            ["raw"] => Self::Raw,
            ["parsed"] => Self::Parsed,
            ["refused", reason] => Self::Refused(reason),
            ["misread", reason] => Self::Misread(reason),
            _ => return None,
        })
    }
}

impl ReadKind {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "ranged" => Self::Ranged,
            "open" => Self::Open,
            "bool" => Self::Bool,
            "letter" => Self::Letter,
            "word" => Self::Word,
            "line" => Self::Line,
            "string" => Self::String,
            _ => return None,
        })
    }
}
