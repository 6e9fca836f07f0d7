package kde

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate/quad"
)

const (
	maxAtoms = 30 // the most distinct values that count as discrete
	reach    = 5  // bandwidths, beyond which a kernel is taken as zero
)

// ErrTooFew is returned when there are fewer than two finite draws.
var ErrTooFew = errors.New("too few draws for a density")

// Bounds are the known limits of a variable. Either may be infinite.
type Bounds struct{ Lo, Hi float64 }

// Options shape an estimate. The zero Options is the Auto rule with no bounds.
type Options struct {
	Bandwidth Bandwidth
	// Bounds keeps all mass between them. The textbook rules, Scott and
	// Silverman, ignore it. Where there is none, Auto looks for a hard edge in the draws.
	Bounds Bounds
	// Discrete allows a few distinct whole numbers to be given as Atoms, unsmoothed.
	Discrete bool
}

func (o Options) bounds() Bounds {
	if o.Bounds == (Bounds{}) || o.Bandwidth == Scott || o.Bandwidth == Silverman {
		return Bounds{math.Inf(-1), math.Inf(1)}
	}
	return o.Bounds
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
}

type kernel struct{ center, width, weight float64 }

// Fit estimates the density of draws, given in the order they were made. It ignores NaN and infinities.
func Fit(draws []float64, options Options) (*Estimate, error) {
	if b := options.bounds(); !math.IsInf(b.Lo, -1) || !math.IsInf(b.Hi, 1) {
		if i := slices.IndexFunc(draws, func(x float64) bool { return (x < b.Lo || x > b.Hi) && !math.IsInf(x, 0) }); i >= 0 {
			return nil, fmt.Errorf("the draw %g is outside the bounds %g to %g", draws[i], b.Lo, b.Hi)
		}
	}
	var s Stream
	s.AddChain(math.NaN(), draws)
	if options.Bandwidth == Auto && s.outside > maxPending+s.count/4 { // cells laid out on the way suit such draws poorly
		return s.estimate(s.thin(exactCells(draws)), options)
	}
	e, err := s.Estimate(options)
	if err == nil && options.Bandwidth.rule != Auto.rule && e.Bandwidth < 4*e.resolution() {
		return s.estimate(exactCells(draws), options)
	}
	return e, err
}

// Estimate returns the density of the draws so far.
func (s *Stream) Estimate(options Options) (*Estimate, error) {
	return s.estimate(merge(s.loose(), s.coreCells()), options)
}

func (s *Stream) estimate(cells []cell, options Options) (*Estimate, error) {
	e := &Estimate{Bounds: options.bounds(), sample: sample{cells, float64(s.count), float64(s.ties), s.travel, s.least, s.greatest}}
	switch {
	case !(e.Bounds.Lo < e.Bounds.Hi):
		return nil, fmt.Errorf("the lower bound, %g, must be below the upper, %g", e.Bounds.Lo, e.Bounds.Hi)
	case !options.Bandwidth.sound():
		return nil, fmt.Errorf("a fixed bandwidth must be a positive number, not %v", options.Bandwidth)
	case s.count < 2:
		return nil, ErrTooFew
	}
	for i, c := range cells { // a bin of the core may reach past the last draw
		cells[i].lo, cells[i].hi = max(c.lo, min(s.least, c.center)), min(c.hi, max(s.greatest, c.center))
	}
	if e.Atoms = e.atoms(options.Discrete); e.Atoms != nil {
		return e, nil
	}
	if options.Bandwidth == Auto {
		e.cells = dissolve(cells)
		typical := e.plugIn(e.Bounds)
		if edges := e.findEdges(e.Bounds, max(typical, e.lattice())); edges != e.Bounds {
			e.Bounds, typical = edges, e.plugIn(edges)
		}
		e.Bandwidth, e.kernels = e.adaptiveKernels(e.Bounds, typical)
	} else {
		e.Bandwidth = options.Bandwidth.of(e.sample)
		for _, c := range coarsen(cells, e.Bandwidth/16) {
			e.kernels = append(e.kernels, kernel{c.center, e.Bandwidth, c.weight})
		}
	}
	e.normalise()
	return e, nil
}

// normalise scales the kernels to a total mass of one, which boundary kernels do not have by themselves.
func (e *Estimate) normalise() {
	const nodes = 12
	total := 0.0
	for _, k := range e.kernels {
		mass := 1.0
		lo, hi := k.center-reach*k.width, k.center+reach*k.width
		if lo < e.Bounds.Lo || hi > e.Bounds.Hi {
			height := func(x float64) float64 { return k.height(x, e.Bounds) }
			mass = 0
			for _, side := range [][2]float64{{lo, k.center}, {k.center, hi}} {
				if from, to := max(side[0], e.Bounds.Lo), min(side[1], e.Bounds.Hi); from < to {
					mass += quad.Fixed(height, from, to, nodes, nil, 0)
				}
			}
		}
		total += mass * k.weight
	}
	for i := range e.kernels {
		e.kernels[i].weight /= total
	}
}

// height is a Gaussian kernel at x. Near a bound it is tilted by a linear term,
// so that a density that is a straight line there has no bias (Jones 1993).
func (k kernel) height(x float64, bounds Bounds) float64 {
	u := (k.center - x) / k.width
	plain := gauss(u) / k.width
	a, b := (bounds.Lo-x)/k.width, (bounds.Hi-x)/k.width
	if a < -reach && b > reach {
		return plain
	}
	m0, m1, m2 := partialMoments(a)
	n0, n1, n2 := partialMoments(-b)
	m0, m1, m2 = 1-m0-n0, n1-m1, 1-m2-n2
	if b-a < 0.1 { // between bounds this close, the tilt is lost in rounding
		return plain / m0
	}
	return plain * (m2 - m1*u) / (m0*m2 - m1*m1)
}

// partialMoments integrates 1, u and u² times the standard normal density, up to a.
func partialMoments(a float64) (m0, m1, m2 float64) {
	if a < -reach {
		return 0, 0, 0
	}
	m0, m1 = math.Erfc(-a/math.Sqrt2)/2, -gauss(a)
	return m0, m1, m0 + a*m1
}

func gauss(u float64) float64 { return math.Exp(-u*u/2) * (1 / (math.Sqrt2 * math.SqrtPi)) }

// At returns the density at x.
func (e *Estimate) At(x float64) float64 { return e.On([]float64{x})[0] }

// On returns the density at each of xs, which must be in increasing order.
// Each is exact at its point, however far apart they are.
func (e *Estimate) On(xs []float64) []float64 {
	density := make([]float64, len(xs))
	for _, k := range e.kernels {
		lo, hi := max(k.center-reach*k.width, e.Bounds.Lo), min(k.center+reach*k.width, e.Bounds.Hi)
		first, _ := slices.BinarySearch(xs, lo)
		for i := first; i < len(xs) && xs[i] <= hi; i++ {
			density[i] += k.weight * k.height(xs[i], e.Bounds)
		}
	}
	for i := range density {
		density[i] = max(density[i], 0)
	}
	return density
}
