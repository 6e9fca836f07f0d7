package chainfile_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mixwell/internal/chainfile"
	"mixwell/internal/draws"
	"mixwell/internal/fault"
)

func TestEachWriterIsRecognised(t *testing.T) {
	// The writer, the number of chains, the number of draws and the variables.
	wantByPattern := map[string]string{
		"stan.csv":     "Stan 1 15 [lp__ x]",
		"beast.log":    "BEAST 1 18 [posterior rate]",
		"mrbayes.p":    "MrBayes 1 15 [LnL LnPr TL kappa pi(A) pi(C) pi(G) pi(T) alpha]",
		"revbayes.log": "RevBayes 2 22 [Posterior Likelihood Prior rate[1] rate[2]]",
		"CODA*":        "CODA 2 50 [x z[1] z[2]]",
		"cobaya.1.txt": "Cobaya 1 37 [a b]",
		"getdist*":     "GetDist 1 37 [a b]",
		"table.csv":    "table 2 24 [mu tau]",
	}
	for pattern, want := range wantByPattern {
		set, err := loadFiles(chainfile.Options{}, filepath.Join("testdata", pattern))
		if err != nil {
			t.Fatal(err)
		}
		record := set.Record
		got := fmt.Sprint(set.Writer, " ", len(record.Chains), record.Draws(), record.Names)
		if got != want {
			t.Errorf("%s: got %s, want %s", pattern, got, want)
		}
	}
}

// resavedVersions returns a table as other programs might save it again, by the name of each way.
func resavedVersions(table string) map[string]string {
	separator := regexp.MustCompile(`[,\t]`)
	decimalPoint := regexp.MustCompile(`(\d)\.(\d)`)
	withCommas := separator.ReplaceAllString(table, ",")
	withSemicolons := separator.ReplaceAllString(table, ";")
	const title = "\ufeffMy run,,\r\n,,\r\n"

	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped) // writing to memory cannot fail
	_, _ = zipper.Write([]byte(table))
	_ = zipper.Close()

	return map[string]string{
		"gzip":        zipped.String(),
		"European":    decimalPoint.ReplaceAllString(withSemicolons, "$1,$2"),
		"spreadsheet": title + strings.ReplaceAll(withCommas, "\n", ",,\r\n\r\n"),
		"CR":          strings.TrimSuffix(strings.ReplaceAll(table, "\n", "\r"), "\r"),
	}
}

