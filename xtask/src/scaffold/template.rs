//! The files of a new problem, fitted to what its workspace has.
//!
//! Only the crate's name enters Rust code. A title or a URL goes into the manifest, quoted.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, bail, ensure};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::draft::Draft;
use super::install::SourceFile;
use super::name::CrateName;
use super::own_template::OwnTemplate;
use super::root_manifest::RootManifest;
use crate::bundler::Edition;
use crate::function::leetcode;
use crate::judges::{Judge, Judges};
use crate::workspace::{Facts, Setting, Workspace, relative_path};

macro_rules! template {
    ($file:literal) => {
        include_str!(concat!("../../templates/problem/", $file))
    };
}

/// Judges with an older compiler take this edition, and the rest take it too.
const USUAL_EDITION: Edition = Edition::E2021;

/// What a new crate takes from its workspace.
pub struct Template<'a> {
    root_manifest: &'a RootManifest,
    folder: &'a Path,
    draft: &'a Draft,
    edition: Edition,
    own: Option<OwnTemplate>,
    style: Style,
    /// The manifest's line for grid-utils, where the workspace has it.
    grid_utils: Option<String>,
    workspace: &'a Workspace,
}

impl<'a> Template<'a> {
    /// For a crate that will be in `folder`.
    pub fn new(
        workspace: &'a Workspace,
        root_manifest: &'a RootManifest,
        folder: &'a Path,
        draft: &'a Draft,
    ) -> Self {
        let inherited = |name| root_manifest.shared("dependencies", name).map(|_| inherit(name));
        let grid_utils = inherited("grid-utils").or_else(|| {
            Some(format!("grid-utils = {{ {} }}\n", grid_utils_source(workspace, folder)?))
        });
        let style = Style::of(workspace, draft, grid_utils.is_some());
        let usual = shared_edition(root_manifest).unwrap_or(USUAL_EDITION);
        let newest = judge_of(workspace, draft).and_then(|judge| judge.editions.into_iter().max());
        let edition = newest.map_or(usual, |it| it.max(usual));
        Self {
            root_manifest,
            folder,
            draft,
            edition,
            own: OwnTemplate::of(workspace),
            style,
            grid_utils,
            workspace,
        }
    }

    /// Every file of the crate.
    pub fn files(&self) -> Result<Vec<SourceFile>> {
        let Draft { contest, name, .. } = self.draft;
        ensure!(
            self.style != Style::LeetCode || self.grid_utils.is_some(),
            "grid-utils stands in for LeetCode, so add it to [workspace.dependencies] first"
        );
        let binary = |text| vec![SourceFile { path: format!("src/bin/{name}.rs"), text }];
        let mut files = match (&self.own, contest) {
            // No template of the user's has the form that the site dictates.
            (_, None) if self.style == Style::LeetCode => self.formatted_all(self.sources(name)),
            (Some(own), Some(contest)) => binary(own.main_source(contest)?),
            (Some(own), None) => own.sources(name)?,
            (None, Some(_)) => {
                let mut files = binary(self.style.lone_source(name)?);
                files.push(test_of_cases(self.workspace, self.draft));
                self.formatted_all(files)
            }
            (None, None) => self.formatted_all(self.sources(name)),
        };
        files.push(SourceFile { path: "Cargo.toml".into(), text: self.manifest()? });
        Ok(files)
    }

    fn formatted_all(&self, mut files: Vec<SourceFile>) -> Vec<SourceFile> {
        for file in &mut files {
            // Without rustfmt nobody checks the layout, so the text may stay as it is.
            if let Some(formatted) = self.formatted(&file.text) {
                file.text = formatted;
            }
        }
        files
    }

