package source

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"mixwell/internal/config"
	"mixwell/internal/run"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/target"
	"mixwell/ui/event"
	"mixwell/ui/keys"
	"mixwell/ui/overlay"
)

// Keys implements Source.
func (s *Sampler) Keys(focus Focus) []keys.Binding {
	knob := s.plan().Algorithm.Knob
	stepSize := keys.Binding{
		Keys:     []string{"up", "+"},
		BackKeys: []string{"down", "-"},
		Do:       s.changeStepSize,
		Label:    "↑↓",
		Help:     cmp.Or(knob, "step size") + "; also + -",
		Hint:     knob,
	}
	oneDraw := keys.Pair("right", "left", "one draw back, forward", s.stepOnce).WithHint("step")
	oneDraw.Label = "←→"
	startFar := func() tea.Msg { return s.startFar(focus) }
	chains := s.plan().Algorithm.ChainNoun() + "s"
	pace := s.clock.keys(s.session.Record)

	steering := slices.Concat(
		[]keys.Binding{stepSize.ListedIf(s.plan().Algorithm.HasStepSize())},
		pace,
		[]keys.Binding{oneDraw, keys.Key("b", "call all so far warm-up", s.endWarmup)},
	)
	sketch := func() tea.Msg { return openSketchpad(focus) }
	starting := []keys.Binding{
		keys.Key("s", "choose a sampler", s.pickSampler).WithHint("sampler"),
		keys.Key("t", "choose a target", s.pickTarget).WithHint("target"),
		keys.Key("e", "type a density", s.openEditor),
		keys.Key("E", "draw one with the mouse", sketch).ListedIf(focus.HasMouse),
		keys.Pair("c", "C", "more, fewer "+chains, s.changeChains).WithHint(chains),
		keys.Pair("r", "R", "same seed, new seed", s.rerun),
		keys.Key("f", "from far out in the tail", startFar),
	}
	for i := range starting {
		starting[i].Group = keys.Starting
	}
	save := keys.Key("w", "the draws, as CSV", s.saveDraws).In(keys.Saving)
	truth := s.truth.keys(s.plan().Problem, &s.version)
	return slices.Concat(steering, starting, []keys.Binding{save}, s.feedKeys(focus), truth)
}

// NoKnob is the notice that a sampler has no step size to set.
func NoKnob(algorithm *sampler.Algorithm) event.Notice {
	return event.Say(algorithm.Title + " has no step size to set: " + algorithm.WhyNoKnob + ".")
}

func (s *Sampler) changeStepSize(direction int) tea.Msg {
	if !s.plan().Algorithm.HasStepSize() {
		return NoKnob(s.plan().Algorithm)
	}
	s.session.SetStepSize(s.plan().NextStep(s.session.StepSize(), direction))
	s.version.Revision++
	return event.Refresh{}
}

func (s *Sampler) stepOnce(direction int) tea.Msg {
	s.clock.stopRising(s.session.Record)
	s.clock.setPaused(true)
	s.skipTo = 0
	switch {
	case direction > 0:
		s.clock.owed++
	case s.clock.owed >= 1: // a draw that was asked for has yet to be made
		s.clock.owed--
	case s.session.NextLen() > 0:
		s.session.Rewind(s.session.NextLen() - 1)
		s.stopErr = nil
	}
	return nil
}

func (s *Sampler) endWarmup() tea.Msg {
	if s.session.NextLen() <= s.session.Warmup() {
		return event.Say("Everything so far is warm-up already.")
	}
	s.session.EndWarmup()
	s.version.Revision++
	return event.Refresh{}
}

