package plot

// place is a position in a figure, in cells from the centre of its bottom left one.
type place struct{ column, row float64 }

// relief is a field's values at evenly spaced places over a figure, row by row from the bottom.
// A rim of zeros runs all round them, so that every contour is a closed loop.
type relief struct {
	values        []float64
	width, height int   // in values, with the rim
	step          place // between two of them
}

// reliefOf samples a field so many times for each cell across, and for each cell up.
func (p *placed) reliefOf(field Field, perColumn, perRow float64) *relief {
	columns := max(nearest(p.across.length()*perColumn), 1)
	rows := max(nearest(p.up.length()*perRow), 1)
	r := &relief{
		width:  columns + 3,
		height: rows + 3,
		step:   place{p.across.length() / float64(columns), p.up.length() / float64(rows)},
	}
	r.values = make([]float64, r.width*r.height)
	xs := p.across.sample(columns+1, 0, r.step.column)
	for row, y := range p.up.sample(rows+1, 0, r.step.row) {
		for column, x := range xs {
			r.values[(row+1)*r.width+column+1] = field.At(x, y)
		}
	}
	return r
}

// crossing is where a contour passes between two neighbouring values, which it gives by index.
type crossing struct{ inside, outside int }

// outlines returns the loops round the parts of the relief that reach a level, by marching squares.
// They run anticlockwise, and so clockwise round a hole. Each ends where it began.
func (r *relief) outlines(level float64) [][]place {
	next := map[crossing]crossing{}
	var starts []crossing // in a fixed order, so that a picture is the same each time
	for row := range r.height - 1 {
		for column := range r.width - 1 {
			at := row*r.width + column
			corners := [4]int{at, at + 1, at + 1 + r.width, at + r.width}
			for _, link := range r.links(corners, level) {
				next[link[0]] = link[1]
				starts = append(starts, link[0])
			}
		}
	}

	var loops [][]place
	for _, start := range starts {
		var loop []place
		at := start
		for {
			following, isNew := next[at]
			if !isNew {
				break
			}
			loop = append(loop, r.placeOf(at, level))
			delete(next, at)
			at = following
		}
		if loop != nil {
			loops = append(loops, append(loop, loop[0]))
		}
	}
	return loops
}

// links returns the pieces of contour in a square, whose corners are given anticlockwise. Each runs
// from a side on which the corners leave the region to the next on which they come back into it.
func (r *relief) links(corners [4]int, level float64) [][2]crossing {
	var isInside [4]bool
	for i, corner := range corners {
		isInside[i] = r.values[corner] >= level
	}
	var links [][2]crossing
	for from := range corners {
		if !isInside[from] || isInside[(from+1)%4] {
			continue
		}
		to := (from + 2) % 4
		for !isInside[to] {
			to = (to + 1) % 4
		}
		links = append(links, [2]crossing{
			{inside: corners[from], outside: corners[(from+1)%4]},
			{inside: corners[to], outside: corners[(to+3)%4]},
		})
	}
	return links
}

// placeOf returns where the relief has a level between two values. One that is on the rim is put
// at the figure's edge.
func (r *relief) placeOf(c crossing, level float64) place {
	share := (r.values[c.inside] - level) / (r.values[c.inside] - r.values[c.outside])
	along := func(inside, outside, length int) float64 {
		return clamp(float64(inside)+share*float64(outside-inside)-1, 0, float64(length-3))
	}
	return place{
		column: r.step.column * along(c.inside%r.width, c.outside%r.width, r.width),
		row:    r.step.row * along(c.inside/r.width, c.outside/r.width, r.height),
	}
}

// awayFromEdges cuts loops into the lines that do not run along the figure's edge.
// A line there would say that a region ends where it is only out of view.
func (r *relief) awayFromEdges(loops [][]place) (lines [][]place) {
	last := place{r.step.column * float64(r.width-3), r.step.row * float64(r.height-3)}
	isAlongEdge := func(a, b place) bool {
		return a.column == b.column && (a.column == 0 || a.column == last.column) ||
			a.row == b.row && (a.row == 0 || a.row == last.row)
	}
	for _, loop := range loops {
		from := 0
		for to := 1; to <= len(loop); to++ {
			if to < len(loop) && !isAlongEdge(loop[to-1], loop[to]) {
				continue
			}
			if to-from > 1 {
				lines = append(lines, loop[from:to])
			}
			from = to
		}
	}
	return lines
}
