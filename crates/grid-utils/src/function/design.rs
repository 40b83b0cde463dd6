//! Design problems, whose judge makes an object and calls a list of its methods.
//!
//! The input is two lists of one length. The first names the type and then each method, and the
//! second holds the arguments of each call: `["Counter","add"] [[0],[5]]`.

use std::process::ExitCode;

use super::argument::Argument;
use super::arguments::{Arguments, Layout};
use super::returned::Returned;
use super::{is_same_name, read_argument};
use crate::{fail, parse_all, print, Parsed, Scanner};

/// A call whose arguments have been read. It returns its result as JSON.
pub type Call<Object> = Box<dyn FnOnce(&mut Object) -> String>;

/// The call of `new`, whose arguments have been read.
pub type Construction<Object> = Box<dyn FnOnce() -> Object>;

/// A type as the judge knows it.
pub struct Class<Object> {
    pub name: &'static str,
    pub read_new: fn(&mut Arguments) -> Parsed<Construction<Object>>,
    pub methods: Vec<Method<Object>>,
}

pub struct Method<Object> {
    pub name: &'static str,
    pub read_call: fn(&mut Arguments) -> Parsed<Call<Object>>,
}

/// Reads the next argument of a call.
pub fn argument<T: Argument>(arguments: &mut Arguments, name: &str) -> Parsed<T> {
    read_argument(arguments, Some(name))
}

/// A result as JSON. A method that returns nothing gives `null`.
pub fn json(result: impl Returned) -> String {
    let mut json = String::new();
    result.write_json(&mut json);
    json
}

impl Returned for () {
    fn write_json(&self, json: &mut String) {
        json.push_str("null");
    }
}

impl<Object> Class<Object> {
    /// Makes the calls on standard input, and prints the list of their results.
    pub fn run(&self) -> ExitCode {
        local!(crate::local::prompt_at_a_terminal());
        self.results(std::io::stdin()).map_or_else(fail, print)
    }

    /// The results of the calls in `input`. None is made unless the whole input is well-formed.
    pub fn results(&self, input: impl std::io::Read) -> Parsed<String> {
        let read = |scanner: &mut Scanner| Arguments::read_all(scanner, |lists| self.read(lists));
        let (construct, calls) = parse_all(input, read)?;
        let mut object = construct();
        let mut results = vec![json(())];
        results.extend(calls.into_iter().map(|call| call(&mut object)));
        super::end_debug_output();
        Ok(format!("[{}]", results.join(",")))
    }

    fn read(&self, lists: &mut Arguments) -> Parsed<(Construction<Object>, Vec<Call<Object>>)> {
        lists.pass_name(|_| false)?;
        let names = Vec::<String>::read(lists.scanner, Layout::Brackets)?;
        if !names.first().is_some_and(|first| is_same_name(first, self.name)) {
            let expected = format!("a list of calls that starts with {:?}", self.name);
            return Err(lists.scanner.mismatch(expected, format!("{:?}", names.first())));
        }
        lists.pass_name(|_| false)?;
        let scanner = &mut *lists.scanner;
        scanner.require("[")?;
        let construct = read_list(scanner, self.read_new).map_err(|it| it.about("`new`"))?;
        let mut calls = Vec::new();
        for (index, name) in names.iter().enumerate().skip(1) {
            let call = self.read_call(scanner, name);
            calls
                .push(call.map_err(|error| error.about(&format!("call {}, `{name}`", index + 1)))?);
        }
        scanner.require("]").map(|()| (construct, calls))
    }

    fn read_call(&self, scanner: &mut Scanner, name: &str) -> Parsed<Call<Object>> {
        let Some(method) = self.methods.iter().find(|method| is_same_name(name, method.name))
        else {
            return Err(scanner.mismatch(format!("a method of `{}`", self.name), "no such method"));
        };
        scanner.require(",")?;
        read_list(scanner, method.read_call)
    }
}

/// Reads the arguments of one call, with the brackets around them.
fn read_list<T>(scanner: &mut Scanner, read: fn(&mut Arguments) -> Parsed<T>) -> Parsed<T> {
    if !scanner.next_is("[") {
        return Err(scanner.error("`[`"));
    }
    let mut arguments = Arguments::open(scanner);
    let call = read(&mut arguments)?;
    arguments.close().map(|()| call)
}
