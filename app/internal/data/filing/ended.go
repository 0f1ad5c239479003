package filing

import (
	"strconv"
	"strings"
	"time"

	"sealedmove/app/internal/data/library"
	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/table"
)

// keepEnded is how long a finished game can still be reopened: for its result screen, and to hand
// a peer what it lacks. It matches the life of a mailbox's box. The library keeps the game for ever.
const keepEnded = 24 * time.Hour

// keepEndedOverDays is that time for a game over days, whose box lasts longer.
const keepEndedOverDays = 30 * keepEnded

func (k Kind) endedPrefix() string { return string(k) + "-ended/" }

// endedKey holds the Unix second at which the game ended.
func (r Ref) endedKey() string { return r.Kind.endedPrefix() + string(r.ID) }

func markEnded(ref Ref) error {
	_, err := store.Add(store.Entry{Key: ref.endedKey(), Value: strconv.AppendInt(nil, time.Now().Unix(), 10)})
	return err
}

// endOf returns when a game was first found to have ended, so that filing it again on a later day keeps its date.
func endOf(ref Ref) time.Time {
	mark, _ := store.Get(ref.endedKey())
	if second, err := strconv.ParseInt(string(mark), 10, 64); err == nil {
		return time.Unix(second, 0)
	}
	return time.Now()
}

// takeBackEnd is for a game that goes on after all: Undo took back its end, a claimed result gave
// way to moves that came late, or a guest has joined again.
func takeBackEnd(ref Ref) error {
	if mark, err := store.Get(ref.endedKey()); mark == nil {
		return err
	}
	if err := library.Delete(ref.ID); err != nil {
		return err
	}
	return store.Delete(ref.endedKey())
}

// Ended returns the finished games that can still be reopened, with the time at which each ended.
func Ended() (map[Ref]time.Time, error) {
	ended := map[Ref]time.Time{}
	for _, kind := range []Kind{Local, Online} {
		marks, err := store.List(kind.endedPrefix())
		if err != nil {
			return nil, err
		}
		for _, mark := range marks {
			if second, err := strconv.ParseInt(string(mark.Value), 10, 64); err == nil {
				ended[Ref{kind, table.ID(strings.TrimPrefix(mark.Key, kind.endedPrefix()))}] = time.Unix(second, 0)
			}
		}
	}
	return ended, nil
}

// NoteKey names the note in which a game may keep what it must write without waiting.
func (r Ref) NoteKey() string { return "sealedmove." + r.Prefix() + "note" }

// Forget deletes all that is stored of a game, but for its copy in the library.
func Forget(ref Ref) error {
	store.DeleteNote(ref.NoteKey())
	return store.Apply(store.Change{Delete: []string{ref.ListKey(), ref.endedKey()}, DeletePrefix: []string{ref.Prefix()}})
}

func isListedOverDays(ref Ref) bool {
	entry, err := listed(ref)
	return err != nil || entry.Days > 0
}

// Expired returns the games that ended so long ago that they can be forgotten.
func Expired(now time.Time) (refs []Ref) {
	ended, _ := Ended() // What cannot be read now is found the next time.
	for ref, at := range ended {
		if age := now.Sub(at); age >= keepEndedOverDays || age >= keepEnded && !isListedOverDays(ref) {
			refs = append(refs, ref)
		}
	}
	return refs
}
