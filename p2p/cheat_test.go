//go:build !js

package p2p

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// tape holds every frame that one peer sends, by either route.
type tape struct {
	mu     sync.Mutex
	frames [][]byte
}

func (r *tape) add(frame []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.frames = append(r.frames, bytes.Clone(frame))
}

// before returns the URL of a way to the mailbox that records each post.
func (r *tape) before(t *testing.T, box *mailbox) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		if request.Method == http.MethodPost {
			r.add(body)
		}
		request.Body = io.NopCloser(bytes.NewReader(body))
		box.handler.Load().ServeHTTP(w, request)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/api/"
}

// messages opens the frames so far. Each must belong to one of the boxes, so nothing sent goes unseen.
func (r *tape) messages(t *testing.T, boxes ...wire.Box) []wire.Message {
	r.mu.Lock()
	defer r.mu.Unlock()
	var all []wire.Message
	for _, frame := range r.frames {
		before := len(all)
		for _, box := range boxes {
			opened, _ := box.Open(frame)
			all = append(all, opened...)
		}
		require.Greater(t, len(all), before)
	}
	return all
}

func inspect(t *testing.T, p *Peer, look func(*session)) {
	t.Helper()
	require.NoError(t, p.do(func() error {
		look(p.session)
		return nil
	}))
}

func TestNoMoveLeavesBeforeTheOtherCommitArrives(t *testing.T) {
	t.Parallel()
	for name, link := range map[string]Link{"direct": Direct, "relayed": Relayed} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			box, sent := newMailbox(t), &tape{}
			watched, other := box.config(), box.config()
			watched.Mailbox, other.overhear, other.RelayOnly = sent.before(t, box), new(sent.add), link == Relayed
			terms := termsOf(t, "guess")
			terms.Position = "7k/P6p/8/8/8/8/8/4K2R * K - 0 1 -"
			peers := seatAll(t, terms, watched, other)
			awaitLinks(t, link, peers...)

			sizes := map[int]bool{}
			for i, moves := range [][2]string{{"e1g1", "h7h6"}, {"a7a8n", "h6h5"}, {"f1f7", "h5h4"}} {
				lock(t, peers[0], moves[0])
				// Frames keep their order on either route, so once a later line has arrived the tape is whole.
				require.NoError(t, peers[0].Say("sealed"))
				await(t, peers[1], "the commit arrives", func(v View) bool { return v.Seats[0].Sealed && len(v.Chat) > i })
				var boxes []wire.Box
				var salt wire.Hash
				inspect(t, peers[0], func(s *session) {
					boxes = []wire.Box{s.lobbyBox, s.matchBox}
					for _, entry := range s.entries {
						for _, sealed := range entry.Sealed {
							salt = sealed.Salt
						}
					}
				})
				tells := func(m wire.Message) bool {
					return m.Kind == wire.Reveal && int(m.Round) == i+1 || bytes.Contains(m.Body, salt[:]) || bytes.Contains(m.Body, []byte(moves[0]))
				}
				assert.False(t, slices.ContainsFunc(sent.messages(t, boxes...), tells), "round %d", i+1)

				playRound(t, peers, "", moves[1])
				messages := sent.messages(t, boxes...)
				assert.True(t, slices.ContainsFunc(messages, tells), "the tape shows the reveal once it is due")
				for _, m := range messages {
					if m.Kind == wire.Commit {
						sizes[m.Size()] = true
					}
				}
			}
			assert.Equal(t, map[int]bool{144: true}, sizes)
		})
	}
}

// modified closes a peer, and opens it again with a commit and an opening of the test's choosing in its journal.
func modified(t *testing.T, p *Peer, seal func(*record.Record) wire.Hash, opening match.Sealed) *Peer {
	p.Close()
	s := p.session
	setup, tip := s.node.Record.Setup, s.node.Record.Tip()
	body := record.Statement{Prev: tip.Prev, Seal: seal(s.node.Record)}.Body(wire.Commit, len(setup.Seats))
	commit := wire.Ed25519().Signer(s.identity.Seed, setup.ID, s.node.Seat).Sign(wire.Commit, tip.Round, body)
	require.NoError(t, s.save(t.Context(), p.config.Store, p.clock, journal.Entry{Messages: []wire.Message{commit}, Sealed: []match.Sealed{opening}}))
	return opened(t)(Resume(t.Context(), p.config, s.id))
}

func TestACheatLosesWithTheReasonShown(t *testing.T) {
	t.Parallel()
	const falseReveal = "revealed a move that does not match its seal"
	sealOf := func(text string, salt wire.Hash) func(*record.Record) wire.Hash {
		return func(r *record.Record) wire.Hash { return r.Setup.Seal(1, 1, r.Tip().Prev, text, salt) }
	}
	for name, c := range map[string]struct{ sealed, shown, cause string }{
		"false reveal":   {"e7e5", "d7d5", falseReveal},
		"illegal reveal": {"d8d2", "d8d2", "revealed an illegal move"},
		"copied commit":  {"", "e2e4", falseReveal},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			box := newMailbox(t)
			peers := seatAll(t, termsOf(t, "sync"), box.relayed(), box.relayed())
			lock(t, peers[0], "e2e4")
			await(t, peers[1], "the commit arrives", func(v View) bool { return v.Seats[0].Sealed })
			opening := match.Sealed{Round: 1, Move: move(t, c.shown), Salt: randomHash()}
			seal := sealOf(c.sealed, opening.Salt)
			if c.sealed == "" {
				// The copier is even given the salt, as it would be by the honest reveal.
				seal = func(r *record.Record) wire.Hash { return r.Tip().Action(0).Seal }
				inspect(t, peers[0], func(s *session) {
					opening = s.entries[slices.IndexFunc(s.entries, func(e journal.Entry) bool { return len(e.Sealed) > 0 })].Sealed[0]
				})
			}
			modified(t, peers[1], seal, opening)

			v := awaitPhase(t, peers[0], Over)
			assert.Equal(t, win(0, engine.Forfeit), v.Game.Outcome())
			assert.Equal(t, Proved, v.Standing)
			assert.Equal(t, []Proof{{Seat: 1, Round: 1, Cause: c.cause}}, v.Proofs)
			data, err := peers[0].Record()
			require.NoError(t, err)
			verified, err := Verify(data)
			require.NoError(t, err)
			assert.Equal(t, v.Proofs, verified.Proofs)
		})
	}
}
