package notify

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"strings"

	"sealedmove/app/internal/data/store"
)

// The service worker reads these too, in web/js/sw-push.js.
const (
	storedVersion = 1
	deviceKey     = "notify/device"
	badgeKey      = "notify/badge"
	topicPrefix   = "notify/topic/"
)

// device is what the tabs and the service worker must agree on. The subscription itself is the browser's to keep.
type device struct {
	Version int `json:"version"`
	// Secret gives each topic's key. It is made once.
	Secret []byte `json:"secret"`
	// ServerKey lets the service worker subscribe again by itself.
	ServerKey []byte `json:"serverKey,omitempty"`
	Off       bool   `json:"off,omitempty"`
	// Renewed is when a report of a dead address was last acted on, in Unix milliseconds.
	Renewed int64 `json:"renewed,omitempty"`
}

// readDevice returns the record and its stored bytes. A record that is missing or damaged has no secret.
func readDevice() (device, []byte, error) {
	held, err := store.Get(deviceKey)
	var d device
	damaged := json.Unmarshal(held, &d) != nil || len(d.Secret) != keyBytes
	switch {
	case d.Version > storedVersion:
		return device{}, nil, errors.New("notifications were set up by a later version of Sealed Move. Reload the page")
	case damaged:
		return device{}, held, err
	}
	return d, held, nil
}

// changeDevice applies a change to the record, again if another tab writes there meanwhile.
func changeDevice(change func(*device)) error {
	for {
		d, held, err := readDevice()
		if err != nil {
			return err
		}
		if d.Secret == nil {
			d = device{Version: storedVersion, Secret: make([]byte, keyBytes)}
			rand.Read(d.Secret)
		}
		change(&d)
		value, _ := json.Marshal(d) // Numbers and bytes always encode.
		err = store.Apply(store.Change{If: store.Entry{Key: deviceKey, Value: held}, Put: []store.Entry{{Key: deviceKey, Value: value}}})
		if !errors.Is(err, store.ErrChanged) {
			return err
		}
	}
}

// Subject is what this device knows of a topic. A notification's words come from here alone.
type Subject struct {
	// Name is the friend's or the opponent's, and Game the game's title. Either may be empty.
	Name string `json:"name"`
	Game string `json:"game"`
	// Path is the route that a press opens, such as "#/library".
	Path string `json:"path"`
}

type storedSubject struct {
	Version int `json:"version"`
	Subject
}

type storedBadge struct {
	Version int `json:"version"`
	Count   int `json:"count"`
}

// tag names a topic in the store, and its notification.
func (t Topic) tag() string { return hex.EncodeToString([]byte(t)) }

// Describe stores what a notification of the topic is to say and open. It writes only if that has changed.
func (*Notifier) Describe(_ context.Context, topic Topic, subject Subject) error {
	if !topic.valid() {
		return errors.New("a topic must have from 1 to 32 bytes")
	}
	if !strings.HasPrefix(subject.Path, "#") {
		return errors.New("a notification's path must be a route, which starts with #")
	}
	value, _ := json.Marshal(storedSubject{storedVersion, subject}) // Strings always encode.
	return putIfChanged(topicPrefix+topic.tag(), value)
}

// Forget drops a topic and closes its notification. A later push for it gives only the general one.
func (n *Notifier) Forget(_ context.Context, topic Topic) error {
	n.Dismiss(topic)
	return store.Delete(topicPrefix + topic.tag())
}

func putIfChanged(key string, value []byte) error {
	if held, err := store.Get(key); err != nil || bytes.Equal(held, value) {
		return err
	}
	return store.Put(store.Entry{Key: key, Value: value})
}
