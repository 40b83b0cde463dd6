//! `--largest`: time and memory on a few inputs with every size at its limit.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::referee::Referee;
use super::session::StressSession;
use super::summary;
use super::supplier::Supplier;
use crate::files;
use crate::inputs::{self, DraftStatus, FieldEffect, Generator, Inventor, MOST_BYTES, Pattern};
use crate::judges::Language;
use crate::runner::{Expected, Judged, Outcome, Panic, Start, Text, Trial};
use crate::submission::{Solver, SolverOptions};
use crate::ui::{self, grouped, say, say_indented, style};

/// The longest comes first, so that the sizes which suit it suit the rest.
const PATTERNS: [(&str, Pattern); 4] = [
    ("highest", Pattern::Highest),
    ("lowest", Pattern::Lowest),
    ("random", Pattern::Random),
    ("sorted", Pattern::Sorted),
];
const GENERATED: usize = 3;

/// An input, or the reason why there is none.
type Made = Result<Vec<u8>, String>;

/// Runs the solver on one large input after another.
struct Meter<'a> {
    session: &'a StressSession<'a>,
    referee: &'a Referee<'a>,
    /// The solver with overflow checks.
    checked: Solver,
    folder: &'a Path,
    ran: usize,
    failed: usize,
}

pub fn run(session: &StressSession, supplier: &mut Supplier, referee: &Referee) -> Result<()> {
    let StressSession { workspace, problem, options, .. } = *session;
    let (name, source, seed) = (&problem.name, summary::source(supplier), options.seed);
    say(format_args!(
        "{}: the largest inputs from {source}, with --seed {seed}",
        style(name).bold()
    ));
    let folder = &workspace.state_dir().join("largest").join(name);
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let form = SolverOptions { language: Language::Rust, is_checked: true, runs_often: false };
    let checked = Solver::build(workspace, problem, form, &session.limits)?;
    let mut meter = Meter { session, referee, checked, folder, ran: 0, failed: 0 };
    let extent = match supplier {
        Supplier::Generator(generator) => generated(&mut meter, generator)?,
        Supplier::Inventor(inventor) => invented(&mut meter, inventor)?,
    };
    let (Meter { ran, failed, .. }, folder) = (meter, workspace.display(folder));
    ensure!(ran > 0, "all of these inputs were refused, so nothing was measured");
    ensure!(failed == 0, "`{name}` fails on {failed} of {ran} inputs, which are in {folder}");
    say(format_args!(
        "{}; the inputs are in {folder}",
        style(format!("in time and memory {extent}")).green()
    ));
    Ok(())
}

/// Returns how far the inputs went, as the end of a sentence.
fn invented(meter: &mut Meter, inventor: &mut Inventor) -> Result<String> {
    summary::show_assumptions(meter.session, inventor);
    let names = |is_size: bool| {
        let fields =
            inventor.schema.guessed().filter(|it| (it.effect == FieldEffect::Size) == is_size);
        Vec::from_iter(fields.map(|field| format!("`{}`", field.name)))
    };
    let (sizes, values) = (names(true), names(false));
    inventor.be_patient();
    let mut ceiling = MOST_BYTES;
    let mut is_cut = false;
    for (label, pattern) in PATTERNS {
        let invent = || inventor.largest(pattern, meter.session.options.seed, &mut ceiling);
        let draft = ui::with_spinner(format!("inventing the {label} input"), invent)?;
        is_cut |= draft.largest_size >= ceiling;
        let made = match draft.status {
            DraftStatus::Whole | DraftStatus::Crashed => Ok(draft.input),
            DraftStatus::Refused(reason) | DraftStatus::Misread(reason) => Err(reason),
            DraftStatus::TooLong => Err("the input does not end".into()),
            DraftStatus::Unfit => Err("these values leave no way to obey the rules".into()),
        };
        drop(draft.choices);
        meter.measure(label, made)?;
    }
    if is_cut {
        let (most, ceiling) = (MOST_BYTES >> 20, grouped(ceiling));
        ui::note(format_args!("the input would pass {most} MB, so no size is above {ceiling}"));
    }
    if !sizes.is_empty() && meter.failed == 0 {
        bail!(
            "nobody has stated a limit for {}, so these are not the largest inputs; give it in `parse`, or in the manifest's `input`",
            sizes.join(", ")
        );
    }
    let guessed = [sizes, values].concat();
    if !guessed.is_empty() {
        ui::note(format_args!("the limits of {} are guessed from the cases", guessed.join(", ")));
    }
    Ok(match () {
        () if is_cut => "at these sizes".into(),
        () if !guessed.is_empty() => "at the stated sizes".into(),
        () => "at the stated limits".into(),
    })
}

