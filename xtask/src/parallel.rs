//! Work on every core, with the result that one core would give.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The result for the lowest index below `count` that has one.
pub fn find_first<T: Send>(count: usize, attempt: impl Fn(usize) -> Option<T> + Sync) -> Option<T> {
    let next = AtomicUsize::new(0);
    let found = on_every_core(|| {
        // Indices are handed out in order. Once one has a result, every lower one has been
        // started already, so the rest can be skipped.
        let found = indices(&next, count).find_map(|index| Some((index, attempt(index)?)));
        next.fetch_max(count, Relaxed);
        found
    });
    found.into_iter().flatten().min_by_key(|(index, _)| *index).map(|(_, result)| result)
}

/// The results for all indices below `count` that have one, in the order of the indices.
pub fn find_all<T: Send>(count: usize, attempt: impl Fn(usize) -> Option<T> + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let attempt = |index| Some((index, attempt(index)?));
    let found = on_every_core(|| Vec::from_iter(indices(&next, count).filter_map(attempt)));
    let mut found = Vec::from_iter(found.into_iter().flatten());
    found.sort_by_key(|(index, _)| *index);
    found.into_iter().map(|(_, result)| result).collect()
}

/// The result for each item, in order. Each has a thread of its own, so there should be few.
pub fn map<I: Send, T: Send>(
    items: impl Iterator<Item = I>,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    let work = &work;
    thread::scope(|scope| {
        let workers: Vec<_> = items.map(|item| scope.spawn(move || work(item))).collect();
        let results = workers.into_iter().map(|worker| worker.join());
        results
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

fn indices(next: &AtomicUsize, count: usize) -> impl Iterator<Item = usize> {
    std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(move |&index| index < count)
}

fn on_every_core<T: Send>(work: impl Fn() -> T + Sync) -> Vec<T> {
    map(0..cores(), |_| work())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_lowest_index_comes_first_though_it_ends_last() {
        let attempt = |index| {
            thread::sleep(Duration::from_millis(if index == 3 { 50 } else { 0 }));
            (index >= 3).then_some(index)
        };
        assert_eq!(find_first(100, attempt), Some(3));
        assert_eq!(find_first(3, attempt), None);
        assert_eq!(find_all(100, attempt), Vec::from_iter(3..100));
    }
}
