package engine

import (
	"errors"

	"sealedmove/engine/internal/core"
)

// Armies says who stands on the board. A game is a choice of rules and a choice of armies.
type Armies uint8

// The choices of armies.
const (
	ChessArmies   Armies = iota // White against Black
	FourArmies                  // four chess armies on the 14×14 board, each for itself
	DynastyArmies               // the Kingdom, which is the chess army, against the Dynasty
)

// starts holds the starting position of each choice of armies.
var starts = [...]string{
	ChessArmies: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
	FourArmies: "x,x,x,yR,yN,yB,yK,yQ,yB,yN,yR,x,x,x/x,x,x,yP,yP,yP,yP,yP,yP,yP,yP,x,x,x/x,x,x,8,x,x,x/" +
		"bR,bP,10,gP,gR/bN,bP,10,gP,gN/bB,bP,10,gP,gB/bQ,bP,10,gP,gK/" +
		"bK,bP,10,gP,gQ/bB,bP,10,gP,gB/bN,bP,10,gP,gN/bR,bP,10,gP,gR/" +
		"x,x,x,8,x,x,x/x,x,x,rP,rP,rP,rP,rP,rP,rP,rP,x,x,x/x,x,x,rR,rN,rB,rQ,rK,rB,rN,rR,x,x,x * a4a11d1d14k1k14n4n11",
	DynastyArmies: "rneakenr/8/1c4c1/1ss2ss1/8/8/PPPPPPPP/RNBQKBNR[ss] w KQ",
}

// variants is every game. A choice of switches that has no meaning stops the program at its start.
var variants = func() []*Variant {
	games, err := compose(ruleSets)
	if err != nil {
		panic("engine: " + err.Error())
	}
	return games
}()

// compose makes the games of the rule sets: each with its usual armies, and then with the others.
func compose(sets []ruleSet) (games []*Variant, err error) {
	for _, set := range sets {
		plain := &Variant{ID: set.id, Name: set.name, Summary: set.summary, Family: set.family, rules: set.rules}
		plain.plain, plain.rules.Layout = plain, core.Classic
		if set.rules.Dynasty {
			plain.Armies = DynastyArmies
		}
		games = append(games, plain)
		if set.rules.Simultaneous && plain.Armies == ChessArmies {
			games = append(games, forFour(*plain), againstDynasty(*plain))
		}
	}
	taken := map[string]bool{}
	for _, game := range games {
		if err := game.rules.Validate(); err != nil {
			return nil, errors.New("the rules of " + game.ID + " have no meaning: " + err.Error())
		}
		if taken[game.ID] {
			return nil, errors.New("two games have the id " + game.ID)
		}
		taken[game.ID] = true
	}
	return games, nil
}

func forFour(v Variant) *Variant {
	v.ID, v.Name, v.Summary = v.ID+"-four", "Four-player "+v.Name, v.Summary+" Four armies play, each for itself."
	if v.plain.ID == "guess" {
		v.ID = "guess4" // links and saved games hold this id
	}
	v.Armies, v.rules.Layout = FourArmies, core.FourSeat
	return &v
}

func againstDynasty(v Variant) *Variant {
	v.ID, v.Name, v.Summary = v.ID+"-dynasty", "Dynasty "+v.Name, v.Summary+" Black has the Dynasty's cannons and elephants."
	v.Armies, v.rules = DynastyArmies, withDynasty(v.rules)
	v.rules.HoppingCannons = true
	return &v
}

// withDynasty gives Black the Dynasty, and the game the rules that come with it.
func withDynasty(rules core.Rules) core.Rules {
	rules.Dynasty, rules.FaceOff = true, !rules.NoCheck
	rules.Endings.Campmate, rules.Endings.BareKingsPlayOn = true, true
	return rules
}

// Plain returns the game that has these rules with their usual armies, such as tfs-xray for tfs-xray-four.
func (v *Variant) Plain() *Variant { return v.plain }

// With returns the game that has these rules with the given armies, or nil if there is none.
func (v *Variant) With(armies Armies) *Variant {
	for _, game := range variants {
		if game.plain == v.plain && game.Armies == armies {
			return game
		}
	}
	return nil
}
