package view

import (
	"math"
	"strconv"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/numeric"
	"mixwell/internal/varname"
	"mixwell/sampler"
	"mixwell/ui/plot"
)

// section is variables that share an axis: elements of one vector, or scalars of a like scale.
type section struct {
	vector    string // the name of that vector; empty for scalars
	first     int    // the variable that was declared first
	variables []int
	axis      plot.Axis // has no range until there are figures
}

// forestList is the rows of the forest, from the top down.
type forestList struct {
	sections   []*section
	rows       []listRow
	placeOf    map[int]int // the index in rows, by variable
	nameWidth  int         // of the longest name
	draws      int         // the number that there were when it was made
	isComplete bool        // it was made from the figures of every row
}

type listRow struct{ variable, section int }

func newForestList(r *draws.Record, sections []*section) *forestList {
	list := &forestList{sections: sections, placeOf: map[int]int{}, draws: r.Draws()}
	for i, section := range sections {
		for _, v := range section.variables {
			list.placeOf[v] = len(list.rows)
			list.rows = append(list.rows, listRow{variable: v, section: i})
			list.nameWidth = max(list.nameWidth, plot.Width(r.Name(v)))
		}
	}
	return list
}

func variablesOf(rows []listRow) []int {
	variables := make([]int, len(rows))
	for i, row := range rows {
		variables[i] = row.variable
	}
	return variables
}

// height returns the rows of the screen that the whole list takes.
func (l *forestList) height(layout plot.ListLayout) int {
	return layout.Height(len(l.sections), len(l.rows))
}

// sectionOf returns a listed variable's section, or nil if there is no list.
func (l *forestList) sectionOf(v int) *section {
	if l == nil {
		return nil
	}
	return l.sections[l.rows[l.placeOf[v]].section]
}

// byVector gathers the elements of each vector, and the scalars that stand between vectors.
func byVector(r *draws.Record, variables []int) []*section {
	var sections []*section
	ofVector := map[string]*section{}
	var scalars *section // those since the last vector
	for _, v := range variables {
		vector, isElement := varname.Vector(r.Name(v))
		into := scalars
		if isElement {
			into = ofVector[vector]
		}
		if into == nil {
			into = &section{}
			sections = append(sections, into)
		}
		into.variables = append(into.variables, v)
		scalars = into
		if isElement {
			into.vector = vector
			ofVector[vector] = into
			scalars = nil
		}
	}
	return sections
}

// divide puts the variables in sections. Those that shared an axis in the old list, which may be
// nil, are slower to part. A section that begins as an old one did keeps its axis.
func divide(r *draws.Record, variables []int, e *forestEstimates, old *forestList) []*section {
	// A long vector is of like things, and its picture is about how they differ.
	// A short one may be coefficients, each in units of its own.
	const mostToDivide = 20
	var sections []*section
	for _, group := range byVector(r, variables) {
		if group.vector != "" && len(group.variables) > mostToDivide {
			sections = append(sections, group)
		} else {
			sections = append(sections, group.byScale(r, e, old)...)
		}
	}
	for _, section := range sections {
		section.first = section.variables[0]
		if before := old.sectionOf(section.first); before != nil && before.first == section.first {
			section.axis = before.axis
		}
	}
	return sections
}

// byScale cuts a section before each variable that cannot share an axis with those above it.
func (sec *section) byScale(r *draws.Record, e *forestEstimates, old *forestList) []*section {
	var parts []*section
	var sizes spread // of the last part
	canJoin := func(v, above int) bool {
		// Such a column is in no parameter's units, even if its values happen to be near.
		if r.IsAboutSampler(v) || r.IsAboutSampler(above) {
			return false
		}
		joined := sizes
		joined.add(e.row(v))
		wereTogether := old != nil && old.isComplete && old.sectionOf(v) == old.sectionOf(above)
		return joined.canShareAxis(sec.vector != "", wereTogether)
	}
	for i, v := range sec.variables {
		if i == 0 || !canJoin(v, sec.variables[i-1]) {
			parts = append(parts, &section{vector: sec.vector})
			sizes = spread{}
		}
		last := parts[len(parts)-1]
		last.variables = append(last.variables, v)
		sizes.add(e.row(v))
	}
	return parts
}

