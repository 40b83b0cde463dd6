//! Finds the rules that all samples obey, and weighs whether chance explains each.

use fastrand::Rng;

use super::traces::{ValueTrace, fields_in, is_progression, lists_in, occurrences};
use crate::inputs::engine::{ValueList, is_prime};
use crate::inputs::schema::{
    Claim, Domain, Expr, FieldComparison, FieldEffect, FieldId, InputRule, Latest, ListClaim,
    Operator, Relation, Schema, Shape, SortOrder, Span, Standing,
};

struct Noticer<'a> {
    schema: &'a mut Schema,
    traces: &'a [ValueTrace],
    length_of: &'a dyn Fn(FieldId) -> Option<Expr>,
}

/// Adds the rules to `schema`. `length_of` gives the length of the list that a field is in.
pub fn notice(
    schema: &mut Schema,
    traces: &[ValueTrace],
    length_of: &dyn Fn(FieldId) -> Option<Expr>,
) {
    let mut noticer = Noticer { schema, traces, length_of };
    let fields = fields_in(traces);
    let numbers =
        Vec::from_iter(fields.iter().copied().filter(|&id| noticer.is_written_number(id)));
    for pair in numbers.windows(2) {
        noticer.graph(pair[0], pair[1]);
    }
    for &id in &numbers {
        noticer.parents(id);
        noticer.graph(id, id);
        noticer.prime(id);
    }
    for (place, &id) in numbers.iter().enumerate() {
        numbers[..place].iter().for_each(|&earlier| noticer.comparison(earlier, id));
    }
    for &id in &fields {
        noticer.symbols(id);
        noticer.column(id);
    }
    for pair in numbers.windows(2) {
        noticer.distinct_pairs(pair[0], pair[1]);
    }
}

