package model

import (
	"math"
	"slices"
)

// originOfNaN follows a NaN in the last evaluation's result back to the step that made it from
// arguments that were not NaN. It returns that step, and which element of its output is the NaN.
// The step is nil if the NaN comes from a constant.
func (m *machine) originOfNaN() (origin *step, element int) {
	suspect := m.program.results[0]
	for k := len(m.steps) - 1; k >= 0; k-- {
		s := &m.steps[k]
		if s.node != suspect {
			continue
		}
		arg, argElement := s.nanArgument(element)
		if arg == nil {
			return s, element
		}
		suspect = arg
		element = argElement
	}
	return nil, 0
}

// nanArgument returns the first argument that brought a NaN to an element of the step's output,
// and which element of that argument it was. The argument is nil if none did.
func (s *step) nanArgument(element int) (arg *node, argElement int) {
	elementwise := s.kind == linearNode || s.kind == applyNode || s.kind == chooseNode
	for k, argSlot := range s.args() {
		if s.kind == chooseNode && argSlot != s.chosen(element) {
			continue
		}
		if elementwise {
			if math.IsNaN(argSlot.at(element)) {
				return s.node.args[k], element & argSlot.mask
			}
		} else if i := slices.IndexFunc(argSlot.values, math.IsNaN); i >= 0 {
			return s.node.args[k], i
		}
	}
	return nil, 0
}
