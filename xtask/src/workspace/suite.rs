//! The cases and facts that another tool keeps for a problem.

use std::collections::HashSet;
use std::path::PathBuf;

use super::facts::Facts;

#[derive(Clone, Debug, Default)]
pub struct Suite {
    pub facts: Facts,
    pub cases: Vec<ForeignCase>,
    /// What the tool says that cannot be carried over.
    pub caveats: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct ForeignCase {
    pub name: Option<String>,
    pub input: Content,
    pub answer: Option<Content>,
    /// The time limit and the way of judging, where the case has its own.
    pub facts: Facts,
}

/// An input or an answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Text(String),
    File(PathBuf),
}

impl ForeignCase {
    pub fn of_texts(input: String, answer: Option<String>) -> Self {
        let (input, answer) = (Content::Text(input), answer.map(Content::Text));
        Self { name: None, input, answer, facts: Facts::default() }
    }
}

impl Suite {
    /// Gives every case a name of its own, under which its facts then stand among the suite's.
    pub(super) fn name_cases(&mut self) {
        let mut taken = HashSet::new();
        for (case, number) in self.cases.iter_mut().zip(1..) {
            let own = case.name.take().filter(|name| !taken.contains(name));
            let name = own.unwrap_or_else(|| format!("case-{number}"));
            if !case.facts.settings().is_empty() {
                self.facts.cases.insert(name.clone(), case.facts.clone());
            }
            taken.insert(name.clone());
            case.name = Some(name);
        }
    }
}
