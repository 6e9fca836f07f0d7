package ui

import (
	"errors"
	"math"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"mixwell/internal/config"
	"mixwell/internal/config/configtest"
	"mixwell/internal/fault"
	"mixwell/internal/run"
	"mixwell/sampler"
	"mixwell/sampler/target"
	"mixwell/ui/source"
	"mixwell/ui/view"
)

// outside stands for a density that another program computes:
// its targets have no gradient, can break down, and must be closed.
type outside struct {
	open   atomic.Int64 // targets made and not yet closed
	broken atomic.Bool
	panics atomic.Bool
}

var errBrokeDown = errors.New("the other program has ended")

type outsideTarget struct{ *outside }

func (outsideTarget) Support() []sampler.Interval {
	return []sampler.Interval{sampler.RealLine(), sampler.RealLine()}
}

func (o outsideTarget) LogDensity(x []float64) float64 {
	if o.panics.Load() {
		panic("on purpose")
	}
	if o.broken.Load() {
		return math.NaN()
	}
	return -(x[0]*x[0] + x[1]*x[1]) / 2
}

func (o outsideTarget) Err() error {
	if o.broken.Load() {
		return errBrokeDown
	}
	return nil
}

func (o outsideTarget) Close() error {
	o.open.Add(-1)
	return nil
}

func (o *outside) plan(t failer, flags string) (*run.Plan, error) {
	problem := &target.Problem{
		Title:   "outside",
		Names:   []string{"a", "b"},
		Support: outsideTarget{}.Support(),
		New: func() sampler.Target {
			o.open.Add(1)
			return outsideTarget{o}
		},
	}
	return run.NewPlanFor(problem, configtest.Spec(t, flags), config.ToWatch)
}

func (o *outside) model(t failer, flags string) *Model {
	opened := must(source.NewSampler(must(o.plan(t, flags)), flatOut.pace))
	return must(New(opened, view.Options{}, Options{}))
}

func TestATargetWithoutAGradientIsShownAndClosed(t *testing.T) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		var density outside
		d := drive(t, density.model(t, "--draws 2000 --chains 4"), 120, 36)
		defer d.stop()
		d.expect("draws 8,000", "Converged")
		d.press("s nuts enter")
		d.expect("needs a target with a gradient", "draws 8,000")

		d.press("s slice enter r C w tab tab tab tab a")
		d.wait(time.Minute)
		d.expect("Slice · 2 chains", "best so far")
		if open := density.open.Load(); open != 2 {
			t.Errorf("%d targets are open for 2 chains", open)
		}
		d.press("t normal enter")
		if open := density.open.Load(); open != 0 {
			t.Errorf("%d targets are still open", open)
		}
	})
}

func TestATargetThatBreaksDownEndsWithItsOwnError(t *testing.T) {
	var density outside
	m := density.model(t, "--chains 2")
	density.broken.Store(true)
	if err := m.Finish(); !errors.Is(err, errBrokeDown) {
		t.Errorf("a run ended with %v", err)
	}
	if _, err := density.plan(t, "--chains 2"); !errors.Is(err, errBrokeDown) {
		t.Errorf("a search for a start ended with %v", err)
	}
	if open := density.open.Load(); open != 0 {
		t.Errorf("%d targets are still open", open)
	}
}

// Each of these keys meets the target in another job: a batch of draws, a save and a sweep.
func TestAPanicInAnyJobEndsTheProgramWithItsStack(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, key := range []string{"right", "w", "a"} {
		synctest.Test(t, func(t *testing.T) {
			var density outside
			d := drive(t, density.model(t, "--draws 100 --chains 4"), 120, 36)
			defer d.stop()
			d.press("r") // the program outlives an ordinary fault in a run that a key has started
			d.expect("draws 400", "paused")

			d.mayFail = true
			density.panics.Store(true)
			d.press(key)
			d.wait(time.Second)
			recovered, ok := errors.AsType[*fault.Panic](d.err)
			hasStack := ok && strings.Contains(string(recovered.Stack), "outsideTarget.LogDensity")
			if !hasStack || !d.quit {
				t.Errorf("after %s, the program has the error %v", key, d.err)
			}
		})
	}
}
