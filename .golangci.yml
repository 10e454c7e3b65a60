version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - exhaustive
    - gocognit
    - gocritic
    - lll
    - misspell
    - nestif
    - nilerr
    - noctx
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (io.Closer).Close
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 25
    gocritic:
      enabled-checks:
        - initClause
        - nestingReduce
    lll:
      line-length: 300 # break a longer pattern into its parts
    misspell:
      ignore-rules:
        - superceded # real records spell it so, and adrbot reads them
    nestif:
      min-complexity: 5
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      - path: _test\.go
        linters: [lll, nestif]
      - path: _test\.go
        linters: [gocritic]
        text: initClause|nestingReduce

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
