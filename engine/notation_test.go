package engine_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

func TestPositionTextAfterARound(t *testing.T) {
	game := play(t, position(t, "sync", ""), "e2e4 e7e5")
	assert.Equal(t, "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR * KQkq - 0 2 e4e5", game.Position().String())
	assert.Equal(t, "rneakenr/8/1c4c1/1ss2ss1/8/8/PPPPPPPP/RNBQKBNR[ss] w KQ - 0 1", position(t, "synochess", "").String())
	assert.True(t, strings.HasSuffix(position(t, "guess4", "").String(), ",rR,x,x,x * a4a11d1d14k1k14n4n11 - 0 1"))
}

func TestPositionInputTakesDefaultsAndDropsTheImpossible(t *testing.T) {
	const board = "4k3/8/8/3pP3/8/8/8/R3K3"
	for _, c := range []struct{ id, given, want string }{
		{"sync", "", " * - - 0 1 -"},
		{"chess", "", " w - - 0 1"},
		{"guess", " b", " * - - 0 1"},
		{"sync", " w KQkq d6e3 3 9 e5a2d5", " * Q d6 3 9 d5e5"},
		{"chess", " b - d6", " b - - 0 1"},
		{"tfs", " * - d6 0 1 e5", " * - - 0 1"},
	} {
		assert.Equal(t, board+c.want, position(t, c.id, board+c.given).String())
	}
}

func TestABadPositionSaysWhy(t *testing.T) {
	const kings = "k7/8/8/8/8/8/8/7K"
	for _, c := range []struct{ id, text, want string }{
		{"sync", " ", "the position is empty"},
		{"sync", strings.Repeat("8/", 600), "the position is longer than 1024 characters"},
		{"sync", "8/8", "the board must have 8 ranks, but has 2"},
		{"sync", "k8/8/8/8/8/8/8/7K", "rank 8 must have 8 squares, but has 9"},
		{"sync", "k7/8/8/8/8/8/8/6?K", `rank 1 has "?", which is no piece`},
		{"sync", "k7/8/8/8/8/8/8/6KK", "white has two kings"},
		{"sync", "kc6/8/8/8/8/8/8/7K", "the piece on b8 is foreign to its army in SyncChess"},
		{"synochess", "kq6/8/8/8/8/8/8/7K", "the piece on b8 is foreign to its army in Synochess"},
		{"chess", "8/8/8/8/8/8/8/7K", "black has no king"},
		{"chess", "k7/8/8/8/8/8/8/R6K w", "black is in check, but it is white's turn"},
		{"synochess", "k7/8/8/8/8/8/8/K7 b", "white is in check, but it is black's turn"},
		{"chess", kings + " *", `the side to move is "*", but must be w or b`},
		{"chess", kings + "[s]", "Chess has no pieces in hand"},
		{"synochess", kings + "[sss]", "the hand holds at most two soldiers"},
		{"synochess", kings + "[q]", "the hand must be [ss], [s] or []"},
		{"sync", kings + " * X", `the castling field is "X", but must be - or letters of KQkq`},
		{"sync", kings + " * - z9", `the en passant field is "z9", but must be - or a list of squares`},
		{"sync", kings + " * - - -1", `the quiet count is "-1", but must be a whole number in range`},
		{"sync", kings + " * - - 0 1 - -", "the position has more than seven fields"},
	} {
		_, err := variant(t, c.id).ParsePosition(c.text)
		assert.EqualError(t, err, c.want)
	}
	_, err := engine.VariantByID("draughts")
	assert.ErrorContains(t, err, `unknown game "draughts"; the games are sync, sync-four, sync-dynasty, guess,`)
}

func TestMoveText(t *testing.T) {
	for _, text := range []string{"e2e4", "e7e8q", "S@d5", "b10d10", "n14a1n"} {
		assert.Equal(t, text, move(t, text).String())
	}
	for _, text := range []string{"", "e2", "e2e2", "e2e4 ", "e7e8k", "e7e8Q", "s@d5", "@d5", "o1o2", "a15a1", "a01a2"} {
		_, err := engine.ParseMove(text)
		assert.ErrorContains(t, err, "is not a move such as", text)
	}
}