// spread describes the pooled intervals of some variables. The zero value is that of none.
type spread struct {
	span              valueSpan
	narrowest, widest float64 // of those that are more than a point
}

func (s *spread) add(row *estimate.ForestRow) {
	if row == nil || !row.Pooled.Known() {
		return
	}
	interval := row.Pooled.Asked
	s.span.add(interval.Lo, interval.Hi)
	if width := interval.Width(); width > 0 {
		if s.widest == 0 || width < s.narrowest {
			s.narrowest = width
		}
		s.widest = max(s.widest, width)
	}
}

// canShareAxis reports whether the narrowest interval would be readable beside the rest.
// The elements of a vector are meant to be compared, so only their widths can part them.
func (s *spread) canShareAxis(areElements, wereTogether bool) bool {
	const (
		narrowestOfWidest = 1.0 / 20 // for elements
		narrowestOfAxis   = 1.0 / 8  // for scalars
		widestOfAxis      = 1.0 / 3  // for scalars, which may be of a like width and yet far apart
	)
	allowance := 1.0
	if wereTogether { // so that chance does not part them and join them by turns
		allowance = 1.5
	}
	narrowest, widest := allowance*s.narrowest, allowance*s.widest
	if areElements {
		return narrowest >= narrowestOfWidest*s.widest
	}
	return narrowest >= narrowestOfAxis*s.span.Width() && widest >= widestOfAxis*s.span.Width()
}

// valueSpan is the range of some values. The zero value has none.
type valueSpan struct {
	sampler.Interval
	hasValues bool
}

func (s *valueSpan) add(values ...float64) {
	for _, x := range values {
		switch {
		case !numeric.IsFinite(x):
		case s.hasValues:
			s.Lo, s.Hi = min(s.Lo, x), max(s.Hi, x)
		default:
			*s = valueSpan{Interval: sampler.Interval{Lo: x, Hi: x}, hasValues: true}
		}
	}
}

func (s *valueSpan) addIntervals(i *estimate.Intervals) {
	if i.Known() {
		s.add(i.Asked.Lo, i.Asked.Hi, i.Half.Lo, i.Half.Hi, i.Median)
	}
}

// fitAxes makes each section's axis hold all its rows, whether or not they are on screen.
// An axis moves only if they no longer fit it, or have come to fill little of it.
func (l *forestList) fitAxes(e *forestEstimates) {
	const leastFill = 0.5
	for _, section := range l.sections {
		span := section.span(e)
		axis := section.axis
		fits := span.Lo >= axis.Lo && span.Hi <= axis.Hi && axis.Hi > axis.Lo
		isTooWide := span.Width() < leastFill*(axis.Hi-axis.Lo)
		if span.hasValues && (!fits || isTooWide && e.hasAll()) {
			section.axis = axisAround(span.Interval)
		}
	}
}

// span returns the range of all that is drawn in a section.
func (sec *section) span(e *forestEstimates) valueSpan {
	var span valueSpan
	for _, v := range sec.variables {
		row := e.row(v)
		if row == nil {
			continue
		}
		span.add(row.TrueMedian)
		span.addIntervals(&row.Pooled)
		span.addIntervals(&row.Against)
		for i := range row.Chains {
			span.addIntervals(&row.Chains[i])
		}
	}
	return span
}

// axisAround leaves room for the intervals to move. It takes in zero if that is near,
// and does not cross zero if they do not.
func axisAround(span sampler.Interval) plot.Axis {
	const margin, near = 0.06, 0.3 // as shares of the span
	lo := span.Lo - margin*span.Width()
	hi := span.Hi + margin*span.Width()
	isNear := func(end float64) bool { return math.Abs(end) < near*span.Width() }
	if span.Lo >= 0 && isNear(span.Lo) {
		lo = 0
	}
	if span.Hi <= 0 && isNear(span.Hi) {
		hi = 0
	}
	return plot.Round(lo, hi)
}

// keyedAxis returns the section's axis, with the key by which it is zoomed.
func (sec *section) keyedAxis() plot.Axis {
	axis := sec.axis
	axis.Key = "section " + strconv.Itoa(sec.first)
	if len(sec.variables) == 1 {
		axis.Key = variableKey(sec.first)
	}
	return axis
}
