package functions

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pion/stun/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions/internal/ice"
	"sealedmove/functions/internal/icetest"
)

// serversIn reads an answer of /api/ice, and checks what pion demands of it.
func serversIn(t *testing.T, body string) []ice.Server {
	t.Helper()
	var settings ice.Settings
	require.NoError(t, json.Unmarshal([]byte(body), &settings))
	require.NotNil(t, settings.Servers, body)
	for _, server := range settings.Servers {
		for _, url := range server.URLs {
			_, err := stun.ParseURI(url)
			assert.NoError(t, err, url)
			assert.Equal(t, strings.HasPrefix(url, "turn"), server.Username != "" && server.Credential != "", url)
		}
	}
	return settings.Servers
}

func serversOf(t *testing.T, h *Handler) []ice.Server {
	t.Helper()
	return serversIn(t, call(h, "GET", "/api/ice", "").Body.String())
}

// configFrom reads an environment of NAME=VALUE entries, separated by spaces.
func configFrom(t *testing.T, environment string) (Config, error) {
	t.Helper()
	t.Setenv("REDIS_URL", "")
	for entry := range strings.SplitSeq(environment, " ") {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	return ConfigFromEnv(io.Discard)
}

func openFrom(t *testing.T, environment string) *Handler {
	t.Helper()
	config, err := configFrom(t, environment)
	require.NoError(t, err)
	return open(t, config, func(l *limits) { l.issuing = patience })
}

func TestNoICEServerIsOfferedByDefault(t *testing.T) {
	assert.JSONEq(t, `{"iceServers":[]}`, call(open(t, Config{}), "GET", "/api/ice", "").Body.String())
}

func TestASharedSecretSignsCredentialsForFourHours(t *testing.T) {
	servers := serversOf(t, openFrom(t, "STUN_URLS=stun:a.invalid:3478,\tstun:b.invalid TURN_URLS=turns:c.invalid:443?transport=tcp TURN_SECRET=north"))
	require.Len(t, servers, 2)
	assert.Equal(t, ice.Server{URLs: []string{"stun:a.invalid:3478", "stun:b.invalid"}}, servers[0])
	assertSigned(t, servers[1], "turns:c.invalid:443?transport=tcp", "north")
}

// assertSigned checks the credentials of the client that call speaks for.
func assertSigned(t *testing.T, server ice.Server, url, secret string) {
	t.Helper()
	expiry, _, _ := strings.Cut(server.Username, ":")
	seconds, err := strconv.ParseInt(expiry, 10, 64)
	require.NoError(t, err)
	signed := time.Unix(seconds, 0).Add(-4 * time.Hour)
	assert.WithinDuration(t, time.Now(), signed, time.Minute)
	assert.Equal(t, ice.Signed([]string{url}, secret, "192.0.2.1", signed), server)
}

func TestFixedCredentialsArePassedOn(t *testing.T) {
	assert.Equal(t, []ice.Server{{URLs: []string{"turn:a.invalid:80"}, Username: "club", Credential: "north"}},
		serversOf(t, openFrom(t, "TURN_URLS=turn:a.invalid:80 TURN_USERNAME=club TURN_PASSWORD=north")))
}

func TestAVendorsServersFollowTheHostsOwnAndItsOutageIsAWarning(t *testing.T) {
	vendor := new(icetest.API)
	server := httptest.NewServer(vendor)
	defer server.Close()
	environment := "STUN_URLS=stun:a.invalid TURN_API_URL=" + server.URL + icetest.Path + " TURN_API_TOKEN=" + icetest.Token
	own := ice.Server{URLs: []string{"stun:a.invalid"}}

	h := openFrom(t, environment)
	assert.Zero(t, vendor.Calls.Load(), "starting an instance costs no request")
	assert.Empty(t, warningsOf(t, h))
	servers := serversOf(t, h)
	require.Len(t, servers, 3)
	assert.Equal(t, own, servers[0])
	assert.Equal(t, "user-1", servers[2].Username)

	vendor.Down.Store(true)
	h = openFrom(t, environment)
	assert.Equal(t, []ice.Server{own}, serversOf(t, h))
	assert.Contains(t, warningsOf(t, h), "status 503. Check TURN_API_URL")
	assert.EqualValues(t, 2, vendor.Calls.Load())
}

func TestServersBesideTheMailboxAreOfferedWhereTheHostNamesNone(t *testing.T) {
	config := Config{TURNSecret: "north", OwnICE: func(host string) (stun, turn []string) {
		return []string{"stun:" + host + ":8080"}, []string{"turn:" + host + ":8080"}
	}}
	ask := func() []ice.Server {
		servers := serversIn(t, call(open(t, config), "GET", "http://club.invalid:8443/api/ice", "").Body.String())
		require.Len(t, servers, 2)
		return servers
	}
	assert.Equal(t, []string{"stun:club.invalid:8080"}, ask()[0].URLs)
	assertSigned(t, ask()[1], "turn:club.invalid:8080", "north")

	config.STUN = []string{"stun:a.invalid"}
	assert.Equal(t, config.STUN, ask()[0].URLs)
	assertSigned(t, ask()[1], "turn:club.invalid:8080", "north")

	config.TURN = []string{"turn:b.invalid"}
	assertSigned(t, ask()[1], "turn:b.invalid", "north")

	config.TURNUsername, config.TURNPassword = "club", "south"
	assert.Equal(t, ice.Server{URLs: config.TURN, Username: "club", Credential: "south"}, ask()[1])
}

func TestAURLThatWebRTCRefusesIsLeftOutWithAWarning(t *testing.T) {
	h := openFrom(t, "STUN_URLS=stun:a.invalid:3478?transport=udp,stun:b.invalid TURN_URLS=turn:c.invalid:port TURN_SECRET=north")
	assert.Equal(t, []ice.Server{{URLs: []string{"stun:b.invalid"}}}, serversOf(t, h))
	assert.Regexp(t, `(?s)"stun:a.invalid:3478\?transport=udp".*"turn:c.invalid:port"`, warningsOf(t, h))
	assert.Equal(t, http.StatusOK, call(h, "GET", boxPath, "").Code)
}

func TestConflictingTURNSettingsAreNamedWithoutTheirValues(t *testing.T) {
	const (
		urls  = "TURN_URLS=turn:a.invalid"
		fixed = "TURN_USERNAME=club TURN_PASSWORD=hunter2"
		api   = "TURN_API_URL=https://a.invalid/hunter2 TURN_API_TOKEN=hunter2"
	)
	for environment, cause := range map[string]string{
		urls:                                   "TURN_URLS needs TURN_SECRET",
		"TURN_SECRET=hunter2":                  "TURN_SECRET is set, but TURN_URLS names no server",
		fixed:                                  "TURN_USERNAME is set, but TURN_URLS names no server",
		urls + " TURN_USERNAME=club":           "TURN_USERNAME and TURN_PASSWORD need each other",
		urls + " TURN_PASSWORD=hunter2":        "TURN_USERNAME and TURN_PASSWORD need each other",
		urls + " TURN_SECRET=hunter2 " + fixed: "choose one",
		"TURN_API_TOKEN=hunter2":               "TURN_API_URL and TURN_API_TOKEN need each other",
		api + " TURN_API_TOKEN=":               "TURN_API_URL and TURN_API_TOKEN need each other",
		api + " " + urls:                       "unset TURN_URLS",
		api + " " + fixed:                      "unset TURN_URLS",
		api + " TURN_SECRET=hunter2":           "unset TURN_URLS",
		api + " TURN_API_URL=http://a.invalid/hunter2": "only for a loopback",
		api + " TURN_API_URL=hunter2":                  "not an https:// URL",
		api + " TURN_API_TOKEN=hunter2\n":              "a line break",
	} {
		t.Run(cause, func(t *testing.T) {
			_, err := configFrom(t, environment)
			require.ErrorContains(t, err, cause)
			assert.NotContains(t, err.Error(), "hunter2")
		})
	}
}
