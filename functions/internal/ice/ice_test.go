package ice

import (
	"strings"
	"testing"
	"time"

	"github.com/pion/stun/v4"
	"github.com/stretchr/testify/assert"
)

func TestThePasswordIsHMACSHA1(t *testing.T) {
	// RFC 2202, test case 2.
	assert.Equal(t, "7/zfauXrL6LSdBbV8YTfnCWafHk=", password("Jefe", "what do ya want for nothing?"))
}

func TestTheNameFollowsFromTheClientAndTheSecretAlone(t *testing.T) {
	name := func(secret, client string, now int64) string {
		_, name, _ := strings.Cut(Signed(nil, secret, client, time.Unix(now, 0)).Username, ":")
		return name
	}
	assert.Regexp(t, `^14500:[0-9a-f]{24}$`, Signed(nil, "north", "2001:db8::/64", time.Unix(100, 0)).Username)
	assert.Equal(t, name("north", "192.0.2.1", 0), name("north", "192.0.2.1", 1e9))
	assert.NotEqual(t, name("north", "192.0.2.1", 0), name("north", "192.0.2.2", 0))
	assert.NotEqual(t, name("north", "192.0.2.1", 0), name("south", "192.0.2.1", 0))
}

var usable = map[string]bool{
	"stun:a.invalid":                        true,
	"stuns:192.0.2.1:5349":                  true,
	"turn:[2001:db8::1]:3478?transport=udp": true,
	"turn:[2001:db8::1]":                    true,
	"turns:a-b.invalid:443?transport=tcp":   true,
	"turn:a.invalid?transport=tcp":          true,
	"stun:a.invalid:3478?transport=udp":     false,
	"turn:a.invalid:3478?transport=tls":     false,
	"turn:a.invalid:port":                   false,
	"turn:a.invalid:":                       false,
	"turn:a.invalid:0":                      false,
	"turn:a.invalid:65536":                  false,
	"turn:2001:db8::1":                      false,
	"turn://a.invalid":                      false,
	"turn:user@a.invalid":                   false,
	"turn:a.invalid\n":                      false,
	"https:a.invalid":                       false,
	"":                                      false,
}

func TestWhichURLsAreUsable(t *testing.T) {
	for url, want := range usable {
		assert.Equal(t, want, Usable(url), url)
	}
}

func FuzzPionParsesEveryUsableURL(f *testing.F) {
	for url := range usable {
		f.Add(url)
	}
	f.Fuzz(func(t *testing.T, url string) {
		if Usable(url) {
			_, err := stun.ParseURI(url)
			assert.NoError(t, err, url)
		}
	})
}
