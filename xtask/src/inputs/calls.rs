//! The arguments of a function, from any of the forms in which an input may give them.

use crate::function::{Signature, Type, Value};

/// How the lists in a value are written, unless they start with a bracket.
#[derive(Clone, Copy, PartialEq)]
enum Lists {
    /// A count, and then the items.
    Counted,
    /// The items, up to the end of the line.
    Line,
}

/// Reads one JSON array, or else the values one by one, with or without their names.
pub fn arguments(signature: &Signature, input: &[u8]) -> Option<Vec<Value>> {
    let mut text = str::from_utf8(input).ok()?;
    let types = || signature.parameters.iter().map(|parameter| &parameter.ty);
    if let Some(Value::List(values)) = Value::parse(text)
        && values.len() == signature.parameters.len()
        && types().zip(&values).all(|(ty, value)| ty.fit(value).is_ok())
    {
        return Some(values);
    }
    let mut values = Vec::new();
    for ty in types() {
        text = text.trim_start().trim_start_matches(',').trim_start();
        let after_name = text.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
        text = after_name.trim_start().strip_prefix('=').unwrap_or(text);
        values.push(read(&mut text, ty, Lists::Counted)?);
    }
    text.trim().is_empty().then_some(values)
}

/// The input as one JSON array, which is the form that a function in any language is called with.
pub fn as_json(signature: &Signature, input: &[u8]) -> Option<String> {
    Some(format!("{}\n", Value::List(arguments(signature, input)?)))
}

fn read(text: &mut &str, ty: &Type, lists: Lists) -> Option<Value> {
    let item = match ty {
        Type::List { item, .. } if !text.trim_start().starts_with('[') => item,
        _ => return Value::read(text).ok().filter(|value| ty.fit(value).is_ok()),
    };
    if lists == Lists::Counted || item.depth() > 0 {
        let count: usize = Value::read(text).ok()?.to_string().parse().ok()?;
        return (0..count)
            .map(|_| read(text, item, Lists::Line))
            .collect::<Option<_>>()
            .map(Value::List);
    }
    let mut items = vec![read(text, item, lists)?];
    while text.lines().next().is_some_and(|rest| !rest.trim().is_empty()) {
        items.push(read(text, item, lists)?);
    }
    Some(Value::List(items))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::function::{Origin, Parameter};

    #[rstest]
    #[case::array("[7, [[1, 2], [3]]]")]
    #[case::named("n = 7, rows = [[1,2],[3]]")]
    #[case::one_by_one("7\n[[1,2],[3]]\n")]
    #[case::counted("7 2\n1 2\n3\n")]
    fn every_form_gives_the_same_array(#[case] input: &str) {
        let int = Type::named("i32").unwrap();
        let rows = Type::list(Type::list(int.clone(), None), None);
        let parameters = [("n", int.clone()), ("rows", rows)]
            .map(|(name, ty)| Parameter { name: name.into(), ty });
        let signature = Signature {
            function: "f".into(),
            parameters: parameters.into(),
            result: int,
            origin: Origin::Function,
            leetcode: None,
        };
        assert_eq!(as_json(&signature, input.as_bytes()).unwrap(), "[7,[[1,2],[3]]]\n");
        assert_eq!(as_json(&signature, format!("{input} x").as_bytes()), None);
    }
}
