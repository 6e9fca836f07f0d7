package kde

import "math"

// A hard edge, such as a scale's 0, shows in the draws: they stop while they are still
// crowded. In a tail they thin out first. Without a bound there, a kernel would spill
// half its mass over the edge.

// side is the draws as seen from one end, by their distance from the outermost.
type side struct {
	sample
	end       float64 // the outermost draw
	inwards   float64 // 1 from the low end, -1 from the high
	effective float64 // independent draws that would show a tail as well
}

// findEdges returns the bounds, with any infinite one replaced by an edge that the draws show.
// The bandwidth is one that suits the draws without those edges.
func (s sample) findEdges(bounds Bounds, bandwidth float64) Bounds {
	// A chain with short steps lingers near its outermost point, which is no sign of an edge.
	lingering := bandwidth / (s.travel / s.moves())
	effective := s.distinct() / (1 + 4*lingering*lingering)
	if math.IsInf(bounds.Lo, -1) {
		bounds.Lo = side{s, s.least, 1, effective}.edge(bandwidth)
	}
	if math.IsInf(bounds.Hi, 1) {
		bounds.Hi = side{s, s.greatest, -1, effective}.edge(bandwidth)
	}
	return bounds
}

// depth returns how far in from the end so many effective draws reach.
func (s side) depth(draws float64) float64 {
	share := min(draws/s.effective, 1)
	if s.inwards < 0 {
		share = 1 - share
	}
	return max(s.inwards*(s.Quantile(share)-s.end), 0)
}

// evidence is how plainly the draws must stop for an edge to be believed.
type evidence struct {
	crowd float64 // effective draws within a bandwidth of the end; a tail has two or three
	ratio float64 // see stopsShort
}

var (
	// Many variables cannot pass 0 or 1, so less is asked of draws that stop just short of those.
	atZeroOrOne = evidence{crowd: 7, ratio: 0.35}
	anywhere    = evidence{crowd: 12, ratio: 0.8}
)

// edge returns where the density ends on this side, or an infinity if it tails off.
func (s side) edge(bandwidth float64) float64 {
	if s.isCount() { // each whole number stands for the half on either side of it
		if s.stopsShort(anywhere, bandwidth) {
			return s.end - s.inwards/2
		}
		return math.Inf(-int(s.inwards))
	}
	for _, natural := range []float64{0, 1} {
		gap := s.inwards * (s.end - natural)
		if gap >= 0 && gap <= s.depth(atZeroOrOne.crowd) && s.stopsShort(atZeroOrOne, bandwidth) {
			return natural
		}
	}
	if s.stopsShort(anywhere, bandwidth) {
		// The edge lies beyond the last draw by about the distance between two.
		return s.end - s.inwards*s.depth(anywhere.crowd)/anywhere.crowd
	}
	return math.Inf(-int(s.inwards))
}

// isCount reports whether the draws on this side are whole numbers.
func (s side) isCount() bool {
	const looked = 3
	outermost := s.cells[:min(looked, len(s.cells))]
	if s.inwards < 0 {
		outermost = s.cells[len(s.cells)-len(outermost):]
	}
	for i, c := range outermost {
		if math.Abs(c.center-math.Round(c.center)) > 1e-6 || i > 0 && c.center-outermost[i-1].center < 0.5 {
			return false
		}
	}
	return true
}

// stopsShort compares the depth of some outer draws with that of four times as many. Beside
// a level edge the rest reach 3 times as far again, beside one where the density rises from
// zero 1 time, and in a normal tail about 0.5. More is asked of a few draws, for their noise.
func (s side) stopsShort(needed evidence, bandwidth float64) bool {
	if s.depth(needed.crowd) > bandwidth {
		return false
	}
	for outer := needed.crowd; 4*outer <= s.effective*0.6; outer *= 2 {
		near, middle, far := s.depth(outer), s.depth(2*outer), s.depth(4*outer)
		// Past a valley the draws are another mode's, and say nothing of this one's tail.
		const valley = 4
		if outer > needed.crowd && (far > valley*middle || s.depth(min(8*outer, 0.6*s.effective)) > valley*far) {
			return false
		}
		ratio := needed.ratio * (1 + 6/math.Sqrt(outer))
		if far-near >= near*ratio && middle-near >= near*ratio/3 {
			return true
		}
	}
	return false
}
