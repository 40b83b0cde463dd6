//! Reads a signature from the Rust code that `main` calls through one of grid-utils' macros.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use proc_macro2::{TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::visit::Visit;

use super::{Origin, Parameter, Signature, Type};
use crate::workspace::Workspace;

pub const MACRO: &str = "run_solution";
pub const LEETCODE_MACRO: &str = "leetcode_main";
/// As many as grid-utils can pass.
const MOST_PARAMETERS: usize = 12;
const TYPES: &str = "use an integer, f32, f64, bool, char, String or &str, or a Vec, a slice or \
    an array of those";
const LEETCODE_TYPES: &str =
    "of LeetCode's own types, only `ListNode` and `TreeNode` can be run here";

/// A source file that is no Rust.
#[derive(Debug)]
pub struct SyntaxError(String);

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for SyntaxError {}

/// The macro with which the binary's root starts the solution.
pub enum Entry {
    /// `run_solution!(path::function, "file")`.
    Function { function: String, file: String },
    /// `leetcode_main! { … }`, with the place of its braces in the text.
    LeetCode { braces: Range<usize> },
}

/// The program's root file at `path` and its entry, if it calls one of the `macros`.
pub fn entry(
    workspace: &Workspace,
    path: &Path,
    macros: &[&str],
) -> Result<Option<(Source, Entry)>> {
    // Other problems are not parsed at all, and a missing file is Cargo's to report.
    let names_a_macro = |text: &String| macros.iter().any(|name| text.contains(name));
    if !std::fs::read_to_string(path).is_ok_and(|text| names_a_macro(&text)) {
        return Ok(None);
    }
    let (main, mut finder) = (Source::read(workspace, path)?, EntryFinder(None));
    finder.visit_file(&main.file);
    Ok(finder.0.map(|entry| (main, entry)))
}

/// The signature of `function`, which `run_solution!` in the file `main` says to be in `file`.
pub fn of_function(
    workspace: &Workspace,
    main: &Path,
    function: &str,
    file: &str,
) -> Result<Signature> {
    let source = Source::read(workspace, &main.with_file_name(file))?;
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
    source.signature(head)
}

struct EntryFinder(Option<Entry>);

impl Visit<'_> for EntryFinder {
    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = |input: ParseStream| {
            let path: syn::Path = input.parse()?;
            input.parse::<Option<syn::Token![,]>>()?;
            let file: Option<syn::LitStr> = input.parse()?;
            Ok(Entry::Function {
                function: last_name(&path),
                file: file.map_or("lib.rs".into(), |it| it.value()),
            })
        };
        self.0 = self.0.take().or_else(|| match last_name(&call.path).as_str() {
            MACRO => arguments.parse2(call.tokens.clone()).ok(),
            LEETCODE_MACRO => {
                Some(Entry::LeetCode { braces: call.delimiter.span().join().byte_range() })
            }
            _ => None,
        });
    }
}

fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|last| last.ident.unraw().to_string()).unwrap_or_default()
}

/// A parsed file of the solver's.
pub struct Source {
    /// Its path, as messages show it.
    pub shown: String,
    pub text: String,
    pub file: syn::File,
    /// Where each doc comment starts that no item follows. Only LeetCode's text may have any.
    pub closing_doc_comments: Vec<usize>,
    is_leetcode: bool,
}

impl Source {
    fn read(workspace: &Workspace, path: &Path) -> Result<Self> {
        let (shown, text) = (workspace.display(path), read_text(path)?);
        let file = syn::parse_file(&without_bom(&text)).map_err(|it| syntax_error(&shown, it))?;
        Ok(Self { shown, text, file, closing_doc_comments: Vec::new(), is_leetcode: false })
    }

    pub fn read_leetcode(workspace: &Workspace, path: &Path) -> Result<Self> {
        Self::of_leetcode(workspace.display(path), read_text(path)?)
    }

    pub fn of_leetcode(shown: String, text: String) -> Result<Self> {
        let tokens = without_bom(&text).parse::<TokenStream>();
        let mut tokens = Vec::from_iter(tokens.map_err(|it| syntax_error(&shown, it.into()))?);
        let mut closing_doc_comments = Vec::new();
        // A doc comment has become `#[doc = "…"]`, and each of those tokens spans all of it.
        while let [.., TokenTree::Punct(hash), TokenTree::Group(_)] = &tokens[..]
            && let start = hash.span().byte_range().start
            && ["/**", "///"].iter().any(|mark| text[start..].starts_with(mark))
        {
            closing_doc_comments.insert(0, start);
            tokens.truncate(tokens.len() - 2);
        }
        let file =
            syn::parse2(tokens.into_iter().collect()).map_err(|it| syntax_error(&shown, it))?;
        Ok(Self { shown, text, file, closing_doc_comments, is_leetcode: true })
    }

    /// `file:line` of a function.
    pub fn place(&self, head: &syn::Signature) -> String {
        format!("{}:{}", self.shown, head.ident.span().start().line)
    }

