//! Numbers for states. A `HashMap` beside a list would hold each state twice, and with a million
//! states that and its slow hash function cost more than judges allow.

use std::hash::{Hash, Hasher};

/// A state's number. States are numbered from 0 in the order in which they are first seen.
pub(crate) type Id = u32;

/// An entry of the hash table. Most wrong states are told by their hash, without fetching them.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Slot {
    id: Id,
    hash: u32,
}

const FREE: Slot = Slot { id: Id::MAX, hash: 0 };

/// The states that have been seen, each once.
#[derive(Clone, Debug)]
pub(crate) struct Register<S> {
    states: Vec<S>,
    /// The hash table. Its length is a power of two, and at least half of it is free.
    slots: Vec<Slot>,
}

impl<S: Eq + Hash> Register<S> {
    pub(crate) fn new() -> Self {
        Self { states: Vec::new(), slots: vec![FREE; 16] }
    }

    pub(crate) fn state(&self, id: Id) -> &S {
        &self.states[id as usize]
    }

    pub(crate) fn id_of(&self, state: &S) -> Option<Id> {
        let slot = self.slots[self.place_of(state, hash_of(state))];
        (slot != FREE).then_some(slot.id)
    }

    /// The id of `state`, which gets the next one if it is new.
    pub(crate) fn insert(&mut self, state: S) -> Id {
        if 2 * self.states.len() >= self.slots.len() {
            self.grow();
        }
        let hash = hash_of(&state);
        let place = self.place_of(&state, hash);
        if self.slots[place] == FREE {
            assert!(self.states.len() < FREE.id as usize, "a search has too many states");
            self.slots[place] = Slot { id: self.states.len() as Id, hash };
            self.states.push(state);
        }
        self.slots[place].id
    }

    /// Goes on from the place that the hash names, until a slot holds `state` or is free for it.
    fn place_of(&self, state: &S, hash: u32) -> usize {
        let holds_state = |slot: Slot| slot.hash == hash && self.state(slot.id) == state;
        let mask = self.slots.len() - 1;
        let mut place = hash as usize & mask;
        while self.slots[place] != FREE && !holds_state(self.slots[place]) {
            place = (place + 1) & mask;
        }
        place
    }

    fn grow(&mut self) {
        let larger = vec![FREE; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot != FREE {
                let place = self.place_of(self.state(slot.id), slot.hash);
                self.slots[place] = slot;
            }
        }
    }
}

fn hash_of(state: &impl Hash) -> u32 {
    let mut hasher = QuickHasher(0);
    state.hash(&mut hasher);
    hasher.finish() as u32
}

/// Mixes in eight bytes with one multiplication.
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        /// 2⁶⁴ divided by the golden ratio, which spreads out numbers that are close together.
        const FACTOR: u128 = 0x9e37_79b9_7f4a_7c15;
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * FACTOR;
            // Folding the high half onto the low one lets high bits of a value reach the mask.
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
