package mail

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
)

// ErrNoLobby means that the mailbox works, but keeps no list of offers.
var ErrNoLobby = errors.New("this site has no open lobby")

// OfferList is the mailbox's list of offers, the oldest first.
type OfferList struct {
	Offers [][]byte `json:"offers"`
	Tag    string   `json:"tag"`
}

// Offers returns the list. While that has the known tag, it waits for a change for as long as the mailbox allows.
func (c Client) Offers(ctx context.Context, known string) (OfferList, error) {
	list, err := get[OfferList](ctx, c, "offers?wait="+strconv.Itoa(int(longestWait.Seconds()))+"&after="+url.QueryEscape(known), longestWait)
	if err == nil && list.Tag == "" {
		err = errNotAMailbox
	}
	return list, orNoLobby(err)
}

// PutOffer adds or renews the offer of a token.
func (c Client) PutOffer(ctx context.Context, token string, offer []byte) error {
	reply, err := c.call(ctx, "offers/"+token, offer, 0)
	if len(reply) > 0 {
		return errNotAMailbox
	}
	return orNoLobby(err)
}

// WithdrawOffer takes a token's offer off the list.
func (c Client) WithdrawOffer(ctx context.Context, token string) error {
	return c.PutOffer(ctx, token, []byte{})
}

func orNoLobby(err error) error {
	const statusForbidden = 403
	switch refused, _ := errors.AsType[refusal](err); {
	case refused.cause == "":
	case refused.status == statusForbidden:
		return fmt.Errorf("%w: its operator has switched it off", ErrNoLobby)
	case refused.status == statusNotFound:
		return fmt.Errorf("%w: its mailbox is of an earlier version", ErrNoLobby)
	}
	return err
}
