name: Bundle

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python packaging/launch.py bundle
      # An archive keeps the links and modes that an uploaded folder would lose.
      - run: tar -czf combat-tracker-${{ matrix.os }}.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: combat-tracker-${{ matrix.os }}
          path: combat-tracker-${{ matrix.os }}.tar.gz
