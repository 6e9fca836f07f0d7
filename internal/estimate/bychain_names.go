package estimate

import (
	"slices"
	"strings"

	"mixwell/internal/draws"
	"mixwell/internal/run"
)

const minusLogDensityName = "minuslogpost" // in GetDist's format

// statisticNames are what Stan, PyMC, Turing, NumPyro and mixwell call the column behind a figure.
// They are in lower case, without ArviZ's group or the __ at the end, and the best is first.
var statisticNames = map[Figure][]string{
	StepSize: {
		"stepsize", "step_size", "nom_step_size", "adapt_state.step_size", "stretch_scale",
	},
	Acceptance:    {"accept_stat", "acceptance_rate", "accept_prob"},
	TreeDepth:     {"treedepth", "tree_depth"},
	LeapfrogSteps: {"n_leapfrog", "n_steps", "num_steps"},
	LogDensity:    {"lp", minusLogDensityName},
}

// knownStatistics says which columns of a record have a known meaning.
type knownStatistics struct {
	columns        map[Figure]int // of which that figure is the mean
	hasDivergences bool
}

func findStatistics(r *draws.Record) knownStatistics {
	found := knownStatistics{columns: map[Figure]int{}}
	var names []string
	for _, name := range r.Statistics {
		name = strings.TrimPrefix(strings.TrimSuffix(name, "__"), "sample_stats.")
		name = strings.ReplaceAll(strings.ToLower(name), " ", "_")
		names = append(names, name)
		if strings.Contains(name, "diverg") || name == "numerical_error" {
			found.hasDivergences = true
		}
	}
	for figure, candidates := range statisticNames {
		for _, name := range slices.Backward(candidates) {
			if i := slices.Index(names, name); i >= 0 {
				found.columns[figure] = len(r.Names) + i
			}
		}
	}
	if v := LogDensityVariable(r); v >= 0 {
		found.columns[LogDensity] = v
	}
	return found
}

// LogDensityVariable returns the variable that is the log density, or -1. A name without __ could
// be a parameter's, so it counts only among the columns that usually go with it.
func LogDensityVariable(r *draws.Record) int {
	find := func(name string) int {
		return slices.IndexFunc(r.Names, func(n string) bool { return strings.EqualFold(n, name) })
	}
	switch {
	case find(run.LogDensityName) >= 0:
		return find(run.LogDensityName)
	case r.Energetic: // as from PyMC or Turing
		return find("lp")
	case find("likelihood") >= 0: // as from BEAST or RevBayes
		return find("posterior")
	}
	return -1
}
