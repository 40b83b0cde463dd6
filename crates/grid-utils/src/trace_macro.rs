/// Records nothing in a submission.
#[cfg(ONLINE_JUDGE)]
#[macro_export]
macro_rules! trace {
    ($($ignored:tt)*) => {};
}

/// Records a frame for `cargo xtask trace`: a label, a picture and, if wanted, `marks`,
/// `walls` and a `note`, in any order.
///
/// The picture is any [`Picture`](crate::trace::Picture), a grid or a list of anything with
/// `Debug`, or a list of such lists. The marks are any [`Marks`](crate::trace::Marks). The label
/// and the note are format strings, or any value that can be displayed. While tracing is off no
/// argument is evaluated, and a bundle drops the line.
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
    (@option note $text:expr) => { $crate::trace!(@text $text) };
    (@option $option:ident $value:expr) => { $value };
    (@frame $label:expr, $picture:expr) => {{
        #[allow(unused_imports)]
        use $crate::trace::__private::{
            AsDebugged as _, AsDebuggedRows as _, AsDisplayedRows as _, AsPicture as _,
        };
        let label = $label;
        // The references set the order in which the traits are tried, and the `let` ends the
        // picture's borrows before the marks are evaluated.
        let frame = (&&&&$crate::trace::__private::Subject(&$picture)).trace_frame(label);
        frame
    }};
    ($label:expr, $picture:expr $(, $option:ident = $value:expr)* $(,)?) => {
        if $crate::trace::is_on() {
            $crate::trace!(@frame $crate::trace!(@text $label), $picture)
                $(.$option($crate::trace!(@option $option $value)))*
                .record();
        }
    };
}
