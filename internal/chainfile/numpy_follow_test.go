package chainfile_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mixwell/internal/chainfile"
	"mixwell/internal/draws"
)

// followSteadily is like followForASecond, but fails if any event replaces the record, or leaves it
// with fewer draws than it has both before and after.
func followSteadily(t *testing.T, set *chainfile.FileSet, wantDraws int) {
	t.Helper()
	record := set.Record
	fewest := min(record.Draws(), wantDraws)
	deadline := time.After(time.Second)
	for {
		select {
		case e := <-set.Events():
			if err := set.Apply(e); err != nil {
				t.Fatal(err)
			}
			if set.Record != record || record.Draws() < fewest {
				t.Fatalf("the draws were dropped: %s", set.Waiting(time.Now()))
			}
		case <-deadline:
			synctest.Wait()
			return
		}
	}
}

// rewrite gives each version a later time, which a file system's coarse clock might not.
func rewrite(t *testing.T, path, content string) {
	t.Helper()
	writeFile(t, path, content)
	if err := os.Chtimes(path, time.Now(), time.Now()); err != nil {
		t.Fatal(err)
	}
}

func TestFollowingAnArrayThatIsSavedAgainAndAgain(t *testing.T) {
	const chains, variables = 4, 2
	savers := map[string]func(string) string{
		"npy": func(array string) string { return array },
		"npz": func(array string) string { return npz("theta", array) },
	}
	for name, save := range savers {
		synctest.Test(t, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "run."+name)
			set := chainfile.Open(t.Context(), []string{path}, nil, followOptions)
			version := func(seed uint64, length int) string {
				values := normals(seed, length*chains*variables)
				return save(floatArray(values, length, chains, variables))
			}

			rewrite(t, path, version(1, 30)[:200])
			followForASecond(t, set)
			if waiting := set.Waiting(time.Now()); !strings.Contains(waiting, "cut short") {
				t.Fatalf("%s: %s", name, waiting)
			}
			rewrite(t, path, version(1, 30))
			followForASecond(t, set)

			// The run grows, is replaced by one of many blocks, then by another, and then shrinks.
			steps := []struct {
				seed   uint64
				length int
			}{{1, 50}, {2, 20_000}, {3, 20_000}, {3, 20_100}, {3, 40}}
			for _, step := range steps {
				content := version(step.seed, step.length)
				for _, written := range []int{0, 20, len(content) / 2} {
					rewrite(t, path, content[:written])
					followSteadily(t, set, set.Record.Draws())
				}
				rewrite(t, path, content)
				followSteadily(t, set, chains*step.length)
				expectSameAsLoaded(t, set, content)
			}
		})
	}
}

func expectSameAsLoaded(t *testing.T, set *chainfile.FileSet, content string) {
	t.Helper()
	loaded, err := loadText(content, chainfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := set.Record.Select(draws.AfterWarmup).Values(0, nil)
	want := loaded.Record.Select(draws.AfterWarmup).Values(0, nil)
	if shapeOf(set) != shapeOf(loaded) || !slices.EqualFunc(got, want, slices.Equal) {
		t.Fatalf("following gave %s, and loading other draws, of %s", shapeOf(set), shapeOf(loaded))
	}
}

func TestFollowingAnArrayWhoseShapeChanges(t *testing.T) {
	labelled := func(chains int) string {
		var labels []float64
		for chain := range chains {
			labels = append(labels, slices.Repeat([]float64{float64(chain)}, 30)...)
		}
		return npz("chain", floatArray(labels, len(labels)), "mu", noise(len(labels)))
	}
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "run")
		set := chainfile.Open(t.Context(), []string{path}, nil, followOptions)
		for _, content := range []string{
			noise(50, 4, 2), noise(50, 3, 2), noise(50, 3, 1), labelled(3), labelled(2),
		} {
			rewrite(t, path, content)
			followForASecond(t, set)
			expectSameAsLoaded(t, set, content)
		}
	})
}

func TestAPipeThatIsCutShortIsNotWaitedFor(t *testing.T) {
	pipe := strings.NewReader(noise(50)[:200])
	_, err := chainfile.Load(t.Context(), []string{"-"}, pipe, followOptions)
	if err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("got %v", err)
	}
}
