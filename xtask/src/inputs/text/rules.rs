//! The second part of the `input` text: the limits and the rules.

use anyhow::{Context, Result, bail, ensure};

use super::InputText;
use super::tokens::{TextToken, TokenCursor};
use crate::inputs::engine::ValueForm;
use crate::inputs::schema::{
    Claim, Domain, Expr, FieldComparison, FieldEffect, FieldId, InputRule, Latest, Limit,
    ListClaim, Operator, Relation, Shape, SortOrder, Span, Standing,
};

const COMPARISONS: [&str; 7] = ["<=", "<", ">=", ">", "=", "==", "!="];
const VERBS: [&str; 5] = ["is", "are", "has", "have", "varies"];

/// Whether a line states a limit or a rule, and so is no part of the layout.
pub fn is_rule(tokens: &[TextToken]) -> bool {
    let has = |words: &[&str]| tokens.iter().skip(1).any(|it| words.iter().any(|word| it.is(word)));
    !has(&[":", ".."]) && (has(&COMPARISONS) || has(&VERBS))
}

/// Whether a rule is about a list. Those come last, as they build on the limits and the letters.
pub fn is_about_a_list(tokens: &[TextToken]) -> bool {
    let has = |word| tokens.iter().any(|token| token.is(word));
    VERBS.iter().any(|verb| has(verb))
        && (has("parents") || !["of", "varies", "decimals", "fixed"].into_iter().any(has))
}

impl InputText {
    pub(super) fn take_rule(&mut self, mut tokens: TokenCursor) -> Result<()> {
        if tokens.eat("sum of") {
            return self.take_total(tokens);
        }
        let Some(verb) = tokens.0.iter().position(|it| VERBS.iter().any(|verb| it.is(verb))) else {
            return self.take_comparisons(tokens);
        };
        let (mut subjects, predicate) =
            (TokenCursor(&tokens.0[..verb]), TokenCursor(&tokens.0[verb..]));
        // `a, b are distinct` is said of each, and `x y is distinct` of the pairs.
        while !subjects.0.is_empty() {
            let mut fields = Vec::new();
            while !subjects.0.is_empty() && !subjects.eat(",") {
                let is_length = subjects.eat("|");
                let field = self.fields.named(subjects.name()?)?;
                fields.push(if is_length {
                    subjects.require("|").map(|()| field.length())?
                } else {
                    field
                });
            }
            ensure!(!fields.is_empty(), "expected a name before the comma");
            self.take_predicate(&fields, predicate)?;
        }
        Ok(())
    }

    fn state(&mut self, claim: Claim) {
        self.fields.schema.rules.push(InputRule { claim, standing: Standing::Stated });
    }

    fn name(&self, field: FieldId) -> &str {
        &self.fields.schema.field(field).name
    }

    /// Settles what kind of value a field has. Using a word's length or letters makes it a word.
    pub(super) fn settle(&mut self, field: FieldId, domain: Domain) -> Result<()> {
        if field != field.owner() {
            self.settle(field.owner(), Domain::Word)?;
        }
        let known = &self.fields.schema.field(field).domain;
        if *known != Domain::Unknown && *known != domain {
            let kind = |domain: &Domain| match domain {
                Domain::Number => "a number",
                Domain::Word => "a word",
                Domain::OneOf(_) | Domain::Unknown => "one of a few options",
            };
            let (name, was, is) = (self.name(field), kind(known), kind(&domain));
            ensure!(was != is, "the options of `{name}` have been given already");
            bail!("`{name}` is {was} elsewhere, but {is} here");
        }
        self.fields.schema.field_mut(field).domain = domain;
        Ok(())
    }

    fn number_expr(&mut self, tokens: &mut TokenCursor) -> Result<Expr> {
        let expr = tokens.expr(&mut |name| self.fields.named(name))?;
        expr.fields().into_iter().try_for_each(|field| self.settle(field, Domain::Number))?;
        Ok(expr)
    }

