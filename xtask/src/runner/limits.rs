//! How much a run may use.

use std::time::Duration;

use super::platform::stack_link_args;
use crate::judges::{JudgeBuild, MB};
use crate::workspace::Facts;

/// How much a run may use. Sizes are in bytes.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Limits {
    /// Wall time, so that a sleeping program ends too.
    pub time: Duration,
    /// Peak resident memory.
    pub memory: Option<u64>,
    /// The size of the main thread's stack; `None` leaves the system's default.
    /// On macOS and Windows the binary also needs [`Self::link_args`].
    pub stack: Option<u64>,
    /// The size of standard output.
    pub output: u64,
    /// How much of standard error is kept. A panic shows at its end, so the end is what stays.
    pub stderr: u64,
}

impl Limits {
    const DEFAULT_TIME: Duration = Duration::from_secs(10);
    const DEFAULT_MEMORY_MB: u64 = 1024;
    const DEFAULT_OUTPUT: u64 = 64 * MB;
    const STDERR_KEPT: u64 = 64 << 10;

    /// A problem's own limits, and generous ones where it states none.
    pub fn of(facts: &Facts) -> Self {
        Self::time_only(facts.time_limit.unwrap_or(Self::DEFAULT_TIME))
            .with_memory_mb(facts.memory_limit_mb.unwrap_or(Self::DEFAULT_MEMORY_MB))
    }

    /// No memory limit, and the system's stack.
    pub fn time_only(time: Duration) -> Self {
        Self {
            time,
            memory: None,
            stack: None,
            output: Self::DEFAULT_OUTPUT,
            stderr: Self::STDERR_KEPT,
        }
    }

    /// Some judges give the stack a size of its own.
    pub fn on_judge(self, build: &JudgeBuild) -> Self {
        Self { stack: build.judge.stack_bytes.or(self.stack), ..self }
    }

    /// The arguments that rustc needs for a binary that is to run under these limits.
    pub fn link_args(&self) -> Vec<String> {
        self.stack.map(stack_link_args).unwrap_or_default()
    }

    /// To print a backtrace, a program reads its own debugging information.
    pub fn with_room_for_a_backtrace(self) -> Self {
        let time = self.time.saturating_add(Duration::from_secs(2));
        Self { time, memory: self.memory.map(|bytes| bytes.saturating_add(256 * MB)), ..self }
    }

    /// As on a judge, the stack may take all of the memory.
    pub fn with_memory_mb(self, megabytes: u64) -> Self {
        let bytes = Some(megabytes.saturating_mul(MB));
        Self { memory: bytes, stack: bytes, ..self }
    }
}
