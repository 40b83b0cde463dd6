//! What the `proc-` fixtures cannot show: when a macro's crate is built, and where errors point.

use rstest::rstest;

use crate::support::{Outcome, Project};

const WORKSPACE: &str = r#"
-- Cargo.toml --
[package]
name = "app"
edition = "2021"
[dependencies]
kit = { path = "kit" }
maker = { path = "maker" }
[workspace]
-- kit/Cargo.toml --
[package]
name = "kit"
edition = "2021"
[dependencies]
maker = { path = "../maker" }
-- kit/src/lib.rs --
#[derive(maker::Helper)]
pub struct Marked;
pub fn one() -> u8 { 1 }
pub fn unused() -> u8 { maker::value!() }
-- maker/Cargo.toml --
[package]
name = "maker"
edition = "2024"
[lib]
proc-macro = true
-- maker/src/lib.rs --
use proc_macro::{Delimiter, Group, TokenStream, TokenTree};
mod value;
#[proc_macro]
pub fn value(_: TokenStream) -> TokenStream { value::CODE.parse().unwrap() }
#[proc_macro_derive(Helper)]
pub fn helper(_: TokenStream) -> TokenStream { "pub fn helper() -> u8 { 77 }".parse().unwrap() }
#[proc_macro_attribute]
pub fn prefix(mut before: TokenStream, item: TokenStream) -> TokenStream {
    let mut tokens: Vec<_> = item.into_iter().collect();
    before.extend(tokens.pop());
    tokens.push(TokenTree::from(Group::new(Delimiter::Brace, before)));
    tokens.into_iter().collect()
}
-- maker/src/value.rs --
pub const CODE: &str = "41";
"#;

fn project(main: &str) -> Project {
    let project = Project::new(WORKSPACE);
    project.write("src/main.rs", main);
    project
}

fn bundle(project: &Project) -> Outcome {
    project.run(&["bundle", "app", "--no-check", "-o", "-"])
}

#[test]
fn a_crate_is_built_only_once_kept_code_applies_its_macro() {
    let project = project("use maker::value;\nfn main() { kit::one(); }");
    project.write("maker/src/value.rs", "compile_error!(\"it was built\");");
    bundle(&project).success();
    project.write("src/main.rs", "fn main() {\n    let _ = kit::Marked;\n}");
    bundle(&project).failure().says("kit/src/lib.rs:1: ").says("`Helper`").says("it was built");
}

#[test]
fn an_unused_type_is_expanded_for_a_name_that_only_its_derive_makes() {
    bundle(&project("fn main() { kit::helper(); }")).success().says("77");
}

#[test]
fn a_crate_is_built_again_only_when_a_module_of_it_changes() {
    let project = project("fn main() { println!(\"{}\", maker::value!()); }");
    let built_at = || {
        let mut folders = project.path("target/xtask/proc-macros").read_dir().unwrap();
        let listing = folders.next().unwrap().unwrap().path().join("maker.d");
        listing.metadata().unwrap().modified().unwrap()
    };
    bundle(&project).success().says("\"{}\", 41");
    let first = built_at();
    bundle(&project).success().says("\"{}\", 41");
    assert_eq!(built_at(), first);
    project.write("maker/src/value.rs", "pub const CODE: &str = \"420\";");
    bundle(&project).success().says("\"{}\", 420");
}

#[test]
fn errors_point_at_the_users_line_or_at_the_call() {
    let main = "\n#[maker::prefix(let _ = 1; first;)]\nfn main() {\n\n    second(other);\n}\nfn other() { third; }";
    let outcome = project(main).run(&["bundle", "app", "-o", "-"]).failure();
    outcome.says("src/main.rs:2").says("src/main.rs:5").says("src/main.rs:7");
}

#[rstest]
#[case::endless("maker::value!()", "over 128 deep")]
#[case::no_expression("struct", "its output is not an expression")]
#[case::newer_edition("if let Some(_) = A.borrow().get(0) { 1 } else { 2 }", "edition 2024")]
fn refuses_output(#[case] code: &str, #[case] reason: &str) {
    let project = project("fn main() { let _ = maker::value!(); }");
    project.write("maker/src/value.rs", format!("pub const CODE: &str = {code:?};"));
    bundle(&project).failure().says("src/main.rs:1: ").says("`value` of `maker`").says(reason);
}

#[test]
#[ignore = "downloads crates"]
fn registry_macro_that_the_judge_provides_stays_a_call() {
    let project = project("#[proconio::fastout]\nfn main() { println!(\"{}\", maker::value!()); }");
    let with_proconio = "[dependencies]\nproconio = { version = \"0.5\", features = [\"derive\"] }";
    project
        .write("Cargo.toml", project.read("Cargo.toml").replace("[dependencies]", with_proconio));
    let outcome = project.run(&["bundle", "app", "--judge", "atcoder", "--no-check", "-o", "-"]);
    outcome.success().says("#[proconio::fastout]").says("\"{}\", 41");
}
