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
//	A paragraph, with **bold** and `code`
//	@example GAMES | POSITION or "start" | MOVES; MOVES | CLAIMS | Caption
//
// GAMES are ids. A final * matches any ending, and a leading - leaves games out. CLAIMS say what
// the test must find after the last round; book_test.go lists their forms.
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
	// lines are paragraphs, rulings and list items, with their marks.
	lines    []string
	examples []example
}

const (
	itemMark   = "- "
	rulingMark = "Ruling: "
)

func readBook() []section {
	var book []section
	var chapterGames games
	for line := range strings.SplitSeq(bookText, "\n") {
		mark, rest, _ := strings.Cut(line, " ")
		last := len(book) - 1
		switch mark {
		case "":
		case "##":
			book = append(book, section{title: rest, chapter: true, games: engine.Variants()})
		case "###":
			book = append(book, section{title: rest, games: chapterGames})
		case "@for":
			book[last].games = book[last].games.narrow(rest)
			if book[last].chapter {
				chapterGames = book[last].games
			}
		case "@example":
			book[last].examples = append(book[last].examples, readExample(rest, book[last].games))
		default:
			book[last].lines = append(book[last].lines, line)
		}
	}
	return book
}

// sectionsOf returns the part of the book that holds for a game.
func sectionsOf(variant *engine.Variant) []section {
	return slices.DeleteFunc(readBook(), func(s section) bool { return !slices.Contains(s.games, variant) })
}

type games []*engine.Variant

func (all games) narrow(patterns string) games {
	return slices.DeleteFunc(slices.Clone(all), func(variant *engine.Variant) bool {
		keep := strings.HasPrefix(patterns, "-")
		for pattern := range strings.FieldsSeq(patterns) {
			pattern, without := strings.CutPrefix(pattern, "-")
			prefix, open := strings.CutSuffix(pattern, "*")
			if variant.ID == pattern || open && strings.HasPrefix(variant.ID, prefix) {
				keep = !without
			}
		}
		return !keep
	})
}
