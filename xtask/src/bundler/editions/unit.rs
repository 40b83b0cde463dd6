//! The used part of one crate as one file that is still a crate, and the way back to its sources.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Patch, RewrittenProgram, SourcePoint};
use crate::bundler::comments::through_comma;
use crate::bundler::index::{ImportForm, Kind, Meaning, UseEnd, UseTree};
use crate::bundler::plan::Dependency;
use crate::bundler::source::{Action, Edit, Wrapping};
use crate::bundler::syntax::{crate_marker, spelled, std_names};
use crate::bundler::table::{CrateId, FileId};

pub struct Unit {
    pub text: String,
    pieces: Vec<Piece>,
    line_starts: Vec<usize>,
}

/// A run of the unit's text.
struct Piece {
    range: Range<usize>,
    /// Where it was copied from, or where the edit that made it starts.
    source: SourcePoint,
    is_copied: bool,
}

/// The edits that cut each file down to what is used, and leave its paths alone.
pub struct Cuts(FxHashMap<FileId, Vec<Edit>>);

impl Cuts {
    pub fn new(program: RewrittenProgram) -> Self {
        let RewrittenProgram { index, usage, sources, .. } = program;
        let mut cuts = FxHashMap::<FileId, Vec<Edit>>::default();
        let mut spared = FxHashSet::default();
        for (id, node) in index.nodes.iter() {
            let Some(range) = node.range.clone() else { continue };
            match &node.kind {
                Kind::Use(written) if usage.is_live(id) => {
                    let edits = cuts.entry(node.file).or_default();
                    if !prune(program, &sources[node.file].text, &written.tree, edits) {
                        let range = written.tree.range.clone();
                        edits.push(Edit { range, action: Action::Inline("{}".into()) });
                    }
                }
                // In the bundle each module imports what such an item gives to its whole crate.
                Kind::Import(import) if matches!(import.form, ImportForm::ExternCrate(_)) => {
                    let prelude = &index.crates[index.krate(id)].extern_prelude;
                    if prelude
                        .get(&import.path.segments[0])
                        .is_none_or(|krate| is_used(program, krate))
                    {
                        spared.insert(SourcePoint { file: node.file, offset: range.start });
                    }
                }
                _ => {}
            }
        }
        for (file, source) in sources.iter() {
            let applies = |edit: &&Edit| match edit.action {
                Action::Remove => !spared.contains(&SourcePoint { file, offset: edit.range.start }),
                Action::Inline(_) | Action::Splice(..) => true,
                _ => false,
            };
            cuts.entry(file).or_default().extend(source.edits.iter().filter(applies).cloned());
        }
        Self(cuts)
    }
}

fn is_used(program: RewrittenProgram, krate: &Meaning) -> bool {
    match krate {
        Meaning::Item(root) => program.usage.is_live(*root),
        Meaning::External(path) => {
            std_names::is_crate(&path[0]) || program.usage.external_crates.contains(&path[0])
        }
        Meaning::Builtin | Meaning::Unseen => true,
    }
}

/// Removes the unused entries of the lists in `tree`, and says whether any part of it is used.
/// `text` is the file that it is written in.
///
/// No empty list is left behind a path, because Rust 1.89 rejects `super::{}`.
fn prune(program: RewrittenProgram, text: &str, tree: &UseTree, edits: &mut Vec<Edit>) -> bool {
    match &tree.end {
        UseEnd::Leaf { import, .. } => program.usage.is_live(*import),
        UseEnd::Group(members) => {
            let (used, unused): (Vec<_>, Vec<_>) =
                members.iter().partition(|member| prune(program, text, member, edits));
            for Range { start, end } in unused.iter().map(|member| member.range.clone()) {
                let range = start..end + through_comma(&text[end..]);
                edits.push(Edit { range, action: Action::Inline(String::new()) });
            }
            !used.is_empty()
        }
    }
}

