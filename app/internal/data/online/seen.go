package online

import (
	"encoding/json"

	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/table"
	"sealedmove/p2p"
)

// seenProgress is how much of a game over days the player has looked at, in its stored form.
type seenProgress struct {
	Version int  `json:"version"`
	Steps   int  `json:"steps"`
	Ended   bool `json:"ended"`
}

const seenVersion = 1

func seenKey(id p2p.ID) string { return gamePrefix(id) + "seen" }

func decodeSeen(data []byte) (seen seenProgress) {
	if json.Unmarshal(data, &seen) != nil || seen.Version != seenVersion {
		return seenProgress{Version: seenVersion}
	}
	return seen
}

// loadProgress takes all as unseen if nothing can be loaded.
func (s *Session) loadProgress(id p2p.ID) {
	entries, _ := store.GetAll(chatProgressKey(id), seenKey(id), refOf(id).ListKey())
	held := map[string][]byte{}
	for _, entry := range entries {
		held[entry.Key] = entry.Value
	}
	if held[refOf(id).ListKey()] != nil {
		s.listed = id
	}
	s.chat, s.seen = decodeChatProgress(held[chatProgressKey(id)]), decodeSeen(held[seenKey(id)])
}

func (s *Session) carryProgress(before, rematch p2p.View) {
	s.carryChatProgress(before, rematch)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen = decodeSeen(nil)
}

// MissedReveal reports whether a game over days has gone on since the player last looked at it.
func (s *Session) MissedReveal() bool {
	view := s.Peer.View()
	s.mu.Lock()
	defer s.mu.Unlock()
	return view.Terms.Days > 0 && view.Game != nil && len(view.Game.Steps()) > s.seen.Steps
}

// MarkSeen notes that the player has seen a game over days as it is now. It does not block.
func (s *Session) MarkSeen() {
	view := s.Peer.View()
	if view.Terms.Days == 0 || view.Game == nil {
		return
	}
	seen := seenProgress{seenVersion, len(view.Game.Steps()), view.Phase == p2p.Over}
	s.mu.Lock()
	defer s.mu.Unlock()
	if seen == s.seen {
		return
	}
	s.seen = seen
	go func() {
		data, _ := json.Marshal(seen)
		_ = store.Put(store.Entry{Key: seenKey(view.ID), Value: data}) // At worst the reveal plays again.
		s.fileAndTell()
	}()
}

// need is what a game over days wants of the player, wherever they look.
func (s *Session) need(state table.State) table.Need {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch need := state.Need(); {
	case state.Days == 0:
		return table.NoNeed
	case need == table.NoNeed && state.Phase == table.Over && !s.seen.Ended:
		return table.Ended
	default:
		return need
	}
}