    fn sources(&self, name: &CrateName) -> Vec<SourceFile> {
        let (solver, main) = match self.style {
            Style::LeetCode => (template!("leetcode/solution.rs"), template!("leetcode/main.rs")),
            Style::Function => (template!("function/lib.rs"), template!("function/main.rs")),
            Style::Parse => (template!("grid-utils/lib.rs"), template!("grid-utils/main.rs")),
            Style::Std => (template!("std/lib.rs"), template!("std/main.rs")),
        };
        let file =
            |path: &str, text: &str| SourceFile { path: path.into(), text: name.fill_in(text) };
        let solver_path =
            if self.style == Style::LeetCode { "src/solution.rs" } else { "src/lib.rs" };
        let mut files = vec![file(solver_path, solver), file("src/main.rs", main)];
        files.push(test_of_cases(self.workspace, self.draft));
        // With grid-utils, `stress` takes its inputs from the solver itself.
        if self.style == Style::Std {
            let generator = template!("generator-std.rs");
            files.push(file(&format!("examples/{name}-generator.rs"), generator));
            files.push(file(&format!("examples/{name}-brute.rs"), template!("brute.rs")));
        }
        files
    }

    fn manifest(&self) -> Result<String> {
        let package = self.draft.package();
        let own = self.own.as_ref().map(|own| own.manifest(package, self.folder)).transpose()?;
        let Some(mut own) = own.flatten() else {
            return Ok(self.package_tables() + &self.usual_dependencies());
        };
        if !own.document.contains_key("package") {
            return Ok(self.package_tables() + &own.document.to_string());
        }
        own.table(["package"])?.insert("name", toml_edit::value(package.as_str()));
        let binary = self.draft.contest.as_ref().map(|_| self.draft.name.as_str());
        if self.style == Style::LeetCode {
            let line =
                self.grid_utils.as_deref().unwrap_or_default().parse::<toml_edit::DocumentMut>()?;
            own.table(["dependencies"])?.entry("grid-utils").or_insert(line["grid-utils"].clone());
        }
        own.write_facts(binary, &self.draft.facts)?;
        Ok(own.document.to_string())
    }

    /// Like `cargo new`, it inherits what the workspace shares, but for what would hold the solver
    /// back: it may use all that its judge's Rust has, and `bundle` checks it with that Rust.
    fn package_tables(&self) -> String {
        let draft = self.draft;
        let shared = self.root_manifest.shared_package_keys();
        let mut text = format!("[package]\nname = {}\n", quoted(draft.package().as_str()));
        let line = |key, is_inherited, own| {
            if is_inherited { inherit(key) } else { format!("{key} = {}\n", quoted(own)) }
        };
        text += &line("version", shared.contains(&"version"), "0.1.0");
        let has_shared_edition = shared_edition(self.root_manifest) == Some(self.edition);
        text += &line("edition", has_shared_edition, self.edition.as_str());
        let others =
            shared.into_iter().filter(|key| !["version", "edition", "rust-version"].contains(key));
        text.extend(others.map(inherit));
        let own_table =
            draft.contest.as_ref().map(|_| format!(".bin.{}", draft.name)).unwrap_or_default();
        text + &format!("\n[package.metadata.problem{own_table}]\n{}\n", facts_table(&draft.facts))
    }

    fn usual_dependencies(&self) -> String {
        let mut text = String::from("[dependencies]\n");
        text.extend(self.grid_utils.as_deref());
        if self.root_manifest.shares_lints() {
            text += "\n[lints]\nworkspace = true\n";
        }
        text
    }

    /// `code` as `cargo fmt` wants it, which depends on the length of the crate's name, on the
    /// edition, and on the rustfmt.toml that is nearest to the crate.
    fn formatted(&self, code: &str) -> Option<String> {
        let mut rustfmt = Command::new("rustfmt");
        rustfmt.args(["--edition", self.edition.as_str()]);
        rustfmt.current_dir(self.folder.ancestors().find(|folder| folder.is_dir())?);
        rustfmt.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut rustfmt = rustfmt.spawn().ok()?;
        let sent = rustfmt.stdin.take()?.write_all(code.as_bytes());
        let output = rustfmt.wait_with_output().ok()?;
        String::from_utf8(output.stdout).ok().filter(|_| sent.is_ok() && output.status.success())
    }
}

