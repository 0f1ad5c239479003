package online

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/play"
	"sealedmove/app/internal/parts/qr"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// inviteWatchers is nil where the game cannot have any.
func (s *screen) inviteWatchers(view p2p.View) *play.Extra {
	if view.Terms.NoWatchers || view.Serverless {
		return nil
	}
	peer := s.session.Peer
	return &play.Extra{Icon: "eye", Label: "Invite watchers", Lit: view.WatchKey != "", Press: func(app.Context) {
		s.inviting = true
		s.life.Redraw()
		s.work(peer.InviteWatchers)
	}}
}

// watchLink is the dialog that the button opens.
func (s *screen) watchLink() app.UI {
	if !s.inviting || s.session == nil {
		return nil
	}
	content := s.trouble(nil)
	if key := s.session.Peer.View().WatchKey; key != "" {
		content = qr.Sharing("Watch link", nav.Absolute(nav.Watch(string(key))),
			"Anyone with this link can watch this game and its rematches. They see no move before the players do, and no chat.")
	}
	return ui.Dialog("Watchers", func(app.Context) { s.inviting = false }, content)
}
