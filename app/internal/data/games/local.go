package games

import (
	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/local"
	"sealedmove/app/internal/data/table"
)

// heldLocal is a game at this device. It is held while it shows, and until it is stored.
type heldLocal struct {
	table *local.Table
	shown bool
}

// StartLocal sets up a game at this device. It does not block, and the game starts even where storing fails.
func (o *Owner) StartLocal(lineup local.Lineup) filing.Ref {
	begun := local.New(lineup)
	o.holdLocal(begun)
	return begun.Ref()
}

func (o *Owner) holdLocal(opened *local.Table) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.local[opened.Ref().ID] = &heldLocal{table: opened}
}

// OpenLocal returns a game at this device, and takes it from any other tab.
func (o *Owner) OpenLocal(id table.ID) (*local.Table, error) {
	o.sweeping.Wait()
	defer o.lock(id)()
	if game := o.heldLocal(id); game != nil && !game.Stored() {
		return game, nil
	}
	opened, err := local.Open(id)
	if err != nil {
		return nil, orFiled(id, err, local.ErrUnknown)
	}
	o.holdLocal(opened)
	o.send(message{Taken: id})
	return opened, nil
}

func (o *Owner) heldLocal(id table.ID) *local.Table {
	o.mu.Lock()
	defer o.mu.Unlock()
	if game := o.local[id]; game != nil {
		return game.table
	}
	return nil
}

// ShowLocal runs a game's clocks and its bot until hide is called.
func (o *Owner) ShowLocal(game *local.Table) (hide func()) {
	shown := &heldLocal{table: game, shown: true}
	o.mu.Lock()
	o.local[game.Ref().ID] = shown
	o.mu.Unlock()
	stop := game.WatchFiling(o.Refresh)
	o.Refresh()
	game.Run()
	return func() {
		stop()
		game.Pause()
		o.mu.Lock()
		shown.shown = false
		o.mu.Unlock()
		go func() {
			game.Settle()
			o.listChanged()
		}()
	}
}

func (o *Owner) flushLocal() {
	o.mu.Lock()
	var shown []*local.Table
	for _, game := range o.local {
		if game.shown {
			shown = append(shown, game.table)
		}
	}
	o.mu.Unlock()
	for _, game := range shown {
		game.Flush()
	}
}

// dropLocal lets go of a game that is being deleted. Its table writes only over what it stored
// itself, so it cannot bring the game back.
func (o *Owner) dropLocal(id table.ID) {
	if game := o.heldLocal(id); game != nil {
		game.Settle()
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if game := o.local[id]; game != nil && !game.shown {
		delete(o.local, id)
	}
}
