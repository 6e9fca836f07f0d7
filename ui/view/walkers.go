package view

import (
	"mixwell/internal/numeric"
	"mixwell/ui/plot"
)

// This file has the layers that show an ensemble. Its walkers are too many to tell apart, so they
// are one cloud, from which only the first stands out.

const (
	walkerMark     = '•'
	cloudMark      = '●' // over a scatter of draws, a walker needs a larger mark
	partnerMark    = '◆'
	walkersInk     = plot.Estimate
	pastWalkersInk = plot.Faint
)

// showsWalkers reports whether the present positions of an ensemble's walkers are to be marked.
func (s *shared) showsWalkers() bool { return s.Record.Walkers && !s.isStill() }

// walkerMarks is a layer with no points yet.
func walkerMarks(mark rune) plot.Layer {
	return plot.Layer{Kind: plot.Marks, Mark: mark, Ink: walkersInk}
}

// walkersAgainstLast marks each walker's latest draw of a variable against the one before.
func (s *shared) walkersAgainstLast(v int) plot.Layer {
	cloud := walkerMarks(cloudMark)
	for i := range s.Record.Chains {
		if latest := latestLine(s.Record, i, v, 1).Y; len(latest) == 2 {
			addPoint(&cloud, latest[0], latest[1])
		}
	}
	return cloud
}

// walkerPins stands every walker on a variable's density.
func (s *shared) walkerPins(v int, heightAt func(float64) float64) plot.Layer {
	pins := walkerMarks(walkerMark)
	pins.Kind = plot.Pins
	for i := range s.Record.Chains {
		if x, known := s.position(i, v); known && numeric.IsFinite(x) {
			addPoint(&pins, x, heightAt(x))
		}
	}
	return pins
}

// walkerTraces is the latest draws of the first walker as a line, over those of the rest as dots.
// Each ends in a mark.
func (s *shared) walkerTraces(v, count int) []plot.Layer {
	others := plot.Layer{Kind: plot.Dots, Ink: pastWalkersInk}
	heads := walkerMarks(walkerMark)
	var first plot.Layer
	for i := range s.Record.Chains {
		line := latestLine(s.Record, i, v, count)
		if last := len(line.X) - 1; last >= 0 {
			addPoint(&heads, line.X[last], line.Y[last])
		}
		if i == 0 {
			first = line
			continue
		}
		others.X = append(others.X, line.X...)
		others.Y = append(others.Y, line.Y...)
	}
	first.Name = s.chainName(0)
	return []plot.Layer{others, first, heads}
}
