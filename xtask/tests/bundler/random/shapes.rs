//! Small programs in the shapes that bundlers get wrong, each with random parts.
//!
//! A shape is the text of a module that has `pub fn probe() -> String`. Wrong handling of one
//! mostly still compiles, and only changes what it returns.

use fastrand::Rng;

type Shape = fn(&mut Rng) -> String;

const SHAPES: [Shape; 12] = [
    rule_choice,
    constant_in_a_pattern,
    hidden_trait,
    impl_in_a_body,
    printed_tokens,
    temporaries,
    temporaries,
    impl_for_a_bound,
    method_lookup,
    inferred_type,
    seen_only_elsewhere,
    methods_from_macros,
];

pub fn any(rng: &mut Rng) -> String {
    SHAPES[rng.usize(..SHAPES.len())](rng)
}

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

fn maybe(rng: &mut Rng, text: &'static str) -> &'static str {
    pick(rng, &["", text, text])
}

fn probe(value: &str) -> String {
    format!("pub fn probe() -> String {{ format!(\"{{:?}}\", {value}) }}")
}

/// A trait's method that answers wherever no inherent one does.
const FALLBACK: &str =
    "pub struct Node; trait Label { fn label(&self) -> u8 { 0 } } impl<T> Label for T {}";

/// Only the first rule defines the method, so taking the wrong one drops the call.
fn rule_choice(rng: &mut Rng) -> String {
    let matcher = pick(
        rng,
        &[
            "$($a:ident)+ + $b:literal",
            "$($a:ident $(, 1)*),*",
            "$($a:ident)-*",
            "$a:literal",
            "$a:ident",
            "$a:ty",
            "$a:pat",
            "$(a)* a + 1",
        ],
    );
    let arguments = pick(rng, &["a + 1", "a a + 1", "a, 1, b", "a - b", "a", "1", "_"]);
    let kind = match arguments {
        "a" => pick(rng, &["tt", "ty", "ident"]),
        "1" => pick(rng, &["tt", "literal"]),
        _ => "tt",
    };
    format!(
        "{FALLBACK}
        macro_rules! declare {{
            ({matcher}) => {{ impl Node {{ fn label(&self) -> u8 {{ 1 }} }} }};
            ($($rest:tt)*) => {{ struct Nothing; }};
        }}
        macro_rules! pass {{ ($($part:{kind})*) => {{ declare!($($part)*); }}; }}
        pass!({arguments});
        {}",
        probe("Node.label()")
    )
}

fn constant_in_a_pattern(rng: &mut Rng) -> String {
    let source = pick(
        rng,
        &[
            "use ::std::u8::MAX as top;",
            "const top: u8 = 255;",
            "mod inner { pub use ::std::u8::MAX as top; } use self::inner::*;",
            "mod inner { pub const top: u8 = 255; pub fn get() -> u8 { top } } use self::inner::*; fn top() {} const _: fn() -> u8 = get;",
        ],
    );
    let test = pick(
        rng,
        &[
            "match 3u8 { top => 1, _ => 2 }",
            "matches!(3u8, top)",
            "if let top = 3u8 { 1 } else { 2 }",
        ],
    );
    format!("{source}\n{}", probe(test))
}

fn hidden_trait(rng: &mut Rng) -> String {
    let hider = pick(
        rng,
        &["", "struct Desc;", "type Desc = u8;", "mod Desc {}", "use ::std::fmt::Error as Desc;"],
    );
    let relay = pick(
        rng,
        &[
            "use self::inner::*; HIDER",
            "mod relay { pub use super::inner::*; HIDER } use self::relay::*;",
        ],
    );
    format!(
        "mod inner {{
            pub trait Desc {{ fn len(&self) -> usize {{ 99 }} }}
            impl Desc for [u8; 2] {{}}
            pub fn own() -> usize {{ [1u8, 2].len() }}
        }}
        {}\n{}",
        relay.replace("HIDER", hider),
        probe("([1u8, 2].len(), own())")
    )
}

