package engine_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

func variant(t testing.TB, id string) *engine.Variant {
	t.Helper()
	v, err := engine.VariantByID(id)
	require.NoError(t, err)
	return v
}

// position parses a position's text, or for "" gives the start.
func position(t testing.TB, id, text string) engine.Position {
	t.Helper()
	if text == "" {
		return variant(t, id).Start()
	}
	p, err := variant(t, id).ParsePosition(text)
	require.NoError(t, err)
	return p
}

func squaresOf(v *engine.Variant) (squares []engine.Square) {
	for file := range v.Size() {
		for rank := range v.Size() {
			if s := engine.SquareAt(file, rank); v.OnBoard(s) {
				squares = append(squares, s)
			}
		}
	}
	return squares
}

// randomGame starts from a thinned-out start with some pieces scattered, in which the game goes on.
func randomGame(v *engine.Variant, r *rand.Rand) *engine.Game {
	squares, start := squaresOf(v), v.Start()
	for {
		s := start.Setup()
		kept, scattered, landing := r.Float64(), r.Float64(), squares
		if r.IntN(3) == 0 { // a crowd brings the checks, pins and mates that an open board seldom does
			centre := spotOf(squares[r.IntN(len(squares))])
			landing = slices.DeleteFunc(slices.Clone(squares), func(s engine.Square) bool { return spotOf(s).minus(centre).length() > 3 })
		}
		for _, square := range squares {
			switch piece := start.PieceAt(square); {
			case piece == engine.NoPiece:
			case piece.Role() != engine.King && r.Float64() > kept && (piece.Role() != engine.Rook || r.IntN(2) == 0):
				delete(s.Pieces, square)
			case r.Float64() < scattered:
				if to := landing[r.IntN(len(landing))]; s.Pieces[to] == engine.NoPiece && start.PieceAt(to) == engine.NoPiece {
					delete(s.Pieces, square)
					s.Pieces[to] = piece
				}
			}
		}
		s.Soldiers = r.IntN(s.Soldiers + 1)
		s.Turn, s.Quiet = engine.Seat(r.IntN(2)), []int{0, 0, 0, 45, 95}[r.IntN(5)]
		if p, err := v.Position(s); err == nil && !engine.NewGame(p).Outcome().Over() {
			return engine.NewGame(p)
		}
	}
}

// livelyRound prefers the moves that uniform play would seldom reach: those that meet another
// seat's move, castle, or take back the last move so that positions repeat.
func livelyRound(game *engine.Game, r *rand.Rand, shuffling bool) (round engine.Round) {
	p, steps := game.Position(), game.Steps()
	seats := slices.Collect(game.Movers().All())
	r.Shuffle(len(seats), func(a, b int) { seats[a], seats[b] = seats[b], seats[a] })
	for _, seat := range seats {
		legal, wish := p.Legal(seat), r.IntN(6)
		if slices.ContainsFunc(legal, func(m engine.Move) bool { return p.Kind(seat, m) == engine.EnPassantMove }) && r.IntN(2) == 0 {
			wish = 0
		}
		wanted := slices.DeleteFunc(slices.Clone(legal), func(m engine.Move) bool {
			switch kind := p.Kind(seat, m); {
			case shuffling:
				return !slices.ContainsFunc(steps[max(0, len(steps)-2):], func(s engine.Step) bool {
					return s.Moves[seat] == engine.NewMove(m.To(), m.From(), engine.NoRole)
				})
			case wish == 0:
				return kind != engine.CastleMove && kind != engine.EnPassantMove
			case wish == 1:
				return p.PieceAt(m.From()).Role() != engine.Pawn
			case wish == 2 || round == engine.Round{}:
				return kind != engine.CaptureMove && kind != engine.XRayMove
			}
			return !slices.ContainsFunc(round[:], func(other engine.Move) bool { return other != engine.NoMove && meets(m, other) })
		})
		if len(wanted) == 0 {
			wanted = legal
		}
		round[seat] = wanted[r.IntN(len(wanted))]
	}
	return round
}

func meets(m, other engine.Move) bool {
	from, to := spotOf(other.From()), spotOf(other.To())
	onPath := other.Drop() == engine.NoRole && (to.minus(from).straight() || to.minus(from).diagonal()) && slices.Contains(inside(from, to), spotOf(m.To()))
	return onPath || m.To() == other.To() || m.To() == other.From() || m.From() == other.To()
}

// eachGame runs a check on seeded games of every variant, together about so many rounds long.
func eachGame(t *testing.T, rounds int, check func(t *testing.T, game *engine.Game)) {
	for i, v := range engine.Variants() {
		t.Run(v.ID, func(t *testing.T) {
			r := rand.New(rand.NewPCG(*seed, uint64(i)))
			for left := rounds * *scale; left > 0; {
				game, shuffling := randomGame(v, r), r.IntN(6) == 0
				for range 24 {
					if !game.Outcome().Over() {
						_, err := game.Play(livelyRound(game, r, shuffling))
						require.NoError(t, err)
					}
				}
				check(t, game)
				left -= len(game.Steps()) * v.Seats() / 2
			}
		})
	}
}
