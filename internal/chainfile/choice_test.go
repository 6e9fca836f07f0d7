package chainfile_test

import (
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	"mixwell/internal/chainfile"
	"mixwell/internal/derive"
	"mixwell/internal/suggest"
)

func TestFollowingTwoRunsWithADerivedVariable(t *testing.T) {
	enterFolderWith(t, map[string]string{"a.log": "Sample\tx\ty\n0\t5.5\t1.5\n"})
	synctest.Test(t, func(t *testing.T) {
		options := followOptions
		options.Burnin = &chainfile.Burnin{}
		options.Derived, _ = derive.Parse([]string{"d = x - y"})
		options.Variables = []string{"d"}
		options.Against = []string{"b*.log"}
		set := chainfile.Open(t.Context(), []string{"a.log"}, nil, options)
		expect := func(want string) {
			t.Helper()
			followForASecond(t, set)
			if got := drawsOf(set) + " against " + drawsOf(set.Against); got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}

		expect("d[[4]] against ")
		writeFile(t, "b.log", "Sample\ty\tx\n0\t0.5\t2.5\n")
		appendToFile(t, "a.log", "10\t7.5\t0.5\n")
		expect("d[[4 7]] against d[[2]]")
		appendToFile(t, "b.log", "10\t0.5\t9.5\n")
		expect("d[[4 7]] against d[[2 9]]")
		set.SetBurnin(&chainfile.Burnin{Rows: 1})
		expect("d[[7]] against d[[9]]")
		set.SetBurnin(&chainfile.Burnin{})
		writeFile(t, "a.log", "Sample\tz\ty\tx\n0\t0.5\t1.5\t4.5\n")
		expect("d[[3]] against d[[2 9]]")
	})
}

func TestForemostVariablesAreParameters(t *testing.T) {
	tests := map[string]string{
		"lp__ y_rep.1 log_lik.1 lprior mu": "mu",
		"lp__ y_rep.1":                     "y_rep[1]",
		"lp__":                             "lp__",
		"log_prob log_prior lnlike logp deviance slope log_f": "slope log_f",
		"Gen LnL LnPr TL":                                        "TL",
		"Iteration Posterior Likelihood Prior mu":                "mu",
		"state joint prior coalescent age(root) yule.birthRate":  "age(root) yule.birthRate",
		"Sample posterior treeLikelihood.a YuleModel TreeHeight": "TreeHeight",
	}
	for header, want := range tests {
		others := strings.Count(header, " ")
		rows := "\n0" + strings.Repeat(" 0.5", others) + "\n10" + strings.Repeat(" 0.7", others)
		set, err := loadText(strings.ReplaceAll(header+rows, " ", "\t"), chainfile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(suggest.Names(set.Foremost(), set.Record.Name), " "); got != want {
			t.Errorf("%s: got %s, want %s", header, got, want)
		}
	}
}

func TestColumnsThatAreLeftOutTakeNoMemory(t *testing.T) {
	const replicates, rows = 500, 2000
	text := "lp__,mu" + strings.Repeat(",y_rep", replicates) + "\n" +
		strings.Repeat("0.5,1.5"+strings.Repeat(",2.5", replicates)+"\n", rows)
	allocated := func(patterns ...string) int64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if _, err := loadText(text, chainfile.Options{Variables: patterns}); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		return int64(after.TotalAlloc - before.TotalAlloc)
	}
	const bytesOfReplicates = 8 * replicates * rows
	if extra := allocated("!y_rep*") - allocated("lp__,mu"); extra > bytesOfReplicates/10 {
		t.Errorf("leaving them out takes %d bytes more than naming the rest", extra)
	}
	if saved := allocated("*") - allocated("!y_rep*"); saved < bytesOfReplicates {
		t.Errorf("leaving them out saves only %d bytes", saved)
	}
}
