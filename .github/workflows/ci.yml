name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/

  ports:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        port: [portable, musl, macos, windows]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/ports ${{ matrix.port }}
      - if: matrix.port == 'windows'
        uses: actions/upload-artifact@v4
        with:
          name: windows-wheel
          path: dist/

  native:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        system: [macos-14, windows-2022]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python build.py test
