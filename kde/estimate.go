package kde

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
)

// ErrTooFew is returned when there are fewer than two finite draws.
var ErrTooFew = errors.New("too few draws for a density")

// Bounds are the known limits of a variable. Either may be infinite.
type Bounds struct{ Lo, Hi float64 }

func unbounded() Bounds { return Bounds{Lo: math.Inf(-1), Hi: math.Inf(1)} }

// checkContains returns an error for the first finite draw that is outside the bounds.
func (b Bounds) checkContains(draws []float64) error {
	if b == unbounded() {
		return nil
	}
	for _, x := range draws {
		isOutside := x < b.Lo || x > b.Hi
		if isOutside && !math.IsInf(x, 0) {
			return fmt.Errorf("the draw %g is outside the bounds %g to %g", x, b.Lo, b.Hi)
		}
	}
	return nil
}

// Options shape an estimate. The zero Options is the Auto rule with no bounds.
type Options struct {
	Bandwidth Bandwidth
	// Bounds keeps all mass between them. The textbook rules, Scott and Silverman, ignore it.
	// On a side that has no bound, Auto looks for a hard edge in the draws.
	Bounds Bounds
	// Discrete allows a few distinct whole numbers to be given as Atoms, unsmoothed.
	Discrete bool
}

// boundsInForce returns the bounds that the estimate must respect.
func (o Options) boundsInForce() Bounds {
	if o.Bounds == (Bounds{}) || o.Bandwidth == Scott || o.Bandwidth == Silverman {
		return unbounded()
	}
	return o.Bounds
}

func (o Options) validate() error {
	bounds := o.boundsInForce()
	inOrder := bounds.Lo < bounds.Hi // false if either is NaN
	if !inOrder {
		return fmt.Errorf("the lower bound, %g, must be below the upper, %g", bounds.Lo, bounds.Hi)
	}
	if !o.Bandwidth.isValid() {
		return fmt.Errorf("a fixed bandwidth must be a positive number, not %v", o.Bandwidth)
	}
	return nil
}

// Atom is a single value that has probability of its own.
type Atom struct{ Value, Share float64 }

// Estimate is a fitted density.
type Estimate struct {
	// Bandwidth is the kernel's standard deviation; under Auto, a typical one.
	Bandwidth float64
	// Bounds are those that were given and, under Auto, any hard edges that the draws show.
	Bounds Bounds
	// Atoms is set instead of a density when the draws are constant or discrete.
	Atoms []Atom

	sample
	kernels []kernel
	ofLogs  func() *Estimate // set only under Auto; see OnLogScale
}

// Fit estimates the density of draws, given in the order they were made.
// It ignores NaN and infinities.
func Fit(draws []float64, options Options) (*Estimate, error) {
	if err := options.boundsInForce().checkContains(draws); err != nil {
		return nil, err
	}
	return sampleFor(options.Bandwidth, draws).estimate(options)
}

// Estimate returns the density of the draws so far.
func (s *Stream) Estimate(options Options) (*Estimate, error) {
	return s.sampleFrom(s.allCells()).estimate(options)
}

// estimate returns the density of the sample, and takes its cells over.
func (s sample) estimate(options Options) (*Estimate, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	if s.count < 2 {
		return nil, ErrTooFew
	}
	e := &Estimate{Bounds: options.boundsInForce(), sample: s}
	e.Atoms = e.atoms(options.Discrete)
	if e.Atoms != nil {
		return e, nil
	}
	if options.Bandwidth == Auto {
		e.applyAuto()
		given := options.boundsInForce()
		e.ofLogs = sync.OnceValue(func() *Estimate { return e.estimateLogs(given) })
	} else {
		e.applyBandwidth(options.Bandwidth.widthFor(e.sample))
	}
	e.normalise()
	return e, nil
}

// applyBandwidth gives the estimate kernels that all have the same width.
func (e *Estimate) applyBandwidth(width float64) {
	const kernelsPerWidth = 16 // draws that are closer together than this share a kernel
	e.Bandwidth = width
	groups := coarsen(e.cells, width/kernelsPerWidth)
	e.kernels = make([]kernel, len(groups))
	for i, c := range groups {
		e.kernels[i] = kernel{center: c.center, width: width, weight: c.weight}
	}
}

// normalise scales the kernels' weights so that the estimate has a total mass of one.
func (e *Estimate) normalise() {
	total := 0.0
	for _, k := range e.kernels {
		total += k.mass(e.Bounds) * k.weight
	}
	for i := range e.kernels {
		e.kernels[i].weight /= total
	}
}

// NoFinerThan returns a copy in which no kernel is narrower than a width. On points that are up to
// twice that far apart, it cannot miss a spike, such as that of a chain that has stuck.
func (e *Estimate) NoFinerThan(width float64) *Estimate {
	coarse := *e
	coarse.kernels = slices.Clone(e.kernels)
	for i := range coarse.kernels {
		coarse.kernels[i].width = max(coarse.kernels[i].width, width)
	}
	coarse.normalise()
	return &coarse
}
