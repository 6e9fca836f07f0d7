package plot

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Categories are the names of the values 1, 2 and so on along an x axis.
type Categories struct{ Names []string }

// ticks returns those of an axis that is so many columns wide. Long names are cut short, and
// where even those would not fit, only every so many has a tick.
func (c *Categories) ticks(a Axis, columns int) []Tick {
	leastRoom := 4 // for a name and the gap after it
	for _, name := range c.Names {
		if _, err := strconv.ParseFloat(name, 64); err == nil { // a number must not be cut
			leastRoom = max(leastRoom, Width(name)+1)
		}
	}
	columnsEach := float64(columns) / (a.Hi - a.Lo)
	every := math.Ceil(float64(leastRoom) / columnsEach)
	room := int(every*columnsEach) - 1
	var ticks []Tick
	last := min(a.Hi, float64(len(c.Names)))
	for value := max(math.Ceil(a.Lo), 1); value <= last; value += every {
		ticks = append(ticks, Tick{Value: value, Label: c.shortNameAt(value, room)})
	}
	return ticks
}

// shortNameAt cuts a name's end off or, if another name starts in the same way, its middle.
func (c *Categories) shortNameAt(value float64, room int) string {
	name := c.nameAt(value)
	start := ansi.Truncate(name, room, "")
	isAlike := func(other string) bool { return other != name && strings.HasPrefix(other, start) }
	if slices.ContainsFunc(c.Names, isAlike) {
		return Shorten(name, room)
	}
	return start
}

// nameAt returns the name that is nearest to a value.
func (c *Categories) nameAt(value float64) string {
	return c.Names[min(max(nearest(value), 1), len(c.Names))-1]
}
