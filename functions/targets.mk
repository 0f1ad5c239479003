# Releases, installation and the benchmarks of the mailbox and of online play. docs/hosting.md describes them.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
LDFLAGS += -X sealedmove/cmd/internal/version.release=$(VERSION)
PREFIX ?= /usr/local
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: dist install bench-functions bench-p2p test-networks

dist: site embed
	$(GO) run ./cmd/internal/dist -ldflags '$(LDFLAGS)' $(PLATFORMS)

install: build
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install -m 755 bin/sealedmove '$(DESTDIR)$(PREFIX)/bin/sealedmove'

bench-functions:
	$(GO) test -run '^$$' -bench WaitingReaders -benchtime 1x ./functions
	$(GO) test -run '^$$' -bench BatchOfThirty -benchtime 100x ./functions

bench-p2p:
	$(GO) test -run '^$$' -bench '^BenchmarkOnline' -benchtime 5x -timeout 30m ./web/e2e

# Needs Linux, iproute2, nftables, coturn and Firefox, so `make test` leaves it out.
test-networks:
	CI=true $(GO) test -count=1 -timeout 30m -v -tags networks -run '^TestNetworks' ./web/e2e
