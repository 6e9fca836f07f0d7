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

// Cobaya, GetDist, CosmoMC and MontePython all write GetDist's format, which has these columns.
const (
	getDistWeightColumn    = 0
	getDistPosteriorColumn = 1 // minus the log posterior
	getDistFirstParameter  = 2 // the parameters fill the rest of the row
)

var (
	getDistChainFile = regexp.MustCompile(`[._]\d+\.txt$`)
	trailingNumber   = regexp.MustCompile(`[._]\d+$`)
	// cobayaStatistic matches the parts of the log posterior: the totals minuslogprior and chi2,
	// and those of each prior and likelihood, such as chi2__planck.
	cobayaStatistic    = regexp.MustCompile(`(?i)^(minuslogprior|chi2)(__.+)?$`)
	temperatureSetting = regexp.MustCompile(`(?m)^\s*temperature\s*=\s*(\S+)`)
)

// possibleRoots are the two roots that a chain file may have. A root is the start of the path that
// all the files of a run share. The number in survey_2018.txt may be part of it, or a chain's.
type possibleRoots struct {
	withNumber    string // survey_2018
	withoutNumber string // survey
}

func possibleRootsOf(path string) possibleRoots {
	path = strings.TrimSuffix(path, ".gz")
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	folder, name := filepath.Split(stem)
	if strings.Trim(name, "0123456789") == "" {
		// The root is a folder, with files such as 1.txt and .paramnames in it.
		return possibleRoots{withNumber: stem, withoutNumber: folder}
	}
	return possibleRoots{withNumber: stem, withoutNumber: trailingNumber.ReplaceAllString(stem, "")}
}

// readCompanion reads the file with that extension under either root, as readFirstExisting does.
func (r possibleRoots) readCompanion(extension string) (path, text string, err error) {
	return readFirstExisting(r.withNumber+extension, r.withoutNumber+extension)
}

// getDistLayout is the dialect of GetDist's format.
func getDistLayout(path string, table *rows.Reader) (*layout, error) {
	l, err := nameGetDistColumns(path, table)
	if l == nil || err != nil {
		return nil, err
	}
	for i := range l.columns {
		c := &l.columns[i]
		if i == getDistPosteriorColumn || cobayaStatistic.MatchString(c.name) {
			c.role = roleStatistic
		}
		c.knownVariable = true
	}
	l.columns[getDistWeightColumn].role = roleWeight
	// If the weights are all 1, these may be another sampler's draws that were saved through
	// GetDist, and there may be walkers to find in them.
	weights := table.PeekColumn(getDistWeightColumn)
	l.rolesKnown = slices.ContainsFunc(weights, func(weight float64) bool { return weight != 1 })

	temperature, err := samplingTemperature(l, path, table)
	if err != nil {
		return nil, err
	}
	if temperature != 1 {
		return nil, fmt.Errorf("it was sampled at temperature %s, "+
			"so its draws are not from the posterior: "+
			"sample at temperature 1, or let GetDist reweight them", words.Number(temperature, 3))
	}
	return l, nil
}

// nameGetDistColumns takes the names of the columns from Cobaya's header, or else from a file
// beside the chain. It returns nil if there is neither.
func nameGetDistColumns(path string, table *rows.Reader) (*layout, error) {
	switch {
	case isCobayaHeader(table.Header):
		return newLayout("Cobaya", table, table.Header), nil
	case table.Header == nil && table.Width() > getDistFirstParameter:
		return nameColumnsFromCompanion(path, table)
	}
	return nil, nil
}

func isCobayaHeader(headings []string) bool {
	if len(headings) < getDistFirstParameter {
		return false
	}
	weight := foldName(headings[getDistWeightColumn])
	posterior := foldName(headings[getDistPosteriorColumn])
	return weight == "weight" &&
		(posterior == "minuslogpost" || posterior == "like" || posterior == "post")
}

// parameter is one of the parameters that are listed in a file beside the chain.
type parameter struct {
	name  string
	label string  // in LaTeX
	scale float64 // 0 if it is not known
}

