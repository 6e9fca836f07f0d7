package model

import (
	"math"
	"slices"

	"mixwell/sampler/dist"
)

// Interval arithmetic: each operation takes the ranges of its arguments, and returns a range
// that holds all its values there. A point at which the operation has no value is left out,
// since a chain rejects it or stops. Rounding is ignored: the bounds are needed only roughly.

type interval = dist.Range

var (
	infinity = math.Inf(1)
	anything = interval{Lo: -infinity, Hi: infinity}
	// nothing is the range of an operation that has no value anywhere in its arguments' ranges.
	nothing = interval{Lo: infinity, Hi: -infinity}
)

func isNothing(r interval) bool { return r.Lo > r.Hi }

func holdsZero(r interval) bool { return r.Lo <= 0 && 0 <= r.Hi }

// spanning returns the least interval that holds the values, but for any NaN.
func spanning(values ...float64) interval {
	r := nothing
	for _, x := range values {
		if x < r.Lo {
			r.Lo = x
		}
		if x > r.Hi {
			r.Hi = x
		}
	}
	return r
}

func union(a, b interval) interval { return interval{Lo: min(a.Lo, b.Lo), Hi: max(a.Hi, b.Hi)} }

func sumOf(a, b interval) interval {
	lo, hi := a.Lo+b.Lo, a.Hi+b.Hi
	if math.IsNaN(lo) || math.IsNaN(hi) { // one of the two is infinite throughout
		return spanning(lo, hi, a.Lo+b.Hi, a.Hi+b.Lo)
	}
	return interval{Lo: lo, Hi: hi}
}

func productOf(a, b interval) interval {
	r := spanning(a.Lo*b.Lo, a.Lo*b.Hi, a.Hi*b.Lo, a.Hi*b.Hi)
	if holdsZero(a) || holdsZero(b) { // zero times an infinite end has been left out
		r = union(r, interval{})
	}
	return r
}

func quotientOf(a, b interval) interval {
	if b.Lo < 0 && b.Hi >= 0 {
		return anything
	}
	return productOf(a, spanning(1/(b.Lo+0), 1/(b.Hi+0))) // adding zero turns -0 into 0
}

// ranger gives the range of a function of one or two values.
type ranger func(f *function, a, b interval) interval

// monotone is for a function that only rises or only falls in each argument, while the first is in a domain.
func monotone(lo, hi float64) ranger {
	return func(f *function, a, b interval) interval {
		a = interval{Lo: max(a.Lo, lo), Hi: min(a.Hi, hi)}
		if isNothing(a) {
			return nothing
		}
		if f.arity == 1 {
			return spanning(f.value(a.Lo, 0), f.value(a.Hi, 0))
		}
		return spanning(f.value(a.Lo, b.Lo), f.value(a.Lo, b.Hi), f.value(a.Hi, b.Lo), f.value(a.Hi, b.Hi))
	}
}

var everywhereMonotone = monotone(-infinity, infinity)

// valley is for a function that falls as far as a point, and then rises.
func valley(bottom float64) ranger {
	return func(f *function, a, _ interval) interval {
		return spanning(f.value(a.Lo, 0), f.value(a.Hi, 0), f.value(a.Nearest(bottom), 0))
	}
}

// positiveValley is for the gamma function and its logarithm, which have poles from zero down.
func positiveValley(f *function, a, b interval) interval {
	if a.Lo < 0 {
		return anything
	}
	return valley(dist.GammaMinimum)(f, a, b)
}

// recurs reports whether an interval holds phase + k·period, for any whole k.
func recurs(a interval, phase, period float64) bool {
	return !(math.Ceil((a.Lo-phase)/period) > (a.Hi-phase)/period) || !(a.Hi-a.Lo < period) || math.Abs(a.Lo) > 1e12
}

// wave is for the sine and cosine, given where they first crest.
func wave(crest float64) ranger {
	return func(f *function, a, b interval) interval {
		r := everywhereMonotone(f, a, b)
		if recurs(a, crest, 2*math.Pi) {
			r.Hi = 1
		}
		if recurs(a, crest+math.Pi, 2*math.Pi) {
			r.Lo = -1
		}
		return r
	}
}

func tangentRange(f *function, a, b interval) interval {
	if recurs(a, math.Pi/2, math.Pi) {
		return anything
	}
	return everywhereMonotone(f, a, b)
}

// angleRange is for atan2, which jumps on the negative x axis.
func angleRange(f *function, y, x interval) interval {
	if holdsZero(y) && x.Lo <= 0 {
		return interval{Lo: -math.Pi, Hi: math.Pi}
	}
	return everywhereMonotone(f, y, x)
}

func powerRange(f *function, base, exponent interval) interval {
	positive := monotone(0, infinity)(f, base, exponent)
	switch {
	case base.Lo >= 0:
		return positive
	case exponent.Lo != exponent.Hi:
		return anything
	case exponent.Lo != math.Trunc(exponent.Lo):
		return positive
	}
	return union(positive, monotone(-infinity, math.Copysign(0, -1))(f, base, exponent))
}

// equalityRange is for == and !=.
func equalityRange(f *function, a, b interval) interval {
	if a.Lo <= b.Hi && b.Lo <= a.Hi && (a.Lo != a.Hi || b.Lo != b.Hi) {
		return interval{Lo: 0, Hi: 1}
	}
	return everywhereMonotone(f, a, b)
}

