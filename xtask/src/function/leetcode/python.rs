//! Tells `call.py` how LeetCode would call a Python solution.
//!
//! The types come from the Rust solution, since posted Python often has no annotations.

use serde_json::{Value as Json, json};

use super::{Method, Usage};
use crate::function::{Parameter, Signature, Type};

impl Signature {
    /// The argument for `call.py`: JSON without spaces. Other judges' functions need none.
    pub fn for_python(&self) -> Option<String> {
        let mut description = function(&self.function, &self.parameters, Some(&self.result));
        let method = |it: &Method| function(&it.name, &it.parameters, it.result.as_ref());
        let (usage, detail) = match self.leetcode.as_ref()? {
            Usage::Unwritten | Usage::Returns => ("returns", Json::Null),
            Usage::InPlace { lent } => ("in-place", json!(lent[0])),
            Usage::Prefix { lent } => ("prefix", json!(lent[0])),
            Usage::RoundTrip { encode, decode } => ("round-trip", json!([encode, decode])),
            Usage::Design(class) => (
                "design",
                [&class.constructor].into_iter().chain(&class.methods).map(method).collect(),
            ),
        };
        (description["usage"], description["detail"]) = (usage.into(), detail);
        Some(description.to_string())
    }
}

fn function(name: &str, parameters: &[Parameter], result: Option<&Type>) -> Json {
    let parameters = Vec::from_iter(parameters.iter().map(|parameter| kind(&parameter.ty)));
    json!({ "name": name, "parameters": parameters, "result": result.map(kind) })
}

/// A name, or for a list an array that holds the kind of its items.
fn kind(ty: &Type) -> Json {
    match ty {
        Type::List { item, .. } => json!([kind(item)]),
        Type::Char | Type::String => "text".into(),
        Type::LinkedList => "list".into(),
        Type::Tree | Type::Subtree => "tree".into(),
        Type::Any => "any".into(),
        Type::Int { .. } | Type::Float | Type::Bool => ty.to_string().into(),
    }
}
