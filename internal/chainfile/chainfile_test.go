package chainfile_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mixwell/internal/chainfile"
	"mixwell/internal/draws"
)

// The Stan, BEAST, MrBayes and CODA files in testdata are short runs of the real programs. The rest are made up.

func load(stdin string, options chainfile.Options, paths ...string) (*chainfile.Run, error) {
	return chainfile.Load(context.Background(), paths, strings.NewReader(stdin), options)
}

// contents is every draw after burn-in, variable by variable.
func contents(r *chainfile.Run) string {
	var parts []string
	for v := 0; r.Record != nil && v < len(r.Record.Names); v++ {
		parts = append(parts, fmt.Sprint(r.Record.Names[v], r.Record.Select(draws.AfterWarmup).Values(v, nil)))
	}
	return strings.Join(parts, "; ")
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestFormats(t *testing.T) {
	for pattern, want := range map[string]string{
		"stan.csv":     "Stan 1 15 [lp__ x]",
		"beast.log":    "BEAST 1 18 [posterior rate]",
		"mrbayes.p":    "MrBayes 1 15 [LnL LnPr TL kappa pi(A) pi(C) pi(G) pi(T) alpha]",
		"revbayes.log": "RevBayes 2 22 [Posterior Likelihood Prior rate[1] rate[2]]",
		"CODA*":        "CODA 2 50 [x z[1] z[2]]",
		"cobaya.1.txt": "Cobaya 1 37 [a b]",
		"getdist*":     "GetDist 1 37 [a b]",
		"table.csv":    "table 2 24 [mu tau]",
	} {
		r, err := load("", chainfile.Options{}, filepath.Join("testdata", pattern))
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(r.Format, " ", len(r.Record.Chains), r.Record.Draws(), r.Record.Names); got != want {
			t.Errorf("%s: got %s, want %s", pattern, got, want)
		}
	}
}

func TestResavedFilesReadAsTheCleanOnes(t *testing.T) {
	separators, decimals := regexp.MustCompile(`[,\t]`), regexp.MustCompile(`(\d)\.(\d)`)
	for _, name := range []string{"stan.csv", "beast.log", "mrbayes.p", "revbayes.log", "table.csv"} {
		clean := fixture(t, name)
		want, _ := load(clean, chainfile.Options{}, "-")
		var zipped bytes.Buffer
		zipper := gzip.NewWriter(&zipped)
		_, _ = zipper.Write([]byte(clean))
		_ = zipper.Close()
		for how, text := range map[string]string{
			"gzip":        zipped.String(),
			"European":    decimals.ReplaceAllString(separators.ReplaceAllString(clean, ";"), "$1,$2"),
			"spreadsheet": "\ufeffMy run,,\r\n,,\r\n" + strings.ReplaceAll(separators.ReplaceAllString(clean, ","), "\n", ",,\r\n\r\n"),
			"CR":          strings.TrimSuffix(strings.ReplaceAll(clean, "\n", "\r"), "\r"),
		} {
			if got, err := load(text, chainfile.Options{}, "-"); err != nil || contents(got) != contents(want) {
				t.Errorf("%s, %s: %v", name, how, err)
			}
		}
	}
}

func TestRules(t *testing.T) {
	for text, want := range map[string]string{
		"a\n1\n\"\"\n3\n":                                "a[[1 NaN 3]]",
		"a b\n1 5 0\n2 6 0\n3 7 0\n4 8 1\n":              "a[[5 6 7 8]]; b[[0 0 0 1]]",
		"lp__,x,.chain,.iteration\n-1,5,1,1\n-2,6,2,1\n": "lp__[[-1] [-2]]; x[[5] [6]]",
		"x,on\n1.5,True\n2.5,FALSE\n":                    "x[[1.5 2.5]]; on[[1 0]]",
		"a,b\n" + strings.Repeat("1,\n", 300) + "1,7\n":  "a[[" + strings.Repeat("1 ", 300) + "1]]; b[[" + strings.Repeat("NaN ", 300) + "7]]",
		"1.5,2\n3,4\n":                                   "V1[[1.5 3]]; V2[[2 4]]",
		",chain,draw,x,tag\n0,a,0,1,u\n1,b,0,2,v\n":      "x[[1] [2]]",
		"a,b\n1,\n2,3\n4,5\n":                            "a[[1 2 4]]; b[[NaN 3 5]]",
		"lp__,accept_stat__,a.1.2\n-1,1,5\n-2,1,6\n-3,1": "lp__[[-1 -2]]; a[1,2][[5 6]]",
		"# weight minuslogpost a\n2 0.5 7\n1 0.5 8\n":    "a[[7 7 8]]",
		"state\ttree height\n0\t1\n10\t2\n20\t3\n30\t4\n40\t5\nstate\ttree height\n20\t6\n30\t7\n": "tree height[[1 2 6 7]]",
		"Iteration\tPrior\tv[1]\tv[2]\n0\t1\t2\t3\n1\t4\t5\n2\t6\t7\t8\t9\n":                       "Prior[[1 4 6]]; v[1][[2 5 7]]; v[2][[3 NaN 8]]",
		"Iteration\tPrior\tv[1]\tz\n0\t1\t2\t3\n1\t4\t5\t5\t6\n":                                   "Prior[[1 4]]; v[1][[2 NaN]]; z[[3 NaN]]",
		"0,1\n0.5,1.5\n2.5,3.5\n": "0[[0.5 2.5]]; 1[[1.5 3.5]]",
		"chain_id,x,step_size,diverging\n1,2,0.1,False\n2,3,0.2,True\n": "x[[2] [3]]",
		".chain,.iteration,.draw,x\nNA,NA,1,2\nNA,NA,2,3\n":             "x[[2 3]]",
		"# weight minuslogpost a b\n2  0.5\t7\t1\t\n1  0.5\t8\t2\t\n":   "a[[7 7 8]]; b[[1 1 2]]",
		"Gen\tLnL\n0\t1\n10\t2\n20\t3\n30\t4.10\t2\n20\t6\n":            "LnL[[1 2 6]]",
		"a,b\n1,2\na,b\n3,4\n5,6\n":                                     "a[[1] [3 5]]; b[[2] [4 6]]",
		"iteration,prior\n1,2\n2,3\n3,4\n1,6\n2,7\n":                    "prior[[2 3 4] [6 7]]",
		"state,x\n1,5\n0,6\n1,7\n":                                      "state[[1 0 1]]; x[[5 6 7]]",
	} {
		if r, err := load(text, chainfile.Options{}, "-"); err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := contents(r); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	r, err := load("a,\"b[1,2]\",\"b[2,2]\",c1\n1,2,3,4\n5,6,7,8\n", chainfile.Options{Variables: []string{"c*,b[1,2]"}, Burnin: &chainfile.Burnin{Share: 0.5}}, "-")
	if err != nil || contents(r) != "c1[[8]]; b[1,2][[6]]" {
		t.Errorf("--var and --burnin: %v", err)
	}
	if got := (chainfile.Burnin{Share: 0.29}).Of(100); got != 29 {
		t.Errorf("29%% of 100 is %d", got)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "empty",
		"a,b\n":                              "header but no draws",
		"\x7fELF\x00\x00":                    "binary",
		"a,b\n1,2\n3,oops\n4,5\n":            `standard input: line 3, column 2 (b): "oops" is not a number`,
		",a\n0,2\n1,4\n2,3\nmean,3\n":        "line 5 holds totals",
		"a,b\n1,2\n3\n4,5\n":                 "line 3 has 1 cell",
		"# weight minuslogpost a\n0.5 1 2\n": "fractional",
		"Gen\tLnL\n0\t1\n10\t2\n20\t3\n30\toops\n40\t6\n": "line 5, column 2",
		"weight,a\n0.5,1\n0.25,2\n":                       "weighted rows",
		"name,mean,sd,rhat\na,1,2,1\n":                    "summary",
		"iter,variable,value\n1,a,2\n1,b,3\n":             "long form",
		"iteration,x\n1,2\n2,3\n3,3\n2,4\n":               "not one row for each draw",
		"a,1,2,3\nb,4,5,6\n":                              "transpose",
		fixture(t, "stan-optimize.csv"):                   "optimize",
		fixture(t, "stan-variational.csv"):                "variational",
		fixture(t, "getdist_1.txt"):                       "paramnames",
		fixture(t, "CODAchain1.txt"):                      "no index",
		strings.Repeat("1,", 200_001) + "1\n":             "limit",
		"# weight minuslogpost a\n1e9 1 2\n1 1 2\n ":      "a weight must be",
	} {
		if _, err := load(text, chainfile.Options{}, "-"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
	for other, want := range map[string]string{"testdata/stan.csv": "different columns", "testdata/./table.csv": "named twice"} {
		if _, err := load("", chainfile.Options{}, "testdata/table.csv", other); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: got %v, want %q", other, err, want)
		}
	}
}

func TestCODAPrefersTheIndexOfItsOwnName(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"fit.ind": "a 1 3\n", "fit2.ind": "b 1 3\n", "fit2.out": "1 4.5\n2 5.5\n3 6.5\n"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if r, err := load("", chainfile.Options{}, "fit2.ind", "fit2.out"); err != nil || contents(r) != "b[[4.5 5.5 6.5]]" || r.Title() != "fit2.out · CODA" {
		t.Errorf("got %+v, %v", r, err)
	}
}

func followASecond(t *testing.T, r *chainfile.Run) {
	t.Helper()
	for end := time.After(time.Second); ; {
		select {
		case e := <-r.Events():
			if err := r.Apply(e); err != nil {
				t.Fatal(err)
			}
		case <-end:
			synctest.Wait() // or a poll at this same instant could see the next write half done
			return
		}
	}
}

func TestFollowingARunWhoseModelChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		paths := []string{filepath.Join(t.TempDir(), "a.csv"), filepath.Join(t.TempDir(), "b.csv")}
		r := chainfile.Open(t.Context(), paths, nil, chainfile.Options{Follow: true, Capacity: chainfile.Watching})
		for i, step := range [][2]string{
			{"x\n1.5\n", "x[[1.5]]"},
			{"x\n2.5\n", "x[[1.5] [2.5]]"},
			{"x,y\n3,4\n", "x[[3]]; y[[4]]"},
			{"x\n2.5\n3.5\n", "x[[3]]; y[[4]]"},
			{"x,y\n3,4\n5,6\n", "x[[3 5]]; y[[4 6]]"},
			{"y,x\n7,8\n", "x[[3 5] [8]]; y[[4 6] [7]]"},
		} {
			if err := os.WriteFile(paths[i%2], []byte(step[0]), 0o600); err != nil {
				t.Fatal(err)
			}
			if followASecond(t, r); contents(r) != step[1] {
				t.Fatalf("after %q: got %s, want %s", step[0], contents(r), step[1])
			}
		}
	})
}

