package games

import "sealedmove/app/internal/data/watched"

// Watched returns an empty set of other people's games, for a screen to fill and to close.
func (o *Owner) Watched() *watched.Set { return o.watched.NewSet(&o.connections) }
