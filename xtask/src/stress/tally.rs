//! What became of the inputs that did not fail, and whether that amounts to a pass.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use anyhow::{Result, bail};
use indicatif::ProgressBar;

use super::referee::{Finding, Referee};
use crate::runner::{Verdict, text};
use crate::ui::{self, counted, say, style};

/// Each of the other program's time-outs costs seconds, so the run ends after this many.
const MOST_TIME_OUTS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Passed,
    Discarded,
    SetAside,
}

/// Why an input did not count. The one with the lowest index is shown, whichever came first.
struct Example {
    index: usize,
    text: String,
}

pub struct Tally {
    counts: Mutex<Counts>,
    hasher: RandomState,
    started: Instant,
    bar: ProgressBar,
}

#[derive(Default)]
struct Counts {
    /// By the hash of each distinct input.
    fates: HashMap<u64, Fate>,
    /// How many inputs have had each `Fate`, with repeats.
    totals: [usize; 3],
    time_outs: usize,
    refusal: Option<Example>,
    crash: Option<Example>,
}

impl Tally {
    pub fn new(wanted: usize) -> Self {
        let (hasher, bar) = (RandomState::new(), ui::bar(wanted as u64));
        Self { counts: Mutex::default(), hasher, started: Instant::now(), bar }
    }

    /// Counts `input` again if it has been seen, and says whether it has.
    pub fn repeats(&self, input: &[u8]) -> bool {
        let (hash, mut counts) = (self.hasher.hash_one(input), self.counts());
        let fate = counts.fates.get(&hash).copied();
        fate.inspect(|&fate| self.count(&mut counts, fate)).is_some()
    }

    pub fn add(&self, index: usize, input: &[u8], finding: Finding, refusal: Option<String>) {
        let (hash, mut counts) = (self.hasher.hash_one(input), self.counts());
        let keep = |example: &mut Option<Example>, text| {
            if example.as_ref().is_none_or(|kept| index < kept.index) {
                *example = Some(Example { index, text });
            }
        };
        let fate = match finding {
            Finding::Passed => Fate::Passed,
            Finding::Failed(_) => return,
            Finding::Discarded => {
                refusal.into_iter().for_each(|text| keep(&mut counts.refusal, text));
                Fate::Discarded
            }
            Finding::SetAside(outcome) => {
                counts.time_outs += usize::from(outcome.verdict == Verdict::TimeLimit);
                let input = text::first_lines(input, 10).join("\n  ");
                keep(&mut counts.crash, format!("on this one:\n  {input}\nit {outcome}"));
                Fate::SetAside
            }
        };
        counts.fates.insert(hash, fate);
        self.count(&mut counts, fate);
    }

    /// How many inputs the solver has taken.
    pub fn accepted(&self) -> usize {
        let counts = self.counts();
        counts.total(Fate::Passed) + counts.total(Fate::SetAside)
    }

    pub fn has_time_outs(&self) -> bool {
        self.counts().time_outs >= MOST_TIME_OUTS / 2
    }

    pub fn is_too_slow(&self) -> bool {
        self.counts().time_outs >= MOST_TIME_OUTS
    }

    /// Whether more inputs would only be set aside too.
    pub fn is_hopeless(&self) -> bool {
        const ENOUGH: usize = 100;
        let counts = self.counts();
        let has_only_crashed =
            counts.total(Fate::Passed) == 0 && counts.total(Fate::SetAside) >= ENOUGH;
        has_only_crashed || counts.time_outs >= MOST_TIME_OUTS
    }

    /// Repeats are not counted, or a few trivial inputs would hide that no other gets through.
    pub fn discards_nearly_all(&self) -> bool {
        let counts = self.counts();
        counts.distinct(Fate::Discarded) * 100 > counts.fates.len() * 95
    }

    pub fn discards(&self) -> String {
        let counts = self.counts();
        let (discarded, all) = (counts.distinct(Fate::Discarded), counts.fates.len());
        let reason = counts.refusal.as_ref().map(|it| format!(", the first with: {}", it.text));
        let all = counted(all, "distinct input");
        format!("the solver refused {discarded} of {all}{}", reason.unwrap_or_default())
    }

    /// Reports a run in which nothing failed. `noun` is what an input is called.
    pub fn conclude(&self, referee: &Referee, noun: &str) -> Result<()> {
        self.bar.finish_and_clear();
        let counts = self.counts();
        let (passed, set_aside) = (counts.total(Fate::Passed), counts.total(Fate::SetAside));
        if let Some(Example { text, .. }) = &counts.crash {
            let other = referee.other_name();
            if passed == 0 {
                bail!("nothing was compared, since {other} failed on every input; {text}");
            }
            ui::warn(format_args!("{other} failed on {}; {text}", counted(set_aside, noun)));
        }
        if counts.time_outs >= MOST_TIME_OUTS {
            let most = MOST_TIME_OUTS;
            ui::warn(format_args!("the run ended after {most} time-outs; lower --max-size"));
        }
        let distinct = counted(counts.distinct(Fate::Passed), "distinct input");
        let others = [(counts.total(Fate::Discarded), "discarded"), (set_aside, "set aside")];
        let others = others.iter().filter(|(count, _)| *count > 0);
        let others: String = others.map(|(count, fate)| format!("{count} {fate}, ")).collect();
        let rate =
            counts.totals.iter().sum::<usize>() as f64 / self.started.elapsed().as_secs_f64();
        let passed = style(format!("{} passed", counted(passed, noun))).green();
        say(format_args!("{passed}: {distinct}, {others}{rate:.0} {noun}s a second"));
        Ok(())
    }

    fn count(&self, counts: &mut Counts, fate: Fate) {
        counts.totals[fate as usize] += 1;
        self.bar.inc((fate != Fate::Discarded).into());
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().expect("no holder panics")
    }
}

impl Counts {
    fn total(&self, fate: Fate) -> usize {
        self.totals[fate as usize]
    }

    fn distinct(&self, fate: Fate) -> usize {
        self.fates.values().filter(|&&other| other == fate).count()
    }
}
