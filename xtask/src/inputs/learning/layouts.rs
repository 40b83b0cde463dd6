//! Infers the layout of an input from its samples, and writes it as the start of an `input` text.
//!
//! Many layouts fit a sample, since any line can be called "some values". Each part of a layout
//! therefore has a cost, and one in which a number explains the length of what follows is cheap.
//! The search takes the cheapest that fits all samples. Any that is nearly as cheap is its rival.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::shapes::{
    Cases, Cursor, InlineList, LineBlock, Row, SampleCount, SampleLayout, SampleLine, is_number,
};

/// Costs are in hundredths of the cost of one value that explains nothing.
type Cost = usize;

/// A layout that costs at most this much more than the best one could as well be meant.
const RIVALRY: Cost = 45;
const MOST_STEPS: usize = 4_000;
const MOST_BLOCKS: usize = 12;
/// The most values on a line that are taken to differ in meaning.
const MOST_SCALARS: usize = 8;

/// The layout that the samples suggest.
pub struct Inferred {
    pub text: String,
    /// Other layouts that fit as well.
    pub rivals: Vec<String>,
    /// Limits that keep an input within all of those layouts.
    pub pins: Vec<String>,
}

/// The start of a layout, and how far it gets in each sample. In a loop, it is in the first case.
#[derive(Clone)]
struct PartialLayout<'a> {
    layout: SampleLayout,
    cursors: Vec<Cursor<'a>>,
    cost: Cost,
}

pub fn infer(samples: &[String]) -> Option<Inferred> {
    let split = |keeps_blanks: bool| -> Vec<Vec<SampleLine>> {
        let lines = |sample| {
            str::trim_end(sample).lines().map(|line| Vec::from_iter(line.split_whitespace()))
        };
        samples
            .iter()
            .map(|it| lines(it).filter(|line| keeps_blanks || !line.is_empty()).collect())
            .collect()
    };
    search(&split(true)).or_else(|| search(&split(false)))
}

fn search(samples: &[Vec<SampleLine>]) -> Option<Inferred> {
    let cursors = Vec::from_iter(samples.iter().map(|lines| Cursor::new(lines)));
    let mut states = vec![PartialLayout { layout: SampleLayout::default(), cursors, cost: 0 }];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let mut found: Vec<PartialLayout> = Vec::new();
    for _ in 0..MOST_STEPS {
        let Some(Reverse((cost, index))) = queue.pop() else { break };
        if found.first().is_some_and(|best| cost > best.cost + RIVALRY) {
            break;
        }
        let state = states[index].clone();
        if state.layout.is_complete() && samples.iter().all(|lines| state.layout.fits(lines)) {
            found.push(state);
            continue;
        }
        for next in state.successors(samples) {
            queue.push(Reverse((next.cost, states.len())));
            states.push(next);
        }
    }
    let (best, rivals) = found.split_first()?;
    // Nearly any sample is "some lines of text", so such a layout casts no doubt on another.
    let rivals = Vec::from_iter(rivals.iter().filter(|it| !it.layout.is_shapeless()).take(3));
    let pins = BTreeSet::from_iter(rivals.iter().flat_map(|rival| best.pins_against(rival)));
    let rivals = rivals.iter().map(|rival| rival.layout.text()).collect();
    Some(Inferred { text: best.layout.text(), rivals, pins: pins.into_iter().collect() })
}

impl<'a> PartialLayout<'a> {
    fn successors(&self, samples: &[Vec<SampleLine>]) -> Vec<Self> {
        let mut next = Vec::new();
        if self.layout.blocks.len() == MOST_BLOCKS {
            return next;
        }
        for (block, mut cost) in self.blocks() {
            // What ends the cases usually stands in for the first line of another.
            if let Some((start, Cases::UntilMark(mark))) = &self.layout.cases
                && *start == self.layout.blocks.len()
                && mark.contains(' ')
                && block.scalars() != mark.split(' ').count()
            {
                cost += 250;
            }
            let mut state = self.clone();
            if state.cursors.iter_mut().all(|cursor| cursor.pass(&block).is_some()) {
                state.layout.blocks.push(block);
                state.cost += cost;
                next.push(state);
            }
        }
        for (cases, cost) in self.loops(samples) {
            let mut state = self.clone();
            state.layout.cases = Some((self.layout.blocks.len(), cases));
            state.cost += cost;
            next.push(state);
        }
        next
    }