    fn take_total(&mut self, mut tokens: TokenCursor) -> Result<()> {
        let term = self.number_expr(&mut tokens)?;
        let mut factors = term.fields();
        let product = factors.iter().copied().map(Expr::Field).reduce(|a, b| a * b);
        ensure!(product == Some(term), "only a value, or a product of values, can be summed");
        factors.sort();
        tokens.require("<=")?;
        let most = self.number_expr(&mut tokens)?;
        ensure!(most.is_before(factors[0]), "the limit must be known before the sum starts");
        self.state(Claim::Total { factors, most });
        tokens.require_end()
    }

    /// Takes a chain such as `1 <= l, r <= n`.
    fn take_comparisons(&mut self, mut tokens: TokenCursor) -> Result<()> {
        let (mut terms, mut signs) = (Vec::new(), Vec::new());
        loop {
            let mut term = vec![self.number_expr(&mut tokens)?];
            while tokens.eat(",") {
                term.push(self.number_expr(&mut tokens)?);
            }
            terms.push(term);
            let Some(sign) = COMPARISONS.into_iter().find(|sign| tokens.eat(sign)) else { break };
            signs.push(sign);
        }
        tokens.require_end()?;
        if signs.iter().any(|sign| sign.starts_with('>')) {
            ensure!(
                !signs.iter().any(|sign| sign.starts_with('<')),
                "`<` and `>` are in one chain"
            );
            terms.reverse();
            signs.reverse();
        }
        let relations = Vec::from_iter(signs.iter().map(|&sign| match sign {
            "<" | ">" => Relation::Less,
            "<=" | ">=" => Relation::AtMost,
            "!=" => Relation::Different,
            _ => Relation::Equal,
        }));
        for (start, lefts) in terms.iter().enumerate() {
            for (end, rights) in terms.iter().enumerate().skip(start + 1) {
                for (left, right) in
                    lefts.iter().flat_map(|it| rights.iter().map(move |right| (it, right)))
                {
                    self.take_comparison(left, &relations[start..end], right)?;
                }
            }
        }
        Ok(())
    }

    /// `relations` lead from `left` to `right`. Where one side is a field and the other is known
    /// before it, that is a limit of the field. Any other comparison is a condition.
    fn take_comparison(&mut self, left: &Expr, relations: &[Relation], right: &Expr) -> Result<()> {
        let margin = relations.iter().filter(|&&it| it == Relation::Less).count() as i128;
        let is_equation = relations.iter().all(|&it| it == Relation::Equal);
        let is_ordered = !relations.contains(&Relation::Different);
        for (side, other, is_low) in [(right, left, true), (left, right, false)] {
            if let Expr::Field(id) = *side
                && other.is_before(id)
                && is_ordered
            {
                let (field, limit) =
                    (self.fields.schema.field_mut(id), Limit { expr: other.clone(), margin });
                field.lows.extend((is_low || is_equation).then(|| limit.clone()));
                field.highs.extend((!is_low || is_equation).then_some(limit));
                return Ok(());
            }
        }
        if let [relation] = *relations {
            let comparison = FieldComparison { left: left.clone(), relation, right: right.clone() };
            ensure!(comparison.holds(&Latest::default()), "this is never true");
            Claim::condition(comparison).into_iter().for_each(|claim| self.state(claim));
        }
        Ok(())
    }

    fn take_predicate(&mut self, fields: &[FieldId], mut tokens: TokenCursor) -> Result<()> {
        if tokens.eat("varies") {
            self.varying.extend(fields);
            return tokens.require_end();
        }
        let is_count = tokens.eat("has") || tokens.eat("have");
        if !is_count {
            tokens.skip();
        }
        if fields.iter().try_fold(true, |_, &field| self.take_property(field, is_count, tokens))? {
            return Ok(());
        }
        let mut fields = fields.to_vec();
        let shapes = if is_count {
            vec![self.count_shape(&mut fields, &mut tokens)?]
        } else {
            shapes(&mut tokens)?
        };
        let is_per_line = tokens.eat("in each line");
        tokens.require_end()?;
        shapes.into_iter().try_for_each(|shape| self.take_list(fields.clone(), shape, is_per_line))
    }

