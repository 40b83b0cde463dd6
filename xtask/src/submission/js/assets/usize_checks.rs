//! The functions that xtask puts around a script's integer operations.
//!
//! `usize` and `isize` have 32 bits in WebAssembly. Each function works out what the native program
//! computes with 64 bits, and stops the script if 32 bits cannot hold that. Other integer types wrap
//! as in any release build, and all other types go to the `original` operation. Types are known at
//! compile time, so the optimiser leaves only the few instructions that check a `usize`.
//!
//! A `usize` just below 2⁶⁴, such as `-1 as usize`, is stored as the number just as far below 2³².
//! Comparing it and adding to it then works as in the native program. Such a value is called
//! *wrapped* here. Only a value from 2³¹ up can be either wrapped or plain, so two statics remember
//! how far each kind has reached into that range.

use std::any::type_name;
use std::mem::{size_of, transmute_copy};
use std::num::{IntErrorKind, ParseIntError, TryFromIntError};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

// xtask appends the constants `LARGEST_LITERAL`, `USIZE_LIMITS` and `ISIZE_LIMITS`.

const HALF: u64 = 1 << 31;
const END: u64 = 1 << 32;

static HIGHEST_PLAIN: AtomicU64 = AtomicU64::new(LARGEST_LITERAL);
static LOWEST_WRAPPED: AtomicU64 =
    AtomicU64::new(if matches!(USIZE_LIMITS, [.., u32::MAX]) { END - 1 } else { END });

#[cold]
#[track_caller]
const fn stop() -> ! {
    panic!(
        "`usize` and `isize` have only 32 bits in a script, and this value needs more; \
         use `u64` or `i64` for it"
    )
}

/// `OP` is the operator, with `<` and `>` for the shifts and `p` for the method `pow`.
#[inline(always)]
#[track_caller]
pub fn binary<const OP: char, A, B, O>(a: A, b: B, original: impl FnOnce(A, B) -> O) -> O {
    match integer_binary::<OP, A, B, O>(&a, &b) {
        Some(result) => result,
        None => original(a, b),
    }
}

#[inline(always)]
#[track_caller]
pub fn assign<const OP: char, A, B>(place: &mut A, b: B, original: impl FnOnce(&mut A, B)) {
    match integer_binary::<OP, A, B, A>(place, &b) {
        Some(result) => *place = result,
        None => original(place, b),
    }
}

/// Evaluates the right side first, as `a += b` does for integers.
#[macro_export]
macro_rules! assign {
    ($op:literal, $place:expr, $value:expr, $original:expr) => {
        match $value {
            value => $crate::assign::<$op, _, _>(&mut $place, value, $original),
        }
    };
}

#[inline]
#[track_caller]
fn integer_binary<const OP: char, A, B, O>(a: &A, b: &B) -> Option<O> {
    match (OP, view::<A, usize>(a), view::<B, usize>(b)) {
        ('+' | '-' | '*' | '/' | '%', Some(&a), Some(&b)) => copy(&usize_binary::<OP>(a, b)),
        _ => native_binary::<OP, A, O>(read(a)?, read(b)?),
    }
}

