package kde

import (
	"math"
	"slices"
	"sort"

	"mixwell/internal/numeric"
)

const (
	maxCells   = 2048
	maxPending = 1024
	gridBins   = 2048
	// Cells are joined only up to 1/minParts of the draws, and a cell or a bin is full at about
	// twice that. Otherwise a mode that is found late would vanish into a wide cell made early.
	minParts = 256
)

// bin is one of the equal parts of a stream's grid.
type bin struct {
	count float64
	sum   float64 // of its draws' positions, in bin widths from the start of the grid
}

// Stream summarises any number of draws in about 150 kB. The zero Stream is ready to use.
//
// Draws are kept as cells that are narrow where draws are dense, so no range has
// to be known in advance. Finding a draw's cell takes a search, so for speed a
// grid of equal bins covers the densest part, and takes most of the draws.
type Stream struct {
	cells   []cell    // the draws that are neither in the grid nor pending
	pending []float64 // draws that fit no cell, and are waiting to be made into cells

	grid         []bin   // nil if there is none
	gridLo       float64 // where the first bin starts
	binsPerUnit  float64 // zero if there is no grid
	gridPlacedAt int     // the count when the grid was last placed
	maxWeight    float64 // the number of draws at which a bin or a cell is full

	count           int
	offGrid         int // the number of draws that the grid did not take
	previous        float64
	least, greatest float64
	repeats         int     // the number of draws that equal the one before
	travel          float64 // the summed distance from each draw to the next

	onlyTotals bool // the draws will be sorted after all, so no more cells are made
}

// Add takes the next draw of a chain. It ignores NaN and infinities.
func (s *Stream) Add(x float64) {
	if s.count == 0 {
		s.previous = math.NaN()
	}
	s.AddChain(s.previous, []float64{x})
}

// AddChain takes consecutive draws of one chain. The draw before them in that chain
// is previous, or NaN if there was none. Several chains can so share one Stream.
func (s *Stream) AddChain(previous float64, draws []float64) {
	if s.count == 0 {
		s.least = math.Inf(1)
		s.greatest = math.Inf(-1)
	}
	repeats := 0
	travel := 0.0
	for _, x := range draws {
		position := (x - s.gridLo) * s.binsPerUnit
		switch {
		case position > 0 && position < gridBins && s.grid[int(position)].count < s.maxWeight:
			b := &s.grid[int(position)]
			b.count++
			b.sum += position
			s.count++
		case !numeric.IsFinite(x):
			continue
		case s.onlyTotals:
			s.count++
		default:
			s.addOffGrid(x)
		}
		if x < s.least {
			s.least = x
		}
		if x > s.greatest {
			s.greatest = x
		}
		change := x - previous
		jump := math.Abs(change)
		if math.Float64bits(jump) == 0 { // unlike jump == 0, this compiles without a branch
			repeats++
		}
		if numeric.IsFinite(change) {
			travel += jump
		}
		previous = x
	}
	s.previous = previous
	s.repeats += repeats
	s.travel += travel
}

// Count returns the number of draws taken.
func (s *Stream) Count() int { return s.count }

// Clone returns an independent copy.
func (s *Stream) Clone() *Stream {
	clone := *s
	clone.cells = slices.Clone(s.cells)
	clone.pending = slices.Clone(s.pending)
	clone.grid = slices.Clone(s.grid)
	return &clone
}

// addOffGrid takes a draw that is outside the grid, or whose bin is full.
func (s *Stream) addOffGrid(x float64) {
	const (
		baseWeight      = 16 // a bin or a cell may always hold this many draws
		growthToReplace = 8  // the grid is placed again whenever the count grows by this factor
	)
	s.count++
	s.offGrid++
	s.maxWeight = baseWeight + 2*float64(s.count)/minParts
	if c := s.cellWithRoomFor(x); c != nil {
		c.absorb(pointCell(x))
	} else {
		s.pending = append(s.pending, x)
	}

	switch {
	case s.count >= max(growthToReplace*s.gridPlacedAt, maxPending):
		// The draws may have moved away from the grid since it was placed.
		s.cells = compress(s.allCells(), s.count)
		s.pending = s.pending[:0]
		s.placeGrid()
	case len(s.pending) == maxPending:
		s.cells = compress(s.offGridCells(), s.count)
		s.pending = s.pending[:0]
	}
}

