//! Stands in for the vectors of the `ppv-lite86` crate that rand's ChaCha uses. The real crate has
//! code for each x86 extension, which is more than a judge takes. Plain arrays give the same numbers.

#![allow(non_camel_case_types)]

use std::array::from_fn;
use std::ops::{Add, AddAssign, BitXor};

/// Each four words are one lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Words<const N: usize>([u32; N]);

/// A lane read as two counters of 64 bits, or four such lanes.
#[derive(Clone, Copy)]
pub struct Counters<const N: usize>([u64; N]);

pub type vec128_storage = Words<4>;

pub trait Vectors {
    type u32x4;
    type u32x4x4;
    type u64x2;
    type u64x2x4;
}

/// ChaCha is written for any kind of processor. Here there is only one kind.
pub trait Machine:
    Copy + Vectors<u32x4 = Words<4>, u32x4x4 = Words<16>, u64x2 = Counters<2>, u64x2x4 = Counters<8>>
{
    fn unpack<V: Store>(self, stored: V::Stored) -> V {
        V::unpack(stored)
    }

    fn vec<V: MultiLane>(self, lanes: V::Lanes) -> V {
        V::from_lanes(lanes)
    }

    fn read_le(self, bytes: &[u8]) -> Words<4> {
        Words(from_fn(|word| u32::from_le_bytes(from_fn(|byte| bytes[4 * word + byte]))))
    }
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Machine for Portable {}

impl Vectors for Portable {
    type u32x4 = Words<4>;
    type u32x4x4 = Words<16>;
    type u64x2 = Counters<2>;
    type u64x2x4 = Counters<8>;
}

#[macro_export]
macro_rules! dispatch {
    ($machine:ident, $Machine:ident, {
        fn $name:ident($($argument:ident: $Type:ty),*) $(-> $Result:ty)? $body:block
    }) => {
        fn $name($($argument: $Type),*) $(-> $Result)? {
            fn run<$Machine: $crate::Machine>(
                $machine: $Machine,
                $($argument: $Type),*
            ) $(-> $Result)? $body
            run($crate::Portable, $($argument),*)
        }
    };
}

#[macro_export]
macro_rules! dispatch_light128 {
    ($($function:tt)*) => {
        $crate::dispatch! { $($function)* }
    };
}

pub trait ArithOps: Copy + AddAssign {}

impl<const N: usize> ArithOps for Words<N> {}

impl<const N: usize> Add for Words<N> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i].wrapping_add(other.0[i])))
    }
}

impl<const N: usize> AddAssign for Words<N> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const N: usize> BitXor for Words<N> {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] ^ other.0[i]))
    }
}

impl<const N: usize> Add for Counters<N> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i].wrapping_add(other.0[i])))
    }
}

pub trait BitOps32: Sized + BitXor<Output = Self> {
    fn rotate_each_word(self, bits: u32) -> Self;

    fn rotate_each_word_right16(self) -> Self {
        self.rotate_each_word(16)
    }

    fn rotate_each_word_right20(self) -> Self {
        self.rotate_each_word(20)
    }

    fn rotate_each_word_right24(self) -> Self {
        self.rotate_each_word(24)
    }

    fn rotate_each_word_right25(self) -> Self {
        self.rotate_each_word(25)
    }
}

impl<const N: usize> BitOps32 for Words<N> {
    fn rotate_each_word(self, bits: u32) -> Self {
        Self(from_fn(|i| self.0[i].rotate_right(bits)))
    }
}

pub trait LaneWords4: Sized {
    /// Moves the words of each lane `places` to the left, and those that fall out to its end.
    fn rotate_lanes(self, places: usize) -> Self;

    fn shuffle_lane_words3012(self) -> Self {
        self.rotate_lanes(1)
    }

    fn shuffle_lane_words2301(self) -> Self {
        self.rotate_lanes(2)
    }

    fn shuffle_lane_words1230(self) -> Self {
        self.rotate_lanes(3)
    }
}

impl<const N: usize> LaneWords4 for Words<N> {
    fn rotate_lanes(self, places: usize) -> Self {
        Self(from_fn(|i| self.0[i / 4 * 4 + (i + places) % 4]))
    }
}

pub trait Vec4 {
    fn extract(self, index: u32) -> u32;
    fn insert(self, word: u32, index: u32) -> Self;
}

impl Vec4 for Words<4> {
    fn extract(self, index: u32) -> u32 {
        self.0[index as usize]
    }

    fn insert(mut self, word: u32, index: u32) -> Self {
        self.0[index as usize] = word;
        self
    }
}

pub trait StoreBytes {
    fn write_le(self, bytes: &mut [u8]);
}

impl StoreBytes for Words<4> {
    fn write_le(self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&from_fn::<_, 16, _>(|i| self.0[i / 4].to_le_bytes()[i % 4]));
    }
}

pub trait Vec4Ext: Sized {
    fn transpose4(a: Self, b: Self, c: Self, d: Self) -> (Self, Self, Self, Self);
}

impl Vec4Ext for Words<16> {
    fn transpose4(a: Self, b: Self, c: Self, d: Self) -> (Self, Self, Self, Self) {
        let rows = [a, b, c, d];
        let column = |lane: usize| Self(from_fn(|i| rows[i / 4].0[4 * lane + i % 4]));
        (column(0), column(1), column(2), column(3))
    }
}

pub trait Vector {
    fn to_scalars(self) -> [u32; 16];
}

impl Vector for Words<16> {
    fn to_scalars(self) -> [u32; 16] {
        self.0
    }
}

impl Words<16> {
    pub fn to_lanes(self) -> [Words<4>; 4] {
        from_fn(|lane| Words(from_fn(|i| self.0[4 * lane + i])))
    }
}

pub trait MultiLane {
    type Lanes;

    fn from_lanes(lanes: Self::Lanes) -> Self;
}

impl MultiLane for Words<4> {
    type Lanes = [u32; 4];

    fn from_lanes(words: [u32; 4]) -> Self {
        Self(words)
    }
}

impl MultiLane for Words<16> {
    type Lanes = [Words<4>; 4];

    fn from_lanes(lanes: [Words<4>; 4]) -> Self {
        Self(from_fn(|i| lanes[i / 4].0[i % 4]))
    }
}

impl MultiLane for Counters<2> {
    type Lanes = [u64; 2];

    fn from_lanes(counters: [u64; 2]) -> Self {
        Self(counters)
    }
}

impl MultiLane for Counters<8> {
    type Lanes = [Counters<2>; 4];

    fn from_lanes(lanes: [Counters<2>; 4]) -> Self {
        Self(from_fn(|i| lanes[i / 2].0[i % 2]))
    }
}

pub trait Store {
    type Stored;

    fn unpack(stored: Self::Stored) -> Self;
}

impl<const N: usize> Store for Words<N> {
    type Stored = Self;

    fn unpack(words: Self) -> Self {
        words
    }
}

impl Store for Counters<2> {
    type Stored = Words<4>;

    fn unpack(Words(words): Words<4>) -> Self {
        Self(from_fn(|i| u64::from(words[2 * i]) | u64::from(words[2 * i + 1]) << 32))
    }
}

/// Each counter gives two words, the low one first.
impl<const COUNTERS: usize, const N: usize> From<Counters<COUNTERS>> for Words<N> {
    fn from(Counters(counters): Counters<COUNTERS>) -> Self {
        Self(from_fn(|i| (counters[i / 2] >> (i % 2 * 32)) as u32))
    }
}

impl From<[u32; 4]> for Words<4> {
    fn from(words: [u32; 4]) -> Self {
        Self(words)
    }
}
