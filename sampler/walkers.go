package sampler

// This file has what any ensemble needs besides its move: partners, a start, and a rescue for
// walkers that are stranded.

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// FewestWalkers returns the smallest ensemble for dim variables. Walkers never leave the space
// that they span, so each half should have as many as there are variables, and at least two.
func FewestWalkers(dim int) int { return 2 * max(dim, 2) }

// Ensemble is chains that move by one another. Such a chain is called a walker.
type Ensemble struct {
	walkers []*Chain
	// splits are ways to cut the walkers into two halves, which the draws use in turn.
	// With only one, a walker would have half as many partners, and would mix more slowly.
	splits [16][2][]int
}

// Couple makes an ensemble of new chains, whose algorithm must be one with [Algorithm.Ensemble].
// Each needs a Stream of its own. They may all have one start, since the first draw of each
// is a point in a small ball around its start.
func Couple(walkers []*Chain) (*Ensemble, error) {
	n := len(walkers)
	if n == 0 || n < FewestWalkers(len(walkers[0].X())) {
		return nil, fmt.Errorf("%d walkers are too few: an ensemble needs at least four, "+
			"and two for each variable", n)
	}
	e := &Ensemble{walkers: walkers}
	random := rand.New(rand.NewPCG(0, 0)) // any splits will do, so every run has the same
	for i := range e.splits {
		// Walker 0 goes last, so that after a draw its partner is still where it was.
		order := append(slices.DeleteFunc(random.Perm(n), func(i int) bool { return i == 0 }), 0)
		first, second := order[:n/2], order[n/2:]
		e.splits[i] = [2][]int{first, second}
		e.givePartners(first, second)
		e.givePartners(second, first)
	}
	for i, walker := range walkers {
		walker.state.walker.index = i
	}
	return e, nil
}

// givePartners tells the walkers of one half of a split which are in the other.
func (e *Ensemble) givePartners(half, otherHalf []int) {
	var partners []*State
	for _, i := range otherHalf {
		partners = append(partners, &e.walkers[i].state)
	}
	for _, i := range half {
		own := &e.walkers[i].state.walker
		own.partnersBySplit = append(own.partnersBySplit, partners)
	}
}

// Halves returns the indices of the walkers, in two halves, for the next draw. To make that draw,
// step every walker of the first half, and then every walker of the second. Those in one half
// may be stepped in any order, or at the same time if they have targets of their own.
func (e *Ensemble) Halves() [2][]int {
	return e.splits[e.walkers[0].state.walker.draws%len(e.splits)]
}

// walkerState is a chain's place in an ensemble.
type walkerState struct {
	index           int
	partnersBySplit [][]*State
	draws           int // made so far
}

// partners returns the other half of the walkers, in the draw that is being made.
func (w *walkerState) partners() []*State {
	return w.partnersBySplit[w.draws%len(w.partnersBySplit)]
}

// pickWalker returns one of some walkers, each with the same chance.
func (s *State) pickWalker(walkers []*State) *State {
	return walkers[int(s.Random.Uniform()*float64(len(walkers)))]
}

// walker is a kernel that places a walker where it must, and otherwise makes the ensemble's move.
type walker struct {
	move        Kernel
	rescueUntil int      // the draw at which rescues end, well before warm-up does
	ranked      []*State // scratch: the partners, by increasing log density
}

func newWalker(move Kernel, config Config) *walker {
	return &walker{move: move, rescueUntil: config.Warmup * 3 / 4}
}

var errNoPartners = errors.New("a walker cannot move alone: give it partners with Couple")

// Step makes one draw.
func (k *walker) Step(s *State, t *Transition) {
	const drawsBetweenRescues = 25
	draw := s.walker.draws
	switch {
	case s.walker.partnersBySplit == nil:
		s.Err = errNoPartners
	case draw == 0:
		placeNear(s, s, t)
	case draw < k.rescueUntil && draw%drawsBetweenRescues == 0 && k.isStranded(s):
		upperHalf := k.ranked[len(k.ranked)/2:]
		placeNear(s.pickWalker(upperHalf), s, t)
	default:
		k.move.Step(s, t)
	}
	s.walker.draws++
}

// isStranded reports whether a walker is at a far lower density than most of its partners.
// From there its proposals may all fall in a valley, so that it never joins them.
// It leaves the partners in k.ranked.
func (k *walker) isStranded(s *State) bool {
	const leastGap = 10 // in log density
	k.ranked = append(k.ranked[:0], s.walker.partners()...)
	slices.SortFunc(k.ranked, func(a, b *State) int {
		return cmp.Compare(a.LogDensity, b.LogDensity)
	})
	median := k.ranked[len(k.ranked)/2].LogDensity
	spread := k.ranked[len(k.ranked)-1].LogDensity - median
	return s.LogDensity < median-leastGap-2*spread
}

// placeNear moves s to a random point in a small ball around a walker, which may be s itself.
// The ball shrinks for as long as it reaches to where the density is much lower.
func placeNear(center, s *State, t *Transition) {
	const (
		firstRadius  = 1e-3 // as a share of each value
		mostHalvings = 30   // more would be lost in rounding
		mostTries    = 1000
		longestFall  = 10 // in log density
	)
	for try := range mostTries {
		radius := math.Ldexp(firstRadius, -min(try, mostHalvings))
		for i, x := range center.X {
			s.Proposal[i] = s.valueNear(x, radius, s.support[i])
		}
		logDensity := s.logDensityAt(s.Proposal)
		t.Evaluations++
		isHighEnough := logDensity > center.LogDensity-longestFall || try >= mostHalvings
		if logDensity > logZero && isHighEnough {
			s.moveToProposal(logDensity)
			t.Accepted = true
			s.Detail.recordPlacement(center != s, logDensity)
			return
		}
		if s.Err != nil {
			return
		}
	}
	s.Err = fmt.Errorf("the walkers cannot spread out: the density is zero all around %.6g",
		center.X)
}

// valueNear returns a random value within the bounds, whose distance from x is at most the given
// share of the size of x.
func (s *State) valueNear(x, share float64, bounds Interval) float64 {
	radius := share * cmp.Or(math.Abs(x), 1)
	near := bounds.Intersect(Interval{Lo: x - radius, Hi: x + radius})
	return near.Lo + near.Width()*s.Random.Uniform()
}

// workPlacement is the worked step of a draw that placeNear made.
func workPlacement(w *Working) {
	w.add("at", w.point(w.From))
	if w.Rescued {
		w.addWithTone(Warning, "stranded", "far below the others, so")
		w.add("", "warm-up moves it beside one")
	} else {
		w.add("start", "each walker steps aside,")
		w.add("", "so no two share a point")
	}
	w.addWithTone(Good, "placed", "at "+w.point(w.To))
}
