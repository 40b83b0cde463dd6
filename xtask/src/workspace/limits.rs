//! Time limits, memory limits and tolerances as people write them.
//!
//! A number that is far outside what judges allow was meant in another unit. Taking it as written
//! would pass solvers that the judge fails, so it is refused. Each error says what was expected.

use std::time::Duration;

/// A Rust program that does nothing takes about this many MB.
pub const EMPTY_PROGRAM_MB: u64 = 2;
/// A larger number without a unit was meant as KB or as bytes.
pub const LARGEST_PLAIN_MB: u64 = 16 << 10;

/// How far a number may be from the expected one. Either bound suffices.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    /// As a fraction of the expected number.
    pub relative: f64,
}

impl Tolerance {
    /// One bound for both kinds of error, as most statements give it.
    pub fn both(error: f64) -> Self {
        Self { absolute: error, relative: error }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        relative_error(text).map(Self::both)
    }

    /// The largest difference from `expected` that passes.
    pub fn around(self, expected: f64) -> f64 {
        self.absolute.max(self.relative * expected.abs())
    }
}

pub fn absolute_error(text: &str) -> Result<f64, String> {
    error_below(100.0, text)
}

/// With a relative error of 1, printing 0 would pass for every number.
pub fn relative_error(text: &str) -> Result<f64, String> {
    error_below(1.0, text)
}

fn error_below(bound: f64, text: &str) -> Result<f64, String> {
    let error = text.trim().parse().ok().filter(|error: &f64| error.is_finite() && *error >= 0.0);
    let error = error.ok_or("expected a number of 0 or more, such as 1e-6")?;
    if error < bound {
        return Ok(error);
    }
    // `1e6` has lost its minus sign, and `6` counts the digits.
    let digits = if error < 20.0 && error != 10.0 { error.round() } else { error.log10().round() };
    Err(format!("expected an error below {bound}, such as 1e-{digits}"))
}

/// Reads seconds, or a time with its unit: `2`, `0.5`, `500ms`, `1s 500ms`.
pub fn time_limit(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse::<f64>() {
        Ok(seconds) => match Duration::try_from_secs_f64(seconds) {
            Ok(time) if looks_like_milliseconds(time) => {
                return Err(format!(
                    r#"expected "{seconds}ms" or "{seconds}s" for so large a number"#
                ));
            }
            time => time.ok(),
        },
        Err(_) => humantime::parse_duration(&text.to_lowercase().replace('초', "s")).ok(),
    };
    let time = time.filter(|time| !time.is_zero());
    time.ok_or_else(|| r#"expected seconds above 0, such as 2, 0.5 or "500ms""#.into())
}

/// Whether the number of seconds in `time` was more likely meant as milliseconds. Limits of several
/// minutes do exist, but those are whole minutes.
pub fn looks_like_milliseconds(time: Duration) -> bool {
    let seconds = time.as_secs();
    seconds >= 1000 || seconds > 120 && !seconds.is_multiple_of(60)
}

/// Reads MB, or a size with its unit: `256`, `256 MiB`, `1.5GB`. As on judges, a KB is 1,024 bytes.
pub fn memory_limit_mb(text: &str) -> Result<u64, String> {
    let text = text.trim().to_lowercase();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let scale = match unit.trim_end_matches('s') {
        "k" | "kb" | "kib" | "kilobyte" => Some(1.0 / 1024.0),
        "" | "m" | "mb" | "mib" | "megabyte" => Some(1.0),
        "g" | "gb" | "gib" | "gigabyte" => Some(1024.0),
        _ => None,
    };
    let size =
        number.trim().parse().ok().zip(scale).map(|(number, scale): (f64, f64)| number * scale);
    match size.filter(|&size| size >= 1.0 && unit != "s").map(|size| size as u64) {
        Some(size) if unit.is_empty() && size > LARGEST_PLAIN_MB => {
            Err(format!(r#"expected "{size}KB" or "{size}MB" for so large a number"#))
        }
        Some(size) => Ok(size),
        None => Err(r#"expected whole MB above 0, such as 256 or "1GB""#.into()),
    }
}

/// Whether any program could meet a memory limit. A smaller one was misread by whoever stored it.
pub fn is_feasible_mb(megabytes: &u64) -> bool {
    *megabytes > EMPTY_PROGRAM_MB
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("2", Ok(2000))]
    #[case("0.1", Ok(100))]
    #[case("600", Ok(600_000))]
    #[case("100ms", Ok(100))]
    #[case("1.5 Seconds", Ok(1500))]
    #[case("1s 500ms", Ok(1500))]
    #[case("2 초", Ok(2000))]
    #[case("2000s", Ok(2_000_000))]
    #[case("2000", Err(r#""2000ms" or "2000s""#))]
    #[case("500", Err(r#""500ms""#))]
    #[case("0", Err("above 0"))]
    #[case("1,5", Err("above 0"))]
    #[case("256MB", Err("seconds"))]
    fn times(#[case] text: &str, #[case] milliseconds: Result<u128, &str>) {
        assert_reads(time_limit(text).map(|time| time.as_millis()), milliseconds);
    }

    #[rstest]
    #[case("256", Ok(256))]
    #[case("256.0", Ok(256))]
    #[case("256 MiB", Ok(256))]
    #[case("256 megabytes", Ok(256))]
    #[case("1.5GB", Ok(1536))]
    #[case("262144 KB", Ok(256))]
    #[case("262144", Err(r#""262144KB""#))]
    #[case("0.5", Err("whole MB"))]
    #[case("2s", Err("whole MB"))]
    #[case("inf", Err("whole MB"))]
    fn sizes(#[case] text: &str, #[case] megabytes: Result<u64, &str>) {
        assert_reads(memory_limit_mb(text), megabytes);
    }

    #[rstest]
    #[case("1e-6", Ok(1e-6))]
    #[case("0", Ok(0.0))]
    #[case("1e9", Err("such as 1e-9"))]
    #[case("4", Err("such as 1e-4"))]
    #[case("1", Err("below 1"))]
    #[case("NaN", Err("0 or more"))]
    fn tolerances(#[case] text: &str, #[case] error: Result<f64, &str>) {
        assert_reads(relative_error(text), error);
    }

    #[track_caller]
    fn assert_reads<T: PartialEq + std::fmt::Debug>(
        read: Result<T, String>,
        expected: Result<T, &str>,
    ) {
        match (read, expected) {
            (Err(message), Err(part)) => assert!(message.contains(part), "{message}"),
            (read, expected) => assert_eq!(read, expected.map_err(String::from)),
        }
    }
}
