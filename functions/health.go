package functions

import "context"

type healthReport struct {
	Status string `json:"status"`
	// Warnings are sentences for the host, about a mailbox that works but is set up wrongly.
	Warnings []string `json:"warnings,omitempty"`
}

func (h *Handler) health(ctx context.Context) reply {
	if err := h.store.Ping(ctx); err != nil {
		return storeFailure(err)
	}
	return success(healthReport{Status: "ok"})
}
