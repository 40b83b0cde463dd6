//! Turns a bundle into what one judge accepts, and proves it.