impl Noticer<'_> {
    fn is_written_number(&self, id: FieldId) -> bool {
        id == id.owner() && self.schema.field(id).domain == Domain::Number
    }

    fn is_governed(&self, id: FieldId) -> bool {
        self.schema.rules.iter().any(|rule| rule.claim.governs(id))
    }

    fn add(&mut self, claim: Claim, is_evident: bool) {
        let standing = if is_evident { Standing::Evident } else { Standing::Doubtful };
        self.schema.rules.push(InputRule { claim, standing });
    }

    fn add_list(&mut self, fields: &[FieldId], count: &Expr, shape: Shape, is_evident: bool) {
        self.add(
            Claim::List(ListClaim { fields: fields.into(), count: count.clone(), shape }),
            is_evident,
        );
    }

    /// The lists that `fields` form, and their length, unless a rule is known of one of them.
    fn free_lists(&self, fields: &[FieldId]) -> Option<(Vec<ValueList>, Expr)> {
        let mut count = (self.length_of)(fields[0])?;
        if fields
            .iter()
            .any(|&it| self.is_governed(it) || (self.length_of)(it).as_ref() != Some(&count))
        {
            return None;
        }
        if fields.len() == 2 && fields[0] == fields[1] {
            count = count.binary(Operator::Divide, Expr::Number(2));
        }
        Some((lists_in(self.traces, fields, &count)?, count))
    }

    /// The earlier field that says how many values `id` can take, as a graph's vertex count does.
    fn vertex_count(&self, id: FieldId) -> Option<FieldId> {
        let seen = occurrences(self.traces, id);
        let counts = |source: &FieldId| {
            seen.iter().all(|(entry, latest)| latest.get(*source) == Some(entry.span.len()))
        };
        fields_in(self.traces).into_iter().filter(|it| it.owner() < id).find(counts)
    }

    fn graph(&mut self, from: FieldId, to: FieldId) {
        let fields = [from, to];
        let (Some((lists, count)), Some(vertices)) =
            (self.free_lists(&fields), self.vertex_count(from))
        else {
            return;
        };
        let all_are = |shape| all_have(&lists, &shape);
        let is_flat = from == to;
        if lists.iter().any(|list| list.spans[0] != list.spans[1])
            || lists.iter().all(|it| it.rows() < 2)
        {
            return;
        }
        // Edges that have a count of their own are one fewer than the vertices by chance, once.
        let is_tree =
            all_are(Shape::Tree) && (count.fields().contains(&vertices) || lists.len() > 1);
        // Any list of small numbers can be cut into pairs, so only a tree makes that worth doing.
        if is_flat && !is_tree && !count.fields().iter().all(|&it| it != vertices) {
            return;
        }
        if is_tree || all_are(Shape::Connected) {
            let shape = if is_tree { Shape::Tree } else { Shape::Connected };
            let is_evident = is_tree || chance(&lists, &shape) < 0.1;
            self.add_list(&fields, &count, shape, is_evident);
            let vertices = self.schema.field_mut(vertices);
            vertices.effect = FieldEffect::Size;
            // Few statements allow a graph of one vertex.
            if vertices.usual.is_some() && vertices.lows[0].expr == Expr::Number(1) {
                vertices.lows[0].expr = Expr::Number(2);
            }
        }
        let mut simple = [false, true].into_iter().map(|is_directed| Shape::Simple { is_directed });
        if let Some(shape) = simple.find(|shape| !is_tree && all_are(shape.clone())) {
            let is_evident = chance(&lists, &shape) < 0.002;
            self.add_list(&fields, &count, shape, is_evident);
        }
    }

    /// A tree that is given by the parent of each vertex, with the vertices in the order of birth.
    fn parents(&mut self, id: FieldId) {
        let Some((mut lists, count)) = self.free_lists(&[id]) else { return };
        let (low, field) = (lists[0].values[0], self.schema.field(id));
        let is_guessed = field.usual.is_some();
        if !(-1..=1).contains(&low) || !(is_guessed || lists[0].spans[0].low == low) {
            return;
        }
        lists.iter_mut().for_each(|list| list.spans[0].low = low);
        // With no root, there is one value fewer than there are vertices.
        let shape = match &count {
            Expr::Binary(_, Operator::Subtract, _) if low >= 0 => {
                Shape::Parents { has_root: false }
            }
            Expr::Field(_) if low <= 0 => Shape::Parents { has_root: true },
            _ => return,
        };
        // `0 1 2 3` is a path, but more often just a list.
        lists.retain(|list| !is_progression(&list.values) || !list.has(&shape, |_| 0));
        if kinds_in(&lists) < 3 || !all_have(&lists, &shape) || chance(&lists, &shape) > 0.2 {
            return;
        }
        if is_guessed {
            let field = self.schema.field_mut(id);
            field.lows = vec![Expr::Number(low).into()];
            (field.highs, field.usual) = (vec![count.clone().plus(low).into()], None);
        }
        self.add_list(&[id], &count, shape, true);
    }

    fn prime(&mut self, id: FieldId) {
        let mut values =
            Vec::from_iter(occurrences(self.traces, id).iter().map(|(entry, _)| entry.value));
        values.sort_unstable();
        values.dedup();
        let chance: f64 =
            values.iter().map(|&value| (1.5 / (value as f64).ln()).min(1.0)).product();
        if values.iter().all(|&value| is_prime(value)) && chance < 0.3 && !self.is_governed(id) {
            self.add(Claim::Prime(id), chance < 0.01);
        }
    }

    /// How two values of one row compare, as in `l <= r` or `k <= n`.
    fn comparison(&mut self, earlier: FieldId, id: FieldId) {
        let (firsts, seen) = (occurrences(self.traces, earlier), occurrences(self.traces, id));
        if firsts.len() != seen.len() || !self.may_be_compared(earlier, id) {
            return;
        }
        let (first, second) = (self.schema.field(earlier), self.schema.field(id));
        let are_alike = id.0 - earlier.0 == FieldId::PARTS
            && first.effect != FieldEffect::Size
            && second.effect != FieldEffect::Size
            && firsts.iter().zip(&seen).all(|(a, b)| a.0.span == b.0.span);
        let are_indices = are_alike && second.usual.is_none();
        let graphs = self.schema.rules.iter().filter(|rule| rule.claim.governs(id));
        let graph =
            graphs.filter_map(|rule| rule.claim.as_list()).map(|it| it.shape.clone()).next();
        // People write the smaller end of an edge first, whether they must or not. But two numbers
        // that are always in order are more often a range, or an edge of an acyclic graph.
        let is_range = are_alike
            && match graph {
                Some(Shape::Tree) => false,
                Some(Shape::Connected) => seen.len() >= 10,
                _ => seen.len() >= if are_indices { 4 } else { 6 },
            };

        let mut note = |left, relation, right, is_evident| {
            let comparison =
                FieldComparison { left: Expr::Field(left), relation, right: Expr::Field(right) };
            let holds_with = |value, latest: &Latest| {
                let mut latest = latest.clone();
                latest.set(id, value);
                comparison.holds(&latest)
            };
            let holds = seen.iter().all(|(entry, latest)| holds_with(entry.value, latest));
            // Where the range leaves no way to break it, it is no rule.
            let can_break = seen.iter().any(|(entry, latest)| {
                let tie = latest.get(earlier).unwrap_or(entry.value);
                let mut values = [entry.span.low, entry.span.high, tie].into_iter();
                values.any(|value| entry.span.contains(value) && !holds_with(value, latest))
            });
            if holds && can_break {
                self.add(Claim::Condition { last: id, comparison }, is_evident);
            }
            holds
        };
        if is_range && note(earlier, Relation::AtMost, id, true) {
            _ = graph.is_none() && note(earlier, Relation::Less, id, false);
            return;
        }
        let candidates = [
            (are_alike, earlier, Relation::Less, id),
            (are_alike, earlier, Relation::AtMost, id),
            (are_indices && graph.is_none(), earlier, Relation::Different, id),
            (graph.is_none() && seen.len() >= 8, id, Relation::Less, earlier),
            (graph.is_none(), id, Relation::AtMost, earlier),
        ];
        for (applies, left, relation, right) in candidates {
            if applies && note(left, relation, right, false) {
                return;
            }
        }
    }

    /// Any two numbers compare in some way. These are the pairs for which that may mean something.
    fn may_be_compared(&self, earlier: FieldId, id: FieldId) -> bool {
        let (first, second) = (self.schema.field(earlier), self.schema.field(id));
        let is_tied = second.highs.iter().any(|limit| limit.expr.fields().contains(&earlier));
        let is_ruled =
            |rule: &InputRule| rule.standing == Standing::Stated && rule.claim.governs(id);
        // The sides of a grid have no order, and nor have a graph's numbers of vertices and edges.
        let is_side = |length: Expr| {
            matches!(length, Expr::Binary(_, Operator::Multiply, _))
                && length.fields().contains(&id)
        };
        let lists = self.schema.rules.iter().filter_map(|rule| rule.claim.as_list());
        let mut graphs = lists.filter(|list| list.shape.is_graph());
        (self.length_of)(earlier) == (self.length_of)(id)
            && first.decimals == second.decimals
            && (id.0 - earlier.0 <= 2 * FieldId::PARTS || first.effect != FieldEffect::None)
            && !(is_tied || first.counts_cases || second.counts_cases)
            && !self.schema.rules.iter().any(is_ruled)
            && !self.schema.ids().filter_map(self.length_of).any(is_side)
            && !graphs.any(|graph| graph.count.fields().contains(&id))
    }

    /// Symbols that every grid has once or twice, such as a start, or that none is without.
    fn symbols(&mut self, id: FieldId) {
        const LEAST_CELLS: usize = 4;
        const FEW_KINDS: usize = 4;
        let Some((lists, count)) = self.free_lists(&[id]) else { return };
        let is_grid = matches!(&count, Expr::Binary(_, Operator::Multiply, _));
        let (cells, kinds) =
            (lists.iter().map(|list| list.values.len()).sum::<usize>(), kinds_in(&lists));
        let has_digits = lists.iter().flat_map(|it| &it.values).all(|it| (-1..=9).contains(it));
        let symbols = match &self.schema.field(id).domain {
            Domain::OneOf(symbols) => symbols.clone(),
            Domain::Number if is_grid && has_digits && (lists.len() > 1 || kinds <= FEW_KINDS) => {
                (-1..=9).map(|number: i32| number.to_string()).collect()
            }
            _ => return,
        };
        if lists.iter().all(|list| list.values.len() < LEAST_CELLS) || cells < 2 * kinds {
            return;
        }
        for symbol in symbols {
            let code = self.schema.code(id, &symbol);
            let count_in = |list: &ValueList| list.values.iter().filter(|&&it| it == code).count();
            let counts = lists.iter().map(|list| count_in(list) as i128);
            let Some(times) = Span::around(counts) else { continue };
            let is_letter = symbol.chars().all(|it| it.is_alphabetic() || it == '@');
            let is_shown = lists.len() > 1 || (is_grid && (is_letter || times.low == 1));
            if times.len() == 1 && (1..=2).contains(&times.low) && is_shown {
                // One sample is enough for a letter among signs, as `S` is in a maze.
                let stands_out = lists.len() > 1 || (is_letter && times.low == 1);
                let is_evident = is_grid && kinds >= 3 && stands_out;
                self.add_list(&[id], &count, Shape::Holds { symbol, times }, is_evident);
            } else if times.low > 0 && is_letter && kinds <= FEW_KINDS {
                let times = Span { low: 1, ..Span::NATURAL };
                self.add_list(&[id], &count, Shape::Holds { symbol, times }, false);
            }
        }
    }

    fn column(&mut self, id: FieldId) {
        let field = self.schema.field(id);
        let (is_number, is_size) =
            (field.domain == Domain::Number, field.effect == FieldEffect::Size);
        let applies = id == id.owner() && (field.domain == Domain::Word || (is_number && !is_size));
        let Some((lists, count)) = self.free_lists(&[id]).filter(|_| applies) else { return };
        let longest = lists.iter().map(ValueList::rows).max().unwrap_or(0);
        let is_grid_of_words = !is_number && self.schema.field(id.length()).usual.is_none();
        if longest < 3 || is_grid_of_words {
            return;
        }
        // `1 2 3 4 5` shows only that the author of the sample could count.
        let telling =
            Vec::from_iter(lists.iter().filter(|it| !is_progression(&it.values)).cloned());
        let is_index = lists.iter().all(|list| list.spans[0].len() == list.rows() as i128);
        if is_number && is_index && all_have(&lists, &Shape::Permutation) {
            let is_evident = chance(&telling, &Shape::Permutation) < 0.05;
            return self.add_list(&[id], &count, Shape::Permutation, is_evident);
        }
        if all_have(&lists, &Shape::Distinct) {
            // People who write a sample avoid repeats, whether they must or not.
            self.add_list(&[id], &count, Shape::Distinct, false);
        }
        for is_falling in [false, true] {
            let shape = Shape::Ordered(SortOrder { is_strict: false, is_falling });
            if is_number && all_have(&lists, &shape) && kinds_in(&lists) > 2 {
                let is_evident = chance(&telling, &shape) < 0.002;
                return self.add_list(&[id], &count, shape, is_evident);
            }
        }
    }

    /// Positions that never repeat, though their rows and columns do.
    fn distinct_pairs(&mut self, row: FieldId, column: FieldId) {
        let has_limits = |id| !self.schema.field(id).highs.is_empty() && !self.schema.is_size(id);
        if let Some((lists, count)) = self.free_lists(&[row, column])
            && has_limits(row)
            && has_limits(column)
            && lists.iter().any(|list| list.rows() > 2)
            && all_have(&lists, &Shape::Distinct)
        {
            self.add_list(&[row, column], &count, Shape::Distinct, false);
        }
    }
}

