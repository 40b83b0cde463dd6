//! What cargo-compete keeps: an alias and an address for each binary in the manifest, and a test
//! suite in `testcases/ALIAS.yml`.

mod suites;

use std::collections::HashMap;
use std::path::PathBuf;

use cargo_metadata::Package;

pub use self::suites::read;
use super::manifest::Manifest;
use crate::files::real_path;

/// The file at the root of a repository that cargo-compete manages.
pub const SETTINGS_FILE: &str = "compete.toml";

/// What a package's manifest says of one binary or example.
pub struct Listing {
    pub alias: String,
    pub url: Option<String>,
    /// Where its test suite is, if it has one.
    pub suite: PathBuf,
}

/// The listings of `package`, by the name of the binary or example.
pub fn listings(package: &Package) -> HashMap<String, Listing> {
    const USUAL: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";
    let tables = ["bin", "example"].map(|kind| package.metadata["cargo-compete"][kind].as_object());
    if tables.iter().all(Option::is_none) {
        return HashMap::new();
    }
    let folder = PathBuf::from(package.manifest_path.with_file_name(""));
    let settings = folder.ancestors().find_map(|it| Manifest::read(&it.join(SETTINGS_FILE)).ok());
    let template = settings.as_ref().and_then(|it| it.document.get("test-suite")?.as_str());
    let root = settings.as_ref().and_then(|it| it.path.parent()).unwrap_or(&folder);

    let listing = |(key, entry): (&String, &serde_json::Value)| {
        // Older releases have the alias as the key, and the address in a table.
        let [name, alias] = ["name", "alias"].map(|field| entry[field].as_str().unwrap_or(key));
        let url = entry["problem"].as_str().or(entry["problem"]["url"].as_str());
        let suite = fill_in(template.unwrap_or(USUAL), |variable| match variable {
            "manifest_dir" => folder.to_str().unwrap_or_default(),
            "contest" => &package.name,
            "bin_name" => name,
            _ => alias,
        });
        let listing = Listing {
            alias: alias.into(),
            url: url.map(String::from),
            suite: real_path(&root.join(suite)),
        };
        (name.to_owned(), listing)
    };
    tables.into_iter().flatten().flatten().map(listing).collect()
}

/// `template` with a value for each `{{ variable }}` or `{{ variable | kebabcase }}`.
fn fill_in<'a>(template: &str, value_of: impl Fn(&str) -> &'a str) -> String {
    let fill = |piece: &str| {
        let Some((inside, rest)) = piece.split_once("}}") else { return piece.to_owned() };
        match inside.split_once('|') {
            Some((variable, _)) => {
                value_of(variable.trim()).to_lowercase().replace('_', "-") + rest
            }
            None => value_of(inside.trim()).to_owned() + rest,
        }
    };
    template.split("{{").map(fill).collect()
}
