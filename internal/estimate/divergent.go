package estimate

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"

	"mixwell/internal/draws"
	"mixwell/internal/numeric"
	"mixwell/sampler/diag"
)

// DivergentValues returns a variable's values at the divergences that are still known, chain after
// chain. If there are thousands, it returns an even sample of them.
func DivergentValues(r *draws.Record, v int) []float64 {
	return sampleOfDivergent(r, v, manyDivergences)
}

// manyDivergences are enough for a picture, or for a share.
const manyDivergences = 2048

// heldDivergences returns the numbers of the divergent draws that thinning has not yet reached.
func heldDivergences(c *draws.Chain) []int {
	at, _ := c.Divergences()
	return at[sort.SearchInts(at, c.Recent()):]
}

func sampleOfDivergent(r *draws.Record, v, enough int) []float64 {
	held := make([][]int, len(r.Chains))
	total := 0
	for i := range r.Chains {
		held[i] = heldDivergences(&r.Chains[i])
		total += len(held[i])
	}
	stride := total/enough + 1

	var values []float64
	for i := range r.Chains {
		c := &r.Chains[i]
		// A chain keeps its last few divergent draws, even once thinning has taken their rows.
		lastFew := c.Diverged(v)
		for k := 0; k < max(len(lastFew), len(held[i])); k += stride {
			if len(lastFew) > len(held[i]) {
				values = append(values, lastFew[k])
			} else {
				values = append(values, c.Row(held[i][k])[v])
			}
		}
	}
	return values
}

// separation is the tail of one variable that best tells the divergent draws from the rest.
type separation struct {
	diag.Gathering
	// evidence is minus the log of Chernoff's bound on the chance that so many divergences would
	// fall in so small a tail, if they were like any other draws.
	evidence float64
}

// separator compares the divergent draws of a record with a sample of its other draws.
type separator struct {
	record        *draws.Record
	mostDivergent int
	selection     draws.Selection
	isSound       [][]bool // for each selected draw, whether it did not diverge
	buffers       [][]float64
}

func newSeparator(r *draws.Record, sampleSize, mostDivergent int) *separator {
	stride := max(r.Draws()/sampleSize, 1)
	s := &separator{record: r, mostDivergent: mostDivergent}
	s.selection = r.Thinned((*draws.Chain).Start, stride)
	s.buffers = s.selection.Values(0, nil)
	for k, chain := range s.selection.Chains {
		at, _ := r.Chains[chain].Divergences()
		isSound := make([]bool, len(s.buffers[k]))
		for i := range isSound {
			_, diverged := slices.BinarySearch(at, s.selection.From[k]+i*s.selection.Stride)
			isSound[i] = !diverged
		}
		s.isSound = append(s.isSound, isSound)
	}
	return s
}

// separate finds the best tail of a variable, among those that hold most of the divergences.
func (s *separator) separate(v int) separation {
	divergent := sampleOfDivergent(s.record, v, s.mostDivergent)
	var sound []float64
	s.buffers = s.selection.Values(v, s.buffers)
	for k, chain := range s.buffers {
		for i, x := range chain {
			if s.isSound[k][i] {
				sound = append(sound, x)
			}
		}
	}
	isNotFinite := func(x float64) bool { return !numeric.IsFinite(x) }
	if len(sound) == 0 || slices.ContainsFunc(slices.Concat(divergent, sound), isNotFinite) {
		return separation{Gathering: diag.Gathering{Variable: v}}
	}

	best := lowerTail(divergent, sound)
	best.Below = true
	upper := lowerTail(negated(divergent), negated(sound))
	if upper.evidence > best.evidence {
		best = upper
		best.Edge = -best.Edge + 0 // adding zero turns -0 into 0
	}
	best.Variable = v
	return best
}

func negated(values []float64) []float64 {
	opposite := make([]float64, len(values))
	for i, x := range values {
		opposite[i] = -x
	}
	return opposite
}

// lowerTail finds the edge below which the divergent draws stand out most from the sound ones.
func lowerTail(divergent, sound []float64) separation {
	const leastShare = 2.0 / 3
	// A chain that stays at one point diverges there again and again, which is no further evidence.
	places := float64(len(slices.Compact(slices.Clone(divergent))))
	sorted := slices.Sorted(slices.Values(divergent))

	// soundBefore[i] counts the sound draws that are above sorted[i-1], and not above sorted[i].
	soundBefore := make([]int, len(sorted)+1)
	for _, x := range sound {
		soundBefore[sort.SearchFloat64s(sorted, x)]++
	}
	var best separation
	soundInTail := 0
	for i, edge := range sorted {
		soundInTail += soundBefore[i]
		share := float64(i+1) / float64(len(sorted))
		soundShare := float64(soundInTail+1) / float64(len(sound)+1)
		if share < leastShare || share <= soundShare {
			continue
		}
		evidence := places * relativeEntropy(share, soundShare)
		if evidence > best.evidence {
			best.evidence = evidence
			best.Edge = edge
		}
	}
	if best.evidence > 0 {
		best.roundEdge(sorted, sound)
	}
	return best
}

