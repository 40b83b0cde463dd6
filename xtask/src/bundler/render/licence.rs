//! The notice that goes with a crate from a registry.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::bundler::plan::Crate;
use crate::bundler::reader::Reader;
use crate::bundler::source::SourceFile;

/// MIT, BSD, ISC and Zlib ask to be quoted, and are this short. Longer ones are named.
const LONGEST_QUOTED: usize = 2_500;

pub fn notice<'a>(
    reader: &Reader,
    krate: &Crate,
    sources: impl Iterator<Item = &'a SourceFile>,
) -> String {
    let package = &krate.package;
    let read =
        |path: PathBuf| Some(String::from_utf8_lossy(&reader.bytes(&path).ok()?).into_owned());
    let licence = package.license.as_deref().unwrap_or("see its licence file");
    let mut lines = vec![format!("{} {} (licence: {licence})", package.name, package.version)];
    lines.extend(package.repository.clone());
    if !package.authors.is_empty() {
        lines.push(format!("By {}", package.authors.join(", ")));
    }
    let texts: Vec<_> = files_named(reader, krate, &["LICEN", "COPYING"])
        .chain(package.license_file().map(PathBuf::from))
        .filter_map(read)
        .collect();
    let quotable = texts.iter().filter(|text| text.len() <= LONGEST_QUOTED);
    let mut quoted: Vec<_> = quotable.cloned().collect();
    // Where a crate offers a choice of licences, the one with a copyright line is enough.
    quoted.sort_by_key(|text| !text.contains("Permission is hereby granted"));
    quoted.dedup();
    quoted.truncate(if licence.contains(" AND ") { usize::MAX } else { 1 });
    quoted.extend(files_named(reader, krate, &["NOTICE"]).filter_map(read));
    let headers =
        sources.flat_map(|file| file.text.lines().take_while(|line| line.starts_with("//")));
    let holders: BTreeSet<_> = (headers.chain(texts.iter().flat_map(|text| text.lines())))
        .map(|line| line.trim_start_matches(['/', '!']).trim())
        .filter(|line| line.starts_with("Copyright") && line.contains(|c: char| c.is_ascii_digit()))
        .filter(|line| !quoted.iter().any(|text| text.contains(line)))
        .collect();
    lines.extend(holders.into_iter().map(String::from));
    lines.extend(quoted.iter().map(|text| format!("\n{}", text.trim())));
    lines.join("\n")
}

fn files_named(reader: &Reader, krate: &Crate, prefixes: &[&str]) -> impl Iterator<Item = PathBuf> {
    reader.list(krate.folder()).into_iter().filter(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        prefixes.iter().any(|prefix| name.starts_with(prefix))
    })
}
