package bot

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/botmsg"
)

// BenchmarkWorker builds the bot's WASM, and reports its slowest hint, and the memory that
// it holds after a hint and the page's longest analysis in every game, and a hint in each game's endings.
func BenchmarkWorker(b *testing.B) {
	wasm := filepath.Join(b.TempDir(), "bot.wasm")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", wasm, "sealedmove/cmd/botwasm")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := build.CombinedOutput()
	require.NoError(b, err, string(out))
	root, err := exec.Command("go", "env", "GOROOT").Output()
	require.NoError(b, err)

	var messages []string
	for _, v := range engine.Variants() {
		game := randomGame(b, v, 1, 300)
		game = game.Upto(len(game.Steps()) - 1)
		seat := slices.Collect(game.Movers().All())[0]
		messages = append(messages, botmsg.Request{Game: game, Seat: seat}.Encode(), botmsg.Request{Task: botmsg.Analyse, Game: engine.NewGame(v.Start()), Time: 1600 * time.Millisecond}.Encode())
	}
	for _, id := range []string{"sync", "guess", "sync-dynasty", "guess-dynasty"} {
		for _, position := range []string{"8/1P6/8/3k4/8/8/3r4/3QK3", "8/8/2n5/3k4/8/5N2/3B4/4K3"} {
			messages = append(messages, botmsg.Request{Game: gameAt(b, id, position)}.Encode())
		}
	}
	input, err := json.Marshal(messages)
	require.NoError(b, err)
	var ran struct {
		Bytes   float64
		Replies []struct {
			Text         string
			Milliseconds float64
		}
	}
	for b.Loop() {
		node := exec.Command("node", "testdata/worker.js", filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec.js"), wasm, "data")
		node.Stdin, node.Stderr = bytes.NewReader(input), os.Stderr
		out, err = node.Output()
		require.NoError(b, err, "this benchmark needs node on PATH")
		require.NoError(b, json.Unmarshal(out, &ran))
	}
	require.Len(b, ran.Replies, len(messages))
	slowest := 0.0
	for _, message := range ran.Replies {
		reply, err := botmsg.DecodeReply(message.Text)
		require.NoError(b, err)
		require.Empty(b, reply.Error)
		if reply.Move != engine.NoMove {
			slowest = max(slowest, message.Milliseconds)
		}
	}
	b.ReportMetric(slowest, "ms-slowest-move")
	b.ReportMetric(ran.Bytes/1e6, "MB-memory")
}
