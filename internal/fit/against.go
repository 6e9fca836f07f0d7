package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/numeric"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// mostBoxes is how many rows can each be shown with an interval of their own.
const mostBoxes = 64

// scatter builds the chart of an outcome against x.
type scatter struct {
	*study
	chart    *Chart
	x        target.Column
	xs       []float64 // of each row
	places   []float64 // where each is drawn
	spacing  float64   // between the places of rows that share a label
	groups   []rowGroup
	followed []followedBins
}

// against plots the outcome against one of the columns that can be its x.
//
// The curves come from a grid of x if the model allows, and so does the band if nothing else
// varies within a group. Otherwise the intervals are those of the data's own rows.
func (s *study) against(name string) *Chart {
	x := s.columnNamed(name)
	groups, rest := s.groupAgainst(x)
	sc := &scatter{study: s, x: x, xs: numeric.At(x.Values, s.rows), groups: groups}
	sc.chart = &Chart{
		X:      Axis{Name: name, Interval: x.Span, Labels: x.Labels, IsWhole: name == byRow},
		Y:      Axis{Name: s.Name, Interval: s.Span, IsWhole: s.Scale == target.Counts},
		Groups: make([]Group, len(groups)),

		Outcomes: s.Span,
	}
	sc.addData()
	grid := s.newGrid(x, groups, rest)
	switch {
	case s.Scale == target.Grades:
		sc.addBinnedMeans()
	case s.replicates == nil:
	case grid != nil && s.isRough:
	case grid != nil && grid.held == nil:
		sc.addGridBands(grid)
	default:
		sc.addRowIntervals(grid != nil)
	}
	if grid != nil {
		sc.chart.newTracer = grid.newTracer
		sc.chart.Held = s.describeTypical(grid.held)
	} else if sc.followed != nil {
		sc.chart.newTracer = meansTracer(s.NewPredictive, s.rows, sc.followed)
	}
	sc.chart.showAll()
	return sc.chart
}

// columnNamed returns one of the columns that can be the outcome's x. A predictor that is always
// 0 or 1 becomes two groups.
func (s *study) columnNamed(name string) target.Column {
	values := make([]float64, len(s.Values))
	for _, p := range slices.Concat(s.Predictors, s.Unused) {
		if p.Name == name && p.Labels == nil && isZeroOrOne(p) {
			floats.Add(values, p.Values)
			floats.AddConst(1, values)
			return target.Column{Name: name, Values: values, Labels: []string{"0", "1"}}
		}
		if p.Name == name {
			return p
		}
	}
	if name == byRow {
		for row := range values {
			values[row] = float64(row + 1)
		}
		column := target.NumberColumn(name, values)
		column.Labels = s.RowLabels
		return column
	}
	for row := range values {
		values[row] = math.NaN() // until there are draws, and in rows that are not in use
	}
	for i, predicted := range s.predicted {
		values[s.rows[i]] = predicted
	}
	return target.NumberColumn(name, values)
}

// addData places each row. Those that share a label are spread out beside one another.
func (sc *scatter) addData() {
	const share = 0.8 // of the distance between labels
	places := slices.Clone(sc.xs)
	if sc.x.Labels != nil {
		sc.chart.X.Interval = sampler.Interval{Lo: 0.5, Hi: float64(len(sc.x.Labels)) + 0.5}
		var byGroup []int
		for _, group := range sc.groups {
			byGroup = append(byGroup, group.rows...)
		}
		tied := rowsByValue(sc.xs, byGroup)
		spacing := share / float64(mostRowsIn(tied))
		for _, rows := range tied {
			for k, i := range rows {
				places[i] += spacing * (float64(k) - float64(len(rows)-1)/2)
			}
		}
		sc.spacing = spacing
	}
	sc.places = places
	for g, group := range sc.groups {
		sc.chart.Groups[g].Name = group.name
		sc.chart.Groups[g].Data = Points{
			X: numeric.At(places, group.rows),
			Y: numeric.At(sc.observed, group.rows),
		}
	}
}

func mostRowsIn(rowsOf map[float64][]int) int {
	most := 0
	for _, rows := range rowsOf {
		most = max(most, len(rows))
	}
	return most
}

func (sc *scatter) addGridBands(g *grid) {
	bands, expected := sc.bands(g)
	sc.chart.Coverage.Of = RowsInBand
	for k, band := range bands {
		group := &sc.chart.Groups[k]
		group.Band = band
		band.countInside(group.Data, expected, &sc.chart.Coverage)
	}
	if sc.Scale == target.Counts { // a count can lie just on an edge, where the grid is not exact
		sc.chart.Coverage = sc.rowCoverage
		sc.chart.Coverage.Of = RowsInBand
	}
}

