//! Gathers the scores of one run, and says how they stand against the bests so far.

use anyhow::Result;

use super::bests::{Bests, Contest, Entry};
use crate::runner::{Case, Score};
use crate::ui::{counted, say, style};
use crate::workspace::{Problem, ScoreGoal, Workspace};

pub struct Scoreboard {
    goal: ScoreGoal,
    earlier: Bests,
    results: Vec<Entry>,
    /// For each case that has an earlier best, the percentage of it. A failure counts as 0.
    percentages: Vec<f64>,
    new_bests: usize,
}

impl Scoreboard {
    /// There is none for a problem without scores.
    pub fn of(workspace: &Workspace, problem: &Problem) -> Result<Option<Self>> {
        let Some(goal) = problem.facts.score else { return Ok(None) };
        let earlier = Bests::load(workspace, problem)?;
        Ok(Some(Self { goal, earlier, results: Vec::new(), percentages: Vec::new(), new_bests: 0 }))
    }

    /// Records a case, which has no score if it failed. Returns what to add to its line.
    pub fn add(&mut self, case: &Case, score: Option<Score>) -> Result<String> {
        let contest = Contest::of(case, self.goal)?;
        let best = self.earlier.of(&contest);
        let Some(score) = score else {
            self.percentages.extend(best.map(|_| 0.0));
            return Ok(String::new());
        };
        let result = Entry { contest, score };
        let standing = best.map(|best| {
            let percent = result.percent_of(best);
            self.percentages.push(percent);
            if result.beats(best) {
                self.new_bests += 1;
                style(format!("  {percent:.2}% of {best}, a new best")).green().to_string()
            } else {
                format!("  {percent:.2}% of the best, {best}")
            }
        });
        self.results.push(result);
        Ok(format!("  score {score}{}", standing.unwrap_or_default()))
    }

    /// Prints the means, and saves the new bests.
    pub fn finish(self, workspace: &Workspace, problem: &Problem) -> Result<()> {
        let scores = Vec::from_iter(self.results.iter().map(|result| result.score.0));
        if let Some(score) = mean(&scores) {
            // The mean of large scores is rounded, since its fraction does not matter.
            let precision = if score.abs() < 1_000.0 { 1_000.0 } else { 1.0 };
            let score = Score((score * precision).round() / precision);
            say(format_args!(
                "mean score {score}, over {}",
                counted(scores.len(), "accepted case")
            ));
        }
        if let Some(percent) = mean(&self.percentages) {
            let new_bests = counted(self.new_bests, "new best");
            say(format_args!("{percent:.2}% of the earlier bests on average; {new_bests}"));
        }
        Bests::update(workspace, problem, &self.results)
    }
}

fn mean(numbers: &[f64]) -> Option<f64> {
    (!numbers.is_empty()).then(|| numbers.iter().sum::<f64>() / numbers.len() as f64)
}
