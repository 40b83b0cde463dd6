//! A package of Polygon: `problem.xml`, cases in `tests/`, and programs on testlib.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::helpers::HelperSource;
use crate::judges::MB;
use crate::runner::text;
use crate::samples::unescaped;
use crate::workspace::{
    Facts, ForeignCase, HelperChoice, Suite, is_plain_file_name, is_standard_stream, limits,
};

/// `install` gives the command for a copy of a helper. Without `problem.xml`, the folder has only
/// its `cases`, and perhaps a checker or an interactor under the usual name.
pub fn read(
    folder: &Path,
    cases: Vec<ForeignCase>,
    install: impl Fn(&HelperSource) -> Result<HelperChoice>,
) -> Result<Suite> {
    let file = folder.join("problem.xml");
    let xml = if file.exists() { text::read(&file)? } else { Vec::new() };
    let xml = &String::from_utf8_lossy(&xml);
    let mut facts = facts(xml)?;
    let helper = |tag: &str, usual: &[&str]| {
        let stated = element(xml, tag).and_then(|it| attribute(element(it, "source")?, "path"));
        let places = stated.as_deref().into_iter().chain(usual.iter().copied());
        let source = places.map(|place| folder.join(place)).find(|it| it.is_file());
        ensure!(
            source.is_some() || stated.is_none(),
            "its {tag} {} is missing",
            stated.unwrap_or_default()
        );
        source.map_or(Ok(HelperChoice::default()), |it| install(&HelperSource::testlib(it)))
    };
    facts.checker = helper("checker", &["check.cpp", "checker.cpp", "files/check.cpp"])?;
    facts.interactor = helper("interactor", &["interactor.cpp", "files/interactor.cpp"])?;
    let missing = number(xml, "test-count")?.unwrap_or(0).saturating_sub(cases.len() as u64);
    let caveat = (missing > 0)
        .then(|| format!("{missing} of its tests are not generated; a full package has them all"));
    Ok(Suite { facts, cases, caveats: Vec::from_iter(caveat) })
}

/// A program writes `problem.xml`, always in the same form, so searching its text is enough.
fn facts(xml: &str) -> Result<Facts> {
    let file = |name| {
        let file = attribute(element(xml, "judging")?, name)?;
        (is_plain_file_name(&file) && !is_standard_stream(&file)).then_some(file)
    };
    Ok(Facts {
        title: element(xml, "name").and_then(|it| attribute(it, "value")),
        time_limit: number(xml, "time-limit")?.filter(|&it| it > 0).map(Duration::from_millis),
        memory_limit_mb: number(xml, "memory-limit")?
            .map(|bytes| bytes / MB)
            .filter(limits::is_feasible_mb),
        input_file: file("input-file"),
        output_file: file("output-file"),
        ..Facts::default()
    })
}

fn number(xml: &str, tag: &str) -> Result<Option<u64>> {
    let text = element(xml, tag).map(|it| it.trim_start_matches('>').trim());
    text.map(|it| it.parse().with_context(|| format!("problem.xml: <{tag}> is no number")))
        .transpose()
}

/// What follows the name of the first element called `tag`, up to its end tag if it has one.
fn element<'a>(xml: &'a str, tag: &str) -> Option<&'a str> {
    let opening = format!("<{tag}");
    let mut rests = xml.match_indices(&opening).map(|(start, _)| &xml[start + opening.len()..]);
    rests.find(|rest| rest.starts_with([' ', '>', '\n', '\r']))?.split(&format!("</{tag}>")).next()
}

fn attribute(element: &str, name: &str) -> Option<String> {
    let value =
        element.split('>').next()?.split_once(&format!(" {name}=\""))?.1.split('"').next()?;
    Some(unescaped(value))
}
