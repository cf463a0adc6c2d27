# Builds a wheel and a plain binary for each system, and tries both there, and builds the lab.
# A tag such as v0.2.0 also attaches them to a draft release. Nothing is sent to a package index.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-24.04 }
          - { system: linux-arm64, runner: ubuntu-24.04-arm }
          - { system: macos-arm64, runner: macos-26 }
          - { system: macos-x86_64, runner: macos-26-intel }
          - { system: windows-x86_64, runner: windows-2025, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      BINARY: dist/spamlab-${{ matrix.system }}${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable --no-self-update && rustup default stable
      - run: pip install --constraint scripts/requirements.txt maturin

      - name: Build the portable wheel
        if: runner.os == 'Linux'
        run: |
          pip install --constraint scripts/requirements.txt ziglang
          scripts/build-wheel dist
      - name: Build the wheel
        if: runner.os != 'Linux'
        run: maturin build --release --out dist
      - name: Build the binary
        run: |
          cargo build --release --locked
          cp target/release/spamlab${{ matrix.suffix }} "$BINARY"

      - name: Try both
        run: |
          pip install dist/*.whl
          "$BINARY" demo --json >binary.json
          spamlab demo --json >wheel.json
          cmp binary.json wheel.json
          python -c 'import spamlab; print(spamlab.evaluate("linear", "builtin").accuracy)'
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: dist

  lab:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update && rustup default stable
      - run: scripts/build-lab dist/spamlab-lab.html
      - uses: actions/upload-artifact@v6
        with:
          name: lab
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [build, lab]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
