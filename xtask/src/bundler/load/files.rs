//! Opens source files, within the limits.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use cargo_metadata::Edition;

use super::{Loader, Origin, Place};
use crate::bundler::source::{Action, SourceFile, Wrapping};
use crate::bundler::syntax::edition_2015;
use crate::bundler::syntax::limits::{MAX_FILES, MAX_NESTING, MAX_SOURCE_BYTES};
use crate::bundler::table::{FileId, Id};

pub struct Opened {
    pub file: FileId,
    /// The canonical paths of the files that lead to it, and its own.
    chain: Rc<Vec<PathBuf>>,
}

impl Loader<'_> {
    pub(super) fn read_file(&mut self, path: &Path) -> Result<Opened> {
        let name = self.plan.display(self.krate, path);
        let canonical =
            self.reader.canonical(path).with_context(|| format!("cannot read {name}"))?;
        if self.at.open_files.contains(&canonical) {
            bail!("{name} includes itself; break the cycle");
        }
        if self.at.open_files.len() >= MAX_NESTING {
            bail!("{name} lies over {MAX_NESTING} files deep; flatten the modules");
        }
        let krate = &self.plan.crates[self.krate];
        let file = self.reader.source(self.krate, path, name, |text| {
            match (krate.stand_in, krate.target.edition) {
                (Some(source), _) => source.to_owned(),
                (None, Edition::E2015) => {
                    edition_2015::upgrade(text, &|name| krate.dependencies.contains_key(name))
                }
                _ => text,
            }
        })?;
        self.bytes_read += file.text.len();
        if self.bytes_read > MAX_SOURCE_BYTES || self.sources.next_id().index() >= MAX_FILES {
            bail!(
                "with {} the sources pass {MAX_FILES} files or {} MB; use fewer",
                file.name,
                MAX_SOURCE_BYTES >> 20
            );
        }
        let chain = self.at.open_files.iter().cloned().chain([canonical]).collect();
        Ok(Opened { file: self.sources.push(file), chain: Rc::new(chain) })
    }

    /// Replaces the items at `range` with `text`, which is then walked like any written code.
    pub(super) fn write_out(&mut self, range: Range<usize>, text: String) -> Result<()> {
        let outer = &self.sources[self.at.file];
        let mut file = SourceFile::new(&outer.path, outer.name.clone(), self.krate, text)?;
        file.stands_for_line = Some(outer.line_of(range.start));
        let opened = Opened { file: self.sources.push(file), chain: self.at.open_files.clone() };
        self.edit(range, Action::Splice(opened.file, Wrapping::Items));
        self.in_file(opened, Self::file_items)
    }

    pub(super) fn in_file<T>(&mut self, opened: Opened, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.index.file_scopes.insert(opened.file, self.at.scope);
        let place = Place {
            file: opened.file,
            origin: Origin::Written,
            open_files: opened.chain,
            ..self.at.clone()
        };
        self.in_place(place, walk)
    }

    pub(super) fn file_items(&mut self) -> Result<()> {
        let syntax = self.sources[self.at.file].syntax()?;
        syntax.items.iter().for_each(|item| self.item(item));
        Ok(())
    }
}
