# Publishes the site on GitHub Pages with each release, or when you run it from the Actions tab.
# First choose "GitHub Actions" as the source, under Settings > Pages. The site shows your decision records too.
name: Pages

on:
  push:
    branches: [main, master]
    paths: ["releases/**"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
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
      - run: odrgen check --only releases --format github
      - run: odrgen site --output site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
