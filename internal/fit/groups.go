package fit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mixwell/internal/numeric"
	"mixwell/internal/words"
	"mixwell/sampler/target"
)

// MostGroups is as many as one chart can show without confusion.
const MostGroups = 4

// rowGroup is the rows that share the values of some predictors.
type rowGroup struct {
	name string
	rows []int
}

// othersThan lists the predictors that vary, apart from x. A file does not say which of the data
// are predictors, so it has none.
func (s *study) othersThan(x string) []target.Column {
	if s.isStored {
		return nil
	}
	isLeftOut := func(p target.Column) bool { return p.Name == x || p.Span.Width() <= 0 }
	return slices.DeleteFunc(slices.Clone(s.Predictors), isLeftOut)
}

// oneGroup is all the rows together.
func (s *study) oneGroup() []rowGroup { return []rowGroup{{rows: numeric.Indices(len(s.rows))}} }

// groupAgainst is groupBy for a plot against x. A predictor that is tied to x makes no groups.
func (s *study) groupAgainst(x target.Column) (groups []rowGroup, rest []target.Column) {
	var free, tied []target.Column
	for _, p := range s.othersThan(x.Name) {
		if hasColumn(s.Predictors, x.Name) && s.isTiedTo(p, x) {
			tied = append(tied, p)
		} else {
			free = append(free, p)
		}
	}
	groups, rest = s.groupBy(free)
	return groups, append(rest, tied...)
}

// groupBy splits the rows by as many of some predictors as leave them in few groups.
// It also returns the rest of the predictors.
func (s *study) groupBy(predictors []target.Column) (groups []rowGroup, rest []target.Column) {
	const leastMeanRows = 3 // or a number that differs in every row could pass for a group
	groups = s.oneGroup()
	for _, p := range predictors {
		split := s.split(groups, p)
		isGroup := p.Labels != nil || isZeroOrOne(p) || len(s.rows) >= leastMeanRows*len(split)
		if isGroup && len(split) <= MostGroups {
			groups = split
		} else {
			rest = append(rest, p)
		}
	}
	return groups, rest
}

func (s *study) split(groups []rowGroup, by target.Column) []rowGroup {
	var split []rowGroup
	for _, group := range groups {
		rowsOf := rowsByValue(numeric.At(by.Values, s.rows), group.rows)
		for _, value := range slices.Sorted(maps.Keys(rowsOf)) {
			name := describeValue(by, value)
			if by.Labels != nil && !startsWithDigit(by.Labels[int(value)-1]) {
				name = by.Labels[int(value)-1] // a word needs no more
			}
			name = strings.TrimPrefix(group.name+", "+name, ", ")
			split = append(split, rowGroup{name: name, rows: rowsOf[value]})
		}
	}
	return split
}

func startsWithDigit(label string) bool { return strings.IndexAny(label, "-0123456789") == 0 }

func rowsByValue(values []float64, rows []int) map[float64][]int {
	rowsOf := map[float64][]int{}
	for _, i := range rows {
		rowsOf[values[i]] = append(rowsOf[values[i]], i)
	}
	return rowsOf
}

func describeValue(column target.Column, value float64) string {
	if column.Labels != nil {
		return column.Name + " = " + column.Labels[int(value)-1]
	}
	return column.Name + " = " + words.Number(value, 3)
}

// typicalValue returns a predictor's median or, for a group, the one that has the most rows.
func typicalValue(p target.Column) float64 {
	if p.Labels == nil {
		return median(p.Values)
	}
	rowsOf := rowsByValue(p.Values, numeric.Indices(len(p.Values)))
	bySize := func(a, b float64) int { return cmp.Compare(len(rowsOf[a]), len(rowsOf[b])) }
	return slices.MaxFunc(slices.Sorted(maps.Keys(rowsOf)), bySize)
}

// median returns the middle value, or the greater of the middle two.
func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// describeTypical says at what values some predictors are held.
func (s *study) describeTypical(predictors []target.Column) []string {
	var descriptions []string
	for _, p := range predictors {
		if p.Name != s.Trials { // an expected share does not depend on them
			descriptions = append(descriptions, describeValue(p, typicalValue(p)))
		}
	}
	return descriptions
}