    /// The ways in which all the rest could be one case after another.
    fn loops(&self, samples: &[Vec<SampleLine>]) -> Vec<(Cases, Cost)> {
        // An empty line before the first case belongs to that case.
        if self.layout.cases.is_some()
            || self.layout.blocks.last() == Some(&LineBlock::One(Row::Blank))
        {
            return Vec::new();
        }
        let unused =
            (0..self.cursors[0].values.len()).filter(|&value| !self.layout.counts_by(value));
        let times = |value| {
            let is_just_read = value + 1 == self.cursors[0].values.len();
            let doubt = self.doubt_about_single(SampleCount::Of { value, plus: 0 });
            (Cases::Times(value), doubt + if is_just_read { 40 } else { 190 })
        };
        let mut loops = Vec::from_iter(unused.map(times));
        if self.layout.blocks.len() > 2 {
            return loops;
        }
        // Cases that nothing counts seldom have a line before them.
        let head_cost = 200 * self.layout.blocks.len();
        loops.push((Cases::UntilEnd, 420 + head_cost));
        if let Some(last) =
            samples[0].last().filter(|&last| samples.iter().all(|it| it.last() == Some(last)))
        {
            let is_mark = match last[..] {
                [word] if !is_number(word) => {
                    word.len() <= 4 && samples.iter().all(|it| it.len() > 2) || word == "#"
                }
                _ => last.iter().all(|word| ["0", "-1"].contains(word)),
            };
            let cost = match () {
                () if samples.len() > 1 => 80,
                () if last.len() > 1 => 120,
                () => 250,
            };
            loops.extend(is_mark.then(|| (Cases::UntilMark(last.join(" ")), cost + head_cost)));
        }
        loops
    }

    /// Any 1 can be said to count the next line. That is only likely of the input's first value.
    fn doubt_about_single(&self, count: SampleCount) -> Cost {
        let is_always_one = self.cursors.iter().all(|it| count.of(&it.values) <= Some(1));
        if is_always_one && self.cursors[0].values.len() > 1 { 150 } else { 0 }
    }

    /// The blocks that may come next, judged by the first sample that has lines left.
    fn blocks(&self) -> Vec<(LineBlock, Cost)> {
        let Some(cursor) = self.cursors.iter().find(|cursor| !cursor.lines.is_empty()) else {
            return Vec::new();
        };
        if cursor.lines[0].is_empty() {
            return vec![(LineBlock::One(Row::Blank), 30)];
        }
        let mut blocks = Vec::from_iter(
            self.rows(cursor, false).into_iter().map(|(row, cost)| (LineBlock::One(row), cost)),
        );
        let rows = self.rows(cursor, true);
        let mut counts = self.counts(&cursor.values, |count| count <= cursor.lines.len());
        let alike =
            cursor.lines.iter().take_while(|line| line.len() == cursor.lines[0].len()).count();
        let is_plausible = self.cursors.len() > 1 || alike <= 10;
        counts.extend(
            (alike > 2)
                .then_some((SampleCount::Fixed(alike), if is_plausible { 290 } else { 700 })),
        );
        for (count, cost) in counts {
            let typed = self.typed_row(count);
            let triangles = [true, false].map(|grows| (Row::Triangle { grows }, 220));
            for (row, row_cost) in rows.iter().cloned().chain(typed).chain(triangles) {
                // Where two sizes are equal, each more likely has a use of its own.
                let is_square =
                    matches!(&row, Row::Values { list: Some(list), .. } if list.count == count);
                blocks.push((
                    LineBlock::Many(count, row),
                    40 + cost
                        + self.doubt_about_single(count)
                        + row_cost
                        + 10 * usize::from(is_square),
                ));
            }
        }
        blocks
    }

