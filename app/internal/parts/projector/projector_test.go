package projector

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBoardsAreArrangedForTheWindowsShape(t *testing.T) {
	for _, c := range []struct {
		boards        int
		width, height float64
		columns, rows int
	}{{0, 1920, 1036, 1, 1}, {1, 1920, 1036, 1, 1}, {2, 1920, 1036, 2, 1}, {2, 390, 800, 1, 2}, {8, 1920, 1036, 4, 2}, {32, 1920, 1036, 8, 4}} {
		columns, rows := arrange(c.boards, c.width, c.height)
		assert.Equal(t, []int{c.columns, c.rows}, []int{columns, rows}, "%+v", c)
	}
}
