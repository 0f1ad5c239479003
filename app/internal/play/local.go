package play

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/botclient"
	"sealedmove/app/internal/dom"
	"sealedmove/app/internal/library"
	"sealedmove/app/internal/narrate"
	"sealedmove/app/internal/nav"
	"sealedmove/app/internal/settings"
	"sealedmove/app/internal/store"
	"sealedmove/app/internal/table"
	"sealedmove/app/internal/ui"
	"sealedmove/engine"
	"sealedmove/engine/botmsg"
)

func localPrefix(id string) string { return "local/" + id + "/" }

func localKey(id string) string { return localPrefix(id) + "game" }

func localHref(id string) string { return "#/local/" + id }

// browserWorld gives a local table the page's clock, bot and storage.
func browserWorld(clock *localTime) table.World {
	return table.World{
		Now:   clock.now,
		After: func(delay time.Duration, wake func()) func() bool { return time.AfterFunc(delay, wake).Stop },
		Suggest: func(ctx context.Context, game *engine.Game, seat engine.Seat, level table.Level, limit time.Duration) (engine.Move, error) {
			return botclient.Suggest(ctx, game, seat, botmsg.Level(level), limit)
		},
		Save:    saveLocal,
		Rematch: StartLocal,
	}
}

// unopened hands a new game to its screen, so that it starts even where storing fails.
var unopened = map[string]*localTable{}

// StartLocal opens a new game on this device, in place of the current screen.
func StartLocal(setup table.Lineup) error {
	id, clock := dom.NewID(), newLocalTime()
	unopened[id] = &localTable{table.NewLocal(id, setup, browserWorld(clock)), clock}
	nav.Replace(localHref(id))
	return nil
}

// saveLocal keeps a game that goes on for the home page, and moves a finished one to the library.
func saveLocal(snapshot table.Snapshot) error {
	event := "On one device"
	var names [engine.MaxSeats]string
	for seat, level := range snapshot.Lineup.Levels {
		names[seat] = level.Name()
		if snapshot.Lineup.Humans() == engine.SeatsOf(engine.Seat(seat)) {
			event, names[seat] = "Against the computer", settings.Get().Name
		}
	}
	game := snapshot.Game
	if game.Outcome().Over() {
		if err := library.Save(library.Game{ID: snapshot.ID, PGN: table.PGN(event, game, names, snapshot.Lineup.Control).String()}); err != nil {
			return err
		}
		return store.DeletePrefix(localPrefix(snapshot.ID))
	}
	return library.SetUnfinished(library.Unfinished{
		ID: snapshot.ID, Href: localHref(snapshot.ID), Prefix: localPrefix(snapshot.ID),
		Title: game.Variant().Name, Detail: event + ", round " + strconv.Itoa(game.Position().Number()),
	}, store.Entry{Key: localKey(snapshot.ID), Value: snapshot.Data})
}

var (
	errFinished = errors.New("the game is finished")
	errUnknown  = errors.New("this game is not on this device. A game against the computer or on one device stays in the browser where it began")
)

func loadLocal(id string) (*localTable, error) {
	if fresh, ok := unopened[id]; ok {
		delete(unopened, id)
		return fresh, nil
	}
	data, err := store.Get(localKey(id))
	if err != nil {
		return nil, err
	}
	if data != nil {
		clock := newLocalTime()
		restored, err := table.Restore(id, data, browserWorld(clock))
		return &localTable{restored, clock}, err
	}
	if _, err := library.Load(id); err == nil {
		return nil, errFinished
	}
	return nil, errUnknown
}

// Local returns the screen of a game on this device.
func Local(id string) app.UI { return &localGame{id: id} }

type localGame struct {
	app.Compo
	id      string
	table   *localTable
	failure error
	stop    func()
}

func (g *localGame) OnMount(ctx app.Context) {
	go func() {
		loaded, err := loadLocal(g.id)
		ctx.Dispatch(func(app.Context) {
			switch {
			case errors.Is(err, errFinished):
				nav.Replace("#/analysis/saved/" + g.id)
			case err != nil:
				g.failure = err
			default:
				g.table = loaded
				var shown context.Context
				shown, g.stop = context.WithCancel(context.Background())
				context.AfterFunc(shown, dom.Listen(dom.Document(), "visibilitychange", func(app.Value) { loaded.Flush() }))
				go loaded.watchForSleep(shown)
				loaded.Open()
			}
		})
	}()
}

func (g *localGame) OnDismount() {
	if g.table != nil {
		g.stop()
		g.table.Close()
	}
}

func (g *localGame) Render() app.UI {
	switch {
	case g.failure != nil:
		return ui.Problem("This game cannot be opened", narrate.Sentence(g.failure.Error()))
	case g.table == nil:
		return ui.Div("")
	}
	return &Screen{Table: g.table}
}
