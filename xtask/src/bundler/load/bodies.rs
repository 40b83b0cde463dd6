//! Inside an item: what its types and expressions mention.

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Stmt};

use super::Loader;
use super::names::path_of;
use crate::bundler::index::{Mention, Mentioned, Namespace, Statement};
use crate::bundler::source::Action;
use crate::bundler::syntax::{Name, name_of};

/// Visits a member of a comma-separated list, or removes it if its `cfg` is off.
macro_rules! list_members {
    ($($method:ident: $type:ty,)*) => {$(
        fn $method(&mut self, member: &'ast $type) {
            if !self.remove_if_off(&member.attrs, member, Action::RemoveFromList) {
                visit::$method(self, member);
            }
        }
    )*};
}

impl<'ast> Visit<'ast> for Loader<'_> {
    list_members! {
        visit_field: syn::Field,
        visit_variant: syn::Variant,
        visit_field_value: syn::FieldValue,
        visit_field_pat: syn::FieldPat,
    }

    fn visit_attribute(&mut self, _: &'ast syn::Attribute) {}

    fn visit_visibility(&mut self, _: &'ast syn::Visibility) {}

    fn visit_item(&mut self, item: &'ast syn::Item) {
        self.item(item);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.macro_call(call, None);
    }

    fn visit_generics(&mut self, generics: &'ast syn::Generics) {
        self.around.declare_generics(generics);
        visit::visit_generics(self, generics);
    }

    fn visit_fn_arg(&mut self, argument: &'ast syn::FnArg) {
        if !matches!(argument, syn::FnArg::Typed(typed) if self.remove_if_off(&typed.attrs, typed, Action::RemoveFromList))
        {
            visit::visit_fn_arg(self, argument);
        }
    }

    fn visit_block(&mut self, block: &'ast syn::Block) {
        let (outer_scope, outer_macros) = (self.at.scope, self.textual_macros.len());
        if block.stmts.iter().any(|statement| matches!(statement, Stmt::Item(_))) {
            self.at.scope = self.add_inner_scope();
        }
        let last_plain = block.stmts.iter().rposition(|statement| as_call(statement).is_none());
        self.in_body(|loader| {
            for (at, statement) in block.stmts.iter().enumerate() {
                loader.statement(
                    statement,
                    last_plain.filter(|&last| last < at).map(|last| &block.stmts[last]),
                );
            }
        });
        self.textual_macros.truncate(outer_macros);
        self.at.scope = outer_scope;
    }

    fn visit_expr(&mut self, expression: &'ast Expr) {
        let written = attributes_of(expression);
        if !written.is_empty() && self.attributes(written).is_off {
            return;
        }
        match expression {
            Expr::Path(named) => self.path(named.qself.as_ref(), &named.path, Namespace::Value),
            Expr::MethodCall(call) => {
                self.visit_expr(&call.receiver);
                call.turbofish
                    .iter()
                    .for_each(|types| self.visit_angle_bracketed_generic_arguments(types));
                let arity = self.list(&call.args);
                self.mention(Mentioned::Method(name_of(&call.method), arity));
            }
            Expr::Call(call) => {
                self.visit_expr(&call.func);
                self.list(&call.args);
            }
            Expr::Array(array) => drop(self.list(&array.elems)),
            Expr::Struct(value) => {
                self.path(value.qself.as_ref(), &value.path, Namespace::Type);
                value.fields.iter().for_each(|field| self.visit_field_value(field));
                value.rest.iter().for_each(|rest| self.visit_expr(rest));
            }
            // A pattern binds its names after the value is worked out, and only for the body.
            Expr::Let(binding) => {
                self.visit_expr(&binding.expr);
                self.visit_pat(&binding.pat);
            }
            Expr::If(choice) => {
                self.in_body(|loader| {
                    loader.visit_expr(&choice.cond);
                    loader.visit_block(&choice.then_branch);
                });
                choice.else_branch.iter().for_each(|(_, other)| self.visit_expr(other));
            }
            Expr::ForLoop(repeat) => {
                self.visit_expr(&repeat.expr);
                self.in_body(|loader| {
                    loader.visit_pat(&repeat.pat);
                    loader.visit_block(&repeat.body);
                });
            }
            Expr::While(_) | Expr::Closure(_) => {
                self.in_body(|loader| visit::visit_expr(loader, expression))
            }
            Expr::Verbatim(tokens) => self.mention_tokens(tokens.clone()),
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_arm(&mut self, arm: &'ast syn::Arm) {
        if !self.remove_if_off(&arm.attrs, arm, Action::Remove) {
            self.in_body(|loader| visit::visit_arm(loader, arm));
        }
    }

    fn visit_pat(&mut self, pattern: &'ast syn::Pat) {
        let (qself, path, namespace) = match pattern {
            syn::Pat::Ident(binding) => {
                let name = name_of(&binding.ident);
                self.mention(Mentioned::Pattern(name.clone()));
                self.around.variables.push(name, self.at.scope);
                return visit::visit_pat(self, pattern);
            }
            syn::Pat::Path(named) => (&named.qself, &named.path, Namespace::Value),
            syn::Pat::TupleStruct(named) => (&named.qself, &named.path, Namespace::Value),
            syn::Pat::Struct(named) => (&named.qself, &named.path, Namespace::Type),
            _ => return visit::visit_pat(self, pattern),
        };
        self.path(qself.as_ref(), path, namespace);
        visit::visit_pat(self, pattern);
    }

    fn visit_type_path(&mut self, named: &'ast syn::TypePath) {
        self.path(named.qself.as_ref(), &named.path, Namespace::Type);
    }

    fn visit_trait_bound(&mut self, bound: &'ast syn::TraitBound) {
        self.path(None, &bound.path, Namespace::Type);
    }

    fn visit_generic_argument(&mut self, argument: &'ast syn::GenericArgument) {
        // In `Buffer<SIZE>` a constant looks like a type.
        if let syn::GenericArgument::Type(syn::Type::Path(named)) = argument
            && named.qself.is_none()
        {
            self.mention(Mentioned::Path(path_of(&named.path), Namespace::Value));
        }
        visit::visit_generic_argument(self, argument);
    }

    // `path` has been through both already.
    fn visit_path(&mut self, _: &'ast syn::Path) {}

    fn visit_qself(&mut self, _: &'ast syn::QSelf) {}
}

impl Loader<'_> {
    /// Walks something whose variables and generic parameters end with it.
    pub(super) fn in_body(&mut self, walk: impl FnOnce(&mut Self)) {
        let (variables, generics) = (self.around.variables.len(), self.around.generics.len());
        walk(self);
        self.around.variables.truncate(variables);
        self.around.generics.truncate(generics);
    }

    pub(super) fn path(
        &mut self,
        qself: Option<&syn::QSelf>,
        written: &syn::Path,
        namespace: Namespace,
    ) {
        written.segments.iter().for_each(|segment| self.visit_path_arguments(&segment.arguments));
        let mut path = path_of(written);
        if let Some(qself) = qself {
            self.visit_type(&qself.ty);
            let first =
                if qself.position == 0 { Mentioned::AnyMember } else { Mentioned::TraitMember };
            self.members(&path.segments.split_off(qself.position), first);
            return self.mention(Mentioned::Path(path, Namespace::Type));
        }
        let is_type_position = namespace == Namespace::Type || path.segments.len() > 1;
        match &*path.segments[0] {
            _ if path.is_global => {}
            "Self" => return self.members_of_self(&path.segments[1..]),
            _ if is_type_position && self.around.generics.contains(&path.segments[0]) => {
                return self.members(&path.segments[1..], Mentioned::TraitMember);
            }
            name if !is_type_position && self.around.is_variable(name, self.at.scope) => return,
            _ => {}
        }
        self.mention(Mentioned::Path(path, namespace));
    }

    /// The segments after a type. Past the first, as in `T::Item::new`, the type may be any.
    fn members(&mut self, segments: &[Name], first: fn(Name) -> Mentioned) {
        for (at, member) in segments.iter().cloned().enumerate() {
            self.mention(if at == 0 { first(member) } else { Mentioned::AnyMember(member) });
        }
    }

    fn members_of_self(&mut self, segments: &[Name]) {
        let (Some(mut owner), Some(member)) = (self.around.self_type.clone(), segments.first())
        else {
            return self.members(segments, Mentioned::AnyMember);
        };
        owner.path.segments.push(member.clone());
        let what = Mentioned::Path(owner.path, Namespace::Value);
        self.index.nodes[self.at.node].mentions.push(Mention { scope: owner.scope, what });
        self.members(segments, Mentioned::TraitMember);
    }

    /// `last_plain` is the statement before, when only macro calls follow it.
    fn statement(&mut self, statement: &Stmt, last_plain: Option<&Stmt>) {
        let written = match statement {
            Stmt::Item(item) => return self.item(item),
            Stmt::Local(local) => &local.attrs,
            Stmt::Macro(call) => &call.attrs,
            Stmt::Expr(expression, _) => attributes_of(expression),
        };
        if self.remove_if_off(written, statement, Action::Remove) {
            return;
        }
        match (statement, as_call(statement)) {
            (Stmt::Local(local), _) => {
                local.init.iter().for_each(|value| self.visit_local_init(value));
                match self.attributes(written).condition {
                    // The variable may not be there to hide anything.
                    Some(_) => self.in_body(|loader| loader.visit_pat(&local.pat)),
                    None => self.visit_pat(&local.pat),
                }
            }
            (_, Some(call)) => {
                let needs_semicolon_at = last_plain
                    .filter(|last| holds_temporaries(last))
                    .map(|last| last.span().byte_range().end);
                let range = statement.span().byte_range();
                self.macro_call(
                    call,
                    Some(Statement { file: self.at.file, range, needs_semicolon_at }),
                );
            }
            _ => visit::visit_stmt(self, statement),
        }
    }

    /// Visits the expressions that are on, and counts them.
    fn list(&mut self, members: &Punctuated<Expr, syn::Token![,]>) -> usize {
        let mut count = 0;
        for member in members {
            if !self.remove_if_off(attributes_of(member), member, Action::RemoveFromList) {
                self.visit_expr(member);
                count += 1;
            }
        }
        count
    }

    fn remove_if_off(
        &mut self,
        written: &[syn::Attribute],
        code: &dyn ToTokens,
        removal: Action,
    ) -> bool {
        let is_off = !written.is_empty() && self.attributes(written).is_off;
        if is_off {
            self.edit(code.span().byte_range(), removal);
        }
        is_off
    }
}

/// The macro call that is all of `statement`; the last one of a block needs no `;`.
fn as_call(statement: &Stmt) -> Option<&syn::Macro> {
    match statement {
        Stmt::Macro(call) => Some(&call.mac),
        Stmt::Expr(Expr::Macro(call), _) => Some(&call.mac),
        _ => None,
    }
}

fn holds_temporaries(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(Expr::If(choice), None) => matches!(*choice.cond, Expr::Let(_)),
        Stmt::Expr(Expr::Match(_), None) => true,
        _ => false,
    }
}

fn attributes_of(expression: &Expr) -> &[syn::Attribute] {
    macro_rules! of_variants {
        ($($variant:ident)*) => {
            match expression {
                // syn gives the attributes of `#[…] a = b;` to `a`.
                Expr::Assign(outer) if outer.attrs.is_empty() => attributes_of(&outer.left),
                Expr::Binary(outer) if outer.attrs.is_empty() && !matches!(*outer.left, Expr::Binary(_)) => attributes_of(&outer.left),
                $(Expr::$variant(expression) => &expression.attrs,)*
                _ => &[],
            }
        };
    }
    of_variants!(Array Assign Async Await Binary Block Break Call Cast Closure Const Continue Field ForLoop If Index Lit Loop
        Macro Match MethodCall Paren Path Range Reference Repeat Return Struct Try Tuple Unary Unsafe While)
}
