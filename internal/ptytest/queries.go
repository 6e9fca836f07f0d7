package ptytest

import (
	"fmt"

	"github.com/charmbracelet/x/ansi"
)

// registerQueries adds to the queries that the emulator answers by itself, such as the one for
// the background colour. A handler that returns false leaves the query to the emulator.
func (s *screen) registerQueries() {
	s.RegisterCsiHandler('c', s.tellAttributes)
	s.RegisterCsiHandler('t', s.tellSize)
	s.RegisterCsiHandler(ansi.Command('>', 0, 'q'), s.tellName)
	s.RegisterCsiHandler(ansi.Command('?', 0, 'S'), s.tellColorRegisters)
	s.RegisterCsiHandler(ansi.Command('?', '$', 'p'), s.tellSynchronizedOutput)
}

// parameter returns one of a sequence's numbers, or 0 if it is left out.
func parameter(params ansi.Params, index int) int {
	value, _, _ := params.Param(index, 0)
	return value
}

// tellAttributes answers DA1.
func (s *screen) tellAttributes(ansi.Params) bool {
	const vt220, sixel, colour = 62, 4, 22
	s.restartFlickerWatch()
	if s.kind.Sixel {
		s.SendText(ansi.PrimaryDeviceAttributes(vt220, sixel, colour))
	} else {
		s.SendText(ansi.PrimaryDeviceAttributes(vt220, colour))
	}
	return true
}

// tellSize gives the size in pixels of the window or of a cell.
func (s *screen) tellSize(params ansi.Params) bool {
	const window, cell = 14, 16
	if !s.kind.TellsCellSize {
		return false
	}
	switch parameter(params, 0) {
	case window:
		s.SendText(fmt.Sprintf("\x1b[4;%d;%dt", s.Height()*CellHeight, s.Width()*CellWidth))
	case cell:
		s.SendText(fmt.Sprintf("\x1b[6;%d;%dt", CellHeight, CellWidth))
	}
	return true
}

// tellName answers XTVERSION.
func (s *screen) tellName(ansi.Params) bool {
	if s.kind.Name != "" {
		s.SendText("\x1bP>|" + s.kind.Name + "\x1b\\")
	}
	return true
}

// tellColorRegisters answers XTSMGRAPHICS.
func (s *screen) tellColorRegisters(params ansi.Params) bool {
	const registers = 1
	if parameter(params, 0) == registers && s.kind.ColorRegisters > 0 {
		s.SendText(fmt.Sprintf("\x1b[?1;0;%dS", s.kind.ColorRegisters))
	}
	return true
}

// tellSynchronizedOutput answers DECRQM for that one mode.
func (s *screen) tellSynchronizedOutput(params ansi.Params) bool {
	const mode = ansi.ModeSynchronizedOutput
	if parameter(params, 0) != mode.Mode() {
		return false
	}
	switch {
	case !s.kind.SynchronizedOutput:
		s.SendText(ansi.ReportMode(mode, ansi.ModeNotRecognized))
	case s.modes[mode]:
		s.SendText(ansi.ReportMode(mode, ansi.ModeSet))
	default:
		s.SendText(ansi.ReportMode(mode, ansi.ModeReset))
	}
	return true
}