fn generated(meter: &mut Meter, generator: &Generator) -> Result<String> {
    let (options, name) = (meter.session.options, generator.name());
    let search = || generator.largest_size(options.seed, &|input| meter.is_refused(input));
    let size = match options.max_size {
        Some(size) => size,
        None => ui::with_spinner("looking for the largest size", search)?.with_context(|| {
            format!("the inputs of `{name}` grow without end, so nothing tells the statement's limit; give it with --max-size")
        })?,
    };
    let recipes = generator.longest(options.seed, size, 4 * GENERATED)?;
    for (number, &recipe) in (1..=GENERATED).zip(&recipes) {
        meter.measure(&format!("input-{number}"), Ok(generator.generate(recipe)?))?;
    }
    Ok(format!("on the longest inputs that `{name}` gives at size {size}"))
}

impl Meter<'_> {
    fn judge(&self, input: Text) -> Result<Judged> {
        let (command, limits) = (self.referee.solver.command(), self.referee.solver.limits());
        self.session.judging.judge(Trial {
            command,
            input,
            expected: Expected::Anything,
            limits,
            start: Start::Measured,
        })
    }

    fn is_refused(&self, input: &[u8]) -> Result<bool> {
        Ok(match &self.referee.validator {
            Some(validator) => validator.refusal(input)?.is_some(),
            None if inputs::library_of(self.session.problem).is_none() => false,
            None => self.referee.refusal_in(&self.judge(Text::Bytes(input))?.run).is_some(),
        })
    }

    fn measure(&mut self, label: &str, made: Made) -> Result<()> {
        let file = self.folder.join(format!("{label}.in"));
        let Some(refusal) = self.run(label, made, &file)? else { return Ok(()) };
        // An earlier run's file would pass for this one's.
        let _ = std::fs::remove_file(file);
        say(format_args!("  {:4} {label:8} refused: {refusal}", "-"));
        Ok(())
    }

    /// Returns the reason if the input is refused.
    fn run(&mut self, label: &str, made: Made, file: &Path) -> Result<Option<String>> {
        let input = match made {
            Ok(input) => input,
            Err(refusal) => return Ok(Some(refusal)),
        };
        if let Some(validator) = &self.referee.validator
            && let Some(refusal) = validator.refusal(&input)?
        {
            return Ok(Some(refusal));
        }
        // Memory that xtask holds would be counted as the solver's.
        let bytes = files::replace(file, &input).map(move |()| input.len())?;
        let Judged { run, outcome } = self.judge(Text::File(file))?;
        if let Some(refusal) =
            self.referee.refusal_in(&run).filter(|_| self.referee.validator.is_none())
        {
            return Ok(Some(refusal));
        }
        let StressSession { workspace, judging, .. } = *self.session;
        let locate = || self.checked.locate_panic(workspace, judging, Text::File(file));
        let panic = outcome.is_accepted().then(locate).transpose()?.flatten();
        show(label, bytes, &outcome, panic.as_ref());
        self.ran += 1;
        self.failed += usize::from(!outcome.is_accepted() || panic.is_some());
        Ok(None)
    }
}

fn show(label: &str, bytes: usize, outcome: &Outcome, panic: Option<&Panic>) {
    // No answer is checked, so a run that ends well is not called accepted.
    let verdict = match (outcome.is_accepted(), panic) {
        (true, None) => style("ok").bold().green().to_string(),
        (true, Some(_)) => style("RE").bold().red().to_string(),
        (false, _) => outcome.verdict.coloured().to_string(),
    };
    let (verdict, usage) = (ui::pad_right(&verdict, 4), outcome.usage());
    say(format_args!("  {verdict} {label:8} {:>10} bytes  {usage}", grouped(bytes)));
    match panic {
        Some(panic) => say_indented(7, format_args!("with overflow checks, it {panic}")),
        None if outcome.is_accepted() => {}
        None => say_indented(7, outcome),
    }
}
