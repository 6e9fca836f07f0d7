package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mixwell/internal/config"
	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/ui/plot"
	"mixwell/ui/status"
)

// Describe implements Source.
func (s *Sampler) Describe(focus Focus) status.Description {
	plan := s.plan()
	d := status.Description{
		Title:           s.truth.title(plan) + " · " + plan.SamplerTitle(),
		Scope:           plan.Scope(),
		Seed:            config.FormatSeed(plan.Config.Seed),
		State:           s.clock.state("draw"),
		RunFigures:      s.runFigures(focus.OnStage),
		VariableFigures: focus.Figures,
		Sentences:       s.sentences(focus),
	}
	if chains := len(plan.Starts); chains > 1 {
		d.Title += " · " + words.Plural(chains, plan.Algorithm.ChainNoun())
	}
	describeWait(&d, plan.Program())
	if s.restarting != nil {
		describeWait(&d, s.restarting.fresh)
	}
	if done, rewinding := s.session.Rewinding(); rewinding {
		d.State = "◀ rewinding " + status.Meter(done)
	}
	if s.session.DenseMetric() && !plan.Algorithm.AlongAxes {
		d.VariableFigures = append(d.VariableFigures, status.Item("metric", "dense"))
	}
	return d
}

func (s *Sampler) runFigures(onStage bool) []plot.Line {
	algorithm := s.plan().Algorithm
	record := s.session.Record
	stepSize := status.Item(algorithm.Knob, words.Number(s.session.StepSize(), 3), s.stepAside()...)
	if !algorithm.HasStepSize() {
		stepSize = plot.Line{{Text: "no step size", Ink: plot.Faint}}
	}
	figures := []plot.Line{status.Item("draws", words.Count(record.Draws())), stepSize}
	if onStage && s.kept() < 0 { // the stage has no sentence to say so
		done := words.Count(s.session.Len()) + " of " + words.Count(s.session.Warmup())
		figures[0] = status.Item("warm-up", done)
	}
	if algorithm.Hops {
		figures = figures[:1]
	}
	if algorithm.Rejects {
		accepted := words.Percent(record.Tally().Acceptance())
		figures = append(figures, status.Item("accepted", accepted))
	}
	zeroIsNews := s.clock.isScene && algorithm.Gradient // a page may ask how many there will be
	if report := s.diagnosed.Report; report != nil && (report.Divergent > 0 || zeroIsNews) {
		figures = append(figures, status.Item("divergences", words.Count(report.Divergent)))
	}
	return figures
}

// judgesOneStep reports whether the diagnostics leave out draws made at an earlier step size.
func (s *Sampler) judgesOneStep() bool {
	first := &s.session.Record.Chains[0]
	return first.Since > first.Warmup
}

const atThisStep = " at this step"

func (s *Sampler) verdict(still bool) diag.Verdict {
	plan := s.plan()
	report := s.diagnosed.Report
	if report == nil {
		report = new(estimate.Report)
	}
	if s.judgesOneStep() && report.Length < diag.FewDraws && !plan.Problem.Improper {
		return diag.Verdict{Text: "Too few draws at this step size to judge."}
	}

	controls := run.Keys
	if still {
		controls = run.Flags
	}
	remedies := plan.Remedies(s.session.Record.Tally(), controls)
	remedies.Brief = true // the step size has a sentence of its own
	if !still && !s.clock.paused && !s.clock.isRising() {
		remedies.Rate = s.clock.meter.reached
	}
	problem := plan.Problem
	if s.truth.isHidden {
		problem = nil
	}
	verdict := report.Judge(problem, remedies)
	if s.judgesOneStep() {
		return verdict.Limited(atThisStep)
	}
	return verdict
}

// stepAside rates the step size in a word, or in none if there is no call to.
func (s *Sampler) stepAside() []string {
	switch rating := s.plan().RateStep(s.session.Record.Tally()); {
	case s.isOpening():
	case rating == sampler.StepTooSmall:
		return []string{"small"}
	case rating == sampler.StepTooLarge:
		return []string{"large"}
	case rating == sampler.StepAboutRight && s.stepWasChosen():
		return []string{"good"}
	}
	return nil
}

func isPoor(rating sampler.StepRating) bool {
	return rating == sampler.StepTooSmall || rating == sampler.StepTooLarge
}

var stepAdvice = map[sampler.StepRating]status.Sentence{
	sampler.StepTooSmall: {
		Mark: "↑",
		Ink:  plot.Warn,
		Text: "Step too small: most proposals are accepted; a larger step explores faster.",
	},
	sampler.StepAboutRight: status.Good(
		"Step about right: bold enough to travel, and accepted often enough."),
	sampler.StepTooLarge: {
		Mark: "↓",
		Ink:  plot.Warn,
		Text: "Step too large: too many proposals are rejected, so the chain sticks.",
	},
}

