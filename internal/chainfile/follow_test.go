package chainfile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mixwell/internal/chainfile"
)

// These tests run on synctest's fake clock, so waiting takes no real time.

var followOptions = chainfile.Options{Follow: true, Capacity: chainfile.WatchCapacity}

// followForASecond applies all the events that come within a second.
func followForASecond(t *testing.T, set *chainfile.FileSet) {
	t.Helper()
	deadline := time.After(time.Second)
	for {
		select {
		case e := <-set.Events():
			if err := set.Apply(e); err != nil {
				t.Fatal(err)
			}
		case <-deadline:
			// A poll at this same instant must finish, or it could see the next write half done.
			synctest.Wait()
			return
		}
	}
}

func appendToFile(t *testing.T, path, text string) {
	t.Helper()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := file.WriteString(text); err != nil {
		t.Error(err)
	}
	if err := file.Close(); err != nil {
		t.Error(err)
	}
}

func TestFollowingOneFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "run.log")
		options := followOptions
		options.Burnin = &chainfile.Burnin{}
		set := chainfile.Open(t.Context(), []string{path}, nil, options)
		expect := func(want string) {
			t.Helper()
			followForASecond(t, set)
			got := drawsOf(set) + set.Waiting(time.Now())
			if !strings.Contains(got, want) {
				t.Fatalf("got %s, want %s", got, want)
			}
		}

		expect("does not exist yet")
		writeFile(t, path, "# stan_version_major = 2\n")
		expect("still in warm-up")

		// A row counts only once its line has ended.
		writeFile(t, path, "Sample\tx\n0\t1")
		expect("no rows yet")
		appendToFile(t, path, "1\n10\t2")
		expect("x[[11]]")
		appendToFile(t, path, "2\n20\t33\n")
		expect("x[[11 22 33]]")

		// The run is resumed from iteration 10.
		appendToFile(t, path, "10\t44\n")
		expect("x[[11 44]]")

		// The file is rewritten: first shorter, and then longer and with other columns.
		writeFile(t, path, "Sample\tx\n0\t5\n")
		expect("x[[5]]")
		writeFile(t, path, "Sample\ty\n0\t6\n10\t7\n20\t8\n")
		expect("y[[6 7 8]]")

		// The file is removed, and comes back with one more row.
		if err := os.Remove(path); err != nil {
			t.Log(err) // Windows cannot remove a file that is open
		}
		expect("y[[6 7 8]]")
		writeFile(t, path, "Sample\ty\n0\t6\n10\t7\n20\t8\n30\t9\n")
		expect("y[[6 7 8 9]]")
	})
}

func TestFollowingFilesWhoseModelChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := filepath.Join(t.TempDir(), "a.csv")
		b := filepath.Join(t.TempDir(), "b.csv")
		set := chainfile.Open(t.Context(), []string{a, b}, nil, followOptions)
		steps := []struct{ path, text, want string }{
			{path: a, text: "x\n1.5\n", want: "x[[1.5]]"},
			{path: b, text: "x\n2.5\n", want: "x[[1.5] [2.5]]"},
			// The model gains a variable, so b is left out until it has that too.
			{path: a, text: "x,y\n3,4\n", want: "x[[3]]; y[[4]]"},
			{path: b, text: "x\n2.5\n3.5\n", want: "x[[3]]; y[[4]]"},
			{path: a, text: "x,y\n3,4\n5,6\n", want: "x[[3 5]]; y[[4 6]]"},
			{path: b, text: "y,x\n7,8\n", want: "x[[3 5] [8]]; y[[4 6] [7]]"},
		}
		for _, step := range steps {
			writeFile(t, step.path, step.text)
			followForASecond(t, set)
			if got := drawsOf(set); got != step.want {
				t.Fatalf("after %q: got %s, want %s", step.text, got, step.want)
			}
		}
	})
}

func stanOutput(dataFile, value string) string {
	return "# stan_version_major = 2\n# model = m\n# method = sample\n" +
		"# data\n#   file = " + dataFile + "\n" +
		"# output\n#   file = " + value + ".csv\nlp__\n" + value + "\n"
}

func TestFilesOfAnEarlierFitAreNotPooledWithARerun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := filepath.Join(t.TempDir(), "a.csv")
		b := filepath.Join(t.TempDir(), "b.csv")
		set := chainfile.Open(t.Context(), []string{a, b}, nil, followOptions)
		steps := []struct{ path, text, want string }{
			{path: a, text: stanOutput("old.json", "1.5"), want: "lp__[[1.5]]"},
			{path: b, text: stanOutput("old.json", "2.5"), want: "lp__[[1.5] [2.5]]"},
			{path: a, text: stanOutput("new.json", "3"), want: "lp__[[3]]"},
			{path: b, text: stanOutput("new.json", "4"), want: "lp__[[3] [4]]"},
		}
		for _, step := range steps {
			writeFile(t, step.path, step.text)
			followForASecond(t, set)
			if got := drawsOf(set); got != step.want {
				t.Fatalf("after %q: got %s, want %s", step.text, got, step.want)
			}
		}

		for data, want := range map[string]bool{"new.json": false, "other.json": true} {
			writeFile(t, b, stanOutput(data, "5"))
			loaded, err := chainfile.Load(t.Context(), []string{a, b}, nil, chainfile.Options{})
			if err != nil {
				t.Fatal(err)
			}
			notes := strings.Join(loaded.Notes(), " ")
			if strings.Contains(notes, "different fits") != want {
				t.Errorf("with %s, the notes are %q", data, notes)
			}
		}
	})
}

func TestAGrowingTableIsReadAgainAsItsShapeShows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := t.TempDir()
		pattern := filepath.Join(folder, "*.csv")
		set := chainfile.Open(t.Context(), []string{pattern}, nil, followOptions)

		maker := newTableMaker(1, 0)
		linesByName := map[string][]string{}
		for _, name := range []string{"a.csv", "b.csv"} {
			table := maker.table("n,mu", "DRAW,X", stacked(50, 50))
			linesByName[name] = strings.SplitAfter(table, "\n")
		}
		steps := []struct {
			name string
			rows int
			want string
		}{
			{name: "a.csv", rows: 3, want: "1x3 [n mu]"},
			{name: "b.csv", rows: 30, want: "2x0 [mu]"},
			{name: "a.csv", rows: 40, want: "2x40 [mu]"},
			{name: "a.csv", rows: 100, want: "3x50 [mu]"},
		}
		for _, step := range steps {
			headerAndRows := linesByName[step.name][:1+step.rows]
			writeFile(t, filepath.Join(folder, step.name), strings.Join(headerAndRows, ""))
			followForASecond(t, set)
			if got := shapeOf(set); !strings.Contains(got, step.want) {
				t.Fatalf("with %d rows in %s: got %s, want %s",
					step.rows, step.name, got, step.want)
			}
		}
	})
}