func TestResavedFilesGiveTheSameDraws(t *testing.T) {
	names := []string{"stan.csv", "beast.log", "mrbayes.p", "revbayes.log", "table.csv"}
	for _, name := range names {
		original := readTestdata(t, name)
		want, err := loadText(original, chainfile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for way, text := range resavedVersions(original) {
			got, err := loadText(text, chainfile.Options{})
			if err != nil || drawsOf(got) != drawsOf(want) {
				t.Errorf("%s, %s: %v", name, way, err)
			}
		}
	}
}

func TestSmallTables(t *testing.T) {
	cases := map[string]struct{ table, want string }{
		"a quoted empty cell is missing": {
			table: "a\n1\n\"\"\n3\n",
			want:  "a[[1 NaN 3]]",
		},
		"row names without a heading": {
			table: "a b\n1 5 0\n2 6 0\n3 7 0\n4 8 1\n",
			want:  "a[[5 6 7 8]]; b[[0 0 0 1]]",
		},
		"chain and iteration after lp__": {
			table: "lp__,x,.chain,.iteration\n-1,5,1,1\n-2,6,2,1\n",
			want:  "lp__[[-1] [-2]]; x[[5] [6]]",
		},
		"Stan's statistics beside divergences under another name": {
			table: "x,divergent,accept_stat__,treedepth__\n1.5,0,1,2\n2.5,1,0.5,3\n",
			want:  "x[[1.5 2.5]]",
		},
		"true and false": {
			table: "x,on\n1.5,True\n2.5,FALSE\n",
			want:  "x[[1.5 2.5]]; on[[1 0]]",
		},
		"a column that is empty until the last row": {
			table: "a,b\n" + strings.Repeat("1,\n", 300) + "1,7\n",
			want: "a[[" + strings.Repeat("1 ", 300) + "1]]; " +
				"b[[" + strings.Repeat("NaN ", 300) + "7]]",
		},
		"no header": {
			table: "1.5,2\n3,4\n",
			want:  "V1[[1.5 3]]; V2[[2 4]]",
		},
		"chains that are labelled with words": {
			table: ",chain,draw,x,tag\n0,a,0,1,u\n1,b,0,2,v\n",
			want:  "x[[1] [2]]",
		},
		"a missing cell in the first row": {
			table: "a,b\n1,\n2,3\n4,5\n",
			want:  "a[[1 2 4]]; b[[NaN 3 5]]",
		},
		"a last line that is cut short": {
			table: "lp__,accept_stat__,a.1.2\n-1,1,5\n-2,1,6\n-3,1",
			want:  "lp__[[-1 -2]]; a[1,2][[5 6]]",
		},
		"weights": {
			table: "# weight minuslogpost a\n2 0.5 7\n1 0.5 8\n",
			want:  "a[[7 7 8]]",
		},
		"a resumed run that repeats its header": {
			table: "state\ttree height\n0\t1\n10\t2\n20\t3\n30\t4\n40\t5\n" +
				"state\ttree height\n20\t6\n30\t7\n",
			want: "tree height[[1 2 6 7]]",
		},
		"a last vector that changes in length": {
			table: "Iteration\tPrior\tv[1]\tv[2]\n0\t1\t2\t3\n1\t4\t5\n2\t6\t7\t8\t9\n",
			want:  "Prior[[1 4 6]]; v[1][[2 5 7]]; v[2][[3 NaN 8]]",
		},
		"a vector that pushes a later column out of place": {
			table: "Iteration\tPrior\tv[1]\tz\n0\t1\t2\t3\n1\t4\t5\t5\t6\n",
			want:  "Prior[[1 4]]; v[1][[2 NaN]]; z[[3 NaN]]",
		},
		"numbers as headings": {
			table: "0,1\n0.5,1.5\n2.5,3.5\n",
			want:  "0[[0.5 2.5]]; 1[[1.5 3.5]]",
		},
		"sampler statistics without Stan's names": {
			table: "chain_id,x,step_size,diverging\n1,2,0.1,False\n2,3,0.2,True\n",
			want:  "x[[2] [3]]",
		},
		"NA for the chain and the iteration": {
			table: ".chain,.iteration,.draw,x\nNA,NA,1,2\nNA,NA,2,3\n",
			want:  "x[[2 3]]",
		},
		"both tabs and spaces": {
			table: "# weight minuslogpost a b\n2  0.5\t7\t1\t\n1  0.5\t8\t2\t\n",
			want:  "a[[7 7 8]]; b[[1 1 2]]",
		},
		"a run that was resumed in the middle of a line": {
			table: "Gen\tLnL\n0\t1\n10\t2\n20\t3\n30\t4.10\t2\n20\t6\n",
			want:  "LnL[[1 2 6]]",
		},
		"joined files": {
			table: "a,b\n1,2\na,b\n3,4\n5,6\n",
			want:  "a[[1] [3 5]]; b[[2] [4 6]]",
		},
		"an iteration that starts again": {
			table: "iteration,prior\n1,2\n2,3\n3,4\n1,6\n2,7\n",
			want:  "prior[[2 3 4] [6 7]]",
		},
		"a variable that is called state": {
			table: "state,x\n1,5\n0,6\n1,7\n",
			want:  "state[[1 0 1]]; x[[5 6 7]]",
		},
	}
	for name, c := range cases {
		set, err := loadText(c.table, chainfile.Options{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if got := drawsOf(set); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestVariablesAndBurninAreApplied(t *testing.T) {
	options := chainfile.Options{
		Variables: []string{"c*,b[1,2]"},
		Burnin:    &chainfile.Burnin{Share: 0.5},
	}
	set, err := loadText("a,\"b[1,2]\",\"b[2,2]\",c1\n1,2,3,4\n5,6,7,8\n", options)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := drawsOf(set), "c1[[8]]; b[1,2][[6]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBurninShareAllowsForRounding(t *testing.T) {
	burnin := chainfile.Burnin{Share: 0.29}
	if got := burnin.Of(100); got != 29 {
		t.Errorf("29%% of 100 is %d", got)
	}
}

func TestRefusedTables(t *testing.T) {
	cases := []struct{ table, want string }{
		{table: "", want: "empty"},
		{table: "a,b\n", want: "header but no draws"},
		{table: "\x7fELF\x00\x00", want: "binary"},
		{
			table: "a,b\n1,2\n3,oops\n4,5\n",
			want:  `standard input: line 3, column 2 (b): "oops" is not a number`,
		},
		{table: ",a\n0,2\n1,4\n2,3\nmean,3\n", want: "line 5 holds totals"},
		{table: "a,b\n1,2\n3\n4,5\n", want: "line 3 has 1 cell"},
		{table: "# weight minuslogpost a\n0.5 1 2\n", want: "fractional"},
		{table: "Gen\tLnL\n0\t1\n10\t2\n20\t3\n30\toops\n40\t6\n", want: "line 5, column 2"},
		{table: "weight,a\n0.5,1\n0.25,2\n", want: "weighted rows"},
		{table: "name,mean,sd,rhat\na,1,2,1\n", want: "summary"},
		{table: "iter,variable,value\n1,a,2\n1,b,3\n", want: "long form"},
		{table: "iteration,x\n1,2\n2,3\n3,3\n2,4\n", want: "not one row for each draw"},
		{table: "a,1,2,3\nb,4,5,6\n", want: "transpose"},
		{table: readTestdata(t, "stan-optimize.csv"), want: "optimize"},
		{table: readTestdata(t, "stan-variational.csv"), want: "variational"},
		{table: readTestdata(t, "getdist_1.txt"), want: "paramnames"},
		{table: readTestdata(t, "CODAchain1.txt"), want: "no index"},
		{table: strings.Repeat("1,", 200_001) + "1\n", want: "limit"},
		{table: "# weight minuslogpost a\n1e9 1 2\n1 1 2\n ", want: "a weight must be"},
	}
	for _, c := range cases {
		_, err := loadText(c.table, chainfile.Options{})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %q", c.table, err, c.want)
		}
	}
}

func TestRefusedPairsOfFiles(t *testing.T) {
	wantBySecondFile := map[string]string{
		"testdata/stan.csv":    "different columns",
		"testdata/./table.csv": "named twice",
	}
	for second, want := range wantBySecondFile {
		_, err := loadFiles(chainfile.Options{}, "testdata/table.csv", second)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: got %v, want %q", second, err, want)
		}
	}
}

func TestFilesThatDisagreeOnAColumn(t *testing.T) {
	enterFolderWith(t, map[string]string{
		"variable.csv": "chain,x\n0.5,1.5\n0.25,2.5\n",
		"label.csv":    "chain,x\n1,1.5\n2,2.5\n",
		"absent.csv":   "chain.id,x\n1,1.5\n2,2.5\n", // its note has "chain." in it
	})
	const otherRole = "chain is a variable in variable.csv but not in label.csv, " +
		"which was read so: Chains: chain."
	cases := []struct{ first, second, want string }{
		{first: "variable.csv", second: "label.csv", want: otherRole},
		{first: "label.csv", second: "variable.csv", want: otherRole},
		{first: "variable.csv", second: "absent.csv", want: "the files have different columns"},
	}
	for _, c := range cases {
		_, err := loadFiles(chainfile.Options{}, c.first, c.second)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s and %s: got %v, want %q", c.first, c.second, err, c.want)
		}
	}
}

func TestCODAPrefersTheIndexOfItsOwnName(t *testing.T) {
	enterFolderWith(t, map[string]string{
		"fit.ind":  "a 1 3\n",
		"fit2.ind": "b 1 3\n",
		"fit2.out": "1 4.5\n2 5.5\n3 6.5\n",
	})
	set, err := loadFiles(chainfile.Options{}, "fit2.ind", "fit2.out")
	if err != nil {
		t.Fatal(err)
	}
	if drawsOf(set) != "b[[4.5 5.5 6.5]]" || set.Title() != "fit2.out · CODA" {
		t.Errorf("%s has %s", set.Title(), drawsOf(set))
	}
}

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("cannot read") }

func TestAPanicBecomesAnErrorWithItsStack(t *testing.T) {
	cases := []struct {
		paths       []string
		stdin       io.Reader
		wantInStack string
	}{
		{paths: []string{"-"}, stdin: panickingReader{}, wantInStack: "panickingReader"},
		// A caller must give at least one path, and the search for files relies on that.
		{paths: nil, wantInStack: "discoverer"},
	}
	for _, c := range cases {
		_, err := chainfile.Load(t.Context(), c.paths, c.stdin, chainfile.Options{})
		caught, ok := errors.AsType[*fault.Panic](err)
		if !ok || !bytes.Contains(caught.Stack, []byte(c.wantInStack)) {
			t.Errorf("got %v, want a panic with %s in its stack", err, c.wantInStack)
		}
	}
}

// FuzzLoad checks that no input causes a panic, or puts a terminal escape sequence in a name.
func FuzzLoad(f *testing.F) {
	names := []string{"stan.csv", "beast.log", "revbayes.log", "cobaya.1.txt", "table.csv"}
	for _, name := range names {
		f.Add(readTestdata(f, name))
	}
	options := chainfile.Options{Capacity: draws.Capacity{Values: 1, Draws: 1}}
	f.Fuzz(func(t *testing.T, text string) {
		set, err := loadText(text, options)
		if _, panicked := errors.AsType[*fault.Panic](err); panicked {
			t.Fatal(err)
		}
		if err == nil && strings.Contains(drawsOf(set), "\x1b") {
			t.Fatalf("there is an escape in %q", set.Record.Names)
		}
	})
}