impl Unit {
    pub fn new(program: RewrittenProgram, cuts: &Cuts, krate: CrateId, patches: &[Patch]) -> Self {
        let mut unit = Self { text: String::new(), pieces: Vec::new(), line_starts: vec![0] };
        unit.add_file(program, cuts, program.index.crates[krate].file, patches);
        for (name, dependency) in &program.plan.crates[krate].dependencies {
            if let Dependency::Provided(provided) = dependency
                && provided.name != **name
                && program.usage.external_crates.contains(&*provided.name)
            {
                unit.text += &format!(
                    "\n#[allow(unused_extern_crates)] extern crate {} as {};",
                    provided.name,
                    spelled(name)
                );
            }
        }
        // An expansion that is written out has this name for `$crate`. `--extern` gives the others.
        if unit.text.contains(&crate_marker(krate)) {
            unit.text += &format!("\nextern crate self as {};", crate_marker(krate));
        }
        if krate == program.plan.binary {
            // As a library it needs only its dependencies' metadata, but has to export `main`.
            unit.text += "\npub fn __exported_main() { let _ = main(); }\n";
        }
        unit.line_starts.extend(unit.text.match_indices('\n').map(|(at, _)| at + 1));
        unit
    }

    fn add_file(
        &mut self,
        program: RewrittenProgram,
        cuts: &Cuts,
        file: FileId,
        patches: &[Patch],
    ) {
        let text = &program.sources[file].text;
        let own = patches.iter().filter(|patch| patch.file == file).map(|patch| &patch.edit);
        let mut edits: Vec<_> = cuts.0[&file].iter().chain(own).collect();
        // Each edit comes before those inside it, and a removal before another of the same range.
        edits.sort_by_key(|Edit { range, action }| {
            (range.start, !range.is_empty(), Reverse(range.end), *action != Action::Remove)
        });
        let mut copied = 0;
        for Edit { range, action } in edits {
            if range.start < copied {
                continue;
            }
            self.push(&text[copied..range.start], SourcePoint { file, offset: copied }, true);
            copied = range.end;
            let spot = SourcePoint { file, offset: range.start };
            match action {
                Action::Inline(new) => self.push(new, spot, false),
                &Action::Splice(inner, wrapping) => {
                    let [opening, closing] = match wrapping {
                        Wrapping::ModuleBody => [" {\n", "\n}"],
                        Wrapping::Expression => ["(", "\n)"],
                        Wrapping::Items => ["", "\n"],
                    };
                    self.push(opening, spot, false);
                    self.add_file(program, cuts, inner, patches);
                    self.push(closing, spot, false);
                }
                _ => {}
            }
        }
        self.push(&text[copied..], SourcePoint { file, offset: copied }, true);
    }

    fn push(&mut self, text: &str, source: SourcePoint, is_copied: bool) {
        if !text.is_empty() {
            let range = self.text.len()..self.text.len() + text.len();
            self.pieces.push(Piece { range, source, is_copied });
            self.text += text;
        }
    }

    /// Where the byte at `offset` came from.
    pub fn spot_at(&self, offset: usize) -> Option<SourcePoint> {
        let piece = self.piece_at(offset).or(self.pieces.last())?;
        let inside =
            if piece.is_copied { offset.min(piece.range.end) - piece.range.start } else { 0 };
        Some(SourcePoint { offset: piece.source.offset + inside, ..piece.source })
    }

    /// The same for a `line` and a `column` in bytes, which both count from 1.
    pub fn spot_in_line(&self, line: usize, column: usize) -> Option<SourcePoint> {
        self.spot_at(self.line_starts.get(line.checked_sub(1)?)? + column.saturating_sub(1))
    }

    /// Where `range` starts in the sources, if all of it was copied from there in one piece.
    pub fn copied_from(&self, range: Range<usize>) -> Option<SourcePoint> {
        let starts = [range.start, range.start.saturating_sub(1)];
        let mut pieces = starts.into_iter().filter_map(|start| self.piece_at(start));
        let piece = pieces.find(|piece| piece.is_copied && range.end <= piece.range.end)?;
        Some(SourcePoint {
            offset: piece.source.offset + range.start - piece.range.start,
            ..piece.source
        })
    }

    fn piece_at(&self, offset: usize) -> Option<&Piece> {
        self.pieces.get(self.pieces.partition_point(|piece| piece.range.end <= offset))
    }
}
