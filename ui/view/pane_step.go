package view

import (
	"fmt"
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"
	"gonum.org/v1/gonum/floats"

	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/ui/keys"
	"mixwell/ui/plot"
)

// stepRows is the height of the worked step, with its border.
const stepRows = 9

// stepWidthIn returns the columns that it takes beside a picture, which keeps the larger part.
func stepWidthIn(r plot.Rect) int {
	const widest = 42
	return min(widest, (r.W-1)/2)
}

// tallStepWidthIn is that width if it has a column to itself, and so the rows to wrap its lines.
func tallStepWidthIn(r plot.Rect) int { return min(stepWidthIn(r), r.W*7/15) }

func (s *shared) workedStepKey() keys.Binding {
	return keys.Key("x", "work through the last step", func() tea.Msg {
		s.workedStep = !s.workedStep
		return nil
	}).In(keys.Looking)
}

func (s *shared) showsStep() bool { return s.workedStep && s.Live != nil }

var inkOfTone = map[sampler.Tone]plot.Ink{
	sampler.Neutral: plot.Plain,
	sampler.Good:    plot.Good,
	sampler.Warning: plot.Warn,
	sampler.Bad:     plot.Bad,
}

func stepPane(place plot.Rect) pane { return pane{place: place, panel: (*shared).stepPanel} }

// stepPanel is the first chain's latest transition, in the sampler's own words.
func (s *shared) stepPanel(r plot.Rect) plot.Panel {
	p := plot.Panel{Rect: r, Title: "Worked step"}
	if s.Live.Detail() == nil {
		p.Empty = "Waiting for the first draw."
		if s.Live.Paused && !s.Live.Drawing {
			p.Empty = "No draw yet: press → to make one."
		}
		return p
	}
	if len(s.Record.Chains) > 1 {
		p.Title += ", " + s.chainNoun() + " 1"
	}
	if s.variable >= s.Live.Plan.Dim() {
		p.Note = s.Record.Name(s.variable) + " is only reported"
	}
	working := sampler.Working{
		Detail:   s.Live.Detail(),
		Names:    s.Record.Names,
		Variable: s.variable,
		Value:    s.formatValue,
	}
	s.Live.Plan.Algorithm.WorkedStep(&working)
	inside := p.Inside()
	var wrapped []plot.Line
	for _, line := range working.Lines {
		label := plot.Span{Text: fmt.Sprintf("%-9s", line.Label), Ink: plot.Faint}
		ink := inkOfTone[line.Tone]
		p.Lines = append(p.Lines, plot.Line{label, {Text: line.Text, Ink: ink}})
		wrapped = append(wrapped, plot.Wrap(label, line.Text, ink, inside.W)...)
	}
	if len(wrapped) <= inside.H { // it is better to lose the ends of lines than the last lines
		p.Lines = wrapped
	}
	return p
}

func (s *shared) formatValue(v int, x float64) string {
	axis := s.axis(v)
	return words.Beside(x, (axis.Hi-axis.Lo)/4)
}

// markStep draws the latest transition on a density figure: what was proposed, from where, and how.
func (s *shared) markStep(f *plot.Figure, v int) {
	detail := s.Live.Detail()
	oneVariable := len(detail.From) == 1
	// With more variables, or on a logarithmic axis, the step's p is not the height of this curve.
	isHeight := oneVariable && !s.shownAxis(v).Log
	heightAt := func(float64) float64 { return 0 }
	if truth := s.knownTruth(v); truth != nil && isHeight {
		heightAt = atOnePoint(s.trueShape(v, truth).Func)
	}
	if !s.forPicture { // on screen, the legend has room only for the step
		for i := range f.Layers {
			f.Layers[i].Unlisted = true
		}
	}

	if detail.ProposalDensity != nil {
		f.Layers = append(f.Layers, s.proposalCurve(f, detail, v))
	}
	if isHeight && len(detail.Updates) == 1 && !detail.Updates[0].Exact {
		update := detail.Updates[0]
		level := heightAt(update.From) * math.Exp(update.LogLevel-detail.LogDensityFrom)
		slice := plot.Layer{Kind: plot.Path, Ink: plot.Proposal, Name: "slice"}
		addPoint(&slice, update.Bracket.Lo, level)
		addPoint(&slice, update.Bracket.Hi, level)
		f.Layers = append(f.Layers, slice)
	}

	addMark := func(x float64, mark rune, ink plot.Ink, name string) {
		layer := plot.MarkAt(x, heightAt(x), mark, ink)
		if x < f.X.Lo {
			layer = plot.MarkAt(f.X.Lo, 0, '◀', ink)
		} else if x > f.X.Hi {
			layer = plot.MarkAt(f.X.Hi, 0, '▶', ink)
		}
		layer.Name = name
		if s.TruthIsHidden || ink == plot.Bad { // it has no shape to stand on, or is faint on that
			post := plot.Layer{Kind: plot.Whisker, Ink: ink, X: layer.X, Y2: layer.Y}
			post.Y = []float64{0}
			f.Layers = append(f.Layers, post)
		}
		f.Layers = append(f.Layers, layer)
	}
	if detail.Stretch != nil {
		addMark(detail.Stretch.PartnerX[v], partnerMark, plot.Proposal, "partner")
	}
	addMark(detail.From[v], '○', plot.Strong, "from")
	if detail.Accepted {
		addMark(detail.Proposal[v], '●', plot.Good, "to")
	} else {
		addMark(detail.Proposal[v], '×', plot.Bad, "rejected")
	}
}

// matchWorkedStep puts a density figure in the units of the worked step, whose p need not have an
// area of 1. If those are too large or small for an axis, it goes without numbers.
func (s *shared) matchWorkedStep(f *plot.Figure, v int) {
	const same, mostLog = 0.005, 12
	plan, truth := s.Live.Plan, s.knownTruth(v)
	if plan.Dim() > 1 || truth == nil || truth.IsWhole || s.shownAxis(v).Log {
		return
	}
	at, logDensity := plan.Starts[0], 0.0
	if detail := s.Live.Detail(); detail != nil {
		at, logDensity = detail.From, detail.LogDensityFrom
	} else {
		logDensity = plan.Problem.New().LogDensity(at)
	}
	logConstant := logDensity - math.Log(truth.Density(at[0]))
	switch size := math.Abs(logConstant); {
	case size < same:
	case size < mostLog:
		f.ScaleY(math.Exp(logConstant))
		f.Y.Name = "p"
	default:
		f.Y.Hidden = true
	}
}

// proposalCurve is the density that the proposal was drawn from.
// Only its shape matters, so it is scaled to half the figure's height.
// Its flat tails are left out.
func (s *shared) proposalCurve(f *plot.Figure, detail *sampler.Detail, v int) plot.Layer {
	const points = 121
	curve := plot.Layer{Kind: plot.Path, Ink: plot.Proposal, Name: "proposals"}
	axis := s.shownAxis(v)
	curve.X = axis.EvenlySpaced(points)
	density := func(x float64) float64 { return detail.ProposalDensity(v, x) }
	curve.Y = s.onAxis(v, plot.Each(density))(curve.X)
	floats.Scale(f.Y.Hi/2/slices.Max(curve.Y), curve.Y)
	curve.Y = withoutFlatTails(curve.Y)
	return curve
}
