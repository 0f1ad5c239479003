// Package pushtest stands in for a browser's push service in a test. It checks VAPID as RFC 8292 says and
// decrypts as RFC 8291 says, with the standard library alone, so it shares no code with the sender.
package pushtest

import (
	"crypto/ecdh"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
)

const maxBodyBytes = 4096

// Service is a push service on a loopback port. It is stopped when its test ends.
type Service struct {
	// Origin is the value for PUSH_HOSTS.
	Origin string

	t      testing.TB
	mu     sync.Mutex
	live   map[string]subscriber
	pushes map[string][]Push
}

// Subscription has the form of the browser's PushSubscription.toJSON.
type Subscription struct {
	Endpoint string `json:"endpoint"`
	Keys     struct {
		P256dh string `json:"p256dh"`
		Auth   string `json:"auth"`
	} `json:"keys"`
}

// Push is a message that the service accepted.
type Push struct {
	// Message is what the browser would hand to its service worker.
	Message []byte
	// Subject is the sender's contact.
	Subject string
}

// subscriber is what a browser and its push service know of one subscription.
type subscriber struct {
	serverKey string
	private   *ecdh.PrivateKey
	auth      []byte
}

// Start runs a service with no subscriptions. A push that breaks the RFCs fails the test.
func Start(t testing.TB) *Service {
	t.Helper()
	s := &Service{t: t, live: map[string]subscriber{}, pushes: map[string][]Push{}}
	server := httptest.NewServer(http.HandlerFunc(s.receive))
	t.Cleanup(server.Close)
	s.Origin = server.URL
	return s
}

// Subscribe makes a subscription that only the holder of a public VAPID key, given in base64url, can push to.
func (s *Service) Subscribe(serverKey string) Subscription {
	private, _ := ecdh.P256().GenerateKey(rand.Reader) // The system's random source does not fail.
	to := subscriber{serverKey: serverKey, private: private, auth: make([]byte, 16)}
	_, _ = rand.Read(to.auth)
	made := Subscription{Endpoint: s.Origin + "/push/" + rand.Text()}
	made.Keys.P256dh = base64.RawURLEncoding.EncodeToString(private.PublicKey().Bytes())
	made.Keys.Auth = base64.RawURLEncoding.EncodeToString(to.auth)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.live[made.Endpoint] = to
	return made
}

// Expire makes a subscription dead: pushes to its endpoint get 410.
func (s *Service) Expire(endpoint string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.live, endpoint)
}

// Take returns the pushes to an endpoint since the last call, oldest first.
func (s *Service) Take(endpoint string) []Push {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken := s.pushes[endpoint]
	delete(s.pushes, endpoint)
	return taken
}

func (s *Service) receive(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	endpoint := s.Origin + r.URL.Path
	to, isLive := s.live[endpoint]
	if !isLive {
		w.WriteHeader(http.StatusGone)
		return
	}
	switch push, err := s.open(r, to); {
	case errors.Is(err, errOtherKey):
		w.WriteHeader(http.StatusForbidden)
	case err != nil:
		s.t.Errorf("the push service got a wrong push: %v", err)
		w.WriteHeader(http.StatusBadRequest)
	default:
		s.pushes[endpoint] = append(s.pushes[endpoint], push)
		w.WriteHeader(http.StatusCreated)
	}
}

func (s *Service) open(r *http.Request, to subscriber) (Push, error) {
	subject, err := checkVAPID(r.Header.Get("Authorization"), s.Origin, to.serverKey)
	if err != nil {
		return Push{}, err
	}
	if _, err := strconv.ParseUint(r.Header.Get("TTL"), 10, 31); err != nil || r.Method != http.MethodPost || r.Header.Get("Content-Encoding") != "aes128gcm" {
		return Push{}, errors.New("it is not a POST with a TTL and the encoding aes128gcm")
	}
	body, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, maxBodyBytes))
	if err != nil {
		return Push{}, err
	}
	message, err := decrypt(body, to.private, to.auth)
	return Push{Message: message, Subject: subject}, err
}
