//go:build !js

package peer_test

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/peer"
	"sealedmove/cmd/internal/replay"
	"sealedmove/functions"
)

var silent = cli.Streams{Out: io.Discard, Err: io.Discard}

// site is a real mailbox under a sub-path.
func site(t *testing.T) string {
	handler, err := functions.NewHandler(functions.Config{})
	require.NoError(t, err)
	server := httptest.NewServer(http.StripPrefix("/chess", handler))
	t.Cleanup(func() {
		_ = handler.Close()
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL + "/chess"
}

// host returns the printed link, and a function that waits for the rest of the output.
func host(ctx context.Context, t *testing.T, args ...string) (string, func() (string, error)) {
	reader, writer := io.Pipe()
	go func() { writer.CloseWithError(peer.Host(ctx, args, cli.Streams{Out: writer, Err: io.Discard})) }()
	out := bufio.NewReader(reader)
	link, err := out.ReadString('\n')
	require.NoError(t, err)
	return strings.TrimSpace(link), func() (string, error) {
		rest, err := io.ReadAll(out)
		return string(rest), err
	}
}

func TestTwoBotsPlayAGameWhoseRecordReplays(t *testing.T) {
	address, file := site(t), filepath.Join(t.TempDir(), "game.json")
	link, wait := host(t.Context(), t, "-site", address, "-relay", "-bot", "8", "-seat", "White", "-clock", "increment:600+2",
		"-variant", "chess", "-position", "k7/8/1K6/8/8/8/8/7R b - - 0 1")
	assert.Regexp(t, "^"+address+"/#/join/[A-Za-z0-9_-]{22}$", link)

	var guest, replayed strings.Builder
	require.NoError(t, peer.Join(t.Context(), []string{link, "-bot", "1", "-relay", "-record", file}, cli.Streams{Out: &guest, Err: io.Discard}))
	assert.Equal(t, "Result: white by checkmate (agreed). The bot played black.\n", guest.String())
	hosted, err := wait()
	require.NoError(t, err)
	assert.Equal(t, "Result: white by checkmate (agreed). The bot played white.\n", hosted)

	require.NoError(t, replay.Run(t.Context(), []string{file}, cli.Streams{Out: &replayed, Err: io.Discard}))
	assert.Contains(t, replayed.String(), `"result":"white","reason":"checkmate"`)
}

func TestAnInterruptEndsTheWait(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	_, wait := host(ctx, t, "-site", site(t), "-relay")
	interrupt()
	_, err := wait()
	assert.EqualError(t, err, "interrupted")
}

func TestWrongArgumentsNameTheCause(t *testing.T) {
	address := site(t)
	for args, cause := range map[string]string{
		"-bot 9":                             "-bot must be from 1 to 8",
		"-variant go":                        `"go"`,
		"-clock soon":                        "is not a clock",
		"-seat red":                          "-seat must be white, black or random",
		"-site example.org":                  "is not an http or https address",
		"-mailbox ftp://x":                   "-mailbox: ",
		"-shuffled -variant sync-four":       "has no shuffled start",
		"-mailbox " + address + "/elsewhere": "-mailbox names another",
	} {
		assert.ErrorContains(t, peer.Host(t.Context(), append([]string{"-site", address}, strings.Fields(args)...), silent), cause, args)
	}
	const invite = "AAECAwQFBgcICQoLDA0ODw"
	for link, cause := range map[string]string{
		address + "/#/join/" + invite[:9]:         "broken or cut short",
		address + "/index.html?a#/join/" + invite: "expired",
		invite: "give the whole invite link",
	} {
		assert.ErrorContains(t, peer.Join(t.Context(), []string{link}, silent), cause, link)
	}
}
