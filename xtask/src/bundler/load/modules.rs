//! Crate roots and `mod` items: which file each one is in.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use syn::spanned::Spanned;

use super::proc_macros::declarations;
use super::{Loader, Origin, Place, extent};
use crate::bundler::index::{FirstItem, Kind, Namespace, Visibility};
use crate::bundler::source::{Action, SourceError, Wrapping};
use crate::bundler::syntax::attributes::Attributes;
use crate::bundler::syntax::{Name, name_of};
use crate::bundler::table::NodeId;

/// Where the files of the `mod` items at some place are.
pub struct Directory {
    /// What `#[path]` is relative to.
    base: PathBuf,
    /// In a file `x.rs` that is no `mod.rs`, other modules are in the folder `x`.
    file_stem: Option<Name>,
}

impl Directory {
    pub fn beside(file: &Path) -> Self {
        Self { base: file.parent().unwrap_or(file).to_owned(), file_stem: None }
    }

    fn of_children(&self) -> PathBuf {
        self.base.join(self.file_stem.as_deref().unwrap_or(""))
    }
}

struct ModuleFile {
    path: PathBuf,
    directory: Directory,
}

impl Loader<'_> {
    pub(super) fn crate_root(&mut self) -> Result<()> {
        let syntax = self.sources[self.at.file].syntax()?;
        let attributes = self.attributes(&syntax.attrs);
        let limit =
            attributes.named("recursion_limit").find_map(|limit| limit.value()?.parse().ok());
        self.index.crates[self.krate].recursion_limit = limit;
        if self.plan.crates[self.krate].target.is_proc_macro() {
            self.declare_proc_macros(&syntax.items);
        } else if !attributes.is_off {
            self.module_items(&syntax.items);
            return Ok(());
        }
        self.edit(0..self.sources[self.at.file].text.len(), Action::Erase);
        Ok(())
    }

    /// Nothing else of such a crate can be named from outside it.
    fn declare_proc_macros(&mut self, items: &[syn::Item]) {
        for declaration in declarations(items, self.krate, &self.plan.crates[self.krate]) {
            let (name, whole_file) =
                (declaration.name.clone(), 0..self.sources[self.at.file].text.len());
            let kind = Kind::ProcMacro(Box::new(declaration));
            let node = self.add_node(kind, Some(whole_file), &Attributes::default());
            self.bind(name, node, Some(Namespace::Macro), Visibility::Public);
        }
    }

    pub(super) fn module_item(
        &mut self,
        item: &syn::ItemMod,
        range: Range<usize>,
        mut attributes: Attributes,
    ) -> Result<()> {
        let name = name_of(&item.ident);
        let path = attributes.named("path").next();
        if path.is_some_and(|path| path.condition.is_some()) && self.at.origin == Origin::Written {
            let text = self.one_module_for_each_path(item, &range, &attributes);
            return self.write_out(range, text);
        }
        let path = path.and_then(|path| path.value());
        if let Some((_, items)) = &item.content {
            let base = match path {
                Some(path) => self.at.directory.base.join(path),
                None => self.at.directory.of_children().join(&*name),
            };
            let place =
                self.declare_module(item, range, &attributes, Directory { base, file_stem: None });
            self.in_module(place, &attributes, |loader| loader.module_items(items));
            return Ok(());
        }
        if self.at.origin != Origin::Written {
            let message =
                format!("a macro declares the file module `{name}`; declare it outside the macro");
            return Err(self.error_at(range.start, &message));
        }
        let semicolon = item.ident.span().byte_range().end..range.end;
        let found = match self.find_module_file(&name, path) {
            Ok(found) => found,
            // Only the judge knows whether it needs the file.
            Err(_)
                if attributes.condition.is_some()
                    || self.index.nodes[self.at.node].is_conditional =>
            {
                self.edit(
                    semicolon,
                    Action::Inline(r#" { compile_error!("this module has no file"); }"#.into()),
                );
                let place =
                    self.declare_module(item, range, &attributes, Directory::beside(Path::new("")));
                self.index.scopes[place.scope].has_unseen_items = true;
                return Ok(());
            }
            Err(message) => return Err(self.error_at(semicolon.start, &message)),
        };
        let opened = self
            .read_file(&found.path)
            .map_err(|error| self.at_declaration(semicolon.start, error))?;
        let syntax = self.sources[opened.file].syntax()?;
        attributes.add(&syntax.attrs, &self.plan.crates[self.krate].config);
        if attributes.is_off {
            self.edit(range, Action::Remove);
            return Ok(());
        }
        self.edit(semicolon, Action::Splice(opened.file, Wrapping::ModuleBody));
        let place = self.declare_module(item, range, &attributes, found.directory);
        self.in_module(place, &attributes, |loader| {
            loader.in_file(opened, |loader| loader.module_items(&syntax.items))
        });
        Ok(())
    }

    /// Says where a file was asked for, unless `error` has a line of its own.
    pub(super) fn at_declaration(&self, offset: usize, error: anyhow::Error) -> anyhow::Error {
        if error.is::<SourceError>() { error } else { self.error_at(offset, &format!("{error:#}")) }
    }

    fn find_module_file(&self, name: &Name, path: Option<String>) -> Result<ModuleFile, String> {
        let shown = |path: &Path| self.plan.display(self.krate, path);
        if let Some(path) = path.map(|path| self.at.directory.base.join(path)) {
            return match self.reader.exists(&path) {
                true => Ok(ModuleFile { directory: Directory::beside(&path), path }),
                false => Err(format!("module `{name}` has no file; create {}", shown(&path))),
            };
        }
        let folder = self.at.directory.of_children();
        let (flat, nested) =
            (folder.join(format!("{name}.rs")), folder.join(&**name).join("mod.rs"));
        match (self.reader.exists(&flat), self.reader.exists(&nested)) {
            (true, false) => Ok(ModuleFile {
                path: flat,
                directory: Directory { base: folder, file_stem: Some(name.clone()) },
            }),
            (false, true) => Ok(ModuleFile { directory: Directory::beside(&nested), path: nested }),
            (true, true) => Err(format!(
                "module `{name}` has two files, {} and {}; remove one",
                shown(&flat),
                shown(&nested)
            )),
            (false, false) => Err(format!(
                "module `{name}` has no file; create {} or {}",
                shown(&flat),
                shown(&nested)
            )),
        }
    }

    /// `#[cfg_attr(unix, path = "…")] mod x;` as one `mod x` for each file that the judge may pick.
    fn one_module_for_each_path(
        &self,
        item: &syn::ItemMod,
        range: &Range<usize>,
        attributes: &Attributes,
    ) -> String {
        let text = &self.sources[self.at.file].text;
        let mut declaration = String::new();
        let mut copied = range.start;
        for written in item
            .attrs
            .iter()
            .filter(|written| self.attributes(std::slice::from_ref(written)).has("path"))
        {
            let skipped = written.span().byte_range();
            declaration += &text[copied..skipped.start];
            copied = skipped.end;
        }
        declaration += &text[copied..range.end];
        let (mut modules, mut earlier) = (String::new(), Vec::new());
        for path in attributes.named("path").map(Some).chain([None]) {
            let condition = path.and_then(|path| path.condition.clone());
            let all = earlier.iter().map(|other| format!("not({other})")).chain(condition.clone());
            modules += &format!("#[cfg(all({}))]\n", all.collect::<Vec<_>>().join(", "));
            modules.extend(
                path.and_then(|path| path.value()).map(|path| format!("#[path = {path:?}]\n")),
            );
            modules += &format!("{}\n", declaration.trim());
            let Some(condition) = condition else { break };
            earlier.push(condition);
        }
        modules
    }

    fn declare_module(
        &mut self,
        item: &syn::ItemMod,
        range: Range<usize>,
        attributes: &Attributes,
        directory: Directory,
    ) -> Place {
        let scope = self.index.scopes.next_id();
        let node: NodeId = self.add_node(Kind::Module(scope), Some(range), attributes);
        self.add_scope(Some(self.module()), scope, node, name_of(&item.ident));
        self.bind(name_of(&item.ident), node, Some(Namespace::Type), self.visibility(&item.vis));
        Place { scope, node, directory: Rc::new(directory), ..self.at.clone() }
    }

    fn in_module(&mut self, place: Place, attributes: &Attributes, walk: impl FnOnce(&mut Self)) {
        let outer_macros = self.textual_macros.len();
        self.in_place(place, walk);
        if !attributes.has("macro_use") {
            self.textual_macros.truncate(outer_macros);
        }
    }

    fn module_items(&mut self, items: &[syn::Item]) {
        if let Some(first) = items.first().filter(|_| self.at.origin == Origin::Written) {
            let offset = extent::of_item(first).start;
            self.index.scopes[self.at.scope].first_item =
                Some(FirstItem { file: self.at.file, offset });
        }
        items.iter().for_each(|item| self.item(item));
    }

    pub(super) fn visibility(&self, written: &syn::Visibility) -> Visibility {
        let path = match written {
            syn::Visibility::Public(_) => return Visibility::Public,
            syn::Visibility::Inherited => return Visibility::Within(self.module()),
            syn::Visibility::Restricted(restricted) => &restricted.path,
        };
        // The path can only name a module around this one, so counting its steps is enough.
        let around: Vec<_> = self.index.modules_around(self.at.scope).collect();
        let steps_out =
            path.segments.iter().fold(0_usize, |steps, segment| match &*name_of(&segment.ident) {
                "crate" => around.len() - 1,
                "self" => steps,
                "super" => steps + 1,
                _ => steps.saturating_sub(1),
            });
        around.get(steps_out).map_or(Visibility::Public, |&module| Visibility::Within(module))
    }
}