// enclosure runs a program on intervals, to bound its result over a box of points.
type enclosure struct {
	*program
	variables []interval
	steps     []*enclosedStep
	result    []interval
}

type enclosedStep struct {
	node    *node
	out     []interval
	args    [4][]interval
	bounded dist.Bounded    // for a density, if it can bound itself
	sources []*enclosedStep // that made its arguments
	partial bool            // it may have no value in part of the box
}

func (p *program) enclosure() *enclosure {
	e := &enclosure{program: p, variables: make([]interval, p.variables)}
	values := map[*node][]interval{}
	valuesOf := func(n *node) []interval {
		if n.kind == parameter {
			return e.variables[n.offset:][:n.size]
		}
		if values[n] == nil {
			values[n] = make([]interval, n.size)
			for i, x := range n.data {
				values[n][i] = spanning(x)
			}
		}
		return values[n]
	}
	zero, steps := []interval{{}}, map[*node]*enclosedStep{}
	for _, n := range p.nodes {
		s := &enclosedStep{node: n, out: valuesOf(n), args: [4][]interval{zero, zero, zero, zero}}
		for i, arg := range n.args {
			s.args[i] = valuesOf(arg)
			if source := steps[arg]; source != nil {
				s.sources = append(s.sources, source)
			}
		}
		if n.family != nil {
			s.bounded, _ = n.family.New().(dist.Bounded)
		}
		e.steps, steps[n] = append(e.steps, s), s
	}
	e.result = valuesOf(p.results[0])
	return e
}

// ceiling returns a value that the result does not exceed while each variable is in its interval.
func (e *enclosure) ceiling(box []interval) float64 {
	copy(e.variables, box)
	for _, s := range e.steps {
		s.partial = slices.ContainsFunc(s.sources, func(source *enclosedStep) bool { return source.partial })
		switch s.node.kind {
		case reduce:
			s.out[0] = s.reduced()
		case density:
			s.out[0] = interval{Lo: -infinity, Hi: s.densityCeiling()}
		default:
			for i := range s.out {
				s.out[i] = s.element(i)
			}
		}
	}
	return e.result[0].Hi
}

// arg returns an element of an argument. A number pairs with any vector.
func (s *enclosedStep) arg(k, i int) interval { return s.args[k][min(i, len(s.args[k])-1)] }

func (s *enclosedStep) element(i int) interval {
	n := s.node
	if n.kind == gather {
		return s.args[0][n.index[i]]
	}
	a, b, c := s.arg(0, i), s.arg(1, i), s.arg(2, i)
	undefined := isNothing(a) || isNothing(b) || isNothing(c)
	s.partial = s.partial || undefined
	switch {
	case n.kind == choose && a == interval{} && !s.partial:
		return c
	case n.kind == choose && (isNothing(a) || holdsZero(a)):
		return union(b, c)
	case n.kind == choose:
		return b
	case n.kind == apply:
		return s.applied(n.function, a, b)
	case undefined:
		return nothing
	case n.args[0] == n.args[1]: // a square, which is never negative
		nearest := a.Nearest(0)
		return sumOf(spanning(a.Lo*a.Lo, a.Hi*a.Hi, nearest*nearest), c)
	}
	return sumOf(productOf(a, b), c)
}

func (s *enclosedStep) applied(f *function, a, b interval) interval {
	r := nothing
	if !isNothing(a) && !isNothing(b) {
		r = f.ranger(f, a, b)
	}
	if s.partial {
		// A comparison has a value even where an argument has none.
		// So does a power, with an exponent of 0 or a base of 1.
		nan := math.NaN()
		r = union(r, spanning(f.value(nan, 0)))
		if f.arity == 2 {
			r = union(r, spanning(f.value(0, nan), f.value(1, nan)))
		}
	} else if f.domain != "" {
		s.partial = math.IsNaN(f.value(a.Lo, b.Lo)) || math.IsNaN(f.value(a.Hi, b.Hi)) || f == power && a.Lo < 0 && b.Lo != b.Hi
	}
	return r
}

// reduced relies on every reduction rising with each element.
func (s *enclosedStep) reduced() interval {
	elements := s.args[0]
	if slices.ContainsFunc(elements, isNothing) {
		return nothing
	}
	los, his := make([]float64, len(elements)), make([]float64, len(elements))
	for i, r := range elements {
		los[i], his[i] = r.Lo, r.Hi
	}
	r := interval{Lo: s.node.reduction.value(los), Hi: s.node.reduction.value(his)}
	if math.IsNaN(r.Lo) || math.IsNaN(r.Hi) {
		return anything
	}
	return r
}

func (s *enclosedStep) densityCeiling() (sum float64) {
	if s.bounded == nil {
		return infinity
	}
	for i := range max(len(s.args[0]), len(s.args[1]), len(s.args[2]), len(s.args[3])) {
		x, a, b, c := s.arg(0, i), s.arg(1, i), s.arg(2, i), s.arg(3, i)
		if isNothing(x) || isNothing(a) || isNothing(b) || isNothing(c) {
			return -infinity
		}
		term := s.bounded.Ceiling(x, a, b, c)
		switch {
		case math.IsInf(term, -1):
			return term
		case math.IsNaN(term):
			term = infinity
		}
		sum += term
	}
	return sum
}
