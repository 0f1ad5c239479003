package notify

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
)

// ErrGone says that an address is dead. Its holder should drop it and tell its owner, who calls Renew.
var ErrGone = errors.New("the address for notifications is dead")

// The app does not link net/http, which names these.
const (
	statusNoContent   = 204
	statusNotFound    = 404
	statusGone        = 410
	statusTooMany     = 429
	statusServerError = 500
)

// pushRequest is the body of the mailbox's POST /api/push.
type pushRequest struct {
	Subscription struct {
		Endpoint string `json:"endpoint"`
		Keys     struct {
			P256dh string `json:"p256dh"`
			Auth   string `json:"auth"`
		} `json:"keys"`
	} `json:"subscription"`
	Key     string `json:"key"`
	Message []byte `json:"message"`
}

// answer is what the mailbox's push route said.
type answer struct {
	status int
	Key    string `json:"key"`
	Error  string `json:"error"`
}

func (a answer) refusal() error {
	return fmt.Errorf("the mailbox refused a request for notifications with status %d: %s", a.status, a.Error)
}

func base64URL(raw string) string { return base64.RawURLEncoding.EncodeToString([]byte(raw)) }

// Send notifies the owner of an address. It needs no permission on this device. It does nothing for an empty
// address or through a mailbox that has no key, and does not try again after a failure.
func (*Notifier) Send(ctx context.Context, address Address, kind Kind) error {
	if len(address) == 0 {
		return nil
	}
	to, key, err := address.parse()
	if err != nil {
		return err
	}
	push := pushRequest{Key: base64URL(to.serverKey), Message: seal(key, kind)}
	push.Subscription.Endpoint = to.endpoint
	push.Subscription.Keys.P256dh, push.Subscription.Keys.Auth = base64URL(to.p256dh), base64URL(to.auth)
	body, _ := json.Marshal(push) // Strings and bytes always encode.
	switch got, err := callMailbox(ctx, string(body)); {
	case err != nil:
		return err
	case got.status == statusNoContent, got.status == statusNotFound:
		return nil
	case got.status == statusGone:
		return ErrGone
	default:
		return got.refusal()
	}
}

// fetchServerKey returns the mailbox's public key as raw bytes. It is empty if the mailbox has none, is of the
// first release, or is a static host's page.
func fetchServerKey(ctx context.Context) (string, error) {
	got, err := callMailbox(ctx, "")
	if err != nil {
		return "", err
	}
	if got.status == statusTooMany || got.status >= statusServerError {
		return "", got.refusal()
	}
	if key, err := base64.RawURLEncoding.DecodeString(got.Key); err == nil && len(key) == pointBytes {
		return string(key), nil
	}
	return "", nil
}
