//! Keeps the call of `leetcode_main!` in step with the solution.
//!
//! Rust cannot look a function up by name, and a macro cannot read a file. So xtask writes the
//! names into `main.rs` before each build. Cargo and an editor then see an ordinary crate.

use std::path::Path;

use anyhow::Result;

use super::{Method, SOLUTION_FILE, Usage, first_tree, node_types};
use crate::function::source::{self, Entry, LEETCODE_MACRO, Source, SyntaxError};
use crate::function::{Parameter, Signature, Type};
use crate::workspace::{Problem, Workspace};
use crate::{files, ui};

/// Makes a LeetCode problem's sources ready for rustc, and returns its signature. Other problems
/// are left alone.
pub fn prepare_sources(workspace: &Workspace, problem: &Problem) -> Result<Option<Signature>> {
    let main_path = problem.binary.src_path.as_std_path();
    let signature =
        prepare(workspace, problem, main_path, &main_path.with_file_name(SOLUTION_FILE))?;
    // An example, such as a brute force, may hold a solution of its own and a call of the macro.
    for example in
        problem.package.targets.iter().filter(|it| it.is_example() && signature.is_some())
    {
        let path = example.src_path.as_std_path();
        if let Err(error) = prepare(workspace, problem, path, path) {
            ui::warn_once(format!("{error:#}"));
        }
    }
    Ok(signature)
}

/// Makes the macro in the file at `main_path`, if there is one, call what is at `solution_path`.
fn prepare(
    workspace: &Workspace,
    problem: &Problem,
    main_path: &Path,
    solution_path: &Path,
) -> Result<Option<Signature>> {
    let Some((main, Entry::LeetCode { braces })) =
        source::entry(workspace, main_path, &[LEETCODE_MACRO])?
    else {
        return Ok(None);
    };
    let solution = Source::read_leetcode(workspace, solution_path)?;
    let signature = super::signature(&solution, problem.facts.url.as_deref())?;
    if !solution.closing_doc_comments.is_empty() {
        make_comments_plain(&solution, solution_path)?;
    }

    let arguments = macro_arguments(&signature);
    let inside = braces.start + 1..braces.end - 1;
    // Another layout or other line ends are no reason to write.
    if !main.text[inside.clone()].split_whitespace().eq(arguments.split_whitespace()) {
        let mut text = main.text;
        text.replace_range(inside, &arguments);
        files::replace(main_path, text.as_bytes())?;
    }
    Ok(Some(signature))
}

/// Like [`prepare_sources`], but it leaves a syntax error for rustc, which explains it best.
pub fn prepare_for_cargo(workspace: &Workspace, problem: &Problem) -> Result<()> {
    match prepare_sources(workspace, problem) {
        Err(error) if !error.is::<SyntaxError>() => Err(error),
        _ => Ok(()),
    }
}

/// The editor's text for a design problem ends in `/** Your … object … */`. On the site more code
/// follows it, but at the end of a file rustc refuses a doc comment, and no attribute allows it.
fn make_comments_plain(solution: &Source, path: &Path) -> Result<()> {
    let mut text = solution.text.clone();
    for start in solution.closing_doc_comments.iter().rev() {
        // `/**` becomes `/*`, and `///` becomes `//`.
        text.remove(start + 2);
    }
    files::replace(path, text.as_bytes())?;
    ui::note(format_args!(
        "{} ended in a doc comment, which rustc refuses there, so that is now a plain comment",
        solution.shown
    ));
    Ok(())
}

/// What stands between the braces of `leetcode_main!`.
pub fn macro_arguments(signature: &Signature) -> String {
    let lines = match &signature.leetcode {
        None | Some(Usage::Unwritten) => return String::new(),
        Some(Usage::Design(class)) => {
            let head = |name: &str, method: &Method| {
                format!("{name}({})", names(&method.parameters).join(", "))
            };
            // The bundler cannot look into the macro, so it keeps only what the call names.
            let new = format!("{}::new", identifier(&class.constructor.name));
            let methods = class.methods.iter().map(|it| head(&identifier(&it.name), it));
            let methods = Vec::from_iter(methods).join(", ");
            format!("class: {},\n    methods: [{methods}],", head(&new, &class.constructor))
        }
        Some(usage) => function_line(signature, usage),
    };
    let nodes = Vec::from_iter(node_types(signature)).join(", ");
    format!("\n    nodes: [{nodes}],\n    {lines}\n")
}

/// `function: (nums, k) => Solution::f(nums, k),` with what the `usage` adds to that.
fn function_line(signature: &Signature, usage: &Usage) -> String {
    let Signature { function, parameters, .. } = signature;
    let names = names(parameters);
    let (mut declared, mut passed, mut statements) = (names.clone(), names.clone(), Vec::new());
    let lent: &[usize] = match usage {
        Usage::InPlace { lent } | Usage::Prefix { lent } => lent,
        _ => &[],
    };
    for (index, (parameter, name)) in parameters.iter().zip(&names).enumerate() {
        if lent.contains(&index) {
            passed[index] = format!("&mut {name}");
            // The site passes a `Vec`, also to a function that has been changed to take a slice.
            declared[index] += if parameter.ty.depth() > 0 { ": Vec<_>" } else { "" };
        }
        if let Some(root) = first_tree(parameters).filter(|_| parameter.ty == Type::Subtree) {
            statements.push(format!("let {name} = driver::subtree(&{}, {name});", names[root]));
        }
    }
    let passed = passed.join(", ");
    let call = format!("Solution::{}({passed})", identifier(function));
    let result = match usage {
        Usage::InPlace { .. } => {
            statements.push(format!("{call};"));
            names[lent[0]].clone()
        }
        Usage::Prefix { .. } => format!("driver::first_items({call}, {})", names[lent[0]]),
        Usage::RoundTrip { encode, decode } => {
            statements.push(format!("let mut codec = {function}::new();"));
            statements.push(format!("let code = codec.{encode}({passed});"));
            format!("codec.{decode}(code)")
        }
        _ => call,
    };
    let body = match statements.join("\n        ") {
        none if none.is_empty() => result,
        statements => format!("{{\n        {statements}\n        {result}\n    }}"),
    };
    format!("function: ({}) => {body},", declared.join(", "))
}

fn names(parameters: &[Parameter]) -> Vec<String> {
    parameters.iter().map(|parameter| identifier(&parameter.name)).collect()
}

/// `name`, with `r#` if it is a keyword.
fn identifier(name: &str) -> String {
    let is_keyword = name == "gen" || syn::parse_str::<syn::Ident>(name).is_err();
    if is_keyword { format!("r#{name}") } else { name.into() }
}
