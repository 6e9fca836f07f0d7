package run

import (
	"errors"
	"fmt"
	"slices"

	"mixwell/internal/words"
	"mixwell/sampler"
)

// Coordinate is the value of one variable.
type Coordinate struct {
	Variable int // its index in the problem's names
	Value    float64
}

// CanDrop returns nil if the first chain may be dropped at a point, and otherwise says why not.
//
// The density there is checked only if the point gives every variable, and no program would have
// to be waited for. Otherwise that is left until the drop is made: see [Session.DropErr].
func (p *Plan) CanDrop(to ...Coordinate) error {
	if len(to) == 0 {
		return errors.New("no variable is given")
	}
	given := map[int]bool{}
	for _, coordinate := range to {
		if err := p.checkCoordinate(coordinate); err != nil {
			return err
		}
		given[coordinate.Variable] = true
	}
	if len(given) < p.Dim() || p.Program() != nil {
		return nil
	}
	density := p.Problem.New()
	trial, err := p.newChain(density, 0)
	if err == nil {
		err = drop(trial, to)
	}
	return errors.Join(err, sampler.Close(density))
}

func (p *Plan) checkCoordinate(c Coordinate) error {
	if c.Variable < 0 || c.Variable >= len(p.Problem.Names) {
		return errors.New("that is not a variable of the density")
	}
	name := p.Problem.Names[c.Variable]
	if c.Variable >= p.Dim() {
		return fmt.Errorf("%s is derived from other variables, not sampled", name)
	}
	bounds := p.Problem.Support[c.Variable]
	value := words.Exact(c.Value)
	switch {
	case !bounds.Contains(c.Value):
		return fmt.Errorf("%s = %s is outside the bounds %v", name, value, bounds)
	case !bounds.Surrounds(c.Value):
		return fmt.Errorf("%s = %s is on the edge of the bounds %v", name, value, bounds)
	}
	return nil
}

// drop moves the given variables of a chain. After an error, the chain is where it was.
func drop(chain *sampler.Chain, to []Coordinate) error {
	x := slices.Clone(chain.X())
	for _, coordinate := range to {
		x[coordinate.Variable] = coordinate.Value
	}
	return chain.MoveTo(x)
}

// Drop moves some variables of the first chain before its next draw. Every draw so far becomes
// warm-up, but a warm-up that is under way keeps its length and goes on tuning.
//
// If [Plan.CanDrop] refuses the point, Drop returns that error and changes nothing.
func (s *Session) Drop(to ...Coordinate) error {
	if err := s.Plan.CanDrop(to...); err != nil {
		return err
	}
	s.addChange(Change{At: s.NextLen(), To: slices.Clone(to)})
	return nil
}

// DropErr says why the latest drop left the chain where it was. It is nil if that drop moved
// the chain, or if there has been none. A drop is made, and so known, with the draw after it.
func (s *Session) DropErr() error { return s.dropErr }
