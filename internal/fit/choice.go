package fit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"mixwell/internal/suggest"
	"mixwell/sampler/target"
)

// The choices of x that are not predictors. A predictor of the same name wins.
const (
	byRow       = "row"
	byPredicted = "predicted"
	// NoX leaves only the outcome's distribution.
	NoX = "none"
)

// Choice names an outcome, and what to plot it against. An empty name asks for the default.
type Choice struct{ Y, X string }

// ParseChoice reads Y, Y~X or ~X.
func ParseChoice(text string) Choice {
	y, x, _ := strings.Cut(text, "~")
	return Choice{Y: strings.TrimSpace(y), X: strings.TrimSpace(x)}
}

// Menu is an outcome that has been chosen, with all that could have been.
type Menu struct {
	Choice
	Outcome Outcome
	Ys, Xs  []string
}

// Find looks up a choice among some outcomes.
func (c Choice) Find(outcomes []Outcome) (Menu, error) {
	if len(outcomes) == 0 {
		return Menu{}, errors.New("the model is too large to replicate its data")
	}
	menu := Menu{Ys: distinctNames(outcomes)}
	var err error
	menu.Y, err = findName("outcome", c.Y, menu.Ys)
	if err != nil {
		return Menu{}, err
	}
	menu.Outcome = outcomes[slices.Index(menu.Ys, menu.Y)]
	menu.Xs = menu.Outcome.xs()
	menu.X, err = findName("x", c.X, menu.Xs)
	return menu, err
}

// findName returns the choice that a name means. No name means the first.
func findName(kind, name string, choices []string) (string, error) {
	if name == "" {
		return choices[0], nil
	}
	return suggest.Find(kind, name, choices, func(choice string) string { return choice })
}

// distinctNames numbers any outcome that has the name of an earlier one.
func distinctNames(outcomes []Outcome) []string {
	var names []string
	uses := map[string]int{}
	for _, o := range outcomes {
		uses[o.Name]++
		name := o.Name
		if uses[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, uses[name])
		}
		names = append(names, name)
	}
	return names
}

// xs lists what the outcome can be plotted against, with the most natural first.
func (o Outcome) xs() []string {
	if o.Censored != nil || o.Scale == target.Categories {
		return []string{NoX} // a plot of the values would mislead
	}
	names := o.predictorNames()
	hasPredictors := slices.ContainsFunc(names, func(name string) bool { return name != o.Trials })
	if len(names) > 0 || o.HasOwnEffects {
		names = appendIfNew(names, byPredicted)
	}
	if len(o.Values) > 1 {
		names = appendIfNew(names, byRow)
	}
	names = appendIfNew(names, NoX)
	for _, column := range o.Unused {
		names = appendIfNew(names, column.Name)
	}

	const fewRows = 12
	rowsMayDiffer := o.HasOwnEffects || o.isStored
	switch {
	case rowsMayDiffer && len(o.Values) <= fewRows, o.HasOwnEffects && !hasPredictors:
		return withFirst(names, byRow)
	case !hasPredictors && o.Trials == "":
		return withFirst(names, NoX)
	case !slices.ContainsFunc(o.Predictors, spreadsRows):
		return withFirst(names, byPredicted)
	}
	return names
}

// predictorNames lists the predictors that vary: numbers, groups, those that are 0 or 1, and last
// the number of trials.
func (o Outcome) predictorNames() []string {
	var numbers, groups, switches, trials []string
	for _, p := range o.Predictors {
		switch {
		case p.Span.Width() <= 0:
		case p.Name == o.Trials:
			trials = append(trials, p.Name)
		case p.Labels != nil:
			groups = append(groups, p.Name)
		case isZeroOrOne(p):
			switches = append(switches, p.Name)
		default:
			numbers = append(numbers, p.Name)
		}
	}
	return slices.Concat(numbers, groups, switches, trials)
}

// spreadsRows reports whether a predictor makes a good x. One that is mostly zero, as a column of
// a spline's basis is, would put most of the rows in one place.
func spreadsRows(p target.Column) bool {
	zeros := floats.Count(func(x float64) bool { return x == 0 }, p.Values)
	return p.Span.Width() > 0 && (isZeroOrOne(p) || 2*zeros < len(p.Values))
}

func isZeroOrOne(column target.Column) bool {
	isOther := func(x float64) bool { return x != 0 && x != 1 }
	isWithin := column.Span.Lo >= 0 && column.Span.Hi <= 1
	return isWithin && !slices.ContainsFunc(column.Values, isOther)
}

func appendIfNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// withFirst turns a ring of names so that it starts at one of them, if that is there.
func withFirst(names []string, first string) []string {
	i := max(slices.Index(names, first), 0)
	return slices.Concat(names[i:], names[:i])
}
