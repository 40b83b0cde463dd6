//! Finds in `solution.rs` what LeetCode calls: a function of `Solution`, or a class.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use quote::ToTokens;
use syn::ext::IdentExt;

use super::{Class, Method, Usage, is_same_name};
use crate::function::source::Source;
use crate::function::{Origin, Parameter, Signature, Type};

/// It stands beside the binary's root.
pub const SOLUTION_FILE: &str = "solution.rs";

const SOLUTION: &str = "Solution";
/// The pairs of methods that LeetCode tests by whether the second undoes the first.
const CODECS: [[&str; 2]; 2] = [["serialize", "deserialize"], ["encode", "decode"]];

/// `url` is the statement's, which may tell the judge's function from other attempts beside it.
pub fn signature(source: &Source, url: Option<&str>) -> Result<Signature> {
    for item in &source.file.items {
        if let syn::Item::Fn(main) = item
            && main.sig.ident == "main"
        {
            bail!("{}: LeetCode supplies `main`, so remove this one", source.place(&main.sig));
        }
    }
    let functions = functions_of(source, SOLUTION);
    if !functions.is_empty() && !is_class(&functions) {
        return of_function(source, &judges_function(source, functions, url)?.sig);
    }
    if let Some(class) = judges_class(source)? {
        return of_class(source, &class);
    }
    let is_written = |item: &syn::Item| matches!(item, syn::Item::Fn(_));
    ensure!(
        !source.file.items.iter().any(is_written),
        "{} has neither a function in `impl Solution` nor a type with `new` and methods; start \
         from the text of LeetCode's editor",
        source.shown
    );
    Ok(new_signature(SOLUTION, Vec::new(), Type::Any, Usage::Unwritten))
}

/// The names of the judge's node types that go into the solution or come out of it.
pub fn node_types(signature: &Signature) -> BTreeSet<&'static str> {
    let methods =
        signature.class().into_iter().flat_map(|it| it.methods.iter().chain([&it.constructor]));
    let mut types = vec![&signature.result];
    types.extend(signature.parameters.iter().map(|parameter| &parameter.ty));
    for Method { parameters, result, .. } in methods {
        types.extend(parameters.iter().map(|parameter| &parameter.ty).chain(result));
    }
    let name = |ty: &Type| match ty.scalar() {
        Type::LinkedList => Some("ListNode"),
        Type::Tree | Type::Subtree => Some("TreeNode"),
        _ => None,
    };
    types.into_iter().filter_map(name).collect()
}

fn new_signature(name: &str, parameters: Vec<Parameter>, result: Type, usage: Usage) -> Signature {
    let (function, leetcode) = (name.into(), Some(usage));
    Signature { function, parameters, result, origin: Origin::Function, leetcode }
}

/// The `impl` blocks that are of no trait, each with the name of its type.
fn inherent_impls(source: &Source) -> impl Iterator<Item = (String, &syn::ItemImpl)> {
    source.file.items.iter().filter_map(|item| match item {
        syn::Item::Impl(block) if block.trait_.is_none() && !is_for_tests(&block.attrs) => {
            Some((block.self_ty.to_token_stream().to_string(), block))
        }
        _ => None,
    })
}

fn functions_of<'a>(source: &'a Source, type_name: &str) -> Vec<&'a syn::ImplItemFn> {
    let blocks = inherent_impls(source).filter(|(name, _)| name == type_name);
    let functions = blocks.flat_map(|(_, block)| &block.items).filter_map(|item| match item {
        syn::ImplItem::Fn(function) if !is_for_tests(&function.attrs) => Some(function),
        _ => None,
    });
    functions.collect()
}

/// Whether an item is under a `cfg` that the judge's build lacks.
fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let text = attribute.meta.to_token_stream().to_string().replace(' ', "");
        ["cfg(test)", "cfg(not(ONLINE_JUDGE))"].contains(&text.as_str())
    })
}

fn name_of(function: &syn::ImplItemFn) -> String {
    function.sig.ident.unraw().to_string()
}

