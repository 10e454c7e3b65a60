dir: docs/decisions
framework: adr
primary: [DESIGN.md]
ignore:
  labels: [no-adr]
propose: auto
guard: fail
pr:
  labels: [decisions]
