package chainfile

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/draws"
	"mixwell/internal/run"
	"mixwell/internal/suggest"
	"mixwell/internal/words"
)

// Options say how files are read.
type Options struct {
	Burnin    *Burnin  // nil is each format's own
	Variables []string // names or patterns; none is all
	Capacity  draws.Capacity
	Follow    bool // keep reading as the files grow
}

// Burnin is how many rows to drop from the start of each chain: a number, or a share.
type Burnin struct {
	Rows  int
	Share float64
}

// ParseBurnin reads N or P%.
func ParseBurnin(text string) (Burnin, error) {
	number, isShare := strings.CutSuffix(strings.TrimSpace(text), "%")
	if isShare {
		percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if err != nil || !(percent >= 0 && percent < 100) {
			return Burnin{}, fmt.Errorf("a share must be from 0%% to under 100%%, not %q", text)
		}
		return Burnin{Share: percent / 100}, nil
	}
	n, err := run.ParseCount(number, 0, 1e15)
	if err != nil {
		err = fmt.Errorf("%w: give a number of rows, or a share such as 10%%", err)
	}
	return Burnin{Rows: n}, err
}

// Of returns the rows to drop from a chain of that length.
func (b Burnin) Of(length int) int {
	const rounding = 1e-9 // 0.29 × 100 is just under 29
	return b.Rows + int(math.Floor(b.Share*float64(length)+rounding))
}

// String is the inverse of ParseBurnin.
func (b Burnin) String() string {
	if b.Share > 0 {
		return words.Number(100*b.Share, 6) + "%"
	}
	return strconv.Itoa(b.Rows)
}

var listItem = regexp.MustCompile(`([^,\[(]|\[[^\]]*\]?|\([^)]*\)?)+`)

// choose keeps the variables that match. A vector's name matches all its
// elements, * and ? are wild, and brackets stand for themselves.
func choose(variables []variable, patterns []string) ([]variable, error) {
	if len(patterns) == 0 {
		return variables, nil
	}
	names := suggest.Names(variables, func(v variable) string { return v.name })
	var chosen []variable
	taken := make([]bool, len(variables))
	for _, list := range patterns {
		items := listItem.FindAllString(list, -1)
		if slices.Contains(names, list) {
			items = []string{list}
		}
		for _, item := range items {
			item = strings.TrimSpace(item)
			found := matches(names, item)
			if len(found) == 0 {
				return nil, run.Blame("var", suggest.Unknown("variable", item, names))
			}
			for _, i := range found {
				if !taken[i] {
					chosen, taken[i] = append(chosen, variables[i]), true
				}
			}
		}
	}
	return chosen, nil
}

func matches(names []string, item string) (found []int) {
	wild := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(words.Plain(item)))
	dotted := regexp.QuoteMeta(bracketed(words.Plain(item)))
	for _, flags := range []string{"", "(?i)"} {
		pattern, err := regexp.Compile(flags + `^(` + wild + `|` + dotted + `)(\[.*\])?$`)
		for i := 0; err == nil && i < len(names); i++ {
			if pattern.MatchString(names[i]) {
				found = append(found, i)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}