fn is_class(functions: &[&syn::ImplItemFn]) -> bool {
    functions.iter().any(|function| function.sig.ident == "new")
        && functions.iter().any(|function| function.sig.receiver().is_some())
}

/// Keeps the `candidates` that pass `test`, unless none does.
fn prefer<T>(candidates: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if candidates.iter().any(&test) {
        candidates.retain(test);
    }
}

/// Whether `code` has the word `name` right after the text `before`.
fn mentions(code: impl ToTokens, before: &str, name: &str) -> bool {
    let text = code.to_token_stream().to_string();
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(name).any(|(at, _)| {
        let (start, rest) = (&text[..at], &text[at + name.len()..]);
        start.ends_with(before) && !start.ends_with(is_in_word) && !rest.starts_with(is_in_word)
    })
}

/// Tells the judge's function from helpers, and from other attempts such as `two_sum_slowly`.
fn judges_function<'a>(
    source: &Source,
    all: Vec<&'a syn::ImplItemFn>,
    url: Option<&str>,
) -> Result<&'a syn::ImplItemFn> {
    let mut candidates = all.clone();
    prefer(&mut candidates, |function| !matches!(function.vis, syn::Visibility::Inherited));
    let url_parts = Vec::from_iter(url.unwrap_or_default().split(['/', '?', '#']));
    prefer(&mut candidates, |function| {
        url_parts.iter().any(|part| is_same_name(&part.replace('-', ""), &name_of(function)))
    });
    let free_functions = source.file.items.iter().filter(|it| matches!(it, syn::Item::Fn(_)));
    prefer(&mut candidates, |function| {
        let name = name_of(function);
        let mut others = all.iter().filter(|other| name_of(other) != name);
        !others.any(|other| mentions(&other.block, ":: ", &name))
            && !free_functions.clone().any(|other| mentions(other, "Solution :: ", &name))
    });
    let names = Vec::from_iter(candidates.iter().map(|function| name_of(function)));
    prefer(&mut candidates, |function| names.iter().all(|it| it.starts_with(&name_of(function))));
    match candidates[..] {
        [function] => Ok(function),
        _ => bail!(
            "{}: LeetCode could be calling any of `{}`; keep `pub` on its function alone",
            source.shown,
            names.join("`, `")
        ),
    }
}

fn of_function(source: &Source, head: &syn::Signature) -> Result<Signature> {
    let (name, place) = (head.ident.unraw().to_string(), source.place(head));
    ensure!(
        head.receiver().is_none(),
        "{place}: `{name}` takes `self`, as in the problems where LeetCode hides data behind a \
         function of its own; those cannot be run here"
    );
    let mut parameters = source.parameters(head)?;
    let mut lent = Vec::new();
    for (index, Parameter { name, .. }) in parameters.iter().enumerate() {
        match reference_at(head, index) {
            Some(reference) if reference.mutability.is_some() => lent.push(index),
            Some(_) => bail!("{place}: LeetCode does not lend `{name}`; take it without `&`"),
            None => {}
        }
    }
    // A tree that follows another may be one of its nodes, and so may the result.
    let mut trees = parameters.iter_mut().filter(|parameter| parameter.ty == Type::Tree);
    trees.by_ref().skip(1).for_each(|parameter| parameter.ty = Type::Subtree);
    let changed = lent.first().map(|&index| parameters[index].ty.clone());
    let (result, usage) = match (source.result(head)?, changed) {
        (None, Some(changed)) => (changed, Usage::InPlace { lent }),
        (Some(Type::Int { name: "i32", .. }), Some(list @ Type::List { .. })) => {
            (list, Usage::Prefix { lent })
        }
        (Some(_), Some(_)) => bail!(
            "{place}: `{name}` has both a `&mut` argument and a result that is no count of its \
             items, so it is unclear what LeetCode judges"
        ),
        (Some(Type::Tree), None) => (Type::Subtree, Usage::Returns),
        (Some(result), None) => (result, Usage::Returns),
        (None, None) => bail!("{place}: `{name}` has neither a result nor a `&mut` argument"),
    };
    Ok(new_signature(&name, parameters, result, usage))
}