func TestAlgebraicNotation(t *testing.T) {
	p := place(t, "chess", "Ke1 Ra1 Rh1 Nb3 Nf3 Nb5 Pe5 Pc7 kg8 pd5 pf7 pg7 ph7 | w KQ d6")
	for coordinates, texts := range map[string][]string{
		"e1g1": {"O-O", "0-0", "e1h1"}, "e1c1": {"O-O-O"}, "f3d4": {"Nfd4", "Nf3-d4", "nfd4"}, "b3d4": {"Nb3d4"}, "b5d4": {"N5d4"},
		"e5d6": {"exd6", "exd6 e.p.", "ed6"}, "c7c8q": {"c8=Q#", "c8Q!"}, "a1a8": {"Ra8#", "Ra8"},
	} {
		assert.Equal(t, texts[0], p.SAN(0, move(t, coordinates)))
		for _, text := range texts {
			m, err := p.ParseSAN(0, text)
			assert.NoError(t, err)
			assert.Equal(t, coordinates, m.String(), text)
		}
	}
	for text, want := range map[string]string{
		"Nd2": `"Nd2" could be Nbd2 or Nfd2`, "Qd2": "No such queen can move to d2", "hello": `"hello" is not a move such as e4, Nf3 or g1f3`,
		"c8": "Choose a queen, rook, bishop or knight for this pawn",
	} {
		_, err := p.ParseSAN(0, text)
		assert.EqualError(t, err, want)
	}
}

func TestShuffledSynochessStart(t *testing.T) {
	v, seen := variant(t, "synochess"), map[string]bool{}
	kingBetweenRooks, mirrored := regexp.MustCompile("R.*K.*R"), strings.NewReplacer("b", "e", "q", "a")
	for seed := range uint64(960) {
		text := v.Shuffled(seed).String()
		rank := text[strings.LastIndex(text, "/")+1:][:8]
		require.ElementsMatch(t, []byte("RNBQKBNR"), []byte(rank))
		require.Regexp(t, kingBetweenRooks, rank)
		require.Equal(t, 1, (strings.LastIndex(rank, "B")-strings.Index(rank, "B"))%2, rank)
		require.Equal(t, mirrored.Replace(strings.ToLower(rank))+"/8/1c4c1/1ss2ss1/8/8/PPPPPPPP/"+rank+"[ss] w - - 0 1", text)
		seen[rank] = true
	}
	assert.Len(t, seen, 960)
	assert.Equal(t, position(t, "sync-four", ""), variant(t, "sync-four").Shuffled(7))
}

func FuzzParsePosition(f *testing.F) {
	variants := engine.Variants()
	for i, v := range variants {
		f.Add(uint8(i), v.Start().String())
		f.Add(uint8(i), "P3k2r/8/8/3pP3/8/8/8/R3K2p w Qk d6 49 9 e5d5")
	}
	f.Fuzz(func(t *testing.T, index uint8, text string) {
		v := variants[int(index)%len(variants)]
		p, err := v.ParsePosition(text)
		if err != nil {
			return
		}
		require.Equal(t, p, position(t, v.ID, p.String()))
		game := engine.NewGame(p)
		var round engine.Round
		for seat := range game.Movers().All() {
			legal, second := p.Legal(seat), modelOf(p)
			require.Equal(t, sorted(second.legal(seat)), sorted(legal))
			round[seat] = legal[len(text)%len(legal)]
		}
		_, err = game.Play(round)
		require.Equal(t, len(game.Steps()) == 1, err == nil)
	})
}

func FuzzParseMove(f *testing.F) {
	for _, text := range []string{"e2e4", "e7e8q", "S@d5", "b10d10", "Nxf7+", "O-O", "exd6 e.p."} {
		f.Add(text)
	}
	positions := []engine.Position{position(f, "chess", kiwipete), position(f, "guess4", ""), play(f, position(f, "synochess", ""), "e2e4").Position()}
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := engine.ParseMove(text); err == nil {
			require.Equal(t, text, m.String())
		}
		for _, p := range positions {
			for seat := range engine.Seat(engine.MaxSeats) {
				if m, err := p.ParseSAN(seat, text); err == nil {
					require.Contains(t, p.Legal(seat), m)
				}
			}
		}
	})
}
