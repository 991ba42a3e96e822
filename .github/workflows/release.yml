name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET" && rustup default 1.95
      - run: scripts/package dist "$TARGET"
      # The build for Intel is made on an Arm machine.
      - if: matrix.target != 'x86_64-apple-darwin'
        run: target/$TARGET/dist/jumpseat check --strict -C fixtures/demo
      # Each job packs the files that suit every platform. Those of one job are kept.
      - if: matrix.target != 'x86_64-unknown-linux-gnu'
        run: rm dist/opencode-jumpseat-[0-9]*.tgz dist/install.* dist/SHA256SUMS
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          overwrite: true

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      # For the trusted publishing of npm and PyPI.
      id-token: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      # Trusted publishing cannot create an npm package, so the first publish needs a token.
      - name: Use NPM_TOKEN, if there is one
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          [[ -z $NPM_TOKEN ]] || npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
      - run: scripts/publish dist "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
          PUBLISH_TO_NPM: ${{ vars.PUBLISH_TO_NPM }}
      - run: mkdir wheels && cp dist/*.whl wheels
      - if: vars.PUBLISH_TO_PYPI == 'true'
        uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
          skip-existing: true
