//go:build !js

package p2p_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"strings"

	"sealedmove/engine"
	"sealedmove/functions"
	"sealedmove/p2p"
)

// Two devices meet at a mailbox and play a game of SyncChess, in which both move at once.
func Example() {
	mailbox := must(functions.NewHandler(functions.Config{}))
	server := httptest.NewServer(mailbox)
	defer server.Close()
	defer func() { _ = mailbox.Close() }()
	// Each device has its own store. Without RelayOnly, the game would move to a direct link.
	device := func() p2p.Config {
		return p2p.Config{Mailbox: server.URL + "/api/", Store: p2p.NewMemoryStore(), RelayOnly: true}
	}

	ctx := context.Background()
	ann := must(p2p.Host(ctx, device(), p2p.Terms{Variant: must(engine.VariantByID("sync"))}, "Ann"))
	defer ann.Close()
	ben := must(p2p.Visit(ctx, device(), ann.View().Invite))
	defer ben.Close()
	fmt.Println(ben.View().Lobby[0], "invites")
	check(ben.Join("Ben"))

	play := func(peer *p2p.Peer, round int, move string) {
		await(peer, func(v p2p.View) bool { return v.Phase == p2p.Playing && v.Round == round })
		check(peer.Lock(round, must(engine.ParseMove(move))))
	}
	play(ann, 1, "f2f3")
	play(ben, 1, "e7e5")
	play(ann, 2, "g2g4")
	play(ben, 2, "d8h4")

	end := await(ann, func(v p2p.View) bool { return v.Standing == p2p.Agreed })
	for seat := range end.Game.Outcome().Winners.All() {
		fmt.Println(end.Seats[seat].Name, "wins by", end.Game.Outcome().Reason)
	}
	fmt.Println("the record is", must(p2p.Verify(must(ann.Record()))).Standing)
	// Output:
	// Ann invites
	// Ben wins by checkmate
	// the record is agreed
}

// Anyone can check a record, with no key and no network.
func ExampleVerify() {
	record := must(os.ReadFile("testdata/record-v1.json"))
	verified := must(p2p.Verify(record))
	fmt.Println(strings.Join(verified.Names, " against "))
	fmt.Println(verified.Game.Outcome().Reason, verified.Standing)

	_, err := p2p.Verify([]byte(strings.Replace(string(record), verified.Names[0], "Mallory", 1)))
	fmt.Println(err)
	// Output:
	// Host against Guest
	// checkmate agreed
	// the game or the players named at the top are not those that were signed
}

// await returns the first view of which something holds.
func await(peer *p2p.Peer, holds func(p2p.View) bool) p2p.View {
	for {
		if v := peer.View(); holds(v) {
			return v
		}
		if _, running := <-peer.Changes(); !running {
			log.Fatal("the peer has stopped: ", peer.View().Err)
		}
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
