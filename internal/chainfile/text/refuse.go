package text

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/words"
)

// Tables of numbers that are not one row for each draw of a Markov chain.

var (
	valueName     = regexp.MustCompile(`^(value|val|estimate)s?$`)
	variableName  = regexp.MustCompile(`^(variable|var|parameter|param|par|name|key|term|node)s?$`)
	logWeightName = regexp.MustCompile(`^(log|ln)(weights?|wt|w)$`)
	numberedChain = regexp.MustCompile(`^(chain|walker|run|seed|c)(\d+|[a-z])$`)
)

// refuseByHeader refuses the tables that their first lines give away.
func refuseByHeader(l *layout) error {
	has := func(names ...string) bool { return l.find(names...) != none }
	isLogWeight := func(c column) bool { return logWeightName.MatchString(letters(c.name)) && len(c.name) > len("log_w") }
	switch {
	case len(l.having(asText)) > 0 && len(l.having(asVariable, asStatistic)) == 0:
		return errors.New("it has no column of numbers, so it is not a table of draws")
	case has("mean") && has("sd", "stddev", "std") &&
		(l.columns[0].role == asText && !namesChain(l.columns[0].name) || has("rhat", "r_hat", "ess_bulk", "n_eff", "mcse")):
		return errors.New("it is a summary, with one row for each variable: give the draws themselves")
	case slices.ContainsFunc(l.columns, isLogWeight):
		return errors.New("its draws are weighted, so they are not a Markov chain: resample them first")
	}
	return nil
}

// refuseOtherTables refuses those that only their values give away.
func (t *teller) refuseOtherTables() error {
	if t.isTransposed() {
		return errors.New("it seems to have one row for each variable: transpose it to one row for each draw")
	}
	if err := t.refuseLongForm(); err != nil {
		return err
	}
	if err := t.refuseWeights(); err != nil {
		return err
	}
	isCODA := !t.headed && len(t.columns) == 2 && t.iteration == 0 && t.restarts > 0
	if isCODA && t.in.Layout == (format.Layout{}) {
		return fmt.Errorf("it looks like a CODA chain, but there is no index %sindex.txt: "+
			"add that file, or a header row if this is a plain table", codaStem(t.in.Path))
	}
	return nil
}

// isTransposed reports whether each row begins with a name of its own, and is as long as a chain.
func (t *teller) isTransposed() bool {
	first, rows, width := &t.columns[0], t.held.rows, len(t.columns)
	if first.role != asText || !t.finished || tallies(t.values(0), rows-1) != nil {
		return false
	}
	return variableName.MatchString(letters(first.name)) || !t.headed && width > rows ||
		rows > 1 && width > max(20, 4*rows)
}

// refuseLongForm refuses a table in which a column says which variable a row is about.
func (t *teller) refuseLongForm() error {
	variables := slices.DeleteFunc(t.having(asVariable), func(i int) bool { return namesCounter(t.columns[i].name) })
	holdsValues := len(variables) == 1 && valueName.MatchString(letters(t.columns[variables[0]].name))
	for _, s := range t.suspects {
		if t.columns[s.index].role == asChain {
			mayNameVariables := len(variables) == 1 && s.labels != nil || holdsValues
			if mayNameVariables && !t.chainsKnown && !namesRun(s.name) && !numberedChain.MatchString(letters(s.label(s.values[0]))) {
				return fmt.Errorf("%s may name chains or variables: if chains, add --chain-column %s; "+
					"if variables, the table is in long form, so reshape it to one row for each draw", s.name, words.Quoted(s.name))
			}
			continue
		}
		if s.role != asText && s.role != asVariable || !s.isLabels() || t.in.ChainColumn != "" {
			continue
		}
		own := t.chains.firstChain(s.values)
		r, regular := rhythmOf(own)
		varies := slices.ContainsFunc(own, func(x float64) bool { return x != own[0] })
		if s.labels != nil && (len(variables) == 1 && regular || holdsValues && varies) {
			return fmt.Errorf("it is in long form, with one row for each value of %q: reshape it to one row for each draw", s.name)
		}
		// A variable of two values can alternate by itself, where an iteration shows one row for each draw.
		counted := t.iteration != none && !t.columns[t.iteration].unnamed
		if regular && r.recurs && len(own) >= 4*fewestRows && !counted && t.chains.count > 1 {
			chains := words.Quoted(strings.Join(t.names(append(t.having(asChain), s.index)), ","))
			return fmt.Errorf("%s goes round and round within each chain: if it names chains too, add --chain-column %s; "+
				"if the table is in long form, reshape it to one row for each draw", s.name, chains)
		}
	}
	return nil
}

// refuseWeights refuses a table whose rows seem to have weights that no writer vouches for.
func (t *teller) refuseWeights() error {
	mayBeWeights := func(i int) bool {
		c := &t.columns[i]
		return c.role == asVariable && c.slot != none && slices.Min(t.values(i)) >= 0
	}
	if t.in.Choose != nil || len(t.having(asWeight)) > 0 {
		return nil
	}
	i := t.find("weights", "weight")
	if i != none && mayBeWeights(i) && (i == 0 || letters(t.columns[i].name) == "weights") {
		return fmt.Errorf("it has a column %s, and weighted rows are not a Markov chain: "+
			"if that is a variable, name the variables with --var", t.columns[i].name)
	}
	const fewest = 5
	if t.headed || !t.aligned || len(t.columns) < 3 || t.held.rows < fewest || !mayBeWeights(0) || t.in.Layout != (format.Layout{}) {
		return nil
	}
	weights := t.values(0)
	likeWeights := slices.Min(weights) > 0 && (allWhole(weights) || getDistChainName.MatchString(t.in.Path))
	likeLogDensity := t.columns[1].role == asVariable && !allWhole(t.values(1)) && !math.IsNaN(t.values(1)[0])
	if likeWeights && likeLogDensity {
		return fmt.Errorf("its first column looks like GetDist weights, but there is no %s.paramnames: "+
			"add that file, or --chain-column none if this is a plain table", getDistRoots(t.in.Path)[1])
	}
	return nil
}
