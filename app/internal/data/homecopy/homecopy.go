// Package homecopy stores the markup of the player's own lists, which web/js/ownhome.js shows before the app runs.
package homecopy

import "sealedmove/app/internal/data/store"

// key ends in the form's version.
const key = "sealedmove.home.1"

// Keep replaces the copy. With no markup, or with lists that will not outlive the page, none is left. It blocks.
func Keep(markup string) {
	switch {
	case markup == "" || !store.Durable():
		store.DeleteNote(key)
	case markup != string(store.Note(key)):
		store.SetNote(key, []byte(markup))
	}
}
