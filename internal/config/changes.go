package config

import (
	"fmt"
	"strings"

	"mixwell/internal/usage"
	"mixwell/internal/words"
)

// StepChange sets the step size part of the way through a run.
type StepChange struct {
	After    int // draws of each chain, counted from the end of warm-up; negative within it
	StepSize float64
}

func (c StepChange) String() string {
	return fmt.Sprintf("%d:step-size=%s", c.After, words.Exact(c.StepSize))
}

func parseChanges(text string) ([]StepChange, error) {
	var changes []StepChange
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		change, err := parseChange(item)
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func parseChange(item string) (StepChange, error) {
	draw, assignment, _ := strings.Cut(strings.TrimSpace(item), ":")
	name, value, assigns := strings.Cut(assignment, "=")
	if !assigns || strings.TrimSpace(name) != "step-size" {
		err := fmt.Errorf("%q is not DRAW:step-size=S, such as 1200:step-size=4", item)
		return StepChange{}, err
	}
	after, err := usage.ParseCount(draw, -MaxDraws, MaxDraws)
	if err != nil {
		return StepChange{}, fmt.Errorf("the draw in %q: %w", item, err)
	}
	step, err := usage.ParsePositive(value)
	if err != nil {
		return StepChange{}, fmt.Errorf("the step size in %q %w", item, err)
	}
	return StepChange{After: after, StepSize: step}, nil
}