func (s *Sampler) drop(to []run.Coordinate) tea.Msg {
	if s.stopErr != nil {
		return event.Say("The chain has stopped. Press r to restart it.")
	}
	if err := s.session.Drop(to...); err != nil {
		return dropRefused(err)
	}
	s.steered = true
	s.clock.dropBacklog()
	s.version.Revision++

	var values []string
	for _, coordinate := range to {
		name := s.plan().Problem.Names[coordinate.Variable]
		values = append(values, name+" = "+words.Exact(coordinate.Value))
	}
	chain := "the chain"
	if len(s.plan().Starts) > 1 {
		chain = s.plan().Algorithm.ChainNoun() + " 1"
	}
	news := "Dropped " + chain + " at " + strings.Join(values, ", ") + "."
	if s.kept() >= 0 {
		news += " The estimate starts afresh."
	}
	return event.All{event.Refresh{}, event.Say(news)}
}

func dropRefused(err error) tea.Msg {
	if event.IsBug(err) {
		return event.Fatal{Err: err}
	}
	return event.Say("The chain cannot go there: " + err.Error() + ".")
}

func (s *Sampler) saveDraws() tea.Msg {
	return event.SaveDraws{Plan: s.session.Repeat(), Warmup: s.warmupToSave()}
}

// warmupToSave is the draws in each chain if they are all warm-up, and cost a program's time.
// Otherwise it is zero.
func (s *Sampler) warmupToSave() int {
	record := s.session.Record
	if s.plan().Program() == nil || record.Draws() > 0 {
		return 0
	}
	return record.Len()
}

// switchTo begins a plan's run. If planning failed, it reports that and the old run goes on.
func (s *Sampler) switchTo(plan *run.Plan, planErr error) tea.Msg {
	session, err := sessionOf(plan, planErr)
	if err != nil {
		return event.ForError(err)
	}
	return s.replace(session)
}

func sessionOf(plan *run.Plan, err error) (*run.Session, error) {
	if err != nil {
		return nil, err
	}
	return run.NewSession(plan)
}

// specToRerun is the spec that the run began with, and any step size chosen since.
func (s *Sampler) specToRerun() config.Spec {
	plan := s.plan()
	spec := plan.Given
	chosenByKey := func(c run.Change) bool {
		return c.SetsStepSize() && !slices.ContainsFunc(plan.Changes, c.Equal)
	}
	// With several variables a tuned step is in units of the metric, and means nothing without it.
	standsAlone := plan.Config.StepSize != config.AutoStep || plan.Dim() == 1
	if standsAlone && slices.ContainsFunc(s.session.Changes, chosenByKey) {
		spec.StepSize = config.Some(s.session.StepSize())
		spec.Warmup = plan.Spec.Warmup
		spec.TargetAccept = 0
		spec.Changes = nil
	}
	return spec
}

func (s *Sampler) rerun(direction int) tea.Msg {
	spec := s.specToRerun()
	if direction < 0 {
		spec.Seed = config.Some(config.FreshSeed())
	}
	return s.restart(restartJob{spec: spec, sameSetup: true, slowWarmup: s.slowWarmup})
}

func (s *Sampler) startFar(focus Focus) tea.Msg {
	spec := s.specToRerun()
	far := s.plan().FarStart(focus.Sampled, focus.Body)
	spec.Start = config.Some(config.Starts{far})
	return s.restart(restartJob{spec: spec, slowWarmup: true})
}

// changeChains goes to the next power of two, up or down.
func (s *Sampler) changeChains(direction int) tea.Msg {
	now := uint(len(s.plan().Starts))
	chains := 1 << bits.Len(now)
	if direction < 0 {
		chains = (1 << bits.Len(now-1)) / 2
	}
	algorithm := s.plan().Algorithm
	fewest := 1
	if algorithm.Ensemble {
		fewest = sampler.FewestWalkers(s.plan().Dim())
	}
	if chains < fewest || chains > config.MaxChains {
		return event.Say(fmt.Sprintf("There can be from %d to %d %ss.",
			fewest, config.MaxChains, algorithm.ChainNoun()))
	}
	spec := s.plan().Given.WithoutTuning()
	spec.Chains = chains
	return s.restart(restartJob{spec: spec})
}

type samplerPicked struct{ name string }

