//! Reads from LLVM's text what each function does, and in which order.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::rustc::ir::{self, name_at_start, symbols};

/// A hash of a symbol or of a constant, which is the same in both builds.
pub type Key = u64;

#[derive(Serialize, Deserialize)]
pub struct Function {
    pub key: Key,
    pub kind: FunctionKind,
    pub callees: Vec<Key>,
    pub calls_pointer: bool,
    /// Empty unless the function is written in one of the bundle's crates.
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum FunctionKind {
    /// It drops a value and all of its parts.
    Glue,
    /// A `Drop::drop`.
    Destructor(Effect),
    /// It can tell whether a destructor with this effect has run.
    Probe(Effect),
    Other,
}

/// How a program could notice when a destructor runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Effect {
    FreesMemory,
    /// It lowers the count of an `Rc` or an `Arc`.
    Unshares,
    /// It ends a `RefCell`'s borrow, or opens a lock.
    Unlocks,
    Unknown,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Block {
    pub steps: Vec<Step>,
    pub next: Vec<usize>,
    pub panics: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub action: Action,
    pub place: Option<Place>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Action {
    /// It calls a function, or touches a static.
    Use(Key),
    CallPointer,
    /// `variable` is `None` for a temporary.
    Drop {
        glue: Key,
        variable: Option<Key>,
    },
    Constant(Key),
    Return,
}

#[derive(Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

struct Module<'a> {
    ir: &'a ir::Module<'a>,
    /// The path in Rust of each function, by its symbol.
    names: FxHashMap<&'a str, String>,
}

/// The functions that `code` defines or declares. `is_ours` knows the files of the bundle's crates.
pub fn read(code: &str, is_ours: &dyn Fn(&str) -> bool) -> Vec<Function> {
    let ir = &ir::Module::parse(code);
    let symbols = ir.functions.iter().map(|function| function.symbol);
    let names = symbols.map(|it| (it, format!("{:#}", rustc_demangle::demangle(it)))).collect();
    let module = Module { ir, names };
    ir.functions.iter().map(|function| module.function(function, is_ours)).collect()
}

impl Module<'_> {
    fn function(&self, function: &ir::Function, is_ours: &dyn Fn(&str) -> bool) -> Function {
        let ir::Function { symbol, header, body, .. } = function;
        let calls: Vec<_> = body.iter().filter_map(|line| callee(line)).collect();
        let is_ours = self.ir.location_of(header).is_some_and(|place| is_ours(place.file));
        Function {
            key: key_of(symbol),
            kind: kind_of(&self.names[symbol]),
            callees: calls.iter().flatten().map(key_of).collect(),
            calls_pointer: calls.contains(&None),
            blocks: if is_ours { self.blocks(body) } else { Vec::new() },
        }
    }

    fn blocks(&self, body: &[&str]) -> Vec<Block> {
        let labels: FxHashMap<_, _> = body.iter().filter_map(|line| label(line)).zip(0..).collect();
        let mut blocks = Vec::new();
        for line in body.iter().filter(|line| !line.starts_with(';')) {
            if label(line).is_some() {
                blocks.push(Block::default());
            } else if let Some(block) = blocks.last_mut() {
                let targets = line
                    .split("label %")
                    .skip(1)
                    .filter_map(|rest| labels.get(name_at_start(rest)));
                block.next.extend(targets);
                let name = callee(line).flatten().and_then(|symbol| self.names.get(symbol));
                block.panics |= name.is_some_and(|name| is_panic(name));
                let steps = self
                    .actions(line)
                    .into_iter()
                    .map(|action| Step { action, place: self.place(line) });
                block.steps.extend(steps);
            }
        }
        blocks
    }

    fn actions(&self, line: &str) -> Vec<Action> {
        let mut actions = Vec::new();
        for symbol in symbols(line).filter(|symbol| !symbol.starts_with("llvm.")) {
            match self.names.get(symbol).map(|name| kind_of(name)) {
                Some(FunctionKind::Glue | FunctionKind::Destructor(_)) => {
                    actions.push(Action::Drop {
                        glue: key_of(symbol),
                        variable: dropped_variable(line).map(key_of),
                    });
                }
                None if !symbol.starts_with("_R") => {
                    self.add_constants(symbol, &mut FxHashSet::default(), &mut actions)
                }
                _ => actions.push(Action::Use(key_of(symbol))),
            }
        }
        actions.extend((callee(line) == Some(None)).then_some(Action::CallPointer));
        actions.extend(line.starts_with("  ret ").then_some(Action::Return));
        actions
    }