// sentences returns the one thing that matters most. It adds more only if the density has a note,
// if the view is about accuracy, or if the frame is the only one that will be seen.
func (s *Sampler) sentences(focus Focus) []status.Sentence {
	plan := s.plan()
	if s.stopErr != nil && plan.Program() != nil {
		text := "Stopped (" + s.keysAfterFailure() + "): " + s.stopErr.Error() + "."
		return []status.Sentence{status.Bad(text)}
	}
	if s.stopErr != nil {
		return []status.Sentence{status.Bad("The chain has stopped: " + s.stopErr.Error() + ".")}
	}
	if s.kept() < 0 && !plan.Problem.Improper {
		return []status.Sentence{s.warmupSentence()}
	}

	verdict := s.verdict(focus.Still)
	sentences := []status.Sentence{s.headline(verdict, focus)}
	if plan.Problem.Note != "" && !plan.Problem.Improper && !s.truth.isHidden {
		sentences = append(sentences, status.Remark(plan.Problem.Note))
	}
	if focus.AboutAccuracy || focus.Still {
		sentences = append(sentences, s.actualError(focus.Variable)...)
	}
	rating := plan.RateStep(s.session.Record.Tally())
	if focus.Still && isPoor(rating) {
		sentences = append(sentences, stepAdvice[rating])
	}
	return sentences
}

// keysAfterFailure says what can still be done once a program has failed.
func (s *Sampler) keysAfterFailure() string {
	switch {
	case s.session.Record.Len() == 0:
		return "r restarts"
	case s.warmupToSave() > 0:
		return "w saves the warm-up, r restarts"
	}
	return "w saves, r restarts"
}

// headline is the verdict, unless the run has only just begun or the step size matters more.
func (s *Sampler) headline(verdict diag.Verdict, focus Focus) status.Sentence {
	plan := s.plan()
	if focus.Still {
		return status.Verdict(verdict)
	}
	tooFew := s.session.Record.Draws() < diag.FewDraws && verdict.Level == diag.Pending
	// At the opening speed, even chains that disagree have had no chance.
	canWait := verdict.Level == diag.Pending || verdict.Level == diag.Failing && s.clock.isRising()
	if s.isOpening() && canWait || tooFew && !s.stepWasChosen() {
		summary := cmp.Or(plan.Config.Mistake.Summary(), plan.Algorithm.Summary)
		return status.Remark(strings.ToUpper(summary[:1]) + summary[1:] + ".")
	}

	// With one chain, the lesson of the screen is the step size.
	rating := plan.RateStep(s.session.Record.Tally())
	stepMatters := len(plan.Starts) == 1 && !focus.AboutAccuracy && rating != sampler.StepUnrated
	switch {
	case !stepMatters:
	case verdict.Level == diag.Pending && (isPoor(rating) || s.stepWasChosen()),
		verdict.Level == diag.Converged && isPoor(rating) && s.stepWasChosen():
		return stepAdvice[rating]
	}
	return status.Verdict(verdict)
}

// isOpening reports whether a run whose step size has been left alone has only just begun.
// It has had no chance to converge, so only an improper density or a divergence is news.
func (s *Sampler) isOpening() bool {
	const openingDraws = 300 // in each chain; about 13 seconds at the opening speed
	report := s.diagnosed.Report
	inTrouble := s.plan().Problem.Improper || report != nil && report.Divergent > 0
	return s.kept() < openingDraws && !inTrouble && !s.atEnd() && !s.stepWasChosen()
}

// stepWasChosen reports whether the step size has been changed since the run began.
func (s *Sampler) stepWasChosen() bool {
	isMade := func(c run.Change) bool { return c.SetsStepSize() && c.At <= s.session.NextLen() }
	return slices.ContainsFunc(s.session.Changes, isMade)
}

func (s *Sampler) warmupSentence() status.Sentence {
	plan := s.plan()
	text := fmt.Sprintf("Warming up: %s of %s. These draws are in no estimate",
		words.Count(s.session.Len()), words.Count(s.session.Warmup()))
	tuning := plan.Config.StepSize == config.AutoStep && !s.stepWasChosen()
	if tuning && plan.Algorithm.HasStepSize() {
		text += "; they tune the " + plan.Algorithm.Knob
	}
	return status.Pending(text + ".")
}

// actualError compares a variable's mean with the truth, in one sentence or none.
func (s *Sampler) actualError(variable int) []status.Sentence {
	snapshot := s.Snapshot()
	if snapshot.Report == nil || snapshot.Report.Length < diag.FewDraws {
		return nil
	}
	if snapshot.Record.IsStatistic(variable) {
		return nil
	}
	summary := snapshot.Report.Variables[variable]
	if s.judgesOneStep() {
		summary.Name += atThisStep
	}
	text := estimate.ActualError(&summary, snapshot.Truth(variable))
	if text == "" {
		return nil
	}
	return []status.Sentence{status.Remark(text)}
}

// RecapNeedsEstimates implements Source.
func (*Sampler) RecapNeedsEstimates() bool { return true }

// Recap implements Source.
func (s *Sampler) Recap(focus Focus) string {
	const still = true
	d := s.Describe(focus)
	text := d.Title + "\n" + d.FiguresText() + "\n" + s.verdict(still).Text + "\n"
	return text + "Repeat this run with:\n  " + s.Repeat() + "\n"
}

// Repeat implements Player.
func (s *Sampler) Repeat() string { return "mixwell " + s.session.Repeat().Spec.Arguments() }
