package text

import (
	"regexp"
	"strings"
	"unicode"
)

// These are the headings that columns with each role often have. None of them decides a role on
// its own. A heading only chooses between the roles that the values allow, as when chains are of
// unequal length, or a table is too short to show a pattern.

// numberSuffix matches what may follow the main word, as in chains, chain_id or "run number".
const numberSuffix = `s?(id|idx|index|num|number|no|nr|name|label)?$`

// These patterns match a name after foldName.
var (
	chainName = regexp.MustCompile(`^(mcmc|mc)?(chain|walker)` + numberSuffix)
	// runName is for the label of a sampler's run, which may hold several chains.
	runName = regexp.MustCompile(
		`^(rng|random)?(run|seed|rep|replicate|job|worker|thread|process|pid)` + numberSuffix)
	// iterationName is for a count of one chain's steps.
	iterationName = regexp.MustCompile(`^(iter|iteration|step|gen|generation|state)` + numberSuffix)
	// counterName also allows for a count of the draws or rows of all the chains together. It
	// leaves out state, which is often a discrete variable.
	counterName = regexp.MustCompile(
		`^(iter|iteration|draw|step|sample|gen|generation|row)` + numberSuffix)
	clockName = regexp.MustCompile(`^(wall|cpu|run|unix|elapsed|clock)?` +
		`(time|timestamp|elapsed|date|epoch)?(seconds|secs?|ms|s)?$`)
	runningTotalName = regexp.MustCompile(`accept|reject|eval|calls|^cum`)
	divergenceName   = regexp.MustCompile(
		`^(is|has|n)?diverg(ent|ing|ed|ences?)(transitions?)?$|^numericalerror$`)
)

func isChainName(name string) bool        { return chainName.MatchString(foldName(name)) }
func isRunName(name string) bool          { return runName.MatchString(foldName(name)) }
func isCounterName(name string) bool      { return counterName.MatchString(foldName(name)) }
func isIterationName(name string) bool    { return iterationName.MatchString(foldName(name)) }
func isRunningTotalName(name string) bool { return runningTotalName.MatchString(foldName(name)) }
func isDivergenceName(name string) bool   { return divergenceName.MatchString(foldName(name)) }

// isClockName leaves out names as short as s and ms, which are more likely to be variables.
func isClockName(name string) bool {
	return len(name) > len("ms") && clockName.MatchString(foldName(name))
}

// isChainOrCounterName is true of names such as CmdStanPy's chain__ and iter__.
func isChainOrCounterName(name string) bool { return isChainName(name) || isCounterName(name) }

// placeholderHeading matches an empty heading, and what pandas and R put in place of one.
var placeholderHeading = regexp.MustCompile(`(?i)^(|Unnamed: \d+|\.\.\.\d+)$`)

func isPlaceholderHeading(heading string) bool { return placeholderHeading.MatchString(heading) }

// foldName keeps only a name's letters and digits, in lower case. Both chain.id and "Chain ID"
// become chainid.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
