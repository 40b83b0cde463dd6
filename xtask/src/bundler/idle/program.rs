//! What rustc makes of a text, read from its unoptimised LLVM IR.
//!
//! The IR has a body for each function that the program instantiates, and a value for each
//! constant and vtable. Two texts are the same program if these agree. The symbols' names cannot
//! be compared, since they count the impls of a module, so both programs are walked in step.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::rustc::ir;

/// What rustc calls a source that it reads from standard input.
pub const SOURCE_NAME: &str = "<anon>";

pub struct CompiledProgram {
    symbols: FxHashMap<String, Symbol>,
}

/// A function or a global.
#[derive(Default)]
struct Symbol {
    /// Its code or value, without debug information and with `@` for each symbol.
    text: Vec<u8>,
    /// The symbols that the `@`s stand for. The first is its own name.
    references: Vec<String>,
    /// It is `None` for globals and for the functions of other crates.
    function: Option<Function>,
}

/// A function of the bundle.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Function {
    /// Where it is defined. If a macro makes it, that is in the macro's rule.
    pub line: usize,
    /// Such as `<u32 as bits::Bits>::low`.
    pub path: String,
}

/// A pair of symbols that should agree, and the line of the nearest function that leads to them.
struct Step<'a> {
    ours: &'a str,
    theirs: &'a str,
    caller: Option<usize>,
}

impl CompiledProgram {
    pub fn read(ir: &str) -> Self {
        let module = ir::Module::parse(ir);
        let mut symbols = FxHashMap::default();
        for function in module.functions.iter().filter(|function| !function.body.is_empty()) {
            let mut symbol = Symbol::of([&function.header].into_iter().chain(&function.body));
            let place = module.location_of(function.header).filter(|it| it.file == SOURCE_NAME);
            symbol.function =
                place.map(|it| Function { line: it.line, path: function.path.into() });
            symbols.insert(function.symbol.into(), symbol);
        }
        symbols
            .extend(module.globals.iter().map(|(&name, line)| (name.into(), Symbol::of([line]))));
        let mut assembly = Symbol::of(&module.assembly);
        assembly.references.insert(0, "module asm".into());
        symbols.insert("module asm".into(), assembly);
        Self { symbols }
    }

    /// The bundle's functions that can be reached from the program's start.
    pub fn running_functions(&self) -> BTreeSet<&Function> {
        let mut pending: Vec<_> = self.entry_points().into_iter().collect();
        let mut seen: FxHashSet<_> = pending.iter().copied().collect();
        let mut functions = BTreeSet::new();
        while let Some(name) = pending.pop() {
            let Some(symbol) = self.symbols.get(name) else { continue };
            functions.extend(&symbol.function);
            pending.extend(symbol.references.iter().map(String::as_str).filter(|n| seen.insert(n)));
        }
        functions
    }

    /// `None` if `other` is the same program. Otherwise the lines of the functions that differ,
    /// and of those that lead to them.
    pub fn differences(&self, other: &Self) -> Option<BTreeSet<usize>> {
        let entry_points = self.entry_points();
        let mut is_same = entry_points == other.entry_points();
        let mut lines = BTreeSet::new();
        let mut pending: Vec<_> = entry_points
            .iter()
            .map(|&name| Step { ours: name, theirs: name, caller: None })
            .collect();
        let (mut forward, mut backward) = (FxHashMap::default(), FxHashMap::default());
        while let Some(Step { ours, theirs, caller }) = pending.pop() {
            let symbols = (self.symbols.get(ours), other.symbols.get(theirs));
            let line = symbols.0.and_then(Symbol::line);
            let partners = (forward.get(ours).copied(), backward.get(theirs).copied());
            match symbols {
                _ if partners == (Some(theirs), Some(ours)) => {}
                // Both programs only declare it.
                (None, None) if ours == theirs => {}
                (Some(a), Some(b)) if partners == (None, None) && a.agrees_with(b) => {
                    forward.insert(ours, theirs);
                    backward.insert(theirs, ours);
                    let pairs = a.references.iter().zip(&b.references).skip(1);
                    let caller = line.or(caller);
                    pending.extend(pairs.map(|(ours, theirs)| Step { ours, theirs, caller }));
                }
                _ => {
                    is_same = false;
                    lines.extend(line.into_iter().chain(caller));
                    // It may differ because it now calls something else than it did.
                    let callees = symbols.0.iter().flat_map(|symbol| &symbol.references);
                    lines.extend(callees.filter_map(|name| self.symbols.get(name)?.line()));
                }
            }
        }
        (!is_same).then_some(lines)
    }

