package ui

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/pflag"

	"mixwell/internal/run"
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// driver is Bubble Tea's event loop without a terminal. Inside a synctest bubble, its waits take no real time.
type driver struct {
	*Model
	t        failer
	messages chan tea.Msg
	stopped  chan struct{}
	quit     bool
}

func settingsOf(t failer, flags string) (settings run.Settings) {
	t.Helper()
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	settings.Bind(set)
	if err := set.Parse(strings.Fields("--seed 1 " + flags)); err != nil {
		t.Fatalf("%v", err)
	}
	return settings
}

func modelOf(t failer, flags string, options Options) *Model {
	t.Helper()
	settings := settingsOf(t, flags)
	if settings.Racing() {
		return must(NewRace(settings, options))
	}
	return must(NewSampling(must(settings.Plan(run.ToWatch)), options))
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
	d.saver.stop()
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
	if d.err != nil {
		d.t.Fatalf("the program failed: %v", d.err)
	}
}

func (d *driver) wait(duration time.Duration) {
	d.t.Helper()
	for end := time.After(duration); !d.quit; {
		select {
		case msg := <-d.messages:
			d.send(msg)
		case <-end:
			return
		}
	}
}

var namedKeys = map[string]tea.KeyPressMsg{
	"up": {Code: tea.KeyUp}, "down": {Code: tea.KeyDown}, "left": {Code: tea.KeyLeft}, "right": {Code: tea.KeyRight},
	"space": {Code: tea.KeySpace, Text: " "}, "tab": {Code: tea.KeyTab}, "enter": {Code: tea.KeyEnter}, "esc": {Code: tea.KeyEscape},
	"pgdown": {Code: tea.KeyPgDown}, "backspace": {Code: tea.KeyBackspace}, "ctrl+l": {Code: 'l', Mod: tea.ModCtrl},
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

// live runs a test on a live view at 120×36.
func live(t *testing.T, flags string, options Options, test func(d *driver)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		d := drive(t, modelOf(t, flags, options), 120, 36)
		defer d.stop()
		test(d)
	})
}
