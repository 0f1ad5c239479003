//go:build !js

package rules

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md from book.txt")

func TestTheDocsHaveTheSameRules(t *testing.T) {
	const path = "../../../../docs/rules.md"
	want := markdown()
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(want), 0o600))
	}
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, want, string(got), "run: go test ./app/internal/screens/rules -update")
}

const preface = "# Rules\n\n<!-- Made from app/internal/screens/rules/book.txt by `go test ./app/internal/screens/rules -update`. -->\n\n" +
	"A game is a choice of rules and a choice of armies. The app has a page for each game, where the examples play on a board. " + aboutRulings + "\n\n" +
	"Each game's own rules come first, and then [what the simultaneous games share](#a-simultaneous-round). " +
	"What is said of a choice of rules holds with all its armies. An example gives a position and its rounds, " +
	"with the moves in the order of the seats. For four players it lists the pieces: `rKh1` is Red's king on h1.\n\n"

var appLink = regexp.MustCompile(`\[([^]]+)\]\(#/[^)]*\)`)

// markdown puts a table of the games in place of the pages' openings, and keeps only their warnings.
func markdown() string {
	var doc strings.Builder
	book, all := readBook(), games(engine.Variants())
	doc.WriteString(preface + table())
	for _, b := range book[0].blocks {
		if warning, found := strings.CutPrefix(b.text, warningMark); found {
			doc.WriteString("\n" + lead(b.games, all) + appLink.ReplaceAllString(warning, "$1") + "\n")
		}
	}
	var chapter games
	for _, s := range book[1:] {
		heading, within := "### ", chapter
		if s.chapter {
			heading, within, chapter = "## ", all, s.games
		}
		doc.WriteString("\n" + heading + s.title + "\n")
		if words := scope(s.games, within); words != "" && words != "In "+s.title {
			doc.WriteString("\n*" + words + ".*\n")
		}
		for i, b := range s.blocks {
			if i == 0 || !b.isItem() || !s.blocks[i-1].isItem() {
				doc.WriteString("\n")
			}
			doc.WriteString(line(b, s.games) + "\n")
		}
	}
	return doc.String()
}

func table() string {
	text := "| rules | in short | id | for four | against the Dynasty |\n|---|---|---|---|---|\n"
	for _, plain := range slices.Concat(families()...) {
		cells := []string{plain.Name, plain.Summary, "`" + plain.ID + "`", "", ""}
		for i, armies := range []engine.Armies{engine.FourArmies, engine.DynastyArmies} {
			if other := plain.With(armies); other != nil && other != plain {
				cells[3+i] = "`" + other.ID + "`"
			}
		}
		text += "| " + strings.Join(cells, " | ") + " |\n"
	}
	return text
}

func line(b block, within games) string {
	if e := b.example; e != nil {
		return "> " + e.caption + " In `" + b.games[0].ID + "`, from " +
			strings.Replace("`"+e.position+"`", "`start`", "the start", 1) + ": `" + e.rounds + "`."
	}
	if item, found := strings.CutPrefix(b.text, itemMark); found {
		return itemMark + lead(b.games, within) + item
	}
	return lead(b.games, within) + strings.Replace(appLink.ReplaceAllString(b.text, "$1"), rulingMark, "**Ruling.** ", 1)
}

// lead is the scope of one line, to stand before it.
func lead(some, all games) string {
	if words := scope(some, all); words != "" {
		return "*" + words + ":* "
	}
	return ""
}

// armyWords names the armies that a pattern picks.
var armyWords = []struct{ pattern, words string }{
	{"", ""}, {":four", "with four players"}, {":dynasty", "with the Dynasty"}, {":chess", "with two chess armies"},
	{"-:four", "with two players"}, {"-:dynasty", "without the Dynasty"},
}

// scope says which of all the games some are, and is empty if they are all.
func scope(some, all games) string {
	ofTheRules := slices.DeleteFunc(slices.Clone(all), func(game *engine.Variant) bool { return !some.hasRules(game) })
	for _, armies := range armyWords {
		var words string
		switch {
		case slices.Equal(some, all.narrow(armies.pattern)):
			words = armies.words
		case slices.Equal(some, ofTheRules.narrow(armies.pattern)):
			words = strings.TrimSuffix("in "+ruleSetNames(some)+", "+armies.words, ", ")
		default:
			continue
		}
		if words == "" {
			return ""
		}
		return strings.ToUpper(words[:1]) + words[1:]
	}
	panic("no words for the games " + ruleSetNames(some))
}

func (all games) hasRules(of *engine.Variant) bool {
	return slices.ContainsFunc(all, func(game *engine.Variant) bool { return game.Plain() == of.Plain() })
}

func ruleSetNames(some games) string {
	if !slices.ContainsFunc(engine.Variants(), func(game *engine.Variant) bool { return some.hasRules(game) != game.Simultaneous() }) {
		return "the simultaneous games"
	}
	var names []string
	for _, family := range families() {
		present := slices.DeleteFunc(slices.Clone(family), func(plain *engine.Variant) bool { return !some.hasRules(plain) })
		if len(present) == len(family) && len(family) > 1 {
			names = append(names, "every "+strings.Fields(family[0].Family)[0]+" game")
			continue
		}
		for _, plain := range present {
			names = append(names, plain.Name)
		}
	}
	last := len(names) - 1
	return strings.TrimPrefix(strings.Join(names[:last], ", ")+" and "+names[last], " and ")
}
