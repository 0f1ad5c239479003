package outside

import (
	"bytes"
	"encoding/json"
	"fmt"

	"sealedmove/engine"
)

// maxAnswer bounds one line of the engine's. The referee's own longest reply takes about a hundredth of it.
const maxAnswer = 1 << 20

// answer is what is read of the engine's line. Other fields are ignored.
type answer struct {
	// ID may repeat the request's.
	ID    *int   `json:"id"`
	Move  string `json:"move"`
	Error string `json:"error"`
}

// parseAnswer reads the line that should answer the request with the given id.
func parseAnswer(line []byte, id int) (engine.Move, error) {
	const byteOrderMark = "\ufeff"
	var a answer
	switch err := json.Unmarshal(bytes.TrimPrefix(line, []byte(byteOrderMark)), &a); {
	case err != nil:
		return engine.NoMove, fmt.Errorf(`the engine's answer is not JSON like {"move":"e2e4"}: %s`, excerpt(string(line)))
	case a.ID != nil && *a.ID != id:
		return engine.NoMove, fmt.Errorf("the engine answered request %d, but was asked request %d", *a.ID, id)
	case a.Error != "":
		return engine.NoMove, fmt.Errorf("the engine answered with an error: %s", excerpt(a.Error))
	case a.Move == "":
		return engine.NoMove, fmt.Errorf("the engine's answer has no move: %s", excerpt(string(line)))
	}
	move, err := engine.ParseMove(a.Move)
	if err != nil {
		return engine.NoMove, fmt.Errorf("the engine's move is not written like e2e4, e7e8q or S@d5: %s", excerpt(a.Move))
	}
	return move, nil
}
