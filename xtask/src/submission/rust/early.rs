//! A build that has begun before it is certain which text will be wanted.

use std::sync::Mutex;

use crate::rustc::Running;
use crate::submission::room::Room;

/// A compilation that has begun. It is ended if this value is dropped.
pub struct Underway {
    pub rustc: Running,
    pub room: Room,
    /// Two compilations with the same recipe make the same file.
    pub recipe: String,
}

/// Holds such a build until the check takes it over.
#[derive(Default)]
pub struct EarlyBuild(Mutex<Option<Underway>>);

impl EarlyBuild {
    pub fn put(&self, build: Underway) {
        *self.0.lock().expect("nothing panics with the lock") = Some(build);
    }

    pub fn take(&self) -> Option<Underway> {
        self.0.lock().expect("nothing panics with the lock").take()
    }
}
