//go:build !js

package mail

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions"
	"sealedmove/p2p/internal/wire"
)

// through returns a polling courier whose requests pass a filter on their way to a real mailbox, and what it hears.
func through(t *testing.T, passes func(http.ResponseWriter, *http.Request) bool) (*Courier, <-chan []wire.Message, <-chan error) {
	handler, err := functions.NewHandler(functions.Config{})
	require.NoError(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if passes(w, r) {
			handler.ServeHTTP(w, r)
		}
	}))
	box, heard, troubles := wire.NewBox(wire.Secret{1}), make(chan []wire.Message, 16), make(chan error, 16)
	courier := NewCourier(NewHub(server.URL+"/api/"), box, "", Handlers{
		Frames: func(frames [][]byte) {
			messages, _ := box.Open(frames[0])
			heard <- messages
		},
		Trouble: func(err error) { troubles <- err },
		Lost:    func() {},
	})
	t.Cleanup(func() {
		courier.Close(0)
		_ = handler.Close()
		server.Close()
	})
	courier.Poll(true)
	return courier, heard, troubles
}

func next[T any](t *testing.T, values <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-values:
	case <-time.After(time.Minute):
		require.FailNow(t, "nothing came")
	}
	return value
}

var line = []wire.Message{{Kind: wire.Chat, Round: 1, Body: []byte("hi")}}

func TestAPollThatHangsIsMadeAgain(t *testing.T) {
	t.Parallel()
	var first atomic.Bool
	hanging := make(chan struct{})
	courier, heard, troubles := through(t, func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodGet && first.CompareAndSwap(false, true) {
			close(hanging)
			<-r.Context().Done()
			return false
		}
		return true
	})
	<-hanging
	courier.Post(line)
	assert.Equal(t, line, next(t, heard))
	assert.Empty(t, troubles, "the poll was given up before it timed out")
}

func TestAPostIsRetriedWhileTheMailboxIsUnavailable(t *testing.T) {
	t.Parallel()
	var posts atomic.Int32
	courier, heard, troubles := through(t, func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodPost && posts.Add(1) <= 2 {
			w.WriteHeader(http.StatusServiceUnavailable)
			return false
		}
		return true
	})
	courier.Post(line)
	assert.ErrorIs(t, next(t, troubles), ErrUnreachable)
	assert.Equal(t, line, next(t, heard))
	assert.Equal(t, int32(3), posts.Load())
}

func TestTheQueueIsBoundedAndKeepsOneHeartbeat(t *testing.T) {
	var queue []wire.Message
	for i := range 2 * maxQueue {
		mark := wire.Signature{byte(i), byte(i >> 8)}
		beat := mark
		beat[2] = 1
		queue = merge(queue, []wire.Message{{Kind: wire.Chat, Signature: mark}, {Kind: wire.Beat, Round: wire.Round(i), Signature: beat}})
	}
	require.Len(t, queue, maxQueue)
	for _, m := range queue[:maxQueue-1] {
		assert.Equal(t, wire.Chat, m.Kind)
	}
	assert.Equal(t, wire.Round(2*maxQueue-1), queue[maxQueue-1].Round)
}
