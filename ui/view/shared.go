package view

import (
	"math"
	"strconv"

	"mixwell/internal/estimate"
	"mixwell/internal/fit"
	"mixwell/internal/numeric"
	"mixwell/kde"
	"mixwell/sampler"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

// shared is what every view reads: the snapshot, the chosen variable, and the state of
// the three panes that several views show. Each pane's file has the key that changes its state.
type shared struct {
	source.Snapshot
	variable  int   // a column of the record: a variable, or one of the sampler's statistics
	named     []int // the columns that the user has named with --var, in order; nil if none
	partner   *int  // the variable that the joint view plots against it; nil for the next
	densities densities

	statistics map[int]*diag.Summary // by column; see summaryOf

	extent     Extent            // of the trace pane
	histogram  bool              // the density pane shows one in place of its curve
	workedStep bool              // the worked step is wanted
	interval   estimate.Credible // shaded in the density pane, unless it is zero
	lens       plot.Lens
	fitChoice  fit.Choice // what the fit view opens on
	forest     ForestOptions

	isStage bool  // the view shows only its main picture
	film    *Film // nil unless pictures are the frames of one

	densityState
	animation

	// What is being laid out.
	resolution plot.Resolution
	forPicture bool
	laidOut    *sharedPanes // unless it is nil, each shared pane notes itself here
}

// axis returns the range that shows the body of a variable's distribution.
func (s *shared) axis(v int) plot.Axis {
	axis, estimated := s.densities.axes[v]
	if truth := s.Truth(v); truth != nil {
		axis = plot.Round(truth.Window.Lo, truth.Window.Hi)
	} else if !estimated {
		axis = plot.Round(s.latestRange(v))
	}
	if s.TruthIsHidden {
		axis = s.aroundStart(axis, v)
	}
	if s.widerAxis != nil && v == s.variable {
		axis = *s.widerAxis
	}
	axis.Name = s.Record.Name(v)
	axis.Key = variableKey(v)
	if axis.Lo <= 0 && s.lens.Flips(axis.Key) {
		axis.LogLo, axis.LogHi = s.endsForLog(v, axis.Hi)
	}
	return axis
}

// endsForLog returns powers of ten below and above nearly all of a variable's distribution.
// Either is zero if it is unknown. So is the upper, unless the linear axis cuts off a heavy tail.
func (s *shared) endsForLog(v int, linearEnd float64) (lo, hi float64) {
	const below, above, least, most = 0.002, 0.01, 1e-30, 1e30
	var quantile func(p float64) float64
	if truth := s.Truth(v); truth != nil {
		quantile = truth.Quantile
	} else if estimated := s.densities.byVariable[v]; worthDrawing(estimated) {
		quantile = estimated.Density.Quantile
	} else {
		return 0, 0
	}
	if low := quantile(below); low > 0 {
		lo = powerAbove(10, max(low, least)) / 10
	}
	if high := quantile(1 - above); high > linearEnd {
		hi = powerAbove(10, min(high, most))
	}
	return lo, hi
}

// aroundStart widens an axis that knows only of the draws, so that it has room for the first
// moves and holds still while they are made.
func (s *shared) aroundStart(axis plot.Axis, v int) plot.Axis {
	const stepsEachWay = 3
	live := s.Live
	if live == nil || v >= live.Plan.Dim() {
		return axis
	}
	if s.Problem.Islands > 0 { // the walker knows how many there are
		return plot.Round(s.Problem.Support[v].Lo, s.Problem.Support[v].Hi)
	}
	plan := live.Plan
	if plan.Warmup > 0 || !plan.Algorithm.StepIsDistance {
		return axis
	}
	reach := stepsEachWay * plan.Config.StepSize
	around := sampler.Interval{Lo: plan.Starts[0][v] - reach, Hi: plan.Starts[0][v] + reach}
	around = around.Intersect(s.Problem.Support[v])
	return plot.Round(min(axis.Lo, around.Lo), max(axis.Hi, around.Hi))
}

// knownTruth is like Truth, but also returns one that is hidden. It is for what the sampler
// knows too, such as the height of the density where it stands.
func (s *shared) knownTruth(v int) *target.Marginal {
	if s.Problem == nil || v >= len(s.Problem.Truth) {
		return nil
	}
	return s.Problem.Truth[v]
}

// shownAxis is a variable's axis as the user has zoomed it.
func (s *shared) shownAxis(v int) plot.Axis { return s.lens.Show(s.axis(v)) }

// variableKey is the key of every axis that shows a variable, so that they zoom together.
func variableKey(v int) string { return "variable " + strconv.Itoa(v) }

// position returns a chain's latest value of a variable, or the one that it has just been given.
func (s *shared) position(chainIndex, v int) (x float64, known bool) {
	chain := &s.Record.Chains[chainIndex]
	if x, dropped := s.droppedAt(v); dropped && chainIndex == 0 {
		return x, true
	}
	switch {
	case chain.Len > chain.Recent():
		return chain.Row(chain.Len - 1)[v], true
	case s.Live != nil && v < s.Live.Plan.Dim():
		return s.Live.Plan.Starts[chainIndex][v], true
	}
	return 0, false
}

// droppedAt returns where the first chain has been dropped, if it has made no draw since.
func (s *shared) droppedAt(v int) (x float64, dropped bool) {
	if s.Live == nil {
		return 0, false
	}
	for _, change := range s.Live.Changes {
		for _, to := range change.To {
			if change.At == s.Record.Len() && to.Variable == v {
				return to.Value, true
			}
		}
	}
	return 0, false
}

// latestRange returns the least and greatest of a variable's last few finite draws.
func (s *shared) latestRange(v int) (lo, hi float64) {
	const latest = 100
	lo, hi = math.Inf(1), math.Inf(-1)
	for i := range s.Record.Chains {
		chain := &s.Record.Chains[i]
		for k := max(chain.Recent(), chain.Len-latest); k < chain.Len; k++ {
			if x := chain.Row(k)[v]; numeric.IsFinite(x) {
				lo = min(lo, x)
				hi = max(hi, x)
			}
		}
	}
	return lo, hi
}

// titled adds a variable's name to a pane's title, unless it is the only one and a plain x.
func (s *shared) titled(title string, v int) string {
	if len(s.Record.Names) == 1 && s.Record.Name(v) == "x" {
		return title
	}
	return title + " of " + s.Record.Name(v)
}

// isInCells reports whether plots are drawn with characters.
func (s *shared) isInCells() bool { return s.resolution != plot.PageResolution }

func (s *shared) chainNoun() string { return diag.ChainNoun(s.Record.Walkers) }

func (s *shared) chainName(chain int) string {
	return s.chainNoun() + " " + s.Record.Chains[chain].Label
}

// pooledInk is the ink of an estimate from all the chains.
// With several chains, it must not be mistaken for one of them.
func (s *shared) pooledInk() plot.Ink {
	if len(s.Record.Chains) > 1 {
		return plot.Pooled
	}
	return plot.Estimate
}

// divergenceMarks is a layer with no points yet.
func divergenceMarks(kind plot.Kind) plot.Layer {
	return plot.Layer{Kind: kind, Mark: '◆', Ink: plot.Bad, Name: "divergent"}
}

func addPoint(layer *plot.Layer, x, y float64) {
	layer.X = append(layer.X, x)
	layer.Y = append(layer.Y, y)
}

// addAtoms adds a point for each value of a discrete estimate, at the height of its share.
func addAtoms(layer *plot.Layer, density *kde.Estimate) {
	for _, atom := range density.Atoms {
		addPoint(layer, atom.Value, atom.Share)
	}
}

const tooFewDraws = "Too few draws."

// whyNoEstimate is what a pane says until its first estimate arrives.
func (s *shared) whyNoEstimate() string {
	if s.Record.Draws() < diag.FewDraws {
		return tooFewDraws
	}
	return "Working…"
}
