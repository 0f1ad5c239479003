package games

import (
	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/lobby"
	"sealedmove/app/internal/data/online"
	"sealedmove/app/internal/data/table"
	"sealedmove/p2p"
)

func (o *Owner) newLobby() *lobby.Lobby {
	return lobby.New(&o.Friends, lobby.Games{Config: func() p2p.Config { return online.Config(&o.connections) }, Adopt: o.adoptStranger})
}

// adoptStranger holds a game from the open lobby. The player has not seen it begin, so it calls them.
func (o *Owner) adoptStranger(peer *p2p.Peer, config p2p.Config) filing.Ref {
	id := table.ID(peer.View().ID)
	defer o.lock(id)()
	session := o.begin(peer, config, id)
	o.tell(func() {
		for _, game := range o.online {
			if game.session == session {
				game.seen = glance{id: id, phase: table.Starting}
				game.review()
			}
		}
	})
	return session.Ref()
}

// BlockStranger is Block for someone whom the player may know only from an offer.
func (o *Owner) BlockStranger(contact table.Contact, name string) error {
	if err := o.Friends.Notice(contact, name); err != nil {
		return err
	}
	return o.Block(contact)
}
