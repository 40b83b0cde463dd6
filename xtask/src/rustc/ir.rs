//! Splits the text of `--emit=llvm-ir` into functions, globals and debug information.

use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Module<'a> {
    /// The functions that are defined here, and those that are only declared.
    pub functions: Vec<Function<'a>>,
    /// The whole line of each constant and static, by its symbol.
    pub globals: FxHashMap<&'a str, &'a str>,
    /// The lines of `global_asm!`.
    pub assembly: Vec<&'a str>,
    /// The text of each node of debug information, by its id, such as `!12`.
    metadata: FxHashMap<&'a str, &'a str>,
}

pub struct Function<'a> {
    pub symbol: &'a str,
    /// Its path in Rust, such as `<u32 as bits::Bits>::low`. It is empty where rustc gives none.
    pub path: &'a str,
    /// The line that starts with `define` or `declare`.
    pub header: &'a str,
    /// It is empty for a function that is only declared.
    pub body: Vec<&'a str>,
}

/// A place in a source file. Lines and columns count from 1.
pub struct Location<'a> {
    /// The file's name, without its folder.
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
}

impl<'a> Module<'a> {
    pub fn parse(ir: &'a str) -> Self {
        let mut module = Self::default();
        let mut lines = ir.lines();
        let mut path = "";
        while let Some(line) = lines.next() {
            if line.starts_with("define ") || line.starts_with("declare ") {
                let Some(symbol) = symbols(line).next() else { continue };
                let body = match line.ends_with('{') {
                    true => lines.by_ref().take_while(|line| *line != "}").collect(),
                    false => Vec::new(),
                };
                let path = std::mem::take(&mut path);
                module.functions.push(Function { symbol, path, header: line, body });
            } else if let Some(rest) = line.strip_prefix('@') {
                module.globals.insert(name_at_start(rest), line);
            } else if line.starts_with('!') {
                module.metadata.extend(line.split_once(" = "));
            } else if line.starts_with("module asm") {
                module.assembly.push(line);
            } else if line.starts_with("; ") && !line.starts_with("; Function Attrs") {
                // rustc writes each function's path in a comment above it.
                path = &line[2..];
            }
        }
        module
    }

    /// Where the code in a function's `header`, or in a line of its body, was written.
    pub fn location_of(&self, code: &str) -> Option<Location<'a>> {
        let linked = |text: &str, label| self.metadata.get(field(text, label)?).copied();
        let node = linked(code, "!dbg ")?;
        // A function's node names its file. An instruction's node leaves that to its scope.
        let file =
            linked(node, " file: ").or_else(|| linked(linked(node, "scope: ")?, " file: "))?;
        let number = |label| field(node, label)?.parse().ok();
        Some(Location {
            file: file.split('"').nth(1)?.rsplit(['/', '\\']).next()?,
            line: number("line: ")?,
            column: number("column: ").unwrap_or(1),
        })
    }
}

/// The functions and globals that `line` names.
pub fn symbols(line: &str) -> impl Iterator<Item = &str> {
    line.split('@').skip(1).map(name_at_start)
}

/// The name that `text` starts with, without its quotes if it has any.
pub fn name_at_start(text: &str) -> &str {
    let ends_name = |sign: char| !sign.is_ascii_alphanumeric() && !"_.$-".contains(sign);
    match text.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => text.split(ends_name).next(),
    }
    .unwrap_or_default()
}

/// What follows the last `label` in `text`, up to the next separator.
fn field<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    text.rsplit_once(label)?.1.split([',', ')', ' ']).next()
}
