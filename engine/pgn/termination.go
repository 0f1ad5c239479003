package pgn

import (
	"strings"
	"unicode"

	"sealedmove/engine"
)

// terminations are the standard values of the Termination tag for each way of leaving a game.
var terminations = map[engine.Reason]string{
	engine.Resignation: "normal",
	engine.Timeout:     "time forfeit",
	engine.Abandonment: "abandoned",
	engine.Forfeit:     "rules infraction",
}

// terminationOf returns the tag's value for an ending, or "" if the moves and the result say it all.
func terminationOf(reason engine.Reason) string {
	if reason == engine.Unstated {
		return "unknown"
	}
	return terminations[reason]
}

// wordings are the English values that are understood. A single word counts only as the whole value
// or after "by", since it could be a player's name or a word of another language. A phrase may also
// end a sentence, as in "Anna won on time".
var wordings = []struct {
	reason  engine.Reason
	words   []string
	phrases []string
}{
	{engine.Timeout, []string{"time", "timeout", "outoftime"}, []string{"on time", "time forfeit", "time forfeiture", "time out", "out of time", "timed out"}},
	{engine.Resignation, []string{"resignation", "resign"}, []string{"resigns", "resigned"}},
	{engine.Abandonment, []string{"abandoned", "abandonment"}, []string{"game abandoned", "abandoned the game", "left the game"}},
	{engine.Forfeit, []string{"forfeit", "default"}, []string{"rules infraction", "illegal move", "forfeits", "forfeited"}},
	{engine.Agreement, []string{"agreement", "agreed"}, []string{"mutual agreement", "draw agreed", "agreed draw"}},
}

// statedReason returns why a game ended off the board, going by its Termination tag. Without one, or
// with "normal", that is a resignation or an agreed draw. What is not understood is Unstated.
func statedReason(termination string, drawn bool) engine.Reason {
	const longest = 200
	if len(termination) > longest {
		return engine.Unstated
	}
	text := strings.Join(strings.FieldsFunc(strings.ToLower(termination), func(char rune) bool { return !unicode.IsLetter(char) }), " ")
	reason := understoodReason(text)
	switch usual := text == "" || text == "normal"; {
	case usual && drawn:
		return engine.Agreement
	case usual:
		return engine.Resignation
	case drawn != (reason == engine.Agreement):
		// Elsewhere a flag draws against a side that cannot mate. No such ending exists here.
		return engine.Unstated
	}
	return reason
}

func understoodReason(text string) engine.Reason {
	for _, wording := range wordings {
		for _, word := range wording.words {
			if text == word || strings.HasSuffix(" "+text, " by "+word) {
				return wording.reason
			}
		}
		for _, phrase := range wording.phrases {
			if strings.HasSuffix(" "+text, " "+phrase) {
				return wording.reason
			}
		}
	}
	return engine.Unstated
}
