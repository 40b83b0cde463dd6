//! Invents inputs for a problem, from whichever source tells most about them.

use std::time::Duration;

use anyhow::{Context, Result};

use super::described::{self, Described};
use super::engine::{self, DraftStatus, InputDraft, InputSpec, LayoutSource, Pattern};
use super::parse::{self, Parser, ReadsRawText};
use super::schema::{InputRule, Schema, Standing};
use super::text::InputText;
use super::{flat, samples};
use crate::function::{self, Signature};
use crate::judges::MB;
use crate::runner::Limits;
use crate::ui;
use crate::workspace::{Problem, Workspace};

/// Judges' files are seldom larger, and a statement that allows more nearly always limits a sum.
pub const MOST_BYTES: usize = 16 << 20;

pub struct Inventor {
    pub origin: LayoutOrigin,
    pub schema: Schema,
    /// What was guessed from the samples, as lines of an `input` text. Empty for `parse`.
    pub guesses: String,
    layout: InventorLayout,
    /// Other layouts that the samples fit as well. An input must fit them all.
    rivals: Vec<(InputText, String)>,
    /// A LeetCode problem's signature, by which a [`flat`] input gets the site's form.
    leetcode: Option<Signature>,
}

/// Where the layout of the inputs comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum LayoutOrigin {
    Parse,
    /// The `input` text in the manifest.
    Manifest,
    Samples,
}

enum InventorLayout {
    Parse(Parser),
    Text(InputText),
}

impl Inventor {
    pub fn of(workspace: &Workspace, problem: &Problem, limits: Limits) -> Result<Self> {
        let signature = Signature::if_readable(workspace, problem)?;
        let samples = samples::of(workspace, problem, signature.as_ref())?;
        if let Some(text) = stated_text(workspace, problem, signature.as_ref())? {
            let described =
                described::stated(text, &samples).with_context(|| place(workspace, problem))?;
            return Ok(Self::described(LayoutOrigin::Manifest, described, signature));
        }
        if let Some(mut parser) = parser(workspace, problem, signature.as_ref(), limits)? {
            let inputs = Vec::from_iter(samples.iter().map(|sample| sample.input.clone()));
            match ui::with_spinner("studying `parse`", || parse::study(&mut parser, &inputs)) {
                Err(error) if error.is::<ReadsRawText>() => {}
                schema => {
                    let (layout, guesses, rivals) =
                        (InventorLayout::Parse(parser), String::new(), Vec::new());
                    return Ok(Self {
                        origin: LayoutOrigin::Parse,
                        schema: schema?,
                        guesses,
                        layout,
                        rivals,
                        leetcode: None,
                    });
                }
            }
        }
        let described = described::inferred(signature.as_ref(), &samples).map_err(NothingToGoBy)?;
        Ok(Self::described(LayoutOrigin::Samples, described, signature))
    }

    fn described(
        origin: LayoutOrigin,
        Described { text, schema, guesses, rivals }: Described,
        signature: Option<Signature>,
    ) -> Self {
        let leetcode = signature.filter(|signature| signature.leetcode.is_some());
        Self { origin, schema, guesses, layout: InventorLayout::Text(text), rivals, leetcode }
    }

    fn source(&self) -> &dyn LayoutSource {
        match &self.layout {
            InventorLayout::Parse(parser) => parser,
            InventorLayout::Text(text) => text,
        }
    }

    pub fn invent(&self, spec: &InputSpec) -> Result<InputDraft> {
        let mut draft = engine::invent(self.source(), &self.schema, spec)?;
        if let Some(signature) =
            self.leetcode.as_ref().filter(|_| draft.status == DraftStatus::Whole)
        {
            match flat::restore(signature, &String::from_utf8_lossy(&draft.input)) {
                Some(input) => draft.input = input.into_bytes(),
                None => draft.status = DraftStatus::Unfit,
            }
        }
        for (rival, _) in self.rivals.iter().filter(|_| draft.status == DraftStatus::Whole) {
            let input = samples::canonical(&draft.input, self.leetcode.as_ref());
            if engine::read(rival, rival.schema(), &input)?.is_err() {
                return Ok(InputDraft { status: DraftStatus::Unfit, ..draft });
            }
        }
        Ok(draft)
    }

