# Keeps this repository's decision log. Written by `adrbot init --action`.
name: adrbot

on:
  push:
    branches: ['DEFAULT-BRANCH']
  issue_comment:
    types: [created, edited]
  pull_request:
    types: [opened, reopened, synchronize, edited, closed]
  merge_group:
  schedule:
    - cron: '23 4 * * *' # catches up on any run that was dropped
  workflow_dispatch:

permissions: {}

# Add no concurrency group: it would cancel runs, and they take turns without one.
jobs:
  decisions:
    # A merge is heard through its push, and a comment only if it may hold a
    # command or a ticked box.
    if: >-
      !github.event.pull_request.merged
      && (github.event_name != 'issue_comment'
      || (github.event.action == 'created'
      && github.event.sender.type != 'Bot'
      && contains(github.event.comment.body, '/adr'))
      || (github.event.action == 'edited'
      && startsWith(github.event.comment.body, '<!-- adrbot:')
      && contains(github.event.comment.body, '[x]')))
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write # the record branch, and adrbot's state
      issues: write # tables and replies
      pull-requests: write # the same, and the record pull request
      checks: write # the check on pull requests
    steps:
      - uses: THE-ACTION
