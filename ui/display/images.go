package display

import (
	"cmp"
	"fmt"
	"image"
	"image/color"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"mixwell/ui/plot"
)

// imageSupport is what the terminal has said of its images.
type imageSupport struct {
	mayAsk bool // it has yet to be asked, and it is worth asking

	answer       tea.ImageSupportMsg
	isOldKitty   bool
	toldCellSize bool
	sixelColours int  // zero unless it has told
	synchronized bool // it shows each frame all at once
}

// requestSixelColours is the XTSMGRAPHICS query for the number of colour registers.
const requestSixelColours = "\x1b[?1;1;0S"

func (s *imageSupport) update(msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case write:
		// The queries follow the first frame, so that it does not wait for them. A terminal that
		// prints one of them as text then does so on the alternate screen.
		if msg.opensScreen && s.mayAsk {
			s.mayAsk = false
			return tea.Sequence(tea.Raw(requestSixelColours), tea.RequestImageSupport)
		}
	case uv.UnknownCsiEvent:
		_, _ = fmt.Sscanf(string(msg), "\x1b[?1;0;%dS", &s.sixelColours) // any other is ignored
	case tea.TerminalVersionMsg:
		s.isOldKitty = isOldKitty(msg.Name)
	case uv.CellSizeEvent:
		s.toldCellSize = s.toldCellSize || msg.Height > 0
	case uv.PixelSizeEvent:
		s.toldCellSize = s.toldCellSize || msg.Height > 0
	case tea.ModeReportMsg:
		if msg.Mode == ansi.ModeSynchronizedOutput {
			s.synchronized = msg.Value == ansi.ModeReset
		}
	case tea.ImageSupportMsg:
		s.answer = msg
		if msg.Protocol == tea.ImageProtocolHalfBlocks {
			return tea.Cmd(tea.ClearScreen) // in case a query was printed
		}
	}
	return nil
}

// isOldKitty reports whether a terminal is kitty before 0.28. That accepts images, but shows
// empty boxes for the placeholders by which Bubble Tea places them.
func isOldKitty(name string) bool {
	var major, minor int
	_, err := fmt.Sscanf(name, "kitty(%d.%d", &major, &minor)
	return err == nil && major == 0 && minor < 28
}

// whyNot says why plots cannot be shown as images, or is empty if they can.
func (s *imageSupport) whyNot() string {
	const fewestColours = 256
	const smallestCell, largestCell = 4, 256 // in pixels, along either side
	protocol := s.answer.Protocol
	isSixel := protocol == tea.ImageProtocolSixel
	width, height := s.answer.CellWidth, s.answer.CellHeight
	isCredible := min(width, height) >= smallestCell && max(width, height) <= largestCell
	switch {
	case protocol == tea.ImageProtocolAuto || protocol == tea.ImageProtocolHalfBlocks:
		return "this terminal shows no images"
	case protocol == tea.ImageProtocolKitty && s.isOldKitty:
		return "images need kitty 0.28 or later"
	case isSixel && s.sixelColours > 0 && s.sixelColours < fewestColours:
		return "this terminal's images have too few colours"
	case isSixel && !s.toldCellSize, !isCredible:
		return "this terminal does not tell the size of its cells"
	}
	return ""
}

// painter returns a painter that suits the protocol. The background is nil if it is unknown.
func (s *imageSupport) painter(background color.Color) *plot.Pixels {
	p := &plot.Pixels{Cell: image.Pt(s.answer.CellWidth, s.answer.CellHeight)}
	// Only Kitty's images replace one another cleanly. The others are erased and drawn again,
	// which flickers unless the frame is shown all at once. Opaque ones need no erasing.
	isErased := s.answer.Protocol != tea.ImageProtocolKitty
	p.Opaque = isErased && !s.synchronized && background != nil
	p.InSixes = s.answer.Protocol == tea.ImageProtocolSixel
	if p.InSixes || p.Opaque { // Sixel has no translucency
		p.Background = cmp.Or[color.Color](background, color.Black)
	}
	return p
}
