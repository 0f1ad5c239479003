//go:build unix

package serve

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
	"sealedmove/functions"
)

// dataVariable makes a copy of this test program a server on that data folder.
const dataVariable = "SEALEDMOVE_TEST_DATA"

func TestMain(m *testing.M) {
	if dir := os.Getenv(dataVariable); dir != "" {
		fmt.Println(Run(context.Background(), []string{"-addr", "127.0.0.1:0", "-data", dir}, cli.Streams{Out: os.Stdout, Err: io.Discard}, builtSite))
		return
	}
	m.Run()
}

// startProcess returns the URL of a server's api/, and a function that sends it SIGKILL.
func startProcess(t *testing.T, dir string) (api string, kill func()) {
	t.Helper()
	program, err := os.Executable()
	require.NoError(t, err)
	server := exec.Command(program)
	server.Env = []string{dataVariable + "=" + dir, "RATE_LIMIT=100000"}
	printed, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	kill = sync.OnceFunc(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	t.Cleanup(kill)
	line, _ := bufio.NewReader(printed).ReadString('\n')
	site, started := strings.CutPrefix(strings.TrimSpace(line), "Sealed Move is at ")
	require.True(t, started, line)
	return site + "api/", kill
}

// answer has the fields of a page of mail and of the push key.
type answer struct {
	Messages    [][]byte
	Cursor, Key string
}

func ask(t *testing.T, url string) (got answer) {
	t.Helper()
	response, err := http.Get(url)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	require.NoError(t, json.NewDecoder(response.Body).Decode(&got))
	return got
}

// writer posts 0, 1, 2 and so on to a box of its own, and reads them back from where it left off.
type writer struct {
	box, cursor        string
	acknowledged, read int
}

func (w *writer) postUntilFailure(api string, afterEach func()) {
	for w.acknowledged = w.read; ; w.acknowledged++ {
		response, err := http.Post(api+w.box+"?days=30", "", strings.NewReader(strconv.Itoa(w.acknowledged)))
		if err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusNoContent {
			return
		}
		afterEach()
	}
}

func (w *writer) readOn(t *testing.T, api string) {
	t.Helper()
	for more := true; more; {
		page := ask(t, api+w.box+"?after="+w.cursor)
		for _, message := range page.Messages {
			require.Equal(t, strconv.Itoa(w.read), string(message))
			w.read++
		}
		w.cursor, more = page.Cursor, len(page.Messages) > 0
	}
}

func TestAKilledServerLosesNoAcknowledgedPostNoCursorAndNoKey(t *testing.T) {
	dir, writers := t.TempDir(), make([]writer, 8)
	for i := range writers {
		writers[i].box = fmt.Sprintf("mail/%032x", i)
	}
	api, kill := startProcess(t, dir)
	key := ask(t, api+"push").Key
	require.NotEmpty(t, key)
	for range 5 {
		var posting sync.WaitGroup
		for i := range writers {
			w := &writers[i]
			posting.Go(func() {
				w.postUntilFailure(api, func() {
					if w.acknowledged == w.read+20 {
						kill() // The other writers are in mid-post.
					}
				})
			})
		}
		posting.Wait()
		api, kill = startProcess(t, dir)
		total := 0
		for i := range writers {
			writers[i].readOn(t, api)
			assert.GreaterOrEqual(t, writers[i].read, writers[i].acknowledged)
			total += writers[i].read
		}
		assert.Greater(t, total, 20)
		assert.Equal(t, key, ask(t, api+"push").Key)
	}
}

func TestADataFolderDoesNotGoWithRedis(t *testing.T) {
	t.Setenv("REDIS_URL", "redis://redis.invalid")
	dir := filepath.Join(t.TempDir(), "data")
	assert.ErrorContains(t, Run(t.Context(), []string{"-data", dir}, cli.Streams{Err: io.Discard}, builtSite), "-data and REDIS_URL")
	assert.NoDirExists(t, dir)
}

func TestANewPushKeyIsOneThatAMailboxTakes(t *testing.T) {
	var printed strings.Builder
	require.NoError(t, Run(t.Context(), []string{"-new-push-key"}, cli.Streams{Out: &printed}, builtSite))
	require.Regexp(t, `^[\w-]{43}\n$`, printed.String())
	_, err := functions.NewHandler(functions.Config{PushKey: strings.TrimSpace(printed.String())})
	assert.NoError(t, err)
}
