//! What the report says about the solver's features.

use crate::workspace::Problem;

/// By a common convention, this feature makes `main` a test harness.
const LOCAL: &str = "local";

/// The line that names the solver's features, if any is on.
pub fn summary(problem: &Problem) -> Option<String> {
    let mut names = problem.features().turned_on(&problem.package);
    names.remove("default");
    names.extend(problem.features().listed.into_iter().filter(|entry| entry.contains('/')));
    (!names.is_empty()).then(|| format!("features: {}", Vec::from_iter(names).join(", ")))
}

/// Warns if the file is built with the feature `local`, and says how to turn it off.
pub fn warning(problem: &Problem) -> Option<String> {
    let mut features = problem.features();
    features.turned_on(&problem.package).contains(LOCAL).then_some(())?;
    features.default = false;
    let remedy = if features.turned_on(&problem.package).contains(LOCAL) {
        "if so, take it out of `features` or `required-features`"
    } else {
        "if so, pass --no-default-features, or put `default-features = false` in \
         [package.metadata.problem]"
    };
    Some(format!(
        "the feature `{LOCAL}` is on, so the file may hold code not meant for the judge; {remedy}"
    ))
}