    /// An input with every size at its limit, or at `ceiling`, which is lowered until the input is
    /// short enough. It obeys no doubtful rule, since those tend to make an input easy.
    pub fn largest(&self, pattern: Pattern, seed: u64, ceiling: &mut usize) -> Result<InputDraft> {
        let invent = |size| {
            let mut spec = InputSpec {
                most_tokens: usize::MAX,
                most_bytes: MOST_BYTES,
                ..InputSpec::fresh(pattern, seed, size)
            };
            spec.deviations.ignored = self.doubtful_rules();
            spec.deviations.passes_samples = true;
            self.invent(&spec)
        };
        // Small inputs show how the length grows, which spares large ones that turn out too long.
        let (mut size, mut length) = (16, invent(16)?.input.len());
        while length <= MOST_BYTES / 64 && size < *ceiling {
            let draft = invent(size * 2)?;
            if draft.largest_size <= size {
                break;
            }
            let power = (draft.input.len() as f64 / length as f64).log2().max(0.5);
            (size, length) = (size * 2, draft.input.len());
            if length > MOST_BYTES / 64 {
                let room = (0.9 * MOST_BYTES as f64 / length as f64).powf(1.0 / power);
                *ceiling = (*ceiling).min((size as f64 * room) as usize);
            }
        }
        loop {
            let draft = invent(*ceiling)?;
            match (&draft.status, draft.largest_size) {
                (DraftStatus::TooLong, size @ 2..) => *ceiling = size * 2 / 3,
                _ => return Ok(draft),
            }
        }
    }

    /// Gives `parse` the time and the memory that a largest input takes.
    pub fn be_patient(&mut self) {
        if let InventorLayout::Parse(parser) = &mut self.layout {
            parser.limits =
                Limits { time: Duration::from_secs(600), memory: Some(4096 * MB), ..parser.limits };
        }
    }

    /// The rules that all samples obey, perhaps by chance.
    pub fn doubtful_rules(&self) -> Vec<InputRule> {
        self.schema
            .rules
            .iter()
            .filter(|rule| rule.standing == Standing::Doubtful)
            .cloned()
            .collect()
    }

    /// The texts of the other layouts that the samples fit as well.
    pub fn rivals(&self) -> impl Iterator<Item = &str> {
        self.rivals.iter().map(|(_, text)| text.as_str())
    }

    /// The line by which the user would state `rule`.
    pub fn line_for(&self, rule: &InputRule) -> String {
        match self.origin {
            LayoutOrigin::Parse => parse::read_for(&self.schema, &rule.claim),
            LayoutOrigin::Manifest | LayoutOrigin::Samples => self.schema.show(&rule.claim),
        }
    }
}

/// The error for a problem whose input is neither stated nor shown by its cases.
#[derive(Debug)]
pub struct NothingToGoBy(pub anyhow::Error);

impl std::fmt::Display for NothingToGoBy {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for NothingToGoBy {}

/// Why the limits and rules that the user has stated refuse `input`, if they do.
pub fn refusal(
    workspace: &Workspace,
    problem: &Problem,
    input: &[u8],
    limits: Limits,
) -> Result<Option<String>> {
    let signature = Signature::if_readable(workspace, problem)?;
    let input = samples::canonical(input, signature.as_ref());
    if let Some(text) = stated_text(workspace, problem, signature.as_ref())? {
        return Ok(engine::read(&text, text.schema(), &input)?.err());
    }
    let Some(parser) = parser(workspace, problem, signature.as_ref(), limits)? else {
        return Ok(None);
    };
    parse::refusal(&parser, &input)
}

fn stated_text(
    workspace: &Workspace,
    problem: &Problem,
    signature: Option<&Signature>,
) -> Result<Option<InputText>> {
    let parse = |text| InputText::parse(text, signature).with_context(|| place(workspace, problem));
    problem.facts.input.as_deref().map(parse).transpose()
}

fn place(workspace: &Workspace, problem: &Problem) -> String {
    format!("{}: `input`", workspace.display(problem.package.manifest_path.as_std_path()))
}

/// The reads of a `solution` function's arguments state nothing that its signature does not.
fn parser(
    workspace: &Workspace,
    problem: &Problem,
    signature: Option<&Signature>,
    limits: Limits,
) -> Result<Option<Parser>> {
    if signature.is_some_and(|signature| signature.origin == function::Origin::Function) {
        return Ok(None);
    }
    parse::build(workspace, problem, limits)
}
