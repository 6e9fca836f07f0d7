package text

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/varname"
	"mixwell/internal/words"
)

// This file refuses tables of numbers that are not one row for each draw of a Markov chain.

// These patterns match a heading or a label after foldName.
var (
	// A table in long form has one column of values, and another that says which variable each is.
	valueHeading    = regexp.MustCompile(`^(value|val|estimate)s?$`)
	variableHeading = regexp.MustCompile(
		`^(variable|var|parameter|param|par|name|key|term|node)s?$`)

	logWeightHeading = regexp.MustCompile(`^(log|ln)(weights?|wt)$`)
	frequencyHeading = regexp.MustCompile(`^(frequency|multiplicity)$`)
	// typicalChainLabel matches labels such as chain1, run_B and c2.
	typicalChainLabel = regexp.MustCompile(`^(chain|walker|run|seed|c)(\d+|[a-z])$`)
)

// refuseByHeader refuses the tables whose first lines are enough to show what is wrong.
func (l *layout) refuseByHeader() error {
	hasText := len(l.withRole(roleText)) > 0
	hasNumbers := len(l.withRole(roleVariable, roleStatistic)) > 0
	isLogWeight := func(c column) bool { return logWeightHeading.MatchString(foldName(c.name)) }
	switch {
	case hasText && !hasNumbers:
		return errors.New("it has no column of numbers, so it is not a table of draws")
	case l.isSummary():
		return errors.New("it is a summary, with one row for each variable: " +
			"give the draws themselves")
	case slices.ContainsFunc(l.columns, isLogWeight):
		return errors.New("its draws are weighted, so they are not a Markov chain: " +
			"resample them first")
	}
	return nil
}

// isSummary reports whether the table has means and standard deviations, together with either
// diagnostics or a first column of names. A model's variables could be called mean and sd.
func (l *layout) isSummary() bool {
	if !l.hasColumn("mean") || !l.hasColumn("sd", "stddev", "std") {
		return false
	}
	first := &l.columns[0]
	startsWithNames := first.role == roleText && !isChainName(first.name)
	return startsWithNames || l.hasColumn("rhat", "r_hat", "ess_bulk", "n_eff", "mcse")
}

