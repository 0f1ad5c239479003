// Package rules shows the rules of each game, with small boards that play their examples through
// the engine. It touches nothing but its page.
//
// The rules stand once, in book.txt. A test plays every example under every game that shows it, and
// another keeps docs/rules.md equal to the book: run `go test ./app/internal/screens/rules -update` after
// an edit. Each line of the book is one of:
//
//	## Chapter
//	### Rule
//	@for GAMES        narrows the chapter or rule above it
//	- A list item
//	Ruling: A decision that the game's inventor left open
//	Warning: A trap for newcomers
//	A paragraph, with **bold**, `code` and [links](#/rules)
//	@if GAMES | any of the four lines above
//	@example GAMES | POSITION | MOVES; MOVES | CLAIMS | Caption
//
// The first chapter is how a page opens, and must leave each game three list items and one example.
//
// GAMES are ids of rule sets, each with all its armies, and may be narrowed by the armies :chess, :four
// and :dynasty. A final * matches any ending, and a leading - leaves games out. example.go has the forms
// of POSITION. CLAIMS say what the test must find after the last round; example_test.go lists them.
package rules

import (
	_ "embed"
	"slices"
	"strings"

	"sealedmove/engine"
)

//go:embed book.txt
var bookText string

// section is a heading and what stands under it, up to the next heading.
type section struct {
	title string
	// chapter is set for a heading of the first level.
	chapter bool
	games   games
	blocks  []block
}

// block is a line of text with its mark, or else an example.
type block struct {
	games   games
	text    string
	example *example
}

const (
	itemMark    = "- "
	rulingMark  = "Ruling: "
	warningMark = "Warning: "
)

func (b block) isItem() bool { return strings.HasPrefix(b.text, itemMark) }

func readBook() []section {
	var book []section
	var chapterGames games
	for line := range strings.SplitSeq(bookText, "\n") {
		mark, rest, _ := strings.Cut(line, " ")
		last := len(book) - 1
		switch mark {
		case "":
		case "##":
			chapterGames = engine.Variants()
			book = append(book, section{title: rest, chapter: true, games: chapterGames})
		case "###":
			book = append(book, section{title: rest, games: chapterGames})
		case "@for":
			book[last].games = book[last].games.narrow(rest)
			if book[last].chapter {
				chapterGames = book[last].games
			}
		default:
			book[last].blocks = append(book[last].blocks, readBlock(line, book[last].games))
		}
	}
	return book
}

func readBlock(line string, within games) block {
	head, rest, _ := strings.Cut(line, " | ")
	switch mark, patterns, _ := strings.Cut(head, " "); mark {
	case "@if":
		return block{games: within.narrow(patterns), text: rest}
	case "@example":
		shownIn := within.narrow(patterns)
		return block{games: shownIn, example: readExample(rest, shownIn)}
	}
	return block{games: within, text: line}
}

// pageOf returns the part of the book that holds for a game: how its page opens, and the rest.
func pageOf(variant *engine.Variant) (opening []block, rest []section) {
	book := slices.DeleteFunc(readBook(), func(s section) bool { return !slices.Contains(s.games, variant) })
	for i := range book {
		book[i].blocks = slices.DeleteFunc(book[i].blocks, func(b block) bool { return !slices.Contains(b.games, variant) })
	}
	return book[0].blocks, book[1:]
}

type games []*engine.Variant

var armyPatterns = [...]string{engine.ChessArmies: ":chess", engine.FourArmies: ":four", engine.DynastyArmies: ":dynasty"}

func (all games) narrow(patterns string) games {
	var ruleSets, armies []string
	for pattern := range strings.FieldsSeq(patterns) {
		if strings.Contains(pattern, ":") {
			armies = append(armies, pattern)
		} else {
			ruleSets = append(ruleSets, pattern)
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(variant *engine.Variant) bool {
		return !matches(ruleSets, variant.Plain().ID) || !matches(armies, armyPatterns[variant.Armies])
	})
}

// matches lets the last pattern that fits the name decide.
func matches(patterns []string, name string) bool {
	keep := len(patterns) == 0 || strings.HasPrefix(patterns[0], "-")
	for _, pattern := range patterns {
		pattern, without := strings.CutPrefix(pattern, "-")
		if prefix, open := strings.CutSuffix(pattern, "*"); name == pattern || open && strings.HasPrefix(name, prefix) {
			keep = !without
		}
	}
	return keep
}
