package ui

import (
	"io"
	"os"
	"slices"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"mixwell/ui/display"
)

// projector is a Bubble Tea model that shows whatever view it is sent.
type projector struct{ shown tea.View }

func (projector) Init() tea.Cmd    { return nil }
func (p projector) View() tea.View { return p.shown }

func (p projector) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if shown, ok := msg.(tea.View); ok {
		p.shown = shown
	}
	return p, nil
}

type pixelCase struct {
	name, flags, view string
	drawsPerFrame     int
	reestimates       bool // the view's estimates are made anew before each frame
	plays             bool // its moves are played frame by frame, and drawsPerFrame is not used
}

// benchmarkPixelFrame is benchmarkFrame in pixels, up to the moment that Bubble Tea has encoded
// the frame and written it.
func benchmarkPixelFrame(b *testing.B, protocol tea.ImageProtocol, c pixelCase) {
	m := runningModel(b, c.flags, c.view, 120, 36)
	written := make(chan int, 100)
	out := &display.Output{File: must(os.OpenFile(os.DevNull, os.O_WRONLY, 0))}
	defer out.Close() //nolint:errcheck // nothing is kept
	out.Wrote = func(bytes int) { written <- bytes }
	m.screen.Attach(out, colorprofile.TrueColor, func(string) string { return "" })

	noKeys, _ := io.Pipe()
	program := tea.NewProgram(projector{},
		tea.WithInput(noKeys),
		tea.WithOutput(out),
		tea.WithWindowSize(120, 36),
		tea.WithColorProfile(colorprofile.TrueColor),
		tea.WithEnvironment([]string{"TERM=xterm-256color"}),
		tea.WithImageProtocol(protocol),
		tea.WithFPS(rendererRate),
	)
	go program.Run() //nolint:errcheck // it is killed
	defer program.Kill()
	program.Send(tea.RequestImageSupport())
	for _, answer := range answersOf(protocol) {
		m.route(answer)
		program.Send(answer)
	}
	program.Send(uv.PrimaryDeviceAttributesEvent{})
	program.Send(tea.Raw(ansi.RequestPrimaryDeviceAttributes)()) // the display's first question
	time.Sleep(time.Second / 4)
	m.route(uv.PrimaryDeviceAttributesEvent{})
	m.draw()
	if len(m.screen.images) == 0 {
		b.Fatal("the frame has no images")
	}
	program.Send(m.View())
	time.Sleep(time.Second / 2)

	bytes := 0
	nextFrame := c.player(m)
	for b.Loop() {
		b.StopTimer()
		time.Sleep(time.Second / rendererRate) // so that the renderer does not wait for its tick
		for len(written) > 0 {
			<-written
		}
		if c.reestimates {
			askForDraws(m, 1)
			m.still = true
			m.route(m.source.Due())
			m.estimateNow()
			m.still = false
		}
		nextFrame()
		b.StartTimer()
		drawFrame(m)
		program.Send(m.View())
		bytes += <-written
	}
	b.ReportMetric(float64(bytes)/float64(b.N)/1000, "kB/frame")
}

func BenchmarkPixelFrame(b *testing.B) {
	protocols := []tea.ImageProtocol{
		tea.ImageProtocolKitty, tea.ImageProtocolITerm2, tea.ImageProtocolSixel,
	}
	const manyChains = "--target banana --chains 8 --draws 1e5"
	cases := []pixelCase{
		{name: "after=100", flags: "--draws 100", drawsPerFrame: 1},
		{name: "after=1e3", flags: "--draws 1e3", drawsPerFrame: 1},
		{name: "after=1e8", flags: "--draws 1e8", drawsPerFrame: 1},
		{name: "allNew", flags: "--draws 1e5", drawsPerFrame: 200}, // more than the trace shows
		{name: "8chains/trace", flags: manyChains, view: "trace", drawsPerFrame: 1},
		{name: "8chains/joint", flags: manyChains, view: "joint", drawsPerFrame: 1},
		{name: "8chains/chains", flags: manyChains, view: "chains", drawsPerFrame: 1},
		{name: "8chains/forest", flags: manyChains, view: "forest", drawsPerFrame: 1},
		{name: "8chains/pairs", flags: sixVariables, view: "pairs", drawsPerFrame: 1},
		{name: "8chains/pairs,allNew", flags: sixVariables, view: "pairs", drawsPerFrame: 1,
			reestimates: true},
		{name: "8chains/fit", flags: fitFlags("regression"), view: "fit", drawsPerFrame: 1,
			reestimates: true},
	}
	for _, protocol := range protocols {
		for _, c := range slices.Concat(cases, teachingScenes) {
			b.Run(protocol.String()+"/"+c.name, func(b *testing.B) {
				benchmarkPixelFrame(b, protocol, c)
			})
		}
	}
}