    /// The symbols that the linker knows by a fixed name: `main`, exports, the list of `#[used]`
    /// statics and the allocator's hooks.
    fn entry_points(&self) -> BTreeSet<&str> {
        let is_entry = |name: &str, symbol: &Symbol| {
            let is_mangled = name.starts_with("_ZN") || name.starts_with("_R");
            !symbol.text.starts_with(b"@ = private") && (!is_mangled || name.contains("___rustc"))
        };
        let entries = self.symbols.iter().filter(|(name, symbol)| is_entry(name, symbol));
        entries.map(|(name, _)| name.as_str()).collect()
    }
}

impl Symbol {
    fn of<'a>(lines: impl IntoIterator<Item = &'a &'a str>) -> Self {
        let mut symbol = Self::default();
        lines.into_iter().for_each(|line| symbol.add_line(line));
        symbol
    }

    fn line(&self) -> Option<usize> {
        self.function.as_ref().map(|function| function.line)
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.line() == other.line() && self.text == other.text
    }

    /// Leaves out comments, and the numbers of metadata and of attribute groups.
    fn add_line(&mut self, line: &str) {
        let bytes = line.as_bytes();
        let (mut copied, mut at) = (0, 0);
        while at < bytes.len() {
            match bytes[at] {
                b';' | b'!' => break,
                b'"' => at = word_end(line, at),
                sign @ (b'@' | b'#') => {
                    self.text.extend_from_slice(&bytes[copied..=at]);
                    copied = word_end(line, at + 1);
                    if sign == b'@' {
                        self.references.push(line[at + 1..copied].trim_matches('"').to_owned());
                    }
                    at = copied;
                }
                _ => at += 1,
            }
        }
        if at > 0 {
            self.text.extend_from_slice(&bytes[copied..at]);
            self.text.push(b'\n');
        }
    }
}

/// The end of the name or string at `start`. A string has no quote inside, not even an escaped one.
fn word_end(line: &str, start: usize) -> usize {
    let length = match line[start..].strip_prefix('"') {
        Some(string) => string.find('"').map(|length| length + 2),
        None => line[start..].find([' ', ',', '(', ')', ']']),
    };
    length.map_or(line.len(), |length| start + length)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const IR: &str = r#"
@alloc_1 = private constant [4 x i8] c"a;@!", align 1
@vtable.0 = private constant <{ ptr }> <{ ptr @"_ZN$LT$shown" }>, !dbg !9
define i32 @main() #1 !dbg !2 {
; call first
  call void @_ZN5first(ptr @vtable.0, ptr @alloc_1) #7, !dbg !5
  call void @_ZN6second()
}
; main::first
; Function Attrs: cold
define internal void @_ZN5first(ptr %a, ptr %b) !dbg !3 {
  call void @exit(i32 1)
}
define internal void @_ZN6second() !dbg !4 {
  ret void
}
define internal void @"_ZN$LT$shown"() !dbg !5 {
  ret void
}
define internal void @_ZN7unasked() !dbg !6 {
  ret void
}
!0 = !DIFile(filename: "<anon>", directory: "")
!1 = !DIFile(filename: "library/core/src/mem.rs", directory: "")
!2 = distinct !DISubprogram(name: "main", file: !0, line: 10, scopeLine: 11)
!3 = distinct !DISubprogram(name: "first", file: !0, line: 20, scopeLine: 21)
!4 = distinct !DISubprogram(name: "second", file: !1, line: 30, scopeLine: 31)
!5 = distinct !DISubprogram(name: "shown", file: !0, line: 40, scopeLine: 41)
!6 = distinct !DISubprogram(name: "unasked", file: !0, line: 50, scopeLine: 51)
"#;

    #[test]
    fn a_function_runs_if_calls_or_vtables_lead_to_it() {
        let program = CompiledProgram::read(IR);
        let running = program.running_functions().into_iter().map(|it| (it.line, it.path.as_str()));
        assert_eq!(Vec::from_iter(running), [(10, ""), (20, "main::first"), (40, "")]);
    }

    #[rstest]
    #[case::a_symbol_is_renamed("_ZN5first", "_ZN5other", true)]
    #[case::attributes_are_renumbered("#7, !dbg !5", "#8, !dbg !77", true)]
    #[case::a_comment_changes("; call first", "; call other", true)]
    #[case::a_string_changes("a;@!", "a;@?", false)]
    #[case::a_number_changes("i32 1", "i32 2", false)]
    #[case::another_library_function_is_called("@exit", "@abort", false)]
    #[case::a_twin_is_called("call void @_ZN6second", "call void @_ZN7unasked", false)]
    #[case::a_vtable_changes("{ ptr @\"_ZN$LT$shown\"", "{ ptr @_ZN7unasked", false)]
    fn only_meaning_is_compared(#[case] old: &str, #[case] new: &str, #[case] is_same: bool) {
        assert!(IR.contains(old));
        let differences =
            CompiledProgram::read(IR).differences(&CompiledProgram::read(&IR.replace(old, new)));
        assert_eq!(differences.is_none(), is_same);
    }
}
