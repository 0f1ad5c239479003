package functions

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions/internal/store"
)

// offerFrom puts the offer with a numbered token, from a numbered address.
func offerFrom(h *Handler, address, token int, body string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(http.MethodPost, fmt.Sprintf("/api/offers/%032x", token), strings.NewReader(body)), httptest.NewRecorder()
	request.RemoteAddr = fmt.Sprintf("192.0.2.%d:1", address)
	h.ServeHTTP(answer, request)
	return answer
}

func offer(t *testing.T, h *Handler, token int, body string) {
	t.Helper()
	answer := offerFrom(h, 1, token, body)
	require.Equal(t, http.StatusNoContent, answer.Code, answer.Body.String())
}

func offersOf(t *testing.T, h *Handler, query string) (bodies []string, tag string) {
	t.Helper()
	answer := call(h, http.MethodGet, "/api/offers"+query, "")
	assert.Equal(t, http.StatusOK, answer.Code, answer.Body.String())
	var list offerList
	assert.NoError(t, json.Unmarshal(answer.Body.Bytes(), &list))
	for _, body := range list.Offers {
		bodies = append(bodies, string(body))
	}
	return bodies, list.Tag
}

func TestOffersKeepTheirOrderAndOnlyTheirTokenChangesThem(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		assert.Contains(t, call(one, http.MethodGet, "/api/offers", "").Body.String(), `"offers":[]`)
		const binary = "1 2 \n\x00\xff%s\n"
		offer(t, one, 9, "first")
		offer(t, other, 1, binary)
		offer(t, one, 5, "third")
		listed, tag := offersOf(t, other, "")
		assert.Equal(t, []string{"first", binary, "third"}, listed)

		offer(t, other, 9, "first")
		offer(t, other, 7, "")
		_, renewed := offersOf(t, one, "")
		assert.Equal(t, tag, renewed, "neither a renewal nor another's withdrawal changes the list")

		offer(t, one, 9, "changed")
		offer(t, one, 1, "")
		listed, _ = offersOf(t, other, "?wait=25&after="+tag)
		assert.Equal(t, []string{"changed", "third"}, listed)
	})
}

func awaitStir(t *testing.T, watcher *store.Watcher) {
	t.Helper()
	require.Eventually(t, func() bool { return len(watcher.Take()) > 0 }, patience, time.Millisecond)
}

func TestAReaderOfOffersIsWokenFromAnotherInstance(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		for _, body := range []string{"new", "changed", ""} {
			_, tag := offersOf(t, one, "")
			heard := make(chan string)
			go func() {
				listed, _ := offersOf(t, one, "?wait=25&after="+tag)
				heard <- strings.Join(listed, "")
			}()
			require.Eventually(t, func() bool { return one.waiting.Load() == 1 }, patience, time.Millisecond)
			watcher, stop := one.store.Watch(store.OffersBox())
			awaitStir(t, watcher)
			offer(t, other, 1, body)
			awaitStir(t, watcher) // The end of a wait would show the change too.
			stop()
			assert.Equal(t, body, <-heard)
		}
	})
}

func TestOffersAreCappedForEachAddressAndInAll(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		var taken atomic.Int64
		var posts sync.WaitGroup
		for token := range 20 {
			posts.Go(func() {
				if offerFrom([]*Handler{one, other}[token%2], 2, 100+token, "crowd").Code == http.StatusNoContent {
					taken.Add(1)
				}
			})
		}
		posts.Wait()
		assert.EqualValues(t, 3, taken.Load())
		assertRefused(t, offerFrom(one, 2, 200, "more"), http.StatusTooManyRequests, "too many offers from this address: the limit is 3")

		offer(t, one, 1, strings.Repeat("x", maxOfferBytes))
		assertRefused(t, offerFrom(other, 3, 2, "late"), http.StatusServiceUnavailable, "the lobby is full: it holds 4 offers")
		assert.Equal(t, http.StatusNoContent, offerFrom(other, 2, 1, "renewed").Code, "a phone that has changed its network renews in a full lobby")
		offer(t, other, 1, "")
		offer(t, one, 2, "late")
	}, func(l *limits) { l.store.Offers.PerClient, l.store.Offers.InAll = 3, 4 })
}

func TestAnOfferThatLapsesFreesItsPlaceWhileOthersAreRenewed(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		offer(t, one, 1, "gone")
		require.Eventually(t, func() bool {
			offerFrom(one, 2, 2, "kept")
			listed, _ := offersOf(t, other, "")
			return strings.Join(listed, ",") == "kept"
		}, patience, 20*time.Millisecond)
		offer(t, other, 3, "next")
	}, func(l *limits) { l.store.Offers.Lifetime, l.store.Offers.PerClient = 300*time.Millisecond, 1 })
}

func TestAWaitingReaderSeesAnOfferLapseWithinTwoMinutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := open(t, Config{})
		offer(t, h, 1, "left")
		began := time.Now()
		time.Sleep(offerLifetime - time.Millisecond)
		listed, tag := offersOf(t, h, "")
		assert.Len(t, listed, 1)
		listed, _ = offersOf(t, h, "?wait=25&after="+tag)
		assert.Empty(t, listed)
		assert.Less(t, time.Since(began), 2*time.Minute)
	})
}

func TestWrongOffersNameTheCause(t *testing.T) {
	h := open(t, Config{})
	assertRefused(t, offerFrom(h, 1, 1, strings.Repeat("x", maxOfferBytes+1)), http.StatusRequestEntityTooLarge, "the limit is 512 bytes")
	assertRefused(t, call(h, http.MethodPost, "/api/offers/mine", "x"), http.StatusBadRequest, "wrong token")
	assertRefused(t, call(h, http.MethodGet, "/api/offers?wait=soon", ""), http.StatusBadRequest, "wait must be")
	assertRefused(t, call(h, http.MethodGet, "/api/offers/"+boxName, ""), http.StatusMethodNotAllowed, "POST")
	assertRefused(t, call(h, http.MethodPost, "/api/mail/"+store.OffersBox().String(), "x"), http.StatusBadRequest, "wrong box name")
}

func TestTheOperatorSwitchesTheLobbyOff(t *testing.T) {
	t.Setenv("LOBBY", "no")
	_, err := ConfigFromEnv(io.Discard)
	require.EqualError(t, err, `LOBBY: "no" is neither on nor off`)

	t.Setenv("LOBBY", "off")
	config, err := ConfigFromEnv(io.Discard)
	require.NoError(t, err)
	h := open(t, Config{NoLobby: config.NoLobby})
	assertRefused(t, offerFrom(h, 1, 1, "x"), http.StatusForbidden, "switched the lobby off")
	assertRefused(t, call(h, http.MethodGet, "/api/offers", ""), http.StatusForbidden, "switched the lobby off")
	assert.Equal(t, http.StatusNoContent, call(h, http.MethodPost, boxPath, "mail").Code)
}
