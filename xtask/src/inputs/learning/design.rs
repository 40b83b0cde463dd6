//! Infers the layout of a design problem's calls. Only the methods that a sample calls are in it,
//! since the class may have helpers that the judge knows nothing of.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::arguments::{Column, Inference};
use super::layouts::Inferred;
use crate::function::leetcode::Class;
use crate::function::{Parameter, Type};
use crate::inputs::flat::{self, FlatCall};
use crate::inputs::samples::SampleInput;
use crate::inputs::schema::quoted;

pub fn infer(class: &Class, samples: &[SampleInput]) -> Result<Inferred> {
    let read = |sample: &SampleInput| {
        let calls = flat::calls(&sample.input);
        calls.with_context(|| format!("the case `{}` does not fit the class", sample.name))
    };
    let samples = samples.iter().map(read).collect::<Result<Vec<_>>>()?;
    // Shrinking prefers the first method, and one that the samples call early needs no other before it.
    let mut methods = Vec::new();
    for name in samples.iter().flatten().filter_map(|call| call.name.as_deref()) {
        if methods.iter().all(|&(known, _)| known != name) {
            methods.push((name, class.method(name)?));
        }
    }

    let mut layout = CallLayout { samples: &samples, rules: String::new(), shared: HashMap::new() };
    let mut text = layout.line(None, &class.constructor.parameters);
    text += "\ncalls times until the end:\n  one of:\n";
    for (name, method) in methods {
        let line = format!("    {} {}", quoted(name), layout.line(Some(name), &method.parameters));
        text += &format!("{}\n", line.trim_end());
    }
    let text = text.trim_start().to_owned() + &layout.rules;
    Ok(Inferred { text, rivals: Vec::new(), pins: Vec::new() })
}

struct CallLayout<'a> {
    samples: &'a [Vec<FlatCall>],
    rules: String,
    /// The names that are taken, each with its type if another method may use the name too.
    shared: HashMap<&'a str, Option<&'a Type>>,
}

impl<'a> CallLayout<'a> {
    /// The arguments of the method that the calls name so, or else those of the constructor.
    fn line(&mut self, method: Option<&str>, parameters: &'a [Parameter]) -> String {
        let (mut parts, mut inference) = (Vec::new(), Inference::default());
        for (index, Parameter { name, ty }) in parameters.iter().enumerate() {
            // One `key` for `put` and `get` has one range, so that a `get` often finds something.
            let own = Some(ty).filter(|_| method.is_some() && ty.depth() == 0);
            let name = name.trim_start_matches('_');
            let is_free =
                self.shared.get(name).is_none_or(|other| other.is_some() && *other == own);
            let name = if is_free && name.starts_with(char::is_alphabetic) && name != "calls" {
                self.shared.insert(name, own);
                name.into()
            } else {
                format!("{}_{name}", method.unwrap_or("new"))
            };
            let column = Column::from_iter(self.samples.iter().map(|calls| {
                let calls = calls.iter().filter(|call| call.name.as_deref() == method);
                calls.map(|call| &call.arguments[index]).collect()
            }));
            parts.push(inference.part(&name, ty, &column));
        }
        self.rules += &inference.rules;
        parts.join(" ")
    }
}
