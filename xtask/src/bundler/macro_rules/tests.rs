use std::process::Command;

use rstest::rstest;

use super::*;
use crate::bundler::table::Id;

fn rules(text: &str, edition: Edition) -> MacroRules {
    MacroRules::new(text.parse().unwrap(), CrateId::from_index(0), edition)
}

#[rstest]
#[case("($($a:ident),* $(,)?) => { $($a)-* }", "x, y,", "x-y")]
#[case("($($a:ident)*) => { $($a)+* }", "x y", "xy*")]
#[case(
    "($n:ident: $($t:ty)*) => { $(impl $n for $t {})* }",
    "A: u8 Vec<u8>",
    "implAforu8{}implAforVec<u8>{}"
)]
#[case(
    "($($k:tt => [$($v:expr);*])*) => { $($(($k, $v))*)* }",
    "a => [1 + 1; 2] b => []",
    "(a,1+1)(a,2)"
)]
#[case("($v:vis struct $n:ident) => { $v enum $n }", "struct S", "enumS")]
#[case(
    "($m:ident) => { macro_rules! $m { ($x:expr) => { $x } } }",
    "id",
    "macro_rules!id{($x:expr)=>{$x}}"
)]
fn expands(#[case] definition: &str, #[case] arguments: &str, #[case] expected: &str) {
    let expansion = rules(definition, Edition::E2021).expand(&arguments.parse().unwrap()).unwrap();
    assert_eq!(expansion.to_string().replace(' ', ""), expected);
}

#[rstest]
#[case("($($t:tt)*) => {}", true)]
#[case("() => {{}}; ($e:expr) => { () }", true)]
#[case("($e:expr) => { #[cfg(test)] { show($e) } }", true)]
#[case("($e:expr) => { #[cfg(test)] show($e); }", true)]
#[case("($e:expr) => { #[cfg(unix)] show($e); }", false)]
#[case("($e:expr) => { #[cfg(test)] show($e); $e }", false)]
#[case("($($t:tt)*) => { #[cfg(test)] $($t)* }", false)]
#[case("() => {}; ($e:expr) => { $e }", false)]
fn tells_a_macro_that_does_nothing(#[case] definition: &str, #[case] expected: bool) {
    assert_eq!(rules(definition, Edition::E2021).expands_to_nothing(&Config::default()), expected);
}

const KINDS: &str = "block expr ident item lifetime literal meta pat pat_param path stmt tt ty vis";

/// Each is tried against every matcher.
const ARGUMENTS: &str = "| a | a + 1 | a + + | a a + 1 | a , b , | a , x , b | _ | 1 | - 1 | true | 'a | ..= | \
    { 1 } | const { 1 } | (a) | (a) (b) | [u8; 2] | &a | &mut a | ::a::b | a::<u8> | Vec<u8> | \
    Fn(u8) -> u8 | dyn A + B | fn f() {} | pub struct S; | pub(crate) a | let x = 1 | a = 1 | \
    a(b) | r#a | self | if a {} | @ a @ a b | a += b | #[a] b | \"a\" | <A>::b | a..b | !a";

const MATCHERS: &str = "$($a:ident)+ + $b:literal | $($a:ident)+ + + | $($a:ident),* $(,)? | \
    $($a:ident $(, x)*),* | $(@ a)* @ a b | $((a))* (b) | $($a:ident)+=* | $($a:tt)? | $a:tt $b:tt | \
    /** doc */ a | r#a | $v:vis $a:ident | $v:vis struct S; | $(#[$m:meta])* $a:ident";

/// What is passed on as each kind of fragment, to be tried against every other kind.
const PASSED: &str = "block { 1 } | expr a | expr 1 | expr - 1 | ident a | item fn f() {} | lifetime 'a | \
    literal 1 | meta a | pat a | path a | stmt a | tt a | ty a";

/// A macro that says whether its first rule fits, and a call of it.
struct Probe {
    matcher: String,
    /// The call goes through another macro, which passes the arguments on as this kind.
    passed_as: Option<&'static str>,
    arguments: &'static str,
}

impl Probe {
    fn all() -> Vec<Self> {
        let kinds = || KINDS.split(' ').map(|kind| format!("$x:{kind}"));
        let mut probes = Vec::new();
        for matcher in kinds().chain(MATCHERS.split('|').map(String::from)) {
            let probe = |arguments| Self { matcher: matcher.clone(), passed_as: None, arguments };
            probes.extend(ARGUMENTS.split('|').map(probe));
        }
        for (kind, arguments) in PASSED.split('|').filter_map(|text| text.trim().split_once(' ')) {
            probes.extend(kinds().chain(["a".into()]).map(|matcher| Self {
                matcher,
                passed_as: Some(kind),
                arguments,
            }));
        }
        probes
    }

    fn rules(&self) -> String {
        let say = |word| format!("{{ compile_error!(\"{word}\"); }}");
        format!("({}) => {}; ($($t:tt)*) => {};", self.matcher, say("fits"), say("other"))
    }

    fn line(&self, number: usize) -> String {
        let passing = self.passed_as.map_or("$($x:tt)*".into(), |kind| format!("$x:{kind}"));
        let passed = if self.passed_as.is_some() { "$x" } else { "$($x)*" };
        format!(
            "macro_rules! m{number} {{ {} }} macro_rules! p{number} {{ ({passing}) => {{ m{number}!{{{passed}}} }} }} p{number}!{{{}}}\n",
            self.rules(),
            self.arguments
        )
    }

    fn our_verdict(&self, edition: Edition) -> Option<bool> {
        let mut arguments: TokenStream = self.arguments.parse().unwrap();
        if let Some(kind) = self.passed_as {
            arguments =
                rules(&format!("($x:{kind}) => {{ $x }}"), edition).expand(&arguments).unwrap();
        }
        Some(rules(&self.rules(), edition).expand(&arguments)?.to_string().contains("fits"))
    }
}

#[rstest]
fn takes_the_rule_that_rustc_takes(#[values(Edition::E2018, Edition::E2024)] edition: Edition) {
    let probes = Probe::all();
    let folder = tempfile::tempdir().unwrap();
    let source: String = probes.iter().enumerate().map(|(at, probe)| probe.line(at)).collect();
    std::fs::write(folder.path().join("probes.rs"), source).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args([
        "probes.rs",
        "--crate-type=lib",
        "--error-format=short",
        "--edition",
        edition.as_str(),
    ]);
    let report = String::from_utf8(rustc.current_dir(&folder).output().unwrap().stderr).unwrap();

    let (mut agreed, mut wrong) = (0, Vec::new());
    for (at, probe) in probes.iter().enumerate() {
        let place = format!("probes.rs:{}:", at + 1);
        let errors: Vec<_> = report
            .lines()
            .filter(|line| line.starts_with(&place) && line.contains("error"))
            .collect();
        // A call that rustc refuses cannot be in a program, so any verdict on it will do.
        let expected = match errors[..] {
            [only] if only.ends_with("error: fits") => true,
            [only] if only.ends_with("error: other") => false,
            _ => continue,
        };
        // Doubt is safe, since the call is then kept, but it has to be rare.
        let verdict = probe.our_verdict(edition);
        agreed += usize::from(verdict == Some(expected));
        if verdict == Some(!expected) {
            wrong.push(format!(
                "({}) on {:?} {}: {expected}",
                probe.matcher, probe.passed_as, probe.arguments
            ));
        }
    }
    assert_eq!(wrong, [""; 0]);
    assert!(agreed * 10 > probes.len() * 8, "we agree on only {agreed} of {}", probes.len());
}
