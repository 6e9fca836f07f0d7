package fit

import (
	"math/rand/v2"
	"slices"

	"mixwell/internal/draws"
	"mixwell/internal/numeric"
	"mixwell/sampler/target"
)

// Trace is what one draw adds to one group of a chart.
type Trace struct {
	Points
	Group  int
	IsLine bool // its points are joined
}

// tracer returns the traces of a draw. It is not safe for concurrent use.
type tracer func(inputs []float64, random *rand.Rand) []Trace

// Traces returns those of the latest draws, for each chart. The newest come last.
// A draw keeps its traces for as long as it is among the latest.
func (c *Check) Traces(record *draws.Record) [][]Trace { return c.tracesOf(latestDraws(record, 1)) }

// SpacedTraces is like Traces, but takes draws that are further apart once there are enough.
// Neighbouring draws are alike, so only a few of them would understate the posterior's spread.
func (c *Check) SpacedTraces(record *draws.Record) [][]Trace {
	const widestSpacing = 32
	spacing := 1
	for spacing < widestSpacing && 2*spacing*mostTraced <= record.Draws() {
		spacing *= 2
	}
	return c.tracesOf(latestDraws(record, spacing))
}

func (c *Check) tracesOf(latest []numberedDraw) [][]Trace {
	traces := make([][]Trace, len(c.Charts))
	for i, chart := range c.Charts {
		if chart.newTracer == nil {
			continue
		}
		trace := chart.newTracer()
		for _, d := range latest {
			inputs := numeric.At(d.values, c.inputs)
			traces[i] = append(traces[i], trace(inputs, newRandom(traceStream, d.number))...)
		}
	}
	return traces
}

// numberedDraw is a row of a record, with a number that no other row has.
type numberedDraw struct {
	number int
	values []float64
}

// mostTraced is how many draws are traced at a time.
const mostTraced = 24

// latestDraws takes the last few of each chain, or of some if they are many, whose numbers are
// multiples of a spacing. They are draws of warm-up only while there are no others.
func latestDraws(record *draws.Record, spacing int) []numberedDraw {
	chains := len(record.Chains)
	isWarmingUp := record.Draws() == 0
	var latest []numberedDraw
	for age := range mostTraced {
		for k := 0; k < chains && len(latest) < mostTraced; k++ {
			chain := &record.Chains[k]
			i := ((chain.Len-1)/spacing - age) * spacing
			if i >= chain.Recent() && i < chain.Len && (isWarmingUp || i >= chain.Warmup) {
				latest = append(latest, numberedDraw{number: i*chains + k, values: chain.Row(i)})
			}
		}
	}
	slices.Reverse(latest)
	return latest
}

// scattered returns a point for each box, at a height and at a random place across it.
func scattered(boxes []Box, heights []float64, random *rand.Rand) Points {
	const share = 0.7 // of a box's width
	var points Points
	for i, box := range boxes {
		points.add(box.X+share*box.Width*(random.Float64()-0.5), heights[i])
	}
	return points
}

// followedBins are those of one group whose expected values are traced:
// as a dot in each box if they have boxes, and otherwise as a line.
type followedBins struct {
	group int
	bins  [][]int
	boxes []Box
	xs    []float64
}

// meansTracer traces the expected values of the data's own rows.
func meansTracer(
	newPredictive func() target.Predictive, rows []int, followed []followedBins,
) func() tracer {
	return func() tracer {
		predictive := newPredictive()
		means := make([]float64, len(rows))
		return func(inputs []float64, random *rand.Rand) []Trace {
			predictive.Set(inputs)
			for i, row := range rows {
				means[i] = predictive.Mean(row)
			}
			if !slices.ContainsFunc(means, numeric.IsFinite) {
				return nil
			}
			var traces []Trace
			for _, f := range followed {
				heights := binMeans(means, f.bins)
				trace := Trace{Group: f.group, Points: Points{X: f.xs, Y: heights}, IsLine: true}
				if f.boxes != nil {
					trace = Trace{Group: f.group, Points: scattered(f.boxes, heights, random)}
				}
				traces = append(traces, trace)
			}
			return traces
		}
	}
}