    fn signature(&self, head: &syn::Signature) -> Result<Signature> {
        let (function, place) = (head.ident.unraw().to_string(), self.place(head));
        ensure!(head.receiver().is_none(), "{place}: `{function}` takes `self`");
        let parameters = self.parameters(head)?;
        let Some(result) = self.result(head)? else {
            bail!("{place}: `{function}` returns nothing; {TYPES}");
        };
        Ok(Signature { function, parameters, result, origin: Origin::Function, leetcode: None })
    }

    /// A function's parameters, without `self`.
    pub fn parameters(&self, head: &syn::Signature) -> Result<Vec<Parameter>> {
        if head.inputs.len() > MOST_PARAMETERS {
            let (place, function) = (self.place(head), head.ident.unraw());
            bail!("{place}: `{function}` has more than {MOST_PARAMETERS} arguments");
        }
        let mut parameters = Vec::new();
        for (number, input) in (1..).zip(&head.inputs) {
            let syn::FnArg::Typed(input) = input else { continue };
            let name = match &*input.pat {
                syn::Pat::Ident(pattern) => pattern.ident.unraw().to_string(),
                _ => format!("_{number}"),
            };
            let ty = self.known_type(&input.ty, &format!("the argument `{name}`"))?;
            parameters.push(Parameter { name, ty });
        }
        Ok(parameters)
    }

    /// The type that a function returns, unless that is `()`.
    pub fn result(&self, head: &syn::Signature) -> Result<Option<Type>> {
        match &head.output {
            syn::ReturnType::Type(_, ty) if !matches!(&**ty, syn::Type::Tuple(it) if it.elems.is_empty()) => {
                self.known_type(ty, &format!("the result of `{}`", head.ident.unraw())).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn known_type(&self, ty: &syn::Type, owner: &str) -> Result<Type> {
        self.type_of(ty, &[]).ok_or_else(|| {
            let (line, written) =
                (ty.span().start().line, ty.span().source_text().unwrap_or_default());
            let reason = match self.is_leetcode {
                true => format!("which xtask cannot pass; {LEETCODE_TYPES}"),
                false => format!("which a judge cannot pass; {TYPES}"),
            };
            anyhow!("{}:{line}: {owner} has the type `{written}`, {reason}", self.shown)
        })
    }

    /// `aliases` are those that led here, so that a cycle of them ends.
    fn type_of(&self, ty: &syn::Type, aliases: &[&syn::Ident]) -> Option<Type> {
        let list = |item, length| Some(Type::list(self.type_of(item, aliases)?, length));
        match ty {
            syn::Type::Reference(reference) => self.type_of(&reference.elem, aliases),
            syn::Type::Paren(inner) => self.type_of(&inner.elem, aliases),
            syn::Type::Slice(slice) => list(&slice.elem, None),
            syn::Type::Array(array) => list(&array.elem, literal_length(&array.len)),
            _ => {
                let (name, argument) = name_and_argument(ty)?;
                if let Some(alias) = self.alias(name).filter(|_| !aliases.contains(&name)) {
                    return self.type_of(alias, &[aliases, &[name]].concat());
                }
                match argument {
                    Some(item) if name == "Vec" => list(item, None),
                    Some(link) if name == "Option" && self.is_leetcode => self.linked_type(link),
                    _ => Type::named(&name.to_string()),
                }
            }
        }
    }

    /// The type that `Option<link>` is, where `link` points to one of LeetCode's nodes.
    fn linked_type(&self, link: &syn::Type) -> Option<Type> {
        /// More wrappers and aliases than this mean a cycle of aliases.
        const MOST_STEPS: usize = 8;
        let (mut names, mut next) = (Vec::new(), Some(link));
        for _ in 0..MOST_STEPS {
            let Some((name, argument)) = next.and_then(name_and_argument) else { break };
            next = self.alias(name).or_else(|| {
                names.push(name.to_string());
                argument
            });
        }
        match names.join(" ").as_str() {
            "Box ListNode" => Some(Type::LinkedList),
            "Rc RefCell TreeNode" => Some(Type::Tree),
            _ => None,
        }
    }

    /// What `type name = …;` stands for.
    fn alias(&self, name: &syn::Ident) -> Option<&syn::Type> {
        self.file.items.iter().find_map(|item| match item {
            syn::Item::Type(alias) if alias.ident == *name => Some(&*alias.ty),
            _ => None,
        })
    }
}

fn read_text(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Blanks take the place of a byte-order mark, so that every token keeps its offset.
fn without_bom(text: &str) -> String {
    text.strip_prefix('\u{feff}').map_or_else(|| text.into(), |rest| format!("   {rest}"))
}

fn syntax_error(shown: &str, error: syn::Error) -> SyntaxError {
    SyntaxError(format!("{shown}:{}: {error}", error.span().start().line))
}

/// `Vec` and `T` for `std::vec::Vec<T>`.
fn name_and_argument(ty: &syn::Type) -> Option<(&syn::Ident, Option<&syn::Type>)> {
    let syn::Type::Path(path) = ty else { return None };
    let last = path.path.segments.last()?;
    let syn::PathArguments::AngleBracketed(generics) = &last.arguments else {
        return Some((&last.ident, None));
    };
    match generics.args.first()? {
        syn::GenericArgument::Type(argument) => Some((&last.ident, Some(argument))),
        _ => None,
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
