//! What the Competitive Companion browser extension sends for one problem.

use std::time::Duration;

use serde::Deserialize;

use crate::runner::text;
use crate::samples::Sample;
use crate::scaffold::{Address, Draft};
use crate::workspace::{Facts, is_plain_file_name};

/// The fields that we use. Its numbers are JavaScript's, so they may have a fraction.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    name: String,
    url: String,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MB.
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    interactive: Option<bool>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

impl Stream {
    /// The file that takes the stream's place, if it can be made in a folder of its own.
    fn file(&self) -> Option<String> {
        self.file_name.clone().filter(|name| self.r#type == "file" && is_plain_file_name(name))
    }
}

/// A problem as it was received.
pub struct Received {
    pub draft: Draft,
    /// Why `cargo xtask test` may not suit it.
    pub caveat: Option<&'static str>,
}

/// An error says what is wrong with `json`.
pub fn read(json: &[u8]) -> Result<Received, String> {
    const MOST_SAMPLES: usize = 200;
    let message: Message =
        serde_json::from_slice(json).map_err(|error| format!("not a problem in JSON: {error}"))?;
    if message.tests.len() > MOST_SAMPLES {
        return Err(format!("more than {MOST_SAMPLES} samples"));
    }
    let mut streams = message.input.iter().chain(&message.output);
    let interactive = message.interactive == Some(true);
    let caveat = if interactive {
        Some("it is interactive, so its sample dialogues are no cases; `test` needs an interactor")
    } else if streams.any(|stream| !stream.r#type.starts_with("std") && stream.file().is_none()) {
        Some("its judge wants a file without a plain name, so a standard stream takes its place")
    } else {
        None
    };
    let limit = |number: Option<f64>| number.filter(|n| (1.0..1e12).contains(n)).map(|n| n as u64);
    let address = Address::parse(&message.url);
    let name = address.crate_name(&message.name).map_err(|why| format!("no crate name: {why}"))?;
    let facts = Facts {
        judge: address.judge().map(String::from),
        time_limit: limit(message.time_limit).map(Duration::from_millis),
        memory_limit_mb: limit(message.memory_limit),
        title: Some(message.name),
        url: Some(message.url),
        interactive,
        input_file: message.input.and_then(|stream| stream.file()),
        output_file: message.output.and_then(|stream| stream.file()),
        ..Facts::default()
    };
    let tidy = |text: &str| text::tidy_sample(&text::normalize(text.as_bytes()));
    let sample =
        |test: &Test| Sample { input: tidy(&test.input), answer: Some(tidy(&test.output)) };
    let samples = message.tests.iter().filter(|_| !interactive).map(sample).collect();
    Ok(Received { draft: Draft { contest: None, name, facts, samples }, caveat })
}
