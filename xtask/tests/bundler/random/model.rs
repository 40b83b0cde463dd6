//! The shape of a random workspace, and roughly which names each module has.
//!
//! Things of one kind all have one signature, so a program compiles whichever of them a name
//! resolves to, and prints something else for each.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

/// Crates, modules, functions and macros share these, to clash with each other and with the names
/// that the bundler likes to invent.
const LOWER: [&str; 6] = ["alpha", "beta", "gamma", "alpha_macro", "beta_crate", "r#type"];
const EDITIONS: [&str; 5] = ["2018", "2021", "2021", "2024", "2024"];
const TYPES: [&str; 4] = ["Cell", "Range", "Node", "Item"];
pub const TRAITS: [&str; 3] = ["Mix", "Step", "Show"];
const CONSTANTS: [&str; 3] = ["ONE", "TWO", "MAX"];

pub type ModuleId = usize;
pub type Name = &'static str;

#[derive(Default)]
pub struct Model {
    /// The last is `app`, and each may depend on earlier ones.
    pub crates: Vec<Crate>,
    pub modules: Vec<Module>,
}

pub struct Crate {
    pub name: Name,
    pub edition: &'static str,
    pub root: ModuleId,
    pub dependencies: Vec<usize>,
}

#[derive(Default)]
pub struct Module {
    pub krate: usize,
    pub parent: Option<ModuleId>,
    pub items: Vec<Item>,
    pub imports: Vec<Import>,
    /// A name with several entries is ambiguous, and is not used.
    pub names: BTreeMap<Key, BTreeSet<Entry>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub name: Name,
    namespace: Namespace,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Namespace {
    Type,
    Value,
    Macro,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Module(ModuleId),
    Function,
    Constant,
    Struct,
    /// With the name that its method is named after.
    Trait(Name),
    Macro {
        is_exported: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Public,
    Within(ModuleId),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    pub name: Name,
    pub kind: Kind,
    pub visibility: Visibility,
    pub module: ModuleId,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub item: Item,
    pub visibility: Visibility,
}

pub struct Import {
    pub source: Route,
    /// The name there and the name here; `None` for a glob.
    pub names: Option<[Name; 2]>,
    pub visibility: Visibility,
}

/// A way to a module: a start, and the modules after it.
#[derive(Clone)]
pub struct Route {
    pub start: Start,
    pub steps: Vec<Name>,
    pub end: ModuleId,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Here,
    Parent,
    Root,
    Dependency(usize),
}

impl Item {
    fn key(&self, name: Name) -> Key {
        let namespace = match self.kind {
            Kind::Function | Kind::Constant => Namespace::Value,
            Kind::Macro { .. } => Namespace::Macro,
            _ => Namespace::Type,
        };
        Key { name, namespace }
    }
}

impl Model {
    pub fn generate(rng: &mut Rng) -> Self {
        let mut model = Self::default();
        let mut names = rng.choose_multiple(LOWER[..5].iter().copied(), 3);
        names.truncate(rng.usize(1..=3));
        let edition = pick(&EDITIONS, rng);
        for name in names.into_iter().chain(["app"]) {
            let krate = model.crates.len();
            let dependencies =
                (0..krate).filter(|&earlier| earlier + 1 == krate || rng.bool()).collect();
            let edition = if rng.u8(..8) == 0 { pick(&EDITIONS, rng) } else { edition };
            model.crates.push(Crate { name, edition, root: model.modules.len(), dependencies });
            let root = model.add_module(None, 0, rng);
            for _ in 0..4 * (model.modules.len() - root) {
                model.add_import(rng.usize(root..model.modules.len()), rng);
            }
        }
        model
    }

    pub fn edition(&self) -> &'static str {
        self.crates.last().unwrap().edition
    }

