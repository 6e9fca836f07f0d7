package ui

import (
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mixwell/internal/config/configtest"
	"mixwell/internal/draws"
	"mixwell/sampler"
	"mixwell/ui/source"
	"mixwell/ui/view"

	tea "charm.land/bubbletea/v2"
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
	pace source.Options
	view string
}

var (
	flatOut = opening{pace: source.Options{Speed: math.Inf(1)}}
	paused  = opening{pace: source.Options{Paused: true}}
)

func modelOf(t failer, flags string, how opening) *Model {
	t.Helper()
	opened := must(source.Open(configtest.Spec(t, flags), how.pace))
	return must(New(opened, view.Options{View: how.view}, Options{}))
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
		d.t.Fatalf("the program failed: %v", d.err)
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
func (d *driver) detail() *sampler.Detail { return d.source.Snapshot().Live.Detail }

// live runs a test on a live view at 120×36.
func live(t *testing.T, flags string, how opening, test func(d *driver)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		d := drive(t, modelOf(t, flags, how), 120, 36)
		defer d.stop()
		test(d)
	})
}
