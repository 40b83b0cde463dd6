//! The table of modules in docs/internals/architecture.md is the rule: each uses only those in the rows below.

use std::fs;
use std::path::Path;

#[test]
fn modules_use_only_lower_layers() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_to_string(package.join("../docs/internals/architecture.md")).unwrap();
    let rows = manual.lines().skip_while(|line| !line.starts_with("| module |")).skip(2);
    let layers: Vec<Vec<_>> = (rows.map_while(|row| row.split('|').nth(1)))
        .map(|names| names.split('`').skip(1).step_by(2).collect())
        .collect();
    let layer_of = |module: &str| layers.iter().position(|layer| layer.contains(&module));

    let sources = package.join("src");
    let mut upward = Vec::new();
    for file in glob::glob(&format!("{}/**/*.rs", sources.display())).unwrap().flatten() {
        let top = file.strip_prefix(&sources).unwrap().iter().next().unwrap();
        let module = top.to_str().unwrap().trim_end_matches(".rs");
        if matches!(module, "lib" | "main") {
            continue;
        }
        let own = layer_of(module).unwrap_or_else(|| panic!("`{module}` is not in the table"));
        let text = fs::read_to_string(&file).unwrap();
        for used in text.lines().filter_map(|line| line.strip_prefix("use crate::")) {
            let used = used.split([':', ';']).next().unwrap();
            if used != module && layer_of(used).is_some_and(|layer| layer <= own) {
                upward.push(format!("{} uses `{used}`", file.display()));
            }
        }
    }
    assert_eq!(upward, [""; 0]);
}
