//! Visibility, and the modules that a scope sees into through `use path::*`.

use rustc_hash::FxHashSet;

use super::Meaning;
use crate::bundler::index::{Index, Kind, Namespace, Visibility};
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

impl Index {
    pub fn can_see(&self, viewer: Viewer, visibility: Visibility) -> bool {
        match (visibility, viewer) {
            (Visibility::Public, _) => true,
            (Visibility::Within(_), Viewer::OtherCrate) => false,
            (Visibility::Within(owner), Viewer::Module(from)) => {
                self.modules_around(from).any(|m| m == owner)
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

    fn walk_from(&self, arrival: Arrival, walk: &mut Walk) {
        let Arrival { scope, viewer, through } = arrival;
        let step = GlobStep {
            target: Some(scope),
            viewer,
            route: &walk.route,
            is_conditional: through.is_some(),
        };
        if !(walk.visit)(step) || self.scopes[scope].globs.is_empty() || !walk.seen.insert(arrival)
        {
            return;
        }
        let inner_viewer = self.widen(viewer, scope);
        for glob in self.globs_for(scope, walk.name) {
            let Some(import) = self.as_import(glob) else { continue };
            if Some(glob) == walk.skipped
                || walk.route.contains(&glob)
                || !self.can_see(viewer, import.visibility)
            {
                continue;
            }
            let through = Some(glob).filter(|&glob| self.nodes[glob].is_conditional).or(through);
            walk.route.push(glob);
            for source in self.import_meanings(glob, Namespace::Type) {
                match self.scope_of(&source) {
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

    fn globs_for(&self, scope: ScopeId, _name: Option<&Name>) -> Vec<NodeId> {
        self.scopes[scope].globs.clone()
    }

    /// The names inside a module or an enum.
    pub fn scope_of(&self, meaning: &Meaning) -> Option<ScopeId> {
        match self.nodes[meaning.item()?].kind {
            Kind::Module(scope) => Some(scope),
            Kind::Type { variants } => variants,
            _ => None,
        }
    }

    fn widen(&self, viewer: Viewer, importer: ScopeId) -> Viewer {
        let mut around = self.modules_around(importer);
        around
            .find(|&module| self.can_see(viewer, Visibility::Within(module)))
            .map_or(Viewer::OtherCrate, Viewer::Module)
    }
}
