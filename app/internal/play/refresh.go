package play

import (
	"slices"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/board"
	"sealedmove/app/internal/dom"
	"sealedmove/app/internal/narrate"
	"sealedmove/app/internal/nav"
	"sealedmove/app/internal/settings"
	"sealedmove/app/internal/sound"
	"sealedmove/app/internal/table"
	"sealedmove/engine"
)

const buzzMilliseconds = 40

// refresh takes the table's state, and reacts to what has changed in it.
func (s *Screen) refresh(app.Context) {
	before, stepsBefore := s.state, s.steps()
	if next := s.Table.State(); next.Result == nil || !next.Result.Filing {
		s.state = next
	}
	var news []string
	if s.history.follow(s.state.Game) {
		s.at, s.animate = s.steps(), s.steps() > stepsBefore
		s.entry = entry{premove: s.entry.premove, typed: s.entry.typed}
		if s.animate {
			s.reveal()
		} else {
			s.entry = entry{}
		}
		news = append(news, s.account())
		s.showCurrentMove()
	} else if !s.state.Shared {
		news = s.othersSealed(before)
	}
	s.followHandOver(before)
	if s.state.Result != nil && before.Result == nil {
		s.entry, s.asking = entry{}, nil
		sound.Play(s.finalSound(), time.Second/2)
		news = append(news, s.verdict())
	}
	for _, notice := range s.state.Notices {
		if !slices.ContainsFunc(before.Notices, func(old table.Notice) bool { return old.Text == notice.Text }) {
			sound.Play(sound.Notice, 0)
			news = append(news, notice.Text)
		}
	}
	if s.state.HandOver != nil && before.HandOver == nil {
		news = append(news, s.prompt())
	}
	if len(news) > 0 {
		s.spoken = strings.Join(news, " ")
	}
	s.playPremove()
	nav.Title(s.title())
	s.awake.hold(s.state.Result == nil && settings.Get().WakeLock)
}

func (s *Screen) reveal() {
	collectAfter(2 * time.Second)
	playSounds(s.state.Game.Steps()[s.at-1])
	if settings.Get().Vibrate && (s.choosing() || s.state.HandOver != nil) {
		dom.Vibrate(buzzMilliseconds)
	}
}

func (s *Screen) othersSealed(before table.State) (news []string) {
	for seat := range engine.Seat(s.variant().Seats()) {
		if seat != s.state.Me && s.state.Seats[seat].Status == table.Sealed && before.Seats[seat].Status != table.Sealed {
			news = append(news, narrate.Seat(s.variant(), seat)+" has sealed a move.")
		}
	}
	return news
}

// followHandOver wipes all that the last chooser did when the device is to change
// hands, and keeps the focus where the next key is needed.
func (s *Screen) followHandOver(before table.State) {
	switch {
	case s.state.HandOver != nil && before.HandOver == nil:
		s.entry, s.spoken, s.asking = entry{}, "", nil
		s.at = s.steps()
		s.wipes++
		s.life.Defer(func(app.Context) { dom.Focus(".play-cover button, button.play-main") })
	case s.state.HandOver == nil && before.HandOver != nil:
		s.animate, s.spoken = false, s.prompt()
		s.life.Defer(func(app.Context) { dom.Focus(s.input()) })
	}
}

func (s *Screen) title() string {
	switch {
	case s.state.Result != nil:
		return "Game over"
	case s.choosing():
		return "Your move, round " + s.round()
	case s.state.Sealed != engine.NoMove:
		return "Sealed"
	}
	return "Waiting"
}

func (s *Screen) finalSound() sound.Sound {
	switch outcome := s.state.Result.Outcome; {
	case outcome.Draw() || !outcome.Over():
		return sound.Draw
	case s.state.Shared || outcome.Winners.Has(s.state.Me):
		return sound.Victory
	}
	return sound.Defeat
}

var effectSounds = map[board.Effect]sound.Sound{
	board.Landing: sound.Move, board.Taking: sound.Capture, board.Swerve: sound.Swerve,
	board.Collision: sound.Collision, board.Obstruction: sound.Obstruction, board.Crash: sound.Crash,
}

func playSounds(step engine.Step) {
	var last time.Duration
	for _, cue := range board.Cues(step) {
		sound.Play(effectSounds[cue.Effect], cue.At)
		last = max(last, cue.At)
	}
	for seat := range step.After.Alive().All() {
		if step.After.InCheck(seat) {
			sound.Play(sound.Check, last)
			return
		}
	}
}
