//! The best score of each case so far. They are the user's data, so they lie beside the cases.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::runner::{Case, Score, text};
use crate::workspace::{Problem, ScoreGoal, Workspace};

const FILE_NAME: &str = "best-scores.json";

/// The case that a best score belongs to. A case whose input changes starts afresh.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Contest {
    case: String,
    /// The Adler-32 checksum of the input.
    input_checksum: u32,
    goal: ScoreGoal,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub contest: Contest,
    pub score: Score,
}

pub struct Bests {
    path: PathBuf,
    entries: Vec<Entry>,
}

impl Contest {
    pub fn of(case: &Case, goal: ScoreGoal) -> Result<Self> {
        let input_checksum = miniz_oxide::mz_adler32_oxide(1, &text::read(&case.input)?);
        Ok(Self { case: case.name.clone(), input_checksum, goal })
    }
}

impl Bests {
    /// A file that cannot be read is an error, so that it is never replaced by an empty one.
    pub fn load(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        let path = problem.testdata.folder.join(FILE_NAME);
        let entries = match fs::metadata(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            _ => serde_json::from_slice(&text::read(&path)?).with_context(|| {
                format!(
                    "{} holds no list of best scores; mend or move it",
                    workspace.display(&path)
                )
            })?,
        };
        Ok(Self { path, entries })
    }

    pub fn of(&self, contest: &Contest) -> Option<Score> {
        self.entries.iter().find(|entry| entry.contest == *contest).map(|entry| entry.score)
    }

    /// Keeps those of the `results` that are the best so far.
    pub fn update(workspace: &Workspace, problem: &Problem, results: &[Entry]) -> Result<()> {
        // Another run may have saved its own since this one began.
        let _lock = files::lock(&workspace.state_dir().join("scores.lock"))?;
        let Self { path, mut entries } = Self::load(workspace, problem)?;
        let mut has_changed = false;
        for result in results {
            match entries.iter_mut().find(|entry| entry.contest == result.contest) {
                Some(best) if !result.beats(best.score) => continue,
                Some(best) => best.score = result.score,
                None => entries.push(result.clone()),
            }
            has_changed = true;
        }
        if !has_changed {
            return Ok(());
        }
        files::replace(&path, (serde_json::to_string_pretty(&entries)? + "\n").as_bytes())
    }
}

impl Entry {
    pub fn beats(&self, other: Score) -> bool {
        match self.contest.goal {
            ScoreGoal::Max => self.score > other,
            ScoreGoal::Min => self.score < other,
        }
    }

    /// The score as a percentage of `best`, which is over 100 where it is better.
    pub fn percent_of(&self, Score(best): Score) -> f64 {
        let Score(own) = self.score;
        // Between negative scores, the one of smaller size is the higher.
        let is_own_on_top = (self.contest.goal == ScoreGoal::Max) == (best > 0.0);
        100.0 * if is_own_on_top { own / best } else { best / own }
    }
}
