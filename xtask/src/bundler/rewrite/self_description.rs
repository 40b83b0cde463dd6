//! Code that describes itself, as `type_name` and `line!` do, would describe the bundle.
//!
//! That does no harm in a message for standard error. Elsewhere in the user's own code the value is
//! restored where that is possible, and the bundle is refused where it is not.

use std::path::Path;

use proc_macro2::{Delimiter, Literal};

use super::Rewriter;
use super::tokens::{Context, Scan};
use crate::bundler::index::Kind;
use crate::bundler::source::Action;
use crate::bundler::syntax::{Tokens, is_listed};
use crate::bundler::table::FileId;
use crate::workspace::display_from;

const TYPE_NAME_HELPER: &str = "original_type_name";

const TYPE_NAME_SOURCE: &str = r#"/// The name that a type has in the workspace, where each library is a crate of its own.
fn original_type_name(name: &'static str) -> &'static str {
    let root = concat!(module_path!(), "::");
    let original = |path: &str| match path.strip_prefix(root) {
        None => path.to_string(),
        Some(rest) => match rest.split_once("::") {
            LIBRARY_ARMS
            _ => ["SOLVER::", rest].concat(),
        },
    };
    if !name.contains(root) {
        return name;
    }
    let paths = name.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    Box::leak(paths.map(original).collect::<String>().into_boxed_str())
}"#;

impl Scan<'_> {
    /// The value of `line!` or a similar macro at `offset` in a macro's body, if it must be kept.
    pub(super) fn place_in_macro(
        &self,
        name: &str,
        offset: usize,
        context: Context,
    ) -> Result<Option<String>, String> {
        match name {
            _ if self.is_harmless(offset, context) => Ok(None),
            "file" => Ok(Some(Literal::string(&self.file_macro_value(context.caller)).to_string())),
            _ => Err(format!(
                "inside a macro it would give a place in the bundle; write `{name}!()` where the \
                 macro is called, and pass it in"
            )),
        }
    }

    /// What `file!()` becomes in `file`. Cargo gives an absolute path for a file outside the
    /// workspace, but that must not reach a judge.
    pub(super) fn file_macro_value(&self, file: FileId) -> String {
        let file = &self.rewriter.sources[file];
        let krate = &self.rewriter.plan.crates[file.krate];
        if !Path::new(&file.name).is_absolute() {
            return file.name.clone();
        }
        let name_only = Path::new(file.path.file_name().unwrap_or_default());
        let inside = if file.path.starts_with(krate.folder()) { &file.path } else { name_only };
        format!("{}/{}", krate.package.name, display_from(krate.folder(), inside))
    }

    /// Handles the `word` at `at`, if it is `type_name` or the like.
    pub(super) fn self_description(
        &mut self,
        word: &str,
        tokens: &Tokens,
        at: usize,
        context: Context,
    ) {
        let offset = || tokens.0[at].span().byte_range().start;
        let is_in = |parent| at >= 3 && tokens.follows_colons(at) && tokens.is_word(at - 3, parent);
        match word {
            "caller" if is_in("Location") && !self.is_harmless(offset(), context) => self.refuse(
                offset(),
                "`Location::caller` would give a place in the bundle; pass `line!()` as an argument"
                    .into(),
            ),
            "type_name" | "type_name_of_val"
                if (is_in("any") || self.is_imported_function(word, tokens, at))
                    && !context.is_in_message
                    && !self.is_foreign() =>
            {
                self.restore_type_name(tokens, at);
            }
            _ => {}
        }
    }

    /// Whether the bare `word` at `at` can only be a function from outside the bundle.
    fn is_imported_function(&self, word: &str, tokens: &Tokens, at: usize) -> bool {
        let index = self.rewriter.index;
        let mut bindings =
            index.scopes.values().filter_map(|scope| scope.bindings.get(word)).flatten();
        let is_named = tokens.follows_punct(at, '.') || at > 0 && tokens.is_word(at - 1, "fn");
        !is_named
            && !tokens.follows_colons(at)
            && bindings.clone().next().is_some()
            && bindings.all(|binding| index.as_import(binding.node).is_some())
    }

    /// Passes the result of the call whose function is named at `at` through the helper.
    fn restore_type_name(&mut self, tokens: &Tokens, at: usize) {
        let (mut first, mut last, mut depth) = (at, at + 1, 0);
        while tokens.follows_colons(first) {
            let has_parent = first >= 3
                && tokens
                    .ident(first - 3)
                    .is_some_and(|it| is_listed("std core any", &it.to_string()));
            first -= if has_parent { 3 } else { 2 };
        }
        // Skips the type argument in `::<…>`.
        while last < tokens.0.len()
            && (depth > 0 || tokens.is_punct(last, ':') || tokens.is_punct(last, '<'))
        {
            depth += i32::from(tokens.is_punct(last, '<'));
            depth -= i32::from(tokens.is_punct(last, '>') && !tokens.follows_punct(last, '-'));
            last += 1;
        }
        let Some(arguments) = tokens.delimited(last, Delimiter::Parenthesis) else { return };
        let (start, end) =
            (tokens.0[first].span().byte_range().start, arguments.span().byte_range().end);
        let helper = self.rewriter.fresh.like(TYPE_NAME_HELPER);
        self.replace(start..start, format!("crate::{helper}("));
        self.replace(end..end, ")".into());
    }

    /// Whether the code at `offset` only serves messages for standard error. Published crates use
    /// places for their logs and errors, and the user could not change them anyway.
    fn is_harmless(&self, offset: usize, context: Context) -> bool {
        let mut items = self.rewriter.index.nodes.values().filter(|node| {
            matches!(node.kind, Kind::Function | Kind::Member(_) | Kind::Macro(_) | Kind::Impl(_))
                && node.file == self.file
                && node.range.as_ref().is_some_and(|range| range.contains(&offset))
        });
        let innermost = items.next_back().and_then(|node| node.range.clone());
        let text = &self.rewriter.sources[self.file].text[innermost.unwrap_or_default()];
        let has_any = |list| {
            let words = text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_');
            words
                .map(|word| word.trim_end_matches([' ', '(', ')']))
                .any(|word| is_listed(list, word))
        };
        context.is_in_message
            || self.is_foreign()
            || has_any("debug_assertions")
            || has_any("eprint! eprintln! stderr panic! assert! assert_eq! assert_ne!")
                && !has_any("print! println! stdout")
    }

    fn is_foreign(&self) -> bool {
        self.rewriter.plan.crates[self.krate(self.file)].is_foreign
    }
}

