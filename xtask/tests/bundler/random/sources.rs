//! Writes a model out as files, in as many of Rust's spellings as it can.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::model::{Crate, Import, Item, Kind, Model, ModuleId, Route, Start, TRAITS, Visibility};
use super::shapes;

type Files = BTreeMap<String, String>;

struct Writer<'a> {
    model: &'a Model,
    rng: &'a mut Rng,
    files: Files,
}

pub fn write(model: &Model, rng: &mut Rng) -> Files {
    let mut writer = Writer { model, rng, files: Files::new() };
    for krate in &model.crates {
        let mut manifest = format!(
            "[package]\nname = {:?}\nedition = {:?}\n[features]\nextra = []\n[dependencies]\n",
            krate.name, krate.edition
        );
        for &used in &krate.dependencies {
            let features = if writer.rng.u8(..3) == 0 { r#"["extra"]"# } else { "[]" };
            manifest += &format!(
                "{0} = {{ path = \"../{0}\", features = {features} }}\n",
                model.crates[used].name
            );
        }
        writer.files.insert(format!("{}/Cargo.toml", krate.name), manifest);
        let mut text = writer.module(krate.root, &format!("{}/src", krate.name));
        text += &writer.shapes(krate);
        if krate.name == "app" {
            let lines: String = (0..5)
                .map(|_| format!("    println!(\"{{}}\", {});\n", writer.value(krate.root, true)))
                .collect();
            text += &format!(
                "fn main() {{\n    let fuel = 4u8;\n{lines}    print!(\"{{}}\", probes::all());\n}}\n"
            );
        }
        writer.files.insert(
            format!("{}/src/{}.rs", krate.name, if krate.name == "app" { "main" } else { "lib" }),
            text,
        );
    }
    let members: Vec<_> = model.crates.iter().map(|krate| krate.name).collect();
    writer.files.insert(
        "Cargo.toml".into(),
        format!("[workspace]\nresolver = \"2\"\nmembers = {members:?}\n"),
    );
    writer.files
}

impl Writer<'_> {
    /// A module `probes` whose `all` shows this crate's shape, and those of the crate below it.
    fn shapes(&mut self, krate: &Crate) -> String {
        let below = krate.dependencies.last().map(|&used| self.model.crates[used].name);
        let (import, earlier) = below.map_or((String::new(), "String::new()".into()), |name| {
            let (import, path) = [
                ("", "NAME::probes"),
                ("pub use $name::{self, probes as below};", "below"),
                ("pub use $name::{probes as below, self};", "NAME::probes"),
                ("use $name::probes::*;", "NAME::probes"),
                ("pub extern crate $name as below;", "below::probes"),
                ("mod below { pub use $name::probes::all; }", "below"),
            ][self.rng.usize(..6)];
            let rules = format!("macro_rules! bring {{ ($name:ident) => {{ {import} }}; }}");
            (format!("{rules} bring!({name});"), format!("{}::all()", path.replace("NAME", name)))
        });
        let shape = shapes::any(self.rng);
        format!(
            "pub mod probes {{\n{import}\nmod shape {{\n{shape}\n}}\n\
             pub fn all() -> String {{ {earlier} + &shape::probe() + \"\\n\" }}\n}}\n"
        )
    }

    fn module(&mut self, id: ModuleId, folder: &str) -> String {
        let module = &self.model.modules[id];
        let mut parts: Vec<_> = module.items.iter().map(|item| self.item(*item, folder)).collect();
        parts.extend(module.imports.iter().map(|import| self.import(id, import)));
        self.rng.shuffle(&mut parts);
        let separator = ["\n", "\n\n", " // note\n", "\n/* note */\n", " "][self.rng.usize(..5)];
        parts.join(separator) + "\n"
    }

    fn import(&mut self, module: ModuleId, import: &Import) -> String {
        let (visibility, path) =
            (self.visibility(module, import.visibility), self.prefix(module, &import.source, true));
        let leaf = match import.names {
            None => "*".into(),
            Some([from, to]) if from == to => from.into(),
            Some([from, to]) => format!("{from} as {to}"),
        };
        match self.rng.u8(..4) {
            0 => format!("{visibility}use {path}{{{leaf}}};"),
            1 => format!("{visibility}use {{std::fmt::Write as _, {path}{leaf}}};"),
            _ => format!("{visibility}use {path}{leaf};"),
        }
    }

    fn item(&mut self, item: Item, folder: &str) -> String {
        let (name, visibility) = (item.name, self.visibility(item.module, item.visibility));
        match item.kind {
            Kind::Module(inner) => {
                let stem = format!("{folder}/{}", name.trim_start_matches("r#"));
                let text = self.module(inner, &stem);
                match self.rng.u8(..3) {
                    0 => return format!("{visibility}mod {name} {{\n{text}}}"),
                    1 => self.files.insert(format!("{stem}.rs"), text),
                    _ => self.files.insert(format!("{stem}/mod.rs"), text),
                };
                format!("{visibility}mod {name};")
            }
            Kind::Function => {
                let versions = self.maybe_configured(|writer| {
                    format!("{visibility}fn {name}(fuel: u8) -> u64 {}", writer.body(item.module))
                });
                self.maybe_through_macro(versions)
            }
            Kind::Constant => self.maybe_configured(|writer| {
                format!("{visibility}const {name}: u64 = {};", writer.rng.u8(..4))
            }),
            Kind::Struct => self.structure(item, &visibility),
            Kind::Trait(_) => {
                let (method, body) = (name.to_lowercase(), self.body(item.module));
                let overriding = if self.rng.bool() {
                    format!("fn {method}(&self, fuel: u8) -> u64 {}", self.body(item.module))
                } else {
                    String::new()
                };
                format!(
                    "{visibility}trait {name} {{ fn {method}(&self, fuel: u8) -> u64 {body} }}\nimpl<T> {name} for T {{ {overriding} }}"
                )
            }
            Kind::Macro { is_exported } => self.macro_rules(item, is_exported),
        }
    }

    fn structure(&mut self, item: Item, visibility: &str) -> String {
        let (name, module) = (item.name, item.module);
        let mut text = format!("{visibility}struct {name} {{ seed: u64 }}\n");
        let method = TRAITS[self.rng.usize(..TRAITS.len())].to_lowercase();
        let hidden = self.model.any_visibility(module, self.rng);
        let members = [
            format!("pub fn new() -> Self {{ Self {{ seed: {} }} }}", self.rng.u8(..)),
            format!("pub fn get(&self, fuel: u8) -> u64 {{ self.seed + {} }}", self.body(module)),
            // It hides the method of a trait, but only where it is visible.
            format!(
                "{}fn {method}(&self, fuel: u8) -> u64 {}",
                self.visibility(module, hidden),
                self.body(module)
            ),
        ];
        text += &self.maybe_through_macro(format!("impl {name} {{\n{}\n}}", members.join("\n")));
        text += &format!(
            "\nimpl ::std::ops::Shl<u8> for {name} {{ type Output = u64; fn shl(self, fuel: u8) -> u64 {} }}",
            self.body(module)
        );
        if self.rng.u8(..4) == 0 {
            text += &format!(
                "\ntype Dropped{name} = {name};\nimpl Drop for Dropped{name} {{ fn drop(&mut self) {{ println!(\"{{}}\", self.seed) }} }}"
            );
        }
        text
    }

    fn macro_rules(&mut self, item: Item, is_exported: bool) -> String {
        let viewer = (!is_exported).then(|| self.model.around(item.module).last()).flatten();
        let mut route = self.model.route(item.module, None, self.rng);
        let functions = self
            .model
            .usable(route.end, viewer)
            .into_iter()
            .filter(|(_, entry)| entry.item.kind == Kind::Function);
        let call =
            self.rng.choice(functions.collect::<Vec<_>>()).map_or("1".into(), |(name, _)| {
                route.steps.push(name);
                format!("$crate::{}($fuel)", route.steps.join("::"))
            });
        let rules = format!(
            "macro_rules! {} {{ ($fuel:expr, $value:expr) => {{ ({} + {call} + $value) }}; }}",
            item.name,
            self.rng.u16(..)
        );
        // Through a module of its own, `use` takes the macro and not a function of the same name.
        let carrier = format!(
            "mod of_{0} {{ pub(crate) use {1} as carried; }} pub(crate) use of_{0}::carried as {1};",
            item.name.trim_start_matches("r#"),
            item.name
        );
        if is_exported {
            format!("#[macro_export]\n{rules}")
        } else {
            format!("{rules}\n{carrier}")
        }
    }

    /// Sometimes two versions, of which a feature or the judge's compiler picks one.
    fn maybe_configured(&mut self, mut write: impl FnMut(&mut Self) -> String) -> String {
        let predicate = match self.rng.u8(..8) {
            0 => r#"feature = "extra""#,
            1 => "debug_assertions",
            _ => return write(self),
        };
        format!("#[cfg({predicate})] {}\n#[cfg(not({predicate}))]\n{}", write(self), write(self))
    }

    /// Sometimes `item` as what a macro expands to.
    fn maybe_through_macro(&mut self, item: String) -> String {
        let name = format!("make{}", self.rng.u32(..));
        match self.rng.u8(..8) {
            0 => format!("macro_rules! {name} {{ () => {{ {item} }}; }} {name}!();"),
            1 => format!(
                "macro_rules! {name} {{ ($($item:item)*) => {{ $($item)* }}; }} {name}! {{ {item} }}"
            ),
            _ => item,
        }
    }

    fn body(&mut self, module: ModuleId) -> String {
        let terms: Vec<_> = (0..self.rng.usize(1..3)).map(|_| self.value(module, true)).collect();
        let own = self.rng.u16(..);
        format!(
            "{{ if fuel == 0 {{ {own} }} else {{ let fuel = fuel - 1; let sum: u64 = {own} + {}; sum % 1_000_003 }} }}",
            terms.join(" + 3 * ")
        )
    }

    /// A `u64` expression that uses some item.
    fn value(&mut self, module: ModuleId, may_nest: bool) -> String {
        let route = self.model.route(module, Some(module), self.rng);
        let Some((name, entry)) = self.rng.choice(self.model.usable(route.end, Some(module)))
        else {
            return "2".into();
        };
        let (import, mut path) = match self.rng.u8(..6) {
            0 => (
                format!("use {}{name} as Local; ", self.prefix(module, &route, true)),
                "Local".to_owned(),
            ),
            _ => (String::new(), format!("{}{name}", self.prefix(module, &route, false))),
        };
        let value = match entry.item.kind {
            Kind::Module(_) => "3".into(),
            Kind::Function if self.rng.u8(..4) == 0 => format!("vec![{path}(fuel)][0]"),
            Kind::Function => format!("{path}(fuel)"),
            Kind::Constant if self.rng.bool() => {
                format!("match fuel as u64 {{ {path} => 5, _ => 6 }}")
            }
            Kind::Constant if !path.contains(':') => {
                format!("format!(\"{{{path}}}\").parse::<u64>().unwrap()")
            }
            Kind::Constant => path,
            Kind::Struct => match self.rng.u8(..4) {
                0 => format!("{path}::get(&<{path}>::new(), fuel)"),
                1 => format!("{path}::new() << fuel"),
                2 => format!(
                    "{path}::new().{}(fuel)",
                    self.method_in_scope(module).unwrap_or("get".into())
                ),
                _ => format!("{path}::new().get(fuel)"),
            },
            Kind::Trait(method) => match self.method_in_scope(module).filter(|_| import.is_empty())
            {
                Some(method) => format!("0u8.{method}(fuel)"),
                None => format!("{path}::{}(&0u8, fuel)", method.to_lowercase()),
            },
            Kind::Macro { .. } => {
                // By its bare name, it could be another macro that is in textual scope.
                if path == name && self.model.defines_macro(self.model.modules[module].krate, name)
                {
                    path = format!("self::{path}");
                }
                format!(
                    "{path}!(fuel, {})",
                    if may_nest { self.value(module, false) } else { "4".into() }
                )
            }
        };
        if import.is_empty() { format!("({value})") } else { format!("({{ {import}{value} }})") }
    }

    /// The method of a trait in scope, if no other trait that may be in scope has it.
    fn method_in_scope(&mut self, module: ModuleId) -> Option<String> {
        let traits =
            self.model.modules[module].names.values().flatten().map(|entry| entry.item.kind);
        let methods: Vec<_> = traits
            .filter_map(|kind| if let Kind::Trait(method) = kind { Some(method) } else { None })
            .collect();
        let method = self.rng.choice(&methods)?;
        let is_usable = self
            .model
            .usable(module, Some(module))
            .iter()
            .any(|(_, entry)| entry.item.kind == Kind::Trait(method));
        (is_usable && methods.iter().filter(|other| *other == method).count() == 1)
            .then(|| method.to_lowercase())
    }

    /// `route` as the start of a path, with its last `::`.
    fn prefix(&mut self, module: ModuleId, route: &Route, is_import: bool) -> String {
        let start = match route.start {
            Start::Here if is_import || self.rng.u8(..4) == 0 => "self::".into(),
            Start::Here => String::new(),
            Start::Parent => "super::".into(),
            Start::Root => "crate::".into(),
            Start::Dependency(used) => {
                let name = self.model.crates[used].name;
                let is_global = self.model.hides_crate(module, name) || self.rng.u8(..5) == 0;
                format!("{}{name}::", if is_global { "::" } else { "" })
            }
        };
        route.steps.iter().fold(start, |path, step| format!("{path}{step}::"))
    }

    fn visibility(&self, module: ModuleId, visibility: Visibility) -> String {
        let Visibility::Within(owner) = visibility else { return "pub ".into() };
        match self.model.around(module).position(|around| around == owner) {
            _ if self.model.modules[owner].parent.is_none() => "pub(crate) ".into(),
            Some(0) => String::new(),
            _ => "pub(super) ".into(),
        }
    }
}
