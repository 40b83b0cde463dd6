//! The reads of `parse` that have been met so far, each with the field that stands for it.

use std::sync::{Mutex, MutexGuard};

use super::messages::{Read, ReadKind, SiteKey};
use crate::inputs::schema::{Domain, FieldEffect, FieldId, Schema, scaled};

/// The keys of the two fields that no read stands for. Real keys are hashes.
pub const EMPTY_LIST: SiteKey = 0;
pub const CASES_BEFORE_THE_MARK: SiteKey = 1;

#[derive(Default)]
pub struct Sites(Mutex<Vec<ReadSite>>);

#[derive(Clone)]
pub struct ReadSite {
    pub field: FieldId,
    key: SiteKey,
    name: String,
    pub purpose: SitePurpose,
    /// Whether `parse` states a rule about it.
    pub has_rule: bool,
}

#[derive(Clone, PartialEq)]
pub enum SitePurpose {
    /// A number with a stated range.
    Ranged,
    /// A number with none.
    Open,
    /// One of a few known words or letters.
    Options(Vec<String>),
    /// A letter, of which only experiments show whether `parse` takes it.
    Letter,
    Text,
    /// Whether a token that `parse` looks for is there.
    Flag,
    /// The length of a list, with its limit if one is stated.
    Length(Option<i128>),
}

impl SitePurpose {
    pub fn of(read: &Read) -> Self {
        let is_number = |limit: &str| scaled(limit, 0).is_some() || limit.ends_with("inf");
        match (read.kind, read.low.chars().next(), read.high.chars().next()) {
            // `int` takes a range of characters too.
            (ReadKind::Ranged, Some(low), Some(high))
                if !is_number(read.low) || !is_number(read.high) =>
            {
                Self::Options((low..=high).map(String::from).collect())
            }
            (ReadKind::Ranged, ..) => Self::Ranged,
            (ReadKind::Open, ..) => Self::Open,
            (ReadKind::Bool, ..) => Self::Options(vec!["false".into(), "true".into()]),
            (ReadKind::Letter, ..) => Self::Letter,
            (ReadKind::Word | ReadKind::Line | ReadKind::String, ..) => Self::Text,
        }
    }
}

impl Sites {
    /// The field of the read `key`, which is added if it is new.
    pub fn field(
        &self,
        key: SiteKey,
        name: &str,
        purpose: impl FnOnce() -> SitePurpose,
    ) -> FieldId {
        let mut sites = self.lock();
        if let Some(known) = sites.iter().find(|site| site.key == key) {
            return known.field;
        }
        let field = FieldId(sites.len() * FieldId::PARTS);
        sites.push(ReadSite { field, key, name: name.into(), purpose: purpose(), has_rule: false });
        field
    }

    pub fn mark_ruled(&self, field: FieldId) {
        self.lock()[field.0 / FieldId::PARTS].has_rule = true;
    }

    pub fn all(&self) -> Vec<ReadSite> {
        self.lock().clone()
    }

    /// Gives `schema` a field for each read that it lacks.
    pub fn extend(&self, schema: &mut Schema) {
        for site in self.all().into_iter().skip(schema.ids().count() / FieldId::PARTS) {
            let id = schema.add(&unused_name(schema, &site.name));
            let field = schema.field_mut(id);
            field.counts_cases = site.name.ends_with("cases");
            (field.domain, field.effect) = match site.purpose {
                SitePurpose::Ranged | SitePurpose::Open => (Domain::Number, FieldEffect::Size),
                SitePurpose::Length(_) => (Domain::Unknown, FieldEffect::Size),
                SitePurpose::Options(options) => (Domain::OneOf(options), FieldEffect::None),
                SitePurpose::Letter | SitePurpose::Text | SitePurpose::Flag => {
                    (Domain::Unknown, FieldEffect::None)
                }
            };
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<ReadSite>> {
        self.0.lock().expect("no holder panics")
    }
}

/// Makes a name for reports of what `parse` calls a read: "a start time" becomes `start_time`.
fn unused_name(schema: &Schema, what: &str) -> String {
    let what =
        ["a ", "an ", "the "].iter().find_map(|article| what.strip_prefix(article)).unwrap_or(what);
    let is_plain =
        !what.is_empty() && what.chars().all(|it| it.is_alphanumeric() || " _".contains(it));
    let stem = if is_plain { what.replace(' ', "_") } else { "value".into() };
    let mut names =
        [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
    names.find(|name| schema.ids().all(|id| schema.field(id).name != *name)).unwrap_or_default()
}
