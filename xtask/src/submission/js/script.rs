//! The script around a WebAssembly module.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::deflate::compress_to_vec;
use serde_json::json;

use super::signature::{Signature, Type};

const BEST_COMPRESSION: u8 = 9;

pub const STDIO: &str = include_str!("assets/stdio.js");
const RUN: &str = include_str!("assets/run.js");
const CALL: &str = include_str!("assets/call.js");

/// With a `signature` the script only declares functions; without one it runs as a program.
///
/// Each helper has a `$` in its name, so that it clashes with no parameter and with nothing that
/// a judge appends.
pub fn render(name: &str, signature: Option<&Signature>, module: &[u8]) -> String {
    let code = match signature {
        Some(signature) => format!("{}\n{CALL}", function(signature)),
        None => format!("rust$main();\n\n{STDIO}"),
    };
    let module = STANDARD.encode(compress_to_vec(module, BEST_COMPRESSION));
    format!(
        "// {name}: a solver written in Rust, compiled to WebAssembly and embedded below, deflated.\n\
         // Made by `cargo xtask bundle {name} --lang js`. It needs Node and nothing else.\n\
         \n{code}\n{RUN}\nfunction rust$module() {{\n  return \"{module}\";\n}}\n"
    )
}

/// The script without indentation, blank lines and comments, except for its header.
pub fn minify(script: &str) -> String {
    let (header, code) = script.split_once("\n\n").unwrap_or(("", script));
    let lines = code.lines().map(str::trim_start);
    let kept = lines.filter(|line| !line.is_empty() && !line.starts_with("//"));
    std::iter::once(header).chain(kept).flat_map(|line| [line, "\n"]).collect()
}

fn function(signature: &Signature) -> String {
    let Signature { function, parameters, result } = signature;
    let names = parameters.iter().map(|p| p.name.as_str()).collect::<Vec<_>>().join(", ");
    let describe = |ty: Type| json!([ty.kind, ty.depth]);
    let types = json!({
        "parameters": parameters.iter().map(|p| json!([p.name, describe(p.ty)])).collect::<Vec<_>>(),
        "result": describe(*result),
    });
    format!(
        "function {function}({names}) {{\n  return rust$call([{names}]);\n}}\n\n\
         function rust$signature() {{\n  return {types};\n}}\n"
    )
}
