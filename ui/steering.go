package ui

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/run"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

func (s *sampling) bindings() []binding {
	m, knob := s.m, s.session.Plan.Algorithm.Knob
	return slices.Concat([]binding{
		bindPair("↑↓", knob, cmp.Or(knob, "step size")+"; also + -", s.turnKnob, "up", "down", "+", "-", "=", "_"),
	}, m.clockBindings(), []binding{
		bindPair("←→", "step", "one draw back, forward", s.stepOnce, "right", "left"),
		bind("s", "sampler", "choose a sampler", func(int) tea.Cmd { return s.pickSampler() }, "s"),
		bind("t", "target", "choose a target", func(int) tea.Cmd { return s.pickTarget() }, "t"),
		bind("e", "", "type a density", func(int) tea.Cmd { return s.openEditor() }, "e"),
		bindPair("c C", "chains", "more, fewer chains", s.changeChains, "c", "C"),
		bindPair("r R", "", "restart: same, new seed", s.rerun, "r", "R"),
		bind("f", "", "restart far out in the tail", func(int) tea.Cmd { return s.startFar() }, "f"),
		bind("b", "", "all so far is warm-up", func(int) tea.Cmd { return s.endWarmup() }, "b"),
		bind("x", "", "show the worked step", m.simply(func(int) { m.worked = !m.worked }), "x"),
		bind("a", "", "sweep the step size", func(int) tea.Cmd { return s.sweep() }, "a"),
		bind("w", "", "save the draws as CSV", func(int) tea.Cmd { return m.saveDraws(s.session.Repeat()) }, "w"),
	})
}

func (s *sampling) noKnob() tea.Cmd {
	return s.m.say(s.session.Plan.Algorithm.Title + " has no step size to set: each draw comes from a conditional distribution.")
}

func (s *sampling) turnKnob(direction int) tea.Cmd {
	if s.session.Plan.Algorithm.Knob == "" {
		return s.noKnob()
	}
	s.session.SetStepSize(run.RoundStep(s.session.StepSize(), direction))
	s.show()
	s.m.hurry()
	return nil
}

func (s *sampling) stepOnce(direction int) tea.Cmd {
	m := s.m
	m.hold()
	m.pause(true)
	switch s.skipTo = 0; {
	case direction > 0 || m.clock.owed >= 1:
		m.clock.owed += float64(direction)
	case s.session.Next() > 0:
		s.session.Seek(s.session.Next() - 1)
		s.fault = nil
	}
	return nil
}

// rerun restarts as the run began, but for the step size if the user has chosen one.
func (s *sampling) rerun(direction int) tea.Cmd {
	slowly, trials := s.slowly, s.m.trials
	return s.again(func(settings *run.Settings) {
		if s.keepChosenStep(settings); direction < 0 {
			settings.Seed = run.FreshSeed()
		}
	}, func() { s.slowly, s.m.trials = slowly, lasting(trials) })
}

func (s *sampling) keepChosenStep(settings *run.Settings) {
	plan := s.session.Plan
	// With several variables a tuned step is in units of the metric, and means nothing without it.
	chosen := slices.ContainsFunc(s.session.Changes, func(c run.Change) bool { return c.StepSize > 0 && !slices.Contains(plan.Changes, c) })
	if chosen && (plan.Config.StepSize > 0 || len(plan.Problem.Support) == 1) {
		settings.StepSize, settings.Warmup, settings.TargetAccept, settings.Changes = words.Exact(s.session.StepSize()), plan.Settings.Warmup, "", ""
	}
}

func (s *sampling) startFar() tea.Cmd {
	m, plan := s.m, s.session.Plan
	v := min(m.variable, len(plan.Problem.Support)-1)
	window := m.window(v)
	return s.again(func(settings *run.Settings) {
		s.keepChosenStep(settings)
		settings.Start = plan.FarStart(v, sampler.Interval{Lo: window.Lo, Hi: window.Hi})
	}, func() { s.slowly = true })
}

func (s *sampling) endWarmup() tea.Cmd {
	if s.session.Next() <= s.session.Warmup() {
		return s.m.say("Everything so far is warm-up already.")
	}
	s.session.EndWarmup()
	s.show()
	s.m.hurry()
	return nil
}

func (s *sampling) pickSampler() tea.Cmd {
	plan := s.session.Plan
	var choices []choice
	for _, a := range sampler.Algorithms {
		choices = append(choices, choice{a.Name, a.Summary})
	}
	current := slices.IndexFunc(choices, func(c choice) bool { return c.name == plan.Algorithm.Name })
	s.m.openPicker("Sampler", choices, current, func(i int, typed string) tea.Cmd {
		if i >= 0 {
			typed = choices[i].name
		}
		return s.again(func(settings *run.Settings) { *settings = plan.WithSampler(typed) }, nil)
	})
	return nil
}

func (s *sampling) pickTarget() tea.Cmd {
	plan := s.session.Plan
	var choices []choice
	for _, preset := range target.Presets() {
		choices = append(choices, choice{preset.Text, preset.Teaches})
	}
	current := slices.IndexFunc(choices, func(c choice) bool { return strings.HasPrefix(plan.Settings.Target, c.name) })
	s.m.openPicker("Target", choices, current, func(i int, typed string) tea.Cmd {
		settings := plan.WithoutDensity()
		if settings.Target = typed; i >= 0 {
			settings.Target = choices[i].name
		}
		session, err := newSession(settings.Plan(run.ToWatch))
		if err != nil {
			return s.m.complain(err)
		}
		s.replace(session)
		return nil
	})
	return nil
}

func (s *sampling) changeChains(direction int) tea.Cmd {
	plan := s.session.Plan
	power := math.Log2(float64(len(plan.Starts)))
	n := int(math.Exp2(math.Floor(power) + 1))
	if direction < 0 {
		n = int(math.Exp2(math.Ceil(power) - 1))
	}
	if n < 1 || n > run.MaxChains {
		return s.m.say("There can be from 1 to " + strconv.Itoa(run.MaxChains) + " chains.")
	}
	return s.again(func(settings *run.Settings) {
		*settings = plan.Afresh()
		settings.Chains = strconv.Itoa(n)
	}, nil)
}
