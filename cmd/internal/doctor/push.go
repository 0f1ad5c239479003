package doctor

import (
	"context"
	"crypto/ecdh"
	"encoding/base64"
	"slices"
)

// checkPush looks only at the key. To send a push it would need a browser's subscription, and a vendor's service.
func (e *exam) checkPush(ctx context.Context) []finding {
	const setKey = "Run serve with -data DIR, or give every instance the same VAPID_PRIVATE_KEY, from 'sealedmove serve -new-push-key'."
	var keys []string
	for range 3 {
		reply, got, err := ask[struct{ Key string }](ctx, e.client, e.mailbox().request("push"))
		if got.isFromOlderMailbox() {
			return []finding{warn("This mailbox is too old to send notifications.").fix(updateMailbox)}
		}
		if err != nil {
			return []finding{fail("api/push cannot be read: %v.", err).fix(remedyFor(got, passAllRoutes))}
		}
		keys = append(keys, reply.Key)
	}
	switch {
	case len(slices.Compact(keys)) > 1:
		return []finding{fail("The mailbox's instances have different keys, so notifications are lost.").fix(setKey)}
	case keys[0] == "":
		return []finding{warn("The mailbox has no key, so nobody is notified of a move.").fix(setKey)}
	case !isPushKey(keys[0]):
		return []finding{fail("Browsers refuse the mailbox's key, which is not a point of P-256.").fix(setKey)}
	}
	return []finding{pass("The mailbox has a valid key for notifications. None was sent.")}
}

func isPushKey(text string) bool {
	point, err := base64.RawURLEncoding.DecodeString(text)
	if err == nil {
		_, err = ecdh.P256().NewPublicKey(point)
	}
	return err == nil
}
