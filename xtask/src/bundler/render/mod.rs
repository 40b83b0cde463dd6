//! Applies the edits: the solver's text, and each library's as a module.

mod licence;
mod writer;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use super::comments::with_comments;
use super::index::Index;
use super::origins::{Origin, Origins};
use super::plan::BundlePlan;
use super::reader::Reader;
use super::rewrite::Layout;
use super::source::{Action, Edit, SourceFile, Sources, Wrapping};
use super::table::FileId;
pub use writer::Writer;

pub struct Rendered {
    pub text: String,
    pub origins: Origins,
    /// The licence notices in the text.
    pub notices: Vec<String>,
}

struct Renderer<'a> {
    plan: &'a BundlePlan,
    index: &'a Index,
    sources: &'a Sources,
    layout: &'a Layout,
    reader: &'a Reader<'a>,
    writer: Writer,
    notices: Vec<String>,
}

/// `heading` is a few lines of plain text for the top of the file.
pub fn render(
    plan: &BundlePlan,
    index: &Index,
    sources: &Sources,
    layout: &Layout,
    reader: &Reader,
    heading: &str,
) -> Result<Rendered> {
    let mut renderer = Renderer {
        plan,
        index,
        sources,
        layout,
        reader,
        writer: Writer::default(),
        notices: Vec::new(),
    };
    renderer.writer.write(&as_comment(heading));
    renderer.writer.blank_line();
    layout
        .crate_attributes
        .iter()
        .for_each(|attribute| renderer.writer.write(&format!("{attribute}\n")));
    renderer.file(index.crates[plan.binary].file)?;
    for helper in &layout.helpers {
        renderer.writer.blank_line();
        renderer.writer.write(helper);
    }
    let (text, origins) = renderer.writer.finish();
    Ok(Rendered { text, origins, notices: renderer.notices })
}

impl Renderer<'_> {
    fn file(&mut self, id: FileId) -> Result<()> {
        let file = &self.sources[id];
        let name: Arc<str> = file.name.as_str().into();
        let origin = |offset| {
            Some(Origin { file: name.clone(), line: file.line_of(offset), krate: file.krate })
        };
        let mut copied = 0;
        for (range, action) in ordered_edits(file) {
            if range.start < copied {
                continue;
            }
            self.writer.copy(file, copied..range.start, &origin);
            copied = range.end;
            match action {
                Action::Replace(text) | Action::Inline(text) => {
                    self.writer.push("", origin(range.start));
                    self.writer.write(text);
                }
                Action::Remove | Action::RemoveFromList | Action::Erase => {
                    self.writer.note_removal()
                }
                Action::Splice(inner, wrapping) => self.splice(*inner, *wrapping)?,
                Action::Libraries => self.libraries()?,
                Action::Refuse(message) => return Err(file.error(range.start, message)),
            }
        }
        self.writer.copy(file, copied..file.text.len(), &origin);
        Ok(())
    }

    /// The file keeps its own indentation here. The layout adds the module's at the end.
    fn splice(&mut self, id: FileId, wrapping: Wrapping) -> Result<()> {
        let indentation = self.writer.own_indentation();
        self.writer.write(match wrapping {
            Wrapping::ModuleBody => " {",
            Wrapping::Expression => "(",
            Wrapping::Items => "",
        });
        self.writer.start_fresh();
        self.file(id)?;
        self.writer.start_fresh();
        self.writer.write(&indentation);
        match wrapping {
            Wrapping::ModuleBody => self.writer.close_module(),
            Wrapping::Expression => self.writer.write(")"),
            Wrapping::Items => self.writer.note_removal(),
        }
        Ok(())
    }

    /// Each library comes before those that it uses, so the file reads from the top down.
    fn libraries(&mut self) -> Result<()> {
        for (&id, name) in self.layout.modules.iter().rev() {
            let krate = &self.plan.crates[id];
            self.writer.blank_line();
            let mut allowed = "unused";
            if krate.is_foreign {
                let notice = as_comment(&licence::notice(
                    self.reader,
                    krate,
                    self.sources.values().filter(|file| file.krate == id),
                ));
                self.writer.write(&notice);
                self.notices.push(notice);
                allowed = "warnings";
            }
            // As a module, a library has no public interface, so rustc would warn of each field or
            // variant that this solver does not use.
            self.writer.write(&format!("#[allow({allowed})]\nmod {name}"));
            self.splice(self.index.crates[id].file, Wrapping::ModuleBody)?;
            self.writer.blank_line();
        }
        Ok(())
    }
}

/// The edits of `file` with their full ranges, each before those inside it.
fn ordered_edits(file: &SourceFile) -> Vec<(Range<usize>, &Action)> {
    let mut edits: Vec<_> =
        file.edits.iter().map(|edit| (full_range(file, edit), &edit.action)).collect();
    edits.sort_by_key(|(range, action)| {
        let rank = match action {
            Action::Replace(_) | Action::Inline(_) | Action::Libraries if range.is_empty() => 0,
            Action::Remove | Action::RemoveFromList => 1,
            Action::Refuse(_) => 2,
            _ => 3,
        };
        (range.start, rank, Reverse(range.end))
    });
    edits
}

fn full_range(file: &SourceFile, edit: &Edit) -> Range<usize> {
    let Range { start, end } = edit.range;
    let rest = &file.text[end.min(file.text.len())..];
    match edit.action {
        Action::Remove => with_comments(file, start..end),
        Action::RemoveFromList => {
            with_comments(file, start..end + super::comments::through_comma(rest))
        }
        Action::Erase => start..file.text.len() - rest.trim_start_matches([' ', '\t']).len(),
        _ => start..end,
    }
}

/// `text` as `//` lines that stay a comment, whatever it holds.
fn as_comment(text: &str) -> String {
    // rustc rejects the characters that turn the writing direction, even in a comment.
    let is_shown = |c: &char| {
        (*c == '\t' || !c.is_control())
            && !matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let lines = text
        .lines()
        .map(|line| format!("// {}", line.chars().filter(is_shown).collect::<String>()));
    lines.map(|line| format!("{}\n", line.trim_end())).collect()
}
