package ui

import (
	"fmt"
	"testing"

	"github.com/charmbracelet/colorprofile"
)

// benchmarkFrame times all that one more draw costs before it is on screen: the
// draw, the density estimate (which the program makes off the update loop), Update and View.
func benchmarkFrame(b *testing.B, flags, view string, width, height int) {
	m := modelOf(b, flags, Options{View: view})
	if err := m.Finish(); err != nil {
		b.Fatal(err)
	}
	m.screen.width, m.screen.height, m.screen.still, m.clock.paused = width, height, false, true
	m.screen.restyle(true, colorprofile.ANSI256)
	for b.Loop() {
		m.clock.owed, m.screen.urgent = 1, true
		m.Update(m.source.pump()())
		if study := m.studyJob(); study != nil {
			study()()
		}
		b.SetBytes(int64(len(m.View().Content)))
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, draws := range []string{"1e3", "1e8"} {
		b.Run("after="+draws, func(b *testing.B) { benchmarkFrame(b, "--draws "+draws, "", 120, 36) })
	}
	for _, view := range Views() {
		b.Run("8chains/"+view, func(b *testing.B) { benchmarkFrame(b, "--target banana --chains 8 --draws 1e5", view, 120, 36) })
	}
	b.Run("race", func(b *testing.B) { benchmarkFrame(b, "--step-size 0.1,2,6,50", "", 120, 36) })
}

func BenchmarkFrameAtExtremes(b *testing.B) {
	for _, c := range []struct{ chains, variables, draws int }{{1, 1, 5000}, {64, 2, 5000}, {64, 100, 500}, {4, 10_000, 100}} {
		for _, size := range [][2]int{{80, 24}, {300, 80}} {
			for _, view := range Views()[:4] {
				b.Run(fmt.Sprintf("chains=%d/variables=%d/%dx%d/%s", c.chains, c.variables, size[0], size[1], view), func(b *testing.B) {
					benchmarkFrame(b, fmt.Sprintf("--target gaussian(dim=%d) --chains %d --draws %d --warmup 100", c.variables, c.chains, c.draws), view, size[0], size[1])
				})
			}
		}
	}
}
