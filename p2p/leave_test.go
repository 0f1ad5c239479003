//go:build !js

package p2p

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func joined(t *testing.T, config Config, host *Peer, name string) *Peer {
	t.Helper()
	guest := opened(t)(Visit(t.Context(), config, host.View().Invite))
	require.NoError(t, guest.Join(name))
	return guest
}

func awaitLobby(t *testing.T, p *Peer, names ...string) View {
	t.Helper()
	return await(t, p, "the lobby is as expected", func(v View) bool { return slices.Equal(v.Lobby, names) })
}

func TestAGuestWhoLeavesOrIsRemovedFreesTheSeatAndMayComeBack(t *testing.T) {
	t.Parallel()
	box := newMailbox(t)
	host, annConfig := opened(t)(Host(t.Context(), box.relayed(), termsOf(t, "guess4"), "Host")), box.relayed()
	ann := joined(t, annConfig, host, "Ann")
	awaitLobby(t, host, "Host", "Ann")
	require.NoError(t, ann.Leave(t.Context()))
	ann.Close()
	awaitLobby(t, host, "Host")

	ben := joined(t, box.relayed(), host, "Ben")
	require.NoError(t, host.Remove(awaitLobby(t, host, "Host", "Ben").Guests[0]))
	awaitLobby(t, host, "Host")
	assert.ErrorIs(t, awaitPhase(t, ben, Invited).Err, ErrRemoved)

	require.NoError(t, ben.Join("Ben"))
	peers := inSeatOrder(t, []*Peer{host, ben, joined(t, annConfig, host, "Ann"), joined(t, box.relayed(), host, "Cat")})
	playRound(t, peers, "h2h3", "b7c7", "g13g12", "m8l8")
}

func TestAGuestWhoLeftWhileTheHostWasAwayLeavesNoGhost(t *testing.T) {
	t.Parallel()
	box := newMailbox(t)
	hostConfig, first := box.relayed(), box.relayed()
	for _, second := range []Config{first, box.relayed()} {
		host := opened(t)(Host(t.Context(), hostConfig, termsOf(t, "sync"), "Host"))
		host.Close()
		guest := joined(t, first, host, "Ann")
		require.NoError(t, guest.Leave(t.Context()))
		guest.Close()
		guest = joined(t, second, host, "Ann")
		playRound(t, inSeatOrder(t, []*Peer{guest, opened(t)(Resume(t.Context(), hostConfig, host.View().ID))}), "e2e4", "e7e5")
	}
}

func TestACancelledInviteSaysSoToWhoeverOpensIt(t *testing.T) {
	t.Parallel()
	box := newMailbox(t)
	host := opened(t)(Host(t.Context(), box.relayed(), termsOf(t, "guess4"), "Host"))
	guest := joined(t, box.relayed(), host, "Ann")
	require.NoError(t, host.Leave(t.Context()))
	assert.ErrorIs(t, awaitPhase(t, guest, Failed).Err, ErrCancelled)
	_, err := Visit(t.Context(), box.relayed(), host.View().Invite)
	assert.ErrorIs(t, err, ErrCancelled)
}

func TestAGameThatHasBegunCannotBeLeft(t *testing.T) {
	t.Parallel()
	box := newMailbox(t)
	peers := seatAll(t, termsOf(t, "sync"), box.relayed(), box.relayed())
	require.ErrorContains(t, peers[1].Leave(t.Context()), "has begun")
	playRound(t, peers, "e2e4", "e7e5")
}
