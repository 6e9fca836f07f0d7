package display

import (
	"bytes"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// Output is the terminal's file, as Bubble Tea writes to it: one frame to a write.
type Output struct {
	*os.File
	// Wrote is called after each write, with its size, on the renderer's goroutine. It should
	// wake the model with a message of any kind, but must not wait for it.
	Wrote func(bytes int)

	// coveringCellHeight is the height of a cell while images are opaque, and otherwise zero.
	coveringCellHeight atomic.Int64
	// framesToTidy counts down the frames that must still erase what their images stop short of.
	framesToTidy atomic.Int64

	mutex  sync.Mutex
	writes []write // that the display has yet to hear of
}

// write is something that has been sent to the terminal.
type write struct {
	at          time.Time
	bytes       int
	hasImages   bool
	asks        bool // for the device attributes
	opensScreen bool // the program has started, or has come back from being suspended
}

// How an image begins in each protocol.
var (
	kittyStart   = []byte("\x1b_G")
	overlayStart = []byte(ansi.SaveCursor + "\x1b") // Sixel and iTerm2 images are drawn over cells
)

// To scroll some rows, Bubble Tea sets margins, and then sets them to the height that it knows.
// If the window has just grown, that would leave its lower rows outside them for good. So the
// margins are reset whenever the screen is cleared, as it is after a resize.
var (
	clearScreen         = []byte(ansi.CursorHomePosition + ansi.EraseEntireScreen)
	resetAndClearScreen = append([]byte("\x1b[r"), clearScreen...)
)

func (o *Output) Write(frame []byte) (int, error) {
	sent := frame
	if bytes.Contains(frame, clearScreen) { // Replace would copy even a frame that has none
		sent = bytes.Replace(frame, clearScreen, resetAndClearScreen, 1)
	}
	cellHeight := o.coveringCellHeight.Load()
	if cellHeight > 0 && bytes.Contains(frame, overlayStart) {
		sent = withoutErasing(sent, int(cellHeight), o.framesToTidy.Add(-1) >= 0)
	}
	// It is noted first, so that the display has heard of any question before the answer comes.
	o.note(write{
		at:          time.Now(),
		bytes:       len(sent),
		hasImages:   bytes.Contains(sent, kittyStart) || bytes.Contains(sent, overlayStart),
		asks:        bytes.Contains(sent, []byte(ansi.RequestPrimaryDeviceAttributes)),
		opensScreen: bytes.Contains(sent, []byte(ansi.SetModeAltScreenSaveCursor)),
	})
	if _, err := o.File.Write(sent); err != nil {
		return 0, err
	}
	o.Wrote(len(sent))
	return len(frame), nil
}

func (o *Output) note(w write) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.writes = append(o.writes, w)
}

// takeWrites returns the writes since it was last called, in order.
func (o *Output) takeWrites() []write {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	writes := o.writes
	o.writes = nil
	return writes
}

// tidyNextFrame lets the next frame erase the rows that its images do not wholly cover.
// The one before it may be on its way still, so two do.
func (o *Output) tidyNextFrame() { o.framesToTidy.Store(2) }

// WriteString hides the file's own, which would go round Write.
func (o *Output) WriteString(s string) (int, error) { return o.Write([]byte(s)) }
