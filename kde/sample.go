package kde

import (
	"math"
	"slices"
)

// sample is the draws as an estimate sees them.
type sample struct {
	cells               []cell
	count, ties, travel float64
	least, greatest     float64
}

// Quantile returns the value below which the share p of the draws lie.
func (s sample) Quantile(p float64) float64 {
	left := p * s.count
	for _, c := range s.cells {
		if left -= c.weight; left <= 0 {
			return c.center
		}
	}
	return s.cells[len(s.cells)-1].center
}

// Shares returns the share of the draws between each two neighbouring edges,
// which must be in increasing order: a histogram.
func (s sample) Shares(edges ...float64) []float64 {
	shares := make([]float64, max(len(edges)-1, 0))
	for _, c := range s.cells {
		first, onEdge := slices.BinarySearch(edges, c.lo)
		if !onEdge || first == len(shares) {
			first--
		}
		if c.lo == c.hi {
			if first >= 0 && first < len(shares) {
				shares[first] += c.weight / s.count
			}
			continue
		}
		for i := max(first, 0); i < len(shares) && edges[i] < c.hi; i++ {
			shares[i] += c.weight / s.count * (min(c.hi, edges[i+1]) - max(c.lo, edges[i])) / (c.hi - c.lo)
		}
	}
	return shares
}

func (s sample) sd() float64 {
	origin, unit := s.Quantile(0.5), s.cells[len(s.cells)-1].center/2-s.cells[0].center/2
	var sum, squares float64
	for _, c := range s.cells {
		d := (c.center - origin) / unit
		sum += c.weight * d
		squares += c.weight * d * d
	}
	return unit * math.Sqrt((squares-sum*sum/s.count)/(s.count-1))
}

// resolution returns the width of the cell of a typical draw.
func (s sample) resolution() float64 {
	width := 0.0
	for _, c := range s.cells {
		width += (c.hi - c.lo) * c.weight / s.count
	}
	return width
}

// atoms returns the values of constant or discrete draws, and nil for any others.
func (s sample) atoms(discrete bool) []Atom {
	const rounding = 4 * 0x1p-52
	lo, hi := s.cells[0].lo, s.cells[len(s.cells)-1].hi
	if hi-lo <= rounding*math.Abs(lo) || hi-lo < 1e-300 {
		return []Atom{{lo, 1}}
	}
	if !discrete || len(s.cells) > maxAtoms || float64(len(s.cells)) > s.count/2 {
		return nil
	}
	var atoms []Atom
	for _, c := range s.cells {
		if c.lo != c.hi || c.lo != math.Trunc(c.lo) {
			return nil
		}
		atoms = append(atoms, Atom{c.lo, c.weight / s.count})
	}
	return atoms
}

// coarsen joins cells that lie within the given width.
func coarsen(cells []cell, width float64) []cell {
	var joined []cell
	for i := 0; i < len(cells); {
		c, moment := cells[i], 0.0
		for i++; i < len(cells) && cells[i].center-c.center <= width; i++ {
			c.weight += cells[i].weight
			moment += cells[i].weight * (cells[i].center - c.center)
		}
		c.center += moment / c.weight
		joined = append(joined, c)
	}
	return joined
}

// dissolve shares out each cell within which lie several others that outweigh it. Such a cell
// filled up before its range was known to matter, and as one lump it would look like a spike.
func dissolve(cells []cell) []cell {
	for i, c := range cells {
		from, to, within := i, i+1, 0.0
		for ; from > 0 && cells[from-1].center > c.lo; from-- {
			within += cells[from-1].weight
		}
		for ; to < len(cells) && cells[to].center < c.hi; to++ {
			within += cells[to].weight
		}
		if within > c.weight && to-from > 4 {
			for j := from; j < to; j++ {
				cells[j].weight *= 1 + c.weight/within
			}
			cells[i].weight = 0
		}
	}
	return slices.DeleteFunc(cells, func(c cell) bool { return c.weight == 0 })
}
