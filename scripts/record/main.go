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
	columns, rows = 114, 28
	frameTime     = 160 * time.Millisecond
)

// script is keys to press, each followed by some seconds of watching.
var script = []struct {
	keys    string
	seconds float64
}{
	{"", 4}, {"]]]", 2.5}, {"\x1b[A", 0.4}, {"\x1b[A", 0.4}, {"\x1b[A", 1}, {"]]]", 3},
	{"tdonut\rshmc\r\t", 1.5}, {"[[[[[[[", 5}, {"]]]]", 2},
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: record PROGRAM OUT.gif")
	}
	if err := record(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func record(program, out string) error {
	camera, err := newCamera()
	if err != nil {
		return err
	}
	terminal, err := ptytest.Start(exec.Command(program, "--seed", "8"), columns, rows)
	if err != nil {
		return err
	}
	defer terminal.Cmd.Process.Kill() //nolint:errcheck // it has played its part
	var film gif.GIF
	var shown *image.Paletted
	for _, scene := range script {
		if _, err := terminal.File.WriteString(scene.keys); err != nil {
			return err
		}
		for range int(scene.seconds / frameTime.Seconds()) {
			time.Sleep(frameTime)
			var frame *image.Paletted
			terminal.Look(func(screen *vt.Emulator) { frame = camera.shoot(screen) })
			film.Image, film.Delay, shown = append(film.Image, changes(shown, frame)), append(film.Delay, int(frameTime/(10*time.Millisecond))), frame
		}
	}
	return safefile.Replace(out, func(w io.Writer) error { return gif.EncodeAll(w, &film) })
}

// changes returns a frame that is transparent wherever it repeats the one before.
func changes(before, frame *image.Paletted) *image.Paletted {
	changed := image.NewPaletted(frame.Rect, frame.Palette)
	for i, pixel := range frame.Pix {
		if before == nil || before.Pix[i] != pixel {
			changed.Pix[i] = pixel
		}
	}
	return changed
}
