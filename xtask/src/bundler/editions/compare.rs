//! Finds where two builds of a program do different things.
//!
//! Two functions agree if they make the same calls, use the same constants, and drop each value
//! whose destructor can be noticed between the same neighbours. What leads only to a panic is
//! left out, since editions word panics differently.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::build::Build;
use super::generated::{Action, Block, Effect, Function, FunctionKind, Key, Step};
use super::suggestions::Fixes;
use super::{RewrittenProgram, SourcePoint};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Difference {
    pub change: Change,
    pub spot: SourcePoint,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Text,
    Call,
    DropOrder,
}

/// A step, as it is recognised in the other build.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Entry,
    /// A call is known by its place too. Drops move, and constants and returns may be merged.
    Step(Action, Option<SourcePoint>),
    /// Whichever function is called here, since a fix has put one in another's place.
    ReplacedCall(SourcePoint),
}

/// Two events in a row, of which at least one is a drop.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Succession {
    first: Event,
    second: Event,
}

/// What one function does. Each entry comes with the places that it happens at.
#[derive(Default)]
struct Behaviour {
    events: BTreeMap<Event, BTreeSet<SourcePoint>>,
    successions: BTreeMap<Succession, BTreeSet<SourcePoint>>,
}

struct Side<'a> {
    program: RewrittenProgram<'a>,
    build: &'a Build,
    fixes: &'a Fixes<'a>,
    /// The functions that are written in the bundle's crates.
    ours: BTreeMap<Key, &'a Function>,
    /// For each effect, the functions that may have it.
    causes: FxHashMap<Effect, FxHashSet<Key>>,
    /// The effects that our functions ask about, as `try_borrow` and `Rc::strong_count` do.
    probed: FxHashSet<Effect>,
}

/// The differences in order of their kind, and then of their place.
pub fn differences(
    program: RewrittenProgram,
    original: &Build,
    mended: &Build,
    fixes: &Fixes,
) -> BTreeSet<Difference> {
    let (before, after) = (Side::new(program, original, fixes), Side::new(program, mended, fixes));
    let mut found = BTreeSet::new();
    for (key, function) in &before.ours {
        let Some(other) = after.ours.get(key) else { continue };
        let Some(home) = before.home_of(function) else { continue };
        let noticed = before.noticed_effects(home);
        let (old, new) = (before.behaviour(function, &noticed), after.behaviour(other, &noticed));
        let mut note = |change, spots: &BTreeSet<SourcePoint>| {
            let spots = spots.iter().copied().chain(spots.is_empty().then_some(home));
            found.extend(spots.map(|spot| Difference { change, spot }));
        };
        for (one, other) in [(&old, &new), (&new, &old)] {
            for (event, spots) in
                one.events.iter().filter(|(event, _)| !other.events.contains_key(event))
            {
                match event {
                    Event::Step(Action::Constant(_), _) => note(Change::Text, spots),
                    Event::Step(Action::Use(_) | Action::CallPointer, _) => {
                        note(Change::Call, spots)
                    }
                    _ => {}
                }
            }
        }
        // The newer edition drops a temporary inside the very expression that needs rewriting.
        let (newer, older) = if program.edition_at(home) < program.plan.edition {
            (&new, &old)
        } else {
            (&old, &new)
        };
        let moved = [newer.places_not_in(older), older.places_not_in(newer)];
        let most_telling = moved.iter().flatten().find(|spots| !spots.is_empty());
        most_telling
            .or(moved.iter().flatten().next())
            .into_iter()
            .for_each(|spots| note(Change::DropOrder, spots));
    }
    found
}

impl Behaviour {
    /// The places of the successions that `other` lacks, if it lacks any.
    fn places_not_in(&self, other: &Self) -> Option<BTreeSet<SourcePoint>> {
        let own = self
            .successions
            .iter()
            .filter(|(succession, _)| !other.successions.contains_key(succession));
        own.map(|(_, spots)| spots.clone()).reduce(|all, spots| &all | &spots)
    }
}

impl<'a> Side<'a> {
    fn new(program: RewrittenProgram<'a>, build: &'a Build, fixes: &'a Fixes) -> Self {
        let functions: Vec<_> =
            build.crates.values().flat_map(|built| &built.output.functions).collect();
        let ours: BTreeMap<_, _> = functions
            .iter()
            .filter(|function| !function.blocks.is_empty())
            .map(|&function| (function.key, function))
            .collect();
        let mut callers = FxHashMap::<Key, Vec<Key>>::default();
        for function in &functions {
            function
                .callees
                .iter()
                .for_each(|&callee| callers.entry(callee).or_default().push(function.key));
        }
        // Behind a `dyn` there may be any type of the program's.
        let has_own_destructor =
            ours.values().any(|function| matches!(function.kind, FunctionKind::Destructor(_)));
        let causes_of = |effect| {
            let is_cause = |function: &Function| {
                function.kind == FunctionKind::Destructor(effect)
                    || effect == Effect::Unknown && has_own_destructor && function.calls_pointer
            };
            let mut waiting: Vec<_> =
                functions.iter().filter(|found| is_cause(found)).map(|found| found.key).collect();
            let mut causes = FxHashSet::default();
            while let Some(key) = waiting.pop() {
                if causes.insert(key) {
                    waiting.extend(callers.get(&key).into_iter().flatten());
                }
            }
            (effect, causes)
        };
        let causes = [Effect::Unshares, Effect::Unlocks, Effect::Unknown]
            .map(causes_of)
            .into_iter()
            .collect();
        let is_called = |probe: &Function| {
            callers.get(&probe.key).into_iter().flatten().any(|caller| ours.contains_key(caller))
        };
        let probes = functions.iter().filter_map(|function| match function.kind {
            FunctionKind::Probe(effect) if is_called(function) => Some(effect),
            _ => None,
        });
        let probed = probes.collect();
        Self { program, build, fixes, ours, causes, probed }
    }

