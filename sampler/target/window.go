package target

import "mixwell/sampler"

// outsideBody is the mass on each side of a distribution's body.
const outsideBody = 0.1

// Window returns the range in which to plot a distribution. It holds nearly all of the mass, but
// cuts a heavy tail short so that the body stays visible. It extends to any bound that is near.
func Window(quantile func(p float64) float64, support sampler.Interval) sampler.Interval {
	bodyWidth := quantile(1-outsideBody) - quantile(outsideBody)
	window := sampler.Interval{
		Lo: -endOfTail(func(p float64) float64 { return -quantile(p) }, bodyWidth),
		Hi: endOfTail(func(p float64) float64 { return quantile(1 - p) }, bodyWidth),
	}

	near := window.Width() / 4
	if window.Lo-support.Lo < near {
		window.Lo = support.Lo
	}
	if support.Hi-window.Hi < near {
		window.Hi = support.Hi
	}
	return window
}

// endOfTail returns where to cut an upper tail, given the point at which a tail of any mass starts.
func endOfTail(tailStart func(mass float64) float64, bodyWidth float64) float64 {
	const (
		leftOut         = 0.003 // the mass beyond the end of a light tail
		longestTail     = 1.2   // in widths of the body
		longestWithMode = 8     // the same, for a tail with a mode in it
	)
	start, end := tailStart(outsideBody), tailStart(leftOut)
	cut := start + longestTail*bodyWidth
	if end <= cut || !(bodyWidth > 0) {
		return end
	}
	furthest := start + longestWithMode*bodyWidth
	if hasMode(tailStart, cut, furthest) {
		return min(end, furthest)
	}
	return cut
}

// hasMode reports whether a tail grows much denser again, in a stretch that ends within a range.
func hasMode(tailStart func(mass float64) float64, from, to float64) bool {
	const (
		step           = 0.005 // the mass from one stretch to the next
		stepsInStretch = 5
		leastRise      = 3 // in density
	)
	var edges []float64
	for mass := outsideBody + stepsInStretch*step; mass > step/2; mass -= step {
		edges = append(edges, tailStart(mass))
	}
	widest := 0.0
	for i, end := range edges[stepsInStretch:] {
		width := end - edges[i]
		if from < end && end < to && leastRise*width < widest {
			return true
		}
		widest = max(widest, width)
	}
	return false
}
