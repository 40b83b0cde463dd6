//! The practice loop, run as users run it: `test`, `stress`, `new`, `case` and `list`.

#[path = "../support/mod.rs"]
mod support;

mod archives;
mod builds;
mod case;
mod contests;
mod faults;
mod fixture;
mod format_1;
mod format_2;
mod import;
mod interactors;
mod judging;
mod layouts;
mod leetcode;
mod list;
mod listen;
mod new;
mod one_build;
mod processes;
mod scores;
mod slips;
mod stress;
#[cfg(unix)]
mod testing_tools;
mod usage;
mod verdicts;
mod watch;
