//! The script around a WebAssembly module.

use anyhow::{Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::deflate::compress_to_vec;
use serde_json::json;

use crate::function::{Origin, Signature, Type};
use crate::workspace::JsIntegers;

const BEST_COMPRESSION: u8 = 9;

pub const STDIO: &str = include_str!("assets/stdio.js");
const RUN: &str = include_str!("assets/run.js");
const CALL: &str = include_str!("assets/call.js");

/// Words that JavaScript does not allow as a name.
const RESERVED: &str = "arguments await break case catch class const continue debugger default \
    delete do else enum eval export extends false finally for function if implements import in \
    instanceof interface let new null package private protected public return static super switch \
    this throw true try typeof var void while with yield";

/// The script's opening comment: what it is, and then the `solver`'s Rust.
pub fn header(name: &str, solver: Option<&str>) -> String {
    let mut text = format!(
        "{name}: a solver written in Rust, compiled to WebAssembly and embedded below, deflated.\n\
         Made by `cargo xtask bundle {name} --lang js`. It needs Node and nothing else."
    );
    if let Some(solver) = solver {
        text += &format!("\nThis is its source, without the libraries that it uses:\n\n{solver}");
    }
    // Each of these characters ends a `//` comment in JavaScript.
    let lines = text.trim_end().split(['\n', '\r', '\u{2028}', '\u{2029}']);
    lines.map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect()
}

/// With a `function` the script only declares functions; without one it runs as a program.
///
/// Each helper has a `$` in its name, so that it clashes with no parameter and with nothing that
/// a judge appends.
pub fn code(function: Option<&Function>, module: &[u8]) -> String {
    let entry = match function {
        Some(Function(declaration)) => format!("{declaration}\n{CALL}"),
        None => format!("rust$main();\n\n{STDIO}"),
    };
    let module = STANDARD.encode(compress_to_vec(module, BEST_COMPRESSION));
    format!("\n{entry}\n{RUN}\nfunction rust$module() {{\n  return \"{module}\";\n}}\n")
}

/// `code` without indentation, blank lines and comments.
pub fn minify(code: &str) -> String {
    let lines = code.lines().map(str::trim_start);
    let kept = lines.filter(|line| !line.is_empty() && !line.starts_with("//"));
    kept.flat_map(|line| [line, "\n"]).collect()
}

/// The JavaScript that declares the function which the judge calls, and describes its types.
pub struct Function(String);

impl Function {
    pub fn new(signature: &Signature, integers: JsIntegers) -> Result<Self> {
        let Signature { function, parameters, result, origin, .. } = signature;
        ensure!(!is_reserved(function), "`{function}` cannot name a function in JavaScript");
        // A reserved word gets a `$`. Arguments are passed by position, so no caller notices.
        let names = Vec::from_iter(parameters.iter().map(|parameter| {
            format!("{}{}", parameter.name, if is_reserved(&parameter.name) { "$" } else { "" })
        }));
        let describe = |ty: &Type| json!([kind(ty, integers), ty.depth()]);
        let described =
            names.iter().zip(parameters).map(|(name, it)| json!([name, describe(&it.ty)]));
        let types = json!({
            "parameters": Vec::from_iter(described),
            "result": describe(result),
            "isRustFunction": *origin == Origin::Function,
        });
        let names = names.join(", ");
        Ok(Self(format!(
            "function {function}({names}) {{\n  return rust$call([{names}]);\n}}\n\n\
             function rust$signature() {{\n  return {types};\n}}\n"
        )))
    }
}

/// What `call.js` calls the values inside `ty`.
fn kind(ty: &Type, integers: JsIntegers) -> &'static str {
    match ty {
        Type::List { item, .. } => kind(item, integers),
        Type::Int { .. } if integers == JsIntegers::Number => "number",
        Type::Int { name: "i64" | "u64" | "i128" | "u128", .. } => "long",
        Type::Int { .. } => "int",
        Type::Float => "float",
        Type::Bool => "bool",
        Type::Char | Type::String => "string",
        Type::LinkedList | Type::Tree | Type::Subtree | Type::Any => {
            unreachable!("only LeetCode has these types, and it gets no script")
        }
    }
}

fn is_reserved(name: &str) -> bool {
    RESERVED.split(' ').any(|word| word == name)
}