func (s *Sampler) pickSampler() tea.Msg {
	var choices []overlay.Choice
	needs, err := s.plan().UnmetNeeds()
	if err != nil {
		return event.ForError(err)
	}
	for _, algorithm := range sampler.Algorithms {
		about := algorithm.Summary
		if need, isUnmet := needs[algorithm.Name]; isUnmet {
			about = "(cannot run here: needs " + need + ")"
		}
		choices = append(choices, overlay.Choice{Name: algorithm.Name, About: about})
	}
	inUse := func(c overlay.Choice) bool { return c.Name == s.plan().Algorithm.Name }
	message := func(picked overlay.Picked) tea.Msg { return samplerPicked{name: picked.Name} }
	picker := overlay.NewPicker("Sampler", choices, slices.IndexFunc(choices, inUse), message)
	return overlay.Open{Overlay: picker}
}

func (s *Sampler) switchSampler(name string) tea.Msg {
	algorithm, err := config.ParseSampler(name)
	if err != nil {
		return event.ForError(usage.InFlag("sampler", err))
	}
	spec := s.plan().Given.WithoutTuning().WithSampler(algorithm)
	spec.Mistake = ""
	spec.TargetAccept = 0
	return s.restart(restartJob{spec: spec})
}

type targetPicked struct{ text string }

func (s *Sampler) pickTarget() tea.Msg {
	var choices []overlay.Choice
	for _, preset := range target.Presets() {
		choices = append(choices, overlay.Choice{Name: preset.Text, About: preset.Teaches})
	}
	density := s.plan().Spec.Density
	inUse := func(c overlay.Choice) bool {
		isKnown := density.Kind == config.Target && !s.truth.isHidden
		return isKnown && strings.HasPrefix(density.Text, c.Name)
	}
	message := func(picked overlay.Picked) tea.Msg { return targetPicked{text: picked.Name} }
	picker := overlay.NewPicker("Target", choices, slices.IndexFunc(choices, inUse), message)
	return overlay.Open{Overlay: picker}
}

// specWith returns the spec of a new run on another density.
func (s *Sampler) specWith(density config.Density) config.Spec {
	return s.plan().Given.WithoutTuning().WithDensity(density)
}

func (s *Sampler) switchTarget(text string) tea.Msg {
	spec := s.specWith(config.Density{Kind: config.Target, Text: text})
	plan, err := run.NewPlan(spec, config.ToWatch)
	if errors.Is(err, sampler.ErrWholeNumbers) { // the user has asked for the target, so it wins
		spec = spec.WithSampler(&sampler.Algorithms[0])
		spec.Mistake = ""
		spec.TargetAccept = 0
		plan, err = run.NewPlan(spec, config.ToWatch)
	}
	return s.switchTo(plan, err)
}

func openSketchpad(focus Focus) tea.Msg {
	if !focus.HasMouse {
		return event.Say("Drawing needs the mouse, which is turned off. Press e to type a density.")
	}
	return overlay.Open{Overlay: new(overlay.Sketchpad)}
}

func (s *Sampler) openEditor() tea.Msg {
	return overlay.Open{Overlay: overlay.NewEditor(s.plan().Spec.Density)}
}

// tryDensityJob compiles a typed density and makes a few draws from it.
// The old run goes on meanwhile, and is replaced only if that works.
type tryDensityJob struct {
	editor *overlay.Editor // only to tell whose density it is
	spec   config.Spec
}

type densityTried struct {
	editor *overlay.Editor
	plan   *run.Plan
	err    error
}

func (j tryDensityJob) Run() tea.Msg {
	plan, err := run.NewPlan(j.spec, config.ToWatch)
	if err == nil {
		err = plan.TryFirstDraws()
	}
	return densityTried{editor: j.editor, plan: plan, err: err}
}

func (s *Sampler) takeDensity(tried densityTried) tea.Msg {
	if event.IsBug(tried.err) {
		return event.Fatal{Err: tried.err}
	}
	if tried.editor.Closed() {
		return nil
	}
	session, err := sessionOf(tried.plan, tried.err)
	if err != nil {
		tried.editor.Reject(err)
		return event.Redraw{}
	}
	return event.All{overlay.Close{}, s.replace(session)}
}
