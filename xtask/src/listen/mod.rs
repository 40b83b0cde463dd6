//! Receives problems from the Competitive Companion browser extension.
//!
//! Each request is answered at once, because the extension gives up after half a second. The
//! problems wait in a queue, in the order of their arrival.

mod http;

use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, Result, anyhow, ensure};

use crate::judges::{Address, Judges};
use crate::runner::text;
use crate::samples::{CompanionProblem, CompanionTest, Sample};
use crate::scaffold::{CrateName, Draft};
use crate::workspace::{ForeignCase, Problem, Suite, Workspace};

const MOST_WAITING_PROBLEMS: usize = 64;
const MOST_SAMPLES: usize = 200;

pub struct Listener {
    pub port: u16,
    /// Iterating over this waits for the next problem, for ever.
    pub problems: Receiver<Received>,
}

pub struct Received {
    pub draft: Draft,
    /// What could not be taken as it was sent.
    pub caveats: Vec<String>,
}

impl Received {
    /// The problems that were prepared for its address, or under its name with no address.
    pub fn prepared_in(&self, workspace: &Workspace) -> Result<Vec<Problem>> {
        let (judges, Draft { name, facts, .. }) = (Judges::of(workspace)?, &self.draft);
        let is_it = |problem: &Problem| {
            let Some(url) = &problem.facts.url else { return problem.name == name.as_str() };
            // One problem has several addresses, which all give one name. But all the problems on
            // Codeforces' page `problems` have one address.
            let (address, title) = (Address::parse(url), problem.facts.title.as_deref());
            let judge = judges.at(&address).map(|judge| judge.name.as_str());
            CrateName::for_address(&address, judge, title.unwrap_or_default())
                .is_ok_and(|it| it.as_str() == name.as_str())
                || Some(url) == facts.url.as_ref() && address.path.last() != Some(&"problems")
        };
        Ok(workspace.readable_problems().filter(is_it).collect())
    }

    /// Its facts and samples, to add to a problem that exists.
    pub fn suite(&self) -> Suite {
        let text = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).into_owned();
        let case =
            |it: &Sample| ForeignCase::of_texts(text(&it.input), it.answer.as_ref().map(text));
        let cases = self.draft.samples.iter().map(case).collect();
        Suite { facts: self.draft.facts.clone(), cases, caveats: self.caveats.clone() }
    }
}

pub fn start(judges: Judges, port: u16) -> Result<Listener> {
    let (queue, problems) = mpsc::sync_channel(MOST_WAITING_PROBLEMS);
    let take = move |json: &[u8]| queue.send(read(json, &judges)?).ok().context("xtask is ending");
    let port = http::serve(port, take).with_context(|| {
        format!("cannot listen on port {port}; give --port another that the extension sends to")
    })?;
    Ok(Listener { port, problems })
}

fn read(json: &[u8], judges: &Judges) -> Result<Received> {
    let problem: CompanionProblem =
        serde_json::from_slice(json).context("not a problem in JSON")?;
    ensure!(problem.tests.len() <= MOST_SAMPLES, "more than {MOST_SAMPLES} samples");
    let (title, url) =
        (problem.name.as_ref().zip(problem.url.as_ref())).context("it lacks `name` or `url`")?;
    let (facts, caveats) = problem.facts(judges);
    let name = CrateName::for_address(&Address::parse(url), facts.judge.as_deref(), title)
        .map_err(|why| anyhow!("no crate name: {why}"))?;
    let tidy = |text: &str| text::tidy_sample(&text::normalize(text.as_bytes()));
    let sample =
        |it: &CompanionTest| Sample { input: tidy(&it.input), answer: Some(tidy(&it.output)) };
    let samples = problem.tests.iter().filter(|_| !facts.interactive).map(sample).collect();
    Ok(Received { draft: Draft { contest: None, name, facts, samples }, caveats })
}
