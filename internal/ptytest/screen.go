package ptytest

import (
	"image"
	"slices"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// screen is an emulator that also answers queries and shows images as its kind does.
type screen struct {
	*vt.Emulator
	kind Kind

	modes      map[ansi.Mode]bool // true for those that the program has switched on
	unfinished []byte             // the start of a placeholder whose end has not yet arrived
	frozen     Snapshot           // what stays in view during a synchronized update, or nil

	upload      *kittyUpload // the image whose chunks are arriving, or nil
	kittyImages map[kittyKey]image.Image
	flicker     flickerCounter
	decoded     Decoded
	imageErr    error
}

func newScreen(kind Kind, width, height int) *screen {
	s := &screen{
		Emulator:    vt.NewEmulator(width, height),
		kind:        kind,
		modes:       map[ansi.Mode]bool{},
		kittyImages: map[kittyKey]image.Image{},
	}
	s.restartFlickerWatch()
	s.SetDefaultBackgroundColor(kind.Background)
	s.SetCallbacks(vt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { s.setMode(mode, true) },
		DisableMode: func(mode ansi.Mode) { s.setMode(mode, false) },
	})
	s.registerQueries()
	s.RegisterApcHandler(s.receiveKitty)
	s.RegisterDcsHandler('q', s.receiveSixel)
	s.RegisterOscHandler(1337, s.receiveITerm2)
	return s
}

// show passes output to the emulator. The emulator ends a character at the end of each write, so
// an unfinished placeholder is kept for the next one. It would otherwise lose its diacritics.
func (s *screen) show(output []byte) error {
	output = slices.Concat(s.unfinished, output)
	end := len(output) - unfinishedPlaceholder(output)
	s.unfinished = output[end:]
	_, err := s.Write(output[:end])
	return err
}

func (s *screen) setMode(mode ansi.Mode, on bool) {
	s.modes[mode] = on
	if mode != ansi.ModeSynchronizedOutput || !s.kind.SynchronizedOutput {
		return
	}
	if !on {
		s.frozen = nil
	}
	s.noteErasedCells()
	if on {
		s.frozen = s.snapshot()
	}
}

func (s *screen) resize(width, height int) {
	for at := range points(s.Bounds()) {
		if s.patchAt(at) != nil {
			s.SetCell(at.X, at.Y, nil)
		}
	}
	s.Resize(width, height)
	s.frozen = nil
	s.restartFlickerWatch()
}

func (s *screen) text() string {
	if s.kind.KittyPlaceholders {
		return blankPlaceholders(s.String())
	}
	return s.String()
}
