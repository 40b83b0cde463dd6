//! Absurd input is refused by name, and large input that is within the limits is not.

use rstest::rstest;

use crate::support::{Outcome, Project};

const MANIFEST: &str = "[package]\nname = \"app\"\nedition = \"2021\"\n[workspace]\n";

fn bundle(files: impl IntoIterator<Item = (String, String)>) -> Outcome {
    let project = Project::from_files(files);
    project.write("Cargo.toml", MANIFEST);
    project.run(&["bundle", "app", "--no-check", "-o", "-"])
}

/// A program whose second line is `opening` and `closing`, each `count` times, around `middle`.
fn nested(prefix: &str, opening: &str, middle: &str, closing: &str, count: usize) -> Outcome {
    let body = format!("{prefix}{}{middle}{}", opening.repeat(count), closing.repeat(count));
    bundle([("src/main.rs".into(), format!("fn main() {{\n{body};\n}}\n"))])
}

#[rstest]
#[case::brackets("", "(", "1", ")", 250)]
#[case::blocks("", "{", "1", "}", 250)]
#[case::macro_arguments("", "vec![", "1", "]", 120)]
#[case::modules("", "mod a {", "", "}", 250)]
#[case::signs("", "- ", "1", "", 9_900)]
#[case::negations("", "!", "true", "", 9_900)]
#[case::attributes("", "-#[a]", "1", "", 4_900)]
#[case::references("let _: ", "& ", "u8", "", 9_900)]
#[case::sums("", "1 + ", "1", "", 9_900)]
#[case::calls("f", "()", "", "", 9_900)]
#[case::generics("let _: ", "A<B, ", "u8", ">", 3_200)]
#[case::qualified_types("let _: ", "<", "A", ">::B", 1_900)]
#[case::closures("", "|a, b| ", "1", "", 3_200)]
#[case::empty_closures("", "|| ", "1", "", 4_900)]
#[case::returns("", "return ", "1", "", 9_900)]
#[case::assignments("", "a = ", "1", "", 4_900)]
#[case::patterns("let ", "a @ ", "b = 1", "", 4_900)]
#[case::imports("use ", "a::", "b", "", 3_200)]
#[case::else_ifs("", "if a {} else ", "{}", "", 2_400)]
fn depth_is_refused_only_past_the_limit(
    #[case] prefix: &str,
    #[case] opening: &str,
    #[case] middle: &str,
    #[case] closing: &str,
    #[case] allowed: usize,
) {
    nested(prefix, opening, middle, closing, allowed).success();
    nested(prefix, opening, middle, closing, 30_000).failure().says("src/main.rs:2: ");
}

#[rstest]
#[case::closed(")")]
#[case::unclosed("")]
fn two_hundred_thousand_brackets(#[case] closing: &str) {
    nested("", "(", "1", closing, 200_000).failure().says("src/main.rs:");
}

#[rstest]
#[case::table("[", "-1, ", "]")]
#[case::masks("[", "A << 1 | B, ", "]")]
#[case::statements("{", "a += 1; ", "}")]
#[case::arms("match 1 {", "(1, 2) => {} ", "}")]
#[case::documented_items("", "/// text\n#[inline] pub fn f() -> A<B> {}\n", "")]
#[case::macro_items("", "m! {} ", "")]
#[case::doc_lines("", "/// text\n", "fn f() {}")]
fn long_flat_code_is_not_deep(
    #[case] opening: &str,
    #[case] repeated: &str,
    #[case] closing: &str,
) {
    nested(opening, repeated, closing, "", 12_000).success();
}

#[test]
fn modules_that_double_at_every_level() {
    let level = |n: usize| {
        (
            format!("src/m{n}.rs"),
            format!("#[path = \"m{0}.rs\"] mod a;\n#[path = \"m{0}.rs\"] mod b;\n", n + 1),
        )
    };
    let ends = [
        ("src/main.rs".into(), "mod m0;\nfn main() {}\n".into()),
        ("src/m40.rs".into(), String::new()),
    ];
    bundle((0..40).map(level).chain(ends)).failure().says("src/m").says("20000 files");
}

#[rstest]
#[case::endless("() => { again!(); }", "")]
#[case::doubling_calls("() => { again!(); again!(); }", "")]
#[case::doubling_tokens("($($t:tt)*) => { again!($($t)* $($t)*); }", "x")]
fn a_macro_that_never_ends_is_left_for_rustc(#[case] rule: &str, #[case] argument: &str) {
    let main = format!("macro_rules! again {{ {rule} }}\nagain!({argument});\nfn main() {{}}\n");
    bundle([("src/main.rs".into(), main)]).success().says("again!(");
}

#[test]
fn a_file_that_is_not_utf8() {
    let project = Project::from_files([("Cargo.toml".into(), MANIFEST.into())]);
    project.write("src/main.rs", b"fn main() {}\n// \xb3\xaa\xb9\xab\n");
    project.run(&["bundle", "app"]).failure().says("src/main.rs:2: this is not UTF-8");
}