    /// The forms that the next line may have.
    fn rows(&self, cursor: &Cursor, is_repeated: bool) -> Vec<(Row, Cost)> {
        let line = &cursor.lines[0];
        let scalars =
            |count: usize| Vec::from_iter(line[..count].iter().map(|word| is_number(word)));
        let mut rows = Vec::new();
        if !line.iter().all(|word| is_number(word)) {
            rows.push((Row::Text, 450));
        } else if !is_repeated && self.layout.cases.is_none() {
            // Many lines of any numbers would fit every sample, and so yield only illegal inputs.
            rows.push((Row::Numbers, 450));
        }
        if line.len() <= MOST_SCALARS {
            // Rows of three or four values are about as common as rows of two.
            let cost = match line.len() {
                3 if is_repeated => 200,
                width @ 4.. if is_repeated => 60 * width,
                width => 100 * width + 20 * usize::from(!is_repeated),
            };
            rows.push((Row::Values { scalars: scalars(line.len()), list: None }, cost));
        }
        let has_two_words = |it: &Cursor| it.lines.first().is_some_and(|line| line.len() == 2);
        for before in 0..line.len().min(4) {
            let mut values = cursor.values.clone();
            values.extend(line[..before].iter().map(|word| word.parse().ok()));
            for (width, width_cost) in [(1, 0), (2, 100), (3, 150)] {
                let fits = |count| before + count * width == line.len();
                for (count, cost) in self.counts(&values, fits) {
                    let oddity = match count {
                        // That is found as a list of pairs.
                        SampleCount::Twice(_) => continue,
                        // Values stand before a list mostly because one of them is its length.
                        _ if before > 0
                            && count.values().iter().all(|&it| it < cursor.values.len()) =>
                        {
                            150
                        }
                        // A 1 with one value after it is seldom a list's length.
                        _ if before > 0 && self.cursors.iter().all(has_two_words) => 60,
                        SampleCount::Of { plus: 0, .. } => 0,
                        // Few grids are one cell wider or narrower than a number says.
                        _ if is_repeated => 120,
                        _ => 0,
                    };
                    let list = Some(InlineList { count, width });
                    let cost = 100 * before + 160 + cost + width_cost + oddity;
                    rows.push((Row::Values { scalars: scalars(before), list }, cost));
                }
            }
        }
        if line.len() > 4 {
            let list = Some(InlineList { count: SampleCount::Fixed(line.len()), width: 1 });
            rows.push((Row::Values { scalars: Vec::new(), list }, 400));
        }
        rows
    }

    /// The counts that can be made of `values`, and whose result is wanted.
    fn counts(
        &self,
        values: &[Option<usize>],
        is_wanted: impl Fn(usize) -> bool,
    ) -> Vec<(SampleCount, Cost)> {
        let mut counts = Vec::new();
        for value in 0..values.len() {
            // Of equal values, the first that has no use yet is the most likely.
            let bias = value.min(9) + if self.layout.counts_by(value) { 10 } else { 0 };
            counts.push((SampleCount::Of { value, plus: 0 }, bias));
            counts.push((SampleCount::Of { value, plus: -1 }, 70 + bias));
            counts.push((SampleCount::Of { value, plus: 1 }, 150 + bias));
            counts.push((SampleCount::Twice(value), 170 + bias));
            counts.extend((0..value).map(|other| (SampleCount::Sum(other, value), 170)));
        }
        // The number of cases says nothing about the size of one.
        if let Some((_, Cases::Times(times))) = self.layout.cases {
            counts.retain(|(count, _)| !count.values().contains(&times));
        }
        counts.retain(|(count, _)| count.of(values).is_some_and(&is_wanted));
        counts
    }

    /// Queries, whose first word decides how many values follow it.
    fn typed_row(&self, count: SampleCount) -> Option<(Row, Cost)> {
        const MOST_KINDS: usize = 12;
        let lines = self.cursors.iter().map(|cursor| cursor.lines.get(..count.of(&cursor.values)?));
        let lines: Vec<&SampleLine> =
            lines.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect();
        let kinds: BTreeSet<_> = lines
            .iter()
            .map(|line| Some((line.first()?.to_string(), line.len() - 1)))
            .collect::<Option<_>>()?;
        let words = BTreeSet::from_iter(kinds.iter().map(|(word, _)| word.as_str()));
        let widths = BTreeSet::from_iter(kinds.iter().map(|(_, width)| *width));
        if words.len() != kinds.len()
            || !(2..=MOST_KINDS).contains(&kinds.len())
            || widths.last() > Some(&MOST_SCALARS)
        {
            return None;
        }
        let is_numbered = (0..=1).any(|first| {
            words.iter().zip(first..).all(|(word, number)| *word == number.to_string())
        });
        // A sample need not show every kind.
        let has_low_numbers = words.iter().all(|word| word.parse().is_ok_and(|it: u8| it <= 6));
        let has_repeat = lines.len() > kinds.len();
        let are_commands = words.iter().all(|word| !is_number(word));
        let number = |line: &SampleLine, column: usize| line.get(column)?.parse::<i128>().ok();
        // The first ends of a graph's edges are often few too, but then in order or the smaller.
        let is_like_edges = lines.is_sorted_by_key(|line| line[0])
            || lines.iter().all(|line| number(line, 0) < number(line, 1));
        let cost = match () {
            () if widths.len() > 1 && (are_commands || (is_numbered && has_repeat)) => 210,
            () if widths.len() > 1 && (is_numbered || (has_low_numbers && has_repeat)) => 330,
            () if is_numbered
                && kinds.len() <= 3
                && lines.len() >= 2 * kinds.len()
                && !is_like_edges
                && widths.first().is_some_and(|width| (2..=3).contains(width))
                && matches!(count, SampleCount::Of { plus: 0, .. })
                && lines.iter().any(|line| number(line, 1).max(number(line, 2)) > Some(3)) =>
            {
                110
            }
            () => return None,
        };
        Some((Row::Typed(kinds.into_iter().collect()), cost))
    }

