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
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, platform: linux-x64 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, platform: linux-arm64 }
          - { runner: macos-15, target: x86_64-apple-darwin, platform: darwin-x64 }
          - { runner: macos-15, target: aarch64-apple-darwin, platform: darwin-arm64 }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, platform: win32-x64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      PLATFORM: ${{ matrix.platform }}
      BINARY: jumpseat${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET"
      # Static, to run on any distribution and without Microsoft's C runtime. With glibc, because musl builds are four
      # times slower on large projects.
      - if: runner.os != 'macOS'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >> "$GITHUB_ENV"
      - run: cargo +1.95 build --release --locked --target "$TARGET"
      - name: Archive
        run: |
          cp "target/$TARGET/release/$BINARY" .
          tar -czf "jumpseat-$PLATFORM.tar.gz" "$BINARY" completions man README.md LICENSE
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: jumpseat-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      # For npm's trusted publishing.
      id-token: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          path: archives
      - name: Pack the npm packages
        run: |
          binaries=()
          for folder in archives/*; do
            tar -xzf "$folder"/*.tar.gz -C "$folder"
            binary=$folder/jumpseat
            [[ -f $binary ]] || binary+=.exe
            binaries+=("${folder#archives/}=$binary")
          done
          node npm/pack.js npm/dist "${binaries[@]}"
          test -f "npm/dist/opencode-jumpseat-${GITHUB_REF_NAME#v}.tgz"
      - name: List the checksums
        run: for folder in archives/*; do (cd "$folder" && sha256sum -- *.tar.gz); done > SHA256SUMS
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --generate-notes SHA256SUMS archives/*/*.tar.gz npm/dist/*.tgz
      - name: Publish to npm, the binaries first
        if: vars.PUBLISH_TO_NPM == 'true'
        run: |
          for package in npm/dist/*-{linux,darwin,win32}-*.tgz "npm/dist/opencode-jumpseat-${GITHUB_REF_NAME#v}.tgz"; do
            npm publish "./$package" --access public
          done
