# Copy to .github/workflows/. A pull request fails on the findings that it
# adds. A push to main reports all findings to code scanning, and fills the
# cache that pull requests start from.
name: resillint

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write # only for the upload

jobs:
  resillint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the merge base must be in the clone
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: resillint/resillint@main
        continue-on-error: ${{ github.event_name == 'push' }}
        with:
          sarif-file: resillint.sarif
      - uses: github/codeql-action/upload-sarif@v4
        if: github.event_name == 'push'
        with:
          sarif_file: resillint.sarif
