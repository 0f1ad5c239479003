package editor

import (
	"encoding/json"

	"sealedmove/engine"
)

// keptDraft is a draft as the tab's history holds it. No position text could, since a draft need not be valid.
type keptDraft struct {
	Game  string
	Setup engine.Setup
}

func (d *draft) encode() string {
	text, _ := json.Marshal(keptDraft{d.variant.ID, d.setup}) // Strings and integers cannot fail.
	return string(text)
}

// decodeDrafts leaves out what encode cannot have written.
func decodeDrafts(texts []string) (drafts []draft) {
	for _, text := range texts {
		var kept keptDraft
		if json.Unmarshal([]byte(text), &kept) != nil || kept.Setup.Pieces == nil {
			continue
		}
		if variant, err := engine.VariantByID(kept.Game); err == nil {
			drafts = append(drafts, draft{variant, kept.Setup})
		}
	}
	return drafts
}
