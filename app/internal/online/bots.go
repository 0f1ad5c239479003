package online

import (
	"context"
	"strconv"
	"strings"
	"time"

	"sealedmove/app/internal/botclient"
	"sealedmove/app/internal/dom"
	"sealedmove/app/internal/table"
	"sealedmove/engine"
	"sealedmove/engine/botmsg"
	"sealedmove/p2p"
)

// A bot is a peer like any other, with keys and a log of its own, so it sees only resolved rounds.
// It runs on the host's device. Its store is named bot-LEVEL-RANDOM, which is all that a reload
// needs to seat it again.
const botStorePrefix = "bot-"

// botRetry is the pause before a bot tries again to think or to store.
const botRetry = 3 * time.Second

func (s peerStore) botLevel() (table.Level, bool) {
	rest, isBot := strings.CutPrefix(string(s), botStorePrefix)
	text, _, _ := strings.Cut(rest, "-")
	level, err := strconv.Atoi(text)
	return table.Level(level), isBot && err == nil
}

// addBots fills seats in the lobby.
func (s *session) addBots(count int, level table.Level) error {
	for range count {
		config := s.config
		config.Store = peerStore(botStorePrefix + strconv.Itoa(int(level)) + "-" + dom.NewID())
		bot, err := p2p.Visit(s.ctx, config, s.peer.View().Invite)
		if err != nil {
			return err
		}
		if err := bot.Join(level.Name()); err != nil {
			bot.Close()
			return err
		}
		go s.runBot(bot, level)
	}
	return nil
}

func (s *session) resumeBots() {
	id := s.peer.View().ID
	stores, err := storesOf(id)
	s.reportBot(err)
	for _, name := range stores {
		if level, isBot := name.botLevel(); isBot {
			config := s.config
			config.Store = name
			if bot, err := p2p.Resume(s.ctx, config, id); err != nil {
				s.reportBot(err)
			} else {
				go s.runBot(bot, level)
			}
		}
	}
}

// runBot plays, and accepts every rematch, until the session or the bot's peer ends.
func (s *session) runBot(bot *p2p.Peer, level table.Level) {
	defer bot.Close()
	s.mu.Lock()
	s.bots = append(s.bots, bot)
	s.mu.Unlock()
	choose := func(ctx context.Context, game *engine.Game, seat engine.Seat) (engine.Move, error) {
		// Up to three bots queue for one worker, while all their clocks run.
		limit := bot.View().TimeToThink() / time.Duration(game.Variant().Seats()-1)
		move, err := botclient.Suggest(ctx, game, seat, botmsg.Level(level), limit)
		s.reportBot(err)
		return move, err
	}
	for s.ctx.Err() == nil {
		err := bot.Accompany(s.ctx, choose, s.botSeats)
		view := bot.View()
		if view.Phase == p2p.Failed || view.Phase == p2p.Displaced {
			return
		}
		if err != nil || bot.Rematch() != nil {
			time.Sleep(botRetry)
		} else if !s.awaitRematch(bot, view.ID) {
			return
		}
	}
}

func (s *session) botSeats() (seats engine.SeatSet) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, bot := range s.bots {
		if view := bot.View(); view.Game != nil {
			seats = seats.With(view.Seat)
		}
	}
	return seats
}

func (s *session) awaitRematch(bot *p2p.Peer, ended p2p.ID) bool {
	for view := bot.View(); view.ID == ended && view.Phase == p2p.Over; view = bot.View() {
		select {
		case <-s.ctx.Done():
			return false
		case _, open := <-bot.Changes():
			if !open {
				return false
			}
		}
	}
	return true
}

func (s *session) reportBot(err error) {
	s.mu.Lock()
	changed := (err == nil) != (s.botTrouble == nil)
	s.botTrouble = err
	s.mu.Unlock()
	if changed {
		s.notify()
	}
}
