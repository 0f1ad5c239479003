package pgn

import (
	"strings"

	"sealedmove/engine"
)

const (
	tagStanding = "Standing"
	tagAccounts = "Accounts"

	standingDisputed = "disputed"
	accountSeparator = " | "
)

// SetStanding records how far an online game's result can be trusted: agreed, proved, claimed or
// disputed. The accounts are what each side of a claim says.
func (g *Game) SetStanding(standing string, accounts []string) {
	g.SetTag(tagStanding, standing)
	g.SetTag(tagAccounts, strings.Join(accounts, accountSeparator))
}

// Standing returns what SetStanding recorded, in lower case. It is empty for any other game.
func (g *Game) Standing() (standing string, accounts []string) {
	if text := g.Tag(tagAccounts); text != "" {
		accounts = strings.Split(text, accountSeparator)
	}
	return strings.ToLower(g.Tag(tagStanding)), accounts
}

// Disputed reports whether the players give different accounts of the game, so that nobody wins it.
func (g *Game) Disputed() bool { return isDisputed(g.Tags) }

func isDisputed(tags []Tag) bool {
	return strings.EqualFold(tagValue(tags, tagStanding), standingDisputed)
}

// Outcome is that of Play, except that a disputed game has none.
func (g *Game) Outcome() engine.Outcome {
	if g.Disputed() {
		return engine.Outcome{}
	}
	return g.Play.Outcome()
}
