package play

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
)

// WakeLock keeps a phone's screen on. The browser takes the lock away from a
// hidden tab, and has none on plain HTTP.
type WakeLock struct {
	wanted, asking bool
	sentinel       app.Value
}

// Hold takes the lock or lets it go. The caller takes it again when the tab comes back into sight.
func (w *WakeLock) Hold(wanted bool) {
	w.wanted = wanted
	held := w.sentinel != nil && !w.sentinel.Get("released").Bool()
	if held && !wanted {
		w.sentinel.Call("release")
		w.sentinel = nil
	}
	api := app.Window().Get("navigator").Get("wakeLock")
	if !wanted || held || w.asking || !api.Truthy() || platform.Hidden() {
		return
	}
	w.asking = true
	go func() {
		sentinel, err := platform.Await(api.Call("request", "screen"))
		w.asking = false
		// A refusal, as on a low battery, only lets the screen dim.
		if err == nil {
			w.sentinel = sentinel
			w.Hold(w.wanted)
		}
	}()
}
