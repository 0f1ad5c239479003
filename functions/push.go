package functions

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"sealedmove/functions/internal/push"
)

const maxPushBytes = 4 << 10

// pushRequest is the body of POST /api/push.
type pushRequest struct {
	Subscription push.Subscription `json:"subscription"`
	// Key, if given, is the public VAPID key for which the subscription was made.
	Key     string `json:"key"`
	Message []byte `json:"message"`
}

// NewPushKey makes a value for Config.PushKey.
func NewPushKey() string { return push.NewKey() }

// senderFor returns nil if there is no key, neither in the settings nor in a data folder.
func senderFor(config Config, limits limits) (*push.Sender, error) {
	key := config.PushKey
	if key == "" && config.Data != nil {
		var err error
		if key, err = config.Data.Secret("vapid", push.NewKey); err != nil {
			return nil, err
		}
	}
	if key == "" {
		return nil, nil
	}
	return push.NewSender(key, limits.pushing)
}

func (h *Handler) pushKey(r *http.Request) reply {
	if refusal, refused := h.charge(r, h.limits.requests, 1); refused {
		return refusal
	}
	if h.sender == nil {
		return success(map[string]string{"key": ""})
	}
	return success(map[string]string{"key": h.sender.PublicKey()})
}

// push forwards one message to the subscription that comes with it.
func (h *Handler) push(w http.ResponseWriter, r *http.Request) reply {
	h.limitTransfer(w)
	if h.sender == nil {
		return refuse(http.StatusNotFound, "this mailbox sends no notifications: it has no VAPID key")
	}
	body, refusal, refused := h.receive(w, r, h.limits.pushes, maxPushBytes, "the push is too large: the limit is 4 KiB")
	if refused {
		return refusal
	}
	var sent pushRequest
	if json.Unmarshal(body, &sent) != nil {
		return refuse(http.StatusBadRequest,
			`a push must be JSON of the form {"subscription":{"endpoint":"URL","keys":{"p256dh":"…","auth":"…"}},"message":"BASE64"}`)
	}
	digest, admitted := push.Hosts(h.config.PushHosts).Admit(sent.Subscription.Endpoint)
	switch err := push.CheckKeys(sent.Subscription); {
	case err != nil:
		return refuse(http.StatusBadRequest, err.Error())
	case len(sent.Message) == 0:
		return refuse(http.StatusBadRequest, "the message is empty")
	case len(sent.Message) > push.MaxMessageBytes:
		return refuse(http.StatusRequestEntityTooLarge, fmt.Sprintf("the message is too large: the limit for a push is %d bytes", push.MaxMessageBytes))
	case !admitted:
		return refuse(http.StatusForbidden, "the endpoint is not at a push service that this mailbox sends to")
	case sent.Key != "" && sent.Key != h.sender.PublicKey():
		return refuse(http.StatusGone, "the subscription belongs to another VAPID key")
	}
	if wait, err := h.store.Spend(r.Context(), digest, h.limits.endpoint, 1); err != nil {
		return storeFailure(err)
	} else if wait > 0 {
		return refuseFor(wait, http.StatusTooManyRequests, "too many pushes to this subscription")
	}
	return h.forward(r, sent)
}

// forward sends a push that has been admitted, and words what the push service made of it.
func (h *Handler) forward(r *http.Request, sent pushRequest) reply {
	status, err := h.sender.Send(r.Context(), sent.Subscription, cmp.Or(h.config.PushSubject, "https://"+r.Host), sent.Message)
	switch {
	case errors.Is(err, context.Canceled):
		return refuse(statusClientGone, "the client hung up")
	case err != nil:
		answer := refuse(http.StatusBadGateway, "the push service cannot be reached, or did not answer within 5 seconds")
		answer.logged += ": " + err.Error()
		return answer
	case status >= http.StatusOK && status < http.StatusMultipleChoices:
		return reply{status: http.StatusNoContent}
	case status == http.StatusNotFound || status == http.StatusGone:
		return refuse(http.StatusGone, "the subscription is dead")
	// With the right key, these two mean a wrong subject or clock here, which a new subscription would not mend.
	case sent.Key == "" && (status == http.StatusUnauthorized || status == http.StatusForbidden):
		return refuse(http.StatusGone, "the subscription belongs to another VAPID key")
	case status == http.StatusTooManyRequests:
		return refuseFor(time.Minute, status, "the push service takes no more for now")
	}
	return refuse(http.StatusBadGateway, fmt.Sprintf("the push service answered with status %d", status))
}
