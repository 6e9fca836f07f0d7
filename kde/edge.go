package kde

import "math"

// A hard edge is a place where the density ends abruptly, as that of a scale does at 0. The draws
// stop there while they are still crowded, whereas in a tail they thin out first. Unless the edge
// is treated as a bound, a kernel beside it spills half of its mass over it.

// findEdges returns the bounds, with any infinite one replaced by an edge that the draws show.
// The bandwidth is one that was chosen without those edges.
func (s sample) findEdges(bounds Bounds, bandwidth float64) Bounds {
	// A chain with short steps leaves a crowd of draws near its outermost point, even in a tail.
	// So its draws are counted as fewer.
	jumpsToCross := bandwidth / s.meanJump()
	effective := s.drawsWithoutRepeats() / (1 + 4*jumpsToCross*jumpsToCross)
	if math.IsInf(bounds.Lo, -1) {
		low := side{sample: s, outermost: s.least, inwards: 1, effective: effective}
		bounds.Lo = low.edge(bandwidth)
	}
	if math.IsInf(bounds.Hi, 1) {
		high := side{sample: s, outermost: s.greatest, inwards: -1, effective: effective}
		bounds.Hi = high.edge(bandwidth)
	}
	return bounds
}

// side is the draws as seen from their low end or from their high end.
type side struct {
	sample
	outermost float64 // the draw at this end
	inwards   float64 // the direction of the other draws: 1 from the low end, -1 from the high
	effective float64 // the number of independent draws that would show a tail equally well
}

// depth returns the distance from the outermost draw that takes in so many effective draws.
func (s side) depth(draws float64) float64 {
	share := min(draws/s.effective, 1)
	if s.inwards < 0 {
		share = 1 - share
	}
	return max(s.inwards*(s.Quantile(share)-s.outermost), 0)
}

// edgeTest says how abruptly the draws must stop for their end to count as an edge.
type edgeTest struct {
	// crowd is the effective draws needed within a bandwidth of the end. A tail has two or three.
	crowd float64
	// ratio is the least ratio of depths, as described at stopsAbruptly.
	ratio float64
}

var (
	usualTest = edgeTest{crowd: 12, ratio: 0.8}
	// Many variables cannot pass 0 or 1, so the test is easier for draws that stop near those.
	zeroOrOneTest = edgeTest{crowd: 7, ratio: 0.35}
)

// edge returns where the density ends on this side, or an infinity if it tails off.
func (s side) edge(bandwidth float64) float64 {
	noEdge := math.Inf(-int(s.inwards))
	if s.endsInWholeNumbers() {
		if s.stopsAbruptly(usualTest, bandwidth) {
			// A count stands for the values within a half of it.
			return s.outermost - s.inwards/2
		}
		return noEdge
	}
	isPole := s.pilesUp()
	for _, limit := range []float64{0, 1} {
		gap := s.inwards * (s.outermost - limit)
		isJustInside := gap >= 0 && gap <= s.depth(zeroOrOneTest.crowd)
		if isJustInside && s.stopsAbruptly(zeroOrOneTest, bandwidth) {
			return limit
		}
		if isPole && gap >= 0 && gap <= s.depth(drawsNearPole*s.effective) {
			return limit
		}
	}
	if isPole || s.stopsAbruptly(usualTest, bandwidth) {
		// The edge lies beyond the outermost draw by about the distance between two draws.
		spacing := s.depth(usualTest.crowd) / usualTest.crowd
		return s.outermost - s.inwards*spacing
	}
	return noEdge
}

// drawsNearPole is a share of the draws that lies very close to a pole.
const drawsNearPole = 0.05

// pilesUp reports whether the density rises without limit at this end, as Beta(0.5, 5) does at 0.
// Tripling the draws then more than triples their depth, twice running. A valley does so only once.
func (s side) pilesUp() bool {
	const factor = 3
	for _, share := range []float64{drawsNearPole / factor, drawsNearPole, 2 * drawsNearPole} {
		n := share * s.effective
		near, middle, far := s.depth(n), s.depth(factor*n), s.depth(factor*factor*n)
		if n >= zeroOrOneTest.crowd && middle > factor*near && far > factor*middle {
			return true
		}
	}
	return false
}

// endsInWholeNumbers reports whether the outermost few values are different whole numbers.
func (s side) endsInWholeNumbers() bool {
	const (
		cellsToCheck = 3
		tolerance    = 1e-6
	)
	n := min(cellsToCheck, len(s.cells))
	cells := s.cells[:n]
	if s.inwards < 0 {
		cells = s.cells[len(s.cells)-n:]
	}
	for i, c := range cells {
		if math.Abs(c.center-math.Round(c.center)) > tolerance {
			return false
		}
		if i > 0 && c.center-cells[i-1].center < 0.5 {
			return false
		}
	}
	return true
}

// stopsAbruptly reports whether the draws end as they would at an edge.
//
// Let near be the depth of the outermost n draws, and far that of the outermost 4n. The ratio
// (far − near) / near is 3 at an edge where the density is level, 1 at an edge where it rises
// from zero, and about 0.5 in a normal tail. The ratio is tried for larger and larger n.
func (s side) stopsAbruptly(test edgeTest, bandwidth float64) bool {
	const (
		usableShare = 0.6 // the draws further in than this belong to the other side
		// A depth that grows by this factor when the draws double has crossed a valley.
		valleyFactor = 4
	)
	if s.depth(test.crowd) > bandwidth {
		return false
	}
	usableDraws := usableShare * s.effective
	for n := test.crowd; 4*n <= usableDraws; n *= 2 {
		near := s.depth(n)
		middle := s.depth(2 * n)
		far := s.depth(4 * n)
		if n > test.crowd {
			// Draws beyond a valley belong to another mode, and say nothing of this one's tail.
			further := s.depth(min(8*n, usableDraws))
			if far > valleyFactor*middle || further > valleyFactor*far {
				return false
			}
		}
		// The depths of a few draws are noisy, so they must show a higher ratio.
		ratio := test.ratio * (1 + 6/math.Sqrt(n))
		if far-near >= near*ratio && middle-near >= near*ratio/3 {
			return true
		}
	}
	return false
}
