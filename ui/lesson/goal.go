package lesson

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"go.yaml.in/yaml/v3"

	"mixwell/internal/config"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/ui/source"
)

// Goal is what the learner's own run must achieve, within the scene's draws.
type Goal struct {
	conditions []condition
	line       int
	budget     int  // draws, over all chains
	anySampler bool // the learner may choose another
	// needsWholeRun is set unless the goal is only to reach an ESS. A few lucky draws could
	// meet any other condition.
	needsWholeRun bool
}

// condition is one figure of a run, and the range in which it must lie.
type condition struct {
	name    string
	wanted  sampler.Interval
	measure func(*source.Snapshot) float64
	write   func(float64) string
	parse   func(text string) (sampler.Interval, error)
	// isKnownFor reports whether a sampler has this figure. If it is nil, all have.
	isKnownFor func(*sampler.Algorithm) bool
	// growsWithDraws is set if to meet it early is only harder.
	growsWithDraws bool
	// isOfWorst is set if each variable has this figure, and the worst counts.
	isOfWorst bool
}

// conditions lists those that a goal can have, by their keys.
var conditions = map[string]condition{
	"ess": {
		name: "ESS", measure: leastESS, write: words.Whole, parse: parseAtLeast,
		growsWithDraws: true, isOfWorst: true,
	},
	"rhat": {
		name: "R-hat", measure: worstRhat, write: words.Rhat, parse: parseRhat, isOfWorst: true,
	},
	"accepted": {
		name: "accepted", measure: acceptance, write: words.Percent, parse: parseRates,
		isKnownFor: func(a *sampler.Algorithm) bool { return a.Rejects },
	},
	"divergences": {
		name: "divergences", measure: divergences, write: words.Whole, parse: parseAtMost,
		isKnownFor: func(a *sampler.Algorithm) bool { return a.Gradient },
	},
}

func (p *Page) readGoal(node *yaml.Node) error {
	g := &Goal{line: node.Line}
	p.Goal = g
	readers := map[string]reader{"any-sampler": parsed(&g.anySampler, parseSwitch)}
	for key, kind := range conditions {
		readers[key] = scalar(func(text string) (err error) {
			kind.wanted, err = kind.parse(text)
			g.conditions = append(g.conditions, kind)
			g.needsWholeRun = g.needsWholeRun || !kind.growsWithDraws
			return err
		})
	}
	err := readFields(node, "a goal", readers)
	if err == nil && g.conditions == nil {
		err = onLine(node.Line, errors.New("a goal needs ess, rhat, divergences or accepted"))
	}
	return err
}

func parseAtLeast(text string) (sampler.Interval, error) {
	least, err := usage.ParseCount(text, 1, config.MaxDraws)
	return sampler.Interval{Lo: float64(least), Hi: math.Inf(1)}, err
}

func parseAtMost(text string) (sampler.Interval, error) {
	most, err := usage.ParseNumber(text)
	if err == nil && most < 0 {
		err = fmt.Errorf("must not be negative, as %s is", text)
	}
	return sampler.Interval{Lo: math.Inf(-1), Hi: most}, err
}

func parseRhat(text string) (sampler.Interval, error) {
	wanted, err := parseAtMost(text)
	if err == nil && wanted.Hi <= 1 {
		err = fmt.Errorf("must be over 1, which is where R-hat settles, not %s", text)
	}
	return wanted, err
}

func parseRates(text string) (sampler.Interval, error) {
	rates, err := parseInterval(strings.ReplaceAll(text, "%", ""))
	if strings.Contains(text, "%") {
		rates = sampler.Interval{Lo: rates.Lo / 100, Hi: rates.Hi / 100}
	}
	if err == nil && (rates.Lo >= 1 || rates.Hi > 1 && !math.IsInf(rates.Hi, 1)) {
		err = fmt.Errorf("must be shares from 0 to 1, such as 0.3:0.5 or 30%%:50%%, not %q", text)
	}
	return rates, err
}

func leastESS(s *source.Snapshot) float64    { return s.Report.LeastBulkESS() }
func divergences(s *source.Snapshot) float64 { return float64(s.Report.Divergent) }
func acceptance(s *source.Snapshot) float64  { return s.Record.Tally().Acceptance() }

func worstRhat(s *source.Snapshot) float64 {
	worst := math.NaN()
	for i := range s.Report.Variables {
		if rhat := s.Report.Variables[i].Rhat; rhat > worst || math.IsNaN(worst) {
			worst = rhat
		}
	}
	return worst
}

