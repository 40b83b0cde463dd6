//! Each step on its own, with strings for files and no compiler.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;
use std::process::Command;

use rstest::rstest;
use serde_json::json;

use super::index::{Kind, Namespace};
use super::reader::Files;
use super::*;
use crate::rustc::Toolchain;

/// A package `app` that depends on a library `kit`, which depends on `leaf`.
struct Strings(BTreeMap<PathBuf, &'static str>);

impl Strings {
    fn new(files: &[(&str, &'static str)]) -> Self {
        Self(files.iter().map(|&(path, text)| (Path::new("/project").join(path), text)).collect())
    }

    fn plan(&self) -> BundlePlan {
        let packages = [
            package("app", "bin", Some("kit")),
            package("kit", "lib", Some("leaf")),
            package("leaf", "lib", None),
        ];
        let metadata = json!({
            "packages": packages, "workspace_members": ["app", "kit", "leaf"], "resolve": null,
            "workspace_root": "/project", "target_directory": "/project/target", "version": 1,
        });
        let workspace =
            Workspace::from(serde_json::from_value::<cargo_metadata::Metadata>(metadata).unwrap());
        let options = Options {
            edition: None,
            root_text: None,
            keep_unused: false,
            keep_docs: false,
            provided: Vec::new(),
            platform: Platform::plain("x86_64-unknown-linux-gnu"),
            compiler: Arc::new(NoCompiler),
            own_compiler: Arc::new(NoCompiler),
        };
        BundlePlan::new(&workspace, &workspace.problem("app").unwrap(), &options).unwrap()
    }

    fn program(&self) -> Result<ShakenProgram> {
        rounds::find_program(&mut self.plan(), &Reader::new(self), false)
    }

    fn bundle(&self) -> Bundle {
        assemble(self.plan(), &Reader::new(self), false, "").unwrap()
    }
}

fn package(name: &str, kind: &str, dependency: Option<&str>) -> serde_json::Value {
    let dependencies = dependency.map(|name| {
        json!({ "name": name, "req": "*", "kind": null, "optional": false, "uses_default_features": true, "features": [], "path": format!("/project/{name}") })
    });
    json!({
        "name": name, "id": name, "version": "0.1.0", "features": {}, "edition": "2021",
        "manifest_path": format!("/project/{name}/Cargo.toml"),
        "dependencies": Vec::from_iter(dependencies),
        "targets": [{ "name": name, "kind": [kind], "edition": "2021", "src_path": format!("/project/{name}/root.rs") }],
    })
}

impl Files for Strings {
    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        self.read(path).map(|_| path.to_owned())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(path).map(|text| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> BTreeSet<PathBuf> {
        self.0.keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
    }
}

struct NoCompiler;

impl Compiler for NoCompiler {
    fn rustc(&self, _: &[ProvidedCrate]) -> Result<Command> {
        bail!("these steps need no compiler")
    }

    fn identity(&self, _: &[ProvidedCrate]) -> Result<String> {
        bail!("these steps need no compiler")
    }

    fn toolchain(&self) -> Result<&Toolchain> {
        bail!("these steps need no compiler")
    }
}

#[rstest]
#[case("mod missing;", "app/root.rs:1: module `missing` has no file")]
#[case("\nmod broken;", "app/broken.rs:2: syntax error")]
#[case("\n#[path = \"root.rs\"] mod again;", "app/root.rs:2: app/root.rs includes itself")]
fn loading_names_the_line_of_a_fault(#[case] root: &'static str, #[case] expected: &str) {
    let files = Strings::new(&[("app/root.rs", root), ("app/broken.rs", "\nfn 1() {}")]);
    let error = files.program().err().unwrap().to_string().replace('\\', "/");
    assert!(error.starts_with(expected), "{error}");
}

#[test]
fn a_crate_that_no_code_names_is_never_read() {
    let bundle =
        Strings::new(&[("app/root.rs", "fn main() {}\n"), ("kit/root.rs", "not Rust")]).bundle();
    assert_eq!(bundle.text, "fn main() {}\n");
    assert_eq!(bundle.sources, [Path::new("/project/app/root.rs")]);
}

#[rstest]
#[case("shown", "outer")]
#[case("hidden", "app")]
#[case("renamed", "inner")]
fn resolving_follows_globs_and_prefers_a_modules_own_items(
    #[case] name: &str,
    #[case] module: &str,
) {
    let source = "use outer::*; fn hidden() {} fn main() {}
        mod outer { pub fn shown() {} pub fn hidden() {} pub use self::inner::deep as renamed; mod inner { pub fn deep() {} } }";
    let Loaded { index, imports, .. } =
        Strings::new(&[("app/root.rs", source)]).program().unwrap().loaded;
    let root = index.crates.values().last().unwrap().root;
    let found = Resolver::new(&index, &imports).resolve(
        &index::Path::single(name.into()),
        Namespace::Value,
        root,
    );
    let homes: Vec<_> =
        found.items().map(|node| &*index.scopes[index.nodes[node].scope].name).collect();
    assert_eq!(homes, [module]);
}

#[rstest]
#[case("fn main() { kit::first() }", &["first", "main", "second"])]
#[case("fn main() { let first = 1; kit::twice!(first); }", &["first", "main", "second", "twice"])]
#[case("fn main() { let twice = 1; kit::once!(twice); }", &["main", "once"])]
#[case("fn main() { let third = 1; kit::once!((kit::first(), third)); }", &["first", "main", "once", "second"])]
fn shaking_keeps_what_kept_code_may_name(#[case] app: &'static str, #[case] expected: &[&str]) {
    let kit = "pub fn first() { second() } fn second() {} pub fn third() {}
        #[macro_export] macro_rules! once { ($x:expr) => { $x } }
        #[macro_export] macro_rules! twice { ($x:ident) => { $crate::$x() } }";
    let files = Strings::new(&[("app/root.rs", app), ("kit/root.rs", kit), ("leaf/root.rs", "")]);
    let ShakenProgram { loaded: Loaded { index, .. }, usage, .. } = files.program().unwrap();
    let is_kept = |node| {
        usage.is_live(node) && matches!(index.nodes[node].kind, Kind::Function | Kind::Macro(_))
    };
    let bindings = index.scopes.values().flat_map(|scope| &scope.bindings);
    let kept: BTreeSet<_> =
        bindings.filter(|(_, all)| is_kept(all[0].node)).map(|(name, _)| &**name).collect();
    assert_eq!(Vec::from_iter(kept), expected);
}

#[test]
fn rewriting_moves_paths_and_rendering_remembers_each_line() {
    let bundle = Strings::new(&[
        ("app/root.rs", "fn main() { kit::run() }\n"),
        ("kit/root.rs", "pub fn unused() {}\npub fn run() { crate::show(include_str!(\"word.txt\")) }\nuse leaf::show;\n"),
        ("kit/word.txt", "hi"),
        ("leaf/root.rs", "pub fn show(_: &str) {}\n"),
    ])
    .bundle();
    let run = bundle
        .text
        .find("pub fn run() { crate::kit::show(\"hi\") }\nuse crate::leaf::show;")
        .expect(&bundle.text);
    assert_eq!(bundle.locate(run).unwrap().to_string().replace('\\', "/"), "kit/root.rs:2");
    assert!(!bundle.text.contains("unused()"));
}
