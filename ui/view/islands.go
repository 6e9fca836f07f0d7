package view

import (
	"math"
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"
	"gonum.org/v1/gonum/floats"

	"mixwell/internal/estimate"
	"mixwell/internal/words"
	"mixwell/ui/plot"
	"mixwell/ui/source"
)

var islandsKind = kind{
	name:  "islands",
	suits: ofOneRun,
	lacks: func(s *source.Snapshot) string {
		if islandsOf(s) == 0 {
			return "--target islands"
		}
		return ""
	},
	open:        func() view { return &islandsView{} },
	isPreferred: true,
	placesStep:  true,
	animates:    true,
}

func islandsOf(s *source.Snapshot) int {
	if s.Problem == nil {
		return 0
	}
	return s.Problem.Islands
}

// islandsView is a ring of islands, cut open and seen from the sea. Each is as high as it is
// likely, and has a column that grows with the walker's visits until it is as high too.
type islandsView struct{ defaults }

func (*islandsView) update(*shared, tea.Msg) tea.Msg { return nil }

func (*islandsView) panes(s *shared, r plot.Rect) []pane {
	const narrowStep = 34
	if !s.showsStep() {
		return []pane{{place: r, panel: islandsPanel}}
	}
	if r.W < plot.SideBySideWidth {
		above, below := r.Top(r.H - min(stepRows, r.H/2))
		return []pane{{place: above, panel: islandsPanel}, stepPane(below)}
	}
	left, right := r.Left(r.W - max(narrowStep, r.W/4))
	return append([]pane{{place: left, panel: islandsPanel}}, s.traceColumn(right, 0)...)
}

// visits returns how many draws after warm-up have been on each island.
func (s *shared) visits() []float64 {
	return estimate.Visits(s.Record, s.densities.byVariable[0], s.Problem.Islands)
}

// seascape is the figure of the islands. Heights are in the units of their sizes.
type seascape struct {
	*shared
	plot.Figure
	count   float64   // of islands
	row     float64   // the height of one row of cells
	columns []float64 // the heights of the visits
	played  float64

	columnWidth float64
	roundness   float64 // of an island, from 0 for a block to 1 for a hill
}

func islandsPanel(s *shared, r plot.Rect) plot.Panel {
	sea := seascape{shared: s, count: float64(s.Problem.Islands), played: s.sharePlayed()}
	visits := s.visits()
	if sea.played < 1 { // a visit counts once the walker has landed
		for i := range s.Record.Chains {
			if chain := &s.Record.Chains[i]; chain.Len > chain.Warmup {
				island := int(chain.Row(chain.Len - 1)[0])
				visits[island-1] = max(visits[island-1]-1, 0)
			}
		}
	}
	sea.layOut(r, visits)
	sea.addIslands()
	sea.addVisits(visits)
	sea.Layers = append(sea.Layers, plot.Layer{
		Kind: plot.Bars, Ink: plot.Truth, Width: 2 * sea.count, Fade: 0.45,
		X: []float64{sea.count / 2}, Y: []float64{sea.row},
	})
	for chain := min(len(s.Record.Chains), mostLines) - 1; chain >= 0; chain-- {
		sea.addWalker(chain)
	}
	last := words.Whole(sea.count)
	return plot.Panel{
		Rect:    r,
		Title:   last + " islands",
		Note:    "a ring: " + last + " is next to 1",
		Figures: []plot.Figure{sea.Figure},
	}
}

// layOut sets the axes, which are not drawn, and the rows of figures under them.
func (sea *seascape) layOut(r plot.Rect, visits []float64) {
	const skyRows, leastRowsForDue = 2, 9
	numbers := plot.Footing{Name: "island"}
	counts := plot.Footing{Name: "visits"}
	due := plot.Footing{Name: "due"}
	total, truth := floats.Sum(visits), sea.Truth(0)
	for i, count := range visits {
		numbers.Texts = append(numbers.Texts, plot.Span{Text: strconv.Itoa(i + 1)})
		counts.Texts = append(counts.Texts, plot.Span{Text: words.Short(count), Ink: plot.Estimate})
		if truth != nil {
			expected := words.Short(total * truth.Density(float64(i+1)))
			due.Texts = append(due.Texts, plot.Span{Text: expected, Ink: plot.Good})
		}
	}
	sea.Footings = []plot.Footing{numbers, counts}
	if truth != nil && r.Inside().H >= leastRowsForDue {
		sea.Footings = append(sea.Footings, due)
	}
	rows := float64(r.Inside().H - len(sea.Footings))
	sky := max(skyRows, rows/5)
	sea.row = sea.count / max(rows-1-sky, 1)
	sea.X = plot.Axis{Lo: 0.5, Hi: sea.count + 0.5, Hidden: true, Count: true, Name: "island"}
	sea.X.Key = variableKey(0)
	sea.Y = plot.Axis{Hi: sea.count + (1+sky)*sea.row, Hidden: true, IsHeight: true}
	sea.Tag = takesDrops
	sea.columnWidth = 0.26
	sea.roundness = 1
	if sea.isInCells() {
		sea.fitCells(r)
	}
}

