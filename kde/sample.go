package kde

import (
	"math"
	"slices"
)

// maxAtoms is the most distinct values that discrete draws may have.
const maxAtoms = 30

// sample is the summary of the draws from which an estimate is made.
type sample struct {
	cells           []cell  // in order of center
	count           float64 // of all draws
	repeats         float64 // the number of draws that equal the one before
	travel          float64 // the summed distance from each draw to the next
	least, greatest float64
}

// Quantile returns the value below which the share p of the draws lie.
func (s sample) Quantile(p float64) float64 {
	remaining := p * s.count
	for _, c := range s.cells {
		remaining -= c.weight
		if remaining <= 0 {
			return c.center
		}
	}
	return s.cells[len(s.cells)-1].center
}

// Shares returns a histogram: the share of the draws between each two neighbouring edges.
// The edges must be in increasing order.
func (s sample) Shares(edges ...float64) []float64 {
	shares := make([]float64, max(len(edges)-1, 0))
	for _, c := range s.cells {
		share := c.weight / s.count
		// A bin includes its lower edge, and the last bin includes its upper edge too.
		first, onEdge := slices.BinarySearch(edges, c.lo)
		if !onEdge || first == len(shares) {
			first--
		}
		if c.isPoint() {
			if first >= 0 && first < len(shares) {
				shares[first] += share
			}
			continue
		}
		// The draws of a wider cell are taken to be spread evenly over it.
		for i := max(first, 0); i < len(shares) && edges[i] < c.hi; i++ {
			overlap := min(c.hi, edges[i+1]) - max(c.lo, edges[i])
			shares[i] += share * overlap / c.width()
		}
	}
	return shares
}

func (s sample) sd() float64 {
	// Deviations are measured in half ranges, so that their squares neither overflow nor underflow.
	median := s.Quantile(0.5)
	halfRange := s.cells[len(s.cells)-1].center/2 - s.cells[0].center/2
	var sum, squares float64
	for _, c := range s.cells {
		deviation := (c.center - median) / halfRange
		sum += c.weight * deviation
		squares += c.weight * deviation * deviation
	}
	return halfRange * math.Sqrt((squares-sum*sum/s.count)/(s.count-1))
}

// moves returns the number of draws that differ from the one before. It is at least 1.
func (s sample) moves() float64 { return max(s.count-s.repeats, 1) }

// meanJump returns the mean distance that the chain goes when it moves.
func (s sample) meanJump() float64 { return s.travel / s.moves() }

// drawsWithoutRepeats returns the number of draws with no repeats that would be worth as much as
// these. It is the ESS of a chain that either repeats its last draw or makes an independent one.
func (s sample) drawsWithoutRepeats() float64 {
	repeatRate := 1 - s.moves()/s.count
	return s.count * (1 - repeatRate) / (1 + repeatRate)
}

// meanCellWidth returns the width of the cell that a draw is in, averaged over the draws.
func (s sample) meanCellWidth() float64 {
	mean := 0.0
	for _, c := range s.cells {
		mean += c.width() * c.weight / s.count
	}
	return mean
}

// atoms returns the values of constant draws or, if that is allowed, of discrete ones.
// It returns nil for any others.
func (s sample) atoms(allowDiscrete bool) []Atom {
	const (
		roundingError = 4 * 0x1p-52 // relative
		minRange      = 1e-300      // the density over a narrower range could overflow
	)
	lo, hi := s.cells[0].lo, s.cells[len(s.cells)-1].hi
	if hi-lo <= roundingError*math.Abs(lo) || hi-lo < minRange {
		return []Atom{{Value: lo, Share: 1}}
	}
	hasFewValues := len(s.cells) <= maxAtoms && float64(len(s.cells)) <= s.count/2
	if !allowDiscrete || !hasFewValues {
		return nil
	}
	var atoms []Atom
	for _, c := range s.cells {
		if !c.isPoint() || c.lo != math.Trunc(c.lo) {
			return nil
		}
		atoms = append(atoms, Atom{Value: c.lo, Share: c.weight / s.count})
	}
	return atoms
}
