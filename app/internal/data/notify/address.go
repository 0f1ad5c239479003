package notify

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"slices"
)

// Address lets its holder notify one device of one topic. It has at most 1 KiB.
type Address []byte

// An address is its version, the topic's key, the three keys of the subscription, and the endpoint.
const (
	addressVersion  = 1
	maxAddressBytes = 1 << 10
	keyBytes        = 32
	pointBytes      = 65
	authBytes       = 16
	endpointStart   = 1 + keyBytes + 2*pointBytes + authBytes

	messageVersion = 1
	nonceBytes     = 12
)

// subscription is a browser's PushSubscription. Its keys are raw bytes, held as strings so that it can be compared.
type subscription struct {
	// serverKey is the mailbox's key that it was made for.
	serverKey, p256dh, auth, endpoint string
}

// fitsAddress reports whether the subscription has the sizes that an address has room for.
func (s subscription) fitsAddress() bool {
	return len(s.serverKey) == pointBytes && len(s.p256dh) == pointBytes && len(s.auth) == authBytes &&
		s.endpoint != "" && endpointStart+len(s.endpoint) <= maxAddressBytes
}

// topicKey gives each topic a key of its own, so that the holder of one address cannot speak for another game.
func topicKey(secret string, topic Topic) []byte {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(topic))
	return mac.Sum(nil)
}

func newAddress(to subscription, key []byte) Address {
	return slices.Concat([]byte{addressVersion}, key, []byte(to.serverKey+to.p256dh+to.auth+to.endpoint))
}

// parse checks only the form. The mailbox decides whether the endpoint may be pushed to.
func (a Address) parse() (to subscription, key []byte, err error) {
	switch {
	case len(a) > 0 && a[0] > addressVersion:
		return to, nil, errors.New("the address for notifications is of a later version of Sealed Move")
	case len(a) <= endpointStart || len(a) > maxAddressBytes || a[0] != addressVersion:
		return to, nil, errors.New("the address for notifications is damaged")
	}
	keys := string(a[1+keyBytes : endpointStart])
	to = subscription{keys[:pointBytes], keys[pointBytes : 2*pointBytes], keys[2*pointBytes:], string(a[endpointStart:])}
	return to, a[1 : 1+keyBytes], nil
}

// seal returns a push's message: its version, a nonce and the kind under AES-GCM, as 40 characters of base64.
// Only the key tells the topic. The message is text because DevTools can deliver no other.
func seal(key []byte, kind Kind) []byte {
	block, _ := aes.NewCipher(key) // The key has 32 bytes, so neither call can fail.
	gcm, _ := cipher.NewGCM(block)
	head := make([]byte, 1+nonceBytes)
	head[0] = messageVersion
	rand.Read(head[1:])
	return base64.StdEncoding.AppendEncode(nil, append(head, gcm.Seal(nil, head[1:], []byte{byte(kind)}, head[:1])...))
}
