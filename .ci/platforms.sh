# shellcheck shell=bash disable=SC2034
# What xtask promises to build with. Both .ci/run and .ci/install-tools read this.

declared_rust=$(sed -n 's/^rust-version = "\(1\.[0-9]*\)"$/\1.0/p' xtask/Cargo.toml)
: "${declared_rust:?xtask/Cargo.toml has no rust-version of the form 1.N}"

other_systems=(x86_64-pc-windows-msvc x86_64-apple-darwin)
