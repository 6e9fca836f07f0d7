package kde

import (
	"math"
	"sort"
)

// The constants of the Auto rule, chosen for the least L1 error on Metropolis chains of 19 densities.
const (
	widening    = 1.15 // a varying kernel has less bias than a fixed one, so it can be wider
	sensitivity = 0.4  // the width goes as the density to minus this power
	roughness   = 2.5  // of the pilot density, in bandwidths
	mostStretch = 8    // of a kernel far out in a tail
)

// adaptiveKernels is the Auto rule. It takes one good bandwidth, and varies
// it from place to place as a power of the density (Abramson 1982).
func (s sample) adaptiveKernels(bounds Bounds, typical float64) (float64, []kernel) {
	floor := s.lattice()
	typical = max(typical, floor)
	cells := coarsen(s.cells, typical/4)
	pilot, logPilot, logMean := logPilotDensity(cells, roughness*typical, bounds), make([]float64, len(cells)), 0.0
	for i, c := range cells {
		logPilot[i] = pilot(c.center)
		logMean += logPilot[i] * c.weight / s.count
	}
	typical *= widening
	kernels, spacing := make([]kernel, len(cells)), spacings(cells, s.count/math.Sqrt(s.distinct()))
	for i, c := range cells {
		width := typical * min(math.Exp(sensitivity*(logMean-logPilot[i])), mostStretch)
		kernels[i] = kernel{c.center, max(width, floor, c.hi-c.lo, spacing[i]/2), c.weight}
	}
	return typical, kernels
}

// spacings gives for each cell the distance, on its nearer side, that takes in so many
// more draws or else all that there are. A much narrower kernel would show single draws,
// as where a broad part of the density lies beside a sharp one.
func spacings(cells []cell, draws float64) []float64 {
	upTo := make([]float64, len(cells))
	for i, c := range cells {
		upTo[i] = upTo[max(i-1, 0)] + c.weight
	}
	distances := make([]float64, len(cells))
	for i, c := range cells {
		below, above := sort.SearchFloat64s(upTo, upTo[i]-draws), min(sort.SearchFloat64s(upTo, upTo[i]-c.weight+draws), len(cells)-1)
		distances[i] = min(c.center-cells[below].center, cells[above].center-c.center)
	}
	return distances
}

// plugIn solves h = (2√π·n·∫f″²)^(-1/5), measuring the curvature with a pilot
// bandwidth that is tied to h (Sheather and Jones 1991). It works down from too
// wide a kernel, and so stops at the smoothest solution, short of one that
// would resolve repeated values.
func (s sample) plugIn(bounds Bounds) float64 {
	spread := s.sd()
	if quartiles := s.Quantile(0.75) - s.Quantile(0.25); quartiles > 0 {
		spread = min(spread, quartiles/1.349)
	}
	h, floor := 2*spread*math.Pow(s.effective(spread), -0.2), s.lattice()
	for range 40 {
		n := s.effective(h)
		pilot := h * math.Pow(n, 3.0/35)
		next := min(pilot*math.Pow(2*math.SqrtPi*n*s.curvature(pilot, bounds), -0.2), h)
		if s.piledAtBound(h, bounds) {
			next = min(next, h/2)
		}
		if !(next < 0.98*h) || next < floor {
			break
		}
		h = next
	}
	return h
}

// piledAtBound reports whether the draws within h of a bound are mostly much closer to it than
// that. The curvature cannot show such a pile, which cancels against its own negative image.
func (s sample) piledAtBound(h float64, bounds Bounds) bool {
	piled := func(near, rest float64) bool { return near > 0.05 && near > 2*rest }
	if !math.IsInf(bounds.Lo, 0) {
		if shares := s.Shares(bounds.Lo, bounds.Lo+h/10, bounds.Lo+h); piled(shares[0], shares[1]) {
			return true
		}
	}
	if math.IsInf(bounds.Hi, 0) {
		return false
	}
	shares := s.Shares(bounds.Hi-h, bounds.Hi-h/10, bounds.Hi)
	return piled(shares[1], shares[0])
}

