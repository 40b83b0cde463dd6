//! Turns a table of examples in Markdown or HTML into the tab-separated text that the page gives.

use super::table::{HEADING, Table};

/// The table of examples in `text`, or `text` itself if it holds no such markup. A whole README may
/// be pasted, and a statement may have other tables before that of the examples.
pub fn plain_table(text: &str) -> String {
    let examples = text.find(HEADING).map_or(text, |start| &text[start..]);
    let find = |text: &str| {
        let tables = if text.contains("</td>") { html_tables(text) } else { markdown_tables(text) };
        tables.iter().find(|table| Table::is_labelled(table)).or(tables.first()).cloned()
    };
    find(examples).or_else(|| find(text)).unwrap_or_else(|| text.into())
}

fn markdown_tables(text: &str) -> Vec<String> {
    let is_rule = |line: &&str| {
        line.contains('-') && line.contains('|') && line.chars().all(|c| "|-: \t".contains(c))
    };
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let blocks = lines.split(|line| !line.contains('|'));
    let tables = blocks.filter(|block| {
        block.iter().any(is_rule) || block.first().is_some_and(|it| it.starts_with('|'))
    });
    let table = |block: &[&str]| {
        block.iter().filter(|it| !is_rule(it)).map(|it| markdown_row(it)).collect()
    };
    tables.map(table).collect()
}

fn markdown_row(line: &str) -> String {
    let (mut cells, mut is_quoted) = (vec![String::new()], false);
    let mut characters = line.trim_start_matches('|').chars();
    while let Some(character) = characters.next() {
        let cell = cells.last_mut().expect("there is a first cell");
        match character {
            '|' if !is_quoted => cells.push(String::new()),
            // JSON's own escapes stay.
            '\\' => match characters.next() {
                Some(escaped @ ('|' | '[' | ']' | '*' | '_' | '#')) => cell.push(escaped),
                other => cell.extend([character].into_iter().chain(other)),
            },
            _ => {
                is_quoted ^= character == '"';
                cell.push(character);
            }
        }
    }
    row(cells.iter().map(|cell| cell.trim().trim_matches('`')))
}

fn html_tables(text: &str) -> Vec<String> {
    let html_row = |html: &str| {
        let cells = html.replace("</th>", "</td>");
        row(Vec::from_iter(cells.split("</td>").map(without_tags)).iter().map(|cell| cell.trim()))
    };
    let tables = text
        .split("<table")
        .skip(1)
        .filter_map(|rest| rest.split("</table>").next()?.split_once('>'));
    tables.map(|(_, table)| table.split("</tr>").map(html_row).collect()).collect()
}

fn without_tags(html: &str) -> String {
    let mut pieces = html.split('<');
    let start = pieces.next().unwrap_or_default().to_owned();
    let text =
        pieces.fold(start, |text, piece| text + piece.split_once('>').map_or(piece, |it| it.1));
    unescaped(&text.replace('\n', " "))
}

/// The text that `markup` in HTML or XML stands for.
pub fn unescaped(markup: &str) -> String {
    const ENTITIES: [[&str; 2]; 7] = [
        ["&quot;", "\""],
        ["&#39;", "'"],
        ["&apos;", "'"],
        ["&lt;", "<"],
        ["&gt;", ">"],
        ["&nbsp;", " "],
        ["&amp;", "&"],
    ];
    ENTITIES.iter().fold(markup.into(), |text, [entity, plain]| text.replace(entity, plain))
}

fn row<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    Vec::from_iter(cells).join("\t").trim_end().to_owned() + "\n"
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::plain("s\tlist\tresult\n\"a|b\"\t[1, 2]\t3\n")]
    #[case::markdown("| s | list | result |\n| --- | :-: | --- |\n| \"a|b\" | [1, 2] | 3 |\n")]
    #[case::no_outer_bars("s | list | result\n-|-|-\n`\"a\\|b\"` | \\[1, 2\\] | 3\n")]
    #[case::readme(
        "| k | result |\n|-|-|\n| 1 | 1 |\n\n## 입출력 예\n\n|s|list|result|\n|-|-|-|\n|\"a|b\"|[1, 2]|3|\n\nText."
    )]
    #[case::html(
        "<h5>입출력 예</h5>\n<table class=\"table\">\n<thead><tr>\n<th>s</th>\n<th>list</th>\n<th>result</th>\n</tr>\n\
         </thead>\n<tbody><tr>\n<td><code>&quot;a|b&quot;</code></td>\n<td>[1, 2]</td>\n<td>3</td>\n</tr>\n</tbody></table>"
    )]
    fn every_form_gives_the_pages_text(#[case] text: &str) {
        assert_eq!(plain_table(text).trim_end(), "s\tlist\tresult\n\"a|b\"\t[1, 2]\t3");
    }
}
