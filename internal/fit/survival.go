package fit

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"mixwell/internal/numeric"
	"mixwell/sampler"
)

// stepCurve is a share that starts at 1, and falls to each Y at its X.
type stepCurve Points

// kaplanMeier estimates the share of times that are above each value. Where a row has no event,
// its time is known only to be above the one given.
func kaplanMeier(times []float64, hasEvent func(row int) bool, rows []int) stepCurve {
	var curve Points
	share := 1.0
	atRisk := len(rows)
	for _, tied := range binRows(times, rows, 1, 0) {
		events := 0
		for _, i := range tied {
			if hasEvent(i) {
				events++
			}
		}
		if events > 0 {
			share *= 1 - float64(events)/float64(atRisk)
			curve.add(times[tied[0]], share)
		}
		atRisk -= len(tied)
	}
	return stepCurve(curve)
}

func (c stepCurve) at(x float64) float64 {
	steps := sort.Search(len(c.X), func(i int) bool { return c.X[i] > x })
	if steps == 0 {
		return 1
	}
	return c.Y[steps-1]
}

// censoringLimits returns the time at which each row's follow-up ends, so that replicates can be
// censored as the data were. For a row whose event came first, that is drawn from the Kaplan-Meier
// curve of the censored times. This is the conditional bootstrap, which takes the censoring to be
// independent of the outcome.
func censoringLimits(times []float64, censored []bool) []float64 {
	isCensored := func(row int) bool { return censored[row] }
	followUp := kaplanMeier(times, isCensored, numeric.Indices(len(times)))
	random := newRandom(censoringStream, 0)
	limits := slices.Clone(times)
	for i, time := range times {
		if censored[i] {
			continue
		}
		share := random.Float64() * followUp.at(time)
		step := slices.IndexFunc(followUp.Y, func(left float64) bool { return left < share })
		limits[i] = math.Inf(1)
		if step >= 0 {
			limits[i] = followUp.X[step]
		}
	}
	return limits
}

// survival compares the Kaplan-Meier curve of each group with those of its replicates.
func (s *study) survival() *Chart {
	groups, _ := s.groupBy(s.othersThan(""))
	span := sampler.Interval{Lo: min(s.Span.Lo, 0), Hi: s.Span.Hi}
	chart := &Chart{
		Kind: Survival,
		X:    Axis{Name: s.Name, Interval: span},
		Y:    Axis{Name: "share surviving", Interval: sampler.Interval{Hi: 1}},
	}
	limits := censoringLimits(s.observed, numeric.At(s.Censored, s.rows))
	var curves []func(replicate []float64) Points
	for _, group := range groups {
		// The data say nothing of later times.
		last := slices.Max(numeric.At(s.observed, group.rows))
		xs := evenlySpaced(sampler.Interval{Lo: span.Lo, Hi: last}, 3*gridPoints)
		curveOf := func(replicate []float64) Points {
			return censoredCurve(replicate, limits, group.rows).on(xs)
		}
		curves = append(curves, curveOf)

		hasEvent := func(i int) bool { return !s.Censored[s.rows[i]] }
		observed := kaplanMeier(s.observed, hasEvent, group.rows).on(xs)
		heightsOf := func(replicate []float64) []float64 { return curveOf(replicate).Y }
		shown := Group{Name: group.name, Observed: observed, Band: s.bandOf(heightsOf, observed)}
		chart.Groups = append(chart.Groups, shown)
		chart.Coverage.addCurve(shown)
	}
	chart.newTracer = s.replicateTracer(func(replicate []float64, _ *rand.Rand) []Trace {
		var traces []Trace
		for g, curveOf := range curves {
			traces = append(traces, Trace{Group: g, Points: curveOf(replicate), IsLine: true})
		}
		return traces
	})
	return chart
}

// censoredCurve returns the Kaplan-Meier curve of a replicate that is seen only up to some limits.
func censoredCurve(replicate, limits []float64, rows []int) stepCurve {
	times := make([]float64, len(replicate))
	for i, time := range replicate {
		times[i] = min(time, limits[i])
	}
	return kaplanMeier(times, func(i int) bool { return replicate[i] <= limits[i] }, rows)
}

func (c stepCurve) on(xs []float64) Points {
	var points Points
	for _, x := range xs {
		points.add(x, c.at(x))
	}
	return points
}
