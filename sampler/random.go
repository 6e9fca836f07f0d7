package sampler

// randomBlock is how many normal or exponential numbers are made at a time.
const randomBlock = 64

// Random is one chain's stream of random numbers. A copy continues as the
// original would, which is what makes a chain's state a checkpoint.
//
// It makes numbers a block at a time, with the generator held in registers. It is kept in place
// of math/rand because a long Metropolis run is more than a fifth faster with it;
// docs/performance.md has the measurement. Changing it would also change every seeded run.
type Random struct {
	generator xoshiro
	// Each block is handed out from its end.
	normals          [randomBlock]float64
	exponentials     [randomBlock]float64
	normalsLeft      uint
	exponentialsLeft uint
}

// NewRandom returns the given stream of a seed. Streams are independent.
func NewRandom(seed, stream uint64) Random {
	return Random{generator: newXoshiro(seed, stream)}
}

// Uint64 returns 64 random bits. It makes a Random a source for math/rand/v2.
func (r *Random) Uint64() uint64 {
	var word uint64
	r.generator, word = r.generator.next()
	return word
}

// Uniform returns a number uniform on [0, 1).
func (r *Random) Uniform() float64 {
	var word uint64 // calling Uint64 would make this too large to be inlined
	r.generator, word = r.generator.next()
	return toUniform(word)
}

// Normal returns a standard normal number.
func (r *Random) Normal() float64 {
	if r.normalsLeft == 0 {
		r.makeNormals()
	}
	r.normalsLeft--
	return r.normals[r.normalsLeft%randomBlock] // the % only spares a bounds check
}

// Exponential returns an exponential number with mean 1. That has the same distribution
// as minus the logarithm of a uniform number, and is faster to make.
func (r *Random) Exponential() float64 {
	if r.exponentialsLeft == 0 {
		r.makeExponentials()
	}
	r.exponentialsLeft--
	return r.exponentials[r.exponentialsLeft%randomBlock]
}

// logUniform returns the logarithm of a number uniform on (0, 1].
func (r *Random) logUniform() float64 { return -r.Exponential() }

// makeNormals is kept out of line, so that Normal stays small enough to be inlined.
//
//go:noinline
func (r *Random) makeNormals() {
	normalZiggurat.fill(r, r.normals[:])
	r.normalsLeft = randomBlock
}

// makeExponentials is kept out of line for the same reason.
//
//go:noinline
func (r *Random) makeExponentials() {
	exponentialZiggurat.fill(r, r.exponentials[:])
	r.exponentialsLeft = randomBlock
}
