//! Reads a program's output as it comes, so that it never blocks, and keeps a bounded part.

use std::io::{ErrorKind, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The bytes kept from one stream. Clones share them.
#[derive(Clone, Default)]
pub struct Capture(Arc<Mutex<Vec<u8>>>);

/// The stream went past its limit.
pub struct Overflow;

impl Capture {
    /// Keeps all of `stream`, or stops reading once that is more than `limit` bytes.
    pub fn keep_all(&self, stream: impl Read, limit: u64) -> Result<(), Overflow> {
        self.read(stream, |kept| if kept.len() as u64 > limit { Err(Overflow) } else { Ok(()) })
    }

    /// Reads `stream` to its end and keeps the last part, which is where a panic shows.
    pub fn keep_end(&self, stream: impl Read) {
        const KEPT: usize = 64 << 10;
        let _ = self.read(stream, |kept| {
            if kept.len() > 2 * KEPT {
                kept.drain(..kept.len() - KEPT);
            }
            Ok(())
        });
    }

    pub fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.kept())
    }

    fn read(
        &self,
        mut stream: impl Read,
        bound: impl Fn(&mut Vec<u8>) -> Result<(), Overflow>,
    ) -> Result<(), Overflow> {
        let mut chunk = [0; 16 << 10];
        loop {
            match stream.read(&mut chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return Ok(()),
                Ok(length) => {
                    let mut kept = self.kept();
                    kept.extend_from_slice(&chunk[..length]);
                    bound(&mut kept)?;
                }
            }
        }
    }

    fn kept(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
