// Package settings keeps the player's preferences in localStorage, which unlike IndexedDB the
// loader can read before the first paint. docs/formats.md describes the stored form.
package settings

import (
	"cmp"
	"encoding/json"
	"maps"
	"strings"
	"sync"
	"unicode"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/watch"
)

// Theme is a colour scheme.
type Theme string

// The themes. System follows the device.
const (
	System Theme = "system"
	Light  Theme = "light"
	Dark   Theme = "dark"
)

// Settings are the player's preferences.
type Settings struct {
	Name          string `json:"name"`
	Theme         Theme  `json:"theme"`
	Sound         bool   `json:"sound"`
	Vibrate       bool   `json:"vibrate"`
	LockOnRelease bool   `json:"lockOnRelease"`
	Premove       bool   `json:"premove"`
	AutoQueen     bool   `json:"autoQueen"`
	Coordinates   bool   `json:"coordinates"`
	Material      bool   `json:"material"`
	LegalMoves    bool   `json:"legalMoves"`
	TypedMoves    bool   `json:"typedMoves"`
	LowTime       bool   `json:"lowTime"`
	WakeLock      bool   `json:"wakeLock"`
	ReduceMotion  bool   `json:"reduceMotion"`
	HideIP        bool   `json:"hideIP"`
	MuteChat      bool   `json:"muteChat"`
	Guest         bool   `json:"guest"`
	AutoZoom      bool   `json:"autoZoom"`
}

// stored is the form in localStorage. Later versions may only add fields.
type stored struct {
	Version int `json:"version"`
	Settings
	Remembered map[string]string `json:"remembered"`
}

const (
	storageKey = "sealedmove.settings"
	version    = 1

	// MaxName is the longest name, in characters.
	MaxName = 24
)

var state struct {
	sync.Mutex
	current  *stored // nil until the first use
	watchers watch.List
}

// Get returns the settings.
func Get() Settings {
	state.Lock()
	defer state.Unlock()
	return loaded().Settings
}

// Update changes the settings, stores them and tells the watchers.
func Update(change func(*Settings)) {
	next := Get()
	change(&next)
	next.Name = CleanName(next.Name)
	save(func(s *stored) { s.Settings = next })
	state.watchers.Notify()
}

// Remember keeps a small note between visits, such as the last game's clock.
func Remember(key, value string) { save(func(s *stored) { s.Remembered[key] = value }) }

// Recall returns what Remember kept, or "".
func Recall(key string) string {
	state.Lock()
	defer state.Unlock()
	return loaded().Remembered[key]
}

// Watch calls changed after each change, from any tab, until stop is called. It must not block.
func Watch(changed func()) (stop func()) { return state.watchers.Add(changed) }

// Still reports whether the player wants no animation, here or in the device's settings.
func Still() bool { return Get().ReduceMotion || platform.Matches("(prefers-reduced-motion: reduce)") }

// Export returns the stored form, for a backup.
func Export() []byte {
	state.Lock()
	defer state.Unlock()
	return loaded().encode()
}

// Import takes the preferences from a backup. It removes no name, and shows no address or identity that is hidden.
func Import(data []byte) {
	restored := decode(data)
	save(func(s *stored) {
		restored.Name, restored.HideIP = cmp.Or(restored.Name, s.Name), restored.HideIP || s.HideIP
		restored.Guest = restored.Guest || s.Guest
		s.Settings = restored.Settings
		maps.DeleteFunc(restored.Remembered, func(key, _ string) bool { return strings.HasPrefix(key, lessonPrefix) })
		maps.Copy(s.Remembered, restored.Remembered)
	})
	state.watchers.Notify()
}

// CleanName makes a name fit to show: one line of at most MaxName characters, with no control
// characters and none that reorder the text around it.
func CleanName(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) || unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
	name := []rune(strings.Join(strings.Fields(text), " "))
	return strings.TrimSpace(string(name[:min(len(name), MaxName)]))
}

// decode keeps the default of every field that is missing or damaged.
func decode(data []byte) *stored {
	s := &stored{Settings: Settings{
		Sound: true, Vibrate: true, Premove: true, Coordinates: true, Material: true,
		LegalMoves: true, LowTime: true, WakeLock: true, AutoZoom: true,
	}}
	_ = json.Unmarshal(data, s)
	s.Version = version
	s.Name = CleanName(s.Name)
	if s.Theme != Light && s.Theme != Dark {
		s.Theme = System
	}
	if s.Remembered == nil {
		s.Remembered = map[string]string{}
	}
	return s
}

func (s *stored) encode() []byte {
	data, _ := json.Marshal(s) // Strings and booleans cannot fail.
	return data
}

// loaded needs the lock.
func loaded() *stored {
	if state.current == nil {
		state.current = read()
		platform.Listen(app.Window(), "storage", func(event app.Value) {
			if key := event.Get("key"); key.Truthy() && key.String() != storageKey {
				return
			}
			state.Lock()
			state.current = read()
			state.Unlock()
			state.watchers.Notify()
		})
	}
	return state.current
}

func read() *stored {
	return decode(store.Note(storageKey))
}

func save(change func(*stored)) {
	state.Lock()
	defer state.Unlock()
	change(loaded())
	store.SetNote(storageKey, state.current.encode()) // If that fails, the change still holds for this visit.
}
