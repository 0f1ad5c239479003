package narrate

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/app/internal/data/table"
	"sealedmove/p2p"
)

func TestEveryDetourHasItsOwnWords(t *testing.T) {
	said := map[string]bool{Detour(table.Seat{}): true}
	for detour := p2p.OverDays; detour <= p2p.TURNFails; detour++ {
		words := Detour(table.Seat{Detour: detour})
		assert.Regexp(t, `^[A-Z]`, words)
		assert.False(t, said[words], words)
		said[words] = true
	}
}

func TestALinkThroughTURNIsNotCalledDirect(t *testing.T) {
	seat := table.Seat{Link: table.Direct, Detour: p2p.ThroughTURN}
	assert.Equal(t, "relayed", Link(seat))
	assert.Contains(t, Route(seat), "relay (TURN)")
}
