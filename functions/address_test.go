package functions

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
)

func callFrom(h *Handler, peer, forwardedFor, target string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, target, nil)
	request.RemoteAddr = peer
	request.Header.Set("X-Forwarded-For", forwardedFor)
	recorder := httptest.NewRecorder()
	h.ServeHTTP(recorder, request)
	return recorder
}

func TestAClientLearnsTheAddressThatItIsChargedTo(t *testing.T) {
	direct, proxied := open(t, Config{}), open(t, Config{TrustedProxies: 1})
	assert.JSONEq(t, `{"address":"192.0.2.1"}`, callFrom(direct, "192.0.2.1:9", "198.51.100.7", "/api/address").Body.String())
	assert.JSONEq(t, `{"address":"198.51.100.7"}`, callFrom(proxied, "192.0.2.1:9", "198.51.100.7", "/api/address").Body.String())
	assert.JSONEq(t, `{"address":"2001:db8:1:2::/64"}`, callFrom(direct, "[2001:db8:1:2::6]:9", "", "/api/address").Body.String())
}
