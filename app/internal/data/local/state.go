package local

import (
	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
)

// State implements [table.Table].
func (l *Table) State() table.State {
	l.mu.Lock()
	defer l.mu.Unlock()
	state := l.state()
	l.clerk.Report(&state)
	if l.saveFailure != nil {
		state.Troubles = append(state.Troubles, table.Trouble{Kind: table.Unsaved, Cause: l.saveFailure})
		state.Offer(table.Retry, true)
		if state.Result != nil {
			state.Result.Filing = false
		}
	}
	return state
}

func (l *Table) state() table.State {
	state := table.State{ID: l.id, Game: l.game, Control: l.control(), Me: l.me, Shared: l.shared(), Hint: l.round.hint}
	for seat := range engine.Seat(l.game.Variant().Seats()) {
		clock := l.round.clocks[seat]
		if !clock.Since.IsZero() {
			clock.Since = l.world.onPage(clock.Since)
		}
		state.Seats[seat] = table.Seat{Name: l.lineup.Levels[seat].Name(), Status: l.status(seat), Clock: clock}
	}
	_, undoable := l.undone()
	switch {
	case l.displaced:
		state.Phase = table.Elsewhere
	case l.game.Outcome().Over():
		state.Phase, state.Result = table.Over, &table.Result{Outcome: l.game.Outcome()}
		state.Offer(table.Rematch, true)
		if undoable && !l.shared() {
			state.Offer(table.Undo, true)
		}
	default:
		state.Offer(table.Undo, undoable)
		l.describeRound(&state)
	}
	return state
}

func (l *Table) describeRound(state *table.State) {
	if !l.secret() {
		state.Sealed = l.round.moves[l.me]
	} else if next, ok := first(l.awaited() & l.lineup.Humans()); ok && !l.round.seated {
		state.Next = next
		state.Offer(table.TakeDevice, true)
	}
	if l.shared() {
		state.Offer(table.Draw, true)
	} else {
		state.Offer(table.Hint, l.choosing(l.me))
	}
	state.Offer(table.Resign, l.status(l.me) != table.Out && (!l.secret() || l.round.seated))
	if l.round.botFailure != nil {
		state.Troubles = append(state.Troubles, table.Trouble{Kind: table.BotFailed, Cause: l.round.botFailure})
		state.Offer(table.Retry, true)
	}
}

func (l *Table) status(seat engine.Seat) table.Status {
	switch {
	case l.game.Outcome().Over():
		return table.Waiting
	case !l.game.Position().Alive().Has(seat) || l.leavers().Has(seat):
		return table.Out
	case l.round.moves[seat] != engine.NoMove:
		return table.Sealed
	case l.choosing(seat):
		return table.Thinking
	}
	return table.Waiting
}

// Do implements [table.Table]. An act is bound to the round in which its button was drawn, so that
// a double press or a late answer to a question cannot reach the next one. Resigning is not, since
// the bot may move while the question is open.
func (l *Table) Do(act table.Act, offeredWith *engine.Game) error {
	return l.change(func() error {
		if act == table.Retry {
			l.round.botFailure = nil // Every change saves again.
			return nil
		}
		state := l.state()
		if !state.Can.Has(act) || l.game != offeredWith && act != table.Resign {
			return table.ErrTooLate
		}
		switch act {
		case table.Undo:
			l.undo()
		case table.Hint:
			l.hint()
		case table.Draw:
			l.agree()
		case table.Resign:
			l.leave(l.me, engine.Resignation)
		case table.TakeDevice:
			l.me, l.round.seated = state.Next, true
		case table.Rematch:
			l.rematch = true
		default:
		}
		return nil
	})
}

// Record implements [table.Table]. A local game has none.
func (l *Table) Record() ([]byte, error) { return nil, nil }

// Rematch returns the next game's lineup, if the player has asked for one.
func (l *Table) Rematch() (next Lineup, wanted bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lineup.turned(), l.rematch
}

// turned moves every player on by one seat, as a rematch swaps the colours.
func (s Lineup) turned() Lineup {
	var levels []table.Level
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