fn impl_in_a_body(rng: &mut Rng) -> String {
    let call = pick(
        rng,
        &[
            "give!(Node);",
            "relay!();",
            "let _ = { give!(self::Node); 1 };",
            "items! { impl Node { fn label(&self) -> u8 { 2 } } }",
        ],
    );
    let host = pick(
        rng,
        &[
            "fn unused() { CALL }",
            "const UNUSED: () = { CALL };",
            "struct Other; impl Other { fn unused() { CALL } }",
        ],
    );
    format!(
        "{FALLBACK}
        macro_rules! give {{ ($t:ty) => {{ impl $t {{ fn label(&self) -> u8 {{ 1 }} }} }}; }}
        macro_rules! relay {{ () => {{ give!(Node); }}; }}
        macro_rules! items {{ ($($item:item)*) => {{ $($item)* }}; }}
        {}\n{}",
        host.replace("CALL", call),
        probe("Node.label()")
    )
}

fn printed_tokens(rng: &mut Rng) -> String {
    let name = pick(rng, &["dbg", "vec", "matches", "show"]);
    let tokens = pick(rng, &["a + b", "[1, 2,]", "f(x , y)", "a /* gap */ -b"]);
    format!(
        "macro_rules! {name} {{ ($($t:tt)*) => {{ stringify!($($t)*) }}; }}
        pub fn probe() -> String {{ {name}!({tokens}).into() }}"
    )
}

