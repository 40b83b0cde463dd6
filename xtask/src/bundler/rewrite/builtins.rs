//! std's macros that read what a judge does not have: files, Cargo's variables, features, and
//! places in the sources. Each call becomes its value.

use std::ops::Range;

use proc_macro2::{Group, Literal};

use super::tokens::{Context, Inside, Scan};
use crate::bundler::source::{Action, Edit};
use crate::bundler::syntax::cfg::Truth;
use crate::bundler::syntax::{Tokens, constant_text, is_listed, spelled, std_names};
use crate::bundler::table::ScopeId;

const BUILTINS: &str =
    "cfg env option_env include include_str include_bytes line column file module_path";

impl<'a> Scan<'a> {
    /// Handles the call of `name!` at `at`, if it is one of these.
    pub(super) fn builtin(
        &mut self,
        name: &str,
        tokens: &Tokens,
        at: usize,
        arguments: &Group,
        context: Context<'a>,
    ) -> bool {
        let index = self.rewriter.index;
        let is_qualified = tokens.follows_colons(at);
        let is_of_std = at >= 3
            && tokens.ident(at - 3).is_some_and(|krate| std_names::is_crate(&krate.to_string()));
        let is_hidden = || {
            index.macros_named(name).iter().any(|&node| {
                self.rewriter
                    .usage
                    .callers
                    .get(&node)
                    .is_some_and(|files| files.contains(&context.caller))
            })
        };
        if !is_listed(BUILTINS, name) || if is_qualified { !is_of_std } else { is_hidden() } {
            return false;
        }
        let first = at
            - if !is_qualified {
                0
            } else if tokens.follows_colons(at - 3) {
                5
            } else {
                3
            };
        let range = tokens.0[first].span().byte_range().start..arguments.span().byte_range().end;
        match self.value_of(name, arguments, range.clone(), context) {
            Ok(Some(value)) => self.edits.push(Edit { range, action: Action::Inline(value) }),
            Ok(None) => {}
            // Inside the call, so that the loader's edit of an `include!` wins.
            Err(reason) => {
                self.refuse(range.start + 1, format!("cannot bundle this `{name}!`: {reason}"))
            }
        }
        true
    }

    fn value_of(
        &mut self,
        name: &str,
        arguments: &Group,
        range: Range<usize>,
        context: Context<'a>,
    ) -> Result<Option<String>, String> {
        let krate = &self.rewriter.plan.crates[self.krate(context.caller)];
        let text = || constant_text(arguments.stream(), &krate.environment);
        let quoted = |text: &str| Literal::string(text).to_string();
        let variable = |name: &str| krate.portable_variable(name);
        let file = &self.rewriter.sources[self.file];
        Ok(Some(match name {
            "cfg" => match krate.config.evaluate_stream(arguments.stream()) {
                Truth::Known(value) => value.to_string(),
                Truth::Open(_) => {
                    self.decide_options(arguments.stream(), context);
                    return Ok(None);
                }
            },
            "env" => {
                let name = text()?;
                quoted(
                    variable(&name)
                        .ok_or(format!("a judge does not set `{name}`; write the value out"))?,
                )
            }
            "option_env" => {
                return Ok(text()
                    .ok()
                    .and_then(|name| variable(&name))
                    .map(|value| format!("::core::option::Option::Some({})", quoted(value))));
            }
            "include" => {
                return Err(
                    "it stands inside another macro; move it out, into a constant or function"
                        .into(),
                );
            }
            "include_bytes" => {
                Literal::byte_string(&self.read_included(&text()?, context)?).to_string()
            }
            "include_str" => {
                let path = text()?;
                quoted(
                    &String::from_utf8(self.read_included(&path, context)?)
                        .map_err(|_| format!("{path} is not UTF-8; use `include_bytes!`"))?,
                )
            }
            _ if matches!(context.inside, Inside::Definition(_)) => {
                return self.place_in_macro(name, range.start, context);
            }
            "line" => format!("{}u32", file.line_of(range.start)),
            "column" => format!(
                "{}u32",
                file.text[file.line_start(range.start)..range.start].chars().count() + 1
            ),
            "file" => quoted(&self.file_macro_value(self.file)),
            _ => quoted(&self.module_path(context.module)),
        }))
    }

    fn read_included(&self, relative: &str, context: Context) -> Result<Vec<u8>, String> {
        let caller = &self.rewriter.sources[context.caller];
        let path = caller.path.with_file_name("").join(relative);
        let shown = self.rewriter.plan.display(caller.krate, &path);
        self.rewriter.reader.bytes(&path).map_err(|error| format!("cannot read {shown}: {error}"))
    }

    fn module_path(&self, module: ScopeId) -> String {
        let index = self.rewriter.index;
        let around = index.modules_around(module);
        let mut names: Vec<_> = around.map(|module| spelled(&index.scopes[module].name)).collect();
        names.reverse();
        names.join("::")
    }

    /// Refuses the word at `at` where no edit can keep its meaning.
    pub(super) fn unbundleable(
        &mut self,
        word: &str,
        tokens: &Tokens,
        at: usize,
        context: Context<'a>,
    ) {
        let offset = || tokens.0[at].span().byte_range().start;
        let in_macro = !matches!(context.inside, Inside::Code);
        match word {
            "mod"
                if in_macro
                    && tokens.is_punct(at + 2 + usize::from(tokens.is_punct(at + 1, '$')), ';') =>
            {
                self.refuse(
                    offset(),
                    "a macro declares a file module here; declare it outside the macro".into(),
                );
            }
            "feature" | "ONLINE_JUDGE"
                if matches!(context.inside, Inside::Arguments) && self.facts.has_open_cfg =>
            {
                let length = if word == "feature" { 3 } else { 1 };
                tokens
                    .0
                    .get(at..at + length)
                    .into_iter()
                    .for_each(|option| self.decide_option(option, context));
            }
            _ => {}
        }
    }
}
