package ui

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"mixwell/internal/chainfile"
	"mixwell/kde"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

const (
	manyVariables = 10_000
	chainsOfMany  = 8
	drawsOfMany   = 100 // in each chain
)

// writeManyVariables writes a table of independent normal draws, and returns its path.
func writeManyVariables(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "many.csv")
	table := []byte("chain")
	for v := range manyVariables {
		table = fmt.Appendf(table, ",a[%d]", v+1)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for row := range chainsOfMany * drawsOfMany {
		table = fmt.Appendf(table, "\n%d", row/drawsOfMany+1)
		for range manyVariables {
			table = fmt.Appendf(table, ",%.3f", random.NormFloat64())
		}
	}
	if err := os.WriteFile(path, append(table, '\n'), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

// BenchmarkForest times what a user waits for in a forest of 10,000 variables and 8 chains.
func BenchmarkForest(b *testing.B) {
	b.Run("run", func(b *testing.B) {
		flags := fmt.Sprintf("--target gaussian(dim=%d) --sampler exact --chains %d --draws %d",
			manyVariables, chainsOfMany, drawsOfMany)
		benchmarkForest(b, runningModel(b, flags, view.ForestName, 120, 36))
	})
	b.Run("files", func(b *testing.B) {
		reading := chainfile.Options{Capacity: chainfile.WatchCapacity}
		files := must(chainfile.Load(b.Context(), []string{writeManyVariables(b)}, nil, reading))
		const untilConverged = false
		loaded := source.NewFiles(files, kde.Bandwidth{}, untilConverged)
		m := must(New(loaded, view.Options{View: view.ForestName}, Options{}))
		if err := m.Finish(); err != nil {
			b.Fatal(err)
		}
		m.route(tea.WindowSizeMsg{Width: 120, Height: 36})
		m.route(tea.ColorProfileMsg{Profile: colorprofile.ANSI256})
		benchmarkForest(b, m)
	})
}

func benchmarkForest(b *testing.B, m *Model) {
	press := func(key rune) { m.route(tea.KeyPressMsg{Code: key, Text: string(key)}) }
	frame := func(b *testing.B) {
		for b.Loop() {
			m.draw()
		}
		if !strings.Contains(m.screen.frame.Text, "of 10,000") {
			b.Fatal(m.screen.frame.Text)
		}
	}
	// After the density, the forest has two jobs. Each round is of a fresh set of views.
	job := func(nth int) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				views := must(view.NewSet(m.source.Snapshot(), view.Options{View: view.ForestName}))
				var jobs []tea.Cmd
				for _, repeater := range views.Repeaters()[1:] {
					if next := repeater.Next(); next != nil {
						jobs = append(jobs, next.Run)
					}
				}
				views.Update(jobs[nth]())
			}
		}
	}
	b.Run("frame", frame)
	for _, key := range "jS" {
		b.Run("key="+string(key), func(b *testing.B) {
			for b.Loop() {
				press(key)
				m.draw()
			}
		})
	}
	b.Run("firstRows", job(0))
	b.Run("allRows", job(1))
	press('B')
	m.estimateNow()
	b.Run("frameByChain", frame)
}
