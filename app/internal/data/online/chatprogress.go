package online

import (
	"encoding/json"

	"sealedmove/app/internal/data/store"
	"sealedmove/p2p"
)

// chatProgress is how many of the others' lines the player has read, in its stored form.
type chatProgress struct {
	Version int `json:"version"`
	Read    int `json:"read"`
}

const chatProgressVersion = 1

func chatProgressKey(id p2p.ID) string { return gamePrefix(id) + "chat-read" }

// decodeChatProgress takes every line as unread if nothing can be read.
func decodeChatProgress(data []byte) (progress chatProgress) {
	if json.Unmarshal(data, &progress) != nil || progress.Version != chatProgressVersion {
		return chatProgress{}
	}
	return progress
}

// wishesToChat counts the strangers who have agreed to chat. Each is news, as a line is.
func wishesToChat(view p2p.View) (wishes int) {
	for seat, player := range view.Seats {
		if view.Terms.Strangers && seat != int(view.Seat) && player.AllowsChat {
			wishes++
		}
	}
	return wishes
}

func linesFromOthers(view p2p.View) (lines int) {
	lines = wishesToChat(view)
	for _, line := range view.Chat {
		if line.Seat != view.Seat {
			lines++
		}
	}
	return lines
}

// Unread counts the others' lines of chat that the player has not seen.
func (s *Session) Unread() int { return s.unreadLines(s.Peer.View()) }

// MarkRead notes that the player has seen the chat as it is now. It does not block.
func (s *Session) MarkRead() {
	view := s.Peer.View()
	go s.setChatProgress(view.ID, linesFromOthers(view))
}

func (s *Session) unreadLines(view p2p.View) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return max(linesFromOthers(view)-s.chat.Read, 0)
}

func (s *Session) setChatProgress(id p2p.ID, read int) {
	progress := chatProgress{chatProgressVersion, read}
	s.mu.Lock()
	s.chat = progress
	s.mu.Unlock()
	s.watchers.Notify()
	data, _ := json.Marshal(progress)
	_ = store.Put(store.Entry{Key: chatProgressKey(id), Value: data}) // At worst the lines show as unread again.
}

// carryChatProgress keeps the same lines unread in a rematch, which takes over the end of the chat.
func (s *Session) carryChatProgress(before, rematch p2p.View) {
	lines := linesFromOthers(rematch)
	if before.ChatOpen() {
		lines += wishesToChat(before) - wishesToChat(rematch) // Those are about to be repeated.
	}
	s.setChatProgress(rematch.ID, max(lines-s.unreadLines(before), 0))
}
