package plot

import (
	"image/color"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
)

// Ink is what something is drawn with, named by its purpose. A Theme gives it a colour.
type Ink uint8

// The inks.
const (
	Plain     Ink = iota // the terminal's own colour
	Strong               // the same, in bold
	Faint                // labels and notes
	Frame                // borders and axes
	Accent               // whatever is selected or should catch the eye
	Good                 // a check that passed
	Warn                 // a warning
	Bad                  // an error, or a check that failed
	Truth                // the true density, as a filled shape
	TruthLine            // the truth, as a line or as text
	Estimate             // an estimate made from the draws
	Proposal             // a sampler's proposal
	Wash                 // a pale fill under the estimate
	Pooled               // an estimate from several series, unlike any one of them
	Within               // the fill of an interval
	Beyond               // the fill of a tail
	Rival                // an estimate from a second run
	Land                 // an island
	Companion            // what goes with a proposal, and must not be taken for it

	firstSeries                             // the first of the inks that SeriesInk returns
	firstShade  = firstSeries + seriesCount // the first and faintest of a heat map's inks
	inkCount    = firstShade + shadeCount
)

const (
	seriesCount = 8
	shadeCount  = 6
)

// SeriesInk returns the ink of the i'th of several series.
func SeriesInk(i int) Ink { return firstSeries + Ink(i%seriesCount) }

// The palettes for dark and light backgrounds. They use the 256 standard colours, whose escape
// sequences are short. The series follow the hues of Okabe and Ito, which people with colour
// blindness can tell apart.
var (
	darkPalette = [inkCount]uint8{
		Faint:       245,
		Frame:       240,
		Accent:      117,
		Good:        79,
		Warn:        221,
		Bad:         204,
		Truth:       24,
		TruthLine:   74,
		Estimate:    209,
		Proposal:    221,
		Wash:        236,
		Pooled:      253,
		Within:      32,
		Beyond:      136,
		Rival:       213,
		Land:        29,
		Companion:   213,
		firstSeries: 209, 117, 79, 228, 176, 69, 214, 146,
		firstShade: 235, 236, 24, 24, 24, 31,
	}
	lightPalette = [inkCount]uint8{
		Faint:       242,
		Frame:       249,
		Accent:      25,
		Good:        29,
		Warn:        130,
		Bad:         161,
		Truth:       153,
		TruthLine:   32,
		Estimate:    166,
		Proposal:    91,
		Wash:        254,
		Pooled:      238,
		Within:      69,
		Beyond:      221,
		Rival:       127,
		Land:        151,
		Companion:   178,
		firstSeries: 166, 26, 29, 136, 133, 38, 94, 61,
		firstShade: 255, 254, 153, 153, 153, 75,
	}
)

// basicPalette is for terminals with 16 colours. It is not derived from the other palettes,
// because the nearest colour to a dark fill would be black. An ink that is not listed has the
// terminal's own colour.
var basicPalette = [inkCount]color.Color{
	Frame:     lipgloss.BrightBlack,
	Accent:    lipgloss.Cyan,
	Good:      lipgloss.Green,
	Warn:      lipgloss.Yellow,
	Bad:       lipgloss.Red,
	Truth:     lipgloss.Blue,
	TruthLine: lipgloss.Blue,
	Estimate:  lipgloss.Red,
	Proposal:  lipgloss.Yellow,
	Within:    lipgloss.Cyan,
	Beyond:    lipgloss.Yellow,
	Rival:     lipgloss.Magenta,
	Land:      lipgloss.Green,
	Companion: lipgloss.Magenta,

	firstSeries: lipgloss.Red, lipgloss.Cyan, lipgloss.Green, lipgloss.Yellow,
	lipgloss.Magenta, lipgloss.Blue, lipgloss.BrightRed, lipgloss.BrightBlack,

	firstShade: lipgloss.Blue, lipgloss.Blue, lipgloss.Blue,
	lipgloss.Blue, lipgloss.Blue, lipgloss.Blue,
}

// Theme turns inks into styles for one terminal.
type Theme struct {
	Dark    bool // the terminal's background is dark
	Profile colorprofile.Profile

	sequences [inkCount][inkCount]*string // escapeSequence's results, by foreground and background
}

func (t *Theme) has256Colors() bool { return t.Profile >= colorprofile.ANSI256 }

// Color returns an ink's colour, or nil for the terminal's own.
func (t *Theme) Color(ink Ink) color.Color {
	switch {
	case ink == Plain || ink == Strong || t.Profile <= colorprofile.ASCII:
		return nil
	case ink >= firstShade && t.Profile == colorprofile.TrueColor:
		return t.tint(ink)
	case !t.has256Colors():
		return basicPalette[ink]
	case t.Dark:
		return lipgloss.ANSIColor(darkPalette[ink])
	default:
		return lipgloss.ANSIColor(lightPalette[ink])
	}
}

// tint returns the colour of a heat map's shade. These are evenly spaced blues, which the 256
// standard colours do not have.
func (t *Theme) tint(ink Ink) color.Color {
	faintest, strongest := "#eef6ff", "#5fa8f5"
	if t.Dark {
		faintest, strongest = "#142836", "#007cab"
	}
	blues := lipgloss.Blend1D(shadeCount, lipgloss.Color(faintest), lipgloss.Color(strongest))
	return blues[ink-firstShade]
}

// Style returns an ink as a Lip Gloss style.
func (t *Theme) Style(ink Ink) lipgloss.Style {
	isTerminal := t.Profile > colorprofile.NoTTY
	style := lipgloss.NewStyle().Bold(isTerminal && (ink == Strong || ink == Accent))
	if foreground := t.Color(ink); foreground != nil {
		return style.Foreground(foreground)
	}
	if isTerminal && (ink == Faint || ink == Frame) {
		return style.Faint(true)
	}
	return style
}

// escapeSequence returns the sequence that starts a style. It is worked out once and kept, because
// rendering each run of cells through Lip Gloss would take most of a frame's time.
func (t *Theme) escapeSequence(fg, bg Ink) string {
	if t.sequences[fg][bg] == nil {
		style := t.Style(fg)
		if background := t.Color(bg); background != nil {
			style = style.Background(background)
		}
		// The sequence is whatever Lip Gloss puts before a sample of text.
		sequence, _, _ := strings.Cut(style.Render("*"), "*")
		t.sequences[fg][bg] = &sequence
	}
	return *t.sequences[fg][bg]
}

// smoothColor returns an ink's colour in pixels and pictures. The inks of filled cells are given
// stronger ones, since a painter makes its fills by letting the background through.
func smoothColor(ink Ink, dark bool) color.Color {
	const darkBlue, lightBlue = 39, 32
	switch {
	case ink == Truth && dark:
		return lipgloss.ANSIColor(darkBlue)
	case ink == Truth:
		return lipgloss.ANSIColor(lightBlue)
	case ink == Land:
		ink = Good
	case ink == Wash:
		ink = Faint
	}
	isOwn := ink == Plain || ink == Strong
	switch {
	case isOwn && dark:
		return color.Gray{Y: 0xee}
	case isOwn:
		return color.Gray{Y: 0x22}
	case dark:
		return lipgloss.ANSIColor(darkPalette[ink])
	}
	return lipgloss.ANSIColor(lightPalette[ink])
}
