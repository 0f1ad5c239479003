package pgn

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sealedmove/engine"
)

const (
	classical    = "chess"
	fourPlayers  = "guess4"
	synochess    = "synochess"
	pychessRules = "synochess-pychess"
)

// ruleSets returns the games that a header may mean, the likeliest first.
func (d *draft) ruleSets() ([]*engine.Variant, error) {
	tags := d.tags
	if d.namesNoGame() {
		return gamesOfPosition(tagValue(tags, tagFEN)), nil
	}
	version := tagValue(tags, tagDialect)
	if version != "" && version != dialectVersion {
		return nil, errors.New("it is written in version " + strconv.Quote(clip(version)) + " of the dialect; update Sealed Move to read it")
	}
	name := tagValue(tags, tagVariant)
	names := []string{name}
	switch letters(name) {
	case "", "standard", "normal", "classical", "fromposition":
		names = []string{classical}
		if fen := tagValue(tags, tagFEN); name == "" && strings.Contains(fen, "[") {
			names = []string{pychessRules, synochess} // only Synochess has a hand
		}
	case synochess:
		// Other programs say "Synochess" for either rule set, and most of them play pychess's.
		fromPychess := strings.Contains(letters(tagValue(tags, "Site")+tagValue(tags, "Event")), "pychess")
		switch {
		case version != "":
		case name == synochess && !fromPychess:
			names = []string{synochess, pychessRules}
		default:
			names = []string{pychessRules, synochess}
		}
	}
	variants := make([]*engine.Variant, len(names))
	for i, name := range names {
		if variants[i] = variantNamed(name); variants[i] == nil {
			return nil, errors.New("Sealed Move does not play the variant " + strconv.Quote(clip(name)))
		}
	}
	return variants, nil
}

// namesNoGame reports whether the text is a position that leaves its game open.
func (d *draft) namesNoGame() bool { return d.barePosition && tagValue(d.tags, tagVariant) == "" }

// gamesOfPosition prefers chess, as PGN does. If no game fits, it returns the one that the text looks
// most like, whose refusal will say what is wrong.
func gamesOfPosition(text string) []*engine.Variant {
	fitting := engine.GamesFitting(text)
	likeliest := variantNamed(classical)
	switch board, _, _ := strings.Cut(text, " "); {
	case slices.Contains(fitting, likeliest):
	case len(fitting) > 0:
		return fitting
	case strings.Contains(board, ","):
		likeliest = variantNamed(fourPlayers)
	case strings.Contains(board, "["):
		likeliest = variantNamed(synochess)
	}
	return []*engine.Variant{likeliest}
}

func variantNamed(name string) *engine.Variant {
	var byName *engine.Variant
	name = letters(name)
	for _, v := range engine.Variants() {
		if letters(v.ID) == name {
			return v
		}
		if letters(v.Name) == name {
			byName = v
		}
	}
	return byName
}

// letters keeps what matters in a name: its letters, in lower case, and its digits.
func letters(name string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsLetter(char) || unicode.IsDigit(char) {
			return unicode.ToLower(char)
		}
		return -1
	}, name)
}
