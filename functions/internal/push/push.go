// Package push hands one Web Push message to a browser's push service. It keeps nothing.
package push

import (
	"context"
	"crypto/ecdh"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"
)

const (
	// MaxMessageBytes is the longest message. Every push is padded to recordBytes, which has room for it.
	MaxMessageBytes = 256
	recordBytes     = 512
	// lifetime is how long a service keeps a push for a device that is off: the longest round.
	lifetime  = 14 * 24 * time.Hour
	authBytes = 16
)

// Subscription has the form of the browser's PushSubscription.toJSON.
type Subscription = webpush.Subscription

// Sender signs its pushes with one VAPID key.
type Sender struct {
	privateKey, publicKey string
	client                *http.Client
}

// NewKey returns a private VAPID key: a P-256 scalar in base64url.
func NewKey() string {
	key, _ := ecdh.P256().GenerateKey(rand.Reader) // The system's random source does not fail.
	return base64.RawURLEncoding.EncodeToString(key.Bytes())
}

// NewSender returns a sender that follows no redirect, and gives each push the time limit.
func NewSender(privateKey string, limit time.Duration) (*Sender, error) {
	key, err := ecdh.P256().NewPrivateKey(decode(privateKey))
	if err != nil {
		return nil, errors.New("it is not a P-256 private key of 32 bytes in base64url")
	}
	return &Sender{
		privateKey: base64.RawURLEncoding.EncodeToString(key.Bytes()),
		publicKey:  base64.RawURLEncoding.EncodeToString(key.PublicKey().Bytes()),
		client: &http.Client{
			Timeout:       limit,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}, nil
}

// decode reads base64url, padded or not, and returns nil for other text.
func decode(text string) []byte {
	data, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		return nil
	}
	return data
}

// PublicKey is what a browser subscribes with, in base64url.
func (s *Sender) PublicKey() string { return s.publicKey }

// CheckKeys says which of a subscription's keys cannot be encrypted to.
func CheckKeys(to Subscription) error {
	if _, err := ecdh.P256().NewPublicKey(decode(to.Keys.P256dh)); err != nil {
		return errors.New("the subscription's p256dh is not a P-256 point in base64url")
	}
	if len(decode(to.Keys.Auth)) != authBytes {
		return fmt.Errorf("the subscription's auth is not %d bytes in base64url", authBytes)
	}
	return nil
}

// Send returns the service's status. The subject is a mailto: or https: contact. No error holds the endpoint.
func (s *Sender) Send(ctx context.Context, to Subscription, subject string, message []byte) (status int, err error) {
	answer, err := webpush.SendNotificationWithContext(ctx, message, &to, &webpush.Options{
		HTTPClient: s.client, RecordSize: recordBytes, TTL: int(lifetime.Seconds()), Urgency: webpush.UrgencyHigh,
		Subscriber:     strings.TrimPrefix(subject, "mailto:"), // The library puts it back.
		VAPIDPublicKey: s.publicKey, VAPIDPrivateKey: s.privateKey,
	})
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	if err != nil {
		return 0, err
	}
	_ = answer.Body.Close()
	return answer.StatusCode, nil
}
