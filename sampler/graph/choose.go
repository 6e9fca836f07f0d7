package graph

// choice takes a condition, a value for where it is not zero, and a value for where it is.
type choice struct{ elementwise }

// Choose returns then where the condition is not zero, and otherwise elsewhere.
func (b *Builder) Choose(condition, then, otherwise *Node) *Node {
	shape := b.CommonShape(condition, then, otherwise)
	span := union(then.span, otherwise.span)
	g := greatestGrowth(then, otherwise)
	return b.operate(choice{}, shape, span, g, condition, then, otherwise)
}

func (choice) newStep(memory binding) step {
	args := memory.args
	return &choiceStep{out: memory.out, condition: args[0], then: args[1], otherwise: args[2]}
}

type choiceStep struct{ out, condition, then, otherwise slot }

func (s *choiceStep) chosen(i int) *slot {
	if s.condition.at(i) != 0 {
		return &s.then
	}
	return &s.otherwise
}

func (s *choiceStep) forward(bool) {
	for i := range s.out.values {
		s.out.values[i] = s.chosen(i).at(i)
	}
}

func (s *choiceStep) backward() {
	for i, adjoint := range s.out.adjoints {
		s.chosen(i).addAdjoint(i, adjoint)
	}
}

func (choice) bound(s *intervalStep) {
	for i := range s.out {
		condition, then, otherwise := s.arg(0, i), s.arg(1, i), s.arg(2, i)
		s.mayBeNaN = s.mayBeNaN || isEmpty(condition) || isEmpty(then) || isEmpty(otherwise)
		// A condition that is NaN counts as true, since it is not zero.
		alwaysFalse := condition == pointInterval(0) && !s.mayBeNaN
		switch {
		case alwaysFalse:
			s.out[i] = otherwise
		case isEmpty(condition) || containsZero(condition):
			s.out[i] = union(then, otherwise)
		default:
			s.out[i] = then
		}
	}
}
