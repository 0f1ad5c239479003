package pgn

import (
	"errors"
	"strconv"
	"strings"

	"sealedmove/engine"
)

// end brings the game to the result that the file states, which the board alone may not show.
func (r *replay) end() error {
	d := r.draft
	if r.seats > 0 && !d.unclosed() {
		return errors.New("the last round has no move for " + r.variant.SeatName(engine.Seat(r.seats)))
	}
	stated, err := d.statedResult()
	if err != nil || isDisputed(d.tags) {
		return err // The first release wrote the claimed result into a disputed game. It does not count.
	}
	if err := r.takeLastExits(); err != nil {
		return err
	}
	if value := tagValue(d.tags, tagResult); d.tagged().score == "" && strings.Trim(value, "?-") != "" {
		r.warn("The Result tag " + strconv.Quote(clip(value)) + " is not understood, so it is left out.")
	}
	switch cut := r.cutOffWarning(stated.score); {
	case stated.score.isIrregular():
		r.warn(cut)
		r.setAside(stated.score, "neither a win nor a draw")
		return nil
	case cut != "":
		r.warn(cut)
		return r.endCutOff(stated.score)
	case stated.score != undecided && stated.score != r.score() && r.goesOn():
		if err := r.endOffBoard(stated); err != nil {
			return err
		}
	}
	return r.checkScore(stated.score)
}

func (r *replay) score() score { return scoreOf(r.variant, r.game.Outcome()) }

// goesOn reports whether the game is open, after lifting a draw that nobody need have claimed.
func (r *replay) goesOn() bool { return !r.game.Outcome().Over() || r.game.PlayOn() }

func (r *replay) checkScore(stated score) error {
	if reached := r.score(); stated != undecided && stated != reached {
		return errors.New("the result is given as " + string(stated) + ", but the game ends " + string(reached) + " by " + string(r.game.Outcome().Reason))
	}
	return nil
}

// takeLastExits plays the exits that stand after the last move. In a text that is cut off they may
// belong to a round that is missing.
func (r *replay) takeLastExits() error {
	if len(r.exits) == 0 || !r.goesOn() {
		return nil
	}
	r.round = engine.Round{}
	if err := r.step(); err != nil && !r.draft.unclosed() {
		return err
	}
	return nil
}

func (r *replay) endOffBoard(stated result) error {
	alive, scorers := r.game.Position().Alive(), stated.score.scorers()
	losers := alive & stated.score.seatsWith("0")
	reason := statedReason(tagValue(r.draft.tags, tagTermination), scorers.Count() > 1)
	if stated.byForfeit && losers != 0 {
		reason = engine.Forfeit
	}
	switch {
	case reason == engine.Unstated:
		r.game.Declare(scorers)
		return nil
	case reason == engine.Agreement, losers == 0:
		r.game.Agree()
		return nil
	}
	for seat := range losers.All() {
		r.exits = append(r.exits, engine.Exit{Seat: seat, Reason: reason})
	}
	return r.step()
}

// endCutOff gives a game that lacks its last moves no ending but the board's. The exception is a
// draw that closes the moves, because saved games have no other record of one.
func (r *replay) endCutOff(stated score) error {
	outcome := r.game.Outcome()
	switch {
	case stated == undecided, stated == r.score():
	case outcome.Over() && !outcome.Draw():
		return r.checkScore(stated)
	case !outcome.Over() && stated == r.draft.closing.score && stated.scorers().Count() > 1:
		r.game.Declare(stated.scorers())
	default:
		r.setAside(stated, "not what these moves lead to")
	}
	return nil
}

// setAside keeps a result that does not count as a tag, so that saving the game does not lose it.
func (r *replay) setAside(stated score, why string) {
	r.original = stated
	r.warn("The result " + string(stated) + " is " + why + ", so it is kept only as the tag " + tagOriginalResult + ".")
}

// statedResult combines the Result tag and the result that closes the moves.
func (d *draft) statedResult() (result, error) {
	tagged, closing := d.tagged(), d.closing
	switch {
	case tagged.score == "" && closing.score == "":
		return result{score: undecided}, nil
	case tagged.score == "", tagged.score == undecided && closing.score != "":
		return closing, nil
	case closing.score == "", closing.score == undecided, closing.score == tagged.score:
		return result{tagged.score, tagged.byForfeit || closing.byForfeit}, nil
	}
	return result{}, errors.New("the Result tag says " + string(tagged.score) + ", but the moves end with " + string(closing.score))
}

func (d *draft) tagged() result {
	tagged, _ := parseResultTag(tagValue(d.tags, tagResult))
	return tagged
}