    fn add_module(&mut self, parent: Option<ModuleId>, depth: u8, rng: &mut Rng) -> ModuleId {
        let (id, krate) = (self.modules.len(), self.crates.len() - 1);
        self.modules.push(Module { krate, parent, ..Module::default() });
        for _ in 0..rng.usize(3..9) {
            let (name, kind) = match rng.u8(..10) {
                0 | 1 if depth < 2 => (pick(&LOWER, rng), Kind::Module(self.modules.len())),
                2 => (pick(&CONSTANTS, rng), Kind::Constant),
                3 | 4 => (pick(&TYPES, rng), Kind::Struct),
                5 => [pick(&TRAITS, rng)].map(|name| (name, Kind::Trait(name)))[0],
                6 => (pick(&LOWER, rng), Kind::Macro { is_exported: rng.bool() }),
                _ => (pick(&LOWER, rng), Kind::Function),
            };
            let root = self.crates[krate].root;
            let (home, visibility) = match kind {
                Kind::Macro { is_exported: true } => (root, Visibility::Public),
                Kind::Macro { .. } => (id, Visibility::Within(root)),
                _ => (id, self.any_visibility(id, rng)),
            };
            let item = Item { name, kind, visibility, module: id };
            // Two macros of one name in a crate would soon be ambiguous.
            let is_namesake = |other: &Item| other.key(other.name) == item.key(name);
            let crate_items = self.modules[root..].iter().flat_map(|module| &module.items);
            if self.modules[home].names.contains_key(&item.key(name))
                || matches!(kind, Kind::Macro { .. }) && crate_items.clone().any(is_namesake)
            {
                continue;
            }
            self.modules[home].names.insert(item.key(name), [Entry { item, visibility }].into());
            self.modules[id].items.push(item);
            if let Kind::Module(_) = kind {
                self.add_module(Some(id), depth + 1, rng);
            }
        }
        id
    }

    pub fn any_visibility(&self, module: ModuleId, rng: &mut Rng) -> Visibility {
        let around: Vec<_> = self.around(module).collect();
        if rng.u8(..10) < 7 {
            Visibility::Public
        } else {
            Visibility::Within(around[rng.usize(..around.len())])
        }
    }

    /// Adds an import if the model can tell that it is valid and changes no earlier import.
    fn add_import(&mut self, module: ModuleId, rng: &mut Rng) {
        let source = self.route(module, Some(module), rng);
        let is_frozen = self
            .modules
            .iter()
            .flat_map(|other| &other.imports)
            .any(|import| import.source.end == module);
        let offered = self.usable(source.end, Some(module));
        if source.end == module || is_frozen || offered.is_empty() {
            return;
        }
        let mut visibility = self.any_visibility(module, rng);
        let (name, entry) = offered[rng.usize(..offered.len())];
        let names = (rng.u8(..3) > 0)
            .then(|| [name, if rng.bool() { name } else { like(entry.item, rng) }]);
        let all = self.modules[source.end]
            .names
            .iter()
            .filter(|(key, _)| names.is_none_or(|[from, _]| key.name == from));
        let brought: Vec<_> = (all
            .flat_map(|(key, entries)| entries.iter().map(move |entry| (*key, *entry))))
        .filter(|(_, entry)| self.can_see(Some(module), entry.visibility))
        .map(|(key, entry)| (Key { name: names.map_or(key.name, |[_, to]| to), ..key }, entry))
        .collect();
        let own = &self.modules[module];
        let is_declared = |key: &Key| {
            own.names.get(key).is_some_and(|entries| {
                entries.iter().any(|entry| {
                    entry.item.module == module || matches!(entry.item.kind, Kind::Macro { .. })
                })
            }) || own
                .imports
                .iter()
                .any(|import| import.names.is_some_and(|[_, to]| to == key.name))
        };
        let is_own_macro = |key: &Key| {
            key.namespace == Namespace::Macro && self.defines_macro(own.krate, key.name)
        };
        if names.is_some() {
            if brought.iter().any(|(key, _)| own.names.contains_key(key) || is_own_macro(key)) {
                return;
            }
            visibility = brought.iter().fold(visibility, |narrowest, (_, entry)| {
                self.narrower(narrowest, entry.visibility)
            });
        }
        let added: Vec<_> = (brought.into_iter().filter(|(key, _)| !is_declared(key)))
            .map(|(key, entry)| {
                (key, Entry { visibility: self.narrower(visibility, entry.visibility), ..entry })
            })
            .collect();
        for (key, entry) in added {
            self.modules[module].names.entry(key).or_default().insert(entry);
        }
        self.modules[module].imports.push(Import { source, names, visibility });
    }