    /// Takes what is said of single values, and says whether `tokens` were of that kind.
    fn take_property(
        &mut self,
        field: FieldId,
        is_count: bool,
        mut tokens: TokenCursor,
    ) -> Result<bool> {
        if is_count {
            let [TextToken::Number(digits), last] = tokens.0 else { return Ok(false) };
            if !last.is("decimals") && !last.is("decimal") {
                return Ok(false);
            }
            let decimals = digits.parse().ok().filter(|&decimals| decimals <= 18);
            self.fields.schema.field_mut(field).decimals =
                decimals.context("at most 18 decimals")?;
            return self.settle(field, Domain::Number).map(|()| true);
        } else if tokens.eat("made of") {
            let Some(letters) = tokens.literal().filter(|it| !it.is_empty()) else {
                return tokens.expected("letters in quotes, such as \"a-z\" or \".#\"");
            };
            self.settle(field.letters(), Domain::OneOf(alphabet(&letters)))?;
        } else if tokens.eat("one of") {
            let words = Vec::from_iter(std::iter::from_fn(|| {
                tokens.literal().inspect(|_| _ = tokens.eat(","))
            }));
            if words.is_empty() {
                return tokens.expected("numbers, or words in quotes");
            }
            self.settle(field, Domain::OneOf(words))?;
        } else if tokens.eat("a whole line") {
            self.forms.insert(field, ValueForm::Line);
            self.settle(field, Domain::Word)?;
        } else if tokens.eat("fixed") {
            self.settle(field, Domain::Number)?;
            self.fields.schema.field_mut(field).fix_to(Expr::Field(field));
        } else if tokens.eat("prime") {
            self.settle(field, Domain::Number)?;
            self.state(Claim::Prime(field));
        } else {
            return Ok(false);
        }
        tokens.require_end().map(|()| true)
    }

    /// Parses `1 "S"`, `at most 10 "*"` or `1 to 3 "x"`. A letter is counted among a word's letters.
    fn count_shape(&mut self, fields: &mut [FieldId], tokens: &mut TokenCursor) -> Result<Shape> {
        let times = if tokens.eat("at most") {
            Span::new(0, tokens.constant()?)
        } else if tokens.eat("at least") {
            Span { low: tokens.constant()?, ..Span::NATURAL }
        } else {
            tokens.eat("exactly");
            let low = tokens.constant()?;
            Span::new(low, if tokens.eat("to") { tokens.constant()? } else { low })
        };
        ensure!(!times.is_empty() && times.low >= 0, "nothing can occur {times} times");
        let Some(symbol) = tokens.literal() else {
            return tokens.expected("the symbol to count, in quotes");
        };
        let [field] = fields else { bail!("a symbol is counted in one list at a time") };
        let is_number = symbol.parse::<i128>().is_ok();
        match self.fields.schema.field(*field).domain {
            Domain::Unknown if is_number => self.settle(*field, Domain::Number)?,
            Domain::Unknown | Domain::Word if symbol.chars().count() == 1 => {
                self.settle(*field, Domain::Word)?;
                *field = field.letters();
            }
            _ => {}
        }
        match &self.fields.schema.field(*field).domain {
            Domain::OneOf(options) if !options.contains(&symbol) => {
                bail!("`{}` is never {symbol:?}", self.name(*field))
            }
            Domain::Number if !is_number => {
                bail!("`{}` is a number, so never {symbol:?}", self.name(*field))
            }
            _ => Ok(Shape::Holds { symbol, times }),
        }
    }

    fn take_list(
        &mut self,
        mut fields: Vec<FieldId>,
        shape: Shape,
        is_per_line: bool,
    ) -> Result<()> {
        fields.sort();
        let (first, name) = (fields[0], self.name(fields[0]).to_owned());
        let count_of = |&field| self.list_length(self.schema(), field, is_per_line);
        let row_start =
            |field: &FieldId| Some(self.fields.loops[&field.owner()].last()?.first_inside);
        let count = count_of(&first)
            .with_context(|| format!("`{name}` is not in a list of known length"))?;
        ensure!(
            fields.iter().all(|it| row_start(it) == row_start(&first)),
            "these values are not in one list"
        );
        ensure!(
            !shape.is_graph() || fields.len() == 2,
            "name the two ends of an edge, as in `u v`"
        );
        let is_single = matches!(shape, Shape::Permutation | Shape::Parents { .. });
        ensure!(!is_single || fields.len() == 1, "this rule is about one name at a time");
        let is_of_words =
            matches!(shape, Shape::Holds { .. }) || (shape == Shape::Distinct && fields.len() == 1);
        if !is_of_words {
            fields.iter().try_for_each(|&field| self.settle(field, Domain::Number))?;
        }
        let is_flat = shape.is_graph() && fields[0] == fields[1];
        let count = if is_flat { count.binary(Operator::Divide, Expr::Number(2)) } else { count };
        let claim = ListClaim { fields, count, shape };
        self.imply_limits(&claim);
        self.state(Claim::List(claim));
        Ok(())
    }

