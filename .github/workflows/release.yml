# Builds the app for Windows and macOS, runs it, and for a version tag attaches it to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: windows
            runner: windows-latest
            program: dist/quizwright/quizwright.exe
            archive: 7z a quizwright-windows.zip ./dist/quizwright
          - name: macos
            runner: macos-latest
            program: dist/Quizwright.app/Contents/MacOS/quizwright
            # ditto keeps the bundle's links and permissions.
            archive: ditto -c -k --keepParent dist/Quizwright.app quizwright-macos.zip
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python run.py package
      - name: Run first-time set-up and the three tasks from the build
        run: python run.py test tests/test_packaged_app.py
        env:
          QUIZWRIGHT_APP: ${{ matrix.program }}
          QUIZWRIGHT_MODELS: ${{ runner.temp }}/modèles 模型
      - run: ${{ matrix.archive }}
      - uses: actions/upload-artifact@v4
        with:
          name: quizwright-${{ matrix.name }}
          path: quizwright-${{ matrix.name }}.zip
          compression-level: 0

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum ./*.zip > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" ./*.zip SHA256SUMS --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
