//! Signs of life during work that takes time.

use std::fmt::Display;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How long a user waits in silence before wondering whether the command hangs.
const PATIENCE: Duration = Duration::from_secs(2);

/// Runs `work`, and prints `still ACTIVITY…` on standard error if it takes over two seconds.
/// The activity reads like "building `app`".
pub fn announce_if_slow<T>(activity: impl Display, work: impl FnOnce() -> T) -> T {
    let line = format!("still {activity}…");
    when_overdue(PATIENCE, || super::status(line), work)
}

/// Like [`announce_if_slow`], but a terminal gets a spinner at once, so `work` must not print.
pub fn with_spinner<T>(activity: impl Display, work: impl FnOnce() -> T) -> T {
    let spinner = spinner(activity.to_string());
    if spinner.is_hidden() { announce_if_slow(activity, work) } else { work() }
}

/// Runs `work` on this thread, and `react` on another if `work` outlasts `patience`.
fn when_overdue<T>(patience: Duration, react: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        // Dropping the sender wakes the waiting thread, even when `work` panics.
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            if finished.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
                react();
            }
        });
        work()
    })
}

/// Shows `message` beside a spinner at a terminal, until the value is dropped.
pub fn spinner(message: String) -> ProgressBar {
    progress(ProgressBar::new_spinner(), "{spinner:.cyan} {msg}").with_message(message)
}

/// Counts up to `steps` at a terminal, until the value is dropped.
pub fn bar(steps: u64) -> ProgressBar {
    progress(ProgressBar::new(steps), "{bar:30.cyan/dim} {pos}/{len}")
}

fn progress(bar: ProgressBar, template: &str) -> ProgressBar {
    if !console::colors_enabled_stderr() || bar.is_hidden() {
        return ProgressBar::hidden();
    }
    let look = ProgressStyle::with_template(template).expect("the templates are constants");
    let bar = bar.with_style(look).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: Duration = Duration::from_secs(600);

    #[test]
    fn slow_work_is_announced_while_it_runs() {
        let (announce, announced) = mpsc::channel();
        let react = move || announce.send("slow").unwrap();
        assert_eq!(
            when_overdue(Duration::ZERO, react, || announced.recv_timeout(LONG)),
            Ok("slow")
        );
    }

    #[test]
    fn quick_work_is_neither_announced_nor_held_up() {
        assert_eq!(when_overdue(LONG, || panic!("announced"), || 7), 7);
    }
}
