package ui

import (
	"fmt"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"mixwell/internal/config/configtest"
	"mixwell/ui/job"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

const sixVariables = "--target gaussian(dim=6,rho=0.7) --sampler nuts --chains 8 --draws 5000"

// runningModel returns a model that has made its planned draws, on a screen of 256 colours.
func runningModel(b *testing.B, flags, viewName string, width, height int) *Model {
	how := opening{view: viewName}
	if flags == sixVariables { // left to itself, the pairs view would show fewer at this size
		how.variables = []string{"x"}
	}
	m := modelOf(b, flags, how)
	if err := m.Finish(); err != nil {
		b.Fatal(err)
	}
	m.route(tea.WindowSizeMsg{Width: width, Height: height})
	m.route(tea.ColorProfileMsg{Profile: colorprofile.ANSI256})
	return m
}

// askForDraws steps a run on, without yet making the draws.
func askForDraws(m *Model, n int) {
	for range n {
		m.route(namedKeys["right"])
	}
}

// drawFrame does all that the draws cost before they are in a frame: making them, the density
// estimate (which the program makes off the update loop), and the frame.
func drawFrame(m *Model) {
	m.still = true // so that jobs run at once
	m.route(m.source.Due())
	m.route(namedKeys["space"]) // a step has paused the run
	if next := m.views.Repeaters()[0].Next(); next != nil {
		m.route(next)
	}
	m.still = false
	m.draw()
}

func benchmarkFrame(b *testing.B, flags, viewName string, width, height int) {
	m := runningModel(b, flags, viewName, width, height)
	for b.Loop() {
		askForDraws(m, 1)
		drawFrame(m)
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, draws := range []string{"1e3", "1e8"} {
		b.Run("after="+draws, func(b *testing.B) {
			benchmarkFrame(b, "--draws "+draws, "", 120, 36)
		})
	}
	for _, name := range view.Names() {
		b.Run("8chains/"+name, func(b *testing.B) {
			if _, err := New(must(source.Open(configtest.Spec(b, "--target banana"), paused.pace)),
				view.Options{View: name}, Options{}); err != nil {
				b.Skip(err)
			}
			benchmarkFrame(b, "--target banana --chains 8 --draws 1e5", name, 120, 36)
		})
	}
	b.Run("8chains/chains,nuts", func(b *testing.B) {
		const flags = "--target banana --sampler nuts --chains 8 --draws 1e4"
		benchmarkFrame(b, flags, "chains", 120, 36)
	})
	b.Run("8chains/pairs,6", func(b *testing.B) {
		benchmarkFrame(b, sixVariables, "pairs", 120, 36)
	})
	for _, c := range teachingScenes {
		b.Run(c.name, func(b *testing.B) {
			m := runningModel(b, c.flags, c.view, 120, 36)
			nextFrame := c.player(m)
			for b.Loop() {
				nextFrame()
				drawFrame(m)
			}
		})
	}
	b.Run("race", func(b *testing.B) { benchmarkFrame(b, "--step-size 0.1,2,6,50", "", 120, 36) })
}

// A frame with an interval, a threshold and a prior, and one in which the threshold has just moved.
func BenchmarkShadedDensity(b *testing.B) {
	const eightChains = "--model ../examples/coin.model --chains 8 --draws 2e4"
	shaded := func(b *testing.B, flags string) *Model {
		m := runningModel(b, flags, "", 120, 36)
		for _, key := range "IT" {
			m.route(tea.KeyPressMsg{Code: key, Text: string(key)})
		}
		m.estimateNow()
		return m
	}
	b.Run("8chains", func(b *testing.B) {
		m := shaded(b, eightChains)
		for b.Loop() {
			askForDraws(m, 1)
			drawFrame(m)
		}
	})
	b.Run("moving/after=1e7", func(b *testing.B) {
		m := shaded(b, "--draws 1e7")
		for i := 0; b.Loop(); i++ {
			key := rune(",."[i%2])
			m.route(tea.KeyPressMsg{Code: key, Text: string(key)})
			m.draw()
		}
	})
}

func BenchmarkFrameAtExtremes(b *testing.B) {
	runs := []struct{ chains, variables, draws int }{
		{1, 1, 5000}, {64, 2, 5000}, {64, 100, 500}, {4, 10_000, 100},
	}
	sizes := []struct{ width, height int }{{80, 24}, {300, 80}}
	for _, run := range runs {
		flags := fmt.Sprintf("--target gaussian(dim=%d) --chains %d --draws %d --warmup 100",
			run.variables, run.chains, run.draws)
		for _, size := range sizes {
			// The tuning view does not grow with the run, and would first sweep for a long time.
			for _, viewName := range []string{"trace", "joint", "mixing", "table", "chains"} {
				name := fmt.Sprintf("chains=%d/variables=%d/%dx%d/%s",
					run.chains, run.variables, size.width, size.height, viewName)
				b.Run(name, func(b *testing.B) {
					benchmarkFrame(b, flags, viewName, size.width, size.height)
				})
			}
		}
	}
}

const ringAfter200 = "--target donut --step-size 0.2 --draws 200 --sampler "

// teachingScenes are timed while their moves are being played.
var teachingScenes = []pixelCase{
	{name: "islands", flags: "--target islands --draws 200", plays: true},
	{name: "stage,nuts", flags: ringAfter200 + "nuts", view: "stage", plays: true},
	{name: "stage,8chains", flags: ringAfter200 + "hmc --chains 8", view: "stage", plays: true},
	{name: "bayes", flags: fitFlags("regression") + " --rows 5", view: "bayes", drawsPerFrame: 1,
		reestimates: true},
}

// player returns the function that readies a model's next frame. If the case plays its moves, that
// makes two draws a second, by a clock that goes on by one frame at each call.
func (c pixelCase) player(m *Model) func() {
	const framesPerDraw = 15
	clock := new(view.Film)
	if c.plays {
		m.views.Record(clock)
	}
	frames := 0
	return func() {
		if !c.plays {
			askForDraws(m, c.drawsPerFrame)
		} else if frames%framesPerDraw == 0 {
			askForDraws(m, 1)
		}
		frames++
		clock.Now = clock.Now.Add(job.FrameTime)
	}
}

// BenchmarkFeed is from the key that feeds in a row to the frame with its posterior.
func BenchmarkFeed(b *testing.B) {
	for name, flags := range map[string]string{
		"coin":       tosses + "--rows 2",
		"regression": fitFlags("regression") + " --rows 10",
		"logistic":   fitFlags("logistic") + " --rows 30",
	} {
		b.Run(name, func(b *testing.B) {
			m := runningModel(b, flags+" --draws 500", "bayes", 120, 36)
			m.still = true
			for i := 0; b.Loop(); i++ {
				key := rune("><"[i%2])
				m.route(tea.KeyPressMsg{Code: key, Text: string(key)})
				m.estimateNow()
				m.draw()
			}
		})
	}
}
