package derive_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/derive"
	"mixwell/internal/draws"
	"mixwell/internal/numeric"
	"mixwell/internal/suggest"
	"mixwell/internal/varname"
	"mixwell/sampler/syntax"
)

type cell struct {
	name  string
	value float64
}

// draw has columns of every kind, some of them out of order.
var draw = []cell{
	{"lp__", -7}, {"mu", 3}, {"gone", math.NaN()},
	{"t[2]", 20}, {"t[1]", 10}, {"t[3]", 60},
	{"py[0]", 1}, {"py[1]", 2}, {"py[2]", 4},
	{"a[low]", 5}, {"a[high]", 7}, {"a[Cook, IL]", 9},
	{"m[1,1]", 1}, {"m[1,2]", 2}, {"m[2,1]", 3}, {"m[2,2]", 4},
	{"n[1, 1]", 5}, {"n[1, 2]", 6},
	{"z[1,1,1]", 1}, {"z[1,1,2]", 8},
	{"pi[1]", 0.25}, {"pi[2]", 0.75},
	{"rate.mean", 2}, {"Tree Height", 6}, {"r(A<->C)", 0.5}, {"f(A)", 1}, {"mu#2", 4},
}

var columns = suggest.Names(draw, func(c cell) string { return c.name })

func compile(texts ...string) (*derive.Variables, error) {
	definitions, err := derive.Parse(texts)
	if err != nil {
		return nil, err
	}
	return definitions.Over(varname.Columns{Variables: columns})
}

// evaluate lists all that some definitions make of the draw.
func evaluate(texts ...string) (string, error) {
	variables, err := compile(texts...)
	if err != nil {
		return "", err
	}
	plan := variables.Plan(numeric.Indices(len(variables.Variables))[len(columns):])
	var row []float64
	for _, column := range plan.Read {
		row = append(row, draw[column].value)
	}
	var results []string
	for i, x := range plan.Apply(draws.Block{Values: row}).Values {
		results = append(results, fmt.Sprint(plan.Variables[i], "=", x))
	}
	return strings.Join(results, " "), nil
}

func TestValues(t *testing.T) {
	tests := map[string]string{ // definitions are joined by |
		"x = t[1] - t[2]":                "x=-10",
		"x = t.3 + lp__":                 "x=53",
		"x = mean(t)":                    "x=30",
		"x = cumsum(t)":                  "x[1]=10 x[2]=30 x[3]=90",
		"x = t[2:3] - t[1:2]":            "x[1]=10 x[2]=40",
		"x = py[1]":                      "x=2",
		"x = py[2 - 1]":                  "x=2",
		"x = sum(py[0:1])":               "x=3",
		"x = 2*py|y = x[0]":              "x[0]=2 x[1]=4 x[2]=8 y=2",
		`x = a["high"] - a[1]`:           "x=2",
		`x = -a|y = x['Cook, IL']`:       "x[low]=-5 x[high]=-7 x[Cook, IL]=-9 y=-9",
		"x = m * pi":                     "x[1]=1.75 x[2]=3.75",
		"x = m + 1":                      "x[1,1]=2 x[2,1]=4 x[1,2]=3 x[2,2]=5",
		"x = m[2, :]":                    "x[1]=3 x[2]=4",
		"x = n[1,2] + sum(n)":            "x=17",
		"x = z * `z[1,1,2]`":             "x[1,1,1]=8 x[1,1,2]=64",
		"x = rate.mean * `mu#2`":         "x=8",
		"x = `Tree Height`/`r(A<->C)`":   "x=12",
		"`P(mu>0)` = mu > 0":             "P(mu>0)=1",
		"k = 2|x = t[k]":                 "k=2 x=20",
		"x = 1":                          "x=1",
		"x = mu/10 > 0.3":                "x=0",
		"x = log(-mu)":                   "x=NaN",
		"x = log(lp__) > 0":              "x=NaN",
		"x = 0 != gone":                  "x=NaN",
		"x = if(gone, 1, 2)":             "x=NaN",
		"x = max(gone, 1)":               "x=NaN",
		"x = min([1, gone, 0])":          "x=NaN",
		"x = if(lp__ > 0, log(lp__), 0)": "x=0",
	}
	for texts, want := range tests {
		got, err := evaluate(strings.Split(texts, "|")...)
		if got != want {
			t.Errorf("%s gave %s, %v; want %s", texts, got, err, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	tests := map[string]string{
		"mu + 1":          "column 1: start with a new name and =",
		"x = nu":          "column 5: unknown name nu: did you mean mu?",
		"x = TreeHeight":  "did you mean `Tree Height`, in backticks?",
		"x = Tree Height": "column 10: an operator is missing",
		"x = 1 + f(A)":    "column 9: for the variable f(A), write `f(A)`",
		"x = r(A<->C)":    "goes in `backticks`",
		"x = mu#2":        "column 7: unexpected '#'",
		"x = `mu":         "column 5: this ` must be followed",
		"x = t[0]":        "index 0 is out of range",
		"x = py[3]":       `there is no group "3"`,
		"x = py[1:3]":     `there is no group "3"`,
		`x = a["hihg"]`:   `did you mean "high"?`,
		`x = t["low"]`:    "these elements have no labels",
		"x = z[1]":        "z is not a full vector or matrix",
		"x = t + pi":      "unequal vector lengths, 3 and 2",
		"t = 1":           "t is a variable already",
		"x = 1|x = 2":     "x is a variable already",
		"`x[1]` = 1":      "a new name cannot have a [",
		"x = y|y = 1":     "unknown name y",
		"x = 1; y = 2":    "one definition at a time",
	}
	for texts, want := range tests {
		_, err := compile(strings.Split(texts, "|")...)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v; want %s", texts, err, want)
		}
	}
}

func TestOnlyTheColumnsInUseAreRead(t *testing.T) {
	variables, err := compile(`x = t[3] - a["low"]`)
	if err != nil {
		t.Fatal(err)
	}
	plan := variables.Plan([]int{len(columns), slices.Index(columns, "mu")})
	read := suggest.Names(plan.Read, func(column int) string { return columns[column] })
	if !slices.Equal(read, []string{"mu", "t[3]", "a[low]"}) {
		t.Fatalf("it reads %v", read)
	}
	got := plan.Apply(draws.Block{Values: []float64{1, 20, 3, 4, 50, 6}}).Values
	if !slices.Equal(got, []float64{17, 1, 44, 4}) {
		t.Errorf("two rows gave %v", got)
	}
}

func FuzzDefinition(f *testing.F) {
	f.Add("x = mean(exp(t[1:2]) > `Tree Height`)")
	f.Add(`x = m[:, 1] * a["low"] + py[0:1] - z`)
	f.Add("`a b` = if(gone, n, levels(py))")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := evaluate(text)
		if err == nil {
			return
		}
		mistake, hasPlace := errors.AsType[*syntax.Error](err)
		if !hasPlace || !strings.Contains(mistake.Excerpt(), "^") {
			t.Errorf("the error points at no place: %v", err)
		}
	})
}
