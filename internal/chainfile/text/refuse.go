package text

import (
	"errors"
	"fmt"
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
	logWeightName = regexp.MustCompile(`^(log|ln)(weights?|wt)$`)
	repeatsName   = regexp.MustCompile(`^(frequency|multiplicity)$`)
	chainLabel    = regexp.MustCompile(`^(chain|walker|run|seed|c)(\d+|[a-z])$`)
)

// refuseByHeader refuses the tables that their first lines give away.
func refuseByHeader(l *layout) error {
	has := func(names ...string) bool { return l.find(names...) != none }
	namesFirst := l.columns[0].role == asText && !namesChain(l.columns[0].name)
	isLogWeight := func(c column) bool { return logWeightName.MatchString(letters(c.name)) }
	switch {
	case len(l.having(asText)) > 0 && len(l.having(asVariable, asStatistic)) == 0:
		return errors.New("it has no column of numbers, so it is not a table of draws")
	case has("mean") && has("sd", "stddev", "std") && (namesFirst || has("rhat", "r_hat", "ess_bulk", "n_eff", "mcse")):
		return errors.New("it is a summary, with one row for each variable: give the draws themselves")
	case slices.ContainsFunc(l.columns, isLogWeight):
		return errors.New("its draws are weighted, so they are not a Markov chain: resample them first")
	}
	return nil
}

// refuseTransposed refuses a table in which each row begins with a name of its own, and is as long as a chain.
func (t *teller) refuseTransposed() error {
	first, rows, width := &t.columns[0], t.held.rows, len(t.columns)
	if first.role != asText || !t.finished || tallies(t.values(0), rows-1) != nil {
		return nil
	}
	wide := !t.headed && width > rows || rows > 1 && width > max(20, 4*rows)
	if wide || variableName.MatchString(letters(first.name)) {
		return errors.New("it seems to have one row for each variable: transpose it to one row for each draw")
	}
	return nil
}

// refuseLongForm refuses a table in which a column may say which variable a row is about.
func (t *teller) refuseLongForm() error {
	const reshape = "reshape it to one row for each draw"
	variables := slices.DeleteFunc(t.having(asVariable), func(i int) bool { return namesCounter(t.columns[i].name) })
	lone := len(variables) == 1
	holdsValues := lone && valueName.MatchString(letters(t.columns[variables[0]].name))
	for _, s := range t.suspects {
		isWords := s.labels != nil
		if s.role == asChain && !t.isPlainlyChains(s) && (holdsValues || isWords && (lone || t.longFormPossible)) {
			return fmt.Errorf("%s may name chains or variables: if chains, add --chain-column %s; "+
				"if variables, the table is in long form, so %s", s.name, words.Quoted(s.name), reshape)
		}
	}
	// A named iteration that rises in each chain shows that there is one row for each draw.
	oneRowEach := t.iteration != none && !t.columns[t.iteration].unnamed && t.restarts == 0
	if oneRowEach || t.in.ChainColumn != "" {
		return nil
	}
	for _, s := range t.open() {
		if !s.isLabels() {
			continue
		}
		own := t.chains.firstChain(s.values)
		r, regular := rhythmOf(own)
		varies := slices.ContainsFunc(own, func(x float64) bool { return x != own[0] })
		if s.labels != nil && (lone && regular || holdsValues && varies) {
			return fmt.Errorf("it is in long form, with one row for each value of %q: %s", s.name, reshape)
		}
		if regular && r.recurs && len(own) >= 4*fewestRows && t.chains.count > 1 {
			chains := strings.Join(t.names(append(t.having(asChain), s.index)), ",")
			return fmt.Errorf("%s goes round and round within each chain: if it names chains too, add --chain-column %s; "+
				"if the table is in long form, %s", s.name, words.Quoted(chains), reshape)
		}
	}
	return nil
}

// isPlainlyChains reports whether more than its rhythm says that a column names chains.
func (t *teller) isPlainlyChains(s suspect) bool {
	return t.chainsKnown || namesRun(s.name) || chainLabel.MatchString(letters(s.label(s.values[0])))
}

// refuseWeights refuses a table whose rows seem to have weights, by their heading.
func (t *teller) refuseWeights() error {
	if t.in.Choose != nil {
		return nil
	}
	for _, i := range t.having(asVariable) {
		name := letters(t.columns[i].name)
		weights, repeats := name == "weights" || name == "weight" && i == 0, repeatsName.MatchString(name)
		if t.columns[i].vouched || !weights && !repeats {
			continue
		}
		if values := t.values(i); slices.Min(values) >= 0 && (weights || allWhole(values)) {
			return fmt.Errorf("it has a column %s, and weighted rows are not a Markov chain: "+
				"if that is a variable, name the variables with --var", t.columns[i].name)
		}
	}
	return nil
}

// refuseOrphans refuses a file without a header that looks like CODA's or GetDist's,
// but lacks the file that should be beside it.
func (t *teller) refuseOrphans() error {
	if t.headed || t.writer != plainWriter || t.in.Layout != (format.Layout{}) {
		return nil
	}
	if len(t.columns) == 2 && t.iteration == 0 && t.restarts > 0 {
		return fmt.Errorf("it looks like a CODA chain, but there is no index %sindex.txt: "+
			"add that file, or a header row if this is a plain table", codaStem(t.in.Path))
	}
	const fewest = 5
	isVariable := func(i int) bool { return t.columns[i].role == asVariable && t.columns[i].slot != none }
	if !t.aligned || len(t.columns) < 3 || t.held.rows < fewest || !isVariable(0) || !t.columns[1].fractional {
		return nil
	}
	weights := t.values(0)
	if slices.Min(weights) > 0 && (allWhole(weights) || getDistChainName.MatchString(t.in.Path)) {
		return fmt.Errorf("its first column looks like GetDist weights, but there is no %s.paramnames: "+
			"add that file, or --chain-column none if this is a plain table", getDistRoots(t.in.Path)[1])
	}
	return nil
}
