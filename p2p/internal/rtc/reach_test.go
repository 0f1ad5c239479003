package rtc

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/p2p/internal/mail"
)

func TestWithoutTURNARelayOverUDPStillServesAsSTUN(t *testing.T) {
	servers := []mail.ICEServer{{URLs: []string{"stun:a.test:443"}}, {Username: "1:name", Credential: "password", URLs: []string{
		"turn:a.test:443?transport=udp", "turn:b.test", "turn:c.test?transport=tcp", "turns:d.test",
	}}}
	assert.Equal(t, []mail.ICEServer{{URLs: []string{"stun:a.test:443", "stun:b.test"}}}, WithoutTURN(servers))
	assert.Empty(t, WithoutTURN([]mail.ICEServer{{URLs: []string{"turns:d.test"}}}))
}
