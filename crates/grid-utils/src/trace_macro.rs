/// Records nothing in a submission.
#[cfg(ONLINE_JUDGE)]
#[macro_export]
macro_rules! trace {
    ($($ignored:tt)*) => {};
}

/// Records a frame for `cargo xtask trace`: a label, a picture and, if wanted, marks and a note.
///
/// The picture is any [`Picture`](crate::trace::Picture), and the marks any
/// [`Marks`](crate::trace::Marks). The label and the note are format strings, or any value that
/// can be displayed. While tracing is off no argument is evaluated, and a bundle drops the line.
///
/// ```
/// use grid_utils::{Grid, Pos};
/// let (heights, year, cut) = (Grid::from_rows([[1, 2], [3, 4]]), 1, [Pos::new(1, 0)]);
/// grid_utils::trace!("start", heights);
/// grid_utils::trace!("year {year}", heights, marks = cut, note = format!("{} cut", cut.len()));
/// ```
#[cfg(not(ONLINE_JUDGE))]
// Edition 2024 takes more as an `expr`, which changes no match here.
#[allow(unknown_lints, edition_2024_expr_fragment_specifier)]
#[macro_export]
macro_rules! trace {
    (@text $text:literal) => { ::std::format!($text) };
    (@text $text:expr) => { ::std::string::ToString::to_string(&$text) };
    ($label:expr, $picture:expr $(, marks = $marks:expr)? $(, note = $note:expr)? $(,)?) => {
        if $crate::trace::is_on() {
            $crate::trace::Frame::new($crate::trace!(@text $label), &$picture)
                $(.marks($marks))?
                $(.note($crate::trace!(@text $note)))?
                .record();
        }
    };
}
