//go:build !js

package p2p

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/p2p/internal/rtc"
)

func TestAFailedTryNamesTheFirstThingThatWasMissing(t *testing.T) {
	const nowhere, local, public, relay = rtc.Nowhere, rtc.Local, rtc.Public, rtc.Relay
	for failed, want := range map[try]Detour{
		{true, public, nowhere, local}:  WebRTCFails,
		{true, public, public, nowhere}: OtherSilent,
		{false, local, local, public}:   ServersUnknown,
		{true, local, local, local}:     NoSTUN,
		{true, public, local, public}:   STUNSilent,
		{true, relay, local, relay}:     STUNSilent,
		{true, public, public, local}:   OtherSTUNSilent,
		{true, public, public, public}:  NoTURN,
		{true, relay, public, public}:   TURNSilent,
		{true, relay, relay, local}:     TURNFails,
	} {
		assert.Equal(t, want, failed.failure(), "%+v", failed)
	}
}

func TestEachSeatKnowsWhyNoLinkIsTried(t *testing.T) {
	t.Parallel()
	box := newMailbox(t)
	awaitDetours := func(peers []*Peer, want ...Detour) {
		for seat, p := range peers {
			await(t, p, "the detour is known", func(v View) bool {
				other := v.Seats[1-seat]
				return other.Link != Reconnecting && other.Detour == want[seat]
			})
		}
	}
	terms := termsOf(t, "sync")
	awaitDetours(seatAll(t, terms, box.config(), box.config()), NoDetour, NoDetour)
	awaitDetours(seatAll(t, terms, box.relayed(), box.config()), AddressHidden, OtherDeclines)
	terms.Strangers = true
	awaitDetours(seatAll(t, terms, box.config(), box.config()), AmongStrangers, AmongStrangers)
}

func TestAnOfferThatNeverComesIsAFailure(t *testing.T) {
	var l links
	l.judge(l.awaited.Add(offerAwaited / 2))
	assert.Equal(t, NoDetour, l.failure)
	l.judge(l.awaited.Add(offerAwaited))
	assert.Equal(t, OtherSilent, l.failure)
}
