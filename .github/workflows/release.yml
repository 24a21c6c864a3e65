# Tests and bundles on each system. A tag such as v0.2.0 also makes a draft release that holds the bundles.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: windows-latest, system: windows, programs: .venv/Scripts, suffix: .exe}
          - {runner: macos-latest, system: macos, programs: .venv/bin, suffix: ""}
          # A bundle runs on no Linux older than the one that built it.
          - {runner: ubuntu-22.04, system: linux, programs: .venv/bin, suffix: ""}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      CI: "false" # so that a test which needs a program that these machines lack is skipped, and says so
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python dev.py test
      - run: python dev.py bundle
      - name: Try the bundle
        run: ${{ matrix.programs }}/python -m pytest tests/desktop
        env:
          WITSEND_BUNDLE: dist/witsend/witsend${{ matrix.suffix }}
      - name: Pack it
        run: |
          cp LICENSE dist/witsend/
          cd dist
          if [ "$RUNNER_OS" = Windows ]; then
            7z a witsend-windows.zip witsend
          else
            tar -czf witsend-${{ matrix.system }}.tar.gz witsend
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: witsend-${{ matrix.system }}
          path: dist/witsend-${{ matrix.system }}.*

  draft:
    if: github.ref_type == 'tag'
    needs: bundle
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes "See CHANGELOG.md." witsend-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
