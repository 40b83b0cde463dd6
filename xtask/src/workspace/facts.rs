//! A problem's facts: its judge, its limits, and how its outputs are judged.

use std::collections::BTreeMap;
use std::time::Duration;

use super::features::Features;
use super::limits::Tolerance;

/// What the manifests say about a problem. Everything is optional, and
/// docs/reference/manifest.md describes each key.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub title: Option<String>,
    pub judge: Option<String>,
    pub url: Option<String>,
    pub time_limit: Option<Duration>,
    /// In MB of 2²⁰ bytes.
    pub memory_limit_mb: Option<u64>,
    pub tolerance: Option<Tolerance>,
    /// The function that the judge calls, where it calls one.
    pub signature: Option<String>,
    pub js_integers: JsIntegers,
    /// `features` and `default-features`.
    pub features: Features,
    pub compare: Option<CompareBy>,
    pub ignore_case: Option<bool>,
    /// It is stated for a problem whose outputs get a score, and are not just right or wrong.
    pub score: Option<ScoreGoal>,
    pub checker: HelperChoice,
    pub interactor: HelperChoice,
    /// Whether the judge talks with the solver, even if no interactor is at hand.
    pub interactive: bool,
    /// The file that the solver reads in place of standard input.
    pub input_file: Option<String>,
    /// The file that the solver writes in place of standard output.
    pub output_file: Option<String>,
    /// The folder of the cases, from the package's.
    pub testdata: Option<String>,
    /// The statement's description of the input, from which `stress` builds inputs.
    pub input: Option<String>,
    pub generator: HelperChoice,
    pub validator: HelperChoice,
    /// Whether another tool's marker asks that a run of all problems skip this one.
    pub is_ignored: bool,
    /// What differs for single cases, by the case's name: see [`Self::for_case`].
    pub cases: BTreeMap<String, Facts>,
}

impl Facts {
    /// Takes over those facts that another tool can state, where `other` has them.
    pub fn update_from(&mut self, other: &Self) {
        fn update<T: Clone>(own: &mut Option<T>, other: &Option<T>) {
            *own = other.clone().or(own.take());
        }
        update(&mut self.title, &other.title);
        update(&mut self.url, &other.url);
        // A judge that the user has named may be their own profile of the one at that address.
        self.judge = self.judge.take().or(other.judge.clone());
        update(&mut self.time_limit, &other.time_limit);
        update(&mut self.memory_limit_mb, &other.memory_limit_mb);
        update(&mut self.tolerance, &other.tolerance);
        update(&mut self.compare, &other.compare);
        if other.checker != HelperChoice::Example {
            self.checker = other.checker.clone();
        }
        self.interactive |= other.interactive;
        self.is_ignored |= other.is_ignored;
        self.cases.extend(other.cases.clone());
    }

    /// These facts, for a case that has its `own` too. A case that says how it is judged says all
    /// of it, so a case with `compare` gets neither the problem's tolerance nor its checker.
    pub fn for_case(&self, own: &Self) -> Self {
        let time_limit = own.time_limit.or(self.time_limit);
        let ignore_case = own.ignore_case.or(self.ignore_case);
        let mut facts = Self { time_limit, ignore_case, cases: BTreeMap::new(), ..self.clone() };
        if own.compare.is_some() || own.tolerance.is_some() || own.checker != HelperChoice::Example
        {
            facts.compare = own.compare.or(self.compare);
            facts.tolerance = own.tolerance;
            facts.checker = match &own.checker {
                HelperChoice::Example => HelperChoice::None,
                stated => stated.clone(),
            };
        }
        facts
    }
}

/// The pieces in which an output is compared with the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CompareBy {
    #[default]
    Lines,
    Tokens,
    /// The words of each line, however they are spaced within it.
    Words,
    /// As lines, but a line end and a single space count as the same.
    Joined,
    /// As lines, but blanks at their ends and empty lines at the end count too.
    Exact,
    /// The lines, or the items of the list that a function returns, in any order.
    AnyOrder,
    /// Likewise, and so may the words of each line be, or the items of each inner list.
    AnyOrderNested,
}

impl CompareBy {
    pub const EXPECTED: &str =
        r#""lines", "tokens", "words", "joined", "exact", "any-order" or "any-order-nested""#;

    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Tokens => "tokens",
            Self::Words => "words",
            Self::Joined => "joined",
            Self::Exact => "exact",
            Self::AnyOrder => "any-order",
            Self::AnyOrderNested => "any-order-nested",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        [
            Self::Lines,
            Self::Tokens,
            Self::Words,
            Self::Joined,
            Self::Exact,
            Self::AnyOrder,
            Self::AnyOrderNested,
        ]
        .into_iter()
        .find(|by| by.name().eq_ignore_ascii_case(name))
    }
}

/// Whether a higher or a lower score is the better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScoreGoal {
    Max,
    Min,
}

/// What a script's function returns for an integer of 64 bits or more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum JsIntegers {
    #[default]
    BigInt,
    /// A plain number, or an error where that would be rounded.
    Number,
}

/// Which program is a problem's checker, interactor, generator or validator.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum HelperChoice {
    /// The example that is named for the job, if the package has one.
    #[default]
    Example,
    /// A program and its arguments; never empty.
    Command(Vec<String>),
    /// A source file or a shell command. Only a generator or a validator is given this way.
    Source(String),
    None,
}

impl HelperChoice {
    /// What the manifest wrote to name a program, if it names one.
    pub fn words(&self) -> &[String] {
        match self {
            Self::Command(words) => words,
            Self::Source(source) => std::slice::from_ref(source),
            Self::Example | Self::None => &[],
        }
    }
}

/// Whether `name` is a file's name with no folder in it, on any system.
pub fn is_plain_file_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && !name.contains(['/', '\\', ':', '\0'])
}

/// Whether `name` stands for standard input or output. Some tools give it where a file's name goes.
pub fn is_standard_stream(name: &str) -> bool {
    let name = name.trim().trim_start_matches("/dev/").trim_matches(['<', '>']).to_lowercase();
    ["", "-", "stdin", "stdout", "stdio", "standard input", "standard output"].contains(&&*name)
}
