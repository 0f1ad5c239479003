package board

import (
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/ui"
)

// show is the animation in progress. The squares always hold the true position;
// while it plays, actors on a layer above stand in for the pieces that arrive.
type show struct {
	take    int // counts the animations
	playing bool
	script  script
	trails  []trail
}

// perform starts the animation of the view's events, in place of any other. With
// reduced motion only the captions are left.
func (b *Board) perform() {
	b.show = show{take: b.show.take + 1, script: direct(b.Scene)}
	b.show.trails = trailsOf(b.Scene, b.show.script.starts)
	if !b.Scene.Variant.Simultaneous() {
		b.show.script.settle(b.placed, layoutOf(b.Scene))
	}
	b.placed = sketch{}
	b.show.playing = app.IsClient && b.show.script.length > 0
	if b.show.playing && settings.Still() {
		b.show.script.actors, b.show.script.landings, b.show.script.outs = nil, nil, 0
	}
}

// endShow clears the stage once the current animation has run.
func (b *Board) endShow(ctx app.Context) {
	// The first frame may come late, and the actors hold their last pose.
	const slack = 150 * time.Millisecond
	if take := b.show.take; b.show.playing {
		ctx.After(b.show.script.length+slack, func(app.Context) { b.show.playing = b.show.playing && b.show.take != take })
	}
}

// stage draws a script, which web/css/reveal.css sets in motion. Each take mounts
// it afresh, because that restarts the animations.
type stage struct {
	app.Compo
	Take    int
	Playing bool
	Script  script
	Trails  []trail
	Size    int
}

func (s *stage) CompoID() string { return strconv.Itoa(s.Take) }

func (s *stage) Render() app.UI {
	if !s.Playing {
		return ui.Div("board-layer")
	}
	parts := []app.UI{drawTrails(s.Trails, s.Size)}
	for _, a := range s.Script.actors {
		var promoted app.UI
		if a.becomes != "" {
			promoted = ui.El("span", a.becomes)
		}
		class := "actor " + a.gait + ui.Class(a.fate != "", "falls "+string(a.fate)) + ui.Class(promoted != nil, "promotes") + ui.Class(a.from != a.to, "travels")
		parts = append(parts, ui.Div(class, ui.Div("", ui.El("span", a.art), promoted)).Attr("style",
			a.to.css("")+a.from.css("from-")+moment("waits", a.waits)+moment("travel", a.travel)+moment("when", a.falls)+"--bearing:"+decimal(a.from.bearing(a.to))+"deg"))
	}
	for _, b := range s.Script.bursts {
		parts = append(parts, ui.Div("burst "+string(b.effect)+ui.Class(b.at.y < 1.5, "high"),
			ui.El("i", ""), ui.When(b.art != "", ui.El("span", b.art)), ui.When(b.caption != "", ui.Text("b", "", b.caption)),
		).DataSet("effect", string(b.effect)).Attr("style",
			b.at.css("")+moment("when", b.when)+"--bearing:"+decimal(b.bearing)+"deg;--reach:"+decimal(b.reach)))
	}
	return ui.Div("board-layer board-stage", parts...).Aria("hidden", true)
}

func moment(name string, at time.Duration) string {
	return "--" + name + ":" + strconv.FormatInt(at.Milliseconds(), 10) + "ms;"
}
