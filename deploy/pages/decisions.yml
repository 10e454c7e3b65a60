# Publishes this repository's decision log to GitHub Pages.
#
# WARNING: A PAGES SITE MAY BE PUBLIC EVEN WHEN ITS REPOSITORY IS PRIVATE. The
# site holds the full text of every record, and the images that they show.
#
# Copy this file to .github/workflows/, name your copy of adrbot below, and set
# Settings > Pages > Source to "GitHub Actions".
name: Decision log

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - name: Stop before a private log is published by mistake
        if: github.event.repository.visibility != 'public' && vars.PUBLISH_DECISIONS != 'yes'
        run: |
          echo "::error::This repository is not public, but its Pages site may be. Check who can see the site, and then set the repository variable PUBLISH_DECISIONS to yes."
          exit 1

      - uses: actions/checkout@v5
        with:
          path: project
          persist-credentials: false

      # Name the repository that holds adrbot's source, and a commit that you trust.
      # If it is private, add a token that can read it and nothing else.
      - uses: actions/checkout@v5
        with:
          repository: YOUR-ORGANISATION/adrbot
          ref: A-COMMIT-OR-TAG
          path: adrbot
          persist-credentials: false

      - uses: actions/setup-go@v6
        with:
          go-version-file: adrbot/go.mod
          cache-dependency-path: adrbot/go.sum

      - name: Build the site
        run: |
          go -C adrbot build -o "$RUNNER_TEMP/adrbot" ./cmd/adrbot
          "$RUNNER_TEMP/adrbot" site project --out site

      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  # Only this job can publish, and it runs nothing from the repository.
  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
