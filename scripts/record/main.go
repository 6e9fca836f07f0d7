// Record runs mixwell on an emulated terminal, and writes the README's animation.
//
//	go build . && go run ./scripts/record ./mixwell docs/demo.gif
package main

import (
	"image"
	"image/gif"
	"io"
	"log"
	"os"
	"os/exec"
	"time"

	"github.com/charmbracelet/x/vt"

	"mixwell/internal/ptytest"
	"mixwell/internal/safefile"
)

const (
	columns   = 114
	rows      = 28
	frameTime = 160 * time.Millisecond
	gifTick   = 10 * time.Millisecond // the unit of a GIF's delays
	upArrow   = "\x1b[A"
)

// script lists the keys to press, and how long to record after each.
var script = []struct {
	keys    string
	seconds float64
}{
	{keys: "", seconds: 4},
	{keys: "]]]", seconds: 2.5},   // faster
	{keys: upArrow, seconds: 0.4}, // a larger step, three times
	{keys: upArrow, seconds: 0.4},
	{keys: upArrow, seconds: 1},
	{keys: "]]]", seconds: 3},
	{keys: "tdonut\rshmc\r\t", seconds: 1.5}, // the donut, HMC and the joint view
	{keys: "[[[[[[[", seconds: 5},            // slow enough to show the leapfrog paths
	{keys: "]]]]", seconds: 2},
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: record PROGRAM OUT.gif")
	}
	if err := record(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func record(program, outPath string) error {
	renderer, err := newRenderer()
	if err != nil {
		return err
	}
	terminal, err := ptytest.Start(exec.Command(program, "--seed", "8"), columns, rows)
	if err != nil {
		return err
	}
	defer terminal.Cmd.Process.Kill() //nolint:errcheck // the recording is over either way

	var animation gif.GIF
	var previous *image.Paletted
	for _, step := range script {
		if _, err := terminal.File.WriteString(step.keys); err != nil {
			return err
		}
		for range int(step.seconds / frameTime.Seconds()) {
			time.Sleep(frameTime)
			var frame *image.Paletted
			terminal.Look(func(screen *vt.Emulator) { frame = renderer.render(screen) })
			animation.Image = append(animation.Image, changedPixels(previous, frame))
			animation.Delay = append(animation.Delay, int(frameTime/gifTick))
			previous = frame
		}
	}
	if err := terminal.Err(); err != nil {
		return err
	}
	return safefile.Replace(outPath, func(w io.Writer) error {
		return gif.EncodeAll(w, &animation)
	})
}

// changedPixels returns a copy of frame that is transparent wherever it is the same as the
// previous frame, which makes the GIF much smaller. previous is nil for the first frame.
func changedPixels(previous, frame *image.Paletted) *image.Paletted {
	changed := image.NewPaletted(frame.Rect, frame.Palette)
	for i, pixel := range frame.Pix {
		if previous == nil || previous.Pix[i] != pixel {
			changed.Pix[i] = pixel
		}
	}
	return changed
}
