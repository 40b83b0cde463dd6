//! Visibility, and the modules that a scope sees into through `use path::*`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Resolver;
use crate::bundler::index::{Namespace, Scope, Visibility};
use crate::bundler::syntax::Name;
use crate::bundler::table::{NodeId, ScopeId};

/// Who is looking. A name passes a chain of globs only if each module on the way can see it, which
/// is to say that the innermost module around them all can.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Viewer {
    Module(ScopeId),
    OtherCrate,
}

pub struct GlobStep<'a> {
    /// `None` where a glob leads out of the sources, as `use std::io::*` does.
    pub target: Option<ScopeId>,
    pub viewer: Viewer,
    /// The globs that lead here.
    pub route: &'a [NodeId],
    /// The judge's `cfg` decides whether they do.
    pub is_conditional: bool,
}

/// Which of a scope's globs are worth following.
#[derive(Default)]
pub(super) struct GlobShortcuts {
    by_name: FxHashMap<Name, Vec<NodeId>>,
    /// Those that lead to more globs, or out of the sources.
    always: Vec<NodeId>,
}

struct Walk<'a> {
    skipped: Option<NodeId>,
    name: Option<&'a Name>,
    route: Vec<NodeId>,
    seen: FxHashSet<Arrival>,
    visit: &'a mut dyn FnMut(GlobStep) -> bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Arrival {
    scope: ScopeId,
    viewer: Viewer,
    /// The last conditional glob on the way: each such way may turn out to be the only one.
    through: Option<NodeId>,
}

impl Resolver<'_> {
    pub fn can_see(&self, viewer: Viewer, visibility: Visibility) -> bool {
        match (visibility, viewer) {
            (Visibility::Public, _) => true,
            (Visibility::Within(_), Viewer::OtherCrate) => false,
            (Visibility::Within(owner), Viewer::Module(from)) => {
                self.index.modules_around(from).any(|m| m == owner)
            }
        }
    }

    /// Visits `start`, and then the scopes behind the globs of each scope for which `visit` says
    /// true. Given a `name`, it may leave out scopes that cannot have it.
    pub fn walk_globs(
        &self,
        start: ScopeId,
        viewer: Viewer,
        skipped: Option<NodeId>,
        name: Option<&Name>,
        visit: &mut dyn FnMut(GlobStep) -> bool,
    ) {
        let mut walk = Walk { skipped, name, route: Vec::new(), seen: FxHashSet::default(), visit };
        self.walk_from(Arrival { scope: start, viewer, through: None }, &mut walk);
    }

    /// Whether `viewer` might get `name` from the globs of `scope`.
    pub(super) fn globs_may_give(&self, scope: ScopeId, viewer: Viewer, name: &Name) -> bool {
        let mut is_given = false;
        self.walk_globs(scope, viewer, None, Some(name), &mut |step| {
            let has_name = step
                .target
                .is_none_or(|other| self.index.scopes[other].bindings.contains_key(name));
            is_given |= step.target != Some(scope) && has_name;
            !is_given
        });
        is_given
    }

    fn walk_from(&self, arrival: Arrival, walk: &mut Walk) {
        let Arrival { scope, viewer, through } = arrival;
        let step = GlobStep {
            target: Some(scope),
            viewer,
            route: &walk.route,
            is_conditional: through.is_some(),
        };
        if !(walk.visit)(step)
            || self.index.scopes[scope].globs.is_empty()
            || !walk.seen.insert(arrival)
        {
            return;
        }
        let inner_viewer = self.widen(viewer, scope);
        for glob in self.globs_for(scope, walk.name) {
            let Some(import) = self.index.as_import(glob) else { continue };
            if Some(glob) == walk.skipped
                || walk.route.contains(&glob)
                || !self.can_see(viewer, import.visibility)
            {
                continue;
            }
            let through =
                Some(glob).filter(|&glob| self.index.nodes[glob].is_conditional).or(through);
            walk.route.push(glob);
            for source in self.import_meanings(glob, Namespace::Type) {
                match self.index.scope_of(&source) {
                    Some(scope) => {
                        self.walk_from(Arrival { scope, viewer: inner_viewer, through }, walk)
                    }
                    None => {
                        (walk.visit)(GlobStep {
                            target: None,
                            viewer,
                            route: &walk.route,
                            is_conditional: true,
                        });
                    }
                }
            }
            walk.route.pop();
        }
    }

    /// The globs of `scope` that may lead to `name`. A root with `pub use` for each of a thousand
    /// modules would otherwise be searched whole for every name in the crate.
    fn globs_for(&self, scope: ScopeId, name: Option<&Name>) -> Vec<NodeId> {
        const FEW: usize = 8;
        let (globs, table) = (&self.index.scopes[scope].globs, &self.imports.glob_shortcuts);
        let Some(name) = name.filter(|_| globs.len() > FEW) else { return globs.clone() };
        if !table.borrow().contains_key(&scope) {
            // Working them out resolves the globs, which may come back here.
            let follow_all = GlobShortcuts { always: globs.clone(), ..GlobShortcuts::default() };
            table.borrow_mut().insert(scope, follow_all);
            let shortcuts = self.shortcuts(scope);
            table.borrow_mut().insert(scope, shortcuts);
        }
        let shortcuts = &table.borrow()[&scope];
        let by_name = shortcuts.by_name.get(name).into_iter().flatten();
        by_name.chain(&shortcuts.always).copied().collect()
    }

    fn shortcuts(&self, importer: ScopeId) -> GlobShortcuts {
        let viewer = Viewer::Module(self.index.scopes[importer].module);
        let leads_on = |scope: &Scope| {
            let mut globs = scope.globs.iter().filter_map(|&glob| self.index.as_import(glob));
            scope.has_unseen_items || globs.any(|glob| self.can_see(viewer, glob.visibility))
        };
        let mut shortcuts = GlobShortcuts::default();
        for &glob in &self.index.scopes[importer].globs {
            let target = match &self.import_meanings(glob, Namespace::Type)[..] {
                [only] => self.index.scope_of(only).map(|scope| &self.index.scopes[scope]),
                _ => None,
            };
            match target.filter(|scope| !leads_on(scope)) {
                Some(scope) => scope
                    .bindings
                    .keys()
                    .for_each(|name| shortcuts.by_name.entry(name.clone()).or_default().push(glob)),
                None => shortcuts.always.push(glob),
            }
        }
        shortcuts
    }

    fn widen(&self, viewer: Viewer, importer: ScopeId) -> Viewer {
        let mut around = self.index.modules_around(importer);
        around
            .find(|&module| self.can_see(viewer, Visibility::Within(module)))
            .map_or(Viewer::OtherCrate, Viewer::Module)
    }
}
