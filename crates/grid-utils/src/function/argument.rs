use super::arguments::Layout;
use crate::{ParseError, Scanner};

/// A type that an argument of a judge's function can have.
pub trait Argument: Sized {
    const IS_LIST: bool = false;

    fn read(scanner: &mut Scanner, layout: Layout) -> Result<Self, ParseError>;
}

macro_rules! integer_arguments {
    ($($integer:ty),*) => {$(
        impl Argument for $integer {
            fn read(scanner: &mut Scanner, _: Layout) -> Result<Self, ParseError> {
                scanner.int("an integer", Self::MIN..=Self::MAX)
            }
        }
    )*};
}

integer_arguments!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl Argument for f32 {
    fn read(scanner: &mut Scanner, _: Layout) -> Result<Self, ParseError> {
        scanner.json_word("a number")
    }
}

impl Argument for f64 {
    fn read(scanner: &mut Scanner, _: Layout) -> Result<Self, ParseError> {
        scanner.json_word("a number")
    }
}

impl Argument for bool {
    fn read(scanner: &mut Scanner, _: Layout) -> Result<Self, ParseError> {
        scanner.json_word("`true` or `false`")
    }
}

impl Argument for String {
    fn read(scanner: &mut Scanner, _: Layout) -> Result<Self, ParseError> {
        scanner.string("a string")
    }
}

impl Argument for char {
    fn read(scanner: &mut Scanner, _: Layout) -> Result<Self, ParseError> {
        let text = scanner.string("a character")?;
        text.parse().map_err(|_| scanner.mismatch("one character", format!("{text:?}")))
    }
}

impl<T: Argument> Argument for Vec<T> {
    const IS_LIST: bool = true;

    fn read(scanner: &mut Scanner, layout: Layout) -> Result<Self, ParseError> {
        if layout == Layout::Brackets || scanner.next_is("[") {
            return scanner.list(usize::MAX, |scanner| T::read(scanner, Layout::Brackets));
        }
        if layout == Layout::Counted || T::IS_LIST {
            let count = scanner.int("`[` or a count", 0..=u32::MAX as usize)?;
            return scanner.repeat(count, |scanner| T::read(scanner, Layout::Line));
        }
        let mut line = vec![T::read(scanner, layout)?];
        while !scanner.at_line_end() {
            line.push(T::read(scanner, layout)?);
        }
        Ok(line)
    }
}

impl<T: Argument, const N: usize> Argument for [T; N] {
    const IS_LIST: bool = true;

    fn read(scanner: &mut Scanner, layout: Layout) -> Result<Self, ParseError> {
        let items = Vec::<T>::read(scanner, layout)?;
        Self::try_from(items).map_err(|items| scanner.mismatch(format!("{N} items"), items.len()))
    }
}

// A program calls its function once and ends, so what the function borrows is simply never freed.
macro_rules! borrowed_arguments {
    ($(impl$(<$Item:ident>)? for $Borrowed:ty: $Owned:ty => $leak:path;)*) => {$(
        impl$(<$Item: Argument>)? Argument for $Borrowed {
            const IS_LIST: bool = <$Owned>::IS_LIST;

            fn read(scanner: &mut Scanner, layout: Layout) -> Result<Self, ParseError> {
                Ok($leak(<$Owned>::read(scanner, layout)?.into()))
            }
        }
    )*};
}

borrowed_arguments! {
    impl<T> for &T: T => Box::<T>::leak;
    impl<T> for &mut T: T => Box::<T>::leak;
    impl<T> for &[T]: Vec<T> => Box::<[T]>::leak;
    impl<T> for &mut [T]: Vec<T> => Box::<[T]>::leak;
    impl for &str: String => Box::<str>::leak;
    impl for &mut str: String => Box::<str>::leak;
}
