//! A record under `target/` of what xtask last wrote to a file. While the file still matches it,
//! the next run may replace that file even among the sources, such as `src/bin/submit.rs`.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};

use crate::files::{self, real_path};
use crate::workspace::Workspace;

pub struct Receipt(PathBuf);

impl Receipt {
    pub fn of(workspace: &Workspace, file: &Path) -> Self {
        let name = digest(real_path(file).as_os_str().as_encoded_bytes());
        Self(workspace.state_dir().join("written").join(name))
    }

    pub fn matches(&self, content: &[u8]) -> bool {
        fs::read_to_string(&self.0).is_ok_and(|recorded| recorded == digest(content))
    }

    /// A failure is not reported: the file then counts as the user's, which is the safe side.
    pub fn record(&self, content: &[u8]) {
        let _ = files::replace(&self.0, digest(content).as_bytes());
    }
}

/// Unlike [`files::fingerprint`], this hashes no length. Receipts from earlier releases are made
/// this way, and a user's `-o src/bin/submit.rs` must go on working after an upgrade.
fn digest(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}
