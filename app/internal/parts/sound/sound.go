// Package sound synthesises the game's sounds with the Web Audio API, so that
// there is no file to load. It is silent when the player has muted it, and where
// the browser has no audio.
package sound

import (
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/dom"
)

// Sound is one of the game's sounds.
type Sound uint8

// The sounds.
const (
	Move Sound = iota
	Capture
	Swerve
	Collision
	Obstruction
	Crash
	Check
	Seal
	Refusal
	LowTime
	Notice
	Victory
	Defeat
	Draw
)

// note is an oscillator that glides from one pitch to another as it dies away.
type note struct {
	wave         string
	from, to     float64 // hertz
	start, decay float64 // seconds
	gain         float64
}

func knock(pitch, start, gain float64) note {
	return note{"triangle", pitch, pitch / 3, start, 0.07, gain}
}

func chime(pitch, start float64) note { return note{"sine", pitch, pitch, start, 0.45, 0.16} }

var scores = [...][]note{
	Move:        {knock(420, 0, 0.5), knock(1500, 0, 0.08)},
	Capture:     {knock(760, 0, 0.4), knock(340, 0.045, 0.6)},
	Swerve:      {{"sine", 320, 1100, 0, 0.2, 0.16}},
	Collision:   {{"sine", 170, 42, 0, 0.4, 0.7}, {"sawtooth", 260, 60, 0, 0.18, 0.14}},
	Obstruction: {{"square", 190, 150, 0, 0.08, 0.13}, knock(260, 0.09, 0.6)},
	Crash:       {{"sawtooth", 930, 110, 0, 0.26, 0.13}, {"square", 1310, 170, 0, 0.2, 0.06}, {"sine", 150, 50, 0, 0.3, 0.5}},
	Check:       {chime(988, 0.05)},
	Seal:        {knock(220, 0, 0.5), {"sine", 660, 660, 0.03, 0.12, 0.07}},
	Refusal:     {{"triangle", 170, 140, 0, 0.14, 0.25}},
	LowTime:     {chime(880, 0), chime(880, 0.16), chime(880, 0.32)},
	Notice:      {chime(659, 0), chime(880, 0.1)},
	Victory:     {chime(523, 0), chime(659, 0.11), chime(784, 0.22), chime(1047, 0.33)},
	Defeat:      {chime(440, 0), chime(349, 0.16), chime(294, 0.32)},
	Draw:        {chime(523, 0), chime(523, 0.2)},
}

// speaker is the page's one AudioContext, once Wake has made it.
var speaker app.Value

// Wake readies the speaker, which browsers allow only once the player has pressed something. The
// first call can hold up the page for a tenth of a second, so it is best made before a game starts.
func Wake() {
	activation := app.Window().Get("navigator").Get("userActivation")
	if !settings.Get().Sound || activation.Truthy() && !activation.Get("hasBeenActive").Truthy() {
		return
	}
	if speaker == nil && platform.Try(makeSpeaker) != nil {
		return
	}
	if speaker.Get("state").String() != "running" {
		speaker.Call("resume")
	}
}

func makeSpeaker() {
	speaker = app.Window().Get("AudioContext").New()
	// A browser works out a wave's table at its first use.
	for _, wave := range []string{"triangle", "square", "sawtooth"} {
		speaker.Call("createOscillator").Set("type", wave)
	}
}

// Play sounds after a delay, which lets it meet its moment in an animation.
func Play(sound Sound, delay time.Duration) {
	// The first frame of a reveal has enough to do, so a later sound is built shortly before its time.
	const lead = 100 * time.Millisecond
	if due := time.Now().Add(delay); delay > lead {
		time.AfterFunc(delay-lead, func() { build(sound, max(time.Until(due), 0)) })
		return
	}
	build(sound, delay)
}

func build(sound Sound, delay time.Duration) {
	// A suspended speaker would keep the notes, and play them all when it wakes.
	if speaker == nil || !settings.Get().Sound || speaker.Get("state").String() != "running" {
		return
	}
	now := speaker.Get("currentTime").Float() + delay.Seconds()
	for _, n := range scores[sound] {
		const silent, attack = 0.0001, 0.004
		start, end := now+n.start, now+n.start+n.decay
		oscillator, volume := speaker.Call("createOscillator"), speaker.Call("createGain")
		oscillator.Set("type", n.wave)
		oscillator.Get("frequency").Call("setValueAtTime", n.from, start)
		oscillator.Get("frequency").Call("exponentialRampToValueAtTime", n.to, end)
		volume.Get("gain").Call("setValueAtTime", silent, start)
		volume.Get("gain").Call("linearRampToValueAtTime", n.gain, start+attack)
		volume.Get("gain").Call("exponentialRampToValueAtTime", silent, end)
		oscillator.Call("connect", volume).Call("connect", speaker.Get("destination"))
		oscillator.Call("start", start)
		oscillator.Call("stop", end)
	}
}

// Ring calls a player who has looked away, by sound and by touch.
func Ring() {
	const buzzMilliseconds = 120
	Play(Notice, 0)
	if settings.Get().Vibrate {
		dom.Vibrate(buzzMilliseconds)
	}
}
