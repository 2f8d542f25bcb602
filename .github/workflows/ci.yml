name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v6
      - run: bash .ci/run

  byte-identity:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.12", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: ${{ matrix.python }}
      - run: uv run --frozen --no-dev odrgen --project source ci-byte-identity
      - name: Emit from nothing, and find no change
        shell: bash
        run: |
          rm -r source/ontology
          uv run --frozen --no-dev odrgen --project source emit
          git add --all source
          git diff --cached --exit-code
      - name: Install from a wheel and from git, and use it
        run: uv run --frozen pytest -m long tests/test_package.py
