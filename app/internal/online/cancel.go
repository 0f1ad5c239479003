package online

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/library"
	"sealedmove/app/internal/nav"
	"sealedmove/app/internal/ui"
	"sealedmove/p2p"
)

const cancelLabel, cancelQuestion = "Cancel this game", "It has not begun, so nobody loses."

func init() { library.BeforeDiscard = beforeDiscard }

// beforeDiscard stops a game that the home page discards. One that has not begun is cancelled.
func beforeDiscard(game library.Unfinished) (keep bool) {
	if !strings.HasPrefix(game.Prefix, gamesPrefix) {
		return false
	}
	id := p2p.ID(game.ID)
	if s := running(id); s != nil {
		defer s.close()
		return s.cancelGame() == nil
	}
	if game.Online {
		return false
	}
	peer, err := p2p.Resume(context.Background(), playerConfig(), id)
	if err != nil {
		return false
	}
	defer peer.Close()
	return leave(peer) == nil
}

// leave tells the others that the player gives up a game that has not begun. Its keys stay for a day,
// so that a guest who comes back gets the same seat from a host that never heard of the leaving.
func leave(peer *p2p.Peer) error {
	const patience = 4 * time.Second
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if err := peer.Leave(ctx); errors.Is(err, p2p.ErrMailbox) {
		ui.Toast("The others could not be told, so let them know.")
	} else if err != nil {
		return err
	}
	return unlist(peer.View().ID)
}

func (s *session) cancelGame() error {
	s.setCancelling(true)
	err := leave(s.peer)
	s.setCancelling(err == nil)
	return err
}

// discard is the button that gives up a game that has not begun.
func (s *session) discard() error {
	if err := s.cancelGame(); err != nil {
		return err
	}
	s.close()
	nav.Replace("#/")
	return nil
}

func (s *session) setCancelling(cancelling bool) {
	s.mu.Lock()
	s.cancelling = cancelling
	s.mu.Unlock()
	s.notify()
}

func (s *session) isCancelling() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.cancelling
}

func (s *screen) cancelButton() app.UI {
	dismiss := func(app.Context) { s.cancelling = false }
	cancel := func(app.Context) {
		s.cancelling = false
		s.work(s.session.discard)
	}
	return ui.Div("stack", ui.Button("quiet danger", cancelLabel, func(app.Context) { s.cancelling = true }),
		ui.When(s.cancelling, ui.Dialog(cancelLabel+"?", dismiss, ui.P("", cancelQuestion),
			ui.Div("dialog-actions", ui.Button("", "Keep it", dismiss), ui.Button("primary danger", "Yes, cancel it", cancel)))))
}