    /// Limits under which this layout and `rival` agree where they first differ.
    fn pins_against(&self, rival: &Self) -> Vec<String> {
        let names = self.layout.names();
        let values = self.layout.counts_where_differing(&rival.layout);
        let in_samples = |value: usize| {
            Vec::from_iter(self.cursors.iter().map(|it| it.values.get(value).copied().flatten()))
        };
        if let [first, second] = values[..]
            && in_samples(first) == in_samples(second)
        {
            return vec![format!("{} = {}", names[second], names[first])];
        }
        let constant = |&value: &usize| {
            let all = in_samples(value);
            Some(format!(
                "{} = {}",
                names[value],
                all[0].filter(|_| all.iter().all(|it| *it == all[0]))?
            ))
        };
        values.iter().filter_map(constant).collect()
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    fn infer(samples: &[&str]) -> super::Inferred {
        super::infer(&Vec::from_iter(samples.iter().map(|it| it.replace('/', "\n")))).unwrap()
    }

    #[rstest]
    #[case::scalars(&["3 7"], "a b")]
    #[case::list(&["5 20/7 3 9 4 12", "3 2/8 1 8"], "n m/a[n]")]
    #[case::grid(&["2 4/1 0 0 1/0 0 1 1"], "n m/n lines: a[m]")]
    #[case::tree(&["5/1 2/1 3/3 4/3 5"], "n/n - 1 lines: a b")]
    #[case::cases(&["2/3/5 6 7/4/9 9 9 9"], "t/t times:/  n/  a[n]")]
    #[case::cases_after_empty_lines(&["2//3/5 6 7//4/9 9 9 9"], "t/t times:/  empty line/  n/  a[n]")]
    #[case::queries(&["4/1 5/2 7 8/3/1 9"], "n/n times:/  one of:/    1 a/    2 b c/    3")]
    #[case::commands(&["3/push 5/pop/push 7"], "n/n times:/  one of:/    \"pop\"/    \"push\" a")]
    #[case::lists_with_lengths(&["2/4 7 7 8 9/5 6 6 6 6 6"], "n/n lines: m a[m]")]
    #[case::end_mark(&["3 2/.../.#./4 1/..../0 0"], "t times until 0 0:/  n m/  m lines: a")]
    #[case::triangle(&["4/7/3 8/8 1 0/2 7 4 4"], "n/i = 1..n lines: a[i]")]
    #[case::upper_triangle(&["4/5 6 7/8 9/5"], "n/i = 1..n - 1 lines: a[n - i]")]
    #[case::weights_and_tree(&["5/1 3 4 1 2/1 2/2 3/4 3/4 5"], "n/a[n]/n - 1 lines: b c")]
    #[case::three_pairs(&["3/33 79/9 15/7 8"], "n/n lines: a b")]
    #[case::three_rows_of_four(&["3/10 12 3 9/10 12 7 2/13 11 5 6"], "n/n lines: a b c d")]
    #[case::a_one_that_counts_nothing(&["6 17 1/3 5 2 6 9 1"], "n m k/a[n]")]
    #[case::two_cases_of_two_rows(&["2/3/5 1 9/3 5 7/2/4 8/2 6"], "t/t times:/  n/  a[n]/  b[n]")]
    #[case::to_the_end(&["7 9/8 8/6 6", "5 5/9 9/7 7/8 6"], "t times until the end:/  a b")]
    fn the_plainest_layout_is_found(#[case] samples: &[&str], #[case] layout: &str) {
        let inferred = infer(samples);
        assert_eq!(inferred.text.trim_end().replace('\n', "/"), layout);
        assert_eq!(inferred.rivals, [""; 0]);
    }

    #[test]
    fn a_one_before_another_value_is_no_length() {
        assert_eq!(infer(&["1 1"]).rivals, [""; 0]);
    }

    #[test]
    fn lines_that_nothing_explains_have_no_layout() {
        let lines = (1..=20).map(|row| "77 ".repeat(1 + row * row % 7) + "\n");
        assert!(super::infer(&[lines.collect()]).is_none());
    }

    #[rstest]
    #[case::square(&["4 4/1 0 0 1/0 0 1 1/1 1 1 1/0 0 0 0"], "m = n")]
    #[case::one_case(&["1/4/5 6 7 8"], "a = 1")]
    fn a_rival_is_named_with_what_keeps_both_in_step(#[case] samples: &[&str], #[case] pin: &str) {
        let inferred = infer(samples);
        assert!(!inferred.rivals.is_empty());
        assert_eq!(inferred.pins, [pin]);
    }
}
