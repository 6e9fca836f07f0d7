package race

import (
	"cmp"
	"context"
	"errors"
	"time"

	"mixwell/internal/draws"
	"mixwell/internal/run"
	"mixwell/sampler"
)

// Lane is one entry in a race.
type Lane struct {
	Label    string
	Plan     *run.Plan
	Record   *draws.Record
	StepSize float64           // of its first chain
	Details  []*sampler.Detail // see [run.Chains.Details]

	chains      *run.Chains
	spent       int             // evaluations since warm-up
	uncollected [][]draws.Block // for each batch, a block for each chain
}

func newLane(label string, plan *run.Plan) (*Lane, error) {
	chains, err := run.NewWatchedChains(plan)
	if err != nil {
		return nil, err
	}
	return &Lane{
		Label:    label,
		Plan:     plan,
		Record:   chains.NewRecord(run.LiveCapacity),
		StepSize: chains.Chain(0).StepSize(),
		chains:   chains,
	}, nil
}

func (l *Lane) spend(budget int) error {
	began := time.Now()
	for l.spent < budget && time.Since(began) < run.BatchTime {
		warmedUp := l.chains.Len() >= l.Plan.Warmup
		size := l.chains.BatchSize(l.drawsWanted(budget), run.BatchTime/2, l.Plan.Changes)
		if err := l.chains.Advance(size, l.Plan.Changes, nil); err != nil {
			return err
		}
		blocks := make([]draws.Block, len(l.Plan.Starts))
		for i := range blocks {
			blocks[i] = l.chains.TakeBlock(i, draws.Block{})
			if warmedUp {
				l.spent += evaluationsIn(blocks[i])
			}
		}
		l.uncollected = append(l.uncollected, blocks)
	}
	return nil
}

// drawsWanted is the rest of warm-up, or after that an eighth of the draws that the budget should
// still pay for. Such small batches overshoot the budget by at most one draw.
func (l *Lane) drawsWanted(budget int) int {
	made := l.chains.Len() - l.Plan.Warmup
	if made < 0 {
		return -made
	}
	eighth := float64(budget-l.spent) * float64(made) / float64(8*l.spent+1)
	return min(int(eighth), made)
}

func evaluationsIn(block draws.Block) int {
	total := 0
	for i := range block.Moves {
		total += int(block.Moves[i].Evaluations)
	}
	return total
}

func (l *Lane) collect() {
	for _, blocks := range l.uncollected {
		for chain, block := range blocks {
			l.Record.Add(chain, block)
		}
	}
	l.uncollected = nil
	l.Details = l.chains.Details()
	l.StepSize = l.chains.Chain(0).StepSize()
}

// RunAtStepSize runs a plan's first chain alone, or its ensemble, on a budget of evaluations.
// It warms up as planned, and then takes the given step size.
func RunAtStepSize(
	ctx context.Context, plan *run.Plan, step float64, budget int,
) (*draws.Record, error) {
	trial := *plan
	if !plan.Algorithm.Ensemble {
		trial.Starts = plan.Starts[:1]
	}
	trial.Changes = []run.Change{{At: plan.Warmup, StepSize: step}}
	lane, err := newLane("", &trial)
	if err != nil {
		return nil, err
	}
	alone := &Race{Lanes: []*Lane{lane}}
	for err == nil && alone.Collect() < budget {
		err = cmp.Or(alone.Spend(budget), ctx.Err())
	}
	return lane.Record, errors.Join(err, alone.Close())
}