/// The type of the argument at `index`, if that is a reference.
fn reference_at(head: &syn::Signature, index: usize) -> Option<&syn::TypeReference> {
    match head.inputs.iter().nth(index)? {
        syn::FnArg::Typed(input) => match &*input.ty {
            syn::Type::Reference(reference) => Some(reference),
            _ => None,
        },
        syn::FnArg::Receiver(_) => None,
    }
}

/// Tells the class that the judge makes from the types that help it, such as a trie's node.
fn judges_class(source: &Source) -> Result<Option<String>> {
    let names = BTreeSet::from_iter(inherent_impls(source).map(|(name, _)| name));
    let mut candidates =
        Vec::from_iter(names.iter().filter(|it| is_class(&functions_of(source, it))));
    // The editor's text ends in a comment that shows how the class is used.
    prefer(&mut candidates, |name| source.text.contains(&format!("Your {name} object")));
    let is_used_by_another = |name: &str| {
        let in_fields = source.file.items.iter().any(|item| {
            matches!(item, syn::Item::Struct(it) if it.ident != name && mentions(&it.fields, "", name))
        });
        in_fields
            || inherent_impls(source).any(|(it, block)| it != name && mentions(block, "", name))
    };
    prefer(&mut candidates, |name| !is_used_by_another(name));
    match candidates[..] {
        [] => Ok(None),
        [name] => Ok(Some(name.clone())),
        _ => bail!(
            "{}: LeetCode could be making any of `{}`; keep the editor's comment `Your … object \
             will be instantiated`",
            source.shown,
            Vec::from_iter(candidates.into_iter().cloned()).join("`, `")
        ),
    }
}

fn of_class(source: &Source, name: &str) -> Result<Signature> {
    let functions = functions_of(source, name);
    let new =
        functions.iter().find(|function| function.sig.ident == "new").expect("a class has it");
    let constructor =
        Method { name: name.into(), parameters: source.parameters(&new.sig)?, result: None };
    let methods =
        Vec::from_iter(functions.iter().filter_map(|it| callable_method(source, &it.sig)));

    let method = |name: &str| methods.iter().find(|method| method.name == name);
    let codec = CODECS.iter().find_map(|[encode, decode]| method(encode).zip(method(decode)));
    if let Some((encode, decode)) = codec.filter(|_| name == "Codec")
        && let Some(result) = &decode.result
    {
        let usage = Usage::RoundTrip { encode: encode.name.clone(), decode: decode.name.clone() };
        return Ok(new_signature(name, encode.parameters.clone(), result.clone(), usage));
    }
    let list = |item| Type::list(item, None);
    let lists = [("calls", list(Type::String)), ("arguments", list(list(Type::Any)))];
    let parameters = lists.map(|(name, ty)| Parameter { name: name.into(), ty });
    let usage = Usage::Design(Class { constructor, methods });
    Ok(new_signature(name, parameters.into(), list(Type::Any), usage))
}

