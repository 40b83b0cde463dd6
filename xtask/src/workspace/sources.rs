//! Finds the files that code pulls in with `mod`, `#[path]` or `include!`.
//!
//! rustc would list them for one target and one set of features at a time. This reads tokens
//! instead, so it also covers code that is switched off or does not compile. It may name a file
//! too many.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::{Package, Target};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::ext::IdentExt;

use crate::files::real_path;

/// The real path of every file that these `targets` of `package` may read when they are compiled.
pub fn sources_of<'a>(
    package: &Package,
    targets: impl IntoIterator<Item = &'a Target>,
) -> BTreeSet<PathBuf> {
    let package_folder = package.manifest_path.as_std_path().with_file_name("");
    let mut waiting = Vec::from_iter(targets.into_iter().map(|it| PathBuf::from(&it.src_path)));
    let mut found = BTreeSet::new();
    while let Some(file) = waiting.pop() {
        let real = real_path(&file);
        if real.is_file() && found.insert(real) {
            waiting.extend(named_in(&file, &package_folder));
        }
    }
    found
}

/// The paths that the code in `file` may mean. Many of them do not exist.
fn named_in(file: &Path, package_folder: &Path) -> Vec<PathBuf> {
    let code = fs::read_to_string(file).unwrap_or_default();
    if !code.contains("mod") && !code.contains("include") {
        return Vec::new();
    }
    // The modules of `a.rs` are beside it if it is a root or has a `#[path]`, and else in `a/`.
    let folders = [file.with_file_name(""), file.with_extension(""), package_folder.into()];
    let mut names = Vec::new();
    collect_names(code.parse().unwrap_or_default(), Path::new(""), &mut names);
    names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name))).collect()
}

/// Adds the relative paths that `tokens` name. They stand in the inline modules `within`.
fn collect_names(tokens: TokenStream, within: &Path, names: &mut Vec<PathBuf>) {
    use TokenTree::{Group, Ident, Punct};
    let tokens: Vec<_> = tokens.into_iter().collect();
    for end in 1..=tokens.len() {
        match &tokens[..end] {
            [.., Ident(keyword), Ident(name), body] if keyword == "mod" => {
                let module = within.join(name.unraw().to_string());
                match body {
                    Group(body) if body.delimiter() == Delimiter::Brace => {
                        collect_names(body.stream(), &module, names);
                    }
                    _ => names.extend([module.with_extension("rs"), module.join("mod.rs")]),
                }
            }
            [.., Ident(key), Punct(_), value @ TokenTree::Literal(_)] if key == "path" => {
                names.push(within.join(joined_strings(value)));
            }
            [.., Ident(name), Punct(_), arguments @ Group(_)]
                if name.to_string().starts_with("include") =>
            {
                // After `env!("CARGO_MANIFEST_DIR")`, the rest starts from the package's folder.
                let path = joined_strings(arguments);
                names.push(path.strip_prefix("CARGO_MANIFEST_DIR/").unwrap_or(&path).into());
            }
            [.., Group(group)] => collect_names(group.stream(), within, names),
            _ => {}
        }
    }
}

/// The string literals in `tree` one after another, as `concat!` would join them.
fn joined_strings(tree: &TokenTree) -> String {
    match tree {
        TokenTree::Group(group) => group.stream().into_iter().map(|t| joined_strings(&t)).collect(),
        TokenTree::Literal(literal) => match syn::Lit::new(literal.clone()) {
            syn::Lit::Str(text) => text.value(),
            _ => String::new(),
        },
        _ => String::new(),
    }
}

/// Whether `file` is a program by itself. Its lines are searched, since it may not parse yet.
pub fn has_main(file: &Path) -> bool {
    let code = fs::read(file).unwrap_or_default();
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    let declares_main =
        |line: &str| line.split_whitespace().collect::<String>().contains("fnmain(");
    String::from_utf8_lossy(&code).lines().filter(is_code).any(declares_main)
}