func TestFollowing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "run.log")
		r := chainfile.Open(t.Context(), []string{path}, nil, chainfile.Options{Follow: true, Capacity: chainfile.Watching, Burnin: new(chainfile.Burnin)})
		step := func(flag int, text, want string) {
			t.Helper()
			if file, err := os.OpenFile(path, os.O_WRONLY|flag, 0o600); err == nil {
				_, _ = file.WriteString(text)
				_ = file.Close()
			}
			followASecond(t, r)
			if got := contents(r) + r.Waiting(time.Now()); !strings.Contains(got, want) {
				t.Fatalf("after %q: got %s, want %s", text, got, want)
			}
		}
		step(0, "", "does not exist yet")
		step(os.O_CREATE, "# stan_version_major = 2\n", "still in warm-up")
		step(os.O_TRUNC, "Sample\tx\n0\t1", "no rows yet")
		step(os.O_APPEND, "1\n10\t2", "x[[11]]")
		step(os.O_APPEND, "2\n20\t33\n", "x[[11 22 33]]")
		step(os.O_APPEND, "10\t44\n", "x[[11 44]]")
		step(os.O_TRUNC, "Sample\tx\n0\t5\n", "x[[5]]")
		step(os.O_TRUNC, "Sample\ty\n0\t6\n10\t7\n20\t8\n", "y[[6 7 8]]")
		_ = os.Remove(path)
		step(0, "", "y[[6 7 8]]")
		step(os.O_CREATE, "Sample\ty\n0\t6\n10\t7\n20\t8\n30\t9\n", "y[[6 7 8 9]]")
	})
}

func FuzzLoad(f *testing.F) {
	for _, name := range []string{"stan.csv", "beast.log", "revbayes.log", "cobaya.1.txt", "table.csv"} {
		f.Add(fixture(f, name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := load(text, chainfile.Options{Capacity: draws.Capacity{Values: 1, Draws: 1}}, "-")
		if err != nil && strings.Contains(err.Error(), "internal error") || err == nil && strings.Contains(contents(r), "\x1b") {
			t.Fatal(err)
		}
	})
}
