package dist

// row is the value that a Vector argument has for one term.
type row struct {
	values []float64

	adjoint       []float64 // of the whole argument, or nil if this term adds nothing to it
	first, stride int       // element k of the row is at first + k·stride in the argument
	weight        float64
}

// read fills the row with the values that an argument has for term i.
func (r *row) read(arg []float64, width, i int) {
	if len(r.values) != width {
		r.values = make([]float64, width)
	}
	r.first, r.stride = 0, 1
	if len(arg) > width {
		r.first, r.stride = i, len(arg)/width
	}
	for k := range r.values {
		r.values[k] = arg[r.first+k*r.stride]
	}
}

// addSlope adds the term's derivative in element k of the row.
func (r *row) addSlope(k int, slope float64) {
	if r.adjoint != nil {
		r.adjoint[r.first+k*r.stride] += r.weight * slope
	}
}

// rowFormula is one function of a discrete family whose last parameter is a vector.
type rowFormula interface {
	// prepare works out what depends only on the vector.
	prepare(values []float64)
	// term returns one term, and adds its slopes in the vector to r. A family may have a
	// parameter before the vector: eta is its value, and dEta is the slope in it.
	term(x, eta float64, r *row) (value, dEta float64)
}

// rowLoop is the Evaluator that applies a rowFormula to each term in turn.
type rowLoop struct {
	formula rowFormula
	row     row
}

// Eval implements Evaluator.
func (l *rowLoop) Eval(p *Pass) (sum float64) {
	last := len(p.Args) - 1
	hasEta := last > 1
	vector := p.Args[last]
	r := &l.row
	for i := range p.Terms {
		if i == 0 || len(vector) > p.Width {
			r.read(vector, p.Width, i)
			l.formula.prepare(r.values)
		}
		r.weight = 1
		if p.Weights != nil {
			r.weight = p.Weights[i]
		}
		r.adjoint = nil
		if r.weight != 0 {
			r.adjoint = p.adjoint(last)
		}
		eta := 0.0
		if hasEta {
			eta = valueAt(p.Args[1], i)
		}
		value, dEta := l.formula.term(valueAt(p.Args[0], i), eta, r)
		sum += value
		p.record(i, value)
		if hasEta && r.weight != 0 && p.adjoint(1) != nil {
			addAt(p.Adjoints[1], i, r.weight*dEta)
		}
	}
	return sum
}