/// The test by which `cargo test` runs the problem's saved cases.
pub fn test_of_cases(workspace: &Workspace, draft: &Draft) -> SourceFile {
    // `cargo xtask` works only where xtask is a member. Elsewhere it is installed.
    let is_member = workspace.metadata.packages.iter().any(|package| package.name == "xtask");
    let (program, arguments) =
        if is_member { (r#"env!("CARGO")"#, r#""xtask", "#) } else { (r#""xtask""#, "") };
    let text = template!("cases.rs")
        .replace("XTASK_PROGRAM", program)
        .replace("XTASK_ARGUMENTS", arguments)
        .replace("PROBLEM_NAME", &draft.full_name());
    let path = match draft.contest {
        Some(_) => format!("tests/{}-cases.rs", draft.name),
        None => "tests/cases.rs".into(),
    };
    SourceFile { path, text }
}

/// How a new solver gets its input.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// As the arguments of the function that its judge calls, which grid-utils reads.
    Function,
    /// Likewise, in the form of LeetCode's editor.
    LeetCode,
    /// From a `parse` on grid-utils' scanner.
    Parse,
    Std,
}

impl Style {
    pub fn of(workspace: &Workspace, draft: &Draft, has_grid_utils: bool) -> Self {
        match judge_of(workspace, draft) {
            Some(judge) if judge.name == leetcode::JUDGE => Self::LeetCode,
            _ if !has_grid_utils => Self::Std,
            Some(judge) if judge.calls_function => Self::Function,
            _ => Self::Parse,
        }
    }

    /// A solver in the one file `name`.rs, for a package with several.
    pub fn lone_source(self, name: &CrateName) -> Result<String> {
        Ok(name.fill_in(match self {
            Self::LeetCode => {
                bail!("a LeetCode problem needs a crate of its own, so name it without `/`")
            }
            Self::Function => template!("function/binary.rs"),
            Self::Parse => template!("grid-utils/binary.rs"),
            Self::Std => template!("std/binary.rs"),
        }))
    }
}

fn shared_edition(root_manifest: &RootManifest) -> Option<Edition> {
    serde_json::from_value(root_manifest.shared("package", "edition")?.as_str()?.into()).ok()
}

/// Nothing is known of a judge without a profile, and that must not keep a problem from arriving.
fn judge_of(workspace: &Workspace, draft: &Draft) -> Option<Judge> {
    Judges::of(workspace).ok()?.of_problem(&draft.facts).ok()?.cloned()
}

fn inherit(key: &str) -> String {
    format!("{}.workspace = true\n", toml_edit::Key::new(key))
}

/// A fact that is not known appears as a comment to fill in.
fn facts_table(facts: &Facts) -> String {
    const USUAL: [(&str, &str); 5] = [
        ("title", "\"\""),
        ("judge", "\"\" # see `cargo xtask judges`"),
        ("url", "\"\""),
        ("time-limit", "2 # seconds"),
        ("memory-limit", "256 # MB"),
    ];
    let line = |Setting { key, value }: &Setting| {
        format!("{key} = {}\n", value.as_str().map_or_else(|| value.to_string(), quoted))
    };
    let settings = facts.settings();
    let usual = USUAL.map(|(key, example)| {
        let known = settings.iter().find(|setting| setting.key == key);
        known.map_or_else(|| format!("# {key} = {example}\n"), line)
    });
    let others = settings.iter().filter(|setting| USUAL.iter().all(|(key, _)| setting.key != *key));
    usual.into_iter().chain(others.map(line)).collect()
}

/// A TOML string on one line.
fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

/// Where grid-utils comes from, if it is a member or some member uses it.
fn grid_utils_source(workspace: &Workspace, folder: &Path) -> Option<String> {
    let by_path = |library: &Path| format!("path = {}", quoted(&relative_path(folder, library)));
    let packages = &workspace.metadata.packages;
    if let Some(member) = packages.iter().find(|package| package.name == "grid-utils") {
        return Some(by_path(member.manifest_path.parent()?.as_std_path()));
    }
    let mut dependencies = packages.iter().flat_map(|package| &package.dependencies);
    let dependency = dependencies.find(|dependency| dependency.name == "grid-utils")?;
    if let Some(path) = &dependency.path {
        return Some(by_path(path.as_std_path()));
    }
    // The registry's crate of this name would be somebody else's.
    let git = dependency.source.as_ref()?.repr.strip_prefix("git+")?;
    Some(match git.split_once('?').and_then(|(url, pin)| Some((url, pin.split_once('=')?))) {
        Some((url, (key, value))) => format!("git = {}, {key} = {}", quoted(url), quoted(value)),
        None => format!("git = {}", quoted(git)),
    })
}
