package online

import (
	"encoding/json"

	"sealedmove/app/internal/store"
	"sealedmove/p2p"
)

// chatProgress is how many of the others' lines the player has read, in its stored form.
type chatProgress struct {
	Version int `json:"version"`
	Read    int `json:"read"`
}

const chatProgressVersion = 1

func chatProgressKey(id p2p.ID) string { return gamePrefix(id) + "chat-read" }

// loadChatProgress takes every line as unread if nothing can be loaded.
func loadChatProgress(id p2p.ID) (progress chatProgress) {
	data, _ := store.Get(chatProgressKey(id))
	_ = json.Unmarshal(data, &progress)
	return progress
}

func linesFromOthers(view p2p.View) (lines int) {
	for _, line := range view.Chat {
		if line.Seat != view.Seat {
			lines++
		}
	}
	return lines
}

func (s *session) unreadLines(view p2p.View) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return max(linesFromOthers(view)-s.chat.Read, 0)
}

func (s *session) setChatProgress(id p2p.ID, read int) {
	progress := chatProgress{chatProgressVersion, read}
	s.mu.Lock()
	s.chat = progress
	s.mu.Unlock()
	s.notify()
	data, _ := json.Marshal(progress)
	_ = store.Put(store.Entry{Key: chatProgressKey(id), Value: data}) // At worst the lines show as unread again.
}

// carryChatProgress keeps the same lines unread in a rematch, which takes over the end of the chat.
func (s *session) carryChatProgress(before, rematch p2p.View) {
	s.setChatProgress(rematch.ID, max(linesFromOthers(rematch)-s.unreadLines(before), 0))
}
