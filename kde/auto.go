package kde

import (
	"math"
	"sort"
)

// These constants of the Auto rule gave the least L1 error on Metropolis chains of 19 densities.
const (
	widening    = 1.15 // a varying kernel has less bias than a fixed one, so it can be wider
	sensitivity = 0.4  // a kernel's width is proportional to the density to minus this power
	pilotWidth  = 2.5  // the bandwidth of the pilot density, in plug-in bandwidths
	maxStretch  = 8    // the most that a low density can multiply a kernel's width by
)

// applyAuto sets the estimate's bandwidth and kernels by the Auto rule,
// and adds to its bounds any hard edges that the draws show.
func (e *Estimate) applyAuto() {
	e.cells = joinEqualCells(dissolveWideCells(e.cells))
	bandwidth := e.plugInBandwidth(e.Bounds)
	withEdges := e.findEdges(e.Bounds, max(bandwidth, e.minBandwidth()))
	if withEdges != e.Bounds {
		e.Bounds = withEdges
		bandwidth = e.plugInBandwidth(withEdges)
	}
	spikes, rest := e.withoutSpikes()
	if spikes == nil {
		e.Bandwidth, e.kernels = e.adaptiveKernels(e.Bounds, bandwidth)
		return
	}
	e.Bandwidth, e.kernels = rest.adaptiveKernels(e.Bounds, rest.plugInBandwidth(e.Bounds))
	e.addSpikes(spikes, rest.count)
}

// adaptiveKernels varies a bandwidth from place to place, as a power of a rough pilot
// density (Abramson 1982). It returns the typical width, and the kernels.
func (s sample) adaptiveKernels(bounds Bounds, bandwidth float64) (float64, []kernel) {
	minWidth := s.minBandwidth()
	bandwidth = max(bandwidth, minWidth)
	cells := coarsen(s.cells, bandwidth/4)

	logPilotAt := logPilotDensity(cells, pilotWidth*bandwidth, bounds)
	logPilot := make([]float64, len(cells))
	meanLogPilot := 0.0
	for i, c := range cells {
		logPilot[i] = logPilotAt(c.center)
		meanLogPilot += logPilot[i] * c.weight / s.count
	}

	typicalWidth := bandwidth * widening
	// A kernel that covers only a few draws would show each as a bump.
	// That happens where a broad part of the density lies beside a sharp one.
	spacing := distancesToCover(cells, s.count/math.Sqrt(s.drawsWithoutRepeats()))
	kernels := make([]kernel, len(cells))
	for i, c := range cells {
		stretch := min(math.Exp(sensitivity*(meanLogPilot-logPilot[i])), maxStretch)
		width := max(typicalWidth*stretch, minWidth, c.width(), spacing[i]/2)
		kernels[i] = kernel{center: c.center, width: width, weight: c.weight}
	}
	return typicalWidth, kernels
}

// distancesToCover returns, for each cell, how far one must go from it to pass the given number
// of draws, or to reach the outermost cell. It takes the shorter of the two directions.
func distancesToCover(cells []cell, draws float64) []float64 {
	cumulative := make([]float64, len(cells))
	total := 0.0
	for i, c := range cells {
		total += c.weight
		cumulative[i] = total
	}
	distances := make([]float64, len(cells))
	for i, c := range cells {
		below := sort.SearchFloat64s(cumulative, cumulative[i]-draws)
		above := sort.SearchFloat64s(cumulative, cumulative[i]-c.weight+draws)
		above = min(above, len(cells)-1)
		distances[i] = min(c.center-cells[below].center, cells[above].center-c.center)
	}
	return distances
}

// logPilotDensity returns a rough estimate of the log density, up to a constant.
// It is computed at a few points, and interpolated linearly between them.
func logPilotDensity(cells []cell, bandwidth float64, bounds Bounds) func(x float64) float64 {
	cells = coarsen(cells, bandwidth/2)
	densities := make([]float64, len(cells))
	forEachNearPair(cells, bandwidth, bounds, normalDensity, func(i, j int, k pairKernel) {
		densities[i] += cells[j].weight * (k.direct + k.viaLo + k.viaHi)
	})
	logs := make([]float64, len(cells))
	for i, density := range densities {
		logs[i] = math.Log(density)
	}
	return func(x float64) float64 {
		above := sort.Search(len(cells), func(i int) bool { return cells[i].center >= x })
		below := above - 1
		switch above {
		case 0:
			return logs[above]
		case len(cells):
			return logs[below]
		}
		gap := cells[above].center - cells[below].center
		return logs[above] + (logs[below]-logs[above])*(cells[above].center-x)/gap
	}
}

// pairKernel is a kernel function's value at the distance between two cells,
// with that distance measured in three ways.
type pairKernel struct {
	direct float64
	viaLo  float64 // from one cell to the other's mirror image in the lower bound
	viaHi  float64 // the same in the upper bound
}

// forEachNearPair visits each ordered pair of cells that are within a kernel's reach of each
// other, including each cell with itself. The kernel function takes a distance in bandwidths.
func forEachNearPair(
	cells []cell,
	bandwidth float64,
	bounds Bounds,
	kernelFunc func(u float64) float64,
	visit func(i, j int, k pairKernel),
) {
	kernelAt := func(distance float64) float64 {
		if u := distance / bandwidth; math.Abs(u) < kernelReach {
			return kernelFunc(u)
		}
		return 0
	}
	maxDistance := kernelReach * bandwidth
	for i, a := range cells {
		for j := i; j < len(cells) && cells[j].center-a.center <= maxDistance; j++ {
			b := cells[j]
			k := pairKernel{
				direct: kernelAt(b.center - a.center),
				viaLo:  kernelAt(a.center - bounds.Lo + b.center - bounds.Lo),
				viaHi:  kernelAt(bounds.Hi - a.center + bounds.Hi - b.center),
			}
			visit(i, j, k)
			if j > i {
				visit(j, i, k)
			}
		}
	}
}

// minBandwidth returns the least bandwidth that smooths over the gaps between the values drawn.
// Without it, rounded data or a chain that seldom moves would give a row of spikes.
// It is a share of the geometric mean distance between neighbouring values.
func (s sample) minBandwidth() float64 {
	const shareOfGap = 0.6
	meanLogGap := 0.0
	for i, c := range s.cells {
		before := max(i-1, 0)
		after := min(i+1, len(s.cells)-1)
		gap := (s.cells[after].center - s.cells[before].center) / float64(after-before)
		if gap > 0 {
			meanLogGap += c.weight / s.count * math.Log(gap)
		}
	}
	return shareOfGap * math.Exp(meanLogGap)
}
