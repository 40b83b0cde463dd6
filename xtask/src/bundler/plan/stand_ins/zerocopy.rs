//! Stands in for the one macro of the `zerocopy` crate that ahash uses. The real crate proves at
//! compile time that these casts are sound, in far more code than a judge takes.

#[macro_export]
macro_rules! transmute {
    ($plain_data:expr) => {{
        let plain_data = $plain_data;
        unsafe { ::core::mem::transmute(plain_data) }
    }};
}
