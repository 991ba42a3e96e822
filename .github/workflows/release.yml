name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, platform: linux-x64 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, platform: linux-arm64 }
          - { runner: macos-15, target: x86_64-apple-darwin, platform: darwin-x64 }
          - { runner: macos-15, target: aarch64-apple-darwin, platform: darwin-arm64 }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET"
      # Static, to run on any distribution. With glibc, because musl builds are four times slower on large projects.
      - if: runner.os == 'Linux'
        run: echo "RUSTFLAGS=-C target-feature=+crt-static" >> "$GITHUB_ENV"
      - run: cargo +1.95 build --release --locked --target "$TARGET"
      - name: Archive
        run: |
          cp "target/$TARGET/release/jumpseat" .
          tar -czf "jumpseat-$PLATFORM.tar.gz" jumpseat completions man README.md LICENSE
      - uses: actions/upload-artifact@v4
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
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/download-artifact@v4
        with:
          path: archives
      - name: Pack the npm packages
        run: |
          binaries=()
          for folder in archives/*; do
            tar -xzf "$folder"/*.tar.gz -C "$folder" jumpseat
            binaries+=("${folder#archives/}=$folder/jumpseat")
          done
          node npm/pack.js npm/dist "${binaries[@]}"
          test -f "npm/dist/opencode-jumpseat-${GITHUB_REF_NAME#v}.tgz"
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --generate-notes archives/*/*.tar.gz npm/dist/*.tgz
      - name: Publish to npm, the binaries first
        if: vars.PUBLISH_TO_NPM == 'true'
        run: |
          for package in npm/dist/*-{linux,darwin}-*.tgz "npm/dist/opencode-jumpseat-${GITHUB_REF_NAME#v}.tgz"; do
            npm publish "./$package" --access public
          done
