package functions

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const day = 24 * time.Hour

func entryFor(box, message string, days int) batchEntry {
	return batchEntry{Box: box, Days: json.Number(strconv.Itoa(days)), Message: base64.StdEncoding.EncodeToString([]byte(message))}
}

func postBatch(t testing.TB, h *Handler, entries ...batchEntry) []result {
	t.Helper()
	body, err := json.Marshal(batch{entries})
	require.NoError(t, err)
	answer := call(h, http.MethodPost, "/api/mail", string(body))
	require.Equal(t, http.StatusOK, answer.Code, answer.Body.String())
	var got results
	require.NoError(t, json.Unmarshal(answer.Body.Bytes(), &got))
	return got.Results
}

func TestABatchAnswersEachPostAsIfItCameAlone(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		answer := call(one, http.MethodPost, "/api/mail", strings.NewReplacer("BOX", boxName, "LARGE", entryFor("", largest+"x", 1).Message).Replace(`{"posts":[
			{"box":"BOX","days":30,"message":"b25l"}, {"box":"abc","message":"b25l"}, {"box":"BOX","days":31,"message":"b25l"},
			{"box":"BOX","message":"LARGE"}, {"box":"BOX","message":"?"}, {"box":"BOX"}, {"box":"BOX","message":"dHdv","keep":1000}]}`))
		assert.JSONEq(t, `{"results":[{"status":204},
			{"status":400,"error":"wrong box name: it must be 32 hex digits"},
			{"status":400,"error":"days must be a whole number from 1 to 30"},
			{"status":413,"error":"the message is too large: the limit is 16 KiB"},
			{"status":400,"error":"the message is not in base64"},
			{"status":400,"error":"the message is empty"},
			{"status":204}]}`, answer.Body.String())
		assert.Equal(t, [][]byte{[]byte("one"), []byte("two")}, pageOf(t, call(other, http.MethodGet, boxPath, "")).Messages)
	})
}

func TestABatchKeepsEachBoxInOrderAndCountsAsARequestForEverySixteenPosts(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		var entries []batchEntry
		names, want := boxNames(2), map[string][][]byte{}
		for i := range maxBoxes {
			name, message := names[i%2], strconv.Itoa(i)
			entries, want[name] = append(entries, entryFor(name, message, 1)), append(want[name], []byte(message))
		}
		assert.Equal(t, slices.Repeat([]result{{Status: http.StatusNoContent}}, maxBoxes), postBatch(t, one, entries...))
		for _, name := range names {
			assert.Equal(t, want[name], pageOf(t, call(other, http.MethodGet, "/api/mail/"+name, "")).Messages)
		}
		assertRefused(t, call(one, http.MethodPost, "/api/mail", "{}"), http.StatusTooManyRequests, "too many requests")
	}, func(l *limits) { l.requests.Burst, l.requests.Refill = 4+2, time.Hour })
}

func TestAPostOfABatchThatIsOverTheBudgetSaysHowLongToWait(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, _ *Handler) {
		entry := entryFor(boxName, strings.Repeat("x", 600), 1)
		got := postBatch(t, one, entry, entry)
		assert.Equal(t, []int{http.StatusNoContent, http.StatusTooManyRequests}, []int{got[0].Status, got[1].Status})
		assert.Positive(t, got[1].RetryAfter)
	}, func(l *limits) { l.bytes.Burst, l.bytes.Refill = 1000, time.Hour })
}

func TestABoxLastsTheDaysAskedForAndNoLaterPostShortensThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := open(t, Config{})
		call(h, http.MethodPost, boxPath+"?days=30", "long")
		time.Sleep(day)
		call(h, http.MethodPost, boxPath, "short")
		time.Sleep(29*day - time.Second)
		assert.Len(t, pageOf(t, call(h, http.MethodGet, boxPath, "")).Messages, 2)
		time.Sleep(time.Second)
		assert.Empty(t, pageOf(t, call(h, http.MethodGet, boxPath, "")).Messages)
	})
}

func BenchmarkBatchOfThirtyOnDisk(b *testing.B) {
	h := openOnDisk(b)
	var entries []batchEntry
	for _, name := range boxNames(30) {
		entries = append(entries, entryFor(name, strings.Repeat("x", 500), maxDays))
	}
	for b.Loop() {
		require.Equal(b, http.StatusNoContent, postBatch(b, h, entries...)[29].Status)
	}
}

// visit posts a message of the given size to each of sixty games.
func visit(t *testing.T, h *Handler, size int) {
	t.Helper()
	var entries []batchEntry
	for _, name := range boxNames(60) {
		entries = append(entries, entryFor(name, strings.Repeat("x", size), maxDays))
	}
	require.Equal(t, slices.Repeat([]result{{Status: http.StatusNoContent}}, 60), postBatch(t, h, entries...))
}

// postSevenMiB posts a burst with the default lifetime.
func postSevenMiB(t *testing.T, h *Handler) {
	t.Helper()
	for range 7 << 20 / maxMessageBytes {
		require.Equal(t, http.StatusNoContent, call(h, http.MethodPost, boxPath, largest).Code)
	}
}

func TestOneAddressCanPostSixtyWholeGamesAtOnceAndSevenMiBBesides(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		for range 50 {
			visit(t, one, 2000)
		}
		postSevenMiB(t, other)
	})
}

func TestOneAddressCanPlaySixtyGamesOverDaysAtAnyPace(t *testing.T) {
	for _, pause := range []time.Duration{time.Hour, day, 14 * day, 29 * day} {
		synctest.Test(t, func(t *testing.T) {
			h := open(t, Config{})
			for round := range 60 {
				time.Sleep(pause)
				for range 4 {
					visit(t, h, 100_000/60/4)
				}
				if round%30 == 29 {
					postSevenMiB(t, h)
					time.Sleep(day)
					pause = min(pause, 28*day)
				}
			}
		})
	}
}

// For over a month the address posts all that it may, in each of the ways that buy time.
func TestOneAddressCannotFillTheStoreByAskingForDays(t *testing.T) {
	for name, way := range map[string]struct{ first, fill, last string }{
		"two days":                  {fill: "?days=2"},
		"thirty days":               {fill: "?days=30"},
		"filling a lasting box":     {first: "?days=30"},
		"prolonging a full box":     {last: "?days=30"},
		"prolonging by a day":       {last: "?days=2"},
		"dropping what was lasting": {first: "?days=30", fill: "?days=30&keep=100000"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				h, box := open(t, Config{MemoryMiB: 105}), 0
				post := func(query, body string) bool {
					status := call(h, http.MethodPost, fmt.Sprintf("/api/mail/%032x%s", box, query), body).Code
					require.Contains(t, []int{http.StatusNoContent, http.StatusTooManyRequests}, status)
					return status == http.StatusNoContent
				}
				for range 32 * 4 {
					for taken := true; taken; box++ {
						taken = post(way.first, "x")
						for i := 0; taken && i < 60; i++ {
							taken = post(way.fill, largest)
						}
						post(way.last, "x")
					}
					time.Sleep(6 * time.Hour)
				}
			})
		})
	}
}
