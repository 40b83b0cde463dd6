//! Choices against counting in base n, and union-find against relabelling.

use grid_utils::choices::{combinations, permutations, product, sequences};
use grid_utils::groups::UnionFind;

use crate::for_seeds;

/// Every number of `length` digits in this base, rising.
fn numerals(base: usize, length: u32) -> Vec<Vec<usize>> {
    let digits = |number: usize| (0..length).rev().map(move |at| number / base.pow(at) % base);
    (0..base.pow(length)).map(|number| digits(number).collect()).collect()
}

#[test]
fn choices_are_the_numerals_that_keep_their_rule() {
    for total in 0..=5 {
        for count in 0..=6 {
            let all = numerals(total, count);
            let those = |rule: fn(&[usize]) -> bool| -> Vec<Vec<usize>> {
                all.iter().filter(|digits| rule(digits)).cloned().collect()
            };
            let rising = those(|digits| digits.windows(2).all(|pair| pair[0] < pair[1]));
            let distinct =
                those(|digits| (0..digits.len()).all(|i| !digits[..i].contains(&digits[i])));
            assert_eq!(Vec::from_iter(combinations(0..total, count)), rising, "{total} {count}");
            assert_eq!(Vec::from_iter(permutations(0..total, count)), distinct, "{total} {count}");
            assert_eq!(Vec::from_iter(sequences(0..total, count)), all, "{total} {count}");
        }
    }
}

#[test]
fn a_product_agrees_with_nested_loops() {
    for_seeds(200, |rng| {
        let [a, b, c] = [(); 3].map(|()| Vec::from_iter((0..rng.u8(..4)).map(|_| rng.u8(..3))));
        let mut expected = Vec::new();
        for x in &a {
            for y in &b {
                expected.extend(c.iter().map(|z| vec![x, y, z]));
            }
        }
        assert_eq!(Vec::from_iter(product([&a, &b, &c])), expected);
    });
}

#[test]
fn a_negative_count_has_no_choice_and_many_choices_come_lazily() {
    assert_eq!(combinations(0..3, -1_i64).count(), 0);
    assert_eq!(permutations(0..3, -1_i64).count(), 0);
    assert_eq!(sequences(0..3, -1_i64).count(), 0);
    assert_eq!(combinations(0..3, u64::MAX).count(), 0);
    assert_eq!(permutations(0..50, 50).nth(1).unwrap()[47..], [47, 49, 48]);
}

#[test]
fn union_find_agrees_with_relabelling() {
    for_seeds(200, |rng| {
        let count = rng.usize(1..12);
        let mut groups = UnionFind::new(count);
        let mut labels = Vec::from_iter(0..count);
        for _ in 0..count {
            let (a, b) = (rng.usize(..count), rng.usize(..count));
            let (kept, lost) = (labels[a].min(labels[b]), labels[a].max(labels[b]));
            assert_eq!(groups.same(a, b), kept == lost);
            assert_eq!(groups.union(a, b), kept != lost);
            labels.iter_mut().filter(|label| **label == lost).for_each(|label| *label = kept);

            let members = |label| Vec::from_iter((0..count).filter(|&item| labels[item] == label));
            let expected = Vec::from_iter((0..count).map(members).filter(|all| !all.is_empty()));
            assert_eq!((groups.group_count(), groups.groups()), (expected.len(), expected));
            assert_eq!(groups.size_of(b), members(kept).len());
            assert_eq!(labels[groups.find(b)], kept);
        }
    });
}

#[test]
fn a_chain_of_unions_keeps_one_leader_so_that_no_tree_grows_deep() {
    let mut groups = UnionFind::new(100);
    groups.union(0, 1);
    let leader = groups.find(0);
    for item in 2..100 {
        let (a, b) = if item % 2 == 0 { (item, item - 1) } else { (item - 1, item) };
        groups.union(a, b);
        assert_eq!(groups.find(item), leader);
    }
}
