package plot

import "github.com/charmbracelet/x/ansi"

// Shorten cuts the middle out of a name that is too wide, since its end may be all that tells it
// from the next.
func Shorten(name string, width int) string {
	excess := Width(name) - width
	if excess <= 0 {
		return name
	}
	start := ansi.Truncate(name, width/2, "…")
	end := ansi.TruncateLeft(name, excess+Width(start), "")
	if Width(start+end) > width { // the cut fell within a wide character
		end = ansi.TruncateLeft(name, excess+Width(start)+1, "")
	}
	return start + end
}
