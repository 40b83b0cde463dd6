//! `cargo xtask new`: a problem's crate, by name or from the browser.

use anyhow::Result;

use super::case::report_import;
use crate::import;
use crate::judges::{Address, Judges};
use crate::listen::{self, Received};
use crate::scaffold::{self, Draft, ProblemName};
use crate::ui::{complain, counted, printable, say, warn};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// The crate's name, such as boj-2140, or a binary in a contest's package, such as abc300/d
    #[arg(required_unless_present = "listen")]
    name: Option<ProblemName>,

    /// The problem's title
    #[arg(long, conflicts_with = "listen")]
    title: Option<String>,

    /// Its judge, as `cargo xtask judges` names it [default: the one that the URL shows]
    #[arg(long, value_name = "NAME", conflicts_with = "listen")]
    judge: Option<String>,

    /// The address of its statement
    #[arg(long, conflicts_with = "listen")]
    url: Option<String>,

    /// Receive problems from the Competitive Companion browser extension, until Ctrl-C
    #[arg(long, conflicts_with = "name")]
    listen: bool,

    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "P", default_value_t = 10043, conflicts_with = "name")]
    port: u16,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let Some(name) = &args.name else { return listen(workspace, args.port) };
    let judges = Judges::of(workspace)?;
    if let Some(judge) = &args.judge {
        judges.named(judge)?;
    }
    let ProblemName { contest, name } = name.clone();
    let full_name = contest.as_ref().map(|contest| format!("{contest}-{name}")).unwrap_or_default();
    let on_judge = args.judge.iter().map(|judge| format!("{judge}-{name}"));
    let names = Vec::from_iter([name.to_string(), full_name].into_iter().chain(on_judge));
    let archived = workspace.find_archived(args.url.as_deref(), &names)?;
    let mut facts = archived.as_ref().map(|it| it.facts.clone()).unwrap_or_default();
    facts.title = args.title.clone().or(facts.title);
    facts.url = args.url.clone().or(facts.url);
    let judge_of_url = || Some(judges.at(&Address::parse(facts.url.as_ref()?))?.name.clone());
    facts.judge = args.judge.clone().or_else(judge_of_url);
    let draft = Draft { contest, name, facts, samples: Vec::new() };
    let (made, name) = (scaffold::create(workspace, &draft)?, draft.full_name());
    let workspace = &workspace.reload()?;
    let problem = workspace.problem(&name)?;
    let mut sources = ["src/solution.rs", "src/lib.rs"].map(|it| made.join(it)).into_iter();
    let source = sources.find(|it| it.is_file()).unwrap_or(problem.binary.src_path.clone().into());
    let source = workspace.display(&source);
    let (made, testdata) = (workspace.display(&made), workspace.display(&problem.testdata.folder));
    say(format_args!("created {made} and {testdata}"));
    if let Err(ambiguity) = problem.testdata.folders() {
        warn(ambiguity);
    }
    let mut has_samples = false;
    if let Some(archived) = &archived {
        let imported = import::samples_of(workspace, archived, &problem)?;
        has_samples = imported.saved + imported.known > 0;
        report_import(workspace, &problem, imported);
    } else if let Some(missing) = workspace.missing_archive() {
        warn(format_args!("the archive {} does not exist", missing.display()));
    }
    let steps = [
        (!has_samples).then(|| format!("save a sample with `cargo xtask case {name}`")),
        Some(format!("write {source} beside `cargo xtask test {name} --watch`")),
        archived.map(|_| {
            format!("run all of the archive's tests with `cargo xtask test {name} --full`")
        }),
    ];
    for (step, word) in steps.into_iter().flatten().zip(["next", "then", "then"]) {
        say(format_args!("{word}: {step}"));
    }
    Ok(())
}

fn listen(workspace: &Workspace, port: u16) -> Result<()> {
    let listener = listen::start(Judges::of(workspace)?, port)?;
    let port = listener.port;
    say(format_args!("listening for Competitive Companion on localhost:{port}; Ctrl-C ends it"));
    for problem in listener.problems {
        receive(workspace, &problem).unwrap_or_else(|error| complain(&error));
    }
    Ok(())
}

fn receive(workspace: &Workspace, received: &Received) -> Result<()> {
    let workspace = &workspace.reload()?;
    let prepared = received.prepared_in(workspace)?;
    for problem in &prepared {
        report_import(workspace, problem, received.suite().save(workspace, problem)?);
    }
    if !prepared.is_empty() {
        return Ok(());
    }
    let Received { draft, caveats } = received;
    let folder = workspace.display(&scaffold::create(workspace, draft)?);
    let title = printable(draft.facts.title.as_deref().unwrap_or_default().as_bytes(), 80);
    say(format_args!("created {folder} with {}: {title}", counted(draft.samples.len(), "sample")));
    caveats.iter().for_each(|caveat| warn(format_args!("`{}`: {caveat}", draft.name)));
    Ok(())
}