    pub fn defines_macro(&self, krate: usize, name: Name) -> bool {
        let mut items = self
            .modules
            .iter()
            .filter(|module| module.krate == krate)
            .flat_map(|module| &module.items);
        items.any(|item| item.name == name && matches!(item.kind, Kind::Macro { .. }))
    }

    /// A random way from `from` to some module. Without a `viewer` it uses only what is public.
    pub fn route(&self, from: ModuleId, viewer: Option<ModuleId>, rng: &mut Rng) -> Route {
        let module = &self.modules[from];
        let krate = &self.crates[module.krate];
        let (start, end) = match (rng.u8(..6), module.parent) {
            _ if viewer.is_none() => (Start::Root, krate.root),
            (0 | 1, _) => (Start::Here, from),
            (2, Some(parent)) => (Start::Parent, parent),
            (3.., _) if !krate.dependencies.is_empty() && rng.u8(..4) > 0 => {
                let used = krate.dependencies[rng.usize(..krate.dependencies.len())];
                (Start::Dependency(used), self.crates[used].root)
            }
            _ => (Start::Root, krate.root),
        };
        let mut route = Route { start, steps: Vec::new(), end };
        while rng.bool() {
            let inner =
                self.usable(route.end, viewer).into_iter().filter_map(|(name, entry)| match entry
                    .item
                    .kind
                {
                    Kind::Module(inner) => Some((name, inner)),
                    _ => None,
                });
            let Some((name, inner)) = rng.choice(inner.collect::<Vec<_>>()) else { break };
            route.steps.push(name);
            route.end = inner;
        }
        route
    }

    /// The unambiguous names of `module` that `viewer` may use.
    pub fn usable(&self, module: ModuleId, viewer: Option<ModuleId>) -> Vec<(Name, Entry)> {
        let single = self.modules[module].names.iter().filter(|(_, entries)| entries.len() == 1);
        let entries = single.filter_map(|(key, entries)| Some((key.name, *entries.first()?)));
        entries.filter(|(_, entry)| self.can_see(viewer, entry.visibility)).collect()
    }

    /// Whether a module or type of `module` hides the crate of this name.
    pub fn hides_crate(&self, module: ModuleId, name: Name) -> bool {
        self.modules[module].names.contains_key(&Key { name, namespace: Namespace::Type })
    }

    pub fn around(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&inner| self.modules[inner].parent)
    }

    fn can_see(&self, viewer: Option<ModuleId>, visibility: Visibility) -> bool {
        match visibility {
            Visibility::Public => true,
            Visibility::Within(owner) => {
                viewer.is_some_and(|viewer| self.around(viewer).any(|module| module == owner))
            }
        }
    }

    fn narrower(&self, a: Visibility, b: Visibility) -> Visibility {
        match a {
            Visibility::Within(module) if self.can_see(Some(module), b) => a,
            _ => b,
        }
    }
}

fn pick(names: &[Name], rng: &mut Rng) -> Name {
    names[rng.usize(..names.len())]
}

/// Another name that an item of this kind could have.
fn like(item: Item, rng: &mut Rng) -> Name {
    match item.kind {
        Kind::Constant => pick(&CONSTANTS, rng),
        Kind::Struct => pick(&TYPES, rng),
        Kind::Trait(_) => pick(&TRAITS, rng),
        _ => pick(&LOWER, rng),
    }
}