// cellWithRoomFor returns the cell that covers x, or nil if there is none or it is full.
// A cell of a single value is never full, because it loses no detail.
func (s *Stream) cellWithRoomFor(x float64) *cell {
	i := sort.Search(len(s.cells), func(i int) bool { return s.cells[i].hi >= x })
	if i == len(s.cells) {
		return nil
	}
	c := &s.cells[i]
	covers := c.lo <= x && x <= c.hi
	if covers && (c.weight < s.maxWeight || c.isPoint()) {
		return c
	}
	return nil
}

// gridMissedMany reports whether over a quarter of the draws fell off the grid, apart from those
// that came before there was one. The cells that were made along the way suit such draws poorly.
func (s *Stream) gridMissedMany() bool { return s.offGrid > maxPending+s.count/4 }

// allCells returns every draw, as a new list of cells.
func (s *Stream) allCells() []cell { return mergeCells(s.offGridCells(), s.gridCells()) }

// offGridCells returns the draws that are not in the grid, as a new list of cells.
func (s *Stream) offGridCells() []cell { return mergeCells(s.cells, exactCells(s.pending)) }

// gridCells returns a cell for each bin that has draws.
func (s *Stream) gridCells() []cell {
	cells := make([]cell, 0, len(s.grid))
	width := 1 / s.binsPerUnit
	for i, b := range s.grid {
		if b.count > 0 {
			lo := s.gridLo + float64(i)*width
			center := s.gridLo + b.sum/b.count*width
			cells = append(cells, cell{lo: lo, hi: lo + width, center: center, weight: b.count})
		}
	}
	return cells
}

// sampleFrom joins the stream's totals to cells that describe its draws.
func (s *Stream) sampleFrom(cells []cell) sample {
	// A cell made from a bin may reach past the outermost draw, so it is trimmed.
	for i, c := range cells {
		cells[i].lo = max(c.lo, min(s.least, c.center))
		cells[i].hi = min(c.hi, max(s.greatest, c.center))
	}
	return sample{
		cells:    cells,
		count:    float64(s.count),
		repeats:  float64(s.repeats),
		travel:   s.travel,
		least:    s.least,
		greatest: s.greatest,
	}
}

// placeGrid starts an empty grid, centred on the densest quarter of the draws.
// All the draws so far must be in s.cells.
func (s *Stream) placeGrid() {
	const (
		gridSpan         = 20    // in widths of the densest quarter
		minRelativeWidth = 1e-12 // any narrower, and rounding error would be as wide as a bin
	)
	s.gridPlacedAt = s.count
	s.grid = nil
	s.binsPerUnit = 0
	if len(s.cells) <= maxAtoms {
		return // the draws may be discrete, so their exact values are kept
	}
	lo, width := s.densestQuarter()
	binsPerUnit := gridBins / (gridSpan * width)
	isUsableScale := binsPerUnit > 0 && binsPerUnit < math.MaxFloat64
	if isUsableScale && width > minRelativeWidth*math.Abs(lo) {
		s.grid = make([]bin, gridBins)
		s.gridLo = lo - (gridSpan-1)*width/2
		s.binsPerUnit = binsPerUnit
	}
}

// densestQuarter returns the shortest range of cells that holds a quarter of the draws.
func (s *Stream) densestQuarter() (lo, width float64) {
	quarter := float64(s.count) / 4
	width = math.Inf(1)
	first := 0
	weight := 0.0 // of the cells from first to last
	for _, last := range s.cells {
		weight += last.weight
		for weight >= quarter {
			start := s.cells[first].lo
			if last.hi-start < width {
				lo, width = start, last.hi-start
			}
			weight -= s.cells[first].weight
			first++
		}
	}
	return lo, width
}
