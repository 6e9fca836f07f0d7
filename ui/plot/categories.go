package plot

import (
	"math"

	"github.com/charmbracelet/x/ansi"
)

// Categories are the names of the values 1, 2 and so on along an x axis.
type Categories struct{ Names []string }

// ticks returns those of an axis that is so many columns wide. Long names are cut short, and
// where even those would not fit, only every so many has a tick.
func (c *Categories) ticks(a Axis, columns int) []Tick {
	const leastRoom = 4 // for a name and the gap after it
	columnsEach := float64(columns) / (a.Hi - a.Lo)
	every := math.Ceil(leastRoom / columnsEach)
	room := int(every*columnsEach) - 1
	var ticks []Tick
	last := min(a.Hi, float64(len(c.Names)))
	for value := max(math.Ceil(a.Lo), 1); value <= last; value += every {
		ticks = append(ticks, Tick{Value: value, Label: ansi.Truncate(c.nameAt(value), room, "")})
	}
	return ticks
}

// nameAt returns the name that is nearest to a value.
func (c *Categories) nameAt(value float64) string {
	return c.Names[min(max(nearest(value), 1), len(c.Names))-1]
}