    /// The effects whose timing matters in the function at `home`.
    fn noticed_effects(&self, home: SourcePoint) -> Vec<Effect> {
        let RewrittenProgram { plan, .. } = self.program;
        // A lock that opens sooner stops nothing, but one that stays shut for longer may.
        let may_hold_longer = self.program.edition_at(home) >= plan.edition
            && self.program.used_crates().any(|id| self.program.edition_of(id) > plan.edition);
        let mut effects = vec![Effect::Unknown];
        effects
            .extend(self.probed.iter().copied().chain(may_hold_longer.then_some(Effect::Unlocks)));
        effects
    }

    fn home_of(&self, function: &Function) -> Option<SourcePoint> {
        function.blocks.iter().flat_map(|block| &block.steps).find_map(|step| self.spot_of(step))
    }

    fn spot_of(&self, step: &Step) -> Option<SourcePoint> {
        let place = step.place.as_ref()?;
        self.build.unit_named(&place.file)?.spot_in_line(place.line, place.column)
    }

    fn behaviour(&self, function: &Function, noticed: &[Effect]) -> Behaviour {
        let doomed = doomed_blocks(&function.blocks);
        let mut behaviour = Behaviour::default();
        let mut sequences = Vec::new();
        for (block, &is_doomed) in function.blocks.iter().zip(&doomed) {
            let mut sequence = Vec::new();
            for step in block.steps.iter().filter(|_| !is_doomed) {
                let spot = self.spot_of(step);
                let Some(event) = self.event_of(step.action, spot, noticed) else { continue };
                behaviour.events.entry(event).or_default().extend(spot);
                if !matches!(step.action, Action::Constant(_)) {
                    sequence.push(Occurrence { event, spot });
                }
            }
            sequences.push(sequence);
        }
        if behaviour.events.keys().any(|event| event.is_drop()) {
            behaviour.successions = successions(&function.blocks, &sequences);
        }
        behaviour
    }

    fn event_of(
        &self,
        action: Action,
        spot: Option<SourcePoint>,
        noticed: &[Effect],
    ) -> Option<Event> {
        Some(match action {
            Action::Drop { glue, .. }
                if !noticed.iter().any(|effect| self.causes[effect].contains(&glue)) =>
            {
                return None;
            }
            Action::Use(_) | Action::CallPointer => match spot {
                Some(spot) if self.fixes.replaces_call(spot) => Event::ReplacedCall(spot),
                _ => Event::Step(action, spot.map(|spot| self.fixes.steady_place(spot))),
            },
            _ => Event::Step(action, None),
        })
    }
}

impl Event {
    fn is_drop(self) -> bool {
        matches!(self, Self::Step(Action::Drop { .. }, _))
    }
}

#[derive(Clone, Copy)]
struct Occurrence {
    event: Event,
    spot: Option<SourcePoint>,
}

/// Which events follow each other around drops. `sequences` has the events of each block.
fn successions(
    blocks: &[Block],
    sequences: &[Vec<Occurrence>],
) -> BTreeMap<Succession, BTreeSet<SourcePoint>> {
    let mut found = BTreeMap::<Succession, BTreeSet<SourcePoint>>::new();
    let mut add = |first: Occurrence, second: Occurrence| {
        let drops: Vec<_> =
            [first, second].into_iter().filter(|each| each.event.is_drop()).collect();
        if !drops.is_empty() {
            // It is temporaries that move, so a variable's place would point the wrong way.
            let is_temporary = |each: &&Occurrence| {
                matches!(each.event, Event::Step(Action::Drop { variable: None, .. }, _))
            };
            let spots =
                found.entry(Succession { first: first.event, second: second.event }).or_default();
            spots.extend(drops.iter().filter(is_temporary).filter_map(|each| each.spot));
        }
    };
    let entry = Occurrence { event: Event::Entry, spot: None };
    let exits = sequences
        .iter()
        .zip(blocks)
        .filter_map(|(sequence, block)| Some((*sequence.last()?, &block.next[..])));
    for (last, next) in exits.chain([(entry, &[0][..])]) {
        let (mut waiting, mut seen) = (next.to_vec(), FxHashSet::default());
        while let Some(block) = waiting.pop() {
            match sequences[block].first() {
                _ if !seen.insert(block) => {}
                Some(&first) => add(last, first),
                None => waiting.extend(&blocks[block].next),
            }
        }
    }
    sequences
        .iter()
        .flat_map(|sequence| sequence.windows(2))
        .for_each(|pair| add(pair[0], pair[1]));
    found
}

/// For each block, whether every way on from it panics.
fn doomed_blocks(blocks: &[Block]) -> Vec<bool> {
    let mut doomed: Vec<_> = blocks.iter().map(|block| block.panics).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (at, block) in blocks.iter().enumerate().rev() {
            if !doomed[at] && !block.next.is_empty() && block.next.iter().all(|&next| doomed[next])
            {
                (doomed[at], has_changed) = (true, true);
            }
        }
    }
    doomed
}
