FIRST ?= 1
SEEDS ?= 100000

.PHONY: simulate bench-watch bench-events

simulate:
	$(GO) test ./p2p/internal/sim -run SeedsKeepEveryPromise -first $(FIRST) -seeds $(SEEDS) -count 1 -timeout 0 -v

bench-watch:
	$(GO) test -run '^$$' -bench '^BenchmarkWatchers$$' -benchtime 1x ./p2p
	$(GO) test -run '^$$' -bench '^BenchmarkProjector$$' -benchtime 1x ./web/e2e

bench-events:
	$(GO) test -run '^$$' -bench . -benchtime 5x ./p2p/internal/event
