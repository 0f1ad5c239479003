package record

import (
	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// Standing says how far a record can be trusted.
type Standing uint8

// Apart from Agreed, a later standing is a weaker one.
const (
	// Proved rests on the signatures of those concerned, or on a majority.
	Proved Standing = iota
	// Agreed is proved, and countersigned by the seats of the last round.
	Agreed
	// Claimed rests on a seat's word that another was absent or out of time.
	Claimed
	// Disputed is a claim that the other side denies, or two claims against each other.
	Disputed
	// Void is a game between strangers that ended before it had begun. It has no result.
	Void
)

func (s Standing) String() string {
	return [...]string{"proved", "agreed", "claimed", "disputed", "void"}[s]
}

// Standing says how far the game so far can be trusted.
func (r *Record) Standing() Standing {
	tip := r.Tip()
	if r.void() {
		return Void
	}
	if tip.Deadlocked {
		return Disputed
	}
	weakest := Proved
	for _, round := range r.rounds {
		if round.resolution != nil && round.resolution.gone != 0 {
			weakest = max(weakest, round.standing(round.resolution.gone))
		}
	}
	if weakest == Proved && tip.Over {
		signers := tip.Live &^ r.rounds[len(r.rounds)-2].resolution.gone
		if signers.Count() > 1 && tip.Signed(wire.Result).Contains(signers) {
			return Agreed
		}
	}
	return weakest
}

// standing says how sure it is that the given seats left by a motion.
func (state *RoundState) standing(gone engine.SeatSet) Standing {
	unproved, denied := gone&^state.surelyLeaving(), false
	for _, t := range state.Tallies {
		denied = denied || t.Passed && t.Objectors&unproved != 0
	}
	switch {
	case denied:
		return Disputed
	case unproved != 0:
		return Claimed
	}
	return Proved
}

// Claims returns the motions that a claimed or disputed game rests on, in the order of play.
func (r *Record) Claims() []Tally {
	var claims []Tally
	for _, round := range r.rounds {
		for _, t := range round.Tallies {
			counted := round.resolution != nil && round.resolution.gone.Contains(t.Total()) && round.standing(t.Total()) != Proved
			if t.Passed && (counted || round.Deadlocked) {
				claims = append(claims, *t)
			}
		}
	}
	return claims
}
