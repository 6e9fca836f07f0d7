package model

import "gonum.org/v1/gonum/floats"

// gradient evaluates the program at x, then passes derivatives back from the
// result to the variables: reverse-mode differentiation.
func (m *machine) gradient(x, gradient []float64) {
	clear(m.adjoints)
	m.forward(x, true)
	m.seed.push(0, 1)
	for k := len(m.steps) - 1; k >= 0; k-- {
		s := &m.steps[k]
		if s.kind == linear && s.out.mask != 0 && !m.branches {
			s.a.pushProduct(s.out.adjoints, &s.b)
			s.b.pushProduct(s.out.adjoints, &s.a)
			s.c.pushProduct(s.out.adjoints, &one)
		} else if s.kind != density {
			s.backward()
		}
	}
	copy(gradient, m.adjoints)
}

var one, minusOne = slot{values: []float64{1}}, slot{values: []float64{-1}}

// pushProduct is push for a whole vector of adjoints, each times a factor.
func (s *slot) pushProduct(adjoints []float64, factor *slot) {
	switch {
	case s.adjoints == nil:
	case s.mask == 0 && factor.mask == 0:
		s.adjoints[0] += factor.values[0] * floats.Sum(adjoints)
	case s.mask == 0:
		s.adjoints[0] += floats.Dot(factor.values, adjoints)
	case factor.mask == 0:
		floats.AddScaled(s.adjoints, factor.values[0], adjoints)
	default:
		for i, adjoint := range adjoints {
			s.adjoints[i] += factor.values[i] * adjoint
		}
	}
}

func (s *step) backward() {
	for i, adjoint := range s.out.adjoints {
		if adjoint == 0 {
			continue // it may be a branch not taken, whose NaN must not spread
		}
		switch s.kind {
		case linear:
			s.a.push(i, adjoint*s.b.at(i))
			s.b.push(i, adjoint*s.a.at(i))
			s.c.push(i, adjoint)
		case apply:
			if slopes := s.node.function.slopes; slopes != nil {
				da, db := slopes(s.a.at(i), s.b.at(i), s.out.values[i])
				s.a.push(i, adjoint*da)
				s.b.push(i, adjoint*db)
			}
		case choose:
			s.chosen(i).push(i, adjoint)
		case gather:
			s.a.push(s.node.index[i], adjoint)
		default:
			for j, x := range s.a.values {
				s.a.push(j, adjoint*s.node.reduction.slope(x, s.out.values[0], float64(len(s.a.values))))
			}
		}
	}
}
