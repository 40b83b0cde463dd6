//! Added to a procedural macro's crate, to run its macros and write down what they return.
//!
//! It must compile in every edition, so each path starts at `self` or `std`.

extern crate proc_macro;

pub use self::proc_macro::TokenStream;
use self::proc_macro::{Delimiter, Group, Literal, Spacing, Span, TokenTree};

/// Takes `"file" name (arguments) (input)`, and writes what the macro `name` makes of these to
/// `file.output`, or why it panicked to `file.panic`.
pub fn record(
    request: TokenStream,
    call: fn(&str, TokenStream, TokenStream) -> TokenStream,
) -> TokenStream {
    let request: Vec<TokenTree> = request.into_iter().collect();
    let inside = |at: usize| match request[at] {
        TokenTree::Group(ref group) => group.stream(),
        _ => TokenStream::new(),
    };
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        call(&request[1].to_string(), inside(2), inside(3))
    }));
    let (extension, text) = match outcome {
        Ok(output) => ("output", text_of(output)),
        Err(cause) => {
            let fixed = cause.downcast_ref::<&str>().map(|text| text.to_string());
            ("panic", fixed.or_else(|| cause.downcast_ref().cloned()).unwrap_or_default())
        }
    };
    let folder = std::path::PathBuf::from(std::env::var_os("XTASK_RECORDS").unwrap());
    let file = folder.join(request[0].to_string().trim_matches('"')).with_extension(extension);
    std::fs::write(file, text).unwrap();
    TokenStream::new()
}

/// `stream` as code, with `__hygienic` before each name or string that is the macro's own.
fn text_of(stream: TokenStream) -> String {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    let mut text = String::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        if let Some(printed) = stringified(&tokens[at..]) {
            text += &format!("concat ! ({}) ", Literal::string(&printed));
            at += 3;
            continue;
        }
        text += &match *token {
            TokenTree::Group(ref group) => text_of_group(group),
            TokenTree::Punct(ref sign) if sign.spacing() == Spacing::Joint => sign.to_string(),
            TokenTree::Punct(ref sign) => format!("{} ", sign),
            _ if is_hygienic(token.span()) => format!("__hygienic {} ", token),
            _ => format!("{} ", token),
        };
        at += 1;
    }
    text
}

fn text_of_group(group: &Group) -> String {
    let inside = text_of(group.stream());
    match group.delimiter() {
        Delimiter::Parenthesis => format!("({}) ", inside),
        Delimiter::Brace => format!("{{{}}} ", inside),
        Delimiter::Bracket => format!("[{}] ", inside),
        // rustc too ignores an invisible group that a procedural macro has made.
        Delimiter::None => inside,
    }
}

/// The value of the `stringify!` that `tokens` start with, if formatting could change it.
fn stringified(tokens: &[TokenTree]) -> Option<String> {
    let arguments = match (tokens.first()?, tokens.get(1)?, tokens.get(2)?) {
        (TokenTree::Ident(name), TokenTree::Punct(bang), TokenTree::Group(group))
            if name.to_string() == "stringify" && bang.as_char() == '!' =>
        {
            group.stream()
        }
        _ => return None,
    };
    let text = arguments.to_string();
    let is_word = text.chars().all(|c| c.is_alphanumeric() || c == '_');
    // Inside a `macro_rules!`, the value is not known yet.
    let has_metavariable = text_of(arguments).split('"').step_by(2).any(|code| code.contains('$'));
    if is_word || has_metavariable { None } else { Some(text) }
}

/// Spans cannot be compared on stable Rust, but their debug output can.
fn is_hygienic(span: Span) -> bool {
    let own = Span::mixed_site();
    format!("{:?}", span.located_at(own)) == format!("{:?}", own)
}
