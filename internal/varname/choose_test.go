package varname_test

import (
	"strings"
	"testing"

	"mixwell/internal/suggest"
	"mixwell/internal/varname"
)

var names = []string{"mu", "tau", "y_rep[1]", "y_rep[2]", "a[Cook, IL]", "a[Lake]", "!odd"}

func TestChoose(t *testing.T) {
	const allButReplicates = "mu tau a[Cook, IL] a[Lake] !odd"
	tests := map[string]string{ // from the values of --var, joined by |, to the names or the error
		"tau,mu":             "tau mu",
		"mu|mu,*u":           "mu tau",
		"!y_rep":             allButReplicates,
		" ! y_rep ":          allButReplicates,
		"!Y_REP":             allButReplicates,
		"!y*":                allButReplicates,
		"!y_rep.1|!y_rep[2]": allButReplicates,
		"!y_rep,!a,!!odd":    "mu tau",
		"y_rep,!y_rep[1]":    "y_rep[2]",
		"!y_rep[1]|y_rep":    "y_rep[2]",
		"a,!a[Cook, IL]":     "a[Lake]",
		"!a[Cook, IL],a":     "a[Lake]",
		"mu,!tau":            "mu",
		"!odd":               "!odd",
		"!*":                 "--var: it leaves out every variable",
		"mu,!mu":             "--var: it leaves out every variable",
		"!tua":               `--var: unknown variable "tua"`,
		"!y_rep[3]":          `--var: unknown variable "y_rep[3]": did you mean y_rep[1]?`,
		"!":                  `--var: unknown variable ""`,
		",":                  `--var: unknown variable ","`,
	}
	for lists, want := range tests {
		chosen, err := varname.Choose(names, strings.Split(lists, "|"))
		got := strings.Join(suggest.Names(chosen, func(i int) string { return names[i] }), " ")
		if err != nil && strings.HasPrefix(err.Error(), want) {
			continue
		}
		if got != want {
			t.Errorf("%q gave %q, %v; want %q", lists, got, err, want)
		}
	}
}

func TestNamesAny(t *testing.T) {
	tests := map[string]bool{"mu": true, "!a,mu": true, "!a, !b": false, "!a[Cook, IL]": false}
	for list, want := range tests {
		if varname.NamesAny([]string{list}) != want {
			t.Errorf("%q: want %v", list, want)
		}
	}
}

func TestIsReplicate(t *testing.T) {
	tests := map[string]bool{
		"y_rep[37]": true, "yrep[1]": true, "y.pred[2]": true, "count_sim[1,2]": true,
		"y_tilde[1]": true, "theta_tilde[1]": false, "sigma_rep": false, "prep[1]": false,
	}
	for name, want := range tests {
		if varname.IsReplicate(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
