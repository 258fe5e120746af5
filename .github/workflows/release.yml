# Builds the installers and the npm package. A tag such as v1.2.0 also puts them in a draft release.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Without a certificate, Apple silicon still needs a signature to run the application at all.
          - { runner: macos-15, options: --mac --config.mac.identity=- }
          - { runner: windows-2025, options: --win }
          - { runner: ubuntu-24.04, options: --linux }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
      - run: node scripts/install.mjs
      # ffmpeg's packages are optional, so an installation goes on without them if their download fails.
      - name: Check that ffmpeg and ffprobe arrived
        if: runner.os != 'macOS'
        run: |
          "$(node --print 'require("ffmpeg-static")')" -version
          "$(node --print 'require("@derhuerst/ffprobe-static")')" -version
      - name: Fetch Electron's licence files
        if: runner.os == 'macOS'
        run: npx --no install-electron
      - run: npm run package -- ${{ matrix.options }}
      - if: runner.os == 'Linux'
        run: npm pack --pack-destination release
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.dmg
            release/*.exe
            release/*.AppImage
            release/*.tgz

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes -- *
