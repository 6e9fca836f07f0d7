package text

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/rows"
	"mixwell/internal/words"
)

// Cobaya, GetDist, CosmoMC and MontePython write a weight, minus the log posterior, and then the variables.

var (
	getDistChainName = regexp.MustCompile(`[._]\d+\.txt$`)
	chainNumber      = regexp.MustCompile(`[._]\d+$`)
	// cobayasOwn are the parts of the log posterior: the totals, and each prior and likelihood after __.
	cobayasOwn       = regexp.MustCompile(`(?i)^(minuslogprior|chi2)(__.+)?$`)
	temperatureEntry = regexp.MustCompile(`(?m)^\s*temperature\s*=\s*(\S+)`)
)

// getDistRoots returns the two roots that a chain file may have. The number
// in survey_2018.txt may be part of the root, or that of a chain.
func getDistRoots(path string) [2]string {
	path = strings.TrimSuffix(path, ".gz")
	whole := strings.TrimSuffix(path, filepath.Ext(path))
	if folder, name := filepath.Split(whole); strings.Trim(name, "0123456789") == "" {
		return [2]string{whole, folder} // the root is a folder, with 1.txt and .paramnames in it
	}
	return [2]string{whole, chainNumber.ReplaceAllString(whole, "")}
}

func getDist(path string, table *rows.Reader) (l *layout, err error) {
	roots := getDistRoots(path)
	switch header := table.Header; {
	case len(header) > 1 && letters(header[0]) == "weight" && namesLogPosterior(header[1]):
		l = newLayout("Cobaya", table, header)
	case header == nil && table.Width() >= 3:
		l, err = namedBySidecar(path, roots, table)
	}
	if l == nil || err != nil {
		return nil, err
	}
	for i := range l.columns {
		if i == 1 || cobayasOwn.MatchString(l.columns[i].name) {
			l.columns[i].role = asStatistic
		}
		l.columns[i].vouched = true
	}
	// Weights that are all 1 may be another sampler's draws, saved through GetDist, with walkers to find.
	l.columns[0].role = asWeight
	l.settled = slices.ContainsFunc(table.PeekColumn(0), func(weight float64) bool { return weight != 1 })
	temperature, err := temperatureOf(l, roots, table)
	if err == nil && temperature != 1 {
		err = fmt.Errorf("it was sampled at temperature %s, so its draws are not from the posterior: "+
			"sample at temperature 1, or let GetDist reweight them", words.Number(temperature, 3))
	}
	return l, err
}

func namesLogPosterior(heading string) bool {
	name := letters(heading)
	return name == "minuslogpost" || name == "like" || name == "post"
}

// parameter is one of those listed beside a chain file.
type parameter struct {
	name, label string
	scale       float64 // 0 if it is not known
}

// namedBySidecar takes the names from the file beside a chain. It returns nil if there is none.
func namedBySidecar(path string, roots [2]string, table *rows.Reader) (*layout, error) {
	sidecar, text, err := readBeside(roots[0]+".paramnames", roots[1]+".paramnames")
	if err != nil {
		return nil, err
	}
	parameters, writer := parseParamnames(text), "GetDist"
	if montePythonChain.MatchString(path) {
		if parameters, err = montePythonParameters(path, parameters); err != nil {
			return nil, err
		}
		writer = "MontePython"
	}
	if parameters == nil {
		return nil, nil
	}
	if sidecar == "" {
		sidecar = montePythonLog
	}
	if len(parameters) != table.Width()-2 {
		return nil, fmt.Errorf("it has %d columns after the weight and the posterior, but %s names %d",
			table.Width()-2, sidecar, len(parameters))
	}
	names := []string{"weight", "minuslogpost"}
	for _, p := range parameters {
		names = append(names, p.name)
	}
	l := newLayout(writer, table, names)
	l.applyScales(parameters)
	l.warmup, l.markOf = "the draws before the last update of the proposal", montePythonMark
	return l, nil
}

func parseParamnames(text string) (parameters []parameter) {
	for line := range strings.Lines(text) {
		if fields := strings.Fields(line); len(fields) > 0 && fields[0][0] != '#' {
			name := strings.TrimSuffix(rows.DecodeName([]byte(fields[0])), "*") // a star marks a derived value
			parameters = append(parameters, parameter{name: name, label: strings.Join(fields[1:], " ")})
		}
	}
	return parameters
}

// temperatureOf returns the temperature that a chain was sampled at.
func temperatureOf(l *layout, roots [2]string, table *rows.Reader) (float64, error) {
	_, properties, err := readBeside(roots[0]+".properties.ini", roots[1]+".properties.ini")
	if entry := temperatureEntry.FindStringSubmatch(properties); entry != nil {
		if temperature, err := strconv.ParseFloat(entry[1], 64); err == nil {
			return temperature, nil
		}
	}
	prior, chi2 := l.find("minuslogprior"), l.find("chi2")
	if err != nil || prior == none || chi2 == none {
		return 1, err
	}
	return temperatureShown(table.PeekColumn(1), table.PeekColumn(prior), table.PeekColumn(chi2)), nil
}

// temperatureShown works it out from Cobaya's columns: it divides minuslogpost by the
// temperature, but not minuslogprior or chi2. It is 1 unless every row shows the same other.
func temperatureShown(posteriors, priors, chi2s []float64) float64 {
	n := min(len(posteriors), len(priors), len(chi2s))
	var tempered, untempered float64
	for i := range n {
		tempered += math.Abs(posteriors[i])
		untempered += math.Abs(priors[i] + chi2s[i]/2)
	}
	fits := func(temperature float64) bool {
		const rounding = 1e-3
		for i := range n {
			gap := temperature*posteriors[i] - priors[i] - chi2s[i]/2
			if !(math.Abs(gap) <= rounding*(math.Abs(priors[i])+math.Abs(chi2s[i]))) {
				return false
			}
		}
		return true
	}
	if temperature := untempered / tempered; !fits(1) && temperature > 0 && fits(temperature) {
		return temperature
	}
	return 1
}