// relativeEntropy is the Kullback-Leibler divergence of a coin with chance p from one with q.
func relativeEntropy(p, q float64) float64 {
	return numeric.Times(p, math.Log(p/q)) + numeric.Times(1-p, math.Log((1-p)/(1-q)))
}

// roundEdge moves the edge up to a round number, with as few figures as leave the tail nearly the
// same. It then counts what is below that.
func (s *separation) roundEdge(sortedDivergent, sound []float64) {
	const fewestFigures, mostFigures, mostGrowth = 2, 17, 1.25
	shareBelow := func(edge float64) float64 {
		count := 0
		for _, x := range sound {
			if x < edge {
				count++
			}
		}
		return float64(count) / float64(len(sound))
	}
	exact := s.Edge
	justAbove := math.Nextafter(exact, math.Inf(1))
	largestShare := mostGrowth*shareBelow(justAbove) + 0.005
	s.Edge = justAbove
	for figures := fewestFigures; figures < mostFigures; figures++ {
		rounded := nextAbove(exact, figures)
		if rounded > exact && shareBelow(rounded) <= largestShare {
			s.Edge = rounded
			break
		}
	}
	s.Inside = sort.SearchFloat64s(sortedDivergent, s.Edge)
	s.Examined = len(sortedDivergent)
	s.SoundShare = shareBelow(s.Edge)
}

// nextAbove returns the least number of so many significant figures that is above x.
func nextAbove(x float64, figures int) float64 {
	unit := math.Pow10(1 - figures)
	if x != 0 {
		unit *= math.Pow10(int(math.Floor(math.Log10(math.Abs(x)))))
	}
	// Going through text removes the rounding error of the product.
	text := strconv.FormatFloat((math.Floor(x/unit)+1)*unit, 'e', figures-1, 64)
	rounded, _ := strconv.ParseFloat(text, 64)
	return rounded
}

// ranked returns the best tail of each of some variables, the clearest first.
func (s *separator) ranked(variables []int) []separation {
	found := make([]separation, len(variables))
	for i, v := range variables {
		found[i] = s.separate(v)
	}
	slices.SortStableFunc(found, func(a, b separation) int {
		return cmp.Compare(b.evidence, a.evidence)
	})
	return found
}

// clearestTails returns the best tail of each variable, the clearest first. If there are very
// many variables, it keeps only those that a smaller sample shows to be the best.
func clearestTails(r *draws.Record, variables []int) []separation {
	const (
		sampleSize, smallSampleSize = 2000, 200
		fewDivergences              = 32
		shortListed                 = 200
	)
	if len(variables) > shortListed {
		rough := newSeparator(r, smallSampleSize, fewDivergences).ranked(variables)
		variables = variablesOf(rough[:shortListed])
	}
	return newSeparator(r, sampleSize, manyDivergences).ranked(variables)
}

func variablesOf(tails []separation) []int {
	variables := make([]int, len(tails))
	for i, tail := range tails {
		variables[i] = tail.Variable
	}
	return variables
}

// findGathering returns the tail in which the divergences gather, or nil if they are no more
// together than chance would often leave them.
func findGathering(r *draws.Record) *diag.Gathering {
	const (
		falseAlarms  = 0.05 // the share of runs that may name a tail by chance
		tailsTried   = 4    // for each variable: two sides, and in effect two edges on each
		largestShare = 0.5  // of the sound draws, in a tail that is worth naming
	)
	variables := r.Parameters(numeric.Indices(len(r.Names)))
	leastEvidence := math.Log(tailsTried * float64(len(variables)) / falseAlarms)
	for _, tail := range clearestTails(r, variables) {
		if tail.evidence > leastEvidence && tail.SoundShare <= largestShare {
			tail.Known = knownDivergences(r)
			return &tail.Gathering
		}
	}
	return nil
}

// knownDivergences counts those whose values are still held, or returns zero if that is all.
func knownDivergences(r *draws.Record) int {
	known, all := 0, 0
	for i := range r.Chains {
		c := &r.Chains[i]
		_, count := c.Divergences()
		all += count
		known += max(len(heldDivergences(c)), len(c.Diverged(0)))
	}
	if known == all {
		return 0
	}
	return known
}