/// The log shows when each temporary is dropped, which depends on the edition.
fn temporaries(rng: &mut Rng) -> String {
    let guard = |rng: &mut Rng| {
        pick(
            rng,
            &[
                "Guard(log, 'a').get()",
                "Guard(log, 'b').first()",
                "Box::new(Guard(log, 'c')).get()",
                "plain()",
            ],
        )
    };
    let local = maybe(rng, "let _local = Guard(log, 'l');");
    let body = match rng.u8(..6) {
        0 => format!("if let Some(n) = {} {{ mark(log) + n }} else {{ mark(log) }}", guard(rng)),
        1 => format!("let n = if let Some(_) = {} {{ 1 }} else if let None = {} {{ mark(log) }} else {{ 3 }}; n", guard(rng), guard(rng)),
        2 => format!("{}.unwrap_or(4)", guard(rng)),
        4 => format!("for _ in 0..2 {{ if let Some(_) = {} {{ break }} else {{ mark(log); continue }} }} 6", guard(rng)),
        3 => format!("let n = {{ {}.unwrap_or(5) }} + mark(log); n", guard(rng)),
        _ => "if let Some(&n) = log.borrow().as_bytes().first() { n } else { log.try_borrow_mut().is_ok() as u8 }".into(),
    };
    format!(
        "type Log = ::std::cell::RefCell<String>;
        struct Guard<'a>(&'a Log, char);
        impl Drop for Guard<'_> {{ fn drop(&mut self) {{ self.0.borrow_mut().push(self.1) }} }}
        impl Guard<'_> {{ fn get(&self) -> Option<u8> {{ None }} fn first(&self) -> Option<u8> {{ Some(1) }} }}
        fn plain() -> Option<u8> {{ None }}
        fn mark(log: &Log) -> u8 {{ log.borrow_mut().push('.'); 2 }}
        fn run(log: &Log) -> u8 {{ {local} {body} }}
        pub fn probe() -> String {{ let log = Log::default(); let n = run(&log); format!(\"{{}} {{}}\", n, log.into_inner()) }}"
    )
}

fn impl_for_a_bound(rng: &mut Rng) -> String {
    let bound = pick(rng, &["", "+ Sub", "+ Sub + Default"]);
    format!(
        "use ::std::ops::{{Add, Sub}};
        #[derive(Clone, Copy)] struct N(u8);
        impl Add for N {{ type Output = N; fn add(self, other: N) -> N {{ N(self.0 + other.0) }} }}
        impl Sub for N {{ type Output = N; fn sub(self, other: N) -> N {{ N(self.0 - other.0) }} }}
        impl Default for N {{ fn default() -> N {{ N(7) }} }}
        fn twice<T: Copy + Add<Output = T> {bound}>(value: T) -> T {{ value + value }}
        {}",
        probe("twice(N(2)).0")
    )
}

/// An impl that never runs decides which method is found.
fn method_lookup(rng: &mut Rng) -> String {
    let steering = maybe(rng, "impl Mark for Plain { fn unused(&self) {} }");
    format!(
        "struct Plain; struct Wrap<T>(T);
        trait Mark {{ fn unused(&self); }}
        {steering}
        trait Near {{ fn which(&self) -> u8 {{ 1 }} }} impl<T: Mark> Near for Wrap<T> {{}}
        trait Far {{ fn which(&self) -> u8 {{ 2 }} }} impl<T> Far for &Wrap<T> {{}}
        {}",
        probe("(&Wrap(Plain)).which()")
    )
}

/// With one impl rustc infers its type, and with two it falls back to `i32`.
fn inferred_type(rng: &mut Rng) -> String {
    let other = pick(
        rng,
        &[
            "",
            "impl Width for i32 { fn unused(&self) {} }",
            "impl Width for i32 { fn unused(&self) {} } impl Width for u8 { fn unused(&self) {} }",
        ],
    );
    format!(
        "trait Width {{ fn unused(&self); }} impl Width for u16 {{ fn unused(&self) {{}} }} {other}
        fn width<T: Width>(_: T) -> usize {{ ::std::mem::size_of::<T>() }}
        {}",
        probe("width(1)")
    )
}

/// Code that is used only in a constant, through a vtable, or under a `cfg` of the judge's.
fn seen_only_elsewhere(rng: &mut Rng) -> String {
    let value = pick(
        rng,
        &[
            "if cfg!(debug_assertions) { List(vec![1]).len() } else { 0 }",
            "{ #[cfg(debug_assertions)] let n = List(vec![]).size(); #[cfg(not(debug_assertions))] let n = 0; n }",
            "[0u8; <List as Size>::WIDTH].len()",
            "::std::mem::needs_drop::<Flag>()",
            "(&List(vec![]) as &dyn Shown).shown()",
        ],
    );
    format!(
        "struct List(Vec<u8>); struct Flag;
        impl Drop for Flag {{ fn drop(&mut self) {{}} }}
        impl ::std::ops::Deref for List {{ type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> {{ &self.0 }} }}
        impl List {{ fn len(&self) -> usize {{ 9 }} }}
        trait Size {{ const WIDTH: usize = 1; fn size(&self) -> usize {{ 1 }} }}
        impl Size for List {{ const WIDTH: usize = 2; fn size(&self) -> usize {{ 2 }} }}
        trait Shown {{ fn shown(&self) -> u8 {{ 1 }} fn unused(&self) -> u8; }}
        impl Shown for List {{ fn shown(&self) -> u8 {{ 2 }} fn unused(&self) -> u8 {{ 3 }} }}
        {}",
        probe(value)
    )
}

fn methods_from_macros(rng: &mut Rng) -> String {
    format!(
        "{FALLBACK}
        macro_rules! getter {{ ($name:ident, $n:expr) => {{ fn $name(&self) -> u8 {{ $n }} }}; }}
        macro_rules! from {{ ($($t:ty)*) => {{ $(impl From<$t> for Node {{ fn from(_: $t) -> Node {{ Node }} }})* }}; }}
        impl Node {{ getter!(first, 1); {} getter!(last, 3); }}
        from!(u8 u16); from!(bool);
        {}",
        maybe(rng, "getter!(label, 2);"),
        probe(pick(rng, &["Node.label()", "Node::from(true).last()", "Node::from(1u16).label()"]))
    )
}
