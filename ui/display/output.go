package display

import (
	"bytes"
	"os"
	"regexp"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// Output is the terminal's file, as Bubble Tea writes to it: one frame to a write.
type Output struct {
	*os.File
	// Report is told of each write, on the renderer's goroutine. It must not wait for the model.
	Report func(Wrote)

	// coveringCellHeight is the height of a cell while images are opaque, and otherwise zero.
	coveringCellHeight atomic.Int64
	// framesToErase counts down the frames that must erase under their images even so.
	framesToErase atomic.Int64
}

// Wrote is the message that something has been sent to the terminal.
type Wrote struct {
	began       time.Time
	Bytes       int
	hasImages   bool
	opensScreen bool // the program has started, or has come back from being suspended
}

// How an image begins in each protocol.
var (
	kittyStart   = []byte("\x1b_G")
	overlayStart = []byte(ansi.SaveCursor + "\x1b") // Sixel and iTerm2 images are drawn over cells
)

func (o *Output) Write(frame []byte) (int, error) {
	sent := frame
	cellHeight := o.coveringCellHeight.Load()
	if cellHeight > 0 && bytes.Contains(frame, overlayStart) && o.framesToErase.Add(-1) < 0 {
		sent = withoutErasing(frame, int(cellHeight))
	}
	wrote := Wrote{
		began:       time.Now(),
		Bytes:       len(sent),
		hasImages:   bytes.Contains(sent, kittyStart) || bytes.Contains(sent, overlayStart),
		opensScreen: bytes.Contains(sent, []byte(ansi.SetModeAltScreenSaveCursor)),
	}
	if _, err := o.File.Write(sent); err != nil {
		return 0, err
	}
	o.Report(wrote)
	return len(frame), nil
}

// eraseNextFrame lets the next frame erase under its images. The one before it may be on its way
// still, so two do.
func (o *Output) eraseNextFrame() { o.framesToErase.Store(2) }

// WriteString hides the file's own, which would go round Write.
func (o *Output) WriteString(s string) (int, error) { return o.Write([]byte(s)) }

var (
	// imageHeight matches the start of a Sixel image, with its height in pixels, or that of an
	// iTerm2 image, with its height in rows.
	imageHeight = regexp.MustCompile(`^(?:P[\d;]*q"1;1;\d+;(\d+)|]1337;File=[^:]*height=(\d+))`)
	eraseCells  = regexp.MustCompile(`\x1b\[\d*X`)
)

// withoutErasing returns a frame that draws its images straight over those before.
//
// Bubble Tea writes the text, then erases each row of each new image, and then draws the images.
// A terminal that shows each step as it comes would flicker.
func withoutErasing(frame []byte, cellHeight int) []byte {
	parts := bytes.Split(frame, overlayStart)
	text := parts[0]
	if bytes.Contains(text, []byte(ansi.EraseEntireScreen)) {
		return frame // after that, no row is erased
	}
	rows := 0
	for _, picture := range parts[1:] {
		if match := imageHeight.FindSubmatch(picture); match != nil {
			pixels, _ := strconv.Atoi(string(match[1]))
			whole, _ := strconv.Atoi(string(match[2]))
			rows += whole + (pixels+cellHeight-1)/cellHeight
		}
	}
	erasures := eraseCells.FindAllIndex(text, -1)
	if rows == 0 || len(erasures) < rows {
		return frame
	}
	kept := make([]byte, 0, len(frame))
	from := 0
	for _, erasure := range erasures[len(erasures)-rows:] {
		kept = append(kept, frame[from:erasure[0]]...)
		from = erasure[1]
	}
	return append(kept, frame[from:]...)
}
