package display

import (
	"bytes"
	"regexp"
	"strconv"

	"github.com/charmbracelet/x/ansi"
)

var (
	// imageHeight matches the start of a Sixel image, with its height in pixels, or that of an
	// iTerm2 image, with its height in rows.
	imageHeight = regexp.MustCompile(`^(?:P[\d;]*q"1;1;\d+;(\d+)|]1337;File=[^:]*height=(\d+))`)
	// movesRows matches the sequences that scroll a part of the screen, or insert or delete rows.
	movesRows  = regexp.MustCompile(`\x1b\[[\d;]*[rSTLM]`)
	eraseCells = regexp.MustCompile(`\x1b\[\d*X`)
)

// withoutErasing returns a frame that draws its images straight over those before.
//
// Bubble Tea writes the text, then erases each row of each new image, and then draws the images.
// A terminal that shows each step as it comes would flicker. If tidy is set, a row that an image
// covers only in part is still erased.
func withoutErasing(frame []byte, cellHeight int, tidy bool) []byte {
	parts := bytes.Split(frame, overlayStart)
	text := parts[0]
	if bytes.Contains(text, []byte(ansi.EraseEntireScreen)) {
		return frame // after that, no row is erased
	}
	tidy = tidy || movesRows.Match(text) // the old images have moved with the rows
	var isNeeded []bool                  // for the erasing of each row of each image
	for _, picture := range parts[1:] {
		match := imageHeight.FindSubmatch(picture)
		if match == nil {
			return frame
		}
		pixels, _ := strconv.Atoi(string(match[1]))
		rows, _ := strconv.Atoi(string(match[2]))
		isNeeded = append(isNeeded, make([]bool, rows+pixels/cellHeight)...)
		if pixels%cellHeight != 0 {
			isNeeded = append(isNeeded, tidy)
		}
	}
	erasures := eraseCells.FindAllIndex(text, -1)
	if len(erasures) < len(isNeeded) {
		return frame
	}

	kept := make([]byte, 0, len(frame))
	from := 0
	for row, erasure := range erasures[len(erasures)-len(isNeeded):] {
		if !isNeeded[row] {
			kept = append(kept, frame[from:erasure[0]]...)
			from = erasure[1]
		}
	}
	return append(kept, frame[from:]...)
}
