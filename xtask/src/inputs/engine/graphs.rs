//! Lists of edges: how they are checked, built in typical shapes, and mended.
//!
//! A list holds the two ends of its first edge, then those of its second, and so on.

use std::collections::HashSet;

use fastrand::Rng;

use super::spec::Pattern;
use crate::inputs::schema::Span;

/// A union-find structure over the vertices.
struct Components {
    parents: Vec<usize>,
    first_vertex: i128,
}

impl Components {
    fn new(vertices: Span) -> Self {
        Self { parents: (0..vertices.len() as usize).collect(), first_vertex: vertices.low }
    }

    fn root(&mut self, vertex: i128) -> usize {
        let mut at = ((vertex - self.first_vertex) as usize).min(self.parents.len() - 1);
        while self.parents[at] != at {
            self.parents[at] = self.parents[self.parents[at]];
            at = self.parents[at];
        }
        at
    }

    /// Says whether the two were apart.
    fn join(&mut self, from: i128, to: i128) -> bool {
        let (from, to) = (self.root(from), self.root(to));
        self.parents[from] = to;
        from != to
    }
}

pub fn is_connected(edges: &[i128], vertices: Span) -> bool {
    let needed = vertices.len() - 1;
    if (edges.len() as i128) < 2 * needed {
        return false;
    }
    let mut components = Components::new(vertices);
    edges.chunks(2).filter(|edge| components.join(edge[0], edge[1])).count() as i128 == needed
}

pub fn is_simple(edges: &[i128], is_directed: bool) -> bool {
    let mut used = HashSet::new();
    edges.chunks(2).all(|edge| is_new(&mut used, [edge[0], edge[1]], is_directed))
}

/// Whether an edge is neither a loop nor among `used`, to which it is added.
fn is_new(used: &mut HashSet<[i128; 2]>, [from, to]: [i128; 2], is_directed: bool) -> bool {
    from != to && used.insert(if is_directed || from < to { [from, to] } else { [to, from] })
}

/// The shape of a spanning tree.
#[derive(Clone, Copy)]
enum Growth {
    Path,
    Star,
    Binary,
    /// Each vertex hangs on one of the few before it.
    Deep,
    Random,
}

impl Growth {
    fn of(pattern: Pattern, random: &mut Rng) -> Self {
        use Growth::*;
        match pattern {
            Pattern::Highest | Pattern::Sorted => Path,
            Pattern::Lowest => Star,
            Pattern::Random => Random,
            _ => [Path, Star, Binary, Deep, Random, Random, Random][random.usize(..7)],
        }
    }

    /// Vertices are counted from 0, which is the root.
    fn parent_of(self, child: usize, random: &mut Rng) -> usize {
        match self {
            Self::Path => child - 1,
            Self::Star => 0,
            Self::Binary => (child - 1) / 2,
            Self::Deep => random.usize(child.saturating_sub(3)..child),
            Self::Random => random.usize(..child),
        }
    }
}

/// The parents of the `count` vertices after `root`.
pub fn build_parents(root: i128, count: usize, pattern: Pattern, random: &mut Rng) -> Vec<i128> {
    let growth = Growth::of(pattern, random);
    (1..=count).map(|child| root + growth.parent_of(child, random) as i128).collect()
}

/// `count` edges: a tree, as far as they reach, and then random ones.
pub fn build(vertices: Span, count: usize, pattern: Pattern, random: &mut Rng) -> Vec<i128> {
    let growth = Growth::of(pattern, random);
    let is_shuffled = match pattern {
        Pattern::Lowest | Pattern::Sorted => false,
        Pattern::Highest | Pattern::Random => true,
        _ => random.u8(..4) > 0,
    };
    let mut labels: Vec<_> = (vertices.low..=vertices.high).take(count + 1).collect();
    if is_shuffled {
        // A long path is only deep if the usual root, the first vertex, is at one of its ends.
        random.shuffle(&mut labels[usize::from(pattern.is_largest())..]);
    }
    let mut edges = Vec::with_capacity(count);
    for child in 1..labels.len() {
        edges.push([labels[growth.parent_of(child, random)], labels[child]]);
    }
    edges.resize_with(count, || [(); 2].map(|()| random.i128(vertices.low..=vertices.high)));
    if is_shuffled {
        random.shuffle(&mut edges);
        edges.iter_mut().for_each(|edge| random.shuffle(edge));
    }
    edges.into_flattened()
}

/// Moves edges that close a cycle to where they join two components. There must be enough edges.
pub fn make_connected(edges: &mut [i128], vertices: Span) {
    let mut components = Components::new(vertices);
    let mut spare: Vec<_> =
        edges.chunks_mut(2).filter(|edge| !components.join(edge[0], edge[1])).collect();
    // Loops go last, so that they are the first to be moved.
    spare.sort_by_key(|edge| edge[0] == edge[1]);
    for vertex in vertices.low + 1..=vertices.high {
        if components.join(vertex - 1, vertex)
            && let Some(edge) = spare.pop()
        {
            edge.copy_from_slice(&[vertex - 1, vertex]);
        }
    }
}

/// Moves loops and repeated edges to pairs that are free. There must be enough pairs.
pub fn make_simple(
    edges: &mut [i128],
    vertices: Span,
    is_directed: bool,
    mut random: Option<&mut Rng>,
) {
    const RANDOM_TRIES: usize = 4;
    let Span { low, high } = vertices;
    let mut used = HashSet::new();
    let all = edges.chunks_mut(2);
    let faulty: Vec<_> = all.filter(|it| !is_new(&mut used, [it[0], it[1]], is_directed)).collect();
    let mut pairs =
        (low..=high).flat_map(|to| (low..to).flat_map(move |from| [[from, to], [to, from]]));
    for edge in faulty {
        let guesses = std::iter::from_fn(|| {
            random.as_mut().map(|random| [(); 2].map(|()| random.i128(low..=high)))
        });
        let mut candidates = guesses.take(RANDOM_TRIES).chain(&mut pairs);
        if let Some(free) = candidates.find(|&pair| is_new(&mut used, pair, is_directed)) {
            edge.copy_from_slice(&free);
        }
    }
}
