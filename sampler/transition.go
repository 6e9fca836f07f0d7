package sampler

import (
	"math"
	"slices"
)

// Transition is the short report that every draw gets.
type Transition struct {
	LogAccept   float64 // log of the acceptance probability, before it is capped at 1
	Energy      float64 // gradient samplers: the Hamiltonian at the draw
	StepSize    float64
	Evaluations int32 // of the density or its gradient; an exact conditional draw counts one
	Depth       uint8 // nuts: the depth of the tree
	Accepted    bool
	Divergent   bool // gradient samplers: the simulated path gained far too much energy
	Saturated   bool // nuts: the tree stopped at its limit, not at a U-turn
}

// AcceptStat returns the probability with which the move was accepted.
func (t *Transition) AcceptStat() float64 { return math.Exp(min(t.LogAccept, 0)) }

// Detail is the full account of one transition. Only a watched draw gets one: see [Chain.Watch].
type Detail struct {
	Transition
	From           []float64   // the draw before
	Proposal       []float64   // the point proposed
	To             []float64   // the new draw
	LogDensityFrom float64     // the log density at From
	LogProposal    float64     // the log density at Proposal
	Hastings       float64     // log q(from | proposal) - log q(proposal | from)
	Uniform        float64     // the random number that decided the outcome
	Path           [][]float64 // the points passed on the way
	EnergyFrom     float64     // gradient samplers: the Hamiltonian at From
	EnergyProposal float64     // gradient samplers: the Hamiltonian at Proposal
	Updates        []Update    // gibbs and slice: one for each direction
	Swaps          []Swap      // tempering
	Refinement     Refinement  // walnuts
	Stretch        *Stretch    // ensemble; nil for a draw that only places the walker
	Rescued        bool        // ensemble: the walker was stranded, and placed beside another
	Hop            float64     // on a Ring: +1 or -1, the way round to the proposal
	Push           *Push       // gradient samplers
	Doublings      []Doubling  // nuts: the parts of Path, in the order in which they were added
	HotCopies      []HotCopy   // tempering, from rung 1 up
	Ellipse        Ellipse     // of the proposal; nil where that has no simple form
	// ProposalDensity is the density of proposing a value for one variable.
	// It is nil where that has no simple form.
	ProposalDensity func(variable int, value float64) float64
}

// Update is one move along a line: an exact conditional draw, or a slice.
type Update struct {
	Variable int
	From, To float64  // the variable's value before and after
	Exact    bool     // it is a conditional draw, not a slice
	Tilted   bool     // the line is an axis of a dense metric, so later variables move too
	Mean, SD float64  // of the exact conditional
	LogLevel float64  // the height of the slice
	Bracket  Interval // around the slice, after stepping out
	Misses   int      // points tried that fell outside the slice
}

// Swap is one proposed exchange between neighbouring temperatures.
type Swap struct {
	Rung      int     // the colder of the two; the chain itself is on rung 0
	Cold, Hot float64 // temperatures
	LogRatio  float64 // log of the acceptance probability, before it is capped at 1
	Accepted  bool
}

// Refinement says how walnuts split the steps of one draw.
type Refinement struct {
	Paths        int  // in the draw
	Steps        int  // in all of those paths
	Refined      int  // the steps that were split
	MostPieces   int  // that any of those was split into
	Irreversible bool // the last path ended at a step that the way back would not retrace
	HitWall      bool // a path diverged where the density drops abruptly to nothing
}

// Stretch is the line along which a walker's proposal was made.
type Stretch struct {
	Partner  int       // the index of the other walker
	PartnerX []float64 // where that was
	Z        float64   // the proposal's distance from it, as a multiple of the walker's own
}

// Kernels call the methods below at every draw. When nobody is watching,
// the Detail is nil and they do nothing.

// recordDecision notes the numbers that decided a proposal.
func (d *Detail) recordDecision(logProposed, logHastings, logUniform float64) {
	if d != nil {
		d.LogProposal = logProposed
		d.Hastings = logHastings
		d.Uniform = math.Exp(logUniform)
	}
}

// maxPathValues limits the numbers that a Detail keeps of a path.
const maxPathValues = 1 << 17

// recordPoint adds x to the path, unless the path is already too long to keep.
func (d *Detail) recordPoint(x []float64) {
	if d != nil && len(d.Path)*len(x) < maxPathValues {
		d.Path = append(d.Path, slices.Clone(x))
	}
}

// pathLength returns the number of points recorded so far.
func (d *Detail) pathLength() int {
	if d == nil {
		return 0
	}
	return len(d.Path)
}

// cutPath forgets all but the first points of the path.
func (d *Detail) cutPath(length int) {
	if d != nil {
		d.Path = d.Path[:length]
	}
}

// forgetPath makes way for another path in the same draw.
func (d *Detail) forgetPath() {
	if d != nil {
		d.Path = nil
		d.Doublings = nil
	}
}

// recordUpdate notes a move along a line, which ended at x.
func (d *Detail) recordUpdate(update Update, x []float64) {
	if d != nil {
		d.Updates = append(d.Updates, update)
		d.recordPoint(x)
	}
}

// recordStretch notes a walker's proposal. Its path runs from the partner, through the walker.
func (d *Detail) recordStretch(partner *State, z float64, proposal []float64) {
	if d != nil {
		d.Stretch = &Stretch{Partner: partner.walker.index, PartnerX: slices.Clone(partner.X), Z: z}
		d.Path = [][]float64{d.Stretch.PartnerX, d.From, slices.Clone(proposal)}
	}
}

// recordPlacement notes that a walker was put at a point, with no decision to make.
func (d *Detail) recordPlacement(rescued bool, logDensity float64) {
	if d != nil {
		d.Rescued = rescued
		d.LogProposal = logDensity
	}
}

// recordSwap notes a proposed exchange between temperatures.
func (d *Detail) recordSwap(swap Swap) {
	if d != nil {
		d.Swaps = append(d.Swaps, swap)
	}
}
