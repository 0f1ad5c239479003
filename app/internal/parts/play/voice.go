package play

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/ui"
)

// voice is what a screen reader is told. A reader drops a sentence whose text is replaced before it
// has been spoken, so news is only added to, until the next reveal.
type voice struct {
	news []string
	// answer is to the player's own last input, and the next one replaces it.
	answer string
}

func (v *voice) tell(news string) {
	const most = 20
	if len(v.news) == most {
		v.news = nil
	}
	v.news = append(v.news, news)
}

func (v *voice) remark(answer string) { v.answer = answer }

func (v *voice) forget() { *v = voice{} }

func (v *voice) region() app.UI {
	lines := make([]app.UI, len(v.news))
	for i, news := range v.news {
		lines[i] = ui.P("", news)
	}
	return ui.Div("sr-only", ui.Div("", lines...), ui.P("", v.answer)).Role("status").Aria("atomic", "false").DataSet("speech", true)
}
