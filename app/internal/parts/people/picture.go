// Package people holds what several screens show of other players, and of being notified by them.
package people

import (
	"crypto/sha256"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/ui"
)

// Picture draws an identity's key as a mirrored pattern in two colours, so that two players of one name look different.
func Picture(contact table.Contact) app.HTMLElem {
	const svg, size = "http://www.w3.org/2000/svg", 7
	sum := sha256.Sum256([]byte(contact))
	var paths [2]strings.Builder
	for row := range size {
		for column := range size {
			// Half of the cells stay empty, and the rest share the two colours.
			if cell := sum[row*4+min(column, size-1-column)] % 4; cell < 2 {
				paths[cell].WriteString("M" + strconv.Itoa(column+1) + " " + strconv.Itoa(row+1) + "h1v1h-1z")
			}
		}
	}
	hue := func(n byte, shade string) string { return "hsl(" + strconv.Itoa(int(n)*360/256) + " " + shade + ")" }
	shape := func(path, fill string) app.UI { return ui.El("path", "").XMLNS(svg).Attr("d", path).Attr("fill", fill) }
	return ui.El("svg", "picture",
		shape("M0 0h9v9H0z", hue(sum[30], "60% 90%")), shape(paths[0].String(), hue(sum[30], "65% 30%")), shape(paths[1].String(), hue(sum[31], "70% 52%")),
	).XMLNS(svg).Attr("viewBox", "0 0 9 9").Aria("hidden", true)
}
