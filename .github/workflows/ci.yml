# The logic is in .ci/, where it can be run by hand. See docs/internals/ci.md.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --no-self-update --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - name: Format and clippy
        run: .ci/run lint
      - name: Tests, with changed snapshots in the job summary
        run: .ci/run test
      - name: Upload the snapshots to review
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: snapshots-${{ matrix.os }}
          path: |
            **/*.snap.new
            **/.*.pending-snap
          include-hidden-files: true
          if-no-files-found: ignore
      - run: cargo xtask bundle --all
      - name: Upload the bundles
        uses: actions/upload-artifact@v7
        with:
          name: bundles-${{ matrix.os }}
          path: target/submissions/
          if-no-files-found: error

  toolchains:
    name: Old Rust, other systems, JavaScript, the browser and installing
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      CI_TOOLS: /tmp/tools
      WASM_RUSTC: /tmp/tools/wasm/bin/rustc
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run ignored bundles platforms javascript workflow install
      - run: RUSTC="$WASM_RUSTC" target/debug/xtask bundle --all --lang js
      - name: Upload the scripts
        uses: actions/upload-artifact@v7
        with:
          name: scripts
          path: target/submissions/*.js
          if-no-files-found: error