// setOn ties the goal to its page's scene, which may be nil.
func (g *Goal) setOn(scene *Scene) error {
	switch {
	case scene == nil || !scene.hasEnd():
		return errors.New("a goal needs a scene with draws, which are its budget")
	case scene.Spec.IsRace():
		return errors.New("a goal is for one run, not a race")
	case scene.Spec.HasEnsemble() && scene.Spec.Chains == 0:
		return errors.New("a goal for an ensemble needs its number of walkers, as chains")
	}
	scene.Spec.Chains = max(scene.Spec.Chains, len(scene.Spec.Start.Value), 1)
	g.budget = scene.Spec.Draws * scene.Spec.Chains
	return nil
}

// lackedBy returns the name of a figure of the goal that a sampler does not have, or else "".
func (g *Goal) lackedBy(algorithm *sampler.Algorithm) string {
	for _, c := range g.conditions {
		if c.isKnownFor != nil && !c.isKnownFor(algorithm) {
			return c.name
		}
	}
	return ""
}

// check refuses a goal that cannot be judged on its scene, once that has been checked.
func (g *Goal) check(scene *Scene) error {
	if name := g.lackedBy(scene.algorithm); name != "" && !g.anySampler {
		const text = "the goal asks for %q, which %s does not report"
		return onLine(g.line, fmt.Errorf(text, name, scene.algorithm.Name))
	}
	return nil
}

// String words the goal, as in "Reach ESS 500 within 5,000 draws."
func (g *Goal) String() string {
	draws := words.Plural(g.budget, "draw")
	if !g.needsWholeRun {
		return "Reach ESS " + words.Whole(g.conditions[0].wanted.Lo) + " within " + draws + "."
	}
	var parts []string
	for _, c := range g.conditions {
		if c.wanted.Hi == 0 {
			parts = append(parts, "no "+c.name)
		} else {
			parts = append(parts, c.name+" "+rangeInWords(c.wanted, c.write))
		}
	}
	return "In " + draws + ": " + words.List(parts) + "."
}

// standing is how a run stands against a goal.
type standing struct {
	isMet, isMissed bool
	figures         string // empty if there are none yet
	advice          string
}

func (s standing) text() string {
	if s.figures == "" {
		return s.advice
	}
	return strings.TrimSpace(s.figures + ". " + s.advice)
}

// judge compares a run with the goal. It gives a verdict only on one that is standing still.
func (g *Goal) judge(run *source.Snapshot, opened *setup) standing {
	if run.Live == nil || run.Report == nil || run.Record.Draws() == 0 {
		return standing{}
	}
	algorithm := run.Live.Plan.Algorithm
	hasTooManyChains := len(run.Record.Chains)*run.Live.Plan.Draws > g.budget
	switch {
	case setupOf(run).density != opened.density:
		return standing{isMissed: true, advice: "That is another density. Choose the lesson again."}
	case g.lackedBy(algorithm) != "":
		return standing{advice: "This sampler has no such figure. Press s."}
	case algorithm.Name == opened.sampler: // the scene's own always counts
	case !g.anySampler:
		return standing{isMissed: true, advice: "This goal is for " + opened.sampler + ". Press s."}
	case algorithm.Independent:
		return standing{isMissed: true, advice: "Real problems have no exact sampler. Press s."}
	case hasTooManyChains && algorithm.Ensemble:
		return standing{isMissed: true, advice: "Its walkers make too many draws. Press s."}
	}

	holds := true
	var figures []string
	for _, c := range g.conditions {
		value := c.measure(run)
		holds = holds && c.wanted.Contains(value)
		if len(run.Record.Names) > 1 && c.isOfWorst {
			c.name = "worst " + c.name
		}
		figures = append(figures, c.name+" "+c.write(value))
	}
	draws := run.Record.Draws()
	found := standing{figures: strings.Join(figures, ", ") + " in " + words.Plural(draws, "draw")}
	isWhole := run.Record.Tally().Moves == g.budget
	switch {
	case hasTooManyChains && draws > g.budget:
		found.advice = "Too many: C runs fewer chains."
	case draws > g.budget:
		found.advice = "Too many: r starts again."
	case !run.IsSettled:
	case holds && (isWhole || !g.needsWholeRun):
		found.isMet = true
	case draws < g.budget: // there is still time
	case !isWhole: // the figures are only of the draws since the step size was changed
		return standing{advice: "Press r to run afresh with this step size."}
	case g.anySampler:
		found.advice = "Press s for another sampler."
	default:
		found.advice = "Change something, then r."
	}
	found.isMissed = found.advice != ""
	return found
}
