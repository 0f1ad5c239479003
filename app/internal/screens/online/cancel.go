package online

import (
	"errors"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/online"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
)

func (s *screen) cancelButton(challenge bool) app.UI {
	label, yes := narrate.CancelLabel, "Yes, cancel it"
	if challenge {
		label, yes = "Withdraw the challenge", "Yes, withdraw it"
	}
	dismiss := func(app.Context) { s.cancelling = false }
	cancel := func(app.Context) {
		s.cancelling = false
		leaving := s.session
		s.work(func() error {
			err := leaving.Cancel()
			if errors.Is(err, online.ErrUntold) {
				ui.Toast(narrate.Sentence(err.Error())) // The screen is about to go.
			}
			return err
		})
	}
	return ui.Div("stack", ui.Button("quiet danger", label, func(app.Context) { s.cancelling = true }),
		ui.When(s.cancelling, ui.Dialog(label+"?", dismiss, ui.P("", narrate.CancelQuestion),
			ui.Div("dialog-actions", ui.Button("", "Keep it", dismiss), ui.Button("primary danger", yes, cancel)))))
}
