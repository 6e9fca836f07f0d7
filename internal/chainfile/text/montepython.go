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
	montePythonChain = regexp.MustCompile(`__\d+\.txt(\.gz)?$`)
	// data.parameters['omega_b'] = [mean, min, max, sigma, scale, role]
	loggedParameter = regexp.MustCompile(`^\s*data\.parameters\[['"](.+?)['"]\]\s*=\s*\[(.*?)\]`)
	scaleInLabel    = regexp.MustCompile(`^(?:10\^\{([+-]\d+)\}|(\d+)~)`)
	droppedFromName = strings.NewReplacer("$", "", "*", "", "&", "")
)

// montePythonParameters adds the scales to the parameters listed in .paramnames.
// Where there is no such list, it makes one from log.param.
func montePythonParameters(path string, listed []parameter) ([]parameter, error) {
	_, text, err := readBeside(filepath.Join(filepath.Dir(path), montePythonLog))
	logged := parseLogParam(text)
	if listed == nil {
		return logged, err
	}
	for i, p := range listed {
		if k := slices.IndexFunc(logged, func(other parameter) bool { return other.name == p.name }); k >= 0 {
			listed[i].scale = logged[k].scale
		} else if match := scaleInLabel.FindStringSubmatch(p.label); match != nil && match[1] != "" {
			listed[i].scale, _ = strconv.ParseFloat("1e"+match[1], 64)
		} else if match != nil {
			listed[i].scale, _ = strconv.ParseFloat(match[2], 64)
		}
	}
	return listed, err
}

// parseLogParam returns the parameters that a chain has: those that vary, and then the derived ones.
func parseLogParam(text string) []parameter {
	var varying, derived, fromLikelihoods []parameter
	for line := range strings.Lines(text) {
		match := loggedParameter.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		fields := strings.Split(strings.Join(strings.Fields(match[2]), ""), ",")
		if len(fields) < 6 {
			continue
		}
		p := parameter{name: droppedFromName.Replace(match[1])}
		p.scale, _ = strconv.ParseFloat(fields[4], 64)
		sigma, err := strconv.ParseFloat(fields[3], 64)
		switch role := strings.Trim(fields[5], `'"`); {
		case role == "derived":
			derived = append(derived, p)
		case role == "derived_lkl":
			fromLikelihoods = append(fromLikelihoods, p)
		case sigma != 0 || err != nil:
			varying = append(varying, p)
		}
	}
	return slices.Concat(varying, derived, fromLikelihoods)
}

// applyScales gives each parameter's column its scale. Those columns follow the weight and the posterior.
func (l *layout) applyScales(parameters []parameter) {
	var scaled []string
	for i, p := range parameters {
		if c := &l.columns[2+i]; p.scale != 0 && p.scale != 1 {
			c.scale, scaled = p.scale, append(scaled, c.name+" by "+words.Exact(p.scale))
		}
	}
	if scaled != nil {
		l.notes = append(l.notes, "Multiplied by MontePython's scales: "+listOf(scaled)+".")
	}
}

// montePythonMark knows the comment after which the proposal is new. The draws before
// it are not from the same Markov chain, and MontePython's own analysis drops them.
func montePythonMark(comment string) markKind {
	if strings.HasPrefix(comment, "After") && strings.Contains(comment, "update proposal") {
		return warmupEnded
	}
	return noMark
}
