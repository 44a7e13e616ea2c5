# A tag such as v0.1.0 makes a draft release with three systems' binaries and the web page.
# Started by hand, it only builds them.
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

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Built in Debian 12, so that the binary runs with an older C library than the runner's.
          - { runner: ubuntu-24.04, name: linux-x86_64, container: "rust:1.95-bookworm" }
          # With the C runtime built in, so that there is nothing else to install.
          - { runner: windows-2022, name: windows-x86_64, exe: .exe, flags: -C target-feature=+crt-static }
          - { runner: macos-15, name: macos-aarch64 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      NAME: throng-${{ matrix.name }}
      BINARY: target/release/throng${{ matrix.exe }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install --yes libasound2-dev
      - run: cargo build --locked --release
      - name: Check that the modes play the same game here
        run: '"$BINARY" verify'
      - name: Pack
        run: |
          mkdir "$NAME" archives
          cp -R "$BINARY" README.md LICENSE-* docs "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "archives/$NAME.zip" "$NAME"
          else
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: archives/*
          if-no-files-found: error

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: scripts/web
      - run: mv web/dist throng-web && zip -r throng-web.zip throng-web
      - uses: actions/upload-artifact@v6
        with:
          name: web
          path: throng-web.zip
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: [binary, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum throng-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes throng-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