// nameColumnsFromCompanion takes the names from a .paramnames file, or from MontePython's
// log.param. It returns nil if neither lists any.
func nameColumnsFromCompanion(path string, table *rows.Reader) (*layout, error) {
	companion, text, err := possibleRootsOf(path).readCompanion(".paramnames")
	if err != nil {
		return nil, err
	}
	writer := "GetDist"
	parameters := parseParamnames(text)
	if montePythonChainFile.MatchString(path) {
		writer = "MontePython"
		parameters, err = montePythonParameters(path, parameters)
		if err != nil {
			return nil, err
		}
	}
	if parameters == nil {
		return nil, nil
	}
	if companion == "" {
		companion = montePythonLog
	}
	parameterColumns := table.Width() - getDistFirstParameter
	if len(parameters) != parameterColumns {
		return nil, fmt.Errorf("it has %d columns after the weight and the posterior, "+
			"but %s names %d", parameterColumns, companion, len(parameters))
	}

	names := []string{"weight", "minuslogpost"}
	for _, p := range parameters {
		names = append(names, p.name)
	}
	l := newLayout(writer, table, names)
	l.applyScales(parameters)
	l.warmup = "the draws before the last update of the proposal"
	l.markerOf = montePythonMarker
	return l, nil
}

// parseParamnames reads a .paramnames file, which has a name and a label on each line.
func parseParamnames(text string) []parameter {
	var parameters []parameter
	for line := range strings.Lines(text) {
		fields := strings.Fields(line)
		if len(fields) == 0 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		name := rows.DecodeName([]byte(fields[0]))
		parameters = append(parameters, parameter{
			name:  strings.TrimSuffix(name, "*"), // a star marks a derived parameter
			label: strings.Join(fields[1:], " "),
		})
	}
	return parameters
}

// samplingTemperature returns the temperature that a chain was sampled at. It is 1 unless the
// chain's .properties.ini or Cobaya's columns show otherwise.
func samplingTemperature(l *layout, path string, table *rows.Reader) (float64, error) {
	_, properties, readErr := possibleRootsOf(path).readCompanion(".properties.ini")
	if match := temperatureSetting.FindStringSubmatch(properties); match != nil {
		if temperature, err := strconv.ParseFloat(match[1], 64); err == nil {
			return temperature, nil
		}
	}
	if readErr != nil {
		return 0, readErr
	}
	priorColumn := l.find("minuslogprior")
	chi2Column := l.find("chi2")
	if priorColumn == noColumn || chi2Column == noColumn {
		return 1, nil
	}
	posteriors := table.PeekColumn(getDistPosteriorColumn)
	priors := table.PeekColumn(priorColumn)
	chi2s := table.PeekColumn(chi2Column)
	return cobayaTemperature(posteriors, priors, chi2s), nil
}

// cobayaTemperature works out the temperature T from Cobaya's columns, in which
//
//	T × minuslogpost = minuslogprior + chi2/2
//
// It returns 1 unless some other T fits every row.
func cobayaTemperature(posteriors, priors, chi2s []float64) float64 {
	rowCount := min(len(posteriors), len(priors), len(chi2s))
	fitsEveryRow := func(temperature float64) bool {
		const relativeTolerance = 1e-3 // the file has rounded numbers
		for i := range rowCount {
			gap := temperature*posteriors[i] - priors[i] - chi2s[i]/2
			tolerance := relativeTolerance * (math.Abs(priors[i]) + math.Abs(chi2s[i]))
			fits := math.Abs(gap) <= tolerance // false for NaN
			if !fits {
				return false
			}
		}
		return true
	}
	if fitsEveryRow(1) {
		return 1
	}
	var tempered, untempered float64
	for i := range rowCount {
		tempered += math.Abs(posteriors[i])
		untempered += math.Abs(priors[i] + chi2s[i]/2)
	}
	temperature := untempered / tempered
	if temperature > 0 && fitsEveryRow(temperature) {
		return temperature
	}
	return 1
}