// effective returns how many independent draws would give a kernel of width h
// as little noise. A draw that stays within the kernel's width of the one
// before tells it little that is new.
func (s sample) effective(h float64) float64 {
	jump := s.travel / s.moves()
	return max(s.distinct()/min(1+(h/jump)*(h/jump), 10), 2)
}

func (s sample) moves() float64 { return max(s.count-s.ties, 1) }

// distinct returns how many draws without repeats are worth as much as these.
func (s sample) distinct() float64 {
	repeat := 1 - s.moves()/s.count
	return s.count * (1 - repeat) / (1 + repeat)
}

// curvature returns ∫f″²·pilot⁵. At a bound it continues the density by its
// mirror image or by the negative of that, whichever joins more smoothly.
func (s sample) curvature(pilot float64, bounds Bounds) float64 {
	cells := coarsen(s.cells, pilot/3)
	fourth := func(u float64) float64 { return (u*u*(u*u-6) + 3) * gauss(u) }
	var inner, belowLo, aboveHi float64
	forNeighbours(cells, pilot, bounds, fourth, func(i, j int, direct, viaLo, viaHi float64) {
		pair := cells[i].weight * cells[j].weight
		inner, belowLo, aboveHi = inner+pair*direct, belowLo+pair*viaLo, aboveHi+pair*viaHi
	})
	return max(inner-math.Abs(belowLo)-math.Abs(aboveHi), 0) / (s.count * s.count)
}

// logPilotDensity returns a rough log density, up to a constant.
func logPilotDensity(cells []cell, pilot float64, bounds Bounds) func(x float64) float64 {
	cells = coarsen(cells, pilot/2)
	logs := make([]float64, len(cells))
	forNeighbours(cells, pilot, bounds, gauss, func(i, j int, direct, viaLo, viaHi float64) {
		logs[i] += cells[j].weight * (direct + viaLo + viaHi)
	})
	for i := range logs {
		logs[i] = math.Log(logs[i])
	}
	return func(x float64) float64 {
		i := sort.Search(len(cells), func(i int) bool { return cells[i].center >= x })
		if i == 0 || i == len(cells) {
			return logs[max(i-1, 0)]
		}
		return logs[i] + (logs[i-1]-logs[i])*(cells[i].center-x)/(cells[i].center-cells[i-1].center)
	}
}

// forNeighbours visits each ordered pair of cells within a kernel's reach, with
// the kernel of their distance: direct, and by way of a reflection in each bound.
func forNeighbours(cells []cell, width float64, bounds Bounds, kernel func(float64) float64, visit func(i, j int, direct, viaLo, viaHi float64)) {
	within := func(distance float64) float64 {
		if u := distance / width; math.Abs(u) < reach {
			return kernel(u)
		}
		return 0
	}
	for i, a := range cells {
		for j := i; j < len(cells) && cells[j].center-a.center <= reach*width; j++ {
			b := cells[j]
			direct := within(b.center - a.center)
			viaLo, viaHi := within(a.center-bounds.Lo+b.center-bounds.Lo), within(bounds.Hi-a.center+bounds.Hi-b.center)
			visit(i, j, direct, viaLo, viaHi)
			if j > i {
				visit(j, i, direct, viaLo, viaHi)
			}
		}
	}
}

// lattice returns the least bandwidth that smooths over the gaps between draws:
// a share of the distance from a typical draw to the nearest other value. It
// matters for rounded data and sticky chains, which would give a comb of spikes.
func (s sample) lattice() float64 {
	const share = 0.6
	logGap := 0.0
	for i, c := range s.cells {
		lo, hi := max(i-1, 0), min(i+1, len(s.cells)-1)
		if gap := (s.cells[hi].center - s.cells[lo].center) / float64(hi-lo); gap > 0 {
			logGap += c.weight / s.count * math.Log(gap)
		}
	}
	return share * math.Exp(logGap)
}
