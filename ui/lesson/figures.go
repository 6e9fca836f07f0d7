package lesson

import (
	"slices"
	"strings"

	"mixwell/internal/suggest"
	"mixwell/internal/words"
	"mixwell/sampler"
	"mixwell/ui/status"
)

// This file keeps from the status line what a learner is not yet to see.

var figureNames = []string{
	"draws", "step size", "accepted", "divergences", "evaluations", "mean", "sd", "ESS", "R-hat",
}

// parseFigures reads a list with commas. An empty one is not nil, and shows no figure.
func parseFigures(text string) ([]string, error) {
	names := []string{}
	itself := func(name string) string { return name }
	for typed := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		typed = words.Plain(strings.TrimSpace(typed))
		name, err := suggest.Find("figure", typed, figureNames, itself)
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	if slices.Contains(names, "step size") { // some samplers have another name for theirs
		for _, algorithm := range sampler.Algorithms {
			names = append(names, algorithm.Knob)
		}
	}
	return names, nil
}

// ChooseFigures leaves out those that the lesson has no use for.
func (c *Course) ChooseFigures(d *status.Description) {
	if names := c.lessons[c.lesson].Figures; names != nil {
		d.KeepFigures(names)
	}
}

// WithholdsFigures implements frame.Page. They wait for an answer, or for the scene to be run.
func (c *Course) WithholdsFigures() bool {
	return c.current().takesAnswer() && c.answer == nil && !c.hasLooked
}
