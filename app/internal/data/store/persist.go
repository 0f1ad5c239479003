package store

import (
	"sync"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
)

// askStorage calls a method of navigator.storage, which plain HTTP lacks, and returns its answer.
func askStorage(method string) bool {
	manager := app.Window().Get("navigator").Get("storage")
	if !manager.Truthy() || !manager.Get(method).Truthy() {
		return false
	}
	answer, err := platform.Await(manager.Call(method))
	return err == nil && answer.Truthy()
}

var protecting sync.Once

// Protect asks the browser, once in a visit, not to evict what is stored. Some browsers put that
// to the player, so it is for when there is something to keep. It does not block.
func Protect() { protecting.Do(func() { go askStorage("persist") }) }

// Protected reports whether the browser has promised not to evict what is stored.
func Protected() bool { return Durable() && askStorage("persisted") }
