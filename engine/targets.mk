# The engine's and the bot's figures. docs/figures.md describes them.
# They need stockfish, fairy-stockfish and node; Debian puts the first two in /usr/games.

ENGINE_PATH := PATH="$$PATH:/usr/games:$$($(GO) env GOROOT)/lib/wasm"
ARENA := $(ENGINE_PATH) $(GO) run ./cmd/sealedmove arena
# The games of a match, and the depths at which Fairy-Stockfish is met.
GAMES ?= 200
UCI_GAMES ?= 100
UCI_DEPTHS ?= 6 8 9 10

.PHONY: bench-engine bench-bot bench-bot-solved bench-bot-sparring bench-bot-levels bench-bot-synochess bench-bot-armies bench-bot-balance fuzz-engine

.PHONY: bench-engine-release

bench-engine-release:
	source=$$(mktemp -d) && git archive $(RELEASE) go.mod go.sum engine | tar -xC "$$source" && \
		cp -R engine/testdata/speed "$$source/speed" && $(GO) build -C "$$source" -buildvcs=false -o release ./speed && \
		$(GO) build -buildvcs=false -o "$$source/today" ./engine/testdata/speed && \
		SPEED="$$source" $(GO) test ./engine -run '^$$' -bench '^BenchmarkAgainstRelease$$' -benchtime 15x && rm -rf "$$source"

bench-engine: bench-engine-release
	$(ENGINE_PATH) $(GO) test ./engine -run '^$$' -bench '^Benchmark(Perft|SyncRound)$$' -benchtime 3s
	$(ENGINE_PATH) GOOS=js GOARCH=wasm $(GO) test ./engine -run '^$$' -bench '^BenchmarkSyncRound$$' -benchtime 3s
	$(GO) test ./engine/pgn -run '^$$' -bench '^BenchmarkHugeText$$' -benchtime 1x

bench-bot: bench-bot-solved bench-bot-sparring bench-bot-levels bench-bot-synochess bench-bot-armies bench-bot-balance

bench-bot-solved:
	$(GO) test ./engine/bot -run '^$$' -bench . -benchtime 1x -timeout 1h

bench-bot-sparring:
	@for other in random greedy uct; do for game in sync guess tfs; do \
		$(ARENA) -variant $$game -a 8 -b $$other -ms 100 -games $(GAMES) || exit; done; done

bench-bot-levels:
	@for game in sync guess tfs synochess; do for level in 2 3 4 5 6 7 8; do \
		$(ARENA) -variant $$game -a $$level -b $$((level - 1)) -ms 100 -games $(GAMES) || exit; done; done

bench-bot-synochess:
	@for depth in $(UCI_DEPTHS); do \
		$(ARENA) -variant synochess-pychess -a 8 -b uci -ms 200 -games $(UCI_GAMES) \
			-uci-variants engine/testdata/fairy-stockfish.ini -uci-depth $$depth || exit; done

TFS_GAMES := tfs tfs-xray tfs-interception tfs-xray-interception tfs-capture tfs-fighting
FOUR_GAMES := $(addsuffix -four,sync $(TFS_GAMES))
DYNASTY_GAMES := $(addsuffix -dynasty,sync guess $(TFS_GAMES))
ARMIES_GAMES ?= 100
BALANCE_GAMES ?= 100

bench-bot-armies:
	@for game in $(FOUR_GAMES) $(DYNASTY_GAMES); do \
		$(ARENA) -variant $$game -a 8 -b random -ms 5 -counted -games $(ARMIES_GAMES) || exit; done

bench-bot-balance:
	@for game in $(FOUR_GAMES); do \
		$(ARENA) -variant $$game -a 8 -b 8 -ms 3 -counted -seats -games $(BALANCE_GAMES) || exit; done
	@for game in $(DYNASTY_GAMES); do \
		$(ARENA) -variant $$game -a 8 -b 8 -ms 10 -counted -seats -games $(BALANCE_GAMES) || exit; done

FUZZTIME ?= 30s

fuzz-engine:
	$(GO) test ./engine -run '^$$' -fuzz FuzzParsePosition -fuzztime $(FUZZTIME)
	$(GO) test ./engine -run '^$$' -fuzz FuzzParseMove -fuzztime $(FUZZTIME)
	$(GO) test ./engine/pgn -run '^$$' -fuzz FuzzReader -fuzztime $(FUZZTIME)
	$(GO) test ./engine/botmsg -run '^$$' -fuzz FuzzDecode -fuzztime $(FUZZTIME)
	$(GO) test ./engine/bot -run '^$$' -fuzz FuzzAnswer -fuzztime $(FUZZTIME)
	$(GO) test ./cmd/internal/referee -run '^$$' -fuzz FuzzReferee -fuzztime $(FUZZTIME)
	$(GO) test ./cmd/internal/outside -run '^$$' -fuzz FuzzParseAnswer -fuzztime $(FUZZTIME)
