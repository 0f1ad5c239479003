.PHONY: bench-web test-earlier

bench-web:
	$(GO) test ./web/e2e -run '^$$' -bench '^Benchmark(Load|Frames|Import)$$' -benchtime 5x -timeout 30m
	$(GO) test ./engine/pgn -run '^$$' -bench Reader -benchtime 1x

# The latest release, with which today's seats must be able to play. It is built from git's history.
EARLIER := $(CURDIR)/bin/release-$(RELEASE)

$(EARLIER)/sealedmove:
	source=$$(mktemp -d) && git archive -o "$$source/source.tar" $(RELEASE) && cd "$$source" && tar -xf source.tar && \
		$(GO) build -buildvcs=false -ldflags '-s -w' -o '$(EARLIER)/' ./functions/server ./cmd/sealedmove && rm -rf "$$source"

test-earlier: $(EARLIER)/sealedmove
	EARLIER='$(EARLIER)' $(GO) test -count 1 -vet off -tags earlier -run '^TestEarlier' ./web/e2e