/// Index arithmetic is in every inner loop, so small numbers take a single branch here.
#[inline]
#[track_caller]
fn usize_binary<const OP: char>(a: usize, b: usize) -> usize {
    let (result, high_bits) = match OP {
        '+' => (a.wrapping_add(b), 0),
        '-' => (a.wrapping_sub(b), 0),
        '*' => (a.wrapping_mul(b), (a as u64 * b as u64) >> 32),
        '/' => (a / b, 0),
        _ => (a % b, 0),
    };
    let is_small = (a | b | result) >> 31 | high_bits as usize == 0;
    if is_small {
        result
    } else {
        large_usize_binary::<OP>(a, b)
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn large_usize_binary<const OP: char>(a: usize, b: usize) -> usize {
    let (left, right) = (load_usize(a).into(), load_usize(b).into());
    native_binary::<OP, usize, usize>(left, right).unwrap_or_default()
}

/// What the native program computes from a `left` of type `A`, if it is an integer operation.
#[inline]
#[track_caller]
fn native_binary<const OP: char, A, O>(left: i128, right: i128) -> Option<O> {
    let is_narrow = is::<O, usize>() || is::<O, isize>();
    let shift = right as u32 % if is_narrow { 64 } else { 8 * size_of::<O>().max(1) as u32 };
    write(match OP {
        '+' => left.wrapping_add(right),
        '-' => left.wrapping_sub(right),
        '*' => left.wrapping_mul(right),
        '<' => left << shift,
        'p' if is::<A, O>() && size_of::<O>() <= 8 => {
            (left as u64).wrapping_pow(right as u32).into()
        }
        '|' => left | right,
        '^' => left ^ right,
        // `usize::MAX >> 1` stands for infinity, and the result with 32 bits serves as well.
        '>' if is::<O, usize>() && left >> shift >= END as i128 => (left as u32 >> shift) as i128,
        '>' if is_narrow => left >> shift,
        '/' if is::<O, usize>() => (left as u64 / right as u64) as i128,
        '%' if is::<O, usize>() => (left as u64 % right as u64) as i128,
        _ => return None,
    })
}

/// For `checked_add`, `saturating_mul` and so on, which must overflow only where they do natively.
#[inline]
#[track_caller]
pub fn checked<const OP: char, A, B, O>(a: A, b: B, original: impl FnOnce(A, B) -> O) -> O {
    // `isize::MAX.saturating_add(1)` is infinity in both programs.
    let is_limit = |value| points_to::<A, isize>() && ISIZE_LIMITS.contains(&(value as i32));
    if let (Some(left), Some(right)) = (read_narrow(&a), read(&b)) {
        let exact = match OP {
            '+' => left.checked_add(right),
            '-' => left.checked_sub(right),
            '*' => left.checked_mul(right),
            _ => left.checked_pow(right as u32),
        };
        if let (Some(exact), false) = (exact, is_limit(left) || is_limit(right)) {
            stop_if_only_native_fits(exact, points_to::<A, isize>());
        }
    }
    original(a, b)
}

/// For `wrapping_sub` and `wrapping_add`, which never stop but may give a wrapped value.
#[inline]
pub fn wrapping<const OP: char, A, B, O>(a: A, b: B, original: impl FnOnce(A, B) -> O) -> O {
    if let (true, Some(left), Some(right)) = (is::<O, usize>(), read_raw(&a), read_raw(&b)) {
        let (left, right) = (left as i32, right as i32);
        let result = if OP == '+' { left.checked_add(right) } else { left.checked_sub(right) };
        // Only a step down from a small number counts, and not the noise of a hash.
        if let (0..=0xFF_FFFF, Some(wrapped @ -0xFF_FFFF..=-1)) = (left, result) {
            LOWEST_WRAPPED.fetch_min((wrapped as u32).into(), Relaxed);
        }
    }
    original(a, b)
}

/// For `leading_zeros` and `count_zeros`, which count 32 more zeros natively.
#[inline]
#[track_caller]
pub fn zeros<A, O>(a: A, original: impl FnOnce(A) -> O) -> O {
    let extra = read_narrow(&a).map(|value| (value as u64 >> 32) as u32).map(u32::count_zeros);
    let count = original(a);
    extra.and_then(|extra| write(read(&count)? + i128::from(extra))).unwrap_or(count)
}

/// For `as`.
#[inline(always)]
#[track_caller]
pub fn cast<A, O>(a: A, original: impl FnOnce(A) -> O) -> O {
    match narrow_cast(&a) {
        Some(result) => result,
        None => original(a),
    }
}

#[inline]
#[track_caller]
fn narrow_cast<A, O>(a: &A) -> Option<O> {
    let float = copy::<A, f64>(a).or(copy::<A, f32>(a).map(f64::from));
    if is::<O, usize>() {
        write(float.map(|float| (float as u64).into()).or(read(a))?)
    } else if is::<O, isize>() {
        write(float.map(|float| (float as i64).into()).or(read(a))?)
    } else if size_of::<O>() > 4 || is::<O, f32>() {
        let value = read_narrow(a)?;
        stop_at_limit(a);
        let float = if is::<A, usize>() { value as u64 as f64 } else { value as i64 as f64 };
        write(value).or(copy(&float)).or(copy(&(float as f32)))
    } else {
        None
    }
}

/// For `as usize` in a constant, which can call none of the generic functions.
#[track_caller]
pub const fn const_usize(native: u64) -> usize {
    if native.wrapping_add(HALF) < HALF + END {
        native as usize
    } else {
        stop()
    }
}

#[track_caller]
pub const fn const_isize(native: i64) -> isize {
    if native as isize as i64 == native {
        native as isize
    } else {
        stop()
    }
}

/// For `try_from` and `try_into`, which must fail only where they do natively.
#[inline]
#[track_caller]
pub fn convert<A, O>(a: A, original: impl FnOnce(A) -> O) -> O {
    match read(&a) {
        Some(value) if is::<O, Result<usize, TryFromIntError>>() => {
            stop_if_only_native_fits(value, false)
        }
        Some(value) if is::<O, Result<isize, TryFromIntError>>() => {
            stop_if_only_native_fits(value, true)
        }
        // A wrapped value would be converted as if it were a plain one.
        Some(value) if is::<A, usize>() && value >= END as i128 && size_of::<O>() > 4 => stop(),
        _ => {}
    }
    original(a)
}

#[inline]
#[track_caller]
fn stop_if_only_native_fits(value: i128, is_signed: bool) {
    if is_signed && value == (value as i64).into() {
        const_isize(value as i64);
    } else if !is_signed && value == (value as u64).into() {
        store_usize(value as u64);
    }
}

/// For a value that std has computed from plain numbers, as `parse` and `sum` do.
#[inline]
#[track_caller]
pub fn computed<T>(value: T) -> T {
    let unsigned = view::<T, Result<usize, ParseIntError>>(&value);
    let signed = view::<T, Result<isize, ParseIntError>>(&value);
    let error =
        unsigned.and_then(|it| it.as_ref().err()).or(signed.and_then(|it| it.as_ref().err()));
    if let Some(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) = error.map(|it| it.kind()) {
        stop()
    }
    if let Some(&plain) = view::<T, usize>(&value).or(unsigned.and_then(|it| it.as_ref().ok())) {
        store_usize(plain as u64);
    }
    value
}

/// For a value that is about to be printed.
#[inline]
#[track_caller]
pub fn shown<T: ?Sized>(value: &T) -> &T {
    let lists = [view::<T, Vec<usize>>(value).map(Vec::as_slice), view(value).copied()];
    for item in lists.into_iter().flatten().flatten() {
        shown_number(item);
    }
    if let Some(Some(inner)) = view::<T, Option<usize>>(value) {
        shown_number(inner);
    }
    shown_number(value);
    value
}

#[inline]
#[track_caller]
fn shown_number<T: ?Sized>(value: &T) {
    if read_narrow(value).is_some_and(|native| native >= END as i128) {
        stop()
    }
    stop_at_limit(value);
}

/// Stops at a value such as `isize::MAX` or `usize::MAX / 2`, which is another number natively.
#[inline]
#[track_caller]
fn stop_at_limit<T: ?Sized>(value: &T) {
    let is_usize_limit = |&it: &usize| it != usize::MAX && USIZE_LIMITS.contains(&(it as u32));
    if view(value).is_some_and(is_usize_limit)
        || view::<T, isize>(value).is_some_and(|&it| ISIZE_LIMITS.contains(&(it as i32)))
    {
        stop()
    }
}

/// The native value of any integer.
#[inline]
#[track_caller]
fn read<T: ?Sized>(value: &T) -> Option<i128> {
    match view::<T, usize>(value) {
        Some(&stored) => Some(load_usize(stored).into()),
        None => read_raw(value),
    }
}

/// The native value of a `usize` or an `isize`.
#[inline]
#[track_caller]
fn read_narrow<T: ?Sized>(value: &T) -> Option<i128> {
    if points_to::<T, usize>() || points_to::<T, isize>() {
        read(value)
    } else {
        None
    }
}

#[inline]
fn read_raw<T: ?Sized>(value: &T) -> Option<i128> {
    macro_rules! first_of {
        ($($type:ty)*) => { None$(.or(view::<T, $type>(value).map(|&it| it as i128)))* };
    }
    first_of!(usize isize u8 u16 u32 u64 u128 i8 i16 i32 i64 i128)
}

/// `value` as the integer type `T`, wrapped as the native program would wrap it.
#[inline]
#[track_caller]
fn write<T>(value: i128) -> Option<T> {
    macro_rules! first_of {
        ($($type:ty)*) => { None$(.or(copy::<$type, T>(&(value as $type))))* };
    }
    if is::<T, usize>() {
        copy(&store_usize(value as u64))
    } else if is::<T, isize>() {
        copy(&const_isize(value as i64))
    } else {
        first_of!(u8 u16 u32 u64 u128 i8 i16 i32 i64 i128)
    }
}

#[inline]
#[track_caller]
fn load_usize(stored: usize) -> u64 {
    if (stored as u64) < HALF {
        stored as u64
    } else {
        load_large_usize(stored as u64)
    }
}

#[cold]
#[track_caller]
fn load_large_usize(stored: u64) -> u64 {
    match (stored >= LOWEST_WRAPPED.load(Relaxed), stored <= HIGHEST_PLAIN.load(Relaxed)) {
        (false, _) => stored,
        (true, false) => stored.wrapping_sub(END),
        (true, true) => stop(),
    }
}

#[inline]
#[track_caller]
fn store_usize(native: u64) -> usize {
    if native >= HALF {
        note_large_usize(native);
    }
    native as usize
}

#[cold]
#[track_caller]
fn note_large_usize(native: u64) {
    if native < END {
        HIGHEST_PLAIN.fetch_max(native, Relaxed);
    } else {
        LOWEST_WRAPPED.fetch_min(const_usize(native) as u64, Relaxed);
    }
}

/// Whether `T` is `U`. `TypeId` cannot tell, as `T` may have a lifetime.
#[inline(always)]
fn is<T: ?Sized, U>() -> bool {
    type_name::<T>() == type_name::<U>()
}

#[inline(always)]
fn points_to<T: ?Sized, U>() -> bool {
    is::<T, U>() || is::<T, &U>() || is::<T, &mut U>() || is::<T, &&U>()
}

/// `value` as a `U`, if it is one or refers to one.
#[inline]
fn view<T: ?Sized, U>(value: &T) -> Option<&U> {
    let address = value as *const T;
    // SAFETY: each cast is to the type that `T` has just been found to be. `U` is always a type of
    // std, whose name no other type has.
    unsafe {
        if is::<T, U>() {
            Some(&*address.cast::<U>())
        } else if is::<T, &U>() || is::<T, &mut U>() {
            Some(*address.cast::<&U>())
        } else if is::<T, &&U>() {
            Some(**address.cast::<&&U>())
        } else {
            None
        }
    }
}

/// The number `value` as a `U`, if that is its type.
#[inline]
fn copy<T, U>(value: &T) -> Option<U> {
    // SAFETY: the two types are the same, and one of them is always a number.
    is::<T, U>().then(|| unsafe { transmute_copy(value) })
}
