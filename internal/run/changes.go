package run

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/usage"
	"mixwell/internal/words"
)

// Change is something done to a run after At draws of each chain, warm-up included.
type Change struct {
	At int
	// StepSize is the new step. Zero means instead that all the draws so far become warm-up.
	StepSize float64
}

// parseChanges reads a list whose draws are numbered from the end of warm-up.
func parseChanges(text string, warmup int) (changes []Change, err error) {
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		at, setting, _ := strings.Cut(strings.TrimSpace(item), ":")
		name, value, ok := strings.Cut(setting, "=")
		if !ok || strings.TrimSpace(name) != "step-size" {
			return nil, fmt.Errorf("%q is not DRAW:step-size=S, such as 1200:step-size=4", item)
		}
		var change Change
		if change.At, err = usage.ParseCount(at, -warmup, maxDraws); err != nil {
			return nil, fmt.Errorf("the draw in %q: %w", item, err)
		}
		if change.StepSize, err = usage.ParsePositive(value); err != nil {
			return nil, fmt.Errorf("the step size in %q %w", item, err)
		}
		change.At += warmup
		changes = append(changes, change)
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return a.At - b.At })
	return changes, nil
}

// upTo returns the plan that repeats a run of so many draws in each chain, with the changes made on the way.
func (p *Plan) upTo(length int, changes []Change) *Plan {
	q := *p
	q.Changes = nil
	for _, change := range changes {
		if change.StepSize == 0 && change.At <= length {
			q.Warmup = change.At
		} else if change.At < length {
			q.Changes = append(q.Changes, change)
		}
	}
	var items []string
	for _, change := range q.Changes {
		items = append(items, fmt.Sprintf("%d:step-size=%s", change.At-q.Warmup, words.Exact(change.StepSize)))
	}
	s := &q.Settings
	s.Changes, s.Warmup, s.Draws, s.Tune = strings.Join(items, ","), strconv.Itoa(q.Warmup), "", ""
	if q.Draws = max(length-q.Warmup, 0); q.Draws > 0 {
		s.Draws = strconv.Itoa(q.Draws)
	}
	if q.Config.StepSize == 0 && q.Config.Warmup != q.Warmup {
		s.Tune = strconv.Itoa(q.Config.Warmup)
	}
	return &q
}

// RoundStep returns the next round number above step, or below it for a negative direction.
func RoundStep(step float64, direction int) float64 {
	const smallest, largest = -30, 30
	round := step
	for power := smallest; power <= largest; power++ {
		for _, digits := range []int{10, 15, 20, 30, 40, 60, 80} {
			x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", digits, power-1), 64)
			if near := math.Abs(x-step) < 0.02*step; direction > 0 && x > step && !near {
				return x
			} else if direction < 0 && x < step && !near {
				round = x
			}
		}
	}
	return round
}
