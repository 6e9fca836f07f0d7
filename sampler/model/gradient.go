package model

import "gonum.org/v1/gonum/floats"

// evaluateGradient runs the program at x, and fills in the gradient of its first result.
//
// It uses reverse-mode differentiation. The adjoint of a value is the derivative of the result
// in that value. Going backward from the result, each step uses the chain rule to add to the
// adjoints of its arguments. The adjoints of the variables are then the gradient.
func (m *machine) evaluateGradient(x, gradient []float64) {
	clear(m.adjoints)
	m.forward(x, true)
	m.first.addAdjoint(0, 1)
	for k := len(m.steps) - 1; k >= 0; k-- {
		s := &m.steps[k]
		switch {
		case s.kind == densityNode:
			// The forward pass has already added its derivatives.
		case s.kind == linearNode && !s.out.isScalar() && !m.program.hasChoices:
			// Whole vectors at a time are faster, but cannot skip the branches not taken.
			s.a.addAdjoints(s.out.adjoints, &s.b)
			s.b.addAdjoints(s.out.adjoints, &s.a)
			s.c.addAdjoints(s.out.adjoints, &oneSlot)
		default:
			s.backward()
		}
	}
	copy(gradient, m.adjoints)
}

// backward applies the chain rule to one step, element by element.
func (s *step) backward() {
	for i, adjoint := range s.out.adjoints {
		if adjoint == 0 {
			continue // this may be a branch not taken, whose NaN must not spread
		}
		switch s.kind {
		case linearNode:
			s.a.addAdjoint(i, adjoint*s.b.at(i))
			s.b.addAdjoint(i, adjoint*s.a.at(i))
			s.c.addAdjoint(i, adjoint)
		case applyNode:
			f := s.function
			y := s.out.values[i]
			if f.derivative != nil {
				s.a.addAdjoint(i, adjoint*f.derivative(s.a.at(i), y))
			} else if f.partials != nil {
				da, db := f.partials(s.a.at(i), s.b.at(i), y)
				s.a.addAdjoint(i, adjoint*da)
				s.b.addAdjoint(i, adjoint*db)
			}
		case chooseNode:
			s.chosen(i).addAdjoint(i, adjoint)
		case gatherNode:
			s.a.addAdjoint(s.node.indices[i], adjoint)
		case reduceNode:
			y := s.out.values[0]
			n := float64(len(s.a.values))
			for j, x := range s.a.values {
				s.a.addAdjoint(j, adjoint*s.node.reduction.derivative(x, y, n))
			}
		}
	}
}

// addAdjoint adds to the adjoint of element i. For a constant it does nothing.
func (s *slot) addAdjoint(i int, amount float64) {
	if s.adjoints != nil {
		s.adjoints[i&s.mask] += amount
	}
}

// addAdjoints is a faster way to call addAdjoint(i, factor.at(i)*amounts[i]) for every i.
func (s *slot) addAdjoints(amounts []float64, factor *slot) {
	if s.adjoints == nil {
		return
	}
	switch {
	case s.isScalar() && factor.isScalar():
		s.adjoints[0] += factor.values[0] * floats.Sum(amounts)
	case s.isScalar():
		s.adjoints[0] += floats.Dot(factor.values, amounts)
	case factor.isScalar():
		floats.AddScaled(s.adjoints, factor.values[0], amounts)
	default:
		for i, amount := range amounts {
			s.adjoints[i] += factor.values[i] * amount
		}
	}
}