    /// Adds the bytes that the global `name` holds or points to. A panic's location is left out,
    /// since an edit moves it.
    fn add_constants<'a>(
        &'a self,
        name: &'a str,
        seen: &mut FxHashSet<&'a str>,
        actions: &mut Vec<Action>,
    ) {
        let Some(line) = self.ir.globals.get(name).filter(|_| seen.insert(name)) else { return };
        let (_, value) = line.split_once(" = ").unwrap_or_default();
        if value.contains("ptr @") {
            for pointee in value.split("ptr @").skip(1) {
                self.add_constants(name_at_start(pointee), seen, actions);
            }
        } else if let Some(bytes) = value.split('"').nth(1)
            && !bytes.trim_end_matches("\\00").ends_with(".rs")
        {
            actions.push(Action::Constant(key_of(bytes)));
        }
    }

    fn place(&self, line: &str) -> Option<Place> {
        let ir::Location { file, line, column } = self.ir.location_of(line)?;
        Some(Place { file: file.to_owned(), line, column })
    }
}

fn kind_of(name: &str) -> FunctionKind {
    let starts_with_any =
        |text: &str, list: &[&str]| list.iter().any(|start| text.starts_with(start));
    let is_shared = |owner| starts_with_any(owner, &["<alloc::rc::", "<alloc::sync::"]);
    let is_lock = |owner| {
        starts_with_any(
            owner,
            &[
                "<core::cell::",
                "<std::sync::poison::",
                "<std::sync::mutex::",
                "<std::sync::rwlock::",
                "<std::sync::reentrant_lock::",
            ],
        )
    };
    let method = name.rsplit("::").next().unwrap_or_default();
    if starts_with_any(name, &["core::ptr::drop_in_place", "core::ptr::drop_glue"]) {
        FunctionKind::Glue
    } else if name.ends_with(" as core::ops::drop::Drop>::drop") {
        FunctionKind::Destructor(match name {
            _ if is_shared(name) => Effect::Unshares,
            _ if is_lock(name) => Effect::Unlocks,
            _ if starts_with_any(
                name,
                &["<alloc::", "<core::", "<hashbrown::", "<std::io::error::"],
            ) =>
            {
                Effect::FreesMemory
            }
            _ => Effect::Unknown,
        })
    } else if is_lock(name) && method.starts_with("try_") {
        FunctionKind::Probe(Effect::Unlocks)
    } else if is_shared(name)
        && !name.contains(" as ")
        && !matches!(method, "new" | "ptr_eq" | "downgrade")
    {
        FunctionKind::Probe(Effect::Unshares)
    } else {
        FunctionKind::Other
    }
}

fn is_panic(name: &str) -> bool {
    ["core::panicking::", "std::panicking::begin_panic", "std::rt::panic", "std::panic::panic_any"]
        .iter()
        .any(|start| name.starts_with(start))
}

/// For a call, the symbol that it calls, or `None` inside if it goes through a pointer.
fn callee(line: &str) -> Option<Option<&str>> {
    let (_, rest) = line.split_once(" call ").filter(|_| line.starts_with(' '))?;
    let start = rest.find(['@', '%'])?;
    Some(rest[start..].strip_prefix('@').map(name_at_start))
}

/// The name of the variable whose address is the first argument. LLVM numbers namesakes, and rustc
/// calls a temporary `_` and a number.
fn dropped_variable(line: &str) -> Option<&str> {
    let name =
        name_at_start(line.split_once('%')?.1).trim_end_matches(|sign: char| sign.is_ascii_digit());
    Some(name).filter(|name| !matches!(*name, "" | "_"))
}

fn label(line: &str) -> Option<&str> {
    (!line.starts_with([' ', ';']) && line.contains(':')).then(|| name_at_start(line))
}

fn key_of(text: impl Hash) -> Key {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
