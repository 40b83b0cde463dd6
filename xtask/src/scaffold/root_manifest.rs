//! The workspace's root Cargo.toml: what it shares with members, and how one is added to it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{Array, DocumentMut, Item, RawString, Table, Value};

use crate::files::{packages_below, real_path};
use crate::workspace::{Manifest, Workspace, display_from};

pub struct RootManifest {
    root: PathBuf,
    pub file: Manifest,
}

impl RootManifest {
    pub fn read(workspace: &Workspace) -> Result<Self> {
        Ok(Self {
            root: workspace.root().into(),
            file: Manifest::read(&workspace.manifest_path())?,
        })
    }

    /// The value of `workspace.TABLE.KEY`.
    pub fn shared(&self, table: &str, key: &str) -> Option<&Item> {
        self.setting(table)?.get(key)
    }

    /// The keys of `[workspace.package]`, which a member may inherit.
    pub fn shared_package_keys(&self) -> Vec<&str> {
        let table = self.setting("package").and_then(Item::as_table_like);
        table.into_iter().flat_map(|table| table.iter().map(|(key, _)| key)).collect()
    }

    pub fn shares_lints(&self) -> bool {
        self.setting("lints").is_some()
    }

    /// The folders of which every subfolder is a member, by a pattern such as `crates/*`.
    pub fn member_folders(&self) -> impl Iterator<Item = PathBuf> {
        let folders =
            self.list("members").filter_map(|m| m.trim_end_matches('/').strip_suffix("/*"));
        folders.map(|folder| self.root.join(folder))
    }

    /// The manifest's text with `folder` as a member. All else stays as the user wrote it.
    pub fn with_member(&self, folder: &Path) -> Result<String> {
        let member = display_from(&self.root, folder);
        let holds_it = |entry| real_path(folder).starts_with(real_path(&self.root.join(entry)));
        // As in Cargo, a member that is listed by name wins over `exclude`.
        let is_excluded = self.list("exclude").any(holds_it) && !self.list("members").any(holds_it);
        ensure!(!is_excluded, "the workspace's `exclude` keeps {member} out");
        if self.list("members").any(|pattern| self.matches(pattern, &member)) {
            return Ok(self.file.text.clone());
        }

        let mut document = self.file.document.clone();
        let is_lone_package = !document.contains_key("workspace");
        if is_lone_package {
            append_workspace_table(&mut document);
        }
        let workspace = &mut document["workspace"];
        let members = workspace["members"].or_insert(toml_edit::value(Array::new()));
        insert(members.as_array_mut().context("`workspace.members` is not a list")?, &member);
        if is_lone_package {
            // Cargo refuses to build a package below a workspace that does not mention it.
            let nested =
                packages_below(&self.root, usize::MAX).into_iter().filter(|found| found != folder);
            let nested: Array = nested.map(|found| display_from(&self.root, &found)).collect();
            if !nested.is_empty() {
                workspace["exclude"] = toml_edit::value(nested);
            }
        }
        Ok(self.file.render(&document))
    }

    fn setting(&self, key: &str) -> Option<&Item> {
        self.file.document.get("workspace")?.get(key)
    }

    fn list(&self, key: &str) -> impl Iterator<Item = &str> {
        self.setting(key).and_then(Item::as_array).into_iter().flatten().filter_map(Value::as_str)
    }

    fn matches(&self, pattern: &str, member: &str) -> bool {
        // Joining the pattern to the root and taking the root off again drops `./` and a last `/`.
        let pattern: PathBuf = self.root.join(pattern).components().collect();
        let options =
            glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
        glob::Pattern::new(&display_from(&self.root, &pattern))
            .is_ok_and(|pattern| pattern.matches_with(member, options))
    }
}

fn append_workspace_table(document: &mut DocumentMut) {
    let mut table = Table::new();
    // Comments at the end of the file belong to the table that was last, so they stay above.
    let comments = text_of(Some(document.trailing()));
    let gap = if comments.is_empty() || comments.ends_with('\n') { "\n" } else { "\n\n" };
    table.decor_mut().set_prefix(comments + gap);
    document.set_trailing("");
    document["workspace"] = Item::Table(table);
}

