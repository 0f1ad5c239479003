package table

import (
	"strconv"

	"sealedmove/app/internal/narrate"
	"sealedmove/engine"
)

// Name returns what the bot is called at this level, or "" for a person.
func (level Level) Name() string {
	if level == Human {
		return ""
	}
	return "Computer " + strconv.Itoa(int(level))
}

// State implements [Table].
func (l *Local) State() State {
	l.mu.Lock()
	defer l.mu.Unlock()
	state := State{Game: l.game, Control: l.control(), Me: l.me, Shared: l.shared(), Hint: l.round.hint, Notices: l.notices()}
	for seat := range engine.Seat(l.game.Position().Variant().Seats()) {
		state.Seats[seat] = Seat{Name: l.lineup.Levels[seat].Name(), Status: l.status(seat), Clock: l.round.clocks[seat]}
	}
	if l.game.Outcome().Over() {
		state.Result = l.result()
		return state
	}
	if !l.secret() {
		state.Sealed = l.round.moves[l.me]
	} else if next, ok := first(l.awaited() & l.lineup.Humans()); ok && !l.round.seated {
		state.HandOver = &Action{Label: narrate.Seat(l.game.Position().Variant(), next) + " is ready", Primary: true, Do: l.inThisRound(func() error {
			l.me, l.round.seated = next, l.awaited().Has(next)
			return nil
		})}
		state.Next = next
	}
	state.Actions = l.actions()
	return state
}

func (l *Local) status(seat engine.Seat) Status {
	switch {
	case l.game.Outcome().Over():
		return Waiting
	case !l.game.Position().Alive().Has(seat) || l.leavers().Has(seat):
		return Out
	case l.round.moves[seat] != engine.NoMove:
		return Sealed
	case l.choosing(seat):
		return Thinking
	}
	return Waiting
}

// inThisRound binds an act to the round in which its button was drawn, so that a
// double press or a late answer to a question cannot reach the next one.
func (l *Local) inThisRound(act func() error) func() error {
	game := l.game
	return func() error {
		return l.change(func() error {
			if l.game != game {
				return ErrTooLate
			}
			return act()
		})
	}
}

func (l *Local) undoAction() Action {
	undo := Action{Label: "Undo", Icon: "undo"}
	if l.lastChoice() >= 0 {
		undo.Do = l.inThisRound(l.undo)
	}
	if l.shared() {
		undo.Confirm = "Take back the last move?"
	}
	return undo
}

func (l *Local) actions() []Action {
	seat := l.me
	second := Action{Label: "Hint", Icon: "hint"}
	resign := Action{Label: "Resign", Icon: "flag", Confirm: "Resign this game?"}
	if l.shared() {
		second = Action{Label: "Agree a draw", Icon: "draw", Confirm: "Do all players agree to a draw?", Do: l.inThisRound(l.agree)}
		resign.Confirm = "Resign this game for " + narrate.Seat(l.game.Position().Variant(), seat) + "?"
	} else if l.choosing(seat) && !l.round.asked.Has(seat) {
		second.Do = l.inThisRound(l.hint)
	}
	if l.status(seat) != Out && (!l.secret() || l.round.seated) {
		// Not bound to the round: the bot may move while the question is open.
		resign.Do = func() error {
			return l.change(func() error {
				if l.game.Outcome().Over() || l.status(seat) == Out {
					return ErrTooLate
				}
				l.leave(seat, engine.Resignation)
				return nil
			})
		}
	}
	return []Action{l.undoAction(), second, resign}
}

func (l *Local) result() *Result {
	result := &Result{Outcome: l.game.Outcome(), Filing: !l.archived && l.saveFailure == nil, Actions: []Action{
		{Label: "Rematch", Primary: true, Do: func() error { return l.world.Rematch(l.lineup.turned()) }},
	}}
	if undo := l.undoAction(); undo.Do != nil && !l.shared() {
		result.Actions = append(result.Actions, undo)
	}
	if l.archived {
		result.LibraryID = l.id
	}
	return result
}

// turned moves every player on by one seat, as a rematch swaps the colours.
func (s Lineup) turned() Lineup {
	var levels []Level
	for seat := range s.Start.Alive().All() {
		levels = append(levels, s.Levels[seat])
	}
	i := len(levels) - 1
	for seat := range s.Start.Alive().All() {
		s.Levels[seat] = levels[i%len(levels)]
		i++
	}
	return s
}

func (l *Local) notices() []Notice {
	var notices []Notice
	warn := func(text string, cause error, retry func() error) {
		if cause != nil {
			notices = append(notices, Notice{Text: text + cause.Error() + ".", Warning: true, Actions: []Action{{Label: "Try again", Do: retry}}})
		}
	}
	warn("The computer could not think: ", l.round.botFailure, l.inThisRound(func() error {
		l.round.botFailure = nil
		return nil
	}))
	warn("This game could not be saved: ", l.saveFailure, l.inThisRound(func() error { return nil }))
	return notices
}
