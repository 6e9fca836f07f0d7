package run

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"mixwell/internal/draws"
	"mixwell/internal/fault"
	"mixwell/sampler"
	"mixwell/sampler/target"
)

// mostProposed is the most variables for which rejected proposals are recorded.
const mostProposed = 16

// ensemble is the chains of a run, which advance in step.
type ensemble struct {
	plan    *Plan
	members []*member
	length  int
	width   int  // of a row: the named values, then the log density
	watched bool // keep what only a screen needs
	cost    time.Duration
	costed  int // the draws in each chain that took so long
}

type member struct {
	chain   *sampler.Chain
	deriver target.Deriver // nil if nothing is derived
	block   draws.Block    // the latest draws, overwritten by the next
	detail  *sampler.Detail
	err     error
}

func newEnsemble(p *Plan, watched bool) (*ensemble, error) {
	e := &ensemble{plan: p, width: len(p.Problem.Names) + 1, watched: watched}
	for i := range p.Starts {
		t := p.Problem.New()
		chain, err := p.newChain(t, i)
		if err != nil {
			return nil, err
		}
		m := &member{chain: chain}
		if len(p.Problem.Names) > len(p.Problem.Support) {
			m.deriver, _ = t.(target.Deriver)
		}
		e.members = append(e.members, m)
	}
	return e, nil
}

// newRecord returns an empty record for the run. The log density is a variable of it only if named.
func (e *ensemble) newRecord(capacity draws.Capacity, more ...string) *draws.Record {
	r := draws.New(slices.Concat(e.plan.Problem.Names, more), e.width, len(e.members), capacity)
	r.Energetic = e.plan.Algorithm.Gradient
	for i := range e.members {
		r.SetWarmup(i, e.plan.Warmup)
	}
	return r
}

// batch returns how many draws to make next: at most want, and no more than
// should fit the time, or the memory, or come before the next change.
func (e *ensemble) batch(want int, budget time.Duration, changes []Change) int {
	const mostValues = 1 << 17
	n := min(want, mostValues/(e.width*min(len(e.members), 4)), 1+4*e.costed)
	if e.cost > 0 {
		n = min(n, int(float64(e.costed)*float64(budget)/float64(e.cost)))
	}
	for _, change := range changes {
		if change.At > e.length {
			n = min(n, change.At-e.length)
		}
	}
	return max(n, 1)
}

// advance makes the changes that are due and then n draws in each chain, on all
// cores. It calls then, if not nil, for each finished chain. Those calls come
// last, to fill the time that a core would spend waiting for the slowest chain.
func (e *ensemble) advance(n int, changes []Change, then func(chain int)) error {
	for _, change := range changes {
		for i := 0; change.At == e.length && change.StepSize > 0 && i < len(e.members); i++ {
			e.members[i].chain.SetStepSize(change.StepSize)
		}
	}
	began := time.Now()
	chains := len(e.members)
	jobs, finished := chains, make(chan int, chains)
	if then != nil {
		jobs *= 2
	}
	inParallel(jobs, func(i int) {
		if i < chains {
			e.draw(e.members[i], n, e.watched && i == 0)
			finished <- i
		} else {
			then(<-finished)
		}
	})
	e.length, e.cost, e.costed = e.length+n, time.Since(began), n
	for _, m := range e.members {
		if m.err != nil {
			return m.err
		}
	}
	return nil
}

func (e *ensemble) draw(m *member, n int, inDetail bool) {
	defer fault.Catch(func(err error) { m.err = err })
	b, dim := &m.block, len(m.chain.X())
	b.Values, b.Moves, b.Proposals = slices.Grow(b.Values[:0], n*e.width)[:n*e.width], slices.Grow(b.Moves[:0], n)[:n], b.Proposals[:0]
	singly := 0
	if inDetail {
		if singly = 1; dim <= mostProposed {
			singly = min(n, draws.Shown)
		}
	}
	m.err = m.chain.Run(b.Values, e.width, b.Moves[:n-singly])
	for i := n - singly; i < n; i++ {
		row := b.Values[i*e.width:][:e.width]
		if i < n-1 {
			m.chain.Step(&b.Moves[i])
		} else {
			m.detail = m.chain.Watch()
			b.Moves[i] = m.detail.Transition
		}
		copy(row, m.chain.X())
		if row[e.width-1] = m.chain.LogDensity(); dim <= mostProposed {
			b.Proposals = append(b.Proposals, m.chain.Proposal()...)
		}
	}
	m.err = cmp.Or(m.err, m.chain.Err())
	for i := 0; m.deriver != nil && i < n; i++ {
		row := b.Values[i*e.width:][:e.width]
		m.deriver.Derive(row[:dim], row[dim:e.width-1])
	}
}

// fold adds the latest draws to a record.
func (e *ensemble) fold(into *draws.Record) {
	for i, m := range e.members {
		into.Add(i, m.block)
	}
}

func inParallel(n int, do func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
			do(i)
		}
	}
	var group sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
}
