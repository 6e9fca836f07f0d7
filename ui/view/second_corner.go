package view

import (
	"slices"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/sampler"
	"mixwell/ui/plot"
)

// secondCorner is the second run's distributions, found by the first run's variables.
// The zero value is that of no second run.
type secondCorner struct {
	corner  *estimate.Corner
	columns map[int]*estimate.Column
}

// secondRecord returns a clone of the second run's record for a job, or nil.
func (s *shared) secondRecord() *draws.Record {
	if s.Against == nil {
		return nil
	}
	return s.Against.Record.Clone()
}

// secondCornerOf estimates those of the first run's wanted variables that the second has too.
// The second may be nil.
func secondCornerOf(first, second *draws.Record, wanted []estimate.Wanted) secondCorner {
	if second == nil {
		return secondCorner{}
	}
	var inBoth []estimate.Wanted
	var inFirst []int
	names := second.Columns()
	for _, w := range wanted {
		if v := slices.Index(names, first.Name(w.Variable)); v >= 0 {
			inFirst = append(inFirst, w.Variable)
			w.Variable = v
			inBoth = append(inBoth, w)
		}
	}
	c := secondCorner{corner: estimate.CornerOf(second, inBoth)}
	c.columns = map[int]*estimate.Column{}
	for i, column := range c.corner.Columns {
		c.columns[inFirst[i]] = column
	}
	return c
}

// covering widens a range of a variable, so that it has the body of the second run's draws too.
func (c secondCorner) covering(v int, body sampler.Interval) sampler.Interval {
	column := c.columns[v]
	if column == nil || column.Density == nil {
		return body
	}
	return body.Hull(column.Window())
}

// contours is a layer with the second run's contours or dots. There is none unless that run has
// both variables, and x was wanted before y.
func (c secondCorner) contours(s *shared, x, y int) []plot.Layer {
	across, up := c.columns[x], c.columns[y]
	if across == nil || up == nil || s.Against == nil {
		return nil
	}
	pair := c.corner.Pair(across.Variable, up.Variable)
	if pair == nil {
		return nil
	}
	layer := plot.Layer{Kind: plot.Specks, X: pair.X, Y: pair.Y}
	if pair.Regions != nil {
		layer = plot.Layer{Kind: plot.Contour, Field: pair.Regions, Levels: regionLevels}
	}
	layer.Ink, layer.Name = plot.Rival, s.Against.Name
	return append([]plot.Layer{layer}, s.thinParts(pair, plot.Rival)...)
}
