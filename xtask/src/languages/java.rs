//! Java ties a file's name to its public class, and a saved solution seldom keeps that name.

use std::path::Path;

use anyhow::Result;

use super::launch::{CommandLine, use_tool};
use crate::files;

pub fn compile(file: &Path, source: &str, folder: &Path) -> Result<()> {
    let copy = folder.join(format!("{}.java", main_class(source)));
    files::replace(&copy, source.as_bytes())?;
    use_tool(&["javac"], file, |it| it.args(["-encoding", "UTF-8", "-d"]).arg(folder).arg(&copy))
        .map(drop)
}

pub fn launch(file: &Path, source: &str, folder: &Path) -> Result<CommandLine> {
    use_tool(&["java"], file, |java| java.arg("-version"))?;
    let class = main_class(source);
    let package = source.lines().find_map(|line| line.strip_prefix("package ")?.split_once(';'));
    let class = package.map_or(class.into(), |(package, _)| format!("{}.{class}", package.trim()));
    // These make the machine start sooner, which is nearly all that a tiny input costs.
    let java = CommandLine::new("java").arg("-XX:+UseSerialGC").arg("-XX:TieredStopAtLevel=1");
    Ok(java.arg("-Xss256m").arg("-cp").arg(folder).arg(class))
}

/// The last class that starts at the margin before `main`.
fn main_class(source: &str) -> &str {
    let before_main = source.split("void main").next().unwrap_or_default();
    let mut heads = before_main.lines().rev().filter(|line| line.starts_with(char::is_alphabetic));
    let name = heads.find_map(|line| {
        let mut words = line.split([' ', '\t', '{']).filter(|word| !word.is_empty());
        words.find(|&word| word == "class").and_then(|_| words.next())
    });
    name.filter(|name| name.chars().all(|it| it.is_alphanumeric() || it == '_')).unwrap_or("Main")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("public class Main{\n public static void main(String[] a) {}}", "Main")]
    #[case("class P {}\npublic class Boj1 {\n  class Q {}\n  static void main() {}}", "Boj1")]
    #[case("// class Old\nclass Solution {\n static void main() {}}\nclass Q {}", "Solution")]
    fn the_class_around_main_is_run(#[case] source: &str, #[case] class: &str) {
        assert_eq!(super::main_class(source), class);
    }
}