    /// A tree's vertices and a permutation's values need no limits of their own.
    fn imply_limits(&mut self, ListClaim { fields, count, shape }: &ListClaim) {
        let schema = &mut self.fields.schema;
        let has_own_range =
            matches!(shape, Shape::Tree | Shape::Permutation | Shape::Parents { .. });
        for &id in fields.iter().filter(|_| has_own_range) {
            let field = schema.field_mut(id);
            if field.lows.is_empty() {
                field.lows.push(
                    Expr::Number((*shape != Shape::Parents { has_root: true }).into()).into(),
                );
            }
            if field.highs.is_empty() {
                let past_the_last = field.lows[0].expr.clone() + count.clone();
                field.highs.push(past_the_last.plus(-i128::from(*shape != Shape::Tree)).into());
            }
        }
        if matches!(shape, Shape::Tree | Shape::Connected) {
            let highs = schema.field(fields[0]).highs.iter().flat_map(|limit| limit.expr.fields());
            for vertices in Vec::from_iter(highs) {
                schema.field_mut(vertices).effect = FieldEffect::Size;
            }
        }
    }
}

fn shapes(tokens: &mut TokenCursor) -> Result<Vec<Shape>> {
    let order = SortOrder::NAMED.iter().find(|(name, _)| tokens.eat(&name.replace('-', " - ")));
    if let Some(&(_, order)) = order {
        return Ok(vec![Shape::Ordered(order)]);
    }
    let plain = [
        ("distinct", Shape::Distinct),
        ("a permutation", Shape::Permutation),
        ("a tree", Shape::Tree),
        ("a list of parents", Shape::Parents { has_root: false }),
        ("a root and a list of parents", Shape::Parents { has_root: true }),
    ];
    if let Some((_, shape)) = plain.into_iter().find(|(name, _)| tokens.eat(name)) {
        return Ok(vec![shape]);
    }
    let (start, mut adjectives) = (*tokens, Vec::new());
    if tokens.eat("a") {
        while let Some(word) =
            ["connected", "simple", "directed", ","].into_iter().find(|it| tokens.eat(it))
        {
            adjectives.push(word);
        }
    }
    let simple = Shape::Simple { is_directed: adjectives.contains(&"directed") };
    let shapes = [("connected", Shape::Connected), ("simple", simple)].into_iter();
    let shapes = Vec::from_iter(
        shapes.filter(|(word, _)| adjectives.contains(word)).map(|(_, shape)| shape),
    );
    if shapes.is_empty() || !tokens.eat("graph") {
        return start.expected(
            "`distinct`, `sorted`, `increasing`, `a permutation`, `a tree`, `a simple graph`, \
             `a connected graph`, `prime`, `made of` or `one of`",
        );
    }
    Ok(shapes)
}

/// The letters of a text such as `a-z0-9_`. A dash that is not inside such a range is a letter.
fn alphabet(text: &str) -> Vec<String> {
    let (written, mut letters) = (Vec::from_iter(text.chars()), Vec::new());
    let mut rest = &written[..];
    while let [first, after @ ..] = rest {
        let (last, after) = match after {
            ['-', last, after @ ..]
                if first.is_ascii_alphanumeric()
                    && last.is_ascii_alphanumeric()
                    && first < last =>
            {
                (last, after)
            }
            _ => (first, after),
        };
        for letter in (*first..=*last).map(String::from) {
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        rest = after;
    }
    letters
}
