//! Problems whose judge calls a function.

mod argument;
mod arguments;
#[doc(hidden)]
mod design;
#[doc(hidden)]
pub mod leetcode;
#[cfg(not(ONLINE_JUDGE))]
mod names;
#[doc(hidden)]
mod nodes;
mod returned;

use std::process::ExitCode;

use crate::{fail, parse_all, print, ParseError, Scanner};
use argument::Argument;
pub use arguments::{Arguments, Rows};
#[cfg(not(ONLINE_JUDGE))]
#[doc(hidden)]
pub use names::parameter_names;
use returned::Returned;

/// Calls a function with the arguments on standard input, and prints its result.
#[cfg(ONLINE_JUDGE)]
#[macro_export]
macro_rules! run_solution {
    ($function:path $(, $file:literal)?) => {
        $crate::function::run($function, &[])
    };
}

/// Calls a function with the arguments on standard input, and prints its result as JSON.
///
/// The function may have up to twelve arguments, in any form that [`Arguments`] reads. They and its
/// result may have these types:
///
/// | Rust | written as |
/// | --- | --- |
/// | any integer, `f32`, `f64` | a number |
/// | `bool` | `true` or `false` |
/// | `String`, `&str`, `char` | a string in double quotes |
/// | `Vec<T>`, `&[T]`, `[T; N]`, to any depth | `[a, b, …]` |
/// | `&T`, `&mut T` | what `T` is |
///
/// The names of the arguments are taken from the file that defines the function. That is `lib.rs`
/// beside the calling file, unless a second argument names another. A submission goes without them.
///
/// ```no_run
/// fn solution(words: &[&str], times: usize) -> Vec<String> {
///     words.iter().map(|word| word.repeat(times)).collect()
/// }
/// fn main() -> std::process::ExitCode {
///     grid_utils::run_solution!(solution, "mod.rs")
/// }
/// ```
#[cfg(not(ONLINE_JUDGE))]
#[macro_export]
macro_rules! run_solution {
    ($function:path) => {
        $crate::run_solution!($function, "lib.rs")
    };
    ($function:path, $file:literal) => {
        $crate::function::run(
            $function,
            &$crate::function::parameter_names(include_str!($file), stringify!($function)),
        )
    };
}

/// What [`run_solution!`](crate::run_solution) expands to. Without `names`, any name is taken.
#[doc(hidden)]
pub fn run<Values, F: Callable<Values>>(function: F, names: &[String]) -> ExitCode {
    local!(crate::local::prompt_at_a_terminal());
    let values = parse_all(std::io::stdin(), |scanner| read::<Values, F>(scanner, names));
    values.map_or_else(fail, |values| print(function.call(values)))
}

/// Reads all of the arguments of `F`.
#[doc(hidden)]
pub fn read<Values, F: Callable<Values>>(
    scanner: &mut Scanner,
    names: &[String],
) -> Result<Values, ParseError> {
    let values = Arguments::read_all(scanner, |arguments| F::read(arguments, names))?;
    // This is what a new problem's cases say, until its function has been written.
    if F::ARGUMENTS == 0 && !scanner.at_end() {
        return Err(scanner.expected("no input, as the function has no arguments yet"));
    }
    Ok(values)
}

/// A function that a judge can call. `Values` is the tuple of its arguments.
#[doc(hidden)]
pub trait Callable<Values> {
    const ARGUMENTS: usize;

    fn read(arguments: &mut Arguments, names: &[String]) -> Result<Values, ParseError>;

    /// The result, as JSON.
    fn call(self, values: Values) -> String;
}

/// Implements [`Callable`] for functions of these arguments, and of each shorter list of them.
macro_rules! solutions {
    (@one $($Type:ident $value:ident)*) => {
        impl<Function, Output, $($Type),*> Callable<($($Type,)*)> for Function
        where
            Function: FnOnce($($Type),*) -> Output,
            Output: Returned,
            $($Type: Argument,)*
        {
            const ARGUMENTS: usize = <[&str]>::len(&[$(stringify!($value)),*]);

            // A function may have no arguments.
            #[allow(unused)]
            fn read(arguments: &mut Arguments, names: &[String]) -> Result<($($Type,)*), ParseError> {
                let mut names = names.iter();
                Ok(($(read_argument::<$Type>(arguments, names.next().map(String::as_str))?,)*))
            }

            fn call(self, ($($value,)*): ($($Type,)*)) -> String {
                let mut json = String::new();
                self($($value),*).write_json(&mut json);
                json
            }
        }
    };
    () => {
        solutions!(@one);
    };
    ($Type:ident $value:ident $($rest:ident)*) => {
        solutions!(@one $Type $value $($rest)*);
        solutions!($($rest)*);
    };
}

solutions!(A a B b C c D d E e F f G g H h I i J j K k L l);

fn read_argument<T: Argument>(
    arguments: &mut Arguments,
    name: Option<&str>,
) -> Result<T, ParseError> {
    let is_name = |word: &str| match name {
        Some(name) if name != "_" => is_same_name(word, name),
        _ => word.starts_with(char::is_alphabetic) && word.parse::<bool>().is_err(),
    };
    let value = arguments.pass_name(is_name).and_then(|layout| T::read(arguments.scanner, layout));
    value.map_err(|error| match name {
        Some(name) => error.about(&format!("argument `{name}`")),
        None => error,
    })
}

/// Whether a statement's `word` means the Rust `name`: `numRows` is `num_rows`, and `_num_rows` too.
fn is_same_name(word: &str, name: &str) -> bool {
    let letters = |text: &str| text.trim_start_matches("r#").replace('_', "").to_ascii_lowercase();
    // `move` is a keyword in Rust, so LeetCode has another name for that method.
    word.starts_with(|c: char| c.is_alphabetic() || c == '_') && letters(word) == letters(name)
        || (word, name) == ("move", "make_a_move")
}

/// The result is taken from the last line of the output, so a build that is judged first ends any
/// line that a `print!` in the solution has left open.
#[doc(hidden)]
pub fn end_debug_output() {
    #[cfg(ONLINE_JUDGE)]
    println!();
}
