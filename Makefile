VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
BENCH ?= .
CORPUS ?= ../shared/corpus

GO_BUILD = CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
SHA256 = $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)

.PHONY: build train test lint bench dist
.DELETE_ON_ERROR:

build:
	$(GO_BUILD) -o bin/ ./cmd/adrbot

# Rebuilds the built-in reader's weights. The same corpus gives the same bytes.
train:
	go run ./miner/internal/train $(CORPUS) miner/internal/learn/weights

test:
	go test ./...

lint: bin/golangci-lint
	bin/golangci-lint run ./...
	go vet ./...

# One package at a time, so that benchmarks do not compete for the cores.
bench:
	go test -p 1 -run '^$$' -bench '$(BENCH)' -benchmem ./...

# An archive for each platform, and their checksums. Those for Windows need zip.
dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; name=adrbot_$(VERSION)_$${os}_$${arch}; \
		GOOS=$$os GOARCH=$$arch $(GO_BUILD) -o dist/$$name/ ./cmd/adrbot; \
		cp -R $(wildcard README.md LICENSE*) docs dist/$$name/; \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); \
		else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done
	cd dist && $(SHA256) adrbot_* > checksums.txt

# The linter has a module of its own, which keeps its dependencies out of ours.
bin/golangci-lint: .ci/tools/go.mod .ci/tools/go.sum
	go -C .ci/tools build -o '$(CURDIR)/$@' github.com/golangci/golangci-lint/v2/cmd/golangci-lint
