package text

import (
	"regexp"
	"strings"
	"unicode"
)

// None of these headings decides a column's role alone. Each only chooses between readings that the
// values allow, as for chains of unequal length, or a table too short to show a pattern.

const numbered = `s?(id|idx|index|num|number|no|nr|name|label)?$`

var (
	chainName      = regexp.MustCompile(`^(mcmc|mc)?(chain|walker)` + numbered)
	runName        = regexp.MustCompile(`^(rng|random)?(run|seed|rep|replicate|job|worker|thread|process|pid)` + numbered)
	iterationName  = regexp.MustCompile(`^(iter|iteration|step|gen|generation|state)` + numbered)
	counterName    = regexp.MustCompile(`^(iter|iteration|draw|step|sample|gen|generation|row)` + numbered)
	clockName      = regexp.MustCompile(`^(wall|cpu|run|unix|elapsed|clock)?(time|timestamp|elapsed|date|epoch)?(seconds|secs?|ms|s)?$`)
	totalName      = regexp.MustCompile(`accept|reject|eval|calls|^cum`)
	divergenceName = regexp.MustCompile(`^(is|has|n)?diverg(ent|ing|ed|ences?)(transitions?)?$|^numericalerror$`)
	noHeading      = regexp.MustCompile(`(?i)^(|Unnamed: \d+|\.\.\.\d+)$`) // as pandas and R fill it in
)

func namesChain(name string) bool      { return chainName.MatchString(letters(name)) }
func namesRun(name string) bool        { return runName.MatchString(letters(name)) }
func namesCounter(name string) bool    { return counterName.MatchString(letters(name)) }
func namesIteration(name string) bool  { return iterationName.MatchString(letters(name)) }
func namesClock(name string) bool      { return len(name) > 2 && clockName.MatchString(letters(name)) }
func namesTotal(name string) bool      { return totalName.MatchString(letters(name)) }
func namesDivergence(name string) bool { return divergenceName.MatchString(letters(name)) }
func isNoHeading(name string) bool     { return noHeading.MatchString(name) }

// namesBookkeeping reports whether a name is one for a chain or a counter, such as CmdStanPy's chain__.
func namesBookkeeping(name string) bool { return namesChain(name) || namesCounter(name) }

// letters keeps a name's letters and digits, in lower case: chain.id and "Chain ID" are both chainid.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
