//! A submission for LeetCode: the solution and the library code that it uses, and nothing else.
//!
//! The bundle is the solution followed by a call of `leetcode_main!`, which plays the judge. That
//! macro is not bundled. It comes from a second copy of grid-utils that is linked under another
//! name, so the file gets none of the code that reads input, and cannot lean on it either. Every
//! step compiles the bundle with the call in it, and the file is the same text without the call.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::MetadataCommand;
use proc_macro2::{TokenStream, TokenTree};
use syn::spanned::Spanned;

use super::SubmissionRequest;
use crate::bundler::syntax::Tokens;
use crate::bundler::{Bundle, on_deep_stack};
use crate::compile::{Libraries, Library, Order, Profile, Source, Store};
use crate::function::Signature;
use crate::function::leetcode::{self, JUDGE, SOLUTION_FILE};
use crate::judges::{JudgeBuild, Language};
use crate::rustc::{Platform, Toolchain};
use crate::ui;
use crate::workspace::{Problem, read_metadata};

const LIBRARY: &str = "grid-utils";
/// The name under which grid-utils is linked to play the judge.
const CRATE_NAME: &str = "leetcode_judge";

/// What takes LeetCode's place while a bundle is compiled.
#[derive(Clone)]
pub struct LeetCodeJudge {
    signature: Signature,
    library: Library,
    store: Store,
}

impl LeetCodeJudge {
    /// There is none unless the problem has LeetCode's form.
    pub fn of(request: &SubmissionRequest) -> Result<Option<Self>> {
        let SubmissionRequest { workspace, problem, judge, language, .. } = *request;
        let Some(signature) = leetcode::prepare_sources(workspace, problem)? else {
            if judge.is_some_and(|judge| judge.name == JUDGE) {
                ui::warn_once(format!(
                    "LeetCode calls `impl Solution`, but `{}` is a program with its own `main`; \
                     `cargo xtask new NAME --judge {JUDGE}` makes a crate in LeetCode's form",
                    problem.name
                ));
            }
            return Ok(None);
        };
        if let Some(judge) = judge.filter(|judge| !judge.calls_function) {
            bail!("a solution in LeetCode's form has no `main`, which {} needs", judge.name);
        }
        ensure!(
            signature.leetcode != Some(leetcode::Usage::Unwritten),
            "src/{SOLUTION_FILE} has no solution yet"
        );
        ensure!(language == Language::Rust, "LeetCode takes Rust, so there is no script for it");
        let library = judges_library(problem)?;
        Ok(Some(Self { signature, library, store: Store::of(workspace) }))
    }

    /// The text that is bundled in place of the problem's `main.rs`.
    pub fn main_file(&self) -> String {
        let arguments = leetcode::macro_arguments(&self.signature);
        format!("include!({SOLUTION_FILE:?});\n\n{CRATE_NAME}::leetcode_main! {{{arguments}}}\n")
    }

    /// Builds the crate that the call needs, and adds it to the `libraries`.
    pub fn add_to(
        &self,
        libraries: &mut Libraries,
        toolchain: &Toolchain,
        platform: Platform,
    ) -> Result<()> {
        let order = Order {
            libraries: vec![self.library.clone()],
            pins: Vec::new(),
            patches: Vec::new(),
            platform: JudgeBuild::for_sources(platform),
            profile: Profile::Release,
        };
        let built = self.store.build(toolchain, &order)?;
        libraries.arguments.extend(built.arguments);
        libraries.inputs.extend(built.inputs);
        Ok(())
    }

    /// Removes the solution's own copies of what LeetCode supplies, which would clash there.
    pub fn without_own_definitions(&self, bundle: Bundle) -> Result<Bundle> {
        let mut supplied = leetcode::node_types(&self.signature);
        // A design problem's class is the solution's own, even if it is called `Solution`.
        if self.signature.class().is_none() {
            supplied.insert("Solution");
        }
        let ranges = on_deep_stack(|| {
            let file: syn::File = syn::parse2(bundle.tokens()?)?;
            let is_supplied = |name: &syn::Ident| supplied.contains(name.to_string().as_str());
            Ok(Vec::from_iter(file.items.iter().filter_map(|it| definition(it, is_supplied))))
        })?;
        let cuts = ranges.into_iter().map(|range| (with_blanks_after(&bundle.text, range), ""));
        Ok(bundle.with_replacements(cuts))
    }

    /// The file to hand in.
    pub fn file(bundle: &Bundle) -> Result<String> {
        let call =
            on_deep_stack(|| call_in(bundle.tokens()?).context("the bundle lacks its `main`"))?;
        let (before, after) =
            (bundle.text[..call.start].trim_end(), bundle.text[call.end..].trim());
        Ok(format!("{}\n", format!("{before}\n\n{after}").trim()))
    }
}

/// The grid-utils that the problem's package depends on, under the judge's name.
fn judges_library(problem: &Problem) -> Result<Library> {
    let mut dependencies = problem.package.dependencies.iter();
    let dependency = dependencies.find(|dependency| dependency.name == LIBRARY);
    let lacks_it = || format!("`{}` does not depend on {LIBRARY}", problem.package.name);
    let folder = match &dependency.with_context(lacks_it)?.path {
        Some(folder) => folder.clone(),
        // Only Cargo knows where it keeps a copy from Git.
        None => {
            let mut command = MetadataCommand::new();
            let packages =
                read_metadata(command.manifest_path(&problem.package.manifest_path))?.packages;
            let package = packages.iter().find(|package| package.name == LIBRARY);
            package.with_context(lacks_it)?.manifest_path.with_file_name("")
        }
    };
    Ok(Library {
        package: LIBRARY.into(),
        rename: Some(CRATE_NAME.into()),
        source: Source::Folder(folder.into()),
        default_features: false,
        features: <_>::default(),
    })
}

/// Where `item` defines a type that `is_supplied`, or the `new` of one.
fn definition(item: &syn::Item, is_supplied: impl Fn(&syn::Ident) -> bool) -> Option<Range<usize>> {
    let span = match item {
        syn::Item::Struct(definition) if is_supplied(&definition.ident) => item.span(),
        syn::Item::Impl(block) if block.trait_.is_none() => {
            let syn::Type::Path(path) = &*block.self_ty else { return None };
            path.path.get_ident().filter(|&name| is_supplied(name) && name != "Solution")?;
            let is_new =
                |it: &&syn::ImplItem| matches!(it, syn::ImplItem::Fn(it) if it.sig.ident == "new");
            let new = block.items.iter().find(is_new)?;
            if block.items.len() == 1 { item.span() } else { new.span() }
        }
        _ => return None,
    };
    Some(span.byte_range())
}

fn with_blanks_after(text: &str, range: Range<usize>) -> Range<usize> {
    range.start..text.len() - text[range.end..].trim_start().len()
}

/// The place of `leetcode_judge::leetcode_main! { … }`.
fn call_in(file: TokenStream) -> Option<Range<usize>> {
    let tokens = Tokens::new(file);
    let start = (0..tokens.0.len()).rfind(|&at| tokens.is_word(at, CRATE_NAME))?;
    let braces = tokens.0[start..].iter().find(|it| matches!(it, TokenTree::Group(_)))?;
    Some(tokens.0[start].span().byte_range().start..braces.span().byte_range().end)
}
