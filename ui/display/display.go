// Package display knows the terminal: its size and colours, whether it shows images, and how fast
// the link to it is. It hands out a blank canvas for each frame, and says when one may be drawn.
package display

import (
	"image/color"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// Display is the terminal, as far as it is known. Until it has answered, plots are in cells.
type Display struct {
	Width, Height int

	style      Style
	theme      *plot.Theme
	background color.Color // nil until the terminal has told it
	images     imageSupport
	link       link
	output     *Output // nil where there is no real terminal

	pixels *plot.Pixels // nil while plots are in cells
	shown  []plot.Tile  // in the last frame
}

// New returns a display that has no size and no colours yet.
func New(style Style) *Display {
	return &Display{style: style, theme: &plot.Theme{Dark: true, Profile: colorprofile.NoTTY}}
}

// Attach tells the display of a real terminal.
func (d *Display) Attach(output *Output, profile colorprofile.Profile, getenv func(string) string) {
	d.output = output
	d.theme = &plot.Theme{Dark: true, Profile: profile}
	hasFixedFont := fixedFont.MatchString(getenv("TERM"))
	if hasFixedFont && d.style == Auto {
		d.style = ASCII
	}
	// tmux answers questions itself, so the link beyond it cannot be measured.
	inTmux := getenv("TMUX") != ""
	d.images.mayAsk = d.style == Pixels || !hasFixedFont && !inTmux
}

// Update takes any message, and returns one for the root or nil.
func (d *Display) Update(msg tea.Msg) tea.Msg {
	var reply event.All
	if d.output != nil {
		for _, w := range d.output.takeWrites() {
			reply = append(reply, d.images.update(w), d.link.update(w))
		}
	}
	reply = append(reply, d.images.update(msg), d.link.update(msg))
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		d.Width = msg.Width
		d.Height = msg.Height
	case tea.BackgroundColorMsg:
		d.background = msg.Color
		d.theme = &plot.Theme{Dark: msg.IsDark(), Profile: d.theme.Profile}
	case tea.ColorProfileMsg:
		d.theme = &plot.Theme{Dark: d.theme.Dark, Profile: msg.Profile}
	case tea.ModeReportMsg, linkKnown:
	case tea.ImageSupportMsg:
		if why := d.whyNoPixels(); why != "" && d.style == Pixels {
			reply = append(reply, event.Say("Plots are drawn in cells: "+why+"."))
		}
	default:
		return append(reply, d.giveUpPixelsIfSlow())
	}
	d.choosePainter()
	return append(reply, Changed{})
}

// Changed is the message that the frame no longer suits the terminal.
type Changed struct{}

func (d *Display) whyNoPixels() string {
	const mostPixels = 40e6 // more than an 8K screen has
	cell := d.images.answer
	switch {
	case d.theme.Profile <= colorprofile.ASCII:
		return "colour is turned off"
	case float64(d.Width*cell.CellWidth)*float64(d.Height*cell.CellHeight) > mostPixels:
		return "the window is too large for images"
	}
	return d.images.whyNot()
}

func (d *Display) giveUpPixelsIfSlow() tea.Msg {
	if d.style != Auto || d.pixels == nil || !d.link.tooSlowForImages() {
		return nil
	}
	d.style = Lines
	d.choosePainter()
	const news = "The link is too slow for pixels, so plots are in cells. Press G to go back."
	return event.All{Changed{}, event.Say(news)}
}

// NextStyle goes on to the next style that the terminal can show, or back to the one before.
func (d *Display) NextStyle(direction int) tea.Msg {
	first := Pixels
	if d.whyNoPixels() != "" {
		first = Lines
	}
	now := max(d.style, first)
	d.style = first + Style(keys.Cycle(int(now-first), direction, int(ASCII-first)+1))
	d.choosePainter()
	return nil
}

// choosePainter starts afresh in pixels, or goes to cells.
func (d *Display) choosePainter() {
	d.pixels = nil
	coveringCellHeight := 0
	// A frame of images is large, so none is sent until its arrival can be awaited.
	isReady := d.link.isKnown || d.output == nil
	if d.style <= Pixels && d.whyNoPixels() == "" && isReady {
		d.pixels = d.images.painter(d.background)
		if d.pixels.Opaque {
			coveringCellHeight = d.pixels.Cell.Y
		}
	}
	if d.output != nil {
		d.output.coveringCellHeight.Store(int64(coveringCellHeight))
	}
}

// NewCanvas returns the blank canvas of the next frame.
func (d *Display) NewCanvas() *plot.Canvas {
	c := plot.NewCanvas(d.Width, d.Height, d.theme, d.style.glyphs())
	if d.pixels != nil {
		d.pixels.NextFrame()
		c.Pixels = d.pixels
	}
	return c
}

// Show returns a drawn canvas's tiles as Bubble Tea's images.
func (d *Display) Show(c *plot.Canvas) []tea.Image {
	var images []tea.Image
	for _, tile := range c.Tiles {
		images = append(images, tea.Image{
			Image:  tile.Image,
			Key:    tile.Key,
			X:      tile.X,
			Y:      tile.Y,
			Width:  tile.W,
			Height: tile.H,
			Fit:    tea.FitStretch,
		})
	}
	d.link.drew(d.output != nil && slices.ContainsFunc(c.Tiles, d.isNew))
	// A Sixel image may stop a few pixels short of its last row, and so leave an older one showing.
	isSixel := d.output != nil && d.pixels != nil && d.pixels.InSixes
	if isSixel && slices.ContainsFunc(c.Tiles, d.coversOtherShape) {
		d.output.tidyNextFrame()
	}
	d.shown = c.Tiles
	return images
}

// isNew reports whether a tile's image was not in the last frame, and so must be sent.
func (d *Display) isNew(tile plot.Tile) bool {
	return !slices.ContainsFunc(d.shown, func(old plot.Tile) bool { return old.Key == tile.Key })
}

// coversOtherShape reports whether a tile lies over one of the last frame that had other cells.
func (d *Display) coversOtherShape(tile plot.Tile) bool {
	return slices.ContainsFunc(d.shown, func(old plot.Tile) bool {
		return old.Rect != tile.Rect && old.Overlaps(tile.Rect)
	})
}

// Wait returns how long it is until the next frame may be drawn.
// One that the user is waiting for may go out of turn.
func (d *Display) Wait(urgent bool) time.Duration { return d.link.wait(urgent) }
