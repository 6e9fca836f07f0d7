package ui

import (
	"errors"
	"image"
	"image/color"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mixwell/internal/config/configtest"
	"mixwell/internal/draws"
	"mixwell/internal/fault"
	"mixwell/sampler"
	"mixwell/ui/lesson"
	"mixwell/ui/plot"
	"mixwell/ui/source"
	"mixwell/ui/view"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

type failer interface {
	configtest.Failer
	Fatalf(format string, args ...any)
}

// driver is Bubble Tea's event loop without a terminal.
// Inside a synctest bubble, its waits take no real time.
type driver struct {
	*Model
	t        failer
	messages chan tea.Msg
	stopped  chan struct{}
	quit     bool
	mayFail  bool // an error that ends the program does not fail the test
}

// opening is how a test's screen opens.
type opening struct {
	pace      source.Options
	view      string
	variables []string
}

var (
	flatOut = opening{pace: source.Options{Speed: math.Inf(1)}}
	paused  = opening{pace: source.Options{Paused: true}}
)

func modelOf(t failer, flags string, how opening) *Model {
	t.Helper()
	opened := must(source.Open(configtest.Spec(t, flags), how.pace))
	return must(New(opened, view.Options{View: how.view, Variables: how.variables}, Options{}))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// drive starts a model. The caller must call stop.
func drive(t failer, m *Model, width, height int) *driver {
	d := &driver{Model: m, t: t, messages: make(chan tea.Msg), stopped: make(chan struct{})}
	d.start(m.Init())
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
	d.wait(time.Millisecond)
	return d
}

func (d *driver) stop() {
	close(d.stopped)
	d.saver.Stop()
	time.Sleep(time.Hour) // for every timer to run out
}

func (d *driver) start(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	go func() {
		select {
		case d.messages <- cmd():
		case <-d.stopped:
		}
	}()
}

func (d *driver) send(msg tea.Msg) {
	d.t.Helper()
	switch msg := msg.(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			d.start(cmd)
		}
	case tea.QuitMsg:
		d.quit = true
	default:
		_, cmd := d.Update(msg)
		d.start(cmd)
	}
	if d.err != nil && !d.mayFail {
		d.t.Fatalf("the program failed: %v\n%s", d.err, stackOf(d.err))
	}
}

func (d *driver) wait(duration time.Duration) {
	d.t.Helper()
	end := time.After(duration)
	for !d.quit {
		select {
		case msg := <-d.messages:
			d.send(msg)
		case <-end:
			return
		}
	}
}

var namedKeys = map[string]tea.KeyPressMsg{
	"up":         {Code: tea.KeyUp},
	"down":       {Code: tea.KeyDown},
	"left":       {Code: tea.KeyLeft},
	"right":      {Code: tea.KeyRight},
	"space":      {Code: tea.KeySpace, Text: " "},
	"tab":        {Code: tea.KeyTab},
	"enter":      {Code: tea.KeyEnter},
	"esc":        {Code: tea.KeyEscape},
	"pgup":       {Code: tea.KeyPgUp},
	"pgdown":     {Code: tea.KeyPgDown},
	"backspace":  {Code: tea.KeyBackspace},
	"shift+left": {Code: tea.KeyLeft, Mod: tea.ModShift},
	"shift+up":   {Code: tea.KeyUp, Mod: tea.ModShift},
	"ctrl+l":     {Code: 'l', Mod: tea.ModCtrl},
}

// press presses keys, with a moment after each.
func (d *driver) press(keys string) {
	d.t.Helper()
	for name := range strings.FieldsSeq(keys) {
		if msg, ok := namedKeys[name]; ok {
			d.send(msg)
		} else {
			for _, r := range name {
				d.send(tea.KeyPressMsg{Code: r, Text: string(r)})
			}
		}
		d.wait(time.Millisecond)
	}
}

// text returns the screen once the estimates have caught up.
func (d *driver) text() string {
	d.wait(time.Second / 2)
	return ansi.Strip(d.View().Content)
}

func (d *driver) expect(phrases ...string) {
	d.t.Helper()
	screen := d.text()
	for _, phrase := range phrases {
		if !strings.Contains(screen, phrase) {
			d.t.Fatalf("the screen lacks %q:\n%s", phrase, screen)
		}
	}
}

func (d *driver) record() *draws.Record { return d.source.Snapshot().Record }

// detail returns the first chain's latest transition.
func (d *driver) detail() *sampler.Detail { return d.source.Snapshot().Live.Detail() }

// live runs a test on a live view at 120×36.
func live(t *testing.T, flags string, how opening, test func(d *driver)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		d := drive(t, modelOf(t, flags, how), 120, 36)
		defer d.stop()
		test(d)
	})
}