// addBinnedMeans is for an outcome with so few values that only their means can be read.
func (sc *scatter) addBinnedMeans() {
	const mostBins = 12
	sc.chart.Kind = Bins
	sc.chart.Coverage.Of = BinsInIntervals
	for g, group := range sc.groups {
		count := float64(len(group.rows))
		leastRows := math.Ceil(count / min(math.Sqrt(count), mostBins))
		bins := sc.binsOf(group.rows, int(leastRows), 0)
		meansOf := func(values []float64) []float64 { return binMeans(values, bins) }
		observed := Points{X: sc.centres(bins), Y: meansOf(sc.observed)}
		means := sc.summaries(meansOf, mostReplicates)
		intervals := sc.intervalsOf(means, observed.Y, &sc.chart.Coverage)
		sc.chart.Groups[g].Observed = observed
		sc.addBoxes(g, bins, intervals)
	}
}

// binsOf is binRows, unless x is groups. Then each of those is a bin.
func (sc *scatter) binsOf(rows []int, leastRows int, width float64) [][]int {
	if sc.x.Labels != nil {
		return binRows(sc.xs, rows, 1, 0)
	}
	return binRows(sc.xs, rows, leastRows, width)
}

// addRowIntervals gives each row its interval, or pools neighbours if they are many or alike.
func (sc *scatter) addRowIntervals(hasGrid bool) {
	const (
		smoothBins = 100
		roughBins  = 20
		roughRows  = 15 // in a bin, so that the other predictors even out
	)
	sc.chart.Coverage = sc.rowCoverage
	isFew := len(sc.rows) <= mostBoxes
	// If there is a grid, something held still on it makes the rows' intervals differ.
	mayJoin := sc.x.Labels == nil && (!isFew || !hasGrid)
	for g, group := range sc.groups {
		switch {
		case mayJoin && followsSmoothly(sc.xs, sc.predicted, group.rows):
			bins := sc.binsOf(group.rows, 1, sc.x.Span.Width()/smoothBins)
			sc.addPooledBand(g, bins)
			line := followedBins{group: g, bins: bins, xs: sc.centres(bins)}
			sc.followed = append(sc.followed, line)
		case isFew:
			alone := slices.Collect(slices.Chunk(group.rows, 1))
			sc.addBoxes(g, alone, numeric.At(sc.rowIntervals, group.rows))
		case sc.x.Labels != nil:
			bins := sc.binsOf(group.rows, 1, 0)
			sc.addBoxes(g, bins, sc.pooledIntervals(bins))
			sc.chart.Coverage.Of = RowsInOwnIntervals
		default:
			sc.chart.Coverage.Of = RowsInOwnIntervals
			sc.addPooledBand(g, sc.binsOf(group.rows, roughRows, sc.x.Span.Width()/roughBins))
		}
	}
}

func (sc *scatter) centres(bins [][]int) []float64 { return binMeans(sc.places, bins) }

// pooledIntervals returns for each bin the interval of a new value in any one of its rows.
func (sc *scatter) pooledIntervals(bins [][]int) []sampler.Interval {
	intervals := make([]sampler.Interval, len(bins))
	for k, bin := range bins {
		intervals[k], _ = intervalOf(sc.pool(bin), sc.interval)
	}
	return intervals
}

// addPooledBand joins the intervals of some bins, and carries them on to the outermost rows.
func (sc *scatter) addPooledBand(g int, bins [][]int) {
	group := &sc.chart.Groups[g]
	intervals := sc.pooledIntervals(bins)
	group.Band.add(slices.Min(group.Data.X), intervals[0])
	for k, x := range sc.centres(bins) {
		group.Band.add(x, intervals[k])
	}
	group.Band.add(slices.Max(group.Data.X), intervals[len(bins)-1])
}

// addBoxes gives each bin a box, in which the draws' expected values will be traced.
func (sc *scatter) addBoxes(g int, bins [][]int, intervals []sampler.Interval) {
	const (
		gapShare     = 0.25
		greatestSize = 0.03 // of a box on an axis of numbers, as a share of that
	)
	group := &sc.chart.Groups[g]
	centres := sc.centres(bins)
	for k, interval := range intervals {
		width := sc.spacing * (float64(len(bins[k])) - gapShare)
		if sc.x.Labels == nil {
			even := (1 - gapShare) / float64(len(bins)*len(sc.groups))
			width = sc.x.Span.Width() * min(even, greatestSize)
		}
		group.Boxes = append(group.Boxes, Box{X: centres[k], Width: width, Interval: interval})
	}
	if len(intervals) > 0 {
		sc.followed = append(sc.followed, followedBins{group: g, bins: bins, boxes: group.Boxes})
	}
}