/// Adds `name` to a list: in order if the list is sorted, and on a line of its own if others are.
fn insert(list: &mut Array, name: &str) {
    let names: Vec<_> = list.iter().map(|entry| entry.as_str().unwrap_or_default()).collect();
    let index =
        if names.is_sorted() { names.partition_point(|other| *other < name) } else { names.len() };
    let indent = list
        .iter()
        .find_map(|entry| Some(text_of(entry.decor().prefix()).rsplit_once('\n')?.1.to_owned()));

    // The gap is the white space and the comments at the place where the new entry goes.
    let gap = match list.get(index) {
        Some(next) => text_of(next.decor().prefix()),
        None => {
            let after_last = list.iter().last().and_then(|last| last.decor().suffix());
            text_of(after_last) + &text_of(Some(list.trailing()))
        }
    };
    let (before, after) = match (gap.find('\n'), indent) {
        // A comment at the end of a line stays on that line.
        (Some(end), indent) => {
            let indent = indent.as_deref().unwrap_or("    ");
            (format!("{}\n{indent}", &gap[..end]), gap[end..].to_owned())
        }
        (None, _) if index == 0 && !list.is_empty() => (gap, " ".into()),
        (None, _) if index == 0 => (String::new(), gap),
        (None, Some(indent)) => (format!("\n{indent}"), gap),
        (None, None) => (" ".into(), gap),
    };
    if let Some(next) = list.get_mut(index) {
        next.decor_mut().set_prefix(after);
    } else {
        list.iter_mut().last().into_iter().for_each(|last| last.decor_mut().set_suffix(""));
        list.set_trailing(after);
    }
    list.insert_formatted(index, Value::from(name).decorated(before, ""));
}

fn text_of(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str).unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn with_member_m(manifest: &str) -> String {
        let root = tempfile::tempdir().unwrap();
        let file = Manifest::parse(Path::new("Cargo.toml"), manifest.into()).unwrap();
        let manifest = RootManifest { root: root.path().into(), file };
        manifest.with_member(&root.path().join("m")).unwrap()
    }

    #[rstest]
    #[case::empty("[]", r#"["m"]"#)]
    #[case::first("['z']", r#"["m", 'z']"#)]
    #[case::between("[ 'a', 'z' ]", r#"[ 'a', "m", 'z' ]"#)]
    #[case::unsorted("[ 'z', 'a' ]", r#"[ 'z', 'a', "m" ]"#)]
    #[case::lines("[\n  'a', # one\n]", "[\n  'a', # one\n  \"m\",\n]")]
    #[case::no_last_comma("[\n\t'a' # one\n]", "[\n\t'a', # one\n\t\"m\"\n]")]
    #[case::comment_above("[\n 'a', # a\n # z\n 'z',\n]", "[\n 'a', # a\n \"m\",\n # z\n 'z',\n]")]
    #[case::covered("['./[k-n]/']", "['./[k-n]/']")]
    #[case::covered_deeper_only("['*/m']", r#"['*/m', "m"]"#)]
    fn a_list_keeps_its_layout(#[case] before: &str, #[case] after: &str) {
        let manifest = |members| format!("[workspace]\nmembers = {members} # mine\n");
        assert_eq!(with_member_m(&manifest(before)), manifest(after));
    }

    #[rstest]
    #[case::dotted("workspace.resolver = '2'\n[package]\n")]
    #[case::inline("workspace = { resolver = '2' }\n")]
    #[case::quoted("[ \"workspace\" ]\n")]
    #[case::only_a_subtable("[package]\n[workspace.metadata.judges.mine]\nnote = ''\n")]
    #[case::in_a_string("[package]\ndescription = '''\n[workspace]\n'''\n")]
    #[case::no_last_line_end("[package]\n# the end")]
    fn any_spelling_of_the_table_gets_the_member(#[case] manifest: &str) {
        let edited: DocumentMut = with_member_m(manifest).parse().unwrap();
        assert_eq!(edited["workspace"]["members"][0].as_str(), Some("m"));
    }

    #[test]
    fn a_last_comment_stays_in_its_table() {
        let manifest = "[package.metadata.problem]\n# time-limit = 2\n";
        assert_eq!(
            with_member_m(manifest),
            format!("{manifest}\n[workspace]\nmembers = [\"m\"]\n")
        );
    }
}
