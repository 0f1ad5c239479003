package p2p

import (
	"slices"
	"strings"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// Standing says how far a result can be trusted.
type Standing uint8

// The standings.
const (
	// Proved follows from the signatures of those concerned, or from a majority's.
	Proved = Standing(record.Proved)
	// Agreed is proved, and countersigned by the seats of the last round.
	Agreed = Standing(record.Agreed)
	// Claimed rests on one side's word that the other was gone or out of time.
	Claimed = Standing(record.Claimed)
	// Disputed is a claim that the other side denies. The game has no winner.
	Disputed = Standing(record.Disputed)
	// Void is a game between strangers that ended while View.Voidable held, and not by a move. It has no result.
	Void = Standing(record.Void)
)

func (s Standing) String() string { return record.Standing(s).String() }

// Proof is a seat's own signature on something that the protocol forbids.
type Proof struct {
	Seat  engine.Seat
	Round int
	// Cause completes a sentence that starts with the seat's name.
	Cause string
}

func proofsOf(r *record.Record) []Proof {
	var proofs []Proof
	for _, p := range r.Proofs() {
		proofs = append(proofs, Proof{p.Seat, int(p.Round), p.Offence.String()})
	}
	return proofs
}

// accountsOf names the seats by colour, since a name is the player's own choice and could pose as anything.
func accountsOf(r *record.Record) []string {
	say := func(seats engine.SeatSet, one, many string) string {
		var names []string
		for seat := range seats.All() {
			name := r.Setup.Terms.Variant.SeatName(seat)
			names = append(names, strings.ToUpper(name[:1])+name[1:])
		}
		if len(names) > 1 {
			one = many
		}
		return strings.Join(names, " and ") + " " + one
	}
	var accounts []string
	var claimers engine.SeatSet
	claims := r.Claims()
	for _, claim := range claims {
		claimers |= claim.Drops
	}
	for _, claim := range claims {
		fault := "stopped answering"
		switch claim.Ground {
		case record.OutOfTime:
			fault = "ran out of time"
		case record.Cheated:
			fault = "cheated"
		default:
		}
		sentences := []string{say(claim.Drops, "says", "say") + " that " + say(claim.Missing|claim.Silent, fault, fault) + "."}
		if deniers := claim.Objectors &^ claimers; deniers != 0 { // A claim of one's own is denial enough.
			sentences = append(sentences, say(deniers, "denies it.", "deny it."))
		}
		accounts = append(accounts, strings.Join(sentences, " "))
	}
	slices.Sort(accounts)
	return slices.Compact(accounts)
}

// Verified is the content of a sound record. A game that a cheat forfeited has a sound record, with Proofs.
type Verified struct {
	Game  *engine.Game
	Terms Terms
	// Names are in seat order. They are what the players called themselves, and prove no identity.
	Names []string
	// Contacts are the identities that have vouched for the seats, in seat order. A guest's is empty.
	Contacts []Contact
	Standing Standing
	Proofs   []Proof
	// Accounts are the sentences that each side of a claimed or disputed game has signed.
	Accounts []string
	// Corrected means that the file's own summary has a result which an earlier release got wrong.
	Corrected bool
}

// IsRecord reports whether data is meant as a signed record, sound or not.
func IsRecord(data []byte) bool { return record.IsFile(data) }

// Verify checks every signature, seal and move of a record from Peer.Record. The error names the first thing that is wrong.
func Verify(data []byte) (Verified, error) {
	r, err := record.Import(data, wire.Ed25519())
	if err != nil {
		return Verified{}, err
	}
	v := Verified{Game: r.Game(), Terms: publicTerms(r.Setup.Terms), Standing: Standing(r.Standing()), Proofs: proofsOf(r),
		Accounts: accountsOf(r), Corrected: r.Corrected}
	for seat, player := range r.Setup.Seats {
		v.Names, v.Contacts = append(v.Names, player.Name), append(v.Contacts, contactAt(r, engine.Seat(seat)))
	}
	return v, nil
}
