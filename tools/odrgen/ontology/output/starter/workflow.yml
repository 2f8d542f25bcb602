name: Ontology

on: [push, pull_request]

permissions:
  contents: read

jobs:
  gates:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      # odrgen is not on PyPI: a package of that name there is someone else's. Set the repository variable
      # ODRGEN_SOURCE to a git URL with a revision (git+https://HOST/PATH@REVISION), or to a wheel's URL or path.
      - name: Install odrgen
        env:
          SOURCE: ${{ vars.ODRGEN_SOURCE }}
        run: |
          case "$SOURCE" in
            */*) python -m pip install -- "$SOURCE" ;;
            *) echo "::error::Set the repository variable ODRGEN_SOURCE to odrgen's URL or path."; exit 1 ;;
          esac
      - run: odrgen check --format github