fn all_have(lists: &[ValueList], shape: &Shape) -> bool {
    lists.iter().all(|list| list.has(shape, |_| 0))
}

/// How many different values the lists have.
fn kinds_in(lists: &[ValueList]) -> usize {
    std::collections::BTreeSet::from_iter(lists.iter().flat_map(|list| &list.values)).len()
}

/// How likely it is that random lists like these would all have `shape`, found by trying.
fn chance(lists: &[ValueList], shape: &Shape) -> f64 {
    const MOST_VALUES: usize = 20_000;
    const MOST_TRIALS: usize = 1_000;
    let mut random = Rng::with_seed(0);
    let of_one = |list: &ValueList| {
        let spread = Span::around(list.values.iter().copied()).filter(|_| !shape.is_graph());
        let Span { low, high } = spread.unwrap_or(list.spans[0]);
        let trials = (MOST_VALUES / lists.len() / list.values.len()).clamp(1, MOST_TRIALS);
        let mut trial = list.clone();
        let hits = (0..trials).filter(|_| {
            trial.values.fill_with(|| random.i128(low..=high));
            trial.has(shape, |_| 0)
        });
        // What never came up is taken to be as rare as an order is among long lists.
        (hits.count() as f64 / trials as f64).max(0.00001)
    };
    // A sample may ask about one list again and again.
    let mut counted = std::collections::HashSet::new();
    lists.iter().filter(|list| counted.insert(&list.values)).map(of_one).product()
}
