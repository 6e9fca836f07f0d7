package config

import (
	"fmt"
	"strconv"
	"strings"

	"mixwell/internal/numeric"
	"mixwell/internal/usage"
	"mixwell/internal/varname"
	"mixwell/internal/words"
)

// StepSizeName is the name by which a change sets the step size. No variable can have it.
const StepSizeName = "step-size"

// Change sets the step size, or one variable of the first chain, part of the way through a run.
type Change struct {
	After int    // draws of each chain, counted from the end of warm-up; negative within it
	Name  string // StepSizeName, or the name of a variable
	Value float64
}

// SetsStepSize reports whether the change is to the step size, and not to a variable.
func (c Change) SetsStepSize() bool { return c.Name == StepSizeName }

func (c Change) String() string {
	return fmt.Sprintf("%d:%s=%s", c.After, c.Name, words.Exact(c.Value))
}

func parseChanges(text string) ([]Change, error) {
	var changes []Change
	for _, item := range varname.SplitAssignments(text) {
		if item == "" {
			continue
		}
		change, err := parseChange(item)
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func parseChange(item string) (Change, error) {
	draw, assignment, _ := strings.Cut(strings.TrimSpace(item), ":")
	name, value, assigns := varname.CutAssignment(assignment)
	if !assigns || name == "" {
		const forms = "DRAW:step-size=S or DRAW:VARIABLE=X, such as 1200:step-size=4 or 0:x=12.5"
		return Change{}, fmt.Errorf("%q is not %s", item, forms)
	}
	after, err := usage.ParseCount(draw, -MaxDraws, MaxDraws)
	if err != nil {
		return Change{}, fmt.Errorf("the draw in %q: %w", item, err)
	}

	change := Change{After: after, Name: name}
	if change.SetsStepSize() {
		change.Value, err = usage.ParsePositive(value)
		if err != nil {
			return Change{}, fmt.Errorf("the step size in %q %w", item, err)
		}
		return change, nil
	}
	change.Value, err = strconv.ParseFloat(strings.TrimSpace(value), 64)
	if err != nil || !numeric.IsFinite(change.Value) {
		return Change{}, fmt.Errorf("the value in %q must be a finite number, not %q", item, value)
	}
	return change, nil
}
