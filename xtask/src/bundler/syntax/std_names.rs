//! What we know about std, whose sources we do not read.
//!
//! A name that is missing here only makes a bundle keep more.

use super::{Name, Namespace, is_listed};

pub fn is_crate(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc")
}

/// Modules at the top of std, and the primitive types.
pub fn is_module(name: &str) -> bool {
    const MODULES: &str = "alloc any arch array ascii backtrace bool borrow boxed cell char clone \
        cmp collections convert default env error f32 f64 ffi fmt fs future hash hint i8 i16 i32 \
        i64 i128 io isize iter marker mem net num ops option os panic path pin prelude primitive \
        process ptr rc result slice str string sync task thread time u8 u16 u32 u64 u128 usize vec";
    is_listed(MODULES, name)
}

/// Macros whose arguments are plain expressions.
pub fn takes_expressions(name: &str) -> bool {
    const MACROS: &str = "println print eprintln eprint format write writeln vec assert assert_eq \
        assert_ne panic debug_assert debug_assert_eq debug_assert_ne unreachable unimplemented \
        todo dbg format_args matches";
    is_listed(MACROS, name)
}

/// Macros that write only to standard error, and have no value.
pub fn writes_to_stderr(name: &str) -> bool {
    is_listed("eprint eprintln panic unreachable unimplemented todo debug_assert", name)
}

/// The only std macros that call a method by name, and so need its trait in scope.
pub fn calls_write_fmt(name: &str) -> bool {
    matches!(name, "write" | "writeln")
}

/// Macros whose arguments name no item.
pub fn takes_text(name: &str) -> bool {
    is_listed("stringify cfg env option_env line column file module_path", name)
}

pub fn is_macro(name: &str) -> bool {
    takes_expressions(name)
        || takes_text(name)
        || is_listed(
            "concat include include_str include_bytes thread_local compile_error try",
            name,
        )
}

pub fn is_derive(name: &str) -> bool {
    is_listed("Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd", name)
}

/// Attributes that change nothing about whether their item is needed.
pub fn is_inert_attribute(name: &str) -> bool {
    const INERT: &str = "allow warn deny forbid expect inline cold must_use deprecated doc repr \
        derive non_exhaustive track_caller target_feature macro_export macro_use path ignore \
        should_panic automatically_derived no_implicit_prelude link_name collapse_debuginfo \
        rustfmt clippy diagnostic rust_analyzer no_std recursion_limit type_length_limit feature \
        crate_name crate_type instruction_set";
    is_listed(INERT, name)
}

/// `use name;` is ambiguous for a macro that is named like one of these.
pub fn is_builtin_attribute(name: &str) -> bool {
    is_inert_attribute(name)
        || is_listed("cfg cfg_attr link used no_mangle export_name naked", name)
}

/// Whether the item at an external `path` is in `namespace`, where its name shows that.
pub fn is_in_namespace(path: &[Name], namespace: Namespace) -> Option<bool> {
    const FUNCTIONS_ONLY: &str = "array char cmp convert env fs iter process slice";
    let (name, parents) = path.split_last()?;
    let is_std = is_crate(&path[0]);
    match parents {
        [] => Some(namespace == Namespace::Type),
        _ if is_camel_case(name) => (namespace == Namespace::Type && is_std).then_some(true),
        _ if !is_std => None,
        [_] if is_module(name) => match namespace {
            Namespace::Macro => None,
            _ => Some(namespace == Namespace::Type),
        },
        [_, module] if is_listed(FUNCTIONS_ONLY, module) && &**name != "consts" => {
            Some(namespace == Namespace::Value)
        }
        _ => None,
    }
}

/// The traits that a glob of one of std's modules may bring, and that the prelude lacks.
pub fn is_trait(name: &str) -> bool {
    const TRAITS: &str = "Read Write BufRead Seek IsTerminal Debug Display Error Any Borrow BorrowMut \
        Hash Hasher BuildHasher FromStr Sum Product RangeBounds Deref DerefMut Index IndexMut Neg Not";
    const OPERATORS: &str = "Add Sub Mul Div Rem BitAnd BitOr BitXor Shl Shr";
    is_listed(TRAITS, name) || is_listed(OPERATORS, name.trim_end_matches("Assign"))
}

fn is_camel_case(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

/// Whether importing the external `path` may be what makes `member` callable.
pub fn may_provide(path: &[Name], member: &str) -> bool {
    const NO_TRAITS: &str =
        "collections rc cell sync time mem num array vec boxed fs path ffi thread";
    const TYPES: &str = "BufReader BufWriter LineWriter Stdin StdinLock Stdout StdoutLock Stderr \
        StderrLock ErrorKind Cursor Result Formatter Arguments Range RangeInclusive RangeFrom \
        RangeTo RangeFull RangeToInclusive Bound ControlFlow Ordering Reverse PhantomData ExitCode \
        Infallible Cow Peekable Rev Chars SplitWhitespace SplitAsciiWhitespace Lines Iter IterMut";
    let Some(name) = path.last() else { return false };
    if !name.starts_with(char::is_uppercase) || path.len() < 2 {
        return false;
    }
    if !is_crate(&path[0]) {
        return true;
    }
    if !is_camel_case(name) || is_listed(NO_TRAITS, &path[1]) || is_listed(TYPES, name) {
        return false;
    }
    match (&*path[1], &**name) {
        ("io", "Error") | ("marker", _) => false,
        ("io", "Read") => {
            member.starts_with("read") || is_listed("bytes chain take by_ref", member)
        }
        ("io" | "fmt", "Write") => member.starts_with("write") || is_listed("flush by_ref", member),
        ("io", "IsTerminal") => member == "is_terminal",
        ("fmt", _) => member == "fmt",
        ("str", "FromStr") => member == "from_str",
        ("convert", "TryFrom") => member == "try_from",
        ("convert", "TryInto") => member == "try_into",
        ("iter", "FromIterator") => member == "from_iter",
        ("iter", "FusedIterator") => false,
        ("iter", "Sum" | "Product") | ("hash", "Hash") => member.starts_with(&name.to_lowercase()),
        ("ops", "RangeBounds") => true,
        // An operator's method is its trait's name: `AddAssign` has `add_assign`.
        ("ops", _) => member.replace('_', "") == name.to_lowercase(),
        _ => true,
    }
}
