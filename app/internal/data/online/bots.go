package online

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"sealedmove/app/internal/data/botclient"
	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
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

// botConfig is a guest's, since the player's identity must not vouch for a computer.
func (s *Session) botConfig(store peerStore) p2p.Config {
	config := s.config
	config.Store, config.Identity = store, nil
	return config
}

// AddBots fills seats in the lobby.
func (s *Session) AddBots(count int, level table.Level) error {
	for range count {
		config := s.botConfig(peerStore(botStorePrefix + strconv.Itoa(int(level)) + "-" + platform.NewID()))
		bot, err := p2p.Visit(s.ctx, config, s.Peer.View().Invite)
		if err != nil {
			return err
		}
		if err := bot.Join(level.Name()); err != nil {
			bot.Close()
			return err
		}
		go s.keepBot(bot, config, level)
	}
	return nil
}

func (s *Session) resumeBots() {
	id := s.Peer.View().ID
	stores, err := storesOf(id)
	s.reportBot(err)
	for _, name := range stores {
		if level, isBot := name.botLevel(); isBot {
			config := s.botConfig(name)
			if bot, err := p2p.Resume(s.ctx, config, id); err != nil {
				s.reportBot(err)
			} else {
				go s.keepBot(bot, config, level)
			}
		}
	}
}

// keepBot seats the bot again if a tab that has since given way took it.
func (s *Session) keepBot(bot *p2p.Peer, config p2p.Config, level table.Level) {
	for {
		s.runBot(bot, level)
		time.Sleep(botRetry)
		if s.Stopped() || bot.View().Phase != p2p.Displaced {
			return
		}
		var err error
		if bot, err = p2p.Resume(s.ctx, config, s.Peer.View().ID); err != nil {
			s.reportBot(err)
			return
		}
	}
}

// runBot plays, and accepts every rematch, until the session or the bot's peer ends.
func (s *Session) runBot(bot *p2p.Peer, level table.Level) {
	defer bot.Close()
	s.mu.Lock()
	s.bots = append(slices.DeleteFunc(s.bots, func(old *p2p.Peer) bool { return old.View().Phase == p2p.Displaced }), bot)
	s.mu.Unlock()
	choose := func(ctx context.Context, game *engine.Game, seat engine.Seat) (engine.Move, error) {
		view := bot.View()
		limit := table.ThinkingTime(view.Terms.Clock, view.Seats[seat].Clock(time.Now()), s.botSeats().Count())
		move, err := botclient.Suggest(ctx, game, seat, level, limit)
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

func (s *Session) botSeats() (seats engine.SeatSet) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, bot := range s.bots {
		if view := bot.View(); view.Game != nil {
			seats = seats.With(view.Seat)
		}
	}
	return seats
}

// botsBusy reports whether a game over days waits for a computer at this device. It needs the lock.
func (s *Session) botsBusy(view p2p.View) bool {
	return slices.ContainsFunc(s.bots, func(bot *p2p.Peer) bool {
		own := bot.View()
		return s.botTrouble == nil && own.ID == view.ID && int(own.Seat) < len(view.Seats) && own.Phase == p2p.Playing && view.Seats[own.Seat].Awaited
	})
}

func (s *Session) awaitRematch(bot *p2p.Peer, ended p2p.ID) bool {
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

func (s *Session) reportBot(err error) {
	s.mu.Lock()
	changed := (err == nil) != (s.botTrouble == nil)
	s.botTrouble = err
	s.mu.Unlock()
	if changed {
		s.watchers.Notify()
	}
}