// answersOf are what a terminal with cells of 9×19 pixels says about its images.
func answersOf(protocol tea.ImageProtocol) []tea.Msg {
	return []tea.Msg{
		tea.BackgroundColorMsg{Color: color.RGBA{R: 0x16, G: 0x16, B: 0x1e, A: 0xff}},
		uv.CellSizeEvent{Width: 9, Height: 19},
		tea.ImageSupportMsg{Protocol: protocol, CellWidth: 9, CellHeight: 19},
	}
}

// answerAs makes the terminal one that shows images.
func (d *driver) answerAs(protocol tea.ImageProtocol) {
	for _, answer := range answersOf(protocol) {
		d.send(answer)
	}
}

func (d *driver) hover(cell image.Point) {
	d.send(tea.MouseMotionMsg{X: cell.X, Y: cell.Y})
	d.wait(time.Millisecond)
}

// drag presses the button in the first cell, moves through the rest, and lets go.
// With only one cell, that is a click.
func (d *driver) drag(cells ...image.Point) {
	at := func(cell image.Point) tea.Mouse {
		return tea.Mouse{X: cell.X, Y: cell.Y, Button: tea.MouseLeft}
	}
	d.send(tea.MouseClickMsg(at(cells[0])))
	for _, cell := range cells[1:] {
		d.send(tea.MouseMotionMsg(at(cell)))
	}
	d.send(tea.MouseReleaseMsg(at(cells[len(cells)-1])))
	d.wait(time.Millisecond)
}

func (d *driver) turnWheel(cell image.Point, button tea.MouseButton) {
	d.send(tea.MouseWheelMsg{X: cell.X, Y: cell.Y, Button: button})
	d.wait(time.Millisecond)
}

// find returns the first cell of some text on the screen.
func (d *driver) find(text string) image.Point {
	d.t.Helper()
	d.expect(text)
	before, _, _ := strings.Cut(d.text(), text)
	startOfRow := strings.LastIndex(before, "\n") + 1
	return image.Pt(plot.Width(before[startOfRow:]), strings.Count(before, "\n"))
}

// areas returns the figures of the panes whose titles start with some text.
func (d *driver) areas(title string) []plot.Area {
	d.t.Helper()
	d.expect(title)
	isOther := func(a plot.Area) bool { return !strings.HasPrefix(a.Title, title) }
	return slices.DeleteFunc(slices.Clone(d.screen.frame.Areas), isOther)
}

// cellAt returns the cell that is nearest to a point of a figure with linear axes.
func cellAt(area plot.Area, x, y float64) image.Point {
	cells := func(value float64, scale plot.Scale, length int) int {
		return int(math.Round((value - scale.Lo) / (scale.Hi - scale.Lo) * float64(length-1)))
	}
	return image.Pt(
		area.Plot.Min.X+cells(x, area.X, area.Plot.Dx()),
		area.Plot.Max.Y-1-cells(y, area.Y, area.Plot.Dy()),
	)
}

// courseOf returns a course whose progress is kept only in memory.
func courseOf(lessons []*lesson.Lesson) *lesson.Course {
	return lesson.NewCourse(lessons, lesson.OpenProgress(os.DevNull))
}

// stackOf returns where a panic happened, if the error is one.
func stackOf(err error) string {
	if panicked, ok := errors.AsType[*fault.Panic](err); ok {
		return string(panicked.Stack)
	}
	return ""
}
