// Record runs mixwell on an emulated terminal, and writes the README's animation. Given a second
// file, it also writes a still from a terminal that shows no images.
//
//	go build . && go run ./scripts/record ./mixwell docs/demo.gif docs/cells.png
package main

import (
	"image/png"
	"io"
	"log"
	"os"
	"slices"

	"mixwell/internal/animation"
	"mixwell/internal/ptytest"
	"mixwell/internal/safefile"
)

func main() {
	if len(os.Args) != 3 && len(os.Args) != 4 {
		log.Fatal("usage: record PROGRAM OUT.gif [OUT.png]")
	}
	err := record(os.Args[1], os.Args[2:])
	if err != nil {
		log.Fatal(err)
	}
}

func record(program string, outPaths []string) error {
	r, err := newRenderer()
	if err != nil {
		return err
	}
	err = writeAnimation(r, program, outPaths[0])
	if err != nil || len(outPaths) == 1 {
		return err
	}
	return writeStill(r, program, outPaths[1])
}

func writeAnimation(r *renderer, program, path string) error {
	snapshots, err := capture(ptytest.Kitty, program, script)
	if err != nil {
		return err
	}
	var film animation.GIF
	for _, snapshot := range snapshots {
		film.Add(r.render(snapshot), frameTime)
	}
	return safefile.Replace(path, film.Write)
}

func writeStill(r *renderer, program, path string) error {
	steps := script
	last := slices.IndexFunc(script, func(s step) bool { return s.still })
	if last >= 0 {
		steps = script[:last+1]
	}
	snapshots, err := capture(ptytest.Plain, program, steps)
	if err != nil {
		return err
	}
	still := r.render(snapshots[len(snapshots)-1])
	return safefile.Replace(path, func(w io.Writer) error { return png.Encode(w, still) })
}
