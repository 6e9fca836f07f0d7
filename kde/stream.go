package kde

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

const (
	maxCells   = 2048
	maxPending = 1024
	coreBins   = 2048
	// No range takes more than a draw or two in so many, or a mode found late would be lost in a cell laid out early.
	crowding = 256
)

// cell stands for all the draws that fell between lo and hi.
type cell struct{ lo, hi, center, weight float64 }

func (c *cell) absorb(other cell) {
	c.weight += other.weight
	c.center += (other.center - c.center) * (other.weight / c.weight)
	c.lo, c.hi = min(c.lo, other.lo), max(c.hi, other.hi)
}

// bin is a cell of the core, with positions in units of its width.
type bin struct{ count, sum float64 }

// Stream summarises any number of draws in about 150 kB. The zero Stream is ready to use.
//
// Draws are kept as cells that are narrow where draws are dense, so no range has
// to be known in advance. Equal bins over the densest part, the core, take most
// draws without a search.
type Stream struct {
	cells   []cell    // in order of center
	pending []float64 // draws that fit no cell yet

	core              []bin
	coreLo, coreScale float64
	laidAt            int     // the count when the core was placed
	room              float64 // the draws that a bin or a cell may hold

	count           int
	outside         int // draws that the core did not take
	previous        float64
	least, greatest float64
	ties            int     // draws equal to the one before
	travel          float64 // the summed distance from each draw to the next
}

// Add takes the next draw of a chain. It ignores NaN and infinities.
func (s *Stream) Add(x float64) {
	if s.count == 0 {
		s.previous = math.NaN()
	}
	s.AddChain(s.previous, []float64{x})
}

// AddChain takes consecutive draws of one chain, which followed previous (NaN if
// nothing did). With it, several chains can take turns at one Stream.
func (s *Stream) AddChain(previous float64, draws []float64) {
	if s.count == 0 {
		s.least, s.greatest = math.Inf(1), math.Inf(-1)
	}
	ties, travel := 0, 0.0
	for _, x := range draws {
		at := (x - s.coreLo) * s.coreScale
		switch {
		case at > 0 && at < coreBins && s.core[int(at)].count < s.room:
			b := &s.core[int(at)]
			b.count++
			b.sum += at
			s.count++
		case math.IsNaN(x - x):
			continue
		default:
			s.addOutside(x)
		}
		if x < s.least {
			s.least = x
		}
		if x > s.greatest {
			s.greatest = x
		}
		jump := math.Abs(x - previous)
		if math.Float64bits(jump) == 0 { // as integers, this compiles without a branch
			ties++
		}
		if jump <= math.MaxFloat64 {
			travel += jump
		}
		previous = x
	}
	s.previous, s.ties, s.travel = previous, s.ties+ties, s.travel+travel
}

// Count returns the number of draws taken.
func (s *Stream) Count() int { return s.count }

// Clone returns an independent copy.
func (s *Stream) Clone() *Stream {
	c := *s
	c.cells, c.pending, c.core = slices.Clone(s.cells), slices.Clone(s.pending), slices.Clone(s.core)
	return &c
}

func (s *Stream) addOutside(x float64) {
	s.count++
	s.outside++
	s.room = 16 + 2*float64(s.count)/crowding
	i := sort.Search(len(s.cells), func(i int) bool { return s.cells[i].hi >= x })
	if i < len(s.cells) && s.cells[i].lo <= x && x <= s.cells[i].hi && (s.cells[i].weight < s.room || s.cells[i].lo == s.cells[i].hi) {
		s.cells[i].absorb(cell{x, x, x, 1})
	} else {
		s.pending = append(s.pending, x)
	}
	// The draws may have moved away from the core, so it is placed afresh as they multiply.
	if relay := s.count >= max(8*s.laidAt, maxPending); relay {
		s.cells, s.pending = s.thin(merge(s.loose(), s.coreCells())), s.pending[:0]
		s.layCore()
	} else if len(s.pending) == maxPending {
		s.cells, s.pending = s.thin(s.loose()), s.pending[:0]
	}
}

// loose returns, in order, every draw outside the core.
func (s *Stream) loose() []cell { return merge(s.cells, exactCells(s.pending)) }

// exactCells returns one cell for each distinct finite value.
func exactCells(values []float64) []cell {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	cells := make([]cell, 0, len(sorted))
	for _, x := range sorted {
		if last := len(cells) - 1; last >= 0 && cells[last].center == x {
			cells[last].weight++
		} else if !math.IsNaN(x - x) {
			cells = append(cells, cell{x, x, x, 1})
		}
	}
	return cells
}

func (s *Stream) coreCells() []cell {
	cells := make([]cell, 0, len(s.core))
	width := 1 / s.coreScale
	for i, b := range s.core {
		if b.count > 0 {
			lo := s.coreLo + float64(i)*width
			cells = append(cells, cell{lo, lo + width, s.coreLo + b.sum/b.count*width, b.count})
		}
	}
	return cells
}

// layCore centres the core on the shortest range that holds a quarter of the draws.
func (s *Stream) layCore() {
	const span = 20 // in such ranges
	s.laidAt, s.core, s.coreScale = s.count, nil, 0
	if len(s.cells) <= maxAtoms {
		return // exact values are worth more, and a search among so few is quick
	}
	lo, width, weight, first := 0.0, math.Inf(1), 0.0, 0
	for _, c := range s.cells {
		weight += c.weight
		for ; weight >= float64(s.count)/4; first++ {
			if w := c.hi - s.cells[first].lo; w < width {
				lo, width = s.cells[first].lo, w
			}
			weight -= s.cells[first].weight
		}
	}
	if scale := coreBins / (span * width); scale > 0 && scale < math.MaxFloat64 && width > 1e-12*math.Abs(lo) {
		s.core, s.coreLo, s.coreScale = make([]bin, coreBins), lo-(span-1)*width/2, scale
	}
}

func merge(a, b []cell) []cell {
	merged := make([]cell, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if cmp.Less(b[0].center, a[0].center) {
			a, b = b, a
		}
		merged, a = append(merged, a[0]), a[1:]
	}
	return append(append(merged, a...), b...)
}

// thin joins neighbours until at most maxCells remain, first those whose joining
// moves the least weight the least far.
func (s *Stream) thin(cells []cell) []cell {
	light := func(a, b cell) bool { return a.weight+b.weight <= float64(s.count)/crowding }
	cost := func(a, b cell) float64 { return (max(a.hi, b.hi) - min(a.lo, b.lo)) * (a.weight + b.weight) }
	cells = dissolve(cells)
	for len(cells) > maxCells {
		const stride = 8 // a sample of the costs is enough to set the limit
		var costs []float64
		for i := 1; i < len(cells); i += stride {
			if light(cells[i-1], cells[i]) { // the pairs are too many for all to be heavy
				costs = append(costs, cost(cells[i-1], cells[i]))
			}
		}
		slices.Sort(costs)
		limit := costs[len(costs)/2]
		cells = joinWhile(cells[:0], cells, func(a, b cell) bool { return light(a, b) && cost(a, b) <= limit })
	}
	return cells
}

// joinWhile appends cells to into, each joined to the one before if they may be.
func joinWhile(into, cells []cell, may func(a, b cell) bool) []cell {
	for _, c := range cells {
		if last := len(into) - 1; last >= 0 && may(into[last], c) {
			into[last].absorb(c)
		} else {
			into = append(into, c)
		}
	}
	return into
}