// fitCells gives every island the same whole number of columns, of which the last is sea.
func (sea *seascape) fitCells(r plot.Rect) {
	p := plot.Panel{Rect: r, Figures: []plot.Figure{sea.Figure}}
	columns := float64(p.Columns())
	each := math.Floor(columns / sea.count)
	if each < 6 { // with so few steps, a hill would look like a tower
		sea.roundness = 0.25
	}
	if each < 2 {
		return
	}
	margin := math.Floor((columns - each*sea.count + 1) / 2)
	const tieBreak = 1e-3 // so that a centre between two columns always goes to the same side
	sea.X.Lo = 1 - (margin+(each-2)/2+tieBreak)/each
	// A column of visits takes about a third of its island, and lies in the middle.
	land := each - 1
	sea.columnWidth = max(land-2*math.Round(land/3), 1) / each
	sea.X.Hi = sea.X.Lo + (columns-1)/each
}

// isInSight reports whether an island is drawn. While the truth is hidden, only those are that
// the walker knows of: where it is, and where it has just thought of going.
func (sea *seascape) isInSight(island float64) bool {
	if !sea.TruthIsHidden {
		return true
	}
	if detail := sea.Live.Detail(); sea.showsMove() {
		return island == detail.From[0] || island == detail.Proposal[0]
	}
	at, _ := sea.position(0, 0)
	return island == at
}

func (sea *seascape) addIslands() {
	const halfWidth = 0.46
	inSight := make([]bool, int(sea.count)+2)
	for island := 1.0; island <= sea.count; island++ {
		inSight[int(island)] = sea.isInSight(island)
	}
	seaLevel, last, roundness := sea.row, sea.count, sea.roundness
	height := func(x float64) float64 {
		island := max(1, min(math.Round(x), last))
		fromTop := (x - island) / halfWidth
		if math.Abs(fromTop) >= 1 || !inSight[int(island)] {
			return 0
		}
		return seaLevel + island*(1-roundness*fromTop*fromTop)
	}
	land := plot.Layer{Kind: plot.Fill, Ink: plot.Land, Name: "size", Func: plot.Each(height)}
	sea.Layers = append(sea.Layers, land)
}

// addVisits scales the columns so that together they are as high as the islands. Until there are
// enough visits for that, each adds the same height, and the columns are seen to grow.
func (sea *seascape) addVisits(visits []float64) {
	allSizes := sea.count * (sea.count + 1) / 2
	const visitsToFill = 3 // for each unit of size
	each := allSizes / max(floats.Sum(visits), visitsToFill*allSizes)
	bars := plot.Layer{Kind: plot.Bars, Ink: plot.Estimate, Name: "visits", Width: sea.columnWidth}
	for i, count := range visits {
		sea.columns = append(sea.columns, each*count)
		if count > 0 {
			addPoint(&bars, float64(i+1), sea.row+each*count)
		}
	}
	sea.Layers = append(sea.Layers, bars)
}

// perch returns where a walker stands on an island: on top of it, and of its column.
func (sea *seascape) perch(island float64) place {
	top := max(island, sea.columns[int(island)-1])
	const lift = 1.7 // rows: the sea's, and most of the walker's own
	return place{x: island, y: min(top+lift*sea.row, sea.Y.Hi-sea.row)}
}

func (sea *seascape) addWalker(chain int) {
	const shown, decided = 0.3, 0.45
	island, known := sea.position(chain, 0)
	if !known {
		return
	}
	at := sea.perch(island)
	if sea.showsMove() && chain < len(sea.Live.Details) {
		detail := sea.Live.Details[chain]
		arc := sea.arc(detail.From[0], detail.Proposal[0], detail.Hop)
		if chain == 0 {
			sea.addArc(firstPart(arc, phase(sea.played, 0, shown)))
		}
		switch {
		case detail.Accepted && sea.played < 1:
			flown := firstPart(arc, eased(phase(sea.played, decided, 1)))
			at = flown[len(flown)-1]
			at.x = math.Mod(at.x-0.5+sea.count, sea.count) + 0.5
		case !detail.Accepted && chain == 0 && sea.played >= decided:
			refused := sea.perch(detail.Proposal[0])
			sea.Layers = append(sea.Layers, plot.MarkAt(refused.x, refused.y, '×', plot.Bad))
		}
	}
	walker := through(plot.Sprite, plot.Strong, at)
	walker.Mark = sea.chainMark(chain)
	if len(sea.Record.Chains) > 1 {
		walker.Ink = plot.SeriesInk(chain)
	} else {
		walker.Name = "walker"
	}
	sea.Layers = append(sea.Layers, walker)
}

// arc returns the line of a hop. One that goes round the ring runs off the end of the figure.
func (sea *seascape) arc(from, to, direction float64) []place {
	const segments = 16
	start, end := sea.perch(from), sea.perch(to)
	if direction != 0 {
		end.x = from + direction
	}
	rise := min(sea.Y.Hi-max(start.y, end.y), 2*sea.row)
	arc := make([]place, segments+1)
	for i := range arc {
		share := float64(i) / segments
		arc[i] = start.towards(end, share)
		arc[i].y += rise * 4 * share * (1 - share)
	}
	return arc
}

// addArc draws it once where it is, and once at each place a whole turn of the ring away.
func (sea *seascape) addArc(arc []place) {
	for _, turn := range []float64{-sea.count, 0, sea.count} {
		turned := slices.Clone(arc)
		for i := range turned {
			turned[i].x += turn
		}
		sea.Layers = append(sea.Layers, through(plot.Stroke, plot.Proposal, turned...))
	}
}
