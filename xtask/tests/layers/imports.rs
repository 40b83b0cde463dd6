//! Finds which modules of a crate use which others, from the crate's source files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

/// A module's path below the crate's root, or a path as the code writes it.
pub type Segments = Vec<String>;

/// The module `from` names something in the module `to`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Dependency {
    pub from: Segments,
    pub to: Segments,
}

#[derive(Default)]
pub struct Crate {
    modules: BTreeMap<Segments, Module>,
}

#[derive(Default)]
struct Module {
    /// Every path that the module writes, in an import or anywhere else.
    paths: BTreeSet<Segments>,
    /// The paths that it imports, by the name that each gets. Globs have the name `*`.
    imports: BTreeMap<String, Vec<Segments>>,
}

impl Crate {
    /// Reads the crate whose root is `folder/lib.rs`, without its test modules.
    pub fn read(folder: &Path, read_file: &dyn Fn(&Path) -> Option<String>) -> Self {
        let mut krate = Self::default();
        let root = read_file(&folder.join("lib.rs")).expect("the crate has a lib.rs");
        let folder = folder.to_owned();
        let mut reader = Reader { krate: &mut krate, read_file, module: Vec::new(), folder };
        reader.visit_file(&syn::parse_file(&root).unwrap());
        krate
    }

    /// A path through a re-export depends both on that module and on the item's own.
    pub fn dependencies(&self) -> BTreeSet<Dependency> {
        let mut found = BTreeSet::new();
        for (from, module) in &self.modules {
            for path in &module.paths {
                let mut used = BTreeSet::new();
                self.follow(from, path, &mut used, &mut BTreeSet::new());
                found.extend(used.into_iter().map(|to| Dependency { from: from.clone(), to }));
            }
        }
        found
    }

    /// Adds to `used` each module that `path` leads to when it is looked up in `module`.
    fn follow(
        &self,
        module: &[String],
        path: &[String],
        used: &mut BTreeSet<Segments>,
        followed_imports: &mut BTreeSet<(Segments, Segments)>,
    ) {
        let Some((name, rest)) = path.split_first() else { return };
        let next = match name.as_str() {
            "crate" => Vec::new(),
            "self" => module.to_vec(),
            "super" => module[..module.len() - 1].to_vec(),
            _ => [module, &path[..1]].concat(),
        };
        if self.modules.contains_key(&next) {
            self.follow(&next, rest, used, followed_imports);
            used.insert(next);
            return;
        }
        let imports = &self.modules[module].imports;
        let (imported, rest) =
            imports.get(name).map_or((imports.get("*"), path), |named| (Some(named), rest));
        for import in imported.into_iter().flatten() {
            if followed_imports.insert((module.to_vec(), import.clone())) {
                self.follow(module, &[import, rest].concat(), used, followed_imports);
            }
        }
    }
}

struct Reader<'a> {
    krate: &'a mut Crate,
    read_file: &'a dyn Fn(&Path) -> Option<String>,
    module: Segments,
    /// Where the files of the current module's children are.
    folder: PathBuf,
}

impl Reader<'_> {
    fn current(&mut self) -> &mut Module {
        self.krate.modules.entry(self.module.clone()).or_default()
    }

    fn add_imports(&mut self, tree: &syn::UseTree, prefix: &[String]) {
        let extended = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (name, path) = match tree {
            syn::UseTree::Path(it) => return self.add_imports(&it.tree, &extended(&it.ident)),
            syn::UseTree::Group(it) => {
                return it.items.iter().for_each(|item| self.add_imports(item, prefix));
            }
            syn::UseTree::Name(it) if it.ident == "self" => {
                (prefix[prefix.len() - 1].clone(), prefix.to_vec())
            }
            syn::UseTree::Name(it) => (it.ident.to_string(), extended(&it.ident)),
            syn::UseTree::Rename(it) => (it.rename.to_string(), extended(&it.ident)),
            syn::UseTree::Glob(_) => ("*".into(), prefix.to_vec()),
        };
        self.current().paths.insert(path.clone());
        self.current().imports.entry(name).or_default().push(path);
    }

    /// Adds the paths among tokens that syn does not parse, such as a macro's arguments.
    fn add_paths(&mut self, tokens: TokenStream, prefix: &[String]) {
        let (mut path, mut colons) = (Vec::new(), 0);
        for token in tokens {
            match &token {
                TokenTree::Ident(name) => {
                    if colons != 2 {
                        path = prefix.to_vec();
                    }
                    path.push(name.to_string());
                    self.current().paths.insert(path.clone());
                }
                TokenTree::Group(group) => {
                    self.add_paths(group.stream(), if colons == 2 { &path } else { &[] });
                }
                _ => {}
            }
            colons = if token.to_string() == ":" { colons + 1 } else { 0 };
        }
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let is_test = |attribute: &syn::Attribute| {
            attribute.path().is_ident("cfg")
                && attribute.parse_args::<syn::Ident>().is_ok_and(|option| option == "test")
        };
        if item.attrs.iter().any(is_test) {
            return;
        }
        self.current();
        self.module.push(item.ident.to_string());
        self.folder.push(item.ident.to_string());
        self.current();
        if let Some((_, items)) = &item.content {
            items.iter().for_each(|item| self.visit_item(item));
        } else {
            let files = [self.folder.with_extension("rs"), self.folder.join("mod.rs")];
            let text = files.iter().find_map(|file| (self.read_file)(file));
            let text = text.unwrap_or_else(|| panic!("{} is missing", files[0].display()));
            self.visit_file(&syn::parse_file(&text).unwrap());
        }
        self.module.pop();
        self.folder.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_imports(&item.tree, &[]);
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        // An exported macro is named at the crate's root, as if it were re-exported there.
        let is_exported = item.attrs.iter().any(|it| it.path().is_ident("macro_export"));
        if let Some(name) = item.ident.as_ref().filter(|_| is_exported) {
            let root = self.krate.modules.entry(Vec::new()).or_default();
            root.imports.insert(name.to_string(), vec![self.module.clone()]);
        }
        visit::visit_item_macro(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|segment| segment.ident.to_string());
        self.current().paths.insert(segments.collect());
        visit::visit_path(self, path);
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        self.add_paths(tokens.clone(), &[]);
    }
}
