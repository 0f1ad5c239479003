package functions

import (
	"context"
	"fmt"
	"slices"
	"time"

	"sealedmove/functions/internal/ice"
)

// startCheckLimit is how long a store that is down may delay the start of a function.
const startCheckLimit = 2 * time.Second

type healthReport struct {
	Status string `json:"status"`
	// Warnings are sentences for the host, about a mailbox that works but is set up wrongly. Anyone can read them.
	Warnings []string `json:"warnings,omitempty"`
}

func (h *Handler) health(ctx context.Context) reply {
	if err := h.store.Ping(ctx); err != nil {
		return storeFailure(err)
	}
	warnings, _ := h.settingWarnings(ctx) // A store that hides its policy may well have the right one.
	if h.turnAPI != nil {
		if _, err := h.turnAPI.Servers(ctx, time.Now()); err != nil {
			warnings = append(warnings, fmt.Sprintf("The TURN API gives no new credentials: %v. Check TURN_API_URL, TURN_API_TOKEN and the mailbox's way out to the internet.", err))
		}
	}
	return success(healthReport{Status: "ok", Warnings: warnings})
}

// LogWarnings logs what is set up wrongly but does not stop the mailbox. Serve calls it as it starts.
func (h *Handler) LogWarnings(ctx context.Context) {
	limited, cancel := context.WithTimeout(ctx, startCheckLimit)
	defer cancel()
	warnings, err := h.settingWarnings(limited)
	for _, warning := range warnings {
		h.config.Log.WarnContext(ctx, warning)
	}
	if err != nil && ctx.Err() == nil {
		h.config.Log.WarnContext(ctx, "Redis did not tell its maxmemory-policy. Make sure that it is noeviction.", "cause", err.Error())
	}
}

// settingWarnings returns an error, beside the other warnings, if the store does not tell how it evicts.
func (h *Handler) settingWarnings(ctx context.Context) (warnings []string, err error) {
	for _, url := range slices.Concat(h.config.STUN, h.config.TURN) {
		if !ice.Usable(url) {
			warnings = append(warnings, fmt.Sprintf("Players are not offered %q, which WebRTC refuses. "+
				"In STUN_URLS write stun:HOST:PORT, and in TURN_URLS turn:HOST:PORT, which may end in ?transport=udp or ?transport=tcp.", url))
		}
	}
	policy, err := h.store.Eviction(ctx)
	if policy != "" {
		warnings = append(warnings, fmt.Sprintf("Redis has the maxmemory-policy %q, so when it is full it deletes players' mail in silence. Set it to noeviction.", policy))
	}
	return warnings, err
}
