//! The signature of the Rust function that `main` gives to `grid_utils::run_solution!`.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::Visit;

use super::{Origin, Parameter, Signature, Type};
use crate::workspace::{Problem, Workspace};

const MACRO: &str = "run_solution";
/// As many as grid-utils can pass.
const MOST_PARAMETERS: usize = 12;
const TYPES: &str = "use an integer, f32, f64, bool, char, String or &str, or a Vec, a slice or \
    an array of those";

/// A source file that is no Rust.
#[derive(Debug)]
pub struct SyntaxError(String);

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for SyntaxError {}

/// What `run_solution!(path::function, "file")` says.
struct Call {
    function: String,
    file: String,
}

pub fn signature(workspace: &Workspace, problem: &Problem) -> Result<Option<Signature>> {
    let main = problem.binary.src_path.as_std_path();
    // Other problems are not parsed at all, and a missing file is Cargo's to report.
    if !std::fs::read_to_string(main).is_ok_and(|text| text.contains(MACRO)) {
        return Ok(None);
    }
    let mut finder = CallFinder(None);
    finder.visit_file(&parse(workspace, main)?);
    let Some(Call { function, file }) = finder.0 else { return Ok(None) };

    let path = main.with_file_name(file);
    let source = Source { shown: workspace.display(&path), file: parse(workspace, &path)? };
    let head = source.file.items.iter().find_map(|item| match item {
        syn::Item::Fn(found) if found.sig.ident.unraw() == function => Some(&found.sig),
        _ => None,
    });
    let head = head.with_context(|| {
        format!(
            "{} has no `fn {function}` outside its modules; write it there, or name its file in \
             {}: `{MACRO}!(…, \"FILE.rs\")`",
            source.shown,
            workspace.display(main)
        )
    })?;
    source.signature(head).map(Some)
}

fn parse(workspace: &Workspace, path: &Path) -> Result<syn::File> {
    let text =
        std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    syn::parse_file(&text).map_err(|error| {
        let line = error.span().start().line;
        SyntaxError(format!("{}:{line}: {error}", workspace.display(path))).into()
    })
}

struct CallFinder(Option<Call>);

impl Visit<'_> for CallFinder {
    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = |input: ParseStream| {
            let path: syn::Path = input.parse()?;
            input.parse::<Option<syn::Token![,]>>()?;
            let file: Option<syn::LitStr> = input.parse()?;
            Ok(Call {
                function: last_name(&path),
                file: file.map_or("lib.rs".into(), |it| it.value()),
            })
        };
        if self.0.is_none() && last_name(&call.path) == MACRO {
            self.0 = arguments.parse2(call.tokens.clone()).ok();
        }
    }
}

fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|last| last.ident.unraw().to_string()).unwrap_or_default()
}

/// The file that defines the function.
struct Source {
    shown: String,
    file: syn::File,
}

impl Source {
    fn signature(&self, head: &syn::Signature) -> Result<Signature> {
        let function = head.ident.unraw().to_string();
        let place = format!("{}:{}", self.shown, head.ident.span().start().line);
        if head.inputs.len() > MOST_PARAMETERS {
            bail!("{place}: `{function}` has more than {MOST_PARAMETERS} arguments");
        }
        let mut parameters = Vec::new();
        for (number, input) in (1..).zip(&head.inputs) {
            let syn::FnArg::Typed(input) = input else {
                bail!("{place}: `{function}` takes `self`")
            };
            let name = match &*input.pat {
                syn::Pat::Ident(pattern) => pattern.ident.unraw().to_string(),
                _ => format!("_{number}"),
            };
            let ty = self.known_type(&input.ty, &format!("the argument `{name}`"))?;
            parameters.push(Parameter { name, ty });
        }
        let syn::ReturnType::Type(_, result) = &head.output else {
            bail!("{place}: `{function}` returns nothing; {TYPES}");
        };
        let result = self.known_type(result, &format!("the result of `{function}`"))?;
        Ok(Signature { function, parameters, result, origin: Origin::Function })
    }

    fn known_type(&self, ty: &syn::Type, owner: &str) -> Result<Type> {
        self.type_of(ty, &[]).ok_or_else(|| {
            let (line, written) =
                (ty.span().start().line, ty.span().source_text().unwrap_or_default());
            anyhow!(
                "{}:{line}: {owner} has the type `{written}`, which a judge cannot pass; {TYPES}",
                self.shown
            )
        })
    }

    /// `aliases` are those that led here, so that a cycle of them ends.
    fn type_of(&self, ty: &syn::Type, aliases: &[&syn::Ident]) -> Option<Type> {
        let list = |item, length| Some(Type::list(self.type_of(item, aliases)?, length));
        let last = match ty {
            syn::Type::Reference(reference) => return self.type_of(&reference.elem, aliases),
            syn::Type::Paren(inner) => return self.type_of(&inner.elem, aliases),
            syn::Type::Slice(slice) => return list(&slice.elem, None),
            syn::Type::Array(array) => return list(&array.elem, literal_length(&array.len)),
            syn::Type::Path(path) => path.path.segments.last()?,
            _ => return None,
        };
        let alias = self.file.items.iter().find_map(|item| match item {
            syn::Item::Type(alias) if alias.ident == last.ident => Some(alias),
            _ => None,
        });
        if let Some(alias) = alias.filter(|alias| !aliases.contains(&&alias.ident)) {
            return self.type_of(&alias.ty, &[aliases, &[&alias.ident]].concat());
        }
        match &last.arguments {
            syn::PathArguments::AngleBracketed(generics) if last.ident == "Vec" => {
                let syn::GenericArgument::Type(item) = generics.args.first()? else { return None };
                list(item, None)
            }
            _ => Type::named(&last.ident.to_string()),
        }
    }
}

fn literal_length(length: &syn::Expr) -> Option<usize> {
    match length {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) => {
            number.base10_parse().ok()
        }
        _ => None,
    }
}
