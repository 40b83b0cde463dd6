//! Every way to choose or arrange a few items, for problems small enough to try them all.
//!
//! Choices are made one at a time, in dictionary order of the items' places. Items are told apart
//! by their place, so equal items give equal choices more than once. A count can be any integer.
//!
//! ```
//! use grid_utils::choices::combinations;
//! let hands = combinations([5, 6, 7, 9], 3).map(|cards| cards.iter().sum::<i32>());
//! assert_eq!(hands.filter(|&sum| sum <= 20).max(), Some(20));
//! ```

use std::iter::successors;

/// Every way to pick `count` of the items, which keep their order. There is none if the count is
/// negative or more than the items. O(count) for each.
///
/// ```
/// # use grid_utils::choices::combinations;
/// assert!(combinations(1..=3, 2).eq([[1, 2], [1, 3], [2, 3]]));
/// ```
pub fn combinations<T: Clone>(
    items: impl IntoIterator<Item = T>,
    count: impl TryInto<usize>,
) -> impl Iterator<Item = Vec<T>> {
    distinct_choices(Vec::from_iter(items), count, next_combination)
}

/// Every way to line up `count` of the items. There is none if the count is negative or more
/// than the items. O(items) for each.
///
/// ```
/// # use grid_utils::choices::permutations;
/// assert!(permutations(1..=3, 2).eq([[1, 2], [1, 3], [2, 1], [2, 3], [3, 1], [3, 2]]));
/// ```
pub fn permutations<T: Clone>(
    items: impl IntoIterator<Item = T>,
    count: impl TryInto<usize>,
) -> impl Iterator<Item = Vec<T>> {
    distinct_choices(Vec::from_iter(items), count, next_permutation)
}

/// Every way to pick one item from each of the lists. O(lists) for each.
///
/// ```
/// # use grid_utils::choices::product;
/// assert!(product([vec![1, 2], vec![7, 8]]).eq([[1, 7], [1, 8], [2, 7], [2, 8]]));
/// ```
pub fn product<T: Clone>(
    lists: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
) -> impl Iterator<Item = Vec<T>> {
    let lists: Vec<Vec<T>> = lists.into_iter().map(Vec::from_iter).collect();
    let lengths: Vec<usize> = lists.iter().map(Vec::len).collect();
    let first = (!lengths.contains(&0)).then(|| vec![0; lists.len()]);
    successors(first, move |places| next_in_product(places, &lengths))
        .map(move |places| lists.iter().zip(places).map(|(list, at)| list[at].clone()).collect())
}

/// Every sequence of `length` items, in which an item may come again: the [`product`] of that
/// many copies of the items. There is none if the length is negative. O(length) for each.
///
/// ```
/// use grid_utils::{choices::sequences, Dir};
/// assert_eq!(sequences(Dir::SIDES, 5).count(), 1024);
/// ```
pub fn sequences<T: Clone>(
    items: impl IntoIterator<Item = T>,
    length: impl TryInto<usize>,
) -> impl Iterator<Item = Vec<T>> {
    let copies = length.try_into().ok().map(|length| vec![Vec::from_iter(items); length]);
    copies.into_iter().flat_map(product)
}

/// Starts with the first `count` items. From the places of one choice and the number of items,
/// `next` gives the places of the next choice.
fn distinct_choices<T: Clone>(
    items: Vec<T>,
    count: impl TryInto<usize>,
    next: fn(&[usize], usize) -> Option<Vec<usize>>,
) -> impl Iterator<Item = Vec<T>> {
    let total = items.len();
    let count = count.try_into().ok().filter(|&count| count <= total);
    let first = count.map(|count| Vec::from_iter(0..count));
    successors(first, move |places| next(places, total))
        .map(move |places| places.iter().map(|&place| items[place].clone()).collect())
}

/// Moves on the last place that has room to, and puts the later ones right behind it.
fn next_combination(places: &[usize], total: usize) -> Option<Vec<usize>> {
    let count = places.len();
    let moved = (0..count).rfind(|&slot| places[slot] + (count - slot) < total)?;
    Some(places[..moved].iter().copied().chain(places[moved] + 1..).take(count).collect())
}

/// Frees places from the end until one can give way to a later free place. The lowest free
/// places then fill the rest.
fn next_permutation(places: &[usize], total: usize) -> Option<Vec<usize>> {
    let mut is_free = vec![true; total];
    places.iter().for_each(|&place| is_free[place] = false);
    let mut last_free = is_free.iter().rposition(|&free| free);
    let mut next = places.to_vec();
    while let Some(place) = next.pop() {
        is_free[place] = true;
        if last_free > Some(place) {
            let later = (place + 1..total).find(|&later| is_free[later])?;
            is_free[later] = false;
            next.push(later);
            let missing = places.len() - next.len();
            next.extend((0..total).filter(|&lowest| is_free[lowest]).take(missing));
            return Some(next);
        }
        last_free = Some(place);
    }
    None
}

/// Counts up as an odometer does, where each wheel has its own length.
fn next_in_product(places: &[usize], lengths: &[usize]) -> Option<Vec<usize>> {
    let turned = (0..places.len()).rfind(|&wheel| places[wheel] + 1 < lengths[wheel])?;
    let mut next = places.to_vec();
    next[turned] += 1;
    next[turned + 1..].fill(0);
    Some(next)
}
