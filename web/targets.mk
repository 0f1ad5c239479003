.PHONY: bench-lobby bench-web test-earlier

bench-web:
	$(GO) test ./web/e2e -run '^$$' -bench '^Benchmark(Load|Frames|Import)$$' -benchtime 5x -timeout 30m
	$(GO) test ./web/e2e -run '^$$' -bench '^BenchmarkBackup$$' -benchtime 1x -timeout 60m
	$(GO) test ./engine/pgn -run '^$$' -bench Reader -benchtime 1x

bench-lobby:
	$(GO) test ./web/e2e -run '^$$' -bench '^BenchmarkLobbyAccept$$' -benchtime 9x -timeout 30m
	$(GO) test ./web/e2e -run '^$$' -bench '^BenchmarkIdleLobby$$' -benchtime 1x -timeout 30m

# The latest release, with which today's seats must be able to play. It is built from git's history.
EARLIER := $(CURDIR)/bin/release-$(RELEASE)

$(EARLIER)/sealedmove:
	source=$$(mktemp -d) && git archive -o "$$source/source.tar" $(RELEASE) && cd "$$source" && tar -xf source.tar && \
		$(GO) build -buildvcs=false -ldflags '-s -w' -o '$(EARLIER)/' ./functions/server ./cmd/sealedmove && rm -rf "$$source"

# The release's site builder has no flag that skips the slow compression.
$(EARLIER)/site/index.html:
	source=$$(mktemp -d) && git archive -o "$$source/source.tar" $(RELEASE) && cd "$$source" && tar -xf source.tar && \
		sed 's/var options builder.Options/options := builder.Options{Fast: true}/' cmd/site/main.go >cmd/site/fast.go && \
		$(GO) run cmd/site/fast.go -out '$(EARLIER)/site' && rm -rf "$$source"

test-earlier: $(EARLIER)/sealedmove $(EARLIER)/site/index.html
	EARLIER='$(EARLIER)' $(GO) test -count 1 -vet off -tags earlier -run '^TestEarlier' ./web/e2e
