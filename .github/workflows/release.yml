# A tag such as v0.1.0 makes a draft release. A run by hand only keeps the files as an artifact.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # tools/release-try mounts /proc in the file systems that it enters.
      options: --privileged
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: tools/dev install bzip2 ca-certificates python3
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: tools/release dist
      - run: tools/release-try dist
      - run: editors/vscode/pack dist
      - uses: actions/upload-artifact@v7
        with:
          name: kernlint
          path: dist
          if-no-files-found: error
  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: kernlint
      - name: Check that the tag is the version
        run: test -f "kernlint-${GITHUB_REF_NAME#v}-linux-x86_64.tar.gz"
      - name: Make the draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum kernlint-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes kernlint-* SHA256SUMS
