package ui

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/ansi"

	"mixwell/internal/chainfile"
	"mixwell/kde"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

// driftingTable has a log density and a replicate that mix worse than either parameter.
func driftingTable(rows int) string {
	text := "lp__,y_rep.1,good,slow\n"
	for i := range rows {
		x, drift := math.Sin(float64(i*i)), float64(i)/float64(rows)
		text += fmt.Sprintf("%g,%g,%g,%g\n", x+50*drift, x+20*drift, x, x+drift)
	}
	return text
}

// watchFile follows run.csv, in a folder of its own.
func watchFile(t *testing.T, options chainfile.Options, test func(d *driver)) {
	t.Helper()
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		options.Follow = true
		options.Capacity = chainfile.WatchCapacity
		files := chainfile.Open(t.Context(), []string{"run.csv"}, nil, options)
		model := must(New(source.NewFiles(files, kde.Auto, false), view.Options{}, Options{}))
		d := drive(t, model, 120, 36)
		defer d.stop()
		test(d)
	})
}

func (d *driver) writeFile(path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		d.t.Fatalf("%v", err)
	}
}

func TestWatchOpensOnAParameterFromTheFirstFrame(t *testing.T) {
	watchFile(t, chainfile.Options{}, func(d *driver) {
		d.writeFile("run.csv", driftingTable(300))
		for end := time.Now().Add(2 * time.Second); time.Now().Before(end); {
			d.send(<-d.messages)
			screen := ansi.Strip(d.View().Content)
			if strings.Contains(screen, "of lp__") || strings.Contains(screen, "of y_rep") {
				t.Fatalf("a frame shows no parameter:\n%s", screen)
			}
		}
		d.expect("Trace of slow")

		// The user's own choice outlasts a new run, even if its column has moved.
		d.press("/ good enter")
		d.writeFile("run.csv", strings.Replace(driftingTable(200), "y_rep.1,good", "good,b", 1))
		d.wait(time.Second)
		d.expect("draws 200", "Trace of good")
	})
}

func TestWatchOpensOnTheFirstVariableNamed(t *testing.T) {
	watchFile(t, chainfile.Options{Variables: []string{"good,slow"}}, func(d *driver) {
		d.writeFile("run.csv", driftingTable(300))
		d.wait(2 * time.Second)
		d.expect("Trace of good", "R-hat")
	})
}

func TestWatchFollowsASecondRun(t *testing.T) {
	watchFile(t, chainfile.Options{Against: []string{"old.csv"}}, func(d *driver) {
		d.writeFile("run.csv", driftingTable(300))
		d.expect("against old.csv", "old.csv (does not exist yet)")
		before := d.source.Snapshot()
		d.writeFile("old.csv", driftingTable(100))
		d.expect("Against old.csv", "100 draws")
		after := d.source.Snapshot()
		if before.Against != nil || after.Against.Record.Draws() != 100 {
			t.Errorf("the second run went from %v to %v", before.Against, after.Against)
		}
		if after.Revision == before.Revision || after.RunNumber != before.RunNumber {
			t.Errorf("the version went from %v to %v", before.Version, after.Version)
		}
	})
}
