package online

import (
	"cmp"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/board"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/options"
	"sealedmove/app/internal/parts/people"
	"sealedmove/app/internal/parts/play"
	"sealedmove/app/internal/parts/qr"
	"sealedmove/app/internal/parts/sound"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// invitation shows the terms to a friend who has no seat yet.
func (s *screen) invitation(view p2p.View) app.UI {
	heading := "You are invited to play"
	if len(view.Lobby) > 0 && view.Lobby[0] != "" {
		heading = view.Lobby[0] + " invites you to play"
	}
	return ui.Page("online-columns", heading,
		ui.Div("stack",
			terms(view),
			ui.On(ui.El("form", "", options.Name(&s.name)), "submit", func(ctx app.Context, event app.Event) {
				event.PreventDefault()
				s.join(ctx)
			}),
			s.trouble(view.Err),
			ui.Button("primary big", "Join game", s.join).Attr("disabled", s.busy),
			ui.Div("", ui.When(!view.Serverless && view.Terms.Days == 0, options.HideIP()), ui.When(!view.Serverless, options.Guest()))),
		preview(view))
}

func (s *screen) join(app.Context) {
	time.AfterFunc(time.Second, sound.Wake) // for the ring; it is slow, so the request goes first
	settings.Update(func(next *settings.Settings) { next.Name = s.name })
	joining := s.session
	s.work(func() error {
		if view := joining.Peer.View(); !view.Serverless {
			// This visits anew if the player has just chosen to hide their address, or to be a guest.
			var err error
			if joining, err = s.owner.Visit(s.alive, view.Invite); err != nil {
				s.adopt(nil, "", err)
				return nil
			}
			s.adopt(joining, "", nil)
		}
		return joining.Peer.Join(settings.Get().Name)
	})
}

// lobby is where the seated wait for the rest.
func (s *screen) lobby(view p2p.View) app.UI {
	seats := view.Terms.Variant.Seats()
	missing := "Waiting for " + narrate.Count(seats-len(view.Lobby), "more player") + "…"
	heading, waiting := "Invite a friend", "Waiting for your friend to join…"
	switch {
	case len(view.Lobby) >= seats && view.Hosting:
		heading, waiting = "Starting the game", "Waiting for everyone to be ready…"
	case !view.Hosting:
		heading, waiting = "You have joined", ui.Pick(view.Terms.Days > 0, "The game starts on your friend's next visit.", "The game starts as soon as your friend has it open…")
		if len(view.Lobby) < seats {
			waiting = missing
		}
	case seats > 2:
		heading, waiting = "Invite your friends", missing
	}
	open := view.Hosting && len(view.Lobby) < seats
	friend, challenged := s.owner.Friends.Challenged(table.ID(view.ID))
	if challenged {
		heading, waiting = "You have challenged "+friend.Called(), "They see it as soon as they have the app open. You can leave this page."
	}
	return ui.Page("online-columns", heading,
		ui.Div("stack",
			ui.Div("online-part", ui.When(open && (!challenged || seats > 2), qr.Sharing("Invite link", nav.Absolute("#/join/"+string(view.Invite)),
				"The first to join with this link "+ui.Pick(seats > 2, "take the seats", "takes the seat")+
					". It works for "+ui.Pick(view.Terms.Days > 0, "30 days", "a day")+", and you can leave this page to send it."))),
			waitingFor(waiting),
			s.whileAway(view, challenged),
			s.trouble(view.Err),
			ui.Div("online-part", ui.When(seats > 2, s.roster(view, seats)))),
		ui.Div("stack",
			ui.Div("online-part", ui.When(seats > 2 && open, s.botOffer(seats-len(view.Lobby)))),
			terms(view), s.cancelButton(challenged)))
}

// whileAway says whether a lobby that need not stay open may be closed, and offers to call the player back.
func (s *screen) whileAway(view p2p.View, challenged bool) app.UI {
	if view.Terms.Days == 0 && !challenged {
		return ui.Div("online-part")
	}
	delivery := s.session.State().Delivery
	if challenged && s.owner.Friends.Sending() {
		delivery = table.Sending
	}
	if view.Terms.Days == 0 && delivery == table.Delivered {
		return ui.Div("online-part", ui.P("hint", "The challenge is sent, and stands for an hour. Keep the app open to play."))
	}
	return ui.Div("online-part stack", play.Delivery(delivery), people.Offer(s.owner.Notifier, "Hear when the game begins?"))
}

func (s *screen) roster(view p2p.View, seats int) app.UI {
	rows := make([]app.UI, seats)
	for i := range rows {
		if i >= len(view.Lobby) {
			rows[i] = ui.El("li", "muted", ui.Icon("plus"), ui.Span("grow", "Empty seat"))
			continue
		}
		name := cmp.Or(view.Lobby[i], "Anonymous")
		var last app.UI
		if i == 0 {
			last = ui.Span("muted small", "host")
		} else if view.Hosting && len(view.Lobby) < seats {
			peer, guest := s.session.Peer, view.Guests[i-1]
			last = ui.IconButton("close", "Remove "+name, func(app.Context) { s.work(func() error { return peer.Remove(guest) }) })
		}
		rows[i] = ui.El("li", "", ui.Icon("user"), ui.Span("grow", name), last)
	}
	return ui.El("ul", "list online-roster", rows...).Aria("label", "Players")
}

func (s *screen) botOffer(empty int) app.UI {
	add := func(count int) ui.Action {
		return func(app.Context) {
			hosting, level := s.session, s.botLevel
			s.work(func() error { return hosting.AddBots(count, level) })
		}
	}
	return ui.Div("card stack",
		options.Level("The computer's level", &s.botLevel),
		ui.Button("", "Add a computer", add(1)).Attr("disabled", s.busy),
		ui.Button("", "Fill the empty seats", add(empty)).Attr("disabled", s.busy),
		ui.P("hint", "Computers play from this device, and only while the app is open."))
}

func terms(view p2p.View) app.UI {
	agreed := view.Terms
	rows := []app.UI{
		ui.Text("dt", "", "Clock"), ui.Text("dd", "", narrate.Capital(narrate.Pace(agreed.Clock, table.Days(agreed.Days)))),
		ui.Text("dt", "", "Your colour"), ui.Text("dd", "", colour(view)),
	}
	if agreed.Shuffled || agreed.Position != "" {
		rows = append(rows, ui.Text("dt", "", "Start"), ui.Text("dd", "", ui.Pick(agreed.Shuffled, "A shuffled back rank", "A set position")))
	}
	if !view.Serverless {
		rows = append(rows, ui.Text("dt", "", "Watchers"), ui.Text("dd", "", ui.Pick(agreed.NoWatchers, "Not allowed", "If a player invites them")))
	}
	rows = append(rows, ui.Text("dt", "", ui.Pick(agreed.Days > 0, "Not moving", "Leaving")), ui.Text("dd", "", "Loses after "+narrate.Span(agreed.Grace())))
	return ui.Div("card online-terms", ui.Text("h2", "", agreed.Variant.Name),
		ui.El("p", "muted", app.Text(agreed.Variant.Summary+" "),
			// A new tab, since an invitation by codes lives only in this one.
			ui.Link("", "Rules", "#/rules/"+agreed.Variant.ID).Attr("target", "_blank")),
		ui.El("dl", "", rows...))
}

// ownSeat is the player's seat, if the terms alone settle it.
func ownSeat(view p2p.View) (seat engine.Seat, settled bool) {
	if view.Hosting {
		return view.Terms.HostSeat, !view.Terms.RandomSeats
	}
	if view.Terms.RandomSeats || view.Terms.Variant.Seats() > 2 {
		return 0, false
	}
	return 1 - view.Terms.HostSeat, true
}

func colour(view p2p.View) string {
	if seat, settled := ownSeat(view); settled {
		return narrate.Seat(view.Terms.Variant, seat)
	}
	return ui.Pick(view.Terms.RandomSeats, "Drawn by lot", "The next free one")
}

// startOf is the position before any shuffle. Package p2p accepts no terms with a wrong one.
func startOf(agreed p2p.Terms) engine.Position {
	if set, err := agreed.Variant.ParsePosition(agreed.Position); err == nil {
		return set
	}
	return agreed.Variant.Start()
}

func preview(view p2p.View) app.UI {
	shown := board.Show(startOf(view.Terms))
	shown.Bottom, _ = ownSeat(view)
	shown.Label = "The starting position"
	return ui.Div("", ui.When(!view.Terms.Shuffled, &board.Board{Scene: shown}))
}
