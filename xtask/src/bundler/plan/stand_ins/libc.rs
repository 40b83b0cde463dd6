//! Stands in for the one function of the `libc` crate that rand calls.

type Handler = Option<extern "C" fn()>;

/// rand asks to be told of a `fork`, so that it can reseed. A submission never forks.
pub unsafe fn pthread_atfork(_prepare: Handler, _parent: Handler, _child: Handler) -> i32 {
    0
}
