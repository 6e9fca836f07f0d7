package sampler

import (
	"cmp"
	"math"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// WALNUTS (Bou-Rabee, Carpenter, Kleppe and Liu 2025) is NUTS that refines its step within the
// path. No one step size suits both the mouth of a funnel and its neck. So each step is made thus:
//
//  1. Try it as one leapfrog step. If that changes the energy too much, try again with two
//     leapfrog steps of half the size, then with four, and so on.
//  2. From where it ends, try the way back with each of the numbers that were too few. If one of
//     them will do, a path coming the other way would not retrace this step. End the path here.
//
// Part 2 keeps the sampler exact: as in NUTS, every point of a path would build that same path.
// Any test of accuracy would do that is the same in both directions of time. Here it is applied
// to each piece of a step, so that a split that is too coarse is abandoned early.
//
// A funnel is also slow to cross, because each path changes the energy only a little.
// So a draw may be several paths, one after another: see [pathCounter].
type walnuts struct {
	*nuts
	fixedPaths int // in each draw; zero if warm-up chooses
	warmup     int
	acceptGoal float64

	stepStart, stepEnd *phasePoint // scratch
	lastPath           Transition  // scratch
	refinement         Refinement  // of the draw so far

	_ cacheLinePadding
}

// walnutsState is what walnuts keeps between draws.
type walnutsState struct {
	counter pathCounter
	// debt is the evaluations spent on refining, less an allowance for each draw. It stops a chain
	// that slides down an endless neck, as an improper density may have, from taking for ever.
	// It changes no draw without making it a divergence.
	debt int
}

func (w *walnutsState) isOverspent() bool { return w.debt > maxDebt }

const (
	// walnutsAccept is what tuning aims for. It need not be high, because refining is safe.
	walnutsAccept = 0.8
	// maxPieceError is the most that one leapfrog step may change the energy.
	maxPieceError = 2
	// finestSplit is the most pieces that a step is split into.
	finestSplit = 1 << 22
	// smoothPieces is so many pieces that, if the density is smooth, errors build up over several.
	// An error that comes all at once is then a jump in the density, which no refinement can cure.
	smoothPieces = 16
)

// Limits on walnutsState.debt, in evaluations.
const (
	drawAllowance = 10_000
	maxDebt       = 100_000_000 // beyond this, a step that needs refining is a divergence
	maxCredit     = 400_000_000
)

func newWALNUTS(target Target, config Config) (Kernel, error) {
	tree, err := newTree(target, config)
	if err != nil {
		return nil, err
	}
	dim := len(config.Start)
	k := &walnuts{
		nuts:       tree,
		fixedPaths: config.Paths,
		warmup:     config.Warmup,
		acceptGoal: cmp.Or(config.TargetAccept, walnutsAccept),
		stepStart:  newPhasePoint(dim),
		stepEnd:    newPhasePoint(dim),
	}
	k.takeStep = k.refinedStep
	return k, nil
}

// Step makes one draw.
func (k *walnuts) Step(s *State, t *Transition) {
	s.walnuts.debt = max(s.walnuts.debt-drawAllowance, -maxCredit)
	k.refinement = Refinement{}
	acceptSum := 0.0
	for range cmp.Or(k.fixedPaths, s.walnuts.counter.paths, 1) {
		path := k.followPath(s)
		acceptSum += path.AcceptStat()
		t.Evaluations += path.Evaluations
		t.Accepted = t.Accepted || path.Accepted
		t.Divergent = t.Divergent || path.Divergent
		// These three are of the last path only.
		t.Depth, t.Saturated, t.Energy = path.Depth, path.Saturated, path.Energy
		if path.Divergent && s.walnuts.isOverspent() {
			break
		}
	}

	// Refinement would let a step of any size be accepted. So that tuning still finds one that
	// seldom needs it, a refined step counts for less than the goal. If it counted for nothing,
	// one visit to a neck could shrink the step for good.
	const shareOfGoal = 0.6
	refinedShare := float64(k.refinement.Refined) / float64(k.refinement.Steps)
	discount := 1 - refinedShare*(1-shareOfGoal*k.acceptGoal)
	t.LogAccept = math.Log(discount * acceptSum / float64(k.refinement.Paths))

	if s.Warming {
		s.walnuts.counter.endDraw(k.warmup)
	}
	if s.Detail != nil {
		s.Detail.Refinement = k.refinement
	}
}

// followPath makes one transition of NUTS, with refined steps, and reports how it went.
func (k *walnuts) followPath(s *State) *Transition {
	s.Detail.forgetPath() // a watcher sees only the last path
	k.refinement.Irreversible = false
	k.lastPath = Transition{}
	k.nuts.Step(s, &k.lastPath)

	k.refinement.Paths++
	k.refinement.Steps += k.steps
	if s.Warming {
		s.walnuts.counter.addPath(s.Q, k.lastPath.Energy, k.steps)
	}
	return &k.lastPath
}

// refinedStep takes one step, in as many pieces as it needs. It reports false if the path must end.
func (k *walnuts) refinedStep(s *State, t *Transition) (ok bool) {
	mostPieces := finestSplit
	if s.walnuts.isOverspent() {
		mostPieces = 1
	}

	// 1. Split the step until it is accurate.
	k.stepStart.copyAll(k.puck)
	pieces, result := k.refine(s, t, k.stepStart, k.stepSize, mostPieces)
	if pieces > 1 {
		k.refinement.Refined++
		k.refinement.MostPieces = max(k.refinement.MostPieces, pieces)
	}
	if result != accurate {
		t.Divergent = true
		k.refinement.HitWall = k.refinement.HitWall || result == hitWall
		return false
	}

	// 2. Check that the way back would be split in the same way.
	k.refinement.Irreversible = pieces > 1 && !k.isReversible(s, t, pieces)
	return !k.refinement.Irreversible
}

// isReversible reports whether the way back from the puck needs as many pieces as the way there.
// That many are sure to be accurate, because they pass through the same points.
func (k *walnuts) isReversible(s *State, t *Transition, pieces int) bool {
	detail := s.Detail
	s.Detail = nil // the way back is no part of the path
	k.stepEnd.copyAll(k.puck)
	_, result := k.refine(s, t, k.stepEnd, -k.stepSize, pieces/2)
	k.puck.copyAll(k.stepEnd)
	s.Detail = detail
	return result == tooCoarse
}

// stepResult is how one try at a step went.
type stepResult int

const (
	accurate stepResult = iota
	tooCoarse
	hitWall // the density dropped to nothing, or as good as nothing, with no warning
)

// refine tries a step in 1, 2, 4, … pieces for as long as that is too coarse, and returns
// the last try. The puck must be at start.
func (k *walnuts) refine(
	s *State, t *Transition, start *phasePoint, stepSize float64, mostPieces int,
) (pieces int, result stepResult) {
	pathLength := s.Detail.pathLength()
	for pieces = 1; ; pieces *= 2 {
		result = k.tryStep(s, t, stepSize, pieces)
		if result != tooCoarse || pieces == mostPieces {
			return pieces, result
		}
		k.puck.copyAll(start)
		s.Detail.cutPath(pathLength)
	}
}

// tryStep takes a step as so many equal leapfrog steps, and stops as soon as it is not accurate.
// What it calls accurate must not depend on the direction of time.
func (k *walnuts) tryStep(s *State, t *Transition, stepSize float64, pieces int) stepResult {
	pieceSize := stepSize / float64(pieces)
	lastWasRough := false
	for piece := range pieces {
		before := k.puck.energy
		k.leapfrog(s, pieceSize)
		t.Evaluations++
		if pieces > 1 {
			s.walnuts.debt++
		}
		if s.Warming && diverged(k.puck.energy, before) {
			// The energy has fallen hugely. Warm-up need not be exact, and a chain that is
			// coming down from a far start is only helped by that.
			continue
		}

		energyError := math.Abs(k.puck.energy - before)
		isRough := !(energyError <= maxPieceError) // true for NaN
		isJump := pieces >= smoothPieces && !lastWasRough
		brokeDown := diverged(0, energyError)
		switch {
		case brokeDown && isJump && piece >= smoothPieces:
			return hitWall
		case brokeDown, isRough && !isJump:
			return tooCoarse
		}
		lastWasRough = isRough
	}
	return accurate
}

var walnutsAlgorithm = Algorithm{
	Name:       "walnuts",
	Title:      "WALNUTS",
	Summary:    "NUTS that splits its step where it must, as in a funnel's neck",
	New:        newWALNUTS,
	Knob:       "step size",
	Accept:     fixedAccept(walnutsAccept),
	Rejects:    true,
	Gradient:   true,
	Options:    []Option{maxDepthOption, pathsOption},
	WorkedStep: workWALNUTS,
	Advise:     adviseWALNUTS,
}

var pathsOption = countOption(
	"paths",
	"`N` paths in a draw (default: tuned)",
	MostPaths,
	func(config *Config) *int { return &config.Paths },
)

func workWALNUTS(w *Working) {
	r := w.Refinement
	w.add("at", w.point(w.From)+", with a push")
	steps := words.Plural(r.Steps, "step")
	if r.Paths == 1 {
		w.add("path", steps)
	} else {
		w.add("paths", words.Count(r.Paths)+" in a row, "+steps)
	}
	if r.Refined == 0 {
		w.add("refined", "none of them")
	} else {
		w.add("refined", words.Count(r.Refined)+", into up to "+words.Count(r.MostPieces)+" pieces")
	}
	w.add("cost", words.Plural(int(w.Evaluations), "gradient"))
	switch {
	case r.HitWall:
		w.addWithTone(Bad, "diverged", "at a wall of no density")
	case w.Divergent:
		w.addWithTone(Bad, "diverged", "no split was fine enough")
	case r.Irreversible:
		w.addWithTone(Warning, "stopped", "a step was not reversible")
	default:
		w.addEndOfTree()
	}
	w.addWithTone(Good, "picked", w.point(w.To))
	w.addEnergy()
}

func adviseWALNUTS(remedies *diag.Remedies, controls Controls) {
	adviseNUTS(remedies, controls)
	// A smaller step would not help, because walnuts has already tried that.
	remedies.Divergent = "put bounds where the density drops to 0, or reparameterise"
	remedies.Energy = "raise " + controls.Settings(pathsOption.Name) + ", or reparameterise"
}
