//! Solvers start a thread to get a larger stack. Here it runs to its end as soon as it is spawned,
//! and the script sees to the stack.

pub use std::thread::*;

#[derive(Debug, Default)]
pub struct Builder(());

#[derive(Debug)]
pub struct JoinHandle<T>(T);

pub fn spawn<F: FnOnce() -> T, T>(work: F) -> JoinHandle<T> {
    JoinHandle(work())
}

impl Builder {
    pub fn new() -> Self {
        Self(())
    }

    pub fn name(self, _name: String) -> Self {
        self
    }

    pub fn stack_size(self, _bytes: usize) -> Self {
        self
    }

    pub fn spawn<F: FnOnce() -> T, T>(self, work: F) -> std::io::Result<JoinHandle<T>> {
        Ok(spawn(work))
    }
}

impl<T> JoinHandle<T> {
    pub fn join(self) -> Result<T> {
        Ok(self.0)
    }

    pub fn is_finished(&self) -> bool {
        true
    }
}
