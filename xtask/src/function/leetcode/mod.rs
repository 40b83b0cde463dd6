//! Problems in LeetCode's form. `src/solution.rs` holds the text of the site's editor, and
//! `src/main.rs` stands in for the site with a call of `grid_utils::leetcode_main!`.

mod main_file;
mod python;
mod solution;

use anyhow::{Context, Result, bail, ensure};

pub use self::main_file::{macro_arguments, prepare_for_cargo, prepare_sources};
pub(super) use self::solution::signature;
pub use self::solution::{SOLUTION_FILE, node_types};
use super::{Parameter, Signature, Type, Value};
use crate::ui::counted;

/// The name of the judge's profile.
pub const JUDGE: &str = "leetcode";

/// How LeetCode uses a solution, and what it takes as the result.
#[derive(Clone, Debug, PartialEq)]
pub enum Usage {
    /// The file has no function yet.
    Unwritten,
    /// It calls a function of `Solution`, and takes what that returns.
    Returns,
    /// The function returns nothing. It borrows the arguments at these indices, and leaves its
    /// result in the first of them.
    InPlace { lent: Vec<usize> },
    /// Likewise, but the function returns a count, and the result is only that many items.
    Prefix { lent: Vec<usize> },
    /// It encodes the argument with one method of a class, and decodes that with another.
    RoundTrip { encode: String, decode: String },
    /// It makes an object and calls a list of its methods. The signature's two parameters are the
    /// list of names and the list of arguments.
    Design(Class),
}

/// The type that a design problem asks for.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    /// It has the type's name, as in a list of calls.
    pub constructor: Method,
    pub methods: Vec<Method>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Method {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Option<Type>,
}

/// One entry of a design problem's two lists.
pub struct Call<'a> {
    /// As the list spells it.
    pub name: &'a str,
    pub method: &'a Method,
    pub arguments: Vec<Value>,
}

impl Signature {
    /// The class, if this is a design problem.
    pub fn class(&self) -> Option<&Class> {
        match &self.leetcode {
            Some(Usage::Design(class)) => Some(class),
            _ => None,
        }
    }
}

impl Class {
    /// The method that a list of calls means by `name`.
    pub fn method(&self, name: &str) -> Result<&Method> {
        self.methods.iter().find(|method| is_same_name(name, &method.name)).with_context(|| {
            let known = Vec::from_iter(self.methods.iter().map(|method| method.name.as_str()));
            let class = &self.constructor.name;
            format!("`{class}` has no method for `{name}`; a judge can call {}", known.join(", "))
        })
    }

    /// Checks the two `lists` of a case against the class. The first call is the constructor's.
    pub fn calls<'a>(&'a self, lists: &'a [Value]) -> Result<Vec<Call<'a>>> {
        let class = &self.constructor.name;
        let [Value::List(names), Value::List(arguments)] = lists else {
            bail!("expected a list of the calls of `{class}`, and then a list of their arguments");
        };
        ensure!(
            names.len() == arguments.len() && !names.is_empty(),
            "it has {}, but {} of arguments",
            counted(names.len(), "call"),
            counted(arguments.len(), "list")
        );
        let call = |(index, (name, arguments)): (usize, (&'a Value, &Value))| {
            let place = || format!("call {}, {}", index + 1, name.brief());
            self.call(index == 0, name, arguments).with_context(place)
        };
        names.iter().zip(arguments).enumerate().map(call).collect()
    }

    fn call<'a>(&'a self, is_first: bool, name: &'a Value, arguments: &Value) -> Result<Call<'a>> {
        let (Value::Text(name), Value::List(arguments)) = (name, arguments) else {
            bail!("expected a name in quotes, with an array of arguments in the second list");
        };
        let method = if is_first { &self.constructor } else { self.method(name)? };
        ensure!(is_same_name(name, &method.name), "the solution's class is `{}`", method.name);
        ensure!(
            arguments.len() == method.parameters.len(),
            "it has {}, but the solution takes {}",
            counted(arguments.len(), "argument"),
            method.parameters.len()
        );
        let fit = |(Parameter { name, ty }, value): (&Parameter, &Value)| {
            ty.fit(value).with_context(|| format!("argument `{name}`"))
        };
        let arguments = method.parameters.iter().zip(arguments).map(fit).collect::<Result<_>>()?;
        Ok(Call { name, method, arguments })
    }
}

/// The index of the tree whose nodes later arguments may name.
pub fn first_tree(parameters: &[Parameter]) -> Option<usize> {
    parameters.iter().position(|parameter| parameter.ty == Type::Tree)
}

/// Whether a statement's `word` means the Rust `name`: `getMin` is `get_min`. grid-utils has the
/// same rule.
pub fn is_same_name(word: &str, name: &str) -> bool {
    let letters = |text: &str| text.replace('_', "").to_ascii_lowercase();
    // `move` is a keyword in Rust, so LeetCode has another name for that method.
    letters(word) == letters(name) || (word, name) == ("move", "make_a_move")
}

/// The signature of a solution with this text.
#[cfg(test)]
pub fn signature_of(solution: &str) -> Signature {
    let source = super::source::Source::of_leetcode(SOLUTION_FILE.into(), solution.into());
    signature(&source.unwrap(), None).unwrap()
}
