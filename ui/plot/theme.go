package plot

import (
	"image/color"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
)

// Ink is what something is drawn with, named by its job. A Theme gives it a colour.
type Ink uint8

// The inks.
const (
	Plain Ink = iota
	Strong
	Faint
	Frame
	Accent
	Good
	Warn
	Bad
	Truth     // a filled shape
	TruthEdge // behind a line, where that shape fills part of the cell
	TruthLine // the truth as a line or as text
	Estimate
	Proposal
	Wash  // a fill under the estimate
	Mixed // where series of different inks overlap
	firstSeries
	firstShade = firstSeries + seriesInks
	inks       = firstShade + shades
)

const (
	seriesInks = 8
	shades     = 6
)

// SeriesInk returns the ink of the i'th of several series.
func SeriesInk(i int) Ink { return firstSeries + Ink(i%seriesInks) }

// The palettes are of the 256 standard colours, which are short to send. Series
// follow the hues of Okabe and Ito, which stay apart under colour blindness.
var (
	onDark = [inks]uint8{
		Faint: 245, Frame: 240, Accent: 117, Good: 79, Warn: 221, Bad: 204, Truth: 24, Proposal: 221, TruthLine: 74, Estimate: 209, Wash: 238, Mixed: 146,
		firstSeries: 209, 117, 79, 228, 176, 69, 214, 252,
		firstShade: 235, 236, 237, 24, 24, 31,
	}
	onLight = [inks]uint8{
		Faint: 242, Frame: 249, Accent: 25, Good: 29, Warn: 130, Bad: 161, Truth: 153, Proposal: 91, TruthLine: 32, Estimate: 166, Wash: 254, Mixed: 103,
		firstSeries: 166, 26, 29, 136, 133, 38, 94, 238,
		firstShade: 255, 195, 195, 153, 117, 75,
	}
)

// Theme turns inks into styles for one terminal.
type Theme struct {
	Dark    bool
	Profile colorprofile.Profile

	codes [inks][inks]*string // by foreground and background
}

// rich reports whether there are enough colours to fill shapes with them.
func (t *Theme) rich() bool { return t.Profile >= colorprofile.ANSI256 }

// Color returns an ink's colour, or nil for the terminal's own.
func (t *Theme) Color(ink Ink) color.Color {
	switch {
	case ink <= Strong || t.Profile <= colorprofile.ASCII:
		return nil
	case t.Profile == colorprofile.TrueColor && (ink == TruthEdge || ink >= firstShade):
		return t.tint(ink)
	case ink == TruthEdge:
		return nil
	case !t.rich():
		return basic(ink)
	case t.Dark:
		return lipgloss.ANSIColor(onDark[ink])
	}
	return lipgloss.ANSIColor(onLight[ink])
}

// tint is a paler or a deeper blue than the truth's own, in even steps that the 256 colours lack.
func (t *Theme) tint(ink Ink) color.Color {
	ends := [2]string{"#eef6ff", "#5fa8f5"}
	if t.Dark {
		ends = [2]string{"#142836", "#007cab"}
	}
	ramp := lipgloss.Blend1D(shades, lipgloss.Color(ends[0]), lipgloss.Color(ends[1]))
	if ink == TruthEdge {
		return ramp[1]
	}
	return ramp[ink-firstShade]
}

// basic picks from the 16 colours by hand: the nearest to a dark fill would be black.
func basic(ink Ink) color.Color {
	switch {
	case ink >= firstShade || ink == Truth || ink == TruthLine:
		return lipgloss.Blue
	case ink >= firstSeries:
		return []color.Color{lipgloss.Red, lipgloss.Cyan, lipgloss.Green, lipgloss.Yellow, lipgloss.Magenta, lipgloss.Blue, lipgloss.BrightRed, lipgloss.BrightBlack}[ink-firstSeries]
	}
	return map[Ink]color.Color{
		Frame: lipgloss.BrightBlack, Accent: lipgloss.Cyan, Good: lipgloss.Green, Warn: lipgloss.Yellow, Proposal: lipgloss.Yellow, Bad: lipgloss.Red, Estimate: lipgloss.Red,
	}[ink]
}

// Style returns an ink as a Lip Gloss style.
func (t *Theme) Style(ink Ink) lipgloss.Style {
	style := lipgloss.NewStyle().Bold(t.Profile > colorprofile.NoTTY && (ink == Strong || ink == Accent))
	if c := t.Color(ink); c != nil {
		return style.Foreground(c)
	}
	if t.Profile > colorprofile.NoTTY && (ink == Faint || ink == Frame) {
		return style.Faint(true)
	}
	return style
}

// code returns the sequence that starts a style. Rendering each run of cells through Lip Gloss would cost most of a frame.
func (t *Theme) code(fg, bg Ink) string {
	if t.codes[fg][bg] == nil {
		style := t.Style(fg)
		if c := t.Color(bg); c != nil {
			style = style.Background(c)
		}
		code, _, _ := strings.Cut(style.Render("*"), "*")
		t.codes[fg][bg] = &code
	}
	return *t.codes[fg][bg]
}
