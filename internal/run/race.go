package run

import (
	"math"
	"slices"
	"time"

	"mixwell/internal/draws"
)

// Lane is one entry in a race, in which each gets the same number of density evaluations after its warm-up.
type Lane struct {
	Label  string
	Plan   *Plan
	Record *draws.Record
	// StepSize is the first chain's.
	StepSize float64

	ensemble *ensemble
	spent    int
	made     [][]draws.Block // by the job that is out
}

// NewLane returns a lane at its start.
func NewLane(label string, p *Plan) (*Lane, error) {
	e, err := newEnsemble(p, false)
	if err != nil {
		return nil, err
	}
	return &Lane{Label: label, Plan: p, ensemble: e, Record: e.newRecord(keptOnScreen), StepSize: e.members[0].chain.StepSize()}, nil
}

// Spend returns a Job that moves every lane towards a total of so many evaluations, for a short time at most.
func Spend(lanes []*Lane, budget int) Job {
	return func() error {
		errs := make([]error, len(lanes))
		inParallel(len(lanes), func(i int) { errs[i] = lanes[i].spend(budget) })
		if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
			return errs[i]
		}
		return nil
	}
}

func (l *Lane) spend(budget int) error {
	e, p := l.ensemble, l.Plan
	for began := time.Now(); l.spent < budget && time.Since(began) < batchTime; {
		n, counts := p.Warmup-e.length, e.length >= p.Warmup
		if counts { // stop well short, so that the draw that crosses the budget is the last
			made := e.length - p.Warmup
			n = min(int(float64(budget-l.spent)*float64(made)/float64(8*l.spent+1)), made)
		}
		if err := e.advance(e.batch(n, batchTime/2, p.Changes), p.Changes, nil); err != nil {
			return err
		}
		blocks := make([]draws.Block, len(e.members))
		for i, m := range e.members {
			blocks[i] = draws.Block{Values: slices.Clone(m.block.Values), Moves: slices.Clone(m.block.Moves)}
			for k := 0; counts && k < len(m.block.Moves); k++ {
				l.spent += int(m.block.Moves[k].Evaluations)
			}
		}
		l.made = append(l.made, blocks)
	}
	return nil
}

// Collect takes in the draws of a Job that has returned, and gives the least that any lane has spent.
func Collect(lanes []*Lane) (spent int) {
	spent = math.MaxInt
	for _, l := range lanes {
		for _, blocks := range l.made {
			for i, block := range blocks {
				l.Record.Add(i, block)
			}
		}
		l.made, l.StepSize, spent = nil, l.ensemble.members[0].chain.StepSize(), min(spent, l.spent)
	}
	return spent
}

// Race runs the lanes to the end of a budget.
func Race(lanes []*Lane, budget int) error {
	for spent := 0; spent < budget; spent = Collect(lanes) {
		if err := Spend(lanes, budget)(); err != nil {
			return err
		}
	}
	return nil
}

// Trial runs the first chain afresh, at another step size once warm-up is over, for a budget of evaluations.
func (p *Plan) Trial(step float64, budget int) (*draws.Record, error) {
	q := *p
	q.Starts, q.Changes = p.Starts[:1], []Change{{At: p.Warmup, StepSize: step}}
	lane, err := NewLane("", &q)
	if err != nil {
		return nil, err
	}
	return lane.Record, Race([]*Lane{lane}, budget)
}
