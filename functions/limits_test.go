package functions

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions/redistest"
)

var largest = strings.Repeat("x", maxMessageBytes)

// postUntilRefused returns how many posts were taken, and the status of the first that was not.
func postUntilRefused(h *Handler, target, body string) (taken, status int) {
	for ; ; taken++ {
		if status = call(h, http.MethodPost, target, body).Code; status != http.StatusNoContent {
			return taken, status
		}
	}
}

func TestAFullBoxTakesAPostThatTrimsIt(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		_, status := postUntilRefused(one, boxPath, largest)
		require.Equal(t, http.StatusConflict, status)
		require.Equal(t, http.StatusNoContent, call(other, http.MethodPost, boxPath+"?keep=1000", "move").Code)
		assert.Equal(t, [][]byte{[]byte("move")}, pageOf(t, call(one, http.MethodGet, boxPath, "")).Messages)
		assertRefused(t, call(one, http.MethodPost, boxPath+"?keep=-1", "move"), http.StatusBadRequest, "keep must be")
	})
}

func TestWhatABoxDropsIsPaidBack(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, _ *Handler) {
		for range 100 {
			require.Equal(t, http.StatusNoContent, call(one, http.MethodPost, boxPath+"?keep=40000", largest).Code)
		}
		taken, status := postUntilRefused(one, boxPath, largest)
		assert.Equal(t, http.StatusTooManyRequests, status)
		assert.Equal(t, 4, taken, "two of the budget's six are still in the box")
	}, func(l *limits) { l.bytes.Burst, l.bytes.Refill = 100_000, time.Second })
}

func TestPostsThatCanBeSparedAreRefusedFirst(t *testing.T) {
	for name, tighten := range map[string]func(*limits){
		"bytes":    func(l *limits) { l.bytes.Burst, l.bytes.Refill = 80*(64+len("beat")), time.Second },
		"requests": func(l *limits) { l.requests.Burst, l.requests.Refill = 80, time.Hour },
	} {
		t.Run(name, func(t *testing.T) {
			onEveryStore(t, func(t *testing.T, one, other *Handler) {
				beats, status := postUntilRefused(one, boxPath+"?spare", "beat")
				assert.Equal(t, http.StatusTooManyRequests, status)
				moves, _ := postUntilRefused(other, boxPath, "move")
				assert.Equal(t, []int{70, 10}, []int{beats, moves})
			}, tighten)
		})
	}
}

func TestReadsThatCanBeSparedAreRefusedFirst(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		for range 70 {
			require.Equal(t, http.StatusOK, call(one, http.MethodGet, boxPath+"?spare", "").Code)
		}
		assert.Equal(t, http.StatusTooManyRequests, call(one, http.MethodGet, boxPath+"?spare", "").Code)
		assert.Equal(t, http.StatusOK, call(other, http.MethodGet, boxPath, "").Code)
	}, func(l *limits) { l.requests.Burst, l.requests.Refill = 80, time.Hour })
}

// The address posts all that it may, and keeps every box alive with a byte.
func TestOneAddressCannotFillTheStoreInAFortnight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, boxes := open(t, Config{MemoryMiB: 100}), 1
		path := func(box int) string { return fmt.Sprintf("/api/mail/%032x", box) }
		for range 14 * 24 {
			for box := range boxes {
				call(h, http.MethodPost, path(box), "x")
			}
			_, status := postUntilRefused(h, path(boxes-1), largest)
			for ; status == http.StatusConflict; boxes++ {
				_, status = postUntilRefused(h, path(boxes), largest)
			}
			require.Equal(t, http.StatusTooManyRequests, status)
			time.Sleep(time.Hour)
		}
	})
}

func TestHealthSaysThatTheStoreIsFullUntilItHasRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := open(t, Config{MemoryMiB: 1})
		_, status := postUntilRefused(h, boxPath, largest)
		require.Equal(t, http.StatusServiceUnavailable, status)
		for range 23 {
			assertRefused(t, call(h, http.MethodGet, "/api/health", ""), http.StatusServiceUnavailable, "no room left")
			time.Sleep(time.Hour)
		}
		time.Sleep(time.Hour)
		assert.Equal(t, http.StatusOK, call(h, http.MethodGet, "/api/health", "").Code)
	})
}

func TestHealthSaysThatRedisIsOutOfMemory(t *testing.T) {
	server := redistest.Start(t)
	options, err := redis.ParseURL(server.URL)
	require.NoError(t, err)
	admin, h := redis.NewClient(options), open(t, Config{RedisURL: server.URL})
	defer func() { _ = admin.Close() }()
	require.NoError(t, admin.ConfigSet(t.Context(), "maxmemory", "1").Err())
	assertRefused(t, call(h, http.MethodGet, "/api/health", ""), http.StatusServiceUnavailable, "no room left")
	require.NoError(t, admin.ConfigSet(t.Context(), "maxmemory", "0").Err())
	assert.Equal(t, http.StatusOK, call(h, http.MethodGet, "/api/health", "").Code)
}
