package text

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mixwell/internal/words"
)

// MontePython writes each parameter divided by a scale. The run's log.param has
// the scales. The labels in .paramnames have them too, but only to a power of ten.

const montePythonLog = "log.param"

var (
	montePythonChainFile = regexp.MustCompile(`__\d+\.txt(\.gz)?$`)
	// logParamLine matches data.parameters['omega_b'] = [mean, min, max, sigma, scale, role].
	logParamLine = regexp.MustCompile(`^\s*data\.parameters\[['"](.+?)['"]\]\s*=\s*\[(.*?)\]`)
	// labelScale matches the start of a label such as 10^{-2}\omega_b or 100~\theta_s.
	labelScale = regexp.MustCompile(`^(?:10\^\{([+-]\d+)\}|(\d+)~)`)
	// symbolRemover turns a name in log.param into the name in .paramnames.
	symbolRemover = strings.NewReplacer("$", "", "*", "", "&", "")
)

// montePythonParameters adds the scales to the parameters that .paramnames lists.
// If there is no such list, it makes one from log.param.
func montePythonParameters(path string, listed []parameter) ([]parameter, error) {
	_, text, err := readFirstExisting(filepath.Join(filepath.Dir(path), montePythonLog))
	if err != nil {
		return nil, err
	}
	logged := parseLogParam(text)
	if listed == nil {
		return logged, nil
	}
	for i, p := range listed {
		sameName := func(other parameter) bool { return other.name == p.name }
		if k := slices.IndexFunc(logged, sameName); k >= 0 {
			listed[i].scale = logged[k].scale
		} else {
			listed[i].scale = scaleInLabel(p.label)
		}
	}
	return listed, nil
}

// scaleInLabel returns the scale that a label begins with, or 0 if it has none.
func scaleInLabel(label string) float64 {
	match := labelScale.FindStringSubmatch(label)
	if match == nil {
		return 0
	}
	exponent, number := match[1], match[2]
	if exponent != "" {
		number = "1e" + exponent
	}
	scale, _ := strconv.ParseFloat(number, 64) // the pattern allows only numbers
	return scale
}

// parseLogParam returns the parameters in the order of a chain's columns: those that vary, and
// then the derived ones. A fixed parameter, whose sigma is 0, has no column.
func parseLogParam(text string) []parameter {
	const sigmaField, scaleField, roleField = 3, 4, 5
	var varying, derived, derivedFromLikelihoods []parameter
	for line := range strings.Lines(text) {
		match := logParamLine.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		name, list := match[1], match[2]
		withoutSpaces := strings.Join(strings.Fields(list), "")
		fields := strings.Split(withoutSpaces, ",")
		if len(fields) <= roleField {
			continue
		}
		scale, _ := strconv.ParseFloat(fields[scaleField], 64) // an error gives 0, for unknown
		p := parameter{name: symbolRemover.Replace(name), scale: scale}

		sigma, err := strconv.ParseFloat(fields[sigmaField], 64)
		isFixed := err == nil && sigma == 0
		role := strings.Trim(fields[roleField], `'"`)
		switch {
		case role == "derived":
			derived = append(derived, p)
		case role == "derived_lkl":
			derivedFromLikelihoods = append(derivedFromLikelihoods, p)
		case !isFixed:
			varying = append(varying, p)
		}
	}
	return slices.Concat(varying, derived, derivedFromLikelihoods)
}

// applyScales gives each parameter's column its scale, and tells the user.
func (l *layout) applyScales(parameters []parameter) {
	var scaled []string
	for i, p := range parameters {
		if p.scale == 0 || p.scale == 1 {
			continue
		}
		c := &l.columns[getDistFirstParameter+i]
		c.scale = p.scale
		scaled = append(scaled, c.name+" by "+words.Exact(p.scale))
	}
	if scaled != nil {
		l.addNote("Multiplied by MontePython's scales: " + shortList(scaled) + ".")
	}
}

// montePythonMarker recognises the comment that says the proposal has been updated. The draws
// before it are not from the same Markov chain, and MontePython's own analysis drops them.
func montePythonMarker(comment string) markerKind {
	if strings.HasPrefix(comment, "After") && strings.Contains(comment, "update proposal") {
		return warmupEnded
	}
	return noMarker
}
