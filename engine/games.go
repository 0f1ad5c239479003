package engine

import "sealedmove/engine/internal/core"

// ruleSet is a choice of rules, on the 8×8 board and with its usual armies. If it is simultaneous, it
// is played with the other armies too.
type ruleSet struct {
	id, name, family, summary string
	rules                     core.Rules
}

// ruleSets is what all games are made from. docs/variations.md shows how to add one.
var ruleSets = []ruleSet{
	{
		"sync", "SyncChess", "SyncChess", "All move at once, and a piece that has just moved rests for a round.",
		core.Rules{Simultaneous: true, Resting: true},
	},
	{
		"guess", "Guess Chess", "Guess Chess", "No check: guess where a king will be, and take it.",
		core.Rules{Simultaneous: true, NoCheck: true, AimAtKing: true, OwnCapture: true, Obstruction: true, Exchange: true},
	},
	tfs("tfs", "TFS Chess", "A king in check must run, and a bare king loses.", core.Rules{}),
	tfs("tfs-xray", "TFS X-ray", "Queens, rooks and bishops may aim past an enemy piece.", core.Rules{XRay: true}),
	tfs("tfs-interception", "TFS Interception", "Pieces travel square by square, and crash where they meet.", core.Rules{Interception: true}),
	tfs("tfs-xray-interception", "TFS X-ray Interception", "Aim past an enemy piece, and risk a crash on the way.", core.Rules{XRay: true, Interception: true}),
	tfs("tfs-capture", "TFS Capture", "A piece that is aimed at cannot get away.", core.Rules{Catch: true, AimAtKing: true}),
	tfs("tfs-fighting", "TFS Go Down Fighting", "A doomed piece still makes its own capture.", core.Rules{Catch: true, AimAtKing: true, GoDownFighting: true}),
	synochess("synochess", "Synochess", "The chess army against the Dynasty's cannons and elephants, in turn.",
		core.Rules{Endings: core.Endings{RepetitionLoses: true}}),
	synochess("synochess-pychess", "Synochess (pychess rules)", "Cannons must hop even to move, and repetition is a draw.",
		core.Rules{HoppingCannons: true}),
	{"chess", "Chess", "Chess", "Classical chess, played in turn.", core.Rules{Endings: core.Endings{DeadMinors: true}}},
}

// tfs adds what the family shares to a variation's own rules.
func tfs(id, name, summary string, rules core.Rules) ruleSet {
	rules.Simultaneous, rules.SingleStep, rules.KingMustFlee = true, true, true
	rules.Endings.StalemateLoses, rules.Endings.BareKingLoses = true, true
	return ruleSet{id, name, "TFS Chess", summary, rules}
}

// synochess adds what the family shares to a variation's own rules.
func synochess(id, name, summary string, rules core.Rules) ruleSet {
	rules = withDynasty(rules)
	rules.Endings.StalemateLoses, rules.Endings.PerpetualLoses = true, true
	return ruleSet{id, name, "Synochess", summary, rules}
}
