//! Runs several cases side by side, and still reports them in their order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

/// Calls `work` on the `items`, on `jobs` of them at a time, and `report` on each result in the
/// items' order. No more work starts once `report` has failed.
pub fn in_order<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
    mut report: impl FnMut(&T, R) -> Result<()>,
) -> Result<()> {
    if jobs == 1 {
        // A report may build and run a program, which must not slow the next case down.
        return items.iter().try_for_each(|item| report(item, work(item)));
    }
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; jobs.min(items.len())] {
            let (next, work) = (&next, &work);
            scope.spawn(move || {
                loop {
                    let at = next.fetch_add(1, Ordering::Relaxed);
                    if items.get(at).is_none_or(|item| sender.send((at, work(item))).is_err()) {
                        break;
                    }
                }
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (at, result) in results {
            early.insert(at, result);
            while let Some(result) = early.remove(&due) {
                report(&items[due], result)?;
                due += 1;
            }
        }
        Ok(())
    })
}