// refuseByValues makes the checks that need the roles of the columns to have been inferred.
func (inf *inference) refuseByValues() error {
	if inf.chainsFixed {
		return nil
	}
	checks := []func() error{
		inf.refuseTransposed,
		inf.refuseChainsThatMayBeVariables,
		inf.refuseLongForm,
		inf.refuseWeights,
		inf.refuseMissingCompanion,
	}
	for _, check := range checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// refuseTransposed refuses a table in which each row begins with a different name, and is long
// enough to be a chain.
func (inf *inference) refuseTransposed() error {
	const (
		maxUsualWidth    = 20
		maxColumnsPerRow = 4
	)
	first := &inf.columns[0]
	if first.role != roleText || !inf.finished || !allDistinct(inf.columnValues(0)) {
		return nil
	}
	height := inf.buffer.rowCount
	width := len(inf.columns)
	wideWithoutHeader := !inf.hasHeader && width > height
	veryWide := height > 1 && width > max(maxUsualWidth, maxColumnsPerRow*height)
	if wideWithoutHeader || veryWide || variableHeading.MatchString(foldName(first.name)) {
		return errors.New("it seems to have one row for each variable: " +
			"transpose it to one row for each draw")
	}
	return nil
}

const reshapeAdvice = "reshape it to one row for each draw"

// soleVariable reports whether the table has just one column of draws, as one in long form does,
// and if so whether its heading is a word such as value.
func (inf *inference) soleVariable() (isSole, isCalledValue bool) {
	variables := slices.DeleteFunc(inf.withRole(roleVariable), func(i int) bool {
		return isCounterName(inf.columns[i].name)
	})
	if len(variables) != 1 {
		return false, false
	}
	return true, valueHeading.MatchString(foldName(inf.columns[variables[0]].name))
}

// refuseChainsThatMayBeVariables refuses a table in which the column that was taken for the chains
// could as well say which variable each row is about.
func (inf *inference) refuseChainsThatMayBeVariables() error {
	hasSoleVariable, isCalledValue := inf.soleVariable()
	for _, c := range inf.candidates {
		if c.role != roleChain || inf.surelyLabelsChains(c) {
			continue
		}
		wordsMayBeVariables := c.holdsWords() && (hasSoleVariable || inf.mayBeLongForm)
		if isCalledValue || wordsMayBeVariables {
			return fmt.Errorf("%s may name chains or variables: if chains, add --chain-column %s; "+
				"if variables, the table is in long form, so %s",
				c.name, words.Quoted(c.name), reshapeAdvice)
		}
	}
	return nil
}

// surelyLabelsChains reports whether anything besides its pattern says that a column labels chains.
func (inf *inference) surelyLabelsChains(c candidate) bool {
	if inf.chainsKnown || isRunName(c.name) {
		return true
	}
	firstLabel := c.label(c.values[0])
	return typicalChainLabel.MatchString(foldName(firstLabel))
}

// refuseLongForm refuses a table in which a column with no role seems to say which variable each
// row is about.
func (inf *inference) refuseLongForm() error {
	const minCycleRows = 4 * minPatternRows
	// A named iteration that rises in each chain shows that there is one row for each draw.
	oneRowPerDraw := inf.hasNamedIteration() && inf.iterationRestarts == 0
	if oneRowPerDraw || inf.in.ChainColumn != "" {
		return nil
	}
	hasSoleVariable, isCalledValue := inf.soleVariable()
	for _, c := range inf.unassigned() {
		if !c.isDiscrete() {
			continue
		}
		values := inf.chains.inFirstChain(c.values)
		pattern, isRegular := findRegularPattern(values)
		varies := indexOfFirstChange(values) >= 0

		looksLikeLongForm := (hasSoleVariable && isRegular) || (isCalledValue && varies)
		if c.holdsWords() && looksLikeLongForm {
			return fmt.Errorf("it is in long form, with one row for each value of %q: %s",
				c.name, reshapeAdvice)
		}
		recurs := isRegular && pattern.recurs && len(values) >= minCycleRows
		if recurs && inf.chains.count > 1 {
			chainColumns := append(inf.withRole(roleChain), c.index)
			flagValue := strings.Join(inf.columnNames(chainColumns), ",")
			return fmt.Errorf("%s goes round and round within each chain: "+
				"if it names chains too, add --chain-column %s; if the table is in long form, %s",
				c.name, words.Quoted(flagValue), reshapeAdvice)
		}
	}
	return nil
}

// refuseWeights refuses a table whose rows seem to have weights, unless the user has said which
// columns are variables.
func (inf *inference) refuseWeights() error {
	if varname.NamesAny(inf.in.Patterns) {
		return nil
	}
	for _, i := range inf.withRole(roleVariable) {
		if inf.looksLikeWeights(i) {
			return fmt.Errorf("it has a column %s, and weighted rows are not a Markov chain: "+
				"if that is a variable, name the variables with --var", inf.columns[i].name)
		}
	}
	return nil
}

// looksLikeWeights reports whether a column has the heading and the values of weights or
// frequencies. Many models have a variable called weight, so that name counts only if it is first.
func (inf *inference) looksLikeWeights(index int) bool {
	if inf.columns[index].knownVariable {
		return false
	}
	name := foldName(inf.columns[index].name)
	isWeight := name == "weights" || (name == "weight" && index == 0)
	isFrequency := frequencyHeading.MatchString(name)
	if !isWeight && !isFrequency {
		return false
	}
	values := inf.columnValues(index)
	return slices.Min(values) >= 0 && (isWeight || allWhole(values))
}

// refuseMissingCompanion refuses a file with no header that looks like CODA's or GetDist's, but
// lacks the file that should be beside it.
func (inf *inference) refuseMissingCompanion() error {
	userGaveChains := inf.in.ChainOptions != (format.ChainOptions{})
	if inf.hasHeader || inf.writer != unknownWriter || userGaveChains {
		return nil
	}
	if inf.looksLikeCODA() {
		return fmt.Errorf("it looks like a CODA chain, but there is no index %sindex.txt: "+
			"add that file, or a header row if this is a plain table", codaStem(inf.in.Path))
	}
	if inf.looksLikeGetDist() {
		root := possibleRootsOf(inf.in.Path).withoutNumber
		return fmt.Errorf("its first column looks like GetDist weights, "+
			"but there is no %s.paramnames: "+
			"add that file, or --chain-column none if this is a plain table", root)
	}
	return nil
}

func (inf *inference) looksLikeCODA() bool {
	return len(inf.columns) == codaWidth &&
		inf.iteration == codaIterationColumn &&
		inf.iterationRestarts > 0
}

func (inf *inference) looksLikeGetDist() bool {
	const minRows = 5
	hasShape := inf.separatedByWhitespace &&
		len(inf.columns) > getDistFirstParameter &&
		inf.buffer.rowCount >= minRows
	if !hasShape || !inf.columns[getDistPosteriorColumn].fractional {
		return false
	}
	first := &inf.columns[getDistWeightColumn]
	if first.role != roleVariable || !first.isRead() {
		return false
	}
	weights := inf.columnValues(getDistWeightColumn)
	allPositive := slices.Min(weights) > 0
	return allPositive && (allWhole(weights) || getDistChainFile.MatchString(inf.in.Path))
}
