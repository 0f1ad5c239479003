package functions

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// boxNames returns the names of the boxes numbered from 0.
func boxNames(count int) (names []string) {
	for n := range count {
		names = append(names, fmt.Sprintf("%032x", n))
	}
	return names
}

func waitPath(seconds string, entries ...string) string {
	return "/api/wait?wait=" + seconds + "&boxes=" + strings.Join(entries, ",")
}

func pagesOf(t *testing.T, answer *httptest.ResponseRecorder) []page {
	t.Helper()
	require.Equal(t, http.StatusOK, answer.Code, answer.Body.String())
	var mail pages
	require.NoError(t, json.Unmarshal(answer.Body.Bytes(), &mail))
	return mail.Boxes
}

func TestAReaderThatAsksIsToldOfTheEndOfABox(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		ends := func() bool {
			return strings.Contains(call(other, "GET", waitPath("0", boxName)+"&end", "").Body.String(), `"end":true`)
		}
		call(one, "POST", boxPath, strings.Repeat("x", 4<<10))
		assert.True(t, ends())
		call(one, "POST", boxPath, "x")
		call(one, "POST", boxPath, strings.Repeat("x", maxMessageBytes))
		assert.False(t, ends(), "the last message has no room on the page")
	})
}

func TestManyBoxesAreReadEachFromItsOwnCursor(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		call(one, "POST", boxPath, "one")
		middle := pageOf(t, call(one, "GET", boxPath, "")).Cursor
		call(one, "POST", boxPath, "two")
		end := pageOf(t, call(one, "GET", boxPath, "")).Cursor

		answer := call(other, "GET", waitPath("25", boxName+"."+middle, boxNames(1)[0], boxName+".stale", boxName+"."+end), "")
		assert.JSONEq(t, fmt.Sprintf(`{"boxes":[{"messages":["dHdv"],"cursor":%[1]q},{"messages":[],"cursor":"0-0"},
			{"messages":["b25l","dHdv"],"cursor":%[1]q},{"messages":[],"cursor":%[1]q}]}`, end), answer.Body.String())
		assert.Equal(t, "*", answer.Header().Get("Access-Control-Allow-Origin"))
	})
}

func TestAPostToAnyOfManyBoxesEndsTheWait(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		names := boxNames(maxBoxes)
		entries := boxNames(maxBoxes)
		for n, name := range names {
			answered := make(chan *httptest.ResponseRecorder)
			go func() { answered <- call(other, "GET", waitPath("25", entries...), "") }()
			require.Eventually(t, func() bool { return other.waiting.Load() == 4 }, patience, time.Millisecond)
			assertRefused(t, call(other, "GET", boxPath+"?wait=25", ""), http.StatusServiceUnavailable, "too many readers")
			call(one, "POST", "/api/mail/"+name, name)

			mail := pagesOf(t, <-answered)
			require.Len(t, mail, maxBoxes)
			require.Equal(t, [][]byte{[]byte(name)}, mail[n].Messages)
			entries[n] += "." + mail[n].Cursor
		}
		assert.Zero(t, other.waiting.Load())
	}, func(l *limits) { l.waiting = 4 })
}

func TestABacklogDoesNotHoldUpTheOtherBoxes(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		names := boxNames(3)
		for range 40 {
			call(one, "POST", "/api/mail/"+names[0], largest)
			call(one, "POST", "/api/mail/"+names[1], "beat")
		}
		call(one, "POST", "/api/mail/"+names[2], "move")
		mail := pagesOf(t, call(other, "GET", waitPath("25", names...), ""))
		assert.Equal(t, []int{1, 32, 1}, []int{len(mail[0].Messages), len(mail[1].Messages), len(mail[2].Messages)})
		assert.Len(t, pagesOf(t, call(other, "GET", waitPath("25", names[1]+"."+mail[1].Cursor), ""))[0].Messages, 8)
	})
}

func TestAWaitOnManyBoxesEndsWithNewsOfALostOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := open(t, Config{})
		call(h, "POST", boxPath, "invite")
		cursor := pageOf(t, call(h, "GET", boxPath, "")).Cursor
		time.Sleep(24*time.Hour - time.Second)
		began := time.Now()
		mail := pagesOf(t, call(h, "GET", waitPath("60", boxNames(1)[0], boxName+"."+cursor), ""))
		assert.Equal(t, maxWait, time.Since(began))
		assert.Equal(t, "0-0", mail[1].Cursor)
	})
}

func TestEverySixteenBoxesCountAsARequest(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		for _, count := range []int{64, 17, 16} {
			assert.Len(t, pagesOf(t, call(one, "GET", waitPath("0", boxNames(count)...), "")), count)
		}
		assertRefused(t, call(other, "GET", waitPath("0", boxName), ""), http.StatusTooManyRequests, "too many requests")
	}, func(l *limits) { l.requests.Burst, l.requests.Refill = 4+2+1, time.Hour })
}