impl Rewriter<'_> {
    /// The function that turns a type's path in the bundle back into its path in its own crate,
    /// if kept code calls it.
    pub(super) fn type_name_helper(&self) -> Option<String> {
        let is_call = |text: &str| {
            text.strip_prefix("crate::").is_some_and(|it| it.starts_with(TYPE_NAME_HELPER))
        };
        let is_removed = |file: FileId, offset| {
            self.edits.iter().any(|(other, edit)| {
                *other == file && edit.action == Action::Remove && edit.range.contains(&offset)
            })
        };
        self.edits.iter().find(|(file, edit)| {
            matches!(&edit.action, Action::Replace(text) if is_call(text))
                && !is_removed(*file, edit.range.start)
        })?;
        let arm = |(&krate, module)| {
            let name = self.plan.crates[krate].name();
            format!("            Some(({module:?}, inner)) => [\"{name}::\", inner].concat(),\n")
        };
        let code = TYPE_NAME_SOURCE
            .replace("            LIBRARY_ARMS\n", &String::from_iter(self.modules.iter().map(arm)))
            .replace(TYPE_NAME_HELPER, &self.fresh.like(TYPE_NAME_HELPER))
            .replace("SOLVER", &self.plan.crates[self.plan.binary].name());
        Some(code)
    }
}
