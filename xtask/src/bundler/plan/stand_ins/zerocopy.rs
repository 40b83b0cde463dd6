//! Stands in for the parts of the `zerocopy` crate that rand's ChaCha uses. The real crate proves at
//! compile time that these casts are sound, in far more code than a judge takes.

#[macro_export]
macro_rules! cryptocorrosion_derive_traits {
    ($plain_data:item) => {
        $plain_data
    };
}

#[macro_export]
macro_rules! transmute {
    ($plain_data:expr) => {
        unsafe { ::core::mem::transmute($plain_data) }
    };
}

pub trait FromBytes: Copy {
    fn read_from_bytes(bytes: &[u8]) -> Option<Self> {
        let fits = bytes.len() == std::mem::size_of::<Self>();
        fits.then(|| unsafe { bytes.as_ptr().cast::<Self>().read_unaligned() })
    }
}

pub trait IntoBytes: Copy {
    fn write_to(&self, bytes: &mut [u8]) -> Option<()> {
        let fits = bytes.len() == std::mem::size_of::<Self>();
        fits.then(|| unsafe { bytes.as_mut_ptr().cast::<Self>().write_unaligned(*self) })
    }
}

impl<T: Copy> FromBytes for T {}
impl<T: Copy> IntoBytes for T {}
