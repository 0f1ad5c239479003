package p2p

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"sealedmove/engine"
	"sealedmove/engine/pgn"
	"sealedmove/p2p/internal/event"
)

// CSV returns the standings, with a column for each round. It begins with the mark by which spreadsheets know UTF-8.
func (v EventView) CSV() []byte {
	rows := [][]string{{"Rank", "Name", "Points", "Buchholz", "Sonneborn-Berger", "Wins", "Status"}}
	for i := range v.Rounds {
		rows[0] = append(rows[0], "Round "+strconv.Itoa(i+1))
	}
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	for _, line := range v.Standings {
		row := []string{strconv.Itoa(line.Rank), asText(line.Name), number(line.Points), number(line.Buchholz), number(line.SonnebornBerger),
			strconv.Itoa(line.Wins), [...]string{Withdrawn: "withdrawn", Removed: "removed"}[line.Entry]}
		for _, round := range v.Rounds {
			row = append(row, v.roundOf(line.Number, round))
		}
		rows = append(rows, row)
	}
	for i := 0; i < len(rows) && v.Plan.Format != Swiss; i++ {
		rows[i] = slices.Delete(rows[i], 3, 4)
	}
	file := bytes.NewBufferString("\ufeff")
	writer := csv.NewWriter(file)
	writer.UseCRLF = true
	_ = writer.WriteAll(rows) // A buffer takes every write.
	return file.Bytes()
}

// asText keeps a spreadsheet from running a name as a formula, also one that splits cells at semicolons.
func asText(name string) string {
	cells := strings.Split(name, ";")
	for i, cell := range cells {
		if start := strings.TrimLeft(cell, ` "`); start != "" && strings.ContainsAny(start[:1], "=+-@") {
			cells[i] = "'" + cell
		}
	}
	return strings.Join(cells, ";")
}

// roundOf says what a round was for an entrant, such as "won as white against Ben (claimed)".
func (v EventView) roundOf(entrant EntrantNumber, round EventRound) string {
	for _, b := range round.Boards {
		seat := slices.Index(b.Players[:], entrant)
		if seat < 0 {
			continue
		}
		text := "as " + v.Plan.Terms.Variant.SeatName(engine.Seat(seat)) + " against " + b.Names[1-seat]
		if b.Score != NoScore {
			text = [...]string{"lost ", "drew ", "won "}[event.Score(b.Score).Halves(engine.Seat(seat))] + text
		}
		if b.Basis != BoardProved {
			text += " (" + b.Basis.String() + ")"
		}
		return asText(text)
	}
	if slices.Contains(round.Byes, entrant) {
		return "bye"
	}
	return ""
}

// PGN returns the games that have ended or been ruled on. Where the organiser has ruled, the Result is the ruling's.
func (e *Event) PGN() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	var file strings.Builder
	v := e.View()
	for _, round := range v.Rounds {
		for _, b := range round.Boards {
			if b.Basis != BoardInPlay {
				file.WriteString(e.gameAt(b, v.Plan).String())
			}
		}
	}
	return file.String()
}

// Accounts returns the sentences that each side of a claimed or disputed board has signed.
func (e *Event) Accounts(place BoardPlace) []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	if b := e.member.Board(event.Place(place)); b != nil {
		return accountsOf(e.member.Record(b))
	}
	return nil
}

func (e *Event) gameAt(b Board, plan EventPlan) *pgn.Game {
	signed := e.member.Record(e.member.Board(event.Place(b.BoardPlace)))
	game := pgn.New(signed.Game())
	game.SetTag("Event", plan.Name)
	game.SetTag("Round", strconv.Itoa(b.Round)+"."+strconv.Itoa(b.Board))
	game.SetPlayer(0, b.Names[0])
	game.SetPlayer(1, b.Names[1])
	game.SetClock(plan.Terms.Clock)
	if b.Basis != BoardRuled && b.Basis != BoardNoShow {
		game.SetStanding(b.Basis.String(), accountsOf(signed))
		return game
	}
	steps := len(game.Play.Steps())
	if game.Play.Outcome().Over() {
		steps-- // The last step is the claim.
	}
	game.Play = game.Play.Upto(max(steps, 0))
	if b.Score != BothLose {
		game.Play.Declare([...]engine.SeatSet{FirstWins: engine.SeatsOf(0), Drawn: engine.SeatsOf(0, 1), SecondWins: engine.SeatsOf(1)}[b.Score])
	}
	game.SetTag("Ruling", strings.NewReplacer("–", "-", "½", "1/2").Replace(b.Score.String())+" ("+b.Basis.String()+")")
	return game
}
