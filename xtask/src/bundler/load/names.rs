//! The names that hide items inside a body: variables, generic parameters and `Self`.

use rustc_hash::FxHashMap;

use crate::bundler::index::Path;
use crate::bundler::syntax::{Name, name_of};
use crate::bundler::table::ScopeId;

/// Names that come into scope in order and leave it in reverse order.
pub struct Stack<T> {
    order: Vec<Name>,
    values: FxHashMap<Name, Vec<T>>,
}

impl<T> Default for Stack<T> {
    fn default() -> Self {
        Self { order: Vec::new(), values: FxHashMap::default() }
    }
}

impl<T> Stack<T> {
    pub fn push(&mut self, name: Name, value: T) {
        self.values.entry(name.clone()).or_default().push(value);
        self.order.push(name);
    }

    /// Every value of `name` that is in scope, oldest first.
    pub fn get(&self, name: &str) -> &[T] {
        self.values.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.order.iter()
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn truncate(&mut self, length: usize) {
        for name in self.order.drain(length..) {
            self.values.get_mut(&name).and_then(Vec::pop);
        }
    }
}

#[derive(Default)]
pub struct Surroundings {
    /// Each with the scope that it was bound in: an inner block's items hide it.
    pub variables: Stack<ScopeId>,
    pub generics: Vec<Name>,
    pub self_type: Option<SelfType>,
}

#[derive(Clone)]
pub struct SelfType {
    pub path: Path,
    pub scope: ScopeId,
}

impl Surroundings {
    pub fn declare_generics(&mut self, generics: &syn::Generics) {
        self.generics.extend(generics.type_params().map(|parameter| name_of(&parameter.ident)));
    }

    pub fn is_variable(&self, name: &str, scope: ScopeId) -> bool {
        self.variables.get(name).last() == Some(&scope)
    }
}

pub fn path_of(path: &syn::Path) -> Path {
    Path {
        is_global: path.leading_colon.is_some(),
        segments: path.segments.iter().map(|segment| name_of(&segment.ident)).collect(),
    }
}
