package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/run"
	"mixwell/internal/words"
	"mixwell/ui/plot"
)

// DefaultBudget is the evaluations that each lane of a race gets, where nobody is there to stop it.
const DefaultBudget = 100_000

// racing is the source that runs several samplers on one density, at equal cost.
type racing struct {
	m             *Model
	settings      run.Settings
	runners       []*run.Lane
	budget, spent int
	stopAt        int // zero is never
	busy          bool
}

// NewRace returns the live view of a race between the samplers or step sizes that the settings list.
func NewRace(settings run.Settings, options Options) (*Model, error) {
	m := newModel(options)
	if err := m.race(settings); err != nil {
		return nil, err
	}
	return m, m.open(options)
}

func (m *Model) race(settings run.Settings) error {
	runners, err := settings.Lanes()
	if err != nil {
		return err
	}
	first := runners[0].Plan
	settings.Seed = first.Settings.Seed
	r := &racing{m: m, settings: settings, runners: runners, stopAt: first.Draws}
	m.views, m.view, m.plan, m.density, m.lanes = []view{{name: "race", panels: (*scene).raceView}}, 0, first, first.Density, nil
	for _, runner := range runners {
		m.lanes = append(m.lanes, &lane{Lane: runner})
	}
	m.begin(runners[0].Record)
	m.use(r)
	m.changed()
	return nil
}

func (r *racing) rate() float64 { return min(20+0.3*float64(r.spent), 20_000) }

func (r *racing) pump() tea.Cmd {
	m := r.m
	if r.busy {
		return nil
	}
	if n := min(m.clock.due(), 1<<16); r.spent >= r.budget && n > 0 {
		if r.budget >= r.stopAt {
			r.stopAt = 0
		} else {
			n = min(n, r.stopAt-r.budget)
		}
		r.budget += n
		m.clock.spend(n)
	}
	if r.spent >= r.budget {
		return nil
	}
	r.busy = true
	job := run.Spend(r.runners, r.budget)
	return m.background(func() done {
		err := job()
		return func() tea.Cmd {
			if m.source != r {
				return nil
			}
			if err != nil {
				return m.fail(err)
			}
			r.busy, r.spent = false, run.Collect(r.runners)
			if m.changed(); r.stopAt > 0 && r.budget == r.stopAt && r.spent >= r.budget {
				m.pause(true)
				m.hurry()
			}
			return nil
		}
	})
}

func (r *racing) complete() error {
	r.budget = cmp.Or(r.stopAt, DefaultBudget)
	r.spent = r.budget
	return run.Race(r.runners, r.budget)
}

func (r *racing) bindings() []binding {
	m := r.m
	return append(m.clockBindings(),
		bind("→", "step", "one evaluation forward", m.simply(func(int) { m.hold(); m.pause(true); m.clock.owed++ }), "right"),
		bindPair("r R", "restart", "restart: same, new seed", func(direction int) tea.Cmd {
			settings := r.settings
			if direction < 0 {
				settings.Seed = run.FreshSeed()
			}
			if err := m.race(settings); err != nil {
				return m.complain(err)
			}
			m.pause(false)
			return nil
		}, "r", "R"))
}

func (r *racing) describe() description {
	m := r.m
	d := description{
		title: words.Plain(m.plan.Problem.Title) + " · a race", state: m.clockState("eval"),
		status: []plot.Line{figure("evaluations", words.Count(r.budget)+" each")}, seed: r.settings.Seed,
	}
	if len(m.record.Names) > 1 {
		d.status = append(d.status, figure("error of the mean of", m.record.Names[m.variable]))
	}
	d.sentences = []sentence{{"★", plot.Good, m.standings()}}
	return d
}

func (r *racing) farewell() string {
	m := r.m
	m.settle()
	d := r.describe()
	lines := slices.Concat([]string{d.title + ": " + words.Count(r.budget) + " evaluations each, after warm-up"}, m.scoreboard(200), []string{m.standings()})
	settings := r.settings
	if settings.Draws = ""; r.budget > 0 {
		settings.Draws = strconv.Itoa(r.budget)
	}
	return strings.Join(lines, "\n") + "\nRepeat this race with:\n  mixwell compare " + settings.Arguments() + "\n"
}
