use std::fmt::Write;

/// A type that the result of a judge's function can have.
pub trait Returned {
    fn write_json(&self, json: &mut String);
}

macro_rules! returned_as_displayed {
    ($($Type:ty),*) => {$(
        impl Returned for $Type {
            fn write_json(&self, json: &mut String) {
                let _ = write!(json, "{self}");
            }
        }
    )*};
}

returned_as_displayed!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
returned_as_displayed!(f32, f64, bool);

impl Returned for str {
    fn write_json(&self, json: &mut String) {
        json.push('"');
        for character in self.chars() {
            match character {
                '"' | '\\' => json.extend(['\\', character]),
                '\n' => json.push_str("\\n"),
                '\0'..='\x1f' => json.push_str(&format!("\\u{:04x}", u32::from(character))),
                _ => json.push(character),
            }
        }
        json.push('"');
    }
}

impl Returned for String {
    fn write_json(&self, json: &mut String) {
        self.as_str().write_json(json);
    }
}

impl Returned for char {
    fn write_json(&self, json: &mut String) {
        self.to_string().write_json(json);
    }
}

impl<T: Returned> Returned for [T] {
    fn write_json(&self, json: &mut String) {
        json.push('[');
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                json.push(',');
            }
            item.write_json(json);
        }
        json.push(']');
    }
}

impl<T: Returned> Returned for Vec<T> {
    fn write_json(&self, json: &mut String) {
        self.as_slice().write_json(json);
    }
}

impl<T: Returned, const N: usize> Returned for [T; N] {
    fn write_json(&self, json: &mut String) {
        self.as_slice().write_json(json);
    }
}

impl<T: Returned + ?Sized> Returned for &T {
    fn write_json(&self, json: &mut String) {
        T::write_json(self, json);
    }
}

impl<T: Returned + ?Sized> Returned for &mut T {
    fn write_json(&self, json: &mut String) {
        T::write_json(self, json);
    }
}