/// The method, unless it takes or returns what no judge does and so must be a helper.
fn callable_method(source: &Source, head: &syn::Signature) -> Option<Method> {
    let receiver = head.receiver()?.to_token_stream().to_string();
    let text = head.to_token_stream().to_string();
    let is_plain = receiver.starts_with('&')
        && text.matches('&').count() == 1
        && text.starts_with("fn ")
        && head.generics.params.is_empty();
    let (parameters, result) = (source.parameters(head).ok()?, source.result(head).ok()?);
    is_plain.then(|| Method { name: head.ident.unraw().to_string(), parameters, result })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::function::leetcode::macro_arguments;

    /// The arguments of `leetcode_main!` for a solution, on one line, or else the error.
    fn call_for(text: &str) -> String {
        let source = Source::of_leetcode("solution.rs".into(), text.into()).unwrap();
        match signature(&source, Some("https://leetcode.com/problems/two-sum/description/")) {
            Ok(it) => Vec::from_iter(macro_arguments(&it).split_whitespace()).join(" "),
            Err(error) => error.to_string(),
        }
    }

    #[rstest]
    #[case(
        "pub fn f(mut a: i32, r#type: char) -> i32 {}",
        "(a, r#type) => Solution::f(a, r#type),"
    )]
    #[case("fn dfs(a: &mut u8) {} pub fn f() -> i32 {}", "() => Solution::f(),")]
    #[case(
        "pub fn dfs(a: u8) { Self::dfs(a) } pub fn f() -> i32 { Self::dfs(1) }",
        "Solution::f()"
    )]
    #[case("pub fn f_slowly() -> i32 {} pub fn f() -> i32 {}", "Solution::f()")]
    #[case("pub fn brute() -> i32 {} pub fn two_sum() -> i32 {}", "Solution::two_sum()")]
    #[case("#[cfg(test)] pub fn g() -> i32 {} pub fn f() -> i32 {}", "Solution::f()")]
    #[case("pub fn f(a: Vec<Option<Box<ListNode>>>) -> i32 {}", "nodes: [ListNode],")]
    #[case("pub fn f(a: &mut [i32], b: &mut Vec<i32>) {}", "{ Solution::f(&mut a, &mut b); a }")]
    #[case("pub fn f(a: &mut Vec<char>) -> i32 {}", "driver::first_items(Solution::f(&mut a), a)")]
    #[case("pub fn f() -> i32 {} pub fn g() -> i32 {}", "could be calling any of `f`, `g`")]
    #[case("pub fn f(&self, n: i32) -> i32 {}", "solution.rs:1: `f` takes `self`")]
    #[case("pub fn f(a: &[i32]) -> i32 {}", "LeetCode does not lend `a`")]
    #[case("pub fn f(a: i32) {}", "neither a result nor a `&mut` argument")]
    #[case("pub fn f(a: Vec<NestedInteger>) -> i32 {}", "has the type `Vec<NestedInteger>`")]
    fn finds_the_function(#[case] functions: &str, #[case] expected: &str) {
        let call = call_for(&format!("impl Solution {{ {functions} }}"));
        assert!(call.contains(expected), "{call}");
    }

    #[rstest]
    #[case::helpers_are_left_out(
        "impl A { fn new(n: i32) {} fn get(&self) -> i32 {} fn put(&mut self, v: String) {}
         fn node(&self) -> Node {} fn text(&self) -> &str {} fn end(self) {} fn hash(n: i32) {} }",
        "class: A::new(n), methods: [get(), put(v)],"
    )]
    #[case::a_field_is_a_helper(
        "impl A { fn new() {} fn f(&self) {} } struct B(Vec<A>); impl B { fn new() {} fn g(&self) {} }",
        "class: B::new(),"
    )]
    #[case::the_closing_comment_decides(
        "impl A { fn new() {} fn f(&self) {} } impl B { fn new() {} fn g(&self) {} }
         /**\n * Your B object will be instantiated and called as such:\n */",
        "class: B::new(),"
    )]
    #[case::a_function_goes_before_its_helpers(
        "impl Dsu { fn new() {} fn find(&self) {} } impl Solution { pub fn f() -> i32 {} }",
        "Solution::f()"
    )]
    #[case::named_solution(
        "impl Solution { fn new() {} fn pick(&self) {} }",
        "class: Solution::new(),"
    )]
    #[case::codec(
        "impl Codec { fn new() {} fn encode(&self, a: String) -> String {}
         fn decode(&self, b: String) -> String {} }",
        "let code = codec.encode(a); codec.decode(code)"
    )]
    #[case::main("fn main() {}", "LeetCode supplies `main`")]
    #[case::free_function("fn f() {}", "has neither a function in `impl Solution`")]
    fn finds_the_class(#[case] text: &str, #[case] expected: &str) {
        let call = call_for(text);
        assert!(call.contains(expected), "{call}");
    }
}
